"""Watches a /metrics page. Its counters run since the engine started, so only their growth is the present."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field

import httpx

from agent.api import Trouble, amount
from agent.probes.metrics import CACHE_SETTINGS, sample_in
from agent.traffic.client import ask, origin
from agent.traffic.series import FOLLOWED, WANTED, Collected

TICK_SECONDS = 1.0
SERIES_NAME = re.compile(r"[\w:]*")

Page = dict[tuple[str, tuple[tuple[str, str], ...]], float]  # by name and labels


@dataclass
class Pages:
    """Successive readings of one page."""

    collected: Collected = field(default_factory=Collected)
    model: str | None = None
    latest: Page = field(default_factory=dict)
    first_at: float | None = None

    def add(self, text: str, at: float) -> bool:
        """False if the text has no figures of an engine."""
        if page := _parse(text, self.model):
            self.first_at = at if self.first_at is None else self.first_at
            _add(self.collected, self.latest, page, at)
            self.latest, self.collected.seconds = page, at - self.first_at
        return bool(page)


async def watch_page(
    client: httpx.AsyncClient, url: httpx.URL, seconds: int, model: str | None, collected: Collected
) -> None:
    url = url.copy_with(path="/metrics") if url.path in ("/", "/v1", "/v1/") else url
    began, pages = time.monotonic(), Pages(collected, model)
    try:
        while True:
            text, at = await ask(client, url), time.monotonic() - began
            if not pages.add(text, at):
                raise Trouble("no-engine-metrics", ", ".join(filter(None, (origin(url), model))))
            if at >= seconds - TICK_SECONDS / 2:
                break
            await asyncio.sleep(TICK_SECONDS)
    finally:
        if pages.latest and not any(any(one.growth.values()) for one in collected.values()):
            collected.seconds = None  # nothing was served meanwhile, so the totals are all that there is
            for (name, pairs), value in pages.latest.items():
                collected.of(name, dict(pairs)).add_growth(name, dict(pairs), value)


def _add(collected: Collected, before: Page, page: Page, at: float) -> None:
    """When one counter falls, all of its replica began again, also those that have passed their old value."""
    counted = {series for series in page if series[0].endswith(("_total", "_count", "_sum", "_bucket"))}
    fallen = [
        collected.of(name, dict(pairs)) for name, pairs in counted if page[name, pairs] < before.get((name, pairs), 0)
    ]
    for (name, pairs), value in page.items():
        readings = collected.of(name, labels := dict(pairs))
        is_reset = any(readings is one for one in fallen)
        readings.was_reset |= is_reset
        if name in FOLLOWED:
            readings.points[name][at] += value
        if name == CACHE_SETTINGS or (before and (name, pairs) in counted):
            readings.add_growth(name, labels, value - (0 if is_reset else before.get((name, pairs), 0)))


def _parse(text: str, model: str | None) -> Page:
    page = Page()
    lines = (line for line in text.splitlines() if (name := SERIES_NAME.match(line)) and name[0] in WANTED)
    for line in sorted(lines, key=lambda line: line.startswith(CACHE_SETTINGS)):
        with suppress(ValueError, IndexError):
            sample = sample_in(line)
            is_chosen = not model or sample.labels.get("model_name", model) == model
            if is_chosen and (value := amount(sample.value)) is not None:
                page[sample.name, tuple(sorted(sample.labels.items()))] = value
    return page if any(name != CACHE_SETTINGS for name, _ in page) else {}
