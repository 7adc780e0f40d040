"""Each figure beside its expectation, and a verdict for each symptom."""

from collections.abc import Mapping, Sequence

from diagnostics.engine.assessment import Assessment
from diagnostics.engine.complaint import COSTLY, Standing, number
from diagnostics.report import Measure, Verdict
from kb.schema.facts import vocabulary
from kb.schema.rules import SYMPTOM_FACTS

VERDICTS: dict[Standing, Verdict] = {"slow": "slow", "under": "borderline", "fine": "normal", "unknown": "unknown"}
WORST_FIRST: tuple[Verdict, ...] = ("slow", "borderline", "normal")
# name: its symptom, the fact measured and the fact expected
FIGURES = {
    "generation": ("generation", "speed.observed", "speed.expected"),
    "first_token": ("first-token", "first_token.seconds", "first_token.expected"),
    "prompt": ("first-token", "speed.prompt", "probe.prompt_expected"),
    "turn": ("first-token", "conversation.turn_seconds", "conversation.warm_seconds"),
    "test_turn": ("first-token", "probe.turn_seconds", ""),
    "queue": ("throughput", "probe.parallel_speedup", "probe.parallel_expected"),
}


def measures(assessment: Assessment) -> list[Measure]:
    evidence, complaint = assessment.gathered.evidence, assessment.complaint
    turn: Standing = "slow" if evidence.value("conversation.missed_turns") else "fine"
    standings: dict[str, Standing] = {
        "generation": complaint.speed,
        "first_token": complaint.first_token,
        "prompt": complaint.prompt,
        "turn": turn,
        "test_turn": "fine" if turn == "fine" else "unknown",
        "queue": complaint.queue,
    }
    return [
        Measure(
            name=name,
            symptom=symptom,
            label=vocabulary()[measured].label.words(),
            unit=vocabulary()[measured].unit or "",
            observed=round(observed, 3),
            expected=(wanted := number(evidence, expected)) and round(wanted, 3),
            verdict=VERDICTS[standings[name]],
        )
        for name, (symptom, measured, expected) in FIGURES.items()
        if (observed := number(evidence, measured)) is not None
    ]


def verdicts(assessment: Assessment, measured: Sequence[Measure]) -> dict[str, Verdict]:
    """The worst of a symptom's measures. A confirmed and costly cause makes it slow, if the report says slow."""
    complaint, evidence = assessment.complaint, assessment.gathered.evidence
    found = {symptom: {each["verdict"] for each in measured if each["symptom"] == symptom} for symptom in SYMPTOM_FACTS}
    replies = [evidence.value(f"probe.{name}") for name in ("streams", "answers_while_busy")]
    found["responsiveness"].add("slow" if False in replies else "normal" if all(replies) else "unknown")
    if assessment.judgement.verdict == "slow":
        for finding in (suspect.finding for suspect in assessment.listed):
            felt = complaint.felt_as(finding.rule)
            if felt and finding.status == "confirmed" and finding.slowdown[0] >= COSTLY:
                found[felt].add("slow")
    worst: dict[str, Verdict] = {
        symptom: next((each for each in WORST_FIRST if each in seen), "unknown") for symptom, seen in found.items()
    }
    return worst | _in_line_with(assessment.judgement.verdict, worst, complaint.symptoms)


def _in_line_with(whole: Verdict, found: Mapping[str, Verdict], complained: Sequence[str]) -> dict[str, Verdict]:
    """The report's verdict weighs more than the figures: an earlier speed, a misreading, a guessed setup."""
    if whole == "slow" and "slow" in found.values():
        return {}
    if whole == "normal":
        return dict.fromkeys(complained, whole)
    not_cleared = [symptom for symptom in complained if found[symptom] != "normal"]
    if whole == "borderline" and "borderline" in found.values():
        return {}
    return dict.fromkeys(not_cleared or complained, whole)
