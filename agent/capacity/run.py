"""One load test, from finding the engine to the report. However it ends, the report has what was measured."""

import asyncio
import sys
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import dataclass
from statistics import median
from typing import Any

from agent.api import Server, Trouble, base_url
from agent.capacity.client import Client
from agent.capacity.level import Crowd
from agent.capacity.search import next_level
from agent.capacity.sender import Sender
from agent.check import Target, survey
from agent.discovery.describe import describe
from agent.discovery.locate import locate
from agent.monitor import Monitor
from agent.probes import reloads
from agent.probes.dialects import openai_dialects
from agent.probes.metrics import MetricsPage
from agent.report import AgentReport
from agent.report.capacity import MAX_LEVELS, Level, Load, LoadTest
from agent.report.measurements import GENERATION, Request

LOAD = "load"  # the phase of every level but the first
METRICS_SECONDS = 0.4
BACK_OFF_SECONDS = 1.0
DRAIN_SECONDS, DRAIN_POLL_SECONDS = 2.0, 0.1
DRAIN_TOKENS = 4
LEVELS_TO_COME = 10  # a usual number, for sharing out the time
SPARE_FILES = 200


@dataclass(frozen=True)
class Limits:
    seconds: float = 300
    concurrency: int = 512


def run_load_test(
    target: Target,
    load: Load,
    limits: Limits,
    approve: Callable[[AgentReport], object] = lambda facts: None,
    on_level: Callable[[Level], None] = lambda level: None,
) -> AgentReport:
    """`approve` gets the facts of the engine before any prompt is sent. It may raise, and its time is not counted."""
    facts = survey(target)
    if not (facts.engine and facts.engine.url) or any(problem.code == "interrupted" for problem in facts.problems):
        return facts.model_copy(update={"capacity": LoadTest(load=load, ending="failed")})
    if (facts.engine.context_tokens or sys.maxsize) < load.prompt_tokens + load.output_tokens:
        return facts.model_copy(update={"capacity": LoadTest(load=load, ending="too-long")})
    if facts.engine.model.name:
        approve(facts)
    _allow_connections(limits.concurrency)
    test = _Test(target, load, limits, facts, on_level)
    try:
        asyncio.run(test.run())
    except KeyboardInterrupt:
        test.ending = "interrupted"
        test.troubles.append(Trouble("interrupted"))
    return test.report()


