"""Reads the engine's own metrics, which count our test requests and those of all other clients.

Example report:

    metrics: [{at: 1, running: 4, waiting: 9}, {at: 2, running: 4, waiting: 9}]

gives `queue.running = 4` and `queue.waiting = 9`.
"""

from collections.abc import Sequence

from agent.report import AgentReport, figures
from agent.report.measurements import Metrics
from diagnostics.readers.agent_report.findings import Findings, middle, ratio
from diagnostics.readers.agent_report.probes import served_at_once
from diagnostics.readers.logs.prometheus import TELLING_PREEMPTIONS

GAUGES = ("running", "waiting", "cache_share")
TELLING_CACHE_SHARE = 0.5


def read(report: AgentReport) -> Findings:
    if report.engine and (reloads := report.engine.reloads) is not None:
        line = f"the model was loaded again {reloads} time(s) in {report.seconds or 0:.0f} s"
        if reloads or report.requests:
            yield "probe.reloads", reloads, line
    loads = [request.load_seconds or 0 for request in report.requests]
    if loads and report.engine and (report.engine.reloads or report.engine.was_loaded is False):
        yield "time.load_seconds", max(loads) or None, f"load_duration: {max(loads):.3g} s"
    if report.metrics and not report.traffic:  # these are sums over the replicas, which `production` reads apart
        yield from _preemptions(report.metrics)
        yield from _queue(report)
        if not report.requests:
            yield from _watched(report.metrics)


def _preemptions(metrics: Sequence[Metrics]) -> Findings:
    ever, served = metrics[-1].preemptions, metrics[-1].first_tokens or 0
    if now := figures.growth(metrics, "preemptions"):
        yield "cache.preemptions", now, f"{now:.0f} preemption(s) during the check"
    elif ever == 0 or (ever and ever > TELLING_PREEMPTIONS * served):
        yield "cache.preemptions", ever, f"{ever:.0f} preemption(s) in {served:.0f} requests since the engine started"


def _queue(report: AgentReport) -> Findings:
    """Our few small probes are not the user's real load, so from them we report only a queue or a full cache."""
    metrics, batches = report.metrics, figures.batches(report.requests)
    real_load = not report.requests or figures.other_traffic(report.requests, metrics)
    held_up = batches and served_at_once(report.requests) != len(batches[0])
    queued = [reading for reading in metrics if reading.waiting]
    lasting = queued if len(queued) > 1 and (real_load or held_up) else []
    peak = max(lasting or metrics, key=lambda each: (each.cache_share or 0, each.waiting or 0, each.running or 0))
    line = ", ".join(f"{name}: {value:.3g}" for name, value in peak if name in GAUGES and value is not None)
    if lasting or (real_load and peak.running):
        yield "queue.running", peak.running, line
        yield "queue.waiting", peak.waiting if lasting or not queued else None, line
    if lasting or (real_load and peak.running) or (peak.cache_share or 0) >= TELLING_CACHE_SHARE:
        yield "cache.used_percent", ratio(peak.cache_share, 1, 100), line


def _watched(metrics: Sequence[Metrics]) -> Findings:
    """The speed of the traffic that was there, when no probe was sent."""
    if not (speed := figures.traffic_speed(metrics)):
        return
    made, started = figures.growth(metrics, "output_tokens"), figures.growth(metrics, "first_tokens")
    line = f"{made or 0:.0f} tokens in {metrics[-1].at - metrics[0].at:.0f} s of existing traffic"
    yield "speed.reported", speed, line
    yield "speed.per_request", True, line
    yield "speed.includes_prompt", False, line
    yield "request.concurrency", middle(reading.running for reading in metrics if reading.running) or 1, line
    yield "first_token.seconds", ratio(figures.growth(metrics, "first_tokens_seconds"), started), line
    yield "request.prompt_tokens", ratio(figures.growth(metrics, "prompt_tokens"), started), line
    hits, queries = figures.growth(metrics, "prefix_hits"), figures.growth(metrics, "prefix_queries")
    yield "cache.prefix_hit_percent", ratio(hits, queries, 100), line
