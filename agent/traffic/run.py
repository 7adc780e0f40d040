"""One reading of a deployment's traffic, from its address to the report. Nothing of this machine is read."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

import httpx

from agent.api import Trouble
from agent.report import AgentReport
from agent.report.document import own_version
from agent.report.engine import Engine
from agent.report.traffic import EVERY_SAMPLE_SECONDS, MAX_REPLICAS, Replica, Traffic
from agent.traffic.client import client_for, origin
from agent.traffic.page import watch_page
from agent.traffic.prometheus import longest_queue, quoted, read_window
from agent.traffic.series import Collected
from agent.traffic.summary import PERCENTILES, busiest, summarize, work_of


@dataclass(frozen=True)
class Source:
    kind: Literal["prometheus", "page"]
    url: httpx.URL = field(repr=False)
    seconds: int  # Prometheus's window, or how long to watch the page
    model: str | None = None
    token: str | None = field(default=None, repr=False)
    matchers: tuple[str, ...] = ()
    until: datetime | None = None


def read_traffic(source: Source) -> AgentReport:
    """A failure or Ctrl-C still gives a report, of what had been read."""
    began, collected, troubles = time.monotonic(), Collected(), []
    try:
        troubles += asyncio.run(_collect(source, collected))
    except Trouble as trouble:
        troubles.append(trouble)
    except KeyboardInterrupt:
        troubles.append(Trouble("interrupted"))
    except (LookupError, TypeError, ValueError, RuntimeError) as error:  # an answer of another shape
        troubles.append(Trouble("metrics-error", f"{type(error).__name__}: {error}"))
    replicas = [summarize(key, readings) for key, readings in sorted(collected.items())]
    kept = busiest(replicas)
    troubles += _remarks(collected, replicas)
    return AgentReport(
        agent_version=own_version(),
        seconds=time.monotonic() - began,
        engine=Engine(name=max(kept, key=work_of).engine if kept else "other", local=False),
        traffic=Traffic(
            source=source.kind,
            address=origin(source.url),
            seconds=collected.seconds,
            replicas=kept,
        ),
        problems=tuple(trouble.problem(source.token or source.url.password) for trouble in troubles),
    )


async def _collect(source: Source, collected: Collected) -> list[Trouble]:
    async with client_for(source.url, source.token) as client:
        if source.kind == "page":
            await watch_page(client, source.url, source.seconds, source.model, collected)
            return []
        chosen = (*source.matchers, *([f"model_name={quoted(source.model)}"] if source.model else ()))
        await read_window(client, source.url, source.seconds, source.until, chosen, collected)
        if source.seconds <= EVERY_SAMPLE_SECONDS or not _missed_a_queue(collected):
            return []
        if not (window := await longest_queue(client, source.url, source.seconds, source.until, chosen)):
            return []
        (seconds, until), narrow = window, Collected()
        await read_window(client, source.url, seconds, until, chosen, narrow)
        collected.clear()
        collected.update(narrow)
        collected.seconds = seconds
        return [Trouble("window-narrowed", f"--window {seconds}s --until {until:%Y-%m-%dT%H:%M:%SZ}")]


def _missed_a_queue(collected: Collected) -> bool:
    """Whether requests waited, but mostly between two readings."""
    waited = [one for key, readings in collected.items() if (one := summarize(key, readings)).has_felt_wait]
    return bool(waited) and not any(one.queued for one in waited)


def _remarks(collected: Collected, replicas: list[Replica]) -> Iterator[Trouble]:
    if reset := [key for key, readings in collected.items() if readings.was_reset]:
        yield Trouble("counter-reset", ", ".join(filter(None, (key.place[-2] or key.place[-1] for key in reset))))
    if len(replicas) > MAX_REPLICAS:
        yield Trouble("many-replicas", f"{MAX_REPLICAS}/{len(replicas)}")
    if replicas and not any(one.speed or one.load for one in replicas):
        yield Trouble("no-traffic" if any(one.growth for one in collected.values()) else "too-few-scrapes")
    elif replicas and collected.seconds is None:
        yield Trouble("since-start")
    counts = [one.requests for one in replicas if one.requests]
    if counts and min(counts) < PERCENTILES["p95"][1]:
        yield Trouble("few-samples", f"n = {min(counts):.0f}")
