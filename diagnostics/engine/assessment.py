"""From a case to its verdict and its ranked causes. The report, the rules' examples and the impact all use this."""

from collections.abc import Iterable
from typing import NamedTuple

from diagnostics.case import Case
from diagnostics.engine.complaint import Complaint, size_up
from diagnostics.engine.findings import Finding, match
from diagnostics.engine.ranking import Suspect, rank, shortlist
from diagnostics.engine.score import with_wording
from diagnostics.engine.verdict import Judgement, judge
from diagnostics.readers.gather import Gathered, gather
from kb.knowledge import Knowledge


class Assessment(NamedTuple):
    gathered: Gathered
    findings: list[Finding]  # one for each rule
    complaint: Complaint
    judgement: Judgement
    suspects: list[Suspect]  # every open cause, in order
    listed: list[Suspect]  # those that the checklist shows


def assess(
    case: Case, knowledge: Knowledge, gathered: Gathered | None = None, matched: Iterable[Finding] = ()
) -> Assessment:
    """To save time, a caller may pass the case's evidence, and findings that it already has on that evidence."""
    gathered = gathered or gather(case, knowledge)
    evidence, known = gathered.evidence, {id(finding.rule): finding for finding in matched}
    findings = [known.get(id(rule)) or match(rule, evidence) for rule in knowledge.rules]
    # The word weights were fitted on complaints, so they say nothing about an agent's measurements.
    still_open = [] if evidence.value("measured.by_agent") else [f.rule.id for f in findings if not f.ruled_out]
    leanings = knowledge.word_model.leanings(gathered.profile, still_open)
    findings = list(with_wording(findings, leanings, evidence))
    complaint = size_up(evidence)
    judgement = judge(findings, complaint, evidence)
    suspects = rank(findings, complaint, judgement.verdict, evidence, case.outcomes)
    listed = shortlist(suspects, judgement.verdict, case.outcomes)
    return Assessment(gathered, findings, complaint, judgement, suspects, listed)
