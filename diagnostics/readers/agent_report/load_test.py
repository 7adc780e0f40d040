"""Reads a load test: how many requests at once met the targets, and what gave out first.

Example report:

    capacity:
      ending: found
      load: {first_token_seconds: 1}
      levels:
        - {concurrency: 4, requests: 4, met: 4, seconds: 3}
        - {concurrency: 5, requests: 10, met: 8, seconds: 6, preemptions: 3}

gives `capacity.measured = 4`, `capacity.limit = "cache"` and `target.first_token_seconds = 1`.
"""

import math
import re

from agent.report import AgentReport
from agent.report.capacity import SHARE, Level, LoadTest
from diagnostics.readers.agent_report.findings import Findings, ratio
from diagnostics.speed.capacity import Limit

BUSY_PERCENT = 90  # of one core
IDLE_GPU_PERCENT = 60
FULL = 0.95  # of the cache, had it taken one more request
HELD_BACK = 0.8  # of the speed at which the engine makes tokens: if they arrive slower, its API process is behind
BEYOND_PROMPTS = 1.3  # times the wait that reading all prompts in turn would cause
OUT_OF_CACHE = re.compile(r"context size|kv cache|memory slot", re.IGNORECASE)


def read(report: AgentReport) -> Findings:
    if not (test := report.capacity) or not test.levels:
        return
    load, broken, line = test.load, test.broken, "the load test's settings"
    yield "target.first_token_seconds", load.first_token_seconds, line
    yield "target.speed", load.min_speed, line
    yield "request.shared_tokens", load.shared_tokens or None, line
    level = broken or test.levels[-1]
    line = f"with {level.concurrency} at once, {level.met} of {level.requests} requests met the targets"
    yield "capacity.measured", test.max_concurrency, line
    if not (test.held and broken):
        return
    limit = limit_of(test, broken, report.engine.parallel_requests if report.engine else None)
    gauges = {"generating": broken.served_at_once, "waiting": broken.waiting, "preemptions": broken.preemptions}
    line += "".join(f"; {name}: {value:.0f}" for name, value in gauges.items() if value is not None)
    yield "capacity.limit", limit, line
    if limit in ("slots", "cache"):
        yield "symptom.throughput", True, line
    yield "cache.preemptions", broken.preemptions, line
    yield "cache.used_percent", ratio(broken.cache_share, 1, 100), line


def limit_of(test: LoadTest, level: Level, slots: int | None) -> Limit | None:
    alone, load = min(test.levels, key=lambda one: one.concurrency), test.load
    if level.errors > (1 - SHARE) * level.requests:
        return "cache" if OUT_OF_CACHE.search(level.error or "") else "errors"
    if level.preemptions:
        return "cache"
    if not (level.first_token and alone.first_token):
        return None
    served, is_late = level.served_at_once, level.first_token.p95 > load.first_token_seconds
    if is_late and served and served < SHARE * level.concurrency:
        if (level.cache_share or 0) * (served + 1) / served >= FULL and not (slots and served >= slots):
            return "cache"
        if served == slots or level.first_token.p95 > BEYOND_PROMPTS * _prompts_wait(test, level):
            return "slots"
    if (level.own_cpu_percent or 0) >= BUSY_PERCENT:
        return "client"
    gpu_waits = level.gpu_load_percent is not None and level.gpu_load_percent < IDLE_GPU_PERCENT
    if gpu_waits and (level.engine_cpu_percent or 0) >= BUSY_PERCENT:
        return "host"
    if is_late:
        return "prompt" if served else None  # without a stream, a wait cannot be split
    if not (level.speed and alone.speed and level.speed.p95 and alone.speed.p50):
        return None
    is_busy = level.engine_cpu_percent is None or level.engine_cpu_percent >= BUSY_PERCENT
    if is_busy and level.speed.p50 < HELD_BACK * (level.engine_speed or 0):
        return "host"
    # An answer is also held up while the prompts behind it are read, and the last prompt's wait is how long that takes.
    lost = (level.output_tokens or load.output_tokens) * (1 / level.speed.p95 - 1 / alone.speed.p50)
    is_queue = bool(served and served < level.concurrency)
    return "prompt" if level.first_token.p95 - alone.first_token.p50 > lost / 2 and not is_queue else "bandwidth"


def _prompts_wait(test: LoadTest, level: Level) -> float:
    """The most that prompts alone would delay this level, judged by those below it, where a queue only adds."""
    return min(
        one.first_token.p95 * math.ceil(SHARE * level.concurrency) / math.ceil(SHARE * one.concurrency)
        for one in test.levels
        if one.first_token and one.concurrency <= level.concurrency
    )
