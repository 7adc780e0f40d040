"""Fits kb/data/word_weights.json, by logistic regression from a complaint's traits to its causes.

It learns from the regression set and from the invented complaints in data/complaints/. The rest of each cause's score
is the starting point, so the weights hold only what the rules miss or overrate.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

from diagnostics.case import Case
from diagnostics.engine.assessment import Assessment, assess
from diagnostics.engine.score import score_of
from diagnostics.rule_checks.accuracy import Labelled, regression_set
from kb.files import FILE_NAMES
from kb.files.strict_yaml import DATA
from kb.files.write_set import to_json
from kb.knowledge import Knowledge, shipped
from kb.schema.wording import WordWeights
from kb.word_model.weights import ALWAYS, SCALE, WordModel


class Origin(NamedTuple):
    weight: float
    # Learns how common each cause is. A set that was made cause by cause has its own, which stays out of the table.
    trait: str = ALWAYS


COMPLAINTS = Path(__file__).with_name("data") / "complaints"
POSTS, CASES = Origin(3.0), Origin(2.0, "*cases")
INVENTED = {"by_cause": Origin(0.6, "*invented"), "telling": Origin(0.6), "messy": Origin(1.0), "vague": Origin(1.0)}
LABEL_SHARES = (1.0, 0.5, 0.3)  # of a case's first, second and third cause
HIDDEN = 0.45  # the share of traits
SQUARE_PENALTY, SIZE_PENALTY = 0.006, 0.015  # the second keeps most weights at 0
LEAST_USES = 6
LEAST_WEIGHT = 3  # in the table's whole numbers
LEAST_EXAMPLES = 10  # a cause with fewer stays out of the table, and is then scored like any new rule
PASSES, BATCHES, RATE = 30, 20, 0.25
RULED_OUT = -15.0  # log-odds

Numbers = NDArray[np.float64]


class Sample(NamedTuple):
    shares: dict[str, float]
    scores: list[float]  # of each cause, without the words
    answer: list[float]  # sums to the weight of the sample


@cache
def without_weights() -> Knowledge:
    return replace(shipped(), word_model=WordModel(()))


def sample(assessment: Assessment, causes: Sequence[str], origin: Origin) -> Sample:
    """No word can bring back a cause that is ruled out, so such a label teaches nothing."""
    findings, listed = assessment.findings, dict(zip(causes, LABEL_SHARES, strict=False))
    answer = [0.0 if finding.ruled_out else listed.get(finding.rule.id, 0.0) for finding in findings]
    scale = origin.weight / (sum(answer) or 1)
    shares = assessment.gathered.profile.shares
    return Sample(
        {origin.trait if trait == ALWAYS else trait: share for trait, share in shares.items()},
        [max(score_of(finding, assessment.complaint).total, RULED_OUT) for finding in findings],
        [scale * share for share in answer],
    )


def solved(cases: Sequence[Labelled], assessments: Sequence[Assessment]) -> Iterator[Sample]:
    posts = {case.id for case in regression_set("posts")}
    for case, assessment in zip(cases, assessments, strict=True):
        yield sample(assessment, case.expect.causes, POSTS if case.id in posts else CASES)


def invented() -> Iterator[Sample]:
    for name, origin in INVENTED.items():
        for line in (COMPLAINTS / f"{name}.txt").read_text("utf-8").splitlines():
            label, text = line.split(" | ", 1)
            assessment = assess(Case(description=text.replace("\\n", "\n")), without_weights())
            yield sample(assessment, label.split()[1].split(","), origin)


def fit(samples: Sequence[Sample]) -> WordModel:
    uses = Counter(trait for one in samples for trait in one.shares)
    columns = {trait: place for place, trait in enumerate(sorted(t for t in uses if uses[t] >= LEAST_USES))}
    cells = [
        (share, row, columns[trait])
        for row, one in enumerate(samples)
        for trait, share in one.shares.items()
        if trait in columns
    ]
    shares, rows, places = zip(*cells, strict=True)
    answers = np.array([one.answer for one in samples])
    learnt = np.flatnonzero(np.count_nonzero(answers, axis=0) >= LEAST_EXAMPLES)
    weights = _regress(
        sparse.csr_array((shares, (rows, places)), shape=(len(samples), len(columns))),
        np.array([one.scores for one in samples])[:, learnt],
        answers[:, learnt],
        np.array([not trait.startswith(ALWAYS) for trait in columns]),
    )
    unused = {origin.trait for origin in (CASES, *INVENTED.values())} - {ALWAYS}
    return WordModel(
        WordWeights(
            id=shipped().rules[place].id,
            weights={t: w for t, w in zip(columns, row, strict=True) if abs(w) >= LEAST_WEIGHT and t not in unused},
        )
        for place, row in zip(learnt, np.rint(weights * SCALE).astype(int).T.tolist(), strict=True)
    )


def _regress(traits: sparse.csr_array, offsets: Numbers, answers: Numbers, hidable: NDArray[np.bool_]) -> Numbers:
    """By Adagrad. Each step hides some traits, so that no cause comes to rest on one word."""
    chance = np.random.default_rng(0)
    weights, late = np.zeros((2, traits.shape[1], answers.shape[1]))
    squares = np.ones_like(weights)
    for turn in range(PASSES):
        for rows in np.array_split(chance.permutation(len(answers)), BATCHES):
            seen, answer = traits[rows], answers[rows]
            seen.data *= np.where(hidable[seen.indices], (chance.random(seen.nnz) > HIDDEN) / (1 - HIDDEN), 1)
            chances = softmax(seen @ weights + offsets[rows], axis=1)
            slope = seen.T @ (chances * answer.sum(axis=1, keepdims=True) - answer) + SQUARE_PENALTY * weights
            squares += slope**2
            step = RATE / np.sqrt(squares)
            weights -= step * slope
            weights -= np.clip(weights, -step * SIZE_PENALTY, step * SIZE_PENALTY)
        if turn >= PASSES // 2:
            late += weights
    return late / (PASSES // 2)  # the mean of the later passes has less noise than the last one


def refit() -> None:
    cases = regression_set()
    samples = solved(cases, [assess(case.input, without_weights()) for case in cases])
    table = {row.id: row.weights for row in fit([*invented(), *samples]).rows}
    (DATA / FILE_NAMES["weights"]).write_text(to_json(table), "utf-8")
    print(f"{len(set().union(*table.values())):,} traits, {sum(map(len, table.values())):,} weights")


if __name__ == "__main__":
    refit()
