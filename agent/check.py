"""One bounded check of an engine, from finding it to the report. An engine's failure is reported, not raised."""

import asyncio
import queue
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from agent.api import Server, Trouble, base_url, shown
from agent.discovery.describe import describe
from agent.discovery.locate import Location, find_engines, locate
from agent.discovery.process_facts import gpu_runtime_loaded
from agent.host.bandwidth import ram_bandwidth
from agent.logfile import read_log
from agent.monitor import Monitor
from agent.probes.passive import watch_traffic
from agent.probes.plan import PROBES, Plan
from agent.probes.session import Record, Session
from agent.probes.suite import Suite
from agent.report import AgentReport, figures
from agent.report.document import own_version
from agent.report.measurements import CONVERSATION, GENERATION, IDLE, WARM_UP

POLL_SECONDS = 0.1
IDLE_SECONDS = 1.1
USE_RAM = ("llama.cpp", "ollama")  # they compute on the CPU what the GPU cannot hold
# After these problems the engine still works, so the other probes go on.
HARMLESS = ("engine-error", "no-usage", "too-few-tokens", "probes-left-out")


@dataclass(frozen=True)
class Target:
    """What to check. This is set on the host, never by a server."""

    url: str | None = None  # None: the one engine that runs here
    model: str | None = None
    api_key: str | None = field(default=None, repr=False)
    log: Path | None = None


@dataclass(frozen=True)
class Progress:
    step: str  # the one that starts now: warm-up, a probe's name, passive, or cause-shown
    share: float  # of the check that is done
    report: AgentReport  # of what has been measured so far


def run_check(
    target: Target,
    plan: Plan | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    stop: threading.Event | None = None,
    cause_shown: Callable[[AgentReport], bool] | None = None,
) -> AgentReport:
    """Measure, and return within the plan's seconds. Ctrl-C or `stop` ends it early, still with a report.

    `on_progress` is called in the caller's thread, so it may use a database, and it delays no measurement.
    `cause_shown` is asked between the first probes, in another thread. If it says yes, the rest are left out.
    """
    updates: queue.SimpleQueue[Progress] = queue.SimpleQueue()
    check = _Check(target, plan or Plan(), updates.put, cause_shown)
    with ThreadPoolExecutor(1, "check") as pool:
        measuring = pool.submit(asyncio.run, check.run())
        try:
            while not (measuring.done() and updates.empty()) and not (stop and stop.is_set()):
                with suppress(queue.Empty):
                    progress = updates.get(timeout=POLL_SECONDS)
                    if on_progress:
                        on_progress(progress)
        except KeyboardInterrupt:
            pass
        finally:
            check.stop.set()
    return measuring.result()


def survey(target: Target) -> AgentReport:
    """The facts of the host and its engine. No prompt is sent."""
    return run_check(target, Plan(probes=(), seconds=30))


def local_engines() -> list[tuple[str, str]]:
    """The name and address of each engine that listens on this machine."""
    with ThreadPoolExecutor(1) as pool:
        return _listed(pool.submit(asyncio.run, find_engines()).result())


def _listed(locations: list[Location]) -> list[tuple[str, str]]:
    return [
        (each.program.engine or each.program.name, shown(each.url)) for each in locations if each.url and each.program
    ]


async def _measure_ram(session: Session) -> None:
    host = session.monitor.host
    if session.engine.local and session.engine.name in USE_RAM:
        bandwidth = await asyncio.to_thread(ram_bandwidth, host.usable_cores)
        session.monitor.host = host.model_copy(update={"ram_bandwidth_gb_s": bandwidth and round(bandwidth, 1)})


async def _watch_idle(session: Session) -> None:
    """Shows whether something else keeps a card busy."""
    if session.monitor.snapshot()[0].gpus:
        with session.monitor.phase(IDLE):
            await asyncio.sleep(IDLE_SECONDS)


