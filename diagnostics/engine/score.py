"""A cause's score: one sum of log-odds, and the probability that follows from it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from diagnostics.engine.complaint import Complaint
from diagnostics.engine.findings import Finding
from kb.language.evidence import Evidence

WORDS_PER_SIGN = 0.35  # how far the words usually lean toward a cause, for each unit of its signs
BESIDE_OUTPUT = 0.55  # a factor on the words, which were mostly learnt from complaints with no output and no proof
TEMPERATURE, NONE_OF_THESE = 1.05, -1.0  # `python -m benchmarks.cross_validation` fits these two
# Factors on the odds.
OTHER_SYMPTOM, FREE = 0.3, 0.002


class Score(NamedTuple):
    prior: float  # how common the cause is with this engine
    signs: float
    wording: float
    fit: float  # how well it would account for the complaint
    root: float = 0.0  # what lifts it above a cause that it brings about
    outcome: float = 0.0  # the person tried its fix

    @property
    def total(self) -> float:
        return sum(self)


def with_wording(findings: Sequence[Finding], leanings: Mapping[str, float], evidence: Evidence) -> Iterator[Finding]:
    """A cause that the word weights do not know gets what a known cause with the same signs usually gets."""
    usual = median(leanings.values()) if leanings else 0.0
    has_output = any(reading.source in ("log", "command", "code") for reading in evidence.readings.values())
    has_proof = any(finding.has("proves") and not finding.free for finding in findings)
    factor = BESIDE_OUTPUT if has_output or has_proof else 1.0
    for finding in findings:
        unlisted = WORDS_PER_SIGN * finding.support if leanings and finding.support > 0 else usual
        yield finding._replace(wording=factor * leanings.get(finding.rule.id, unlisted))


def score_of(finding: Finding, complaint: Complaint) -> Score:
    return Score(finding.prior, finding.support, finding.wording, math.log(_fit(finding, complaint)))


def _fit(finding: Finding, complaint: Complaint) -> float:
    if finding.harmless:
        return 1.0
    if finding.free:
        return FREE
    symptom, most = complaint.felt_as(finding.rule), finding.slowdown[1]
    if symptom is None:
        return OTHER_SYMPTOM
    if symptom == "generation" and complaint.least_gap and complaint.least_gap > most:
        return (math.log(most) / math.log(complaint.least_gap)) ** 2  # it is too small for the gap
    return 1.0


def pooled(totals: Iterable[float]) -> float:
    """The score of "one of these causes, or none of them"."""
    scaled = [total / TEMPERATURE for total in (*totals, NONE_OF_THESE)]
    top = max(scaled)
    return TEMPERATURE * (top + math.log(sum(math.exp(one - top) for one in scaled)))


def probabilities(totals: Mapping[str, float]) -> dict[str, float]:
    """They add up to less than 1. The rest is the share of "none of these"."""
    whole = pooled(totals.values())
    return {cause: math.exp((total - whole) / TEMPERATURE) for cause, total in totals.items()}
