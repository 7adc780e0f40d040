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
from scipy.optimize import minimize
from scipy.special import log_softmax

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
INVENTED = {"by_cause": Origin(0.6, "*invented"), "telling": Origin(0.6), "vague": Origin(1.0)}
LABEL_SHARES = (1.0, 0.5, 0.3)  # of a case's first, second and third cause
WORD_PENALTY, FACT_PENALTY, FREQUENCY_PENALTY = 2.0, 8.0, 0.3
LEAST_USES = 6
LEAST_WEIGHT = 3  # in the table's whole numbers
LEAST_EXAMPLES = 10  # a cause with fewer stays out of the table, and is then scored like any new rule
STEPS = 60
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
        np.array([[_penalty(trait)] for trait in columns]),
    )
    unused = {origin.trait for origin in (CASES, *INVENTED.values())} - {ALWAYS}
    return WordModel(
        WordWeights(
            id=shipped().rules[place].id,
            weights={t: w for t, w in zip(columns, row, strict=True) if abs(w) >= LEAST_WEIGHT and t not in unused},
        )
        for place, row in zip(learnt, np.rint(weights * SCALE).astype(int).T.tolist(), strict=True)
    )


def _penalty(trait: str) -> float:
    return FREQUENCY_PENALTY if trait.startswith(ALWAYS) else FACT_PENALTY if "=" in trait else WORD_PENALTY


def _regress(traits: sparse.csr_array, offsets: Numbers, answers: Numbers, penalties: Numbers) -> Numbers:
    shape = traits.shape[1], answers.shape[1]

    def loss(flat: Numbers) -> tuple[float, Numbers]:
        weights = flat.reshape(shape)
        chances = log_softmax(traits @ weights + offsets, axis=1)
        slope = traits.T @ (np.exp(chances) * answers.sum(axis=1, keepdims=True) - answers) + penalties * weights
        return (penalties * weights**2).sum() / 2 - (answers * chances).sum(), slope.ravel()

    start = np.zeros(shape).ravel()
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS, "maxcor": 5}).x.reshape(shape)


def refit() -> None:
    cases = regression_set()
    samples = solved(cases, [assess(case.input, without_weights()) for case in cases])
    table = {row.id: row.weights for row in fit([*invented(), *samples]).rows}
    (DATA / FILE_NAMES["weights"]).write_text(to_json(table), "utf-8")
    print(f"{len(set().union(*table.values())):,} traits, {sum(map(len, table.values())):,} weights")


if __name__ == "__main__":
    refit()
