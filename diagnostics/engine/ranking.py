"""Ordering the causes by their scores, and choosing those that the checklist shows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from diagnostics.engine.complaint import Complaint
from diagnostics.engine.findings import Finding
from diagnostics.engine.score import Score, pooled, probabilities, score_of
from diagnostics.engine.verdict import found_elsewhere
from diagnostics.report import Status, Verdict
from kb.language.evidence import Evidence

ROOT_LEAD, CLEAR_LEAD, NOT_HELPED = 0.3, 1.5, -15.0  # log-odds
HARMLESS_GUESS = -1.6  # someone who complains should check the faults before a guess that nothing is wrong
LENGTH = 6
# A first cause that no sign proves loses up to the discount, of what its probability has above the limit.
UNCONFIRMED, DISCOUNT = 0.65, 0.2
FAINT, WORTH_LISTING = 0.002, 0.02  # the least probability for the first three places, and for the rest


class Suspect(NamedTuple):
    finding: Finding
    score: Score
    probability: float
    follows_another: bool  # a cause above it brings it about
    sets_speed: bool  # it leads the checklist of a normal setup

    @property
    def status(self) -> Status:
        return "likely" if self.sets_speed and not self.finding.shown else self.finding.status


def rank(
    matched: Sequence[Finding], complaint: Complaint, verdict: Verdict, evidence: Evidence, outcomes: Mapping[str, str]
) -> list[Suspect]:
    """Every cause that is still open, the highest score first."""
    findings = {f.rule.id: f for f in matched if not f.ruled_out and (verdict, f.rule.kind) != ("slow", "normal")}
    scores = {cause: score_of(finding, complaint) for cause, finding in findings.items()}
    for cause in (cause for cause, finding in findings.items() if finding.harmless and not finding.shown):
        scores[cause] = scores[cause]._replace(fit=HARMLESS_GUESS)
    effects = _lift_roots(findings, scores)
    lead = _what_sets_the_speed(list(findings.values()), evidence) if verdict == "normal" else None
    if lead and found_elsewhere(findings.values(), complaint, evidence):
        lead = None
    for cause in sorted(outcomes.keys() & scores.keys()):
        change = NOT_HELPED if outcomes[cause] == "not-helped" else _lift_to_first(cause, scores)
        scores[cause] = scores[cause]._replace(outcome=change)
    if lead:
        scores[lead] = scores[lead]._replace(fit=scores[lead].fit + _lift_to_first(lead, scores))
    shares = probabilities({cause: score.total for cause, score in scores.items()})
    first = max(shares, key=shares.__getitem__, default=None)
    if first and findings[first].status != "confirmed" and shares[first] > UNCONFIRMED:
        shown = max(UNCONFIRMED, shares[first] - DISCOUNT)
        shares = {cause: share * shown / shares[first] for cause, share in shares.items()}
    suspects = [Suspect(f, scores[c], shares[c], c in effects, c == lead) for c, f in findings.items()]
    return sorted(suspects, key=lambda one: (-round(one.score.total, 6), -one.finding.typical_slowdown))


def shortlist(suspects: Sequence[Suspect], verdict: Verdict, outcomes: Mapping[str, str]) -> list[Suspect]:
    """The causes that have evidence or were tried, and the best guesses. A normal setup gets only one guess."""
    normal = verdict == "normal"
    return [
        suspect
        for place, suspect in enumerate(suspects)
        if (suspect.finding.status == "confirmed" if normal else suspect.finding.shown)
        or suspect.finding.rule.id in outcomes
        or place == 0
        or (not normal and place < LENGTH and suspect.probability >= (FAINT if place < 3 else WORTH_LISTING))
    ]


def _lift_to_first(cause: str, scores: Mapping[str, Score]) -> float:
    others = pooled(score.total for other, score in scores.items() if other != cause)
    return max(0.0, others + CLEAR_LEAD - scores[cause].total)


def _lift_roots(findings: Mapping[str, Finding], scores: dict[str, Score]) -> set[str]:
    """Lifts each cause that has evidence above those that it brings about, and returns those."""
    shown = {cause: finding for cause, finding in findings.items() if finding.shown and not finding.free}
    links = [(root, effect) for root, finding in shown.items() for effect in finding.rule.leads_to if effect in shown]
    for root, effect in links * len(shown):  # repeated, so that the lift passes along a chain
        if (lift := scores[effect].total + ROOT_LEAD - scores[root].total) > 0:
            scores[root] = scores[root]._replace(root=scores[root].root + lift)
    return {effect for _, effect in links}


def _what_sets_the_speed(findings: Sequence[Finding], evidence: Evidence) -> str | None:
    misread = (f.rule.id for f in findings if f.rule.kind == "misreading" and f.status == "confirmed")
    limits = [f for f in findings if f.is_limit(evidence)]
    limits.sort(key=lambda finding: finding.rule.kind == "normal")  # a more particular limit comes first
    return next(misread, None) or next((finding.rule.id for finding in limits), None)