def _allow_connections(count: int) -> None:
    """macOS lets a process open 256 files unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count + SPARE_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count + SPARE_FILES, hard))


class _Test:
    def __init__(
        self, target: Target, load: Load, limits: Limits, facts: AgentReport, on_level: Callable[[Level], None]
    ) -> None:
        self._target, self._load, self._limits, self._facts, self._on_level = target, load, limits, facts, on_level
        self._started = time.monotonic() - (facts.seconds or 0)
        self._levels: list[Level] = []
        self._alone: list[Request] = []
        self._monitor: Monitor | None = None
        self.ending = "failed"
        self.troubles: list[Trouble] = []

    async def run(self) -> None:
        try:
            async with AsyncExitStack() as resources, asyncio.timeout(self._left()):
                await self._search(*await self._connect(resources))
        except TimeoutError:
            self.ending = "out-of-time"
        except Trouble as trouble:
            self.troubles.append(trouble)
        except Exception as error:  # an engine can answer in ways that nobody foresaw
            self.troubles.append(Trouble("agent-error", f"{type(error).__name__}: {error}"))

    def report(self) -> AgentReport:
        problems = [*self._facts.problems, *(trouble.problem(self._target.api_key) for trouble in self.troubles)]
        update = {"seconds": round(self._now(), 3), "capacity": self._so_far(), "requests": tuple(self._alone)}
        update["problems"] = tuple({problem.code: problem for problem in problems}.values())
        if self._monitor:
            update["nvidia"], update["telemetry"] = self._monitor.snapshot()
        return self._facts.model_copy(update=update)

    def _now(self) -> float:
        return time.monotonic() - self._started

    def _left(self) -> float:
        return self._limits.seconds - self._now()

    def _so_far(self) -> LoadTest:
        return LoadTest(load=self._load, levels=tuple(self._levels), ending=self.ending)

    async def _connect(self, resources: AsyncExitStack) -> tuple[Sender, MetricsPage, Monitor]:
        target, known = self._target, self._facts.engine
        assert known and known.url
        url = base_url(target.url or known.url)
        server = await resources.enter_async_context(aclosing(Server(url, target.api_key)))
        engine, model, trouble = await describe(locate(url), server, target.model)  # the report's name is redacted
        if trouble:
            raise trouble
        dialects = openai_dialects(engine.name, model)
        if engine.name == "ollama":
            shown = await server.page("/api/show", {"model": model})
            dialects = [reloads.dialect_for(model, engine, shown, self._facts.nvidia)]
        self._monitor = resources.enter_context(Monitor(known.pid, self._started))
        return (
            Sender(Client(url, target.api_key), dialects, self._load),
            MetricsPage(server, engine),
            self._monitor,
        )

    async def _search(self, sender: Sender, metrics: MetricsPage, monitor: Monitor) -> None:
        await sender.warm_up()
        hurried = False
        while len(self._levels) < MAX_LEVELS and (
            users := next_level(self._so_far(), self._limits.concurrency, hurried)
        ):
            level = await self._measure(users, sender, metrics, monitor)
            self._levels.append(level)
            self._on_level(level)
            hurried = self._left() < LEVELS_TO_COME * level.seconds
            if level.errors or next_level(self._so_far(), self._limits.concurrency):
                await self._recover(sender, users, bool(level.errors))
        self.ending = "found" if self._so_far().broken else "ceiling"

    async def _recover(self, sender: Sender, users: int, had_errors: bool) -> None:
        """After errors the engine gets a rest, and a longer one if it still refuses."""
        for rest in (BACK_OFF_SECONDS * had_errors, 2 * BACK_OFF_SECONDS):
            await asyncio.sleep(rest)
            try:
                return await sender.ping()
            except Trouble as trouble:
                last = trouble
        if last.code == "unreachable":
            raise Trouble("engine-died", f"with {users} request(s) at once")
        raise last

    async def _drained(self, metrics: MetricsPage) -> dict[str, float]:
        """Waits for our cancelled requests to leave the engine. What still runs then is somebody else's."""
        is_shared = any(trouble.code == "other-traffic" for trouble in self.troubles)
        until = time.monotonic() + (3 * DRAIN_POLL_SECONDS if is_shared else DRAIN_SECONDS)
        while (reading := await metrics.read()).get("running"):
            if time.monotonic() > until:
                self.troubles.append(Trouble("other-traffic"))
                break
            await asyncio.sleep(DRAIN_POLL_SECONDS)
        if "running" not in reading and self._levels:  # an engine finds a closed connection when it next writes
            speed = self._levels[-1].speed
            await asyncio.sleep(min(DRAIN_POLL_SECONDS + DRAIN_TOKENS / ((speed and speed.p95) or 10), DRAIN_SECONDS))
        return reading

    async def _measure(self, users: int, sender: Sender, metrics: MetricsPage, monitor: Monitor) -> Level:
        crowd, before = Crowd(sender.send, users, self._load), await self._drained(metrics)
        readings: list[dict[str, float]] = []

        async def rest() -> None:
            await self._recover(sender, users, bool(crowd.first_error))
            await self._drained(metrics)

        async def watch() -> None:
            while True:
                await asyncio.sleep(METRICS_SECONDS)
                readings.append(await metrics.read())

        watching = asyncio.create_task(watch())
        began, clock, used = self._now(), time.perf_counter(), time.thread_time()
        try:
            with monitor.phase(GENERATION if users == 1 else LOAD):
                await crowd.run(self._left() / (LEVELS_TO_COME / 2), rest)
        finally:
            watching.cancel()
        figures = crowd.figures() | self._machine(monitor, began)
        figures["own_cpu_percent"] = 100 * (time.thread_time() - used) / (self._now() - began)
        if users == 1:
            ended = [one for one in crowd.judged if not one.trouble and one.figures]
            if not ended and crowd.first_error:
                raise crowd.first_error
            self._alone = [
                Request(probe=GENERATION, at=began + one.reply.arrivals.sent - clock, **one.figures) for one in ended
            ]
        if crowd.first_error:
            figures["error"] = crowd.first_error.problem(self._target.api_key).detail or crowd.first_error.code
        for gauge in ("running", "waiting", "cache_share"):
            figures[gauge] = max((reading[gauge] for reading in readings if gauge in reading), default=None)
        grown = {name: max(value - before[name], 0) for name, value in (await metrics.read()).items() if name in before}
        figures["preemptions"] = grown.get("preemptions")
        if grown.get("timed_tokens") and grown.get("timed_tokens_seconds"):
            figures["engine_speed"] = grown["timed_tokens"] / grown["timed_tokens_seconds"]
        # A gauge lags, so one reading too many is not enough.
        more = [reading.get("running", 0) + reading.get("waiting", 0) > users for reading in readings]
        if sum(more) > max(1, len(more) / 2):
            self.troubles.append(Trouble("other-traffic"))
        return Level(**figures)

    def _machine(self, monitor: Monitor, began: float) -> dict[str, Any]:
        """The first sample of a level also covers the pause before it."""
        nvidia, telemetry = monitor.snapshot()
        samples = [sample for sample in telemetry.samples if sample.at > began][1:]
        cards = {gpu.index for gpu in nvidia.gpus if gpu.used_by_engine}
        cpu = [sample.engine_cpu_percent for sample in samples if sample.engine_cpu_percent is not None]
        gpus = (gpu for sample in samples for gpu in sample.gpus if gpu.index in cards)
        loads = [gpu.load_percent for gpu in gpus if gpu.load_percent is not None]
        return {
            "engine_cpu_percent": median(cpu) if cpu else None,
            "gpu_load_percent": median(loads) if loads else None,
        }
