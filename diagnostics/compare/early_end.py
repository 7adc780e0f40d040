"""What a test that ended early can show in a comparison, and why it ended."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from agent.report import AgentReport
from diagnostics.readers.agent_report.load_test import limit_of
from diagnostics.report import Words
from kb.knowledge import Knowledge
from kb.schema.text import Text

_SIDES = (Text(en="The first test", zh="第一次测试"), Text(en="The second test", zh="第二次测试"))
_ENDINGS = {
    "died": Text(en="ended early, because the engine died. See its log.", zh="因引擎崩溃而提前结束。请查看引擎日志。"),
    "ceiling": Text(
        en="stopped at its `--max-concurrency`, before it found the limit. Run it again with a higher one.",
        zh="到达 `--max-concurrency` 就停止了，还没有找到上限。请调大后重新运行。",
    ),
    "out-of-time": Text(
        en="ran out of time before it found the limit. Run it again with more `--seconds`.",
        zh="在找到上限之前用完了时间。请调大 `--seconds` 后重新运行。",
    ),
    "interrupted": Text(en="was stopped before it found the limit.", zh="在找到上限之前被中止。"),
    "client": Text(
        en="used a whole core itself, so the server may hold more.", zh="自身占满了一个核心，所以服务器也许能承载更多。"
    ),
    "other": Text(en="ended early. Its own report says why.", zh="提前结束，原因见它自己的报告。"),
}


class Bounds(NamedTuple):
    """The requests at once that a server holds: from the level that held to just under the one that broke."""

    least: int
    most: float
    exact: bool


def bounds(report: AgentReport) -> Bounds | None:
    """None without a measured level. A level that the engine's death or our own client broke is no upper bound."""
    if not (test := report.capacity) or test.max_concurrency is None:
        return None
    ending, broken = _ending(report), test.broken
    is_open = ending == "client" or (ending == "died" and broken and broken.errors)
    return Bounds(test.max_concurrency, broken.concurrency - 1 if broken and not is_open else math.inf, not ending)


def load_causes(knowledge: Knowledge) -> set[str]:
    """The causes that a load test shows only at its limit."""
    return {rule.id for rule in knowledge.rules if any("capacity.limit" in sign.when.facts for sign in rule.signs)}


def early_ends(before: AgentReport, after: AgentReport) -> Iterator[Words]:
    for side, report in zip(_SIDES, (before, after), strict=True):
        if ending := _ending(report):
            why = _ENDINGS.get(ending, _ENDINGS["other"])
            yield {"en": f"{side.en} {why.en}", "zh": f"{side.zh}{why.zh}"}


def _ending(report: AgentReport) -> str | None:
    if any(problem.code == "engine-died" for problem in report.problems):
        return "died"
    if not (test := report.capacity):
        return None
    if (
        test.broken
        and limit_of(test, test.broken, report.engine.parallel_requests if report.engine else None) == "client"
    ):
        return "client"
    return None if test.ending == "found" else test.ending
