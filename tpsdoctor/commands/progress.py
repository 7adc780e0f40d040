"""What a check shows on standard error while it runs: a bar in a terminal, and each finding as soon as it is made."""

import sys
from typing import TYPE_CHECKING, Self

import click

from agent.report import AgentReport, figures
from diagnostics.case import Case
from diagnostics.diagnose import diagnose
from diagnostics.engine.complaint import COSTLY
from diagnostics.render.outline.blocks import one_line
from kb.knowledge import Knowledge
from kb.schema.text import Language

if TYPE_CHECKING:
    from rich import progress

    from agent.check import Progress

WORDS = {
    "finding": ("Finding the engine", "正在查找引擎"),
    "loading": ("Loading the model", "正在加载模型"),
    "warm-up": ("Sending a first request", "正在发送第一个请求"),
    "first-token": ("Timing the first token", "正在测量首字延迟"),
    "generation": ("Timing generation", "正在测量生成速度"),
    "long-prompt": ("Sending a long prompt", "正在发送长提示词"),
    "repeated-prefix": ("Repeating it", "正在重复该提示词"),
    "concurrency": ("Sending several requests at once", "正在同时发送多个请求"),
    "responsiveness": ("Calling the server while it generates", "正在生成期间访问服务"),
    "conversation": ("Holding a long conversation", "正在进行一段长对话"),
    "cause-shown": ("Writing the report", "正在生成报告"),
    "passive": ("Watching the existing traffic", "正在观察现有流量"),
    "engine": ("Checking {}", "正在检查 {}"),
    "speed": ("So far: about {:.3g} tok/s", "目前：约 {:.3g} tok/s"),
    "cause": ("Found: {}", "发现：{}"),
}
ROUGH_BELOW = 20  # tok/s; above this, the first request is too short to give even a rough speed
UNEXPLAINED_GAP = 1.5  # with more than this left, there may be a second cause


def shows_the_cause(knowledge: Knowledge, measured: AgentReport) -> bool:
    """Generation is measured as slow, and confirmed causes explain that."""
    report = diagnose(Case(agent_report=measured), knowledge)
    speed, expected = report["speed"]["observed"], report["speed"]["expected"]
    if report["verdict"] != "slow" or not speed or (expected and expected / speed < COSTLY):
        return False
    first, gap = report["checklist"][0], report["gap"]
    explains = gap is None or gap["left"] < UNEXPLAINED_GAP
    return first["status"] == "confirmed" and first["gain_on"] == "generation" and explains


def _bar(step: str) -> "progress.Progress":
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(20), progress.TimeElapsedColumn(), progress.TextColumn("{task.description}"))
    bar = progress.Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=2)
    bar.add_task(step, total=1)
    return bar


class ProgressDisplay:
    def __init__(self, knowledge: Knowledge, language: Language, first_step: str) -> None:
        self._knowledge, self._language = knowledge, language
        self._said: set[str] = set()
        self._bar = _bar(self._word(first_step)) if sys.stderr.isatty() else None

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def update(self, now: "Progress") -> None:
        if self._bar:
            self._bar.update(self._bar.task_ids[0], description=self._word(now.step), completed=now.share)
        if engine := now.report.engine:
            name = "" if engine.name == "other" else engine.name
            self._say_once("engine", " ".join(filter(None, (name, engine.version, engine.url, engine.model.name))))
        if now.step in ("first-token", "concurrency", "long-prompt", "cause-shown"):  # diagnosing takes CPU time
            self._say_findings(now)

    def say(self, line: str) -> None:
        if self._bar:  # above the bar
            self._bar.console.out(one_line(line), highlight=False)
        else:
            click.echo(one_line(line), err=True)

    def _say_findings(self, now: "Progress") -> None:
        report = diagnose(Case(agent_report=now.report), self._knowledge)
        speed = report["speed"]["observed"]
        is_timed = figures.generation_speeds(now.report.requests)
        if speed and (is_timed or speed < ROUGH_BELOW):
            self._say_once("speed", speed)
        has_grounds = speed or now.report.nvidia.gpus  # until the engine has worked, a machine may yet prove GPU-less
        if has_grounds and report["verdict"] == "slow" and report["checklist"][0]["status"] == "confirmed":
            self._say_once("cause", report["checklist"][0]["title"][self._language])

    def _say_once(self, kind: str, value: object) -> None:
        if kind not in self._said:
            self._said.add(kind)
            self.say(self._word(kind).format(value))

    def _word(self, key: str) -> str:
        return WORDS[key][self._language == "zh"]
