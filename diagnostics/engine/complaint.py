"""The complaint in numbers: which symptoms to judge, and how far each is from what it should be."""

import math
from dataclasses import dataclass
from typing import Literal

from diagnostics.readers.symptoms import PATIENCE_SECONDS
from kb.language.evidence import Evidence
from kb.schema.rules import SYMPTOM_FACTS, Rule, Symptom

Standing = Literal["slow", "under", "fine", "unknown"]

# Each says that the same machine was faster before, or is faster another way.
LOSS_PATTERNS = (
    "pattern.was_faster",
    "pattern.setting_slower",
    "pattern.since_upgrade",
    "pattern.compares_versions",
    "pattern.since_hardware_change",
    "pattern.since_fine_tuning",
    "pattern.quantized_slower",
    "pattern.after_minutes",
)
COSTLY = 1.25  # the least loss of speed that counts
LITTLE_KNOWN_ENGINE = 0.55  # a factor on "slow below", because we have few published runs of other engines
TOO_VAGUE = 2.25  # a speed this many times under the expected one is not normal, even inside a wide range
WELL_PLACED, NEAR_CONFIGURED = (
    1.2,
    0.8,
)  # the gain left in a tuned offload, and the share of its prediction that is fine
CRAWL, LONG_WAIT_SECONDS = 1.5, 5.0  # slow on any GPU; used when we have no expected figure
FIRST_TOKEN_FINE, FIRST_TOKEN_SLOW = 2.5, 4.0  # times the expected wait, which is a rough figure
LONG_PROMPT = 1000  # tokens; on hardware that we do not know, this many may take any time
# Times under the expected prompt speed. A healthy engine can lag, so that counts only beside a confirmed fault.
PROMPT_LAGS, PROMPT_UNDER, PROMPT_SLOW = 1.5, 2.0, 4.0
QUICK_PROMPT_SECONDS = 0.15  # a shorter time is mostly the cost of any request
QUEUE_COSTS, BATCH_UNDER = 1.5, 2.0  # times under the expected throughput, with and without a queue


@dataclass(frozen=True)
class Complaint:
    symptoms: tuple[Symptom, ...]
    stated: bool  # False when the person did not say which symptom they have
    speed: Standing
    first_token: Standing
    loss: float | None  # against the person's own earlier speed or comparison
    tells_of_loss: bool  # in words, with or without a figure
    least_gap: float | None  # how many times too slow generation is, at least
    prompt: Standing = "unknown"  # this and the next two come from the agent's probes
    queue: Standing = "unknown"
    prompt_lags: bool = False

    @property
    def also_measured(self) -> tuple[Symptom, ...]:
        """What the probes found to be slower than expected, whatever the person said."""
        found: dict[Symptom, bool] = {
            "first-token": self.prompt in ("slow", "under"),
            "throughput": self.queue == "slow",
        }
        return tuple(symptom for symptom, is_slow in found.items() if is_slow)

    def felt_as(self, rule: Rule) -> Symptom | None:
        """The symptom of this complaint that the cause would produce."""
        shared = (symptom for symptom in rule.hurts if symptom in self.symptoms or not self.stated)
        lagging = (*self.also_measured, "first-token") if self.prompt_lags else self.also_measured
        measured = (symptom for symptom in rule.hurts if symptom in lagging and not self.stated)
        return next(measured, None) or next(shared, None)


def number(evidence: Evidence, fact: str) -> float | None:
    value = evidence.value(fact)
    return None if value is None or isinstance(value, str) else float(value)


def ratio(evidence: Evidence, top: str, bottom: str) -> float | None:
    above, below = number(evidence, top), number(evidence, bottom)
    return None if above is None or below is None else above / max(below, 0.001)


def size_up(evidence: Evidence) -> Complaint:
    speed, first_token = _speed_standing(evidence), _first_token_standing(evidence)
    loss = _loss(evidence)
    stated = {
        symptom
        for symptom, fact in SYMPTOM_FACTS.items()
        if evidence.value(fact) and evidence.readings[fact].source != "derived"
    }
    if speed == "slow" and evidence.value(SYMPTOM_FACTS["generation"]) is not False:
        stated.add("generation")
    if first_token == "slow":
        stated.add("first-token")
    tells_of_loss = any(map(evidence.value, LOSS_PATTERNS))
    if first_token == "fine" and not tells_of_loss and _waits_for_long_prompt(evidence):
        loss = None  # the faster side of the comparison is a shorter prompt
    least = max(filter(None, (ratio(evidence, "speed.low", "speed.observed"), loss)), default=None)
    symptoms = tuple(symptom for symptom, fact in SYMPTOM_FACTS.items() if symptom in stated or evidence.value(fact))
    probed = _prompt_standing(evidence), _queue_standing(evidence), prompt_lags(evidence)
    return Complaint(symptoms or ("generation",), bool(stated), speed, first_token, loss, tells_of_loss, least, *probed)


