"""Watching the traffic that an engine already has, without sending a prompt."""

import asyncio
from collections.abc import Callable

from agent.api import Trouble
from agent.host.cpu import cpu_seconds, process_tree
from agent.probes.session import Session
from agent.report.measurements import GENERATION, IDLE
from agent.report.traffic import Traffic
from agent.traffic.client import origin
from agent.traffic.page import Pages
from agent.traffic.summary import busiest, summarize

TICK_SECONDS = 1.0
BUSY_CORES = 0.3  # an engine at work keeps most of a core busy, even when a GPU does the arithmetic


async def watch_traffic(session: Session, until: float, on_tick: Callable[[], None]) -> None:
    record, busy_at_all = session.record, False
    busy = bool(record.metrics and record.metrics[-1].running)
    pages = Pages()
    _tell_replicas_apart(session, pages)
    while (left := until - record.now()) > TICK_SECONDS / 2:
        engine = process_tree(session.engine.pid)
        began, used = record.now(), sum(cpu_seconds(engine).values())
        with session.monitor.phase(GENERATION if busy else IDLE) as stretch:
            await asyncio.sleep(min(TICK_SECONDS, left))
            reading = await session.look()
            load = (sum(cpu_seconds(engine).values()) - used) / (record.now() - began)
            was_busy, busy = busy, bool(reading.running) if reading else load > BUSY_CORES
            stretch.spoiled = busy != was_busy
        busy_at_all |= busy
        if reading:
            _tell_replicas_apart(session, pages)
        on_tick()
    counts = {reading.output_tokens for reading in record.metrics}
    if counts <= {None}:
        raise Trouble("asleep" if session.asleep else "no-metrics")
    if not busy_at_all and len(counts) == 1:
        raise Trouble("no-traffic")


def _tell_replicas_apart(session: Session, pages: Pages) -> None:
    """The record's metrics are sums over the whole page, which hide one replica's queue beside an idle one."""
    record, collected = session.record, pages.collected
    if record.metrics and pages.add(session.metrics_page.text, record.metrics[-1].at) and len(collected) > 1:
        replicas = busiest([summarize(key, readings) for key, readings in sorted(collected.items())])
        if any(one.speed or one.load for one in replicas):
            address = origin(session.server.url)
            record.traffic = Traffic(source="page", address=address, seconds=collected.seconds, replicas=replicas)
