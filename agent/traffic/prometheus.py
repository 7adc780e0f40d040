"""Reads a window of time from Prometheus, with two queries that run at once."""

import asyncio
import json
import math
import re
from datetime import UTC, datetime
from typing import Any

import httpx

from agent.api import Trouble, amount, decode, dig, records
from agent.probes.metrics import CACHE_SETTINGS
from agent.report.traffic import EVERY_SAMPLE_SECONDS, MAX_MOMENTS
from agent.traffic.client import ask, origin
from agent.traffic.series import COUNTERS, FOLLOWED, NAMES, Collected

MARGIN_SECONDS = 450  # on each side of the longest queue
NAME, RESETS = "tpsdoctor_series", "tpsdoctor_resets"  # labels of ours: functions drop a series' name
OWN_PAGES = re.compile(r"/(?:graph|query|targets|alerts|metrics|api/v1(?:/query(?:_range)?)?)$")
MATCHER = re.compile(
    r"""\s*([A-Za-z_]\w*)\s*(=~|!~|!=|=)\s*("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[^,"'“”‘’{}]*)\s*(?:,|$)""",
    re.ASCII,
)


def matchers(selector: str) -> tuple[str, ...]:
    """From `{job="vllm", pod=~"a.*"}`. The braces may be left out, and so may the quotes, which a shell takes away."""
    text, found, at = selector.strip().removeprefix("{").removesuffix("}").strip(), [], 0
    while at < len(text):
        if not (match := MATCHER.match(text, at)):
            raise ValueError('must be labels with their values, such as job="vllm",namespace="prod"')
        label, operator, value = match.groups()
        found.append(label + operator + (value if value.startswith(("'", '"')) else quoted(value.strip())))
        at = match.end()
    return tuple(found)


def quoted(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)


async def read_window(
    client: httpx.AsyncClient,
    url: httpx.URL,
    seconds: int,
    until: datetime | None,
    chosen: tuple[str, ...],
    collected: Collected,
) -> None:
    async def query(text: str) -> list[dict[str, Any]]:
        return await _result(
            client, url, "query", {"query": text} | ({"time": f"{until.timestamp()}"} if until else {})
        )

    async def read_points() -> None:
        for series in await query(_points_query(seconds, chosen)):
            name = series["metric"]["__name__"]
            points = collected.of(name, series["metric"]).points[name]
            for at, text in series["values"]:
                if (value := amount(float(text))) is not None:
                    points[at] += value

    async def read_growth() -> None:
        found = await query(_growth_query(seconds, chosen))
        for series in sorted(found, key=lambda one: one["metric"][NAME] == CACHE_SETTINGS):
            labels, value = series["metric"], amount(float(series["value"][1]))
            if RESETS in labels:
                collected.of(labels[NAME], labels).was_reset = True
            elif value is not None:
                collected.of(labels[NAME], labels).add_growth(labels[NAME], labels, value)

    collected.seconds = seconds
    for outcome in await asyncio.gather(read_points(), read_growth(), return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
    if not collected:
        raise Trouble("prometheus-empty", ", ".join([f"{seconds} s", *chosen]))


async def longest_queue(
    client: httpx.AsyncClient, url: httpx.URL, seconds: int, until: datetime | None, chosen: tuple[str, ...]
) -> tuple[int, datetime] | None:
    """The length and the end of a window around it, so short that every sample is read. None if nothing waited."""
    last = end = math.ceil((until or datetime.now(UTC)).timestamp())
    first = last - seconds
    series = ",".join([f'__name__=~"{"|".join(NAMES["waiting"])}"', *chosen])
    while seconds > EVERY_SAMPLE_SECONDS:
        step = math.ceil(seconds / MAX_MOMENTS)
        times = {"start": f"{end - (seconds - 1) // step * step}", "end": f"{end}", "step": f"{step}"}
        form = {"query": f"sum(sum_over_time({{{series}}}[{step}s])) > 0"} | times
        found = await _result(client, url, "query_range", form)
        if not (sums := [(float(value), int(at)) for one in found for at, value in one["values"]]):
            return None
        _, peak = max(sums)
        end = min(peak + MARGIN_SECONDS, last)
        seconds = end - max(peak - step - MARGIN_SECONDS, first)
    return seconds, datetime.fromtimestamp(end, UTC)


async def _result(client: httpx.AsyncClient, url: httpx.URL, path: str, form: dict[str, str]) -> list[dict[str, Any]]:
    api = url.copy_with(path=OWN_PAGES.sub("", url.path.rstrip("/")) + f"/api/v1/{path}", query=None)
    try:
        answer = decode(await ask(client, api, form))
    except Trouble as trouble:
        if trouble.status in (404, 405, 501):
            raise Trouble("not-prometheus", f"{origin(url)}: HTTP {trouble.status}") from None
        raise
    if dig(answer, "status") != "success":
        raise Trouble("not-prometheus", origin(url))
    return records(dig(answer, "data", "result"))


def _points_query(seconds: int, chosen: tuple[str, ...]) -> str:
    step = f":{math.ceil(seconds / MAX_MOMENTS)}s" if seconds > EVERY_SAMPLE_SECONDS else ""
    names = f'__name__=~"{"|".join(sorted(FOLLOWED))}"'
    return f"{{{','.join([names, *chosen])}}}[{seconds}s{step}]"


def _growth_query(seconds: int, chosen: tuple[str, ...]) -> str:
    """`increase` leaves out the fall of a counter that was reset."""

    def over_window(function: str, name: str, labels: tuple[str, ...] = chosen) -> str:
        return f'label_replace({function}({name}{{{",".join(labels)}}}[{seconds}s]), "{NAME}", "{name}", "", "")'

    parts = [over_window("increase", name) for name in sorted(COUNTERS)]
    resets = (f"{over_window('resets', name)} > 0" for name in NAMES["output_tokens"])
    parts += [f'label_replace({part}, "{RESETS}", "1", "", "")' for part in resets]
    of_any_model = tuple(one for one in chosen if not one.startswith("model_name"))
    return " or ".join([*parts, over_window("max_over_time", CACHE_SETTINGS, of_any_model)])
