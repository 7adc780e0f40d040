"""Did a change help? Two of the agent's reports, compared. A change counts only if it exceeds their own spread."""

import math
import statistics
from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from agent.report import AgentReport, figures
from agent.report.measurements import GENERATION
from diagnostics.case import Case
from diagnostics.compare.early_end import Bounds, bounds, early_ends, load_causes
from diagnostics.compare.setups import Difference, setup_changes
from diagnostics.diagnose import diagnose
from diagnostics.report import Report, Words
from kb.errors import Refused
from kb.knowledge import Knowledge, shipped

Change = Literal["better", "worse", "within-noise", "unknown"]  # unknown: a load test ended too early to tell

SCHEMA = 1
# Two runs of one setup drift apart by more than their own requests do, so smaller changes never count.
LEAST_CHANGE = {"generation": 1.05, "first_token": 1.12, "throughput": 1.12}
LEAST_SECONDS = 0.1  # a smaller change in a first token is not noticed, and a busy machine can cause it
LONE_CHANGE = 1.5  # when a side has one measurement, and so no spread
RANGE_SAMPLES = 3  # from here on, a side's lowest and highest values say something
# Student's t for 99%, both sides, by degrees of freedom. Three measures at 95% would give too many false alarms.
T_99 = {1: 63.7, 2: 9.92, 3: 5.84, 4: 4.60, 5: 4.03, 6: 3.71, 8: 3.36, 10: 3.17, 15: 2.95, 30: 2.75}
ANSWER_TOKENS = 250  # to weigh a first token against generation


class ComparisonError(Refused):
    """The reports have no measurement in common."""


class Figure(TypedDict):
    value: float  # the median
    low: float
    high: float
    count: int
    at_least: NotRequired[bool]  # a load test that did not find its limit


class Measure(TypedDict):
    change: Change
    before: Figure
    after: Figure
    ratio: float  # after over before
    noise_percent: float  # a smaller change cannot be told from none


class Cause(TypedDict):
    cause: str
    title: Words


class Comparison(TypedDict):
    schema: int
    change: Change
    generation: Measure | None  # tokens per second for one request
    first_token: Measure | None  # seconds
    throughput: Measure | None  # tokens per second for several requests together
    capacity: Measure | None  # requests at once, from two load tests with the same lengths and targets
    setup: list[Difference]
    causes_gone: list[Cause]
    causes_new: list[Cause]
    causes_left: list[Cause]
    causes_unsure: list[Cause]  # one load test showed them, and the other ended before it could
    notes: list[Words]  # why a test ended early
    disturbed: bool  # other requests ran during either check


def compare(before: AgentReport, after: AgentReport, knowledge: Knowledge | None = None) -> Comparison:
    """Raises ComparisonError. Where measures disagree, `change` follows the one that moved a user's wait most."""
    first, second = _samples(before), _samples(after)
    floors = LEAST_CHANGE | {"first_token": max(map(_first_token_floor, (before, after)))}
    measures = {name: _measure(name, first[name], second[name], floors[name]) for name in first}
    if (before.capacity and before.capacity.load) != (after.capacity and after.capacity.load):
        raise ComparisonError("other-load-test")
    old, new = bounds(before), bounds(after)
    measures["capacity"] = _capacity(old, new) if old and new else None
    if not any(measures.values()):
        raise ComparisonError("no-common-speed")
    knowledge = knowledge or shipped()
    earlier, later = (diagnose(Case(agent_report=report), knowledge) for report in (before, after))
    was, now = _faults(earlier, knowledge), _faults(later, knowledge)
    was_probed = {request.probe for request in before.requests} <= {request.probe for request in after.requests}
    cleared = was.keys() - now.keys() if was_probed else {item["cause"] for item in later["ruled_out"]}
    unsure = load_causes(knowledge) & {
        *(was.keys() - now.keys() if after.capacity and not (new and new.exact) else ()),
        *(now.keys() - was.keys() if before.capacity and not (old and old.exact) else ()),
    }
    return Comparison(
        schema=SCHEMA,
        change="unknown" if before.capacity and not measures["capacity"] else _overall(measures),
        generation=measures["generation"],
        first_token=measures["first_token"],
        throughput=measures["throughput"],
        capacity=measures["capacity"],
        setup=setup_changes(before, after),
        causes_gone=[cause for name, cause in was.items() if name in cleared - unsure],
        causes_new=[cause for name, cause in now.items() if name not in was.keys() | unsure],
        causes_left=[cause for name, cause in now.items() if name in was],
        causes_unsure=[cause for name, cause in (was | now).items() if name in unsure],
        notes=list(early_ends(before, after)),
        disturbed=any(figures.other_traffic(each.requests, each.metrics) for each in (before, after) if each.requests),
    )


