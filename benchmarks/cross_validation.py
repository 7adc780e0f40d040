"""Scores the regression set, each case with word weights that were fitted without the cases of its repository.

It also measures how a rule does when the weights do not know it, and fits the two constants that turn scores into
probabilities. The rules were written with these cases in view, so real posts score lower. Nothing is written.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from benchmarks import word_fit
from diagnostics.engine.assessment import Assessment, assess
from diagnostics.engine.score import NONE_OF_THESE, TEMPERATURE
from diagnostics.rule_checks import accuracy
from diagnostics.rule_checks.accuracy import Labelled, Share
from diagnostics.rule_checks.impact import brief_of
from kb.knowledge import Knowledge, shipped
from kb.word_model.weights import WordModel
from tpsdoctor.commands.evaluate import figures

FOLDS = 5
NO_RULE = 1 / 8  # we assume that this share of public complaints has a cause that no rule describes
POSTS_SHARE = 0.75  # of the fit of the probabilities
SURE = 0.7


class Trial(NamedTuple):
    case: Labelled
    knowledge: Knowledge  # with the weights of its fold
    assessment: Assessment


def repository(source: str) -> str:
    """A GitHub repository, or else the site."""
    address = urlsplit(source.lower().replace("/ggerganov/", "/ggml-org/"))
    return "/".join([address.netloc, *address.path.split("/")[1 : 3 if address.netloc == "github.com" else 1]])


def folds_of(cases: Sequence[Labelled]) -> list[int]:
    """Each repository goes whole into the smallest fold, the largest repository first."""
    counts, sizes, fold = Counter(repository(case.source) for case in cases), [0] * FOLDS, {}
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        fold[name] = sizes.index(min(sizes))
        sizes[fold[name]] += counts[name]
    return [fold[repository(case.source)] for case in cases]


def trials() -> Iterator[Trial]:
    cases, invented = accuracy.regression_set(), list(word_fit.invented())
    read, folds = [assess(case.input, word_fit.without_weights()) for case in cases], folds_of(cases)
    rows = zip(cases, read, folds, strict=True)
    samples = list(zip(word_fit.solved(cases, read), folds, strict=True))
    known = [
        replace(shipped(), word_model=word_fit.fit([*invented, *(one for one, fold in samples if fold != left_out)]))
        for left_out in range(FOLDS)
    ]
    for case, plain, fold in rows:
        yield Trial(case, known[fold], assess(case.input, known[fold], plain.gathered, plain.findings))


def score(trials: Sequence[Trial]) -> accuracy.Score:
    return accuracy.score([accuracy.Result(trial.case, brief_of(trial.assessment)) for trial in trials])


def _place_without_weights(trial: Trial, cause: str) -> int | None:
    model = WordModel(row for row in trial.knowledge.word_model.rows if row.id != cause)
    earlier = trial.assessment
    again = assess(trial.case.input, replace(trial.knowledge, word_model=model), earlier.gathered, earlier.findings)
    return next((place for place, one in enumerate(again.listed, 1) if one.finding.rule.id == cause), None)


def first_places_kept(trials: Sequence[Trial]) -> Share:
    """Of the first places where a sign for the cause holds, those that it keeps without its word weights."""
    firsts = [(trial, trial.assessment.listed[0].finding) for trial in trials]
    signed = [(trial, first) for trial, first in firsts if first.has("proves", "strong", "suggests", "weak")]
    return accuracy.share([_place_without_weights(trial, first.rule.id) == 1 for trial, first in signed])


def top_three_without_a_sign(trials: Sequence[Trial]) -> Share:
    """In each case one rule with no sign holding loses its word weights. The rules take turns."""
    places = []
    for turn, trial in enumerate(trials):
        unsigned = [one.finding.rule.id for one in trial.assessment.suspects if not one.finding.signs]
        places.append(_place_without_weights(trial, sorted(unsigned)[turn % len(unsigned)]))
    return accuracy.share([place is not None and place <= 3 for place in places])


def by_origin(trials: Sequence[Trial]) -> tuple[list[Trial], list[Trial]]:
    """The posts that were found by symptom, and the other cases."""
    posts = {case.id for case in accuracy.regression_set("posts")}
    return [one for one in trials if one.case.id in posts], [one for one in trials if one.case.id not in posts]


def called_normal(trials: Sequence[Trial]) -> Share:
    normal = (trial for trial in trials if trial.case.expect.verdict == "normal")
    return accuracy.share([trial.assessment.judgement.verdict == "normal" for trial in normal])


def right_when_sure(trials: Sequence[Trial]) -> Share:
    """Of all cases, slow or normal, whose first cause is shown at 70% or more, those that have it right."""
    firsts = [(trial.assessment.listed[0], trial.case.expect.causes) for trial in trials]
    return accuracy.share([first.finding.rule.id in causes for first, causes in firsts if first.probability >= SURE])


def best_constants(trials: Sequence[Trial]) -> tuple[float, float]:
    """Each case counts as it is, and also without its own causes, where "none of these" is the right answer."""
    posts, others = by_origin(trials)
    weights = np.array([POSTS_SHARE / len(posts)] * len(posts) + [(1 - POSTS_SHARE) / len(others)] * len(others))
    right, wrong = np.full((2, len(trials), len(shipped().rules)), -np.inf)
    for row, trial in enumerate([*posts, *others]):
        for column, suspect in enumerate(trial.assessment.suspects):
            (right if suspect.finding.rule.id in trial.case.expect.causes else wrong)[row, column] = suspect.score.total

    def loss(constants: word_fit.Numbers) -> float:
        temperature, none = constants[0], constants[1] / constants[0]
        hit, rest = logsumexp(right / temperature, axis=1), np.logaddexp(logsumexp(wrong / temperature, axis=1), none)
        as_it_is = np.where(np.isfinite(hit), hit, none) - np.logaddexp(hit, rest)
        return float(-((1 - NO_RULE) * as_it_is + NO_RULE * (none - rest)) @ weights)

    temperature, none = minimize(loss, np.array([1.0, 0.0]), method="Nelder-Mead").x
    return float(temperature), float(none)


def main() -> None:
    done = list(trials())
    for title, part in zip(("Posts found by symptom", "Cases found by cause"), by_origin(done), strict=True):
        print(title, *figures(score(part)), sep="\n")
        print("Normal cases called normal: {count} of {of}".format(**called_normal(part)))
        print("A first cause at 70% or more is right in {count} of {of}\n".format(**right_when_sure(part)))
    print("Without its word weights, a rule")
    print("    keeps {count} of {of} first places where a sign holds".format(**first_places_kept(done)))
    print("    is in the top three with no sign in {count} of {of} cases".format(**top_three_without_a_sign(done)))
    print("\nTEMPERATURE and NONE_OF_THESE fit best at {:.2f} and {:.2f}.".format(*best_constants(done)))
    print(f"diagnostics/engine/score.py has {TEMPERATURE} and {NONE_OF_THESE}.")


if __name__ == "__main__":
    main()
