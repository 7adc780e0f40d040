"""Reads a deployment's own traffic. Replicas are never averaged: the facts are those of the one that is worst off.

Example report:

    traffic:
      source: prometheus
      address: http://prometheus:9090
      replicas:
        - engine: vllm
          moments:
            - {running: 4, waiting: 9, cache_share: 0.1}
            - {running: 4, waiting: 7, cache_share: 0.1}
            - {running: 4, waiting: 8, cache_share: 0.1}

gives `traffic.limit = "slots"`, `parallel.slots = 4` and `queue.waiting = 8`.
"""

from typing import Literal

from agent.report import AgentReport
from agent.report.capacity import Load
from agent.report.traffic import FELT_SECONDS, LEAST_READINGS, Moment, Replica, Traffic
from diagnostics.readers.agent_report.findings import Findings, middle, ratio
from diagnostics.readers.agent_report.load_test import FULL
from diagnostics.readers.logs.prometheus import SEVERAL_A_STEP, TELLING_PREEMPTIONS

Limit = Literal["slots", "cache", "prompt", "bandwidth"]

FULL_STEP_TOKENS = 1800  # near the least that vLLM's defaults allow in a step, 2,048
MANY, DEFAULT_SLOTS = 32, 256  # requests at once
SLOWED = 3  # times the step at a quarter of the load or less
LOW_SPEED = Load().min_speed


def read(report: AgentReport) -> Findings:
    if not (traffic := report.traffic) or not (one := worst(traffic)):
        return
    yield "engine", one.engine, f"metrics of {one.engine}"
    yield "model.name", one.model, f"model_name: {one.model}"
    yield "cache.tokens", one.cache_tokens, f"KV cache: {one.cache_tokens} tokens"
    yield "cache.prefix", one.prefix_caching, f"prefix caching: {one.prefix_caching}"
    yield from _requests(one, traffic)
    yield from _queue(one, traffic)


def worst(traffic: Traffic) -> Replica | None:
    def badness(one: Replica) -> tuple[bool, bool, float, float]:
        is_telling = bool(one.speed and (one.requests is None or one.requests >= 5))
        wait = one.first_token.mean if one.first_token else one.mean_waiting
        return limit_of(one, traffic) is not None, is_telling, wait, one.load

    return max(traffic.replicas, key=badness, default=None)


def _requests(one: Replica, traffic: Traffic) -> Findings:
    line = f"average of {one.requests:.0f} requests" if one.requests else "average of the engine's own requests"
    if one.speed:
        yield "speed.reported", one.speed, line
        yield "speed.per_request", True, line
        yield "speed.includes_prompt", one.engine == "tgi", line  # it divides a request's whole time by its tokens
    if traffic.seconds is not None and one.load:  # totals since the start do not go with the present load
        yield "request.concurrency", max(round(one.load), 1), f"{one.load:.3g} requests ran at once, on average"
    yield "first_token.seconds", one.first_token.mean if one.first_token else None, line
    yield "queue.seconds", one.queue.mean if one.queue else None, line
    yield "request.prompt_tokens", one.prompt_tokens or None, line
    yield "request.output_tokens", one.output_tokens or None, line
    yield "cache.prefix_hit_percent", ratio(one.prefix_hit_share, 1, 100), line
    if one.acceptance_share is not None or (one.tokens_per_step or 1) > SEVERAL_A_STEP:
        line = f"{one.tokens_per_step or 1:.3g} tokens a step"
        yield "speculation.enabled", True, line
        yield "speculation.acceptance_percent", ratio(one.acceptance_share, 1, 100), line


