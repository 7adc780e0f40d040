"""The parts of a report that speak of causes: the checklist, what is ruled out and what was not checked."""

from collections.abc import Mapping, Sequence
from itertools import islice

from diagnostics.advice import messages
from diagnostics.advice.fixes import offers
from diagnostics.advice.gains import gains
from diagnostics.advice.present import Present
from diagnostics.engine.complaint import Complaint
from diagnostics.engine.findings import Finding
from diagnostics.engine.ranking import Suspect
from diagnostics.readers.gather import Gathered
from diagnostics.report import Fix, Gain, Item, NotChecked, Observation, RuledOut
from kb.knowledge import Knowledge
from kb.language.evidence import Evidence
from kb.language.phrases import MAX_QUOTE
from kb.schema.facts import vocabulary
from kb.schema.text import Text

MOST_FIXES = 4
MOST_QUOTES = 3
MOST_MISSING = 3
TELLING_WORDING = 0.5  # log-odds


def items(
    listed: Sequence[Suspect],
    complaint: Complaint,
    gathered: Gathered,
    present: Present,
    knowledge: Knowledge,
    outcomes: Mapping[str, str],
) -> list[Item]:
    rules = [suspect.finding.rule for suspect in listed]
    fixes = [
        list(islice(offers(rule, present, complaint.felt_as(rule) or rule.hurts[0]), MOST_FIXES)) for rule in rules
    ]
    promised = gains(listed, fixes, complaint, present.evidence)
    return [
        _item(suspect, own, gain, complaint, gathered, present, knowledge, outcomes.get(suspect.finding.rule.id))
        for suspect, own, gain in zip(listed, fixes, promised, strict=True)
    ]


def _item(
    suspect: Suspect,
    fixes: list[Fix],
    gain: Gain,
    complaint: Complaint,
    gathered: Gathered,
    present: Present,
    knowledge: Knowledge,
    outcome: str | None,
) -> Item:
    finding, rule, evidence = suspect.finding, suspect.finding.rule, gathered.evidence
    note = messages.OUTCOMES[outcome] if outcome else _note(suspect, fixes, complaint, present)
    return Item(
        cause=rule.id,
        title=rule.title.words(),
        why=rule.why.words(),
        status=suspect.status,
        probability=round(suspect.probability, 3),
        score={part: round(value, 2) + 0.0 for part, value in suspect.score._asdict().items()},
        evidence=_quoted_once([*_observations(finding, evidence), *_wording(finding, gathered, knowledge)]),
        fixes=fixes,
        gain=gain,
        gain_on=complaint.felt_as(rule) or rule.hurts[0],
        note=messages.say(note, evidence) if note else None,
        check=rule.check_for(evidence).words(),
        outcome=outcome,
    )


def _note(suspect: Suspect, fixes: Sequence[Fix], complaint: Complaint, present: Present) -> Text | None:
    if suspect.sets_speed or suspect.finding.harmless:
        return None
    if suspect.finding.free:
        return messages.FREE_HERE
    if complaint.felt_as(suspect.finding.rule) is None:
        return messages.OTHER_SYMPTOM
    change = fixes[0]["change"] if fixes else None
    # A setting that the person made stays when the cause above it has gone.
    is_own = change and any(
        present.facts.get(f"flag:{flag}", False) is not False for flag in (*change["set"], *change["unset"])
    )
    if suspect.follows_another and not is_own:
        return messages.FOLLOWS
    is_simulated = bool(fixes) and "prediction" in fixes[0] and suspect.finding.shown
    return messages.NOT_ALONE if is_simulated and not present.is_explained else None


def _observations(finding: Finding, evidence: Evidence) -> list[Observation]:
    return [
        Observation(
            text=messages.say(sign.say, evidence), weight=sign.weight, quotes=sign.when.quotes(evidence)[:MOST_QUOTES]
        )
        for sign in finding.signs
    ]


def _quoted_once(observations: list[Observation]) -> list[Observation]:
    """One sentence often holds several signs. It stands under the first."""
    quoted: list[str] = []
    for observation in observations:
        observation["quotes"] = [one for one in observation["quotes"] if not any(one in other for other in quoted)]
        quoted += observation["quotes"]
    return observations


def _wording(finding: Finding, gathered: Gathered, knowledge: Knowledge) -> list[Observation]:
    """The sentence whose words count most for the cause. The score says how much they count."""
    if finding.status == "confirmed" or finding.wording < TELLING_WORDING:
        return []
    quote = knowledge.word_model.telling_sentence(gathered.profile, finding.rule.id)
    return [Observation(text=messages.WORDING.words(), weight="wording", quotes=[quote[:MAX_QUOTE]])] if quote else []


def ruled_out(findings: Sequence[Finding], suspects: Sequence[Suspect], evidence: Evidence) -> list[RuledOut]:
    still_open = {suspect.finding.rule.id for suspect in suspects}
    return [
        RuledOut(cause=finding.rule.id, title=finding.rule.title.words(), evidence=_why_not(finding, evidence))
        for finding in findings
        if finding.rule.id not in still_open
    ]


def _why_not(finding: Finding, evidence: Evidence) -> list[Observation]:
    if finding.ruled_out and finding.signs:
        return _observations(finding, evidence)
    reason = messages.NOT_WITH_ENGINE if finding.ruled_out else messages.NOT_WHILE_SLOW
    return [Observation(text=reason.words(), weight="rules-out", quotes=[])]


def not_checked(suspects: Sequence[Suspect], knowledge: Knowledge) -> list[NotChecked]:
    askable = {fact for question in knowledge.questions for fact in question.asked}
    return [
        NotChecked(
            cause=suspect.finding.rule.id,
            title=suspect.finding.rule.title.words(),
            missing=[vocabulary()[name].label.words() for name in _missing(suspect.finding, askable)],
        )
        for suspect in suspects
    ]


def _missing(finding: Finding, askable: set[str]) -> list[str]:
    """The facts that could show the cause, with those that a person can look up first."""
    showing = [pair for pair in finding.blocked if pair[0].weight in ("proves", "strong")] or finding.blocked
    names = dict.fromkeys(name for _, unknown in showing for name in unknown)
    return ([name for name in names if name in askable] or list(names))[:MOST_MISSING]
