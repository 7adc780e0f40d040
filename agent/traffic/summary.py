"""From a replica's readings to its part of the report."""

import math
from collections.abc import Mapping, Sequence

from agent.probes.metrics import cache_settings
from agent.report.traffic import MAX_MOMENTS, MAX_REPLICAS, Moment, Quantile, Replica, Spread
from agent.traffic.series import GAUGES, HISTOGRAMS, NAMES, Key, Readings

PERCENTILES = {"p50": (0.5, 5), "p95": (0.95, 20), "p99": (0.99, 100)}  # each with the samples that it needs


def work_of(replica: Replica) -> tuple[float, float]:
    return replica.mean_waiting, replica.load


def busiest(replicas: Sequence[Replica]) -> tuple[Replica, ...]:
    """As many as a report holds, in their own order."""
    kept = sorted(replicas, key=work_of, reverse=True)[:MAX_REPLICAS]
    return tuple(one for one in replicas if any(one is each for each in kept))


def summarize(key: Key, readings: Readings) -> Replica:
    def grown(role: str) -> float | None:
        return next((readings.growth[name] for name in NAMES[role] if name in readings.growth), None)

    timed, made, started = grown("timed_tokens"), grown("output_tokens"), grown("first_tokens")
    per_step = 1.0
    if key.engine == "vllm" and timed and made:  # it times steps, and with speculation a step gives several tokens
        per_step = max((made - (started or 0)) / timed, 1)
    spreads = {role: _spread(readings, role, per_step if role == "between_tokens" else 1) for role in HISTOGRAMS}
    finished = whole.samples if (whole := spreads["whole"]) else None
    requests = started if key.engine == "vllm" else finished  # the others count tokens when a request ends
    return Replica(
        engine=key.engine,
        instance=key.place[-2] or key.place[-1] or None,
        model=key.model or None,
        rank=key.rank or None,
        requests=requests,
        prompt_tokens=_ratio(grown("prompt_tokens"), requests),
        output_tokens=_ratio(made, requests),
        speed=_ratio(timed and timed * per_step, grown("timed_tokens_seconds")),
        tokens_per_step=per_step,
        acceptance_share=_ratio(grown("accepted"), grown("drafted")),
        prefix_hit_share=_ratio(grown("prefix_hits"), grown("prefix_queries")),
        preemptions=grown("preemptions"),
        moments=_moments(readings),
        **spreads,
        **cache_settings(dict(readings.cache_settings)),
    )


def _ratio(top: float | None, bottom: float | None) -> float | None:
    return min(top / bottom, 1e18) if top is not None and bottom else None


def _spread(readings: Readings, role: str, divisor: float) -> Spread | None:
    for name in HISTOGRAMS[role].split():
        if (samples := readings.growth.get(f"{name}_count")) and f"{name}_sum" in readings.growth:
            buckets = {bound / divisor: count for bound, count in readings.buckets.get(name, {}).items()}
            found = {key: quantile(buckets, share) for key, (share, least) in PERCENTILES.items() if samples >= least}
            return Spread(samples=samples, mean=readings.growth[f"{name}_sum"] / samples / divisor, **found)
    return None


def quantile(buckets: Mapping[float, float], share: float) -> Quantile | None:
    """As Prometheus's `histogram_quantile`. Each bucket counts the samples up to its bound."""
    if not (wanted := share * buckets.get(math.inf, 0)):
        return None
    low, below = 0.0, 0.0
    for high, count in sorted(buckets.items()):
        if count >= wanted and high < math.inf:
            return Quantile(value=low + (high - low) * (wanted - below) / (count - below), low=low, high=high)
        if high < math.inf:
            low, below = high, count
    return Quantile(value=low, low=low)


def _moments(readings: Readings) -> tuple[Moment, ...]:
    points = {
        role: next((readings.points[name] for name in names if name in readings.points), {})
        for role, names in NAMES.items()
    }

    def mean(top: str, bottom: str, since: float, at: float) -> float | None:
        above, below = (points[role].get(at, math.nan) - points[role].get(since, math.nan) for role in (top, bottom))
        return above / below if above > 0 and below > 0 else None

    times = sorted(points["running"])
    times = times[:: math.ceil(len(times) / MAX_MOMENTS) or 1]
    return tuple(
        Moment.model_validate(
            {role: points[role].get(at) for role in GAUGES}
            | {"step_seconds": mean("timed_tokens_seconds", "timed_tokens", since, at)}
            | {"step_tokens": mean("step_tokens", "steps", since, at)}
        )
        for since, at in zip([*times[:1], *times], times, strict=False)
    )