def _queue(one: Replica, traffic: Traffic) -> Findings:
    if one.preemptions == 0 or _is_preempted(one):
        yield "cache.preemptions", round(one.preemptions or 0), f"{one.preemptions:.0f} preemption(s)"
    queued, limit = lasting_queue(one, traffic), limit_of(one, traffic)
    if not (moments := queued or _heavy(one)):
        return
    running, waiting = max(each.running for each in moments), middle(each.waiting for each in queued)
    cache = middle(each.cache_share for each in moments)
    line = f"in {len(moments)} of {len(one.moments)} readings: running up to {running:.0f}, waiting {waiting or 0:.0f}"
    line += "" if cache is None else f", cache {cache:.0%}"
    yield "queue.running", running, line
    yield "queue.waiting", waiting or (0 if moments[0].waiting is not None else None), line
    yield "cache.used_percent", ratio(cache, 1, 100), line
    yield "traffic.limit", limit, line
    yield "symptom.throughput", True if limit else None, line
    yield "parallel.slots", running if limit == "slots" else None, line
    if slowdown := _slowdown(one):
        yield (
            "traffic.slowdown",
            slowdown,
            f"a step takes {slowdown:.2g} times as long as at a quarter of the load or less",
        )


def lasting_queue(one: Replica, traffic: Traffic) -> list[Moment]:
    """The readings with a queue, unless it was rare or too short to feel."""
    if one.has_felt_wait or not (one.queue and one.requests and traffic.seconds):
        return one.queued
    # The histogram lacks those who still wait. The queue's length over the rate of requests includes them.
    return one.queued if one.mean_waiting * traffic.seconds / one.requests >= FELT_SECONDS else []


def limit_of(one: Replica, traffic: Traffic) -> Limit | None:
    """What holds the requests up. None if nothing does, or if the metrics cannot tell."""
    if _is_preempted(one):
        return "cache"
    if not (queued := lasting_queue(one, traffic)):
        return "bandwidth" if _is_slowed_by_load(one) else None
    most = max(each.running for each in one.moments)
    cache = middle(each.cache_share for each in queued)
    with_next = middle(each.cache_share * (1 + 1 / each.running) for each in queued if each.cache_share is not None)
    if cache is not None and (with_next or 0) >= FULL:
        return "cache" if most > 1 or cache >= 0.85 else None  # one long request could also be in the only slot
    if cache is None and one.engine != "llama.cpp":  # only there does a queue always mean that the slots are taken
        return None
    reads_prompts = one.prompt and one.generation and one.prompt.mean > one.generation.mean
    if reads_prompts or (middle(each.step_tokens for each in queued) or 0) >= FULL_STEP_TOKENS:
        return "prompt"
    # A reading can fall between the end of one request and the start of the next.
    near = sum(each.running >= most - max(1, 0.1 * most) for each in queued) / len(queued)
    is_capped = near >= 0.7 and sum(each.running == most for each in queued) >= 0.3 * len(queued)
    # Requests that come in waves wait while slots are free. A step's tokens are a mean, so only some look full.
    if near < 0.5 and any((each.step_tokens or 0) >= FULL_STEP_TOKENS for each in one.moments):
        return "prompt"
    if most >= DEFAULT_SLOTS or (most >= MANY and (one.speed or LOW_SPEED) < LOW_SPEED):
        return "bandwidth"  # more slots would only slow each request further
    return "slots" if is_capped else None


def _is_preempted(one: Replica) -> bool:
    return (one.preemptions or 0) > TELLING_PREEMPTIONS * (one.requests or 0)


def _heavy(one: Replica) -> list[Moment]:
    most = max((each.running for each in one.moments), default=0)
    return [each for each in one.moments if each.running and each.running >= 0.75 * most]


def _slowdown(one: Replica) -> float | None:
    """The time of a step at the highest load, over that at a light one. The hardware and the settings are the same."""
    most = max((each.running for each in one.moments), default=0)
    light = [each.step_seconds for each in one.moments if 0 < each.running <= most / 4 and each.step_seconds]
    heavy = [each.step_seconds for each in _heavy(one) if each.step_seconds]
    return ratio(middle(heavy), middle(light)) if min(len(light), len(heavy)) >= LEAST_READINGS else None


def _is_slowed_by_load(one: Replica) -> bool:
    speed = ratio(one.tokens_per_step or 1, middle(each.step_seconds for each in _heavy(one)))
    return (_slowdown(one) or 1) >= SLOWED and (speed or LOW_SPEED) < LOW_SPEED