def _speed_standing(evidence: Evidence) -> Standing:
    observed, low, slow_below = (number(evidence, f"speed.{name}") for name in ("observed", "low", "slow_below"))
    if observed is None:
        return "unknown"
    if low is None or slow_below is None:
        total = observed * (number(evidence, "request.concurrency") or 1)
        return "slow" if total < (CRAWL if evidence.value("gpu.count") != 0 else CRAWL / 4) else "unknown"
    if evidence.value("engine") == "other":
        slow_below *= LITTLE_KNOWN_ENGINE
    if _is_tuned_offload(evidence) and observed >= NEAR_CONFIGURED * (
        number(evidence, "speed.as_configured") or math.inf
    ):
        return "fine"  # the expected speed assumes a small context, and the person chose theirs
    if observed < low:
        return "slow" if observed < slow_below else "under"
    return "unknown" if (ratio(evidence, "speed.expected", "speed.observed") or 1) > TOO_VAGUE else "fine"


def _is_tuned_offload(evidence: Evidence) -> bool:
    gain = number(evidence, "advised.placement_gain")
    return gain is not None and gain < WELL_PLACED and evidence.value("model.fits_in_vram") is False


def _first_token_standing(evidence: Evidence) -> Standing:
    seconds = number(evidence, "first_token.seconds")
    if seconds is not None and seconds <= PATIENCE_SECONDS:
        return "fine"
    times = ratio(evidence, "first_token.seconds", "first_token.expected")
    if times is None:
        if (number(evidence, "queue.seconds") or 0) > PATIENCE_SECONDS:
            return "slow"  # on any hardware, and for any prompt
        return "slow" if (seconds or 0) >= _longest_first_token(evidence) else "unknown"
    if times > FIRST_TOKEN_FINE:
        return "slow" if times > FIRST_TOKEN_SLOW else "under"
    # Reading the prompt at full speed is still a fault, if it should have come from the cache.
    return "unknown" if evidence.value("pattern.reprocesses_prompt") else "fine"


def _longest_first_token(evidence: Evidence) -> float:
    """The wait from which it is slow, where we lack the prompt's length or the hardware."""
    tokens, longest = number(evidence, "request.prompt_tokens"), number(evidence, "first_token.longest")
    if longest:
        return max(longest, LONG_WAIT_SECONDS)
    is_long = evidence.value("pattern.long_input") or evidence.value("work.kind") == "retrieval"
    return math.inf if (is_long if tokens is None else tokens >= LONG_PROMPT) else LONG_WAIT_SECONDS


def _waits_for_long_prompt(evidence: Evidence) -> bool:
    seconds, tokens = number(evidence, "first_token.seconds"), number(evidence, "request.prompt_tokens")
    has_other_side = evidence.readings.keys() & {"speed.before", "speed.elsewhere", "comparison.differs"}
    return (seconds or 0) > PATIENCE_SECONDS and (tokens or 0) >= LONG_PROMPT and not has_other_side


def prompt_lags(evidence: Evidence) -> bool:
    return (number(evidence, "probe.prompt_gap") or 0) > PROMPT_LAGS


def _prompt_standing(evidence: Evidence) -> Standing:
    gap, seconds = number(evidence, "probe.prompt_gap"), ratio(evidence, "probe.prompt_tokens", "speed.prompt")
    if gap is None or (gap > PROMPT_UNDER and number(evidence, "speed.ram_percent") != 0):
        # A CPU's prompt speed depends on instructions that we do not know, so a low one proves nothing.
        return "under" if evidence.value("probe.stall_seconds") else "unknown"
    if gap > PROMPT_SLOW and (seconds or 0) > PATIENCE_SECONDS:
        return "slow"
    is_under = gap > PROMPT_UNDER and (seconds or 0) > QUICK_PROMPT_SECONDS
    return "under" if is_under or evidence.value("probe.stall_seconds") else "fine"


def _queue_standing(evidence: Evidence) -> Standing:
    share, gap = ratio(evidence, "probe.parallel_served", "probe.parallel_sent"), number(evidence, "probe.parallel_gap")
    if share is None:
        return "unknown"
    held_up = share < 1 or bool(evidence.value("cache.preemptions"))
    if share <= 0.5 or (held_up and (gap or 0) > QUEUE_COSTS):
        return "slow"
    return "under" if (gap or 0) > BATCH_UNDER else "fine"


def _loss(evidence: Evidence) -> float | None:
    now = "speed.reported" if "speed.reported" in evidence.readings else "speed.observed"
    earlier, compared = ratio(evidence, "speed.before", now), ratio(evidence, "speed.elsewhere", now)
    loss = earlier if earlier is not None else compared or number(evidence, "speed.times_slower")
    return loss if loss and loss >= COSTLY else None
