"""One engine being probed: sends the requests, and keeps every measurement as it is made."""

import time
from dataclasses import dataclass, field
from typing import Any

from agent.api import Server, Trouble
from agent.monitor import Monitor
from agent.probes import reloads
from agent.probes.dialects import Dialect, Prompt, openai_dialects
from agent.probes.metrics import MetricsPage
from agent.probes.stream import Reply, stream
from agent.report.engine import Engine
from agent.report.measurements import Metrics, Request, Responsiveness
from agent.report.traffic import Traffic

PATIENCE_SECONDS = 40.0  # for a first token
REFUSALS = (400, 404, 405, 422, 501)
MAX_METRICS = 600


@dataclass
class Record:
    """What a check has so far. It becomes the report at any moment, however the check ends."""

    started: float = field(default_factory=time.monotonic)
    engine: Engine | None = None
    requests: list[Request] = field(default_factory=list)
    metrics: list[Metrics] = field(default_factory=list)
    traffic: Traffic | None = None  # only where the metrics are those of several replicas
    responsiveness: Responsiveness | None = None
    troubles: dict[str, Trouble] = field(default_factory=dict)  # the first of each code

    def now(self) -> float:
        return time.monotonic() - self.started

    def note(self, trouble: Trouble) -> None:
        self.troubles.setdefault(trouble.code, trouble)

    def learn(self, **fields: Any) -> None:
        if self.engine:
            self.engine = self.engine.model_copy(update={k: v for k, v in fields.items() if v is not None})


class Session:
    def __init__(self, server: Server, model: str, record: Record, monitor: Monitor) -> None:
        self.server, self.record, self.monitor = server, record, monitor
        self._model = model
        self.metrics_page = MetricsPage(server, self.engine)
        self._dialects = openai_dialects("other" if self.engine.app else self.engine.name, model)
        self._loads: reloads.LoadWatcher | None = None
        self.asleep = False  # at the latest look
        self._in_flight = 0
        self._looked_after = 0  # requests

    @property
    def engine(self) -> Engine:
        assert self.record.engine
        return self.record.engine

    async def begin(self) -> None:
        """Read the engine's state before any probe is sent."""
        if self.engine.name == "ollama":
            shown = await self.server.page("/api/show", {"model": self._model})
            self._dialects = [reloads.dialect_for(self._model, self.engine, shown, self.monitor.snapshot()[0])]
            self._loads = reloads.LoadWatcher(self.server, self._model, self.engine.pid, shown)
            self.record.learn(reloads=0)
        await self.look()

    async def look(self) -> Metrics | None:
        """Read the engine's metrics, and whether it reloaded its model."""
        if self._loads:
            await self._look_for_reload(self._loads)
        own = self._in_flight
        self.asleep = not self.record.requests and await self.metrics_page.is_asleep()
        if self.asleep or not (values := await self.metrics_page.read()):
            return None
        self.record.learn(**self.metrics_page.settings)
        reading = Metrics(at=self.record.now(), own_requests=max(own, self._in_flight), **values)
        self.record.metrics[MAX_METRICS - 1 :] = [reading]  # when full, the latest replaces the last
        return reading

    async def _look_for_reload(self, loads: reloads.LoadWatcher) -> None:
        requests = self.record.requests
        answered = requests[-1] if len(requests) > self._looked_after else None
        self._looked_after = len(requests)
        reloaded = await loads.reloaded(answered)
        self.record.learn(**loads.state)
        if reloaded and len(requests) != 1:
            self.record.learn(reloads=(self.engine.reloads or 0) + 1)
            self.record.troubles.pop("probe-reloaded", None)
        elif reloaded and self.engine.was_loaded:  # if it does not happen again, the first probe caused it
            self.record.note(Trouble("probe-reloaded"))

    async def ask_first(self, probe: str, prompt: str, tokens: int) -> Request:
        """Finds the dialect that the engine accepts. A model that is not loaded gets as long as the check has."""
        patience = 3600 if self.engine.was_loaded is False else PATIENCE_SECONDS
        refusals = []
        for dialect in self._dialects:
            try:
                request = await self._send(dialect, prompt, Reply(tokens), patience, probe=probe)
            except Trouble as trouble:
                if trouble.status not in REFUSALS:
                    raise
                refusals.append(trouble)
            else:
                self._dialects = [dialect]
                return request
        raise refusals[0]

    async def ask(self, probe: str, prompt: Prompt, tokens: int, batch: int | None = None) -> Request:
        return await self._send(self._dialects[0], prompt, Reply(tokens), PATIENCE_SECONDS, probe=probe, batch=batch)

    async def _send(self, dialect: Dialect, prompt: Prompt, reply: Reply, patience: float, **labels: Any) -> Request:
        labels |= {"at": self.record.now()}
        self._in_flight += 1
        try:
            await stream(self.server, dialect, prompt, reply, patience)
        except BaseException as error:  # cancellation too
            if not isinstance(error, Trouble) or error.status not in REFUSALS:
                problem = error.code if isinstance(error, Trouble) else "cut-short"
                self.record.requests.append(Request(**labels, **reply.fields(), problem=problem))
            raise
        finally:
            self._in_flight -= 1
        self.record.requests.append(Request(**labels, **reply.fields()))
        return self.record.requests[-1]