class _Check:
    def __init__(
        self,
        target: Target,
        plan: Plan,
        announce: Callable[[Progress], None],
        cause_shown: Callable[[AgentReport], bool] | None,
    ) -> None:
        self._cause_shown = cause_shown
        self.stop = threading.Event()
        self._target, self._plan, self._announce = target, plan, announce
        self._url = base_url(target.url) if target.url else None
        self._record = Record()
        self._monitor: Monitor | None = None

    async def run(self) -> AgentReport:
        async with AsyncExitStack() as resources:
            work = asyncio.create_task(self._measure(resources))
            while not (await asyncio.wait([work], timeout=POLL_SECONDS))[0]:
                late = self._record.now() > self._plan.seconds + (2 if self._plan.passive else 0)
                if late or self.stop.is_set():
                    self._record.note(Trouble("out-of-time" if late else "interrupted"))
                    work.cancel()
            try:
                work.result()
            except Trouble as trouble:
                self._record.note(trouble)
            except asyncio.CancelledError:
                pass
            except Exception as error:  # an engine can answer in ways that nobody foresaw
                self._record.note(Trouble("agent-error", f"{type(error).__name__}: {error}"))
            self._monitor = self._monitor or resources.enter_context(Monitor(None, self._record.started))
        return self._finish()

    async def _measure(self, resources: AsyncExitStack) -> None:
        record = self._record
        location = await self._find()
        server = None
        if location.url:
            remote = not location.local and not location.relay
            server = await resources.enter_async_context(aclosing(Server(location.url, self._target.api_key, remote)))
        record.engine, model, trouble = await describe(location, server, self._target.model)
        self._monitor = resources.enter_context(Monitor(location.pid, record.started))
        if location.relay:
            record.note(Trouble("behind-relay", location.relay))
        if record.engine.router:
            record.note(Trouble("router"))
        if location.program and location.program.environment() is None:
            record.note(Trouble("no-permission"))
        if trouble or not server:
            raise trouble or Trouble("unreachable")
        session = Session(server, model, record, self._monitor)
        await session.begin()
        if self._plan.passive:
            await watch_traffic(
                session, self._plan.seconds, lambda: self._tell("passive", record.now() / self._plan.seconds)
            )
        elif self._plan.probes:
            await self._probe(session)

    async def _find(self) -> Location:
        if self._url:
            return locate(self._url)
        found = await find_engines()
        if not found:
            raise Trouble("no-engine")
        if len(listed := _listed(found)) > 1:
            raise Trouble("several-engines", ", ".join(f"{name} {url}" for name, url in listed))
        return next((location for location in found if location.url), found[0])

    async def _probe(self, session: Session) -> None:
        await asyncio.gather(_measure_ram(session), _watch_idle(session))  # before the engine is given any work
        suite = Suite(session, self._plan)
        steps = [WARM_UP, *(probe for probe in PROBES if probe in self._plan.probes)]
        steps += [CONVERSATION] if self._plan.workload == "agent" else []
        for done, step in enumerate(steps):
            self._tell(step, done / len(steps))
            await self._step(session, step, getattr(suite, step.replace("-", "_")))
            if step == WARM_UP and await self._is_cause_shown():  # by a rough speed, which must be confirmed
                self._tell(GENERATION, 0.5)
                await self._step(session, GENERATION, suite.brief_generation)
            if self._has_just_timed_generation() and step != steps[-1] and await self._is_cause_shown():
                self._record.note(Trouble("cause-shown"))
                self._tell("cause-shown", 1)
                break
        await session.look()

    async def _step(self, session: Session, phase: str, probe: Callable[[], Awaitable[None]]) -> None:
        try:
            with session.monitor.phase(phase):
                await probe()
        except Trouble as trouble:
            if phase != WARM_UP and trouble.code == "not-an-engine":  # it answered the first request properly
                raise Trouble("engine-died", trouble.detail) from None
            if phase == WARM_UP or trouble.code not in HARMLESS:
                raise
            self._record.note(trouble)

    def _has_just_timed_generation(self) -> bool:
        """With more than one speed, which a later comparison needs."""
        requests = self._record.requests
        return len(figures.generation_speeds(requests)) > 1 and requests[-1].probe == GENERATION

    async def _is_cause_shown(self) -> bool:
        return bool(self._cause_shown and await asyncio.to_thread(self._cause_shown, self._report()))

    def _tell(self, step: str, share: float) -> None:
        self._announce(Progress(step, min(share, 1), self._report()))

    def _finish(self) -> AgentReport:
        record, log = self._record, ""
        if record.requests and figures.other_traffic(record.requests, record.metrics):
            record.note(Trouble("other-traffic"))
        if self._target.log:
            try:
                log = read_log(self._target.log, self._target.api_key)
            except Trouble as trouble:
                record.note(trouble)
        return self._report(log)

    def _report(self, log: str = "") -> AgentReport:
        assert self._monitor
        record = self._record
        nvidia, telemetry = self._monitor.snapshot()
        if record.engine and record.engine.pid:
            record.learn(gpu_runtime_loaded=gpu_runtime_loaded(record.engine.pid))
        if nvidia.unavailable and (record.engine is None or record.engine.local):
            record.note(Trouble("no-nvml", nvidia.unavailable))
        return AgentReport(
            agent_version=own_version(),
            seconds=record.now(),
            host=self._monitor.host,
            nvidia=nvidia,
            engine=record.engine,
            requests=tuple(record.requests),
            responsiveness=record.responsiveness,
            metrics=tuple(record.metrics),
            traffic=record.traffic,
            telemetry=telemetry,
            log=log,
            problems=tuple(trouble.problem(self._target.api_key) for trouble in record.troubles.values()),
        )