def generation_change(before: Sequence[float], after: Sequence[float]) -> Change | None:
    """From the speeds of single requests. None if a side has none."""
    measure = _measure("generation", before, after, LEAST_CHANGE["generation"])
    return measure["change"] if measure else None


def _capacity(old: Bounds, new: Bounds) -> Measure:
    """Only figures whose bounds are apart differ."""
    noise = LEAST_CHANGE["throughput"]
    undecided: Change = "within-noise" if old.exact and new.exact else "unknown"
    return Measure(
        change="better" if new.least > old.most * noise else "worse" if old.least > new.most * noise else undecided,
        before=_figure([old.least]) | {"at_least": not old.exact},
        after=_figure([new.least]) | {"at_least": not new.exact},
        ratio=round(new.least / max(old.least, 1), 4),
        noise_percent=round(100 * (noise - 1), 1),
    )


def _samples(report: AgentReport) -> dict[str, list[float]]:
    watched = None if report.requests else figures.traffic_speed(report.metrics)
    return {
        "generation": [watched] if watched else figures.generation_speeds(report.requests),
        "first_token": figures.first_token_times(report.requests),
        "throughput": figures.throughputs(report.requests),
    }


def _first_token_floor(report: AgentReport) -> float:
    """First tokens are timed within a second or two, so one busy moment delays them all. Later requests show it."""
    if not (waits := figures.first_token_times(report.requests)):
        return 1
    usual = statistics.median(waits)
    later = (each.first_token_seconds or usual for each in figures.of_probe(report.requests, GENERATION))
    quickest = usual if report.observed else min([usual, *later])  # a program's own prompts differ for good reason
    return max(LEAST_CHANGE["first_token"], (usual + LEAST_SECONDS) / quickest)


def _measure(name: str, before: Sequence[float], after: Sequence[float], floor: float) -> Measure | None:
    if not before or not after:
        return None
    old, new = statistics.median(before), statistics.median(after)
    noise = max(floor, min(_noise(before, after), _to_clear_ranges(before, after)))
    gain = old / new if name == "first_token" else new / old
    return Measure(
        change="better" if gain > noise else "worse" if gain < 1 / noise else "within-noise",
        before=_figure(before),
        after=_figure(after),
        ratio=round(new / old, 4),
        noise_percent=round(100 * (noise - 1), 1),
    )


def _figure(values: Sequence[float]) -> Figure:
    value, low, high = (round(pick(values), 4) for pick in (statistics.median, min, max))
    return Figure(value=value, low=low, high=high, count=len(values))


def _noise(before: Sequence[float], after: Sequence[float]) -> float:
    """The largest ratio that chance could cause: a t interval on logarithms, since noise is relative to speed."""
    sides = [[math.log(value) for value in side] for side in (before, after)]
    squares = sum(statistics.pvariance(side) * len(side) for side in sides)
    freedom = len(before) + len(after) - 2
    floor = LONE_CHANGE if min(len(before), len(after)) == 1 else 1
    if freedom < 2:
        return floor
    error = math.sqrt(squares / freedom * (1 / len(before) + 1 / len(after)))
    return max(floor, math.exp(min(error * T_99[max(df for df in T_99 if df <= freedom)], 10)))


def _to_clear_ranges(before: Sequence[float], after: Sequence[float]) -> float:
    """The factor at which even the two closest measurements differ as much as lone ones must.

    With few samples, one stalled request widens the t interval enough to hide a change of several times.
    """
    if min(len(before), len(after)) < RANGE_SAMPLES:
        return math.inf
    lower, higher = sorted((before, after), key=statistics.median)
    return LONE_CHANGE * max(lower) / statistics.median(lower) * statistics.median(higher) / min(higher)


def _overall(measures: dict[str, Measure | None]) -> Change:
    moved = {name: each for name, each in measures.items() if each and each["change"] != "within-noise"}
    answer = ANSWER_TOKENS / measures["generation"]["before"]["value"] if measures["generation"] else 0

    def effect(name: str) -> float:
        """The factor by which it moved beyond its noise. Load tests are run for their capacity, so that decides."""
        if name == "capacity":
            return math.inf
        low, high = sorted((moved[name]["before"]["value"], moved[name]["after"]["value"]))
        rest = answer if name == "first_token" else 0
        return (high / (1 + moved[name]["noise_percent"] / 100) + rest) / (low + rest or 1)

    return moved[max(moved, key=effect)]["change"] if moved else "within-noise"


def _faults(report: Report, knowledge: Knowledge) -> dict[str, Cause]:
    """What the evidence showed to be wrong, without what merely explains a normal speed."""
    wrong = {rule.id for rule in knowledge.rules if rule.kind in ("fault", "choice")}
    shown = (item for item in report["checklist"] if item["status"] != "possible" and item["cause"] in wrong)
    return {item["cause"]: Cause(cause=item["cause"], title=item["title"]) for item in shown}
