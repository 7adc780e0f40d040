"""The verdict: the first row of a table whose condition holds."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from diagnostics.engine import messages
from diagnostics.engine.complaint import COSTLY, LONG_WAIT_SECONDS, Complaint, Standing, number, ratio
from diagnostics.engine.findings import Finding
from diagnostics.engine.score import probabilities, score_of
from diagnostics.readers.prose import unknown_engine
from diagnostics.readers.symptoms import LONG_THINKING_SECONDS
from diagnostics.report import Verdict
from kb.language.evidence import Evidence
from kb.schema.rules import Symptom
from kb.schema.text import Text

BEYOND_PARTS = 1.15  # a whole answer always takes a little longer than its timed parts
# Above this chance that nothing is wrong, the person's account alone does not make it slow.
DOUBT, DOUBT_AFTER_LOSS = 0.12, 0.25
MAY_BE_NORMAL = 0.3  # above this chance, a verdict that is open says so
SUSPECT = 0.6  # above this chance, a fault with a sign makes it slow, even if no sign makes the fault likely
ENDLESS_SECONDS = 240  # for one answer
LOAD_SECONDS = 20  # Ollama loads a model on demand, which alone can take this long
LONG_ANSWER = 1000  # tokens
MIXTURE_B = 8  # billions of parameters; hardly any smaller model is a mixture
NEAR_LIMIT = 0.7  # from this share of the card's physical limit, no engine could be much faster
WIDE = 4  # the top of the range, as a multiple of the speed


class Judgement(NamedTuple):
    verdict: Verdict
    summary: Text


def judge(findings: Sequence[Finding], complaint: Complaint, evidence: Evidence) -> Judgement:
    shown = [finding for finding in findings if finding.shown]
    faults = {finding.status for finding in shown if _is_costly(finding, complaint, evidence)}
    confirmed = "confirmed" in faults
    misread = {finding.status for finding in shown if finding.rule.kind == "misreading" and not confirmed}
    known, speed, wait, loss = evidence.readings, complaint.speed, complaint.first_token, bool(complaint.loss)
    endless = speed == "unknown" and (number(evidence, "request.seconds") or 0) >= ENDLESS_SECONDS
    shares = probabilities({finding.rule.id: score_of(finding, complaint).total for finding in findings})
    suspected = bool(faults) or any(
        shares[finding.rule.id] > SUSPECT and finding.signs and _is_costly(finding, complaint, evidence)
        for finding in findings
    )
    harmless = sum(shares[f.rule.id] for f in findings if f.harmless and complaint.felt_as(f.rule))
    described = any(finding.wording for finding in findings)
    told = speed == "slow" or loss or suspected or endless
    in_doubt = told and harmless > (DOUBT_AFTER_LOSS if complaint.tells_of_loss else DOUBT)
    cleared = all(_is_cleared(symptom, complaint, evidence) for symptom in complaint.symptoms)
    untimed = "speed.observed" not in known and complaint.symptoms == ("generation",)
    by_design = untimed and any(finding.rule.kind == "normal" and finding.has("strong") for finding in shown)
    is_open = "reading.open" in known
    only_speed = complaint.symptoms == ("generation",) and speed in ("fine", "unknown")
    as_simulated = bool(evidence.value("comparison.explained")) and only_speed and not (faults or is_open)
    answer_time = _answer_time(evidence)
    waits = "first-token" in complaint.symptoms
    only_probed = "probe.cold_first_token_seconds" in known and not known.keys() & {
        "conversation.turns",
        "probe.turn_seconds",
    }
    elsewhere = found_elsewhere(findings, complaint, evidence) or next(iter(complaint.also_measured), None)
    found = {finding.status for finding in shown if _is_left_to_fix(finding, evidence)}
    too_large = only_speed and speed == "fine" and evidence.value("model.fits_in_vram") is False
    offloaded = 0 < (number(evidence, "speed.ram_percent") or 0) < 100
    fell = bool(evidence.value("pattern.after_minutes")) and known["pattern.after_minutes"].source == "measured"
    thinks = (number(evidence, "time.thinking_seconds") or 0) >= LONG_THINKING_SECONDS
    table: list[tuple[bool, Verdict, Text]] = [
        ("confirmed" in misread, "normal", messages.MISREAD),
        ("likely" in misread, "unknown", messages.MAYBE_MISREAD),
        # Figures or a confirmed fault show that it is slow.
        (speed == "slow" and "speed.expected" in known, "slow", messages.SLOW),
        (wait == "slow" and "first_token.expected" in known, "slow", messages.SLOW_FIRST_TOKEN),
        (wait == "slow", "slow", messages.LONG_WAIT),
        (complaint.prompt == "slow" and (waits or not complaint.stated), "slow", messages.SLOW_PROMPT),
        (loss and (confirmed or "speed.before" in known), "slow", messages.SLOWER_THAN_BEFORE),
        (confirmed and too_large and offloaded, "slow", messages.TOO_LARGE),
        (confirmed, "slow", messages.FAULT_CONFIRMED),
        (fell, "slow", messages.FELL_IN_CHECK),
        (answer_time == "slow" and "speed.expected" in known, "slow", messages.WAIT_TOO_LONG),
        (thinks and speed == "fine" and not (is_open or _is_guesswork(evidence)), "slow", messages.THINKS_LONG),
        (as_simulated, "normal", messages.DIFFERENCE_EXPECTED),
        (_only_asks_capacity(complaint, evidence), "unknown", messages.ONLY_CAPACITY),
        # Only the person's account says that it is slow.
        (in_doubt, "unknown", messages.MAYBE_NORMAL),
        (speed == "slow", "slow", messages.CRAWL),
        (loss, "slow", messages.SLOWER_THAN_BEFORE),
        (suspected, "slow", messages.FAULT_LIKELY),
        (complaint.tells_of_loss, "slow", messages.LOSS_TOLD),
        (endless, "slow", messages.ENDLESS),
        # Nothing says that it is slow.
        (speed == "under" and bool(found), "borderline", messages.BORDERLINE_WITH_FAULT),
        (speed == "under", "borderline", messages.BORDERLINE),
        (speed == "fine" and (is_open or _is_guesswork(evidence)), "unknown", messages.NOT_CLEARED),
        (is_open, "unknown", messages.UNKNOWN),
        (cleared and waits and only_probed, "unknown", messages.OWN_PROMPTS),
        (cleared and speed == "fine" and elsewhere == "throughput", "normal", messages.NORMAL_BUT_QUEUE),
        (cleared and speed == "fine" and elsewhere == "first-token", "normal", messages.NORMAL_BUT_PROMPTS),
        (cleared and speed == "fine" and "confirmed" in found, "normal", messages.NORMAL_WITH_FAULT),
        (cleared and speed == "fine", "normal", messages.NORMAL),
        (cleared, "normal", messages.NORMAL_WAIT),
        (untimed and answer_time == "fine", "normal", messages.WAIT_EXPLAINED),
        (by_design, "normal", messages.BY_DESIGN),
        (speed == "fine", "unknown", messages.UNEXPLAINED),
        (harmless > MAY_BE_NORMAL and described, "unknown", messages.MAYBE_NORMAL),
        (True, "unknown", messages.UNKNOWN),
    ]
    return next(Judgement(verdict, summary) for holds, verdict, summary in table if holds)


def found_elsewhere(findings: Iterable[Finding], complaint: Complaint, evidence: Evidence) -> Symptom | None:
    """A symptom that nobody complained of, for which a check has confirmed a fault."""
    if not evidence.value("measured.by_agent"):
        return None
    faults = (each for each in findings if each.status == "confirmed" and each.rule.kind == "fault" and not each.free)
    symptoms = (fault.rule.hurts[0] for fault in faults)
    return next((each for each in symptoms if each != "generation" and each not in complaint.symptoms), None)


def _only_asks_capacity(complaint: Complaint, evidence: Evidence) -> bool:
    figures = ("speed.observed", "first_token.seconds", "request.seconds", "capacity.load", "measured.by_agent")
    complains = complaint.stated or complaint.tells_of_loss or any(map(evidence.value, figures))
    return bool(evidence.value("target.asks_capacity")) and not complains


def _is_left_to_fix(finding: Finding, evidence: Evidence) -> bool:
    return finding.rule.kind in ("fault", "choice") and not finding.free and not finding.is_limit(evidence)


def _answer_time(evidence: Evidence) -> Standing:
    """The time of a whole answer against its parts. A guessed setup or a thinking model could explain any time."""
    if not evidence.value("wait.whole_answer"):
        return "unknown"
    if (ratio(evidence, "wait.seconds", "wait.longest") or 0) > BEYOND_PARTS and evidence.value("work.kind") != "agent":
        return "slow"  # an agent's task has any number of steps
    guessed = any(evidence.value(f"guessed.{what}") is not False for what in ("shape", "engine", "format"))
    usual = (ratio(evidence, "wait.seconds", "wait.expected") or 0) <= COSTLY
    may_be_loading = evidence.value("engine") == "ollama" and (number(evidence, "wait.seconds") or 0) < LOAD_SECONDS
    return "fine" if usual and not (guessed or may_be_loading or evidence.value("wait.thinking")) else "unknown"


def _is_guesswork(evidence: Evidence) -> bool:
    """A large model that we do not list may be a mixture of experts, and the range of all engines clears any speed."""
    is_wide = evidence.value("guessed.engine") and (ratio(evidence, "speed.high", "speed.observed") or 0) > WIDE
    is_outrun = evidence.value("comparison.explained") is False
    may_be_mixture = evidence.value("guessed.shape") and (number(evidence, "model.active_params_b") or 0) >= MIXTURE_B
    is_misplaced = evidence.value("model.fits_in_vram") is False and (
        (ratio(evidence, "speed.observed", "speed.high") or 0) > 2  # so the weights are not where we assume
    )
    is_untried = unknown_engine(evidence) and (ratio(evidence, "speed.observed", "speed.limit") or 0) < NEAR_LIMIT
    return bool(is_untried or may_be_mixture or is_wide or is_outrun or is_misplaced)


def _is_costly(finding: Finding, complaint: Complaint, evidence: Evidence) -> bool:
    symptom = complaint.felt_as(finding.rule)
    if symptom is None or finding.rule.kind not in ("fault", "choice"):
        return False
    if finding.rule.hurts[0] == "first-token" and finding.is_limit(evidence):
        return False  # the person chose this input, so its time is no fault
    # A normal speed does not clear a cause that makes the answer too long, if the person minds the wait.
    minds = complaint.stated or "request.seconds" in evidence.readings
    too_long = minds and finding.has("strong") and _is_long(evidence)
    cleared = _is_cleared(symptom, complaint, evidence) and not too_long
    if cleared or (not complaint.stated and evidence.value("measured.by_agent")):
        # Against a healthy measurement, or where nobody has complained, only a confirmed and large cost counts.
        return finding.status == "confirmed" and finding.slowdown[0] >= COSTLY
    if complaint.speed == "fine" and not complaint.stated and not finding.has("proves", "strong"):
        return False  # the speed is normal and no symptom was stated, so a mention is not enough
    return finding.typical_slowdown >= COSTLY


def _is_long(evidence: Evidence) -> bool:
    return (number(evidence, "request.output_tokens") or 0) >= LONG_ANSWER and not evidence.value("measured.by_agent")


def _is_cleared(symptom: Symptom, complaint: Complaint, evidence: Evidence) -> bool:
    """Whether a measurement shows that this symptom is as it should be."""
    if symptom == "first-token":
        # The first token in a log leaves out loading. It may also be hidden thinking, or be held back with the rest.
        waits_on = _is_long(evidence) or (number(evidence, "time.request_load_seconds") or 0) > LONG_WAIT_SECONDS
        timed = evidence.readings.get("first_token.seconds")
        return (
            complaint.first_token == "fine"
            and "first-token" not in complaint.also_measured
            and not (timed and timed.source == "log" and waits_on)
        )
    if symptom == "responsiveness":
        return bool(evidence.value("probe.streams") and evidence.value("probe.answers_while_busy"))
    if symptom == "throughput" and (number(evidence, "request.concurrency") or 1) <= 1:
        return False
    return complaint.speed == "fine"
