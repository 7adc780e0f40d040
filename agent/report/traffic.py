"""A deployment's own traffic over a window of time, read from its metrics. No prompt was sent."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from agent.report.fields import Amount, Count, Name, Part

MAX_REPLICAS = 32
MAX_MOMENTS = 240
LEAST_READINGS, LASTING_SHARE = 3, 0.05  # a queue must be seen this often, and in this share of the busy readings
FELT_SECONDS = 0.5  # in the queue
EVERY_SAMPLE_SECONDS = 3600  # of a longer window, Prometheus picks evenly spaced readings
PLACE_LABELS = ("cluster", "namespace", "job", "prometheus_replica", "pod", "instance")


def is_later_shard(labels: Mapping[str, str]) -> bool:
    """Each of SGLang's shards can repeat the figures of the first."""
    return labels.get("pp_rank", "0") != "0" or (labels.get("tp_rank", "0") != "0" and "dp_rank" not in labels)


class Quantile(Part):
    """A histogram tells only the bucket. `value` assumes that the samples are spread evenly in it."""

    value: Amount
    low: Amount
    high: Amount | None = None  # None: beyond the last bucket


class Spread(Part):
    """A percentile is None where the samples are too few for it."""

    samples: Amount
    mean: Amount
    p50: Quantile | None = None
    p95: Quantile | None = None
    p99: Quantile | None = None


class Moment(Part):
    """The gauges at one reading, and averages since the reading before."""

    running: Amount
    waiting: Amount | None = None
    cache_share: Amount | None = None
    step_seconds: Amount | None = None
    step_tokens: Amount | None = None  # prompts' and answers', of all requests


class Replica(Part):
    """One scheduler: one model, on one server, in one data-parallel engine. Times are seconds."""

    engine: Name
    instance: Name | None = None
    model: Name | None = None
    rank: Name | None = None
    requests: Amount | None = None
    prompt_tokens: Amount | None = None  # of an average request
    output_tokens: Amount | None = None
    speed: Amount | None = None  # tokens per second of one request
    tokens_per_step: Amount | None = None  # above 1 with speculation
    acceptance_share: Amount | None = None  # of the draft tokens
    prefix_hit_share: Amount | None = None
    preemptions: Amount | None = None
    first_token: Spread | None = None
    between_tokens: Spread | None = None
    queue: Spread | None = None
    prompt: Spread | None = None
    generation: Spread | None = None
    whole: Spread | None = None
    cache_tokens: Count | None = None
    prefix_caching: bool | None = None
    moments: tuple[Moment, ...] = Field((), max_length=MAX_MOMENTS, fail_fast=True)

    @property
    def load(self) -> float:
        """The requests that ran beside an average token. Idle time does not lower it."""
        running = [moment.running for moment in self.moments]
        return sum(each * each for each in running) / sum(running) if any(running) else 0

    @property
    def mean_waiting(self) -> float:
        return sum(moment.waiting or 0 for moment in self.moments) / max(len(self.moments), 1)

    @property
    def queued(self) -> list[Moment]:
        """The readings with a queue, unless they are too few to tell what holds the requests up."""
        busy = [each for each in self.moments if each.running]
        queued = [each for each in busy if each.waiting]
        return queued if len(queued) >= max(LEAST_READINGS, LASTING_SHARE * len(busy)) else []

    @property
    def has_felt_wait(self) -> bool:
        """By the histogram, which also has a queue that came and went between two readings."""
        return bool(self.queue and max(self.queue.mean, self.queue.p95.low if self.queue.p95 else 0) >= FELT_SECONDS)


class Traffic(Part):
    source: Literal["prometheus", "page"]
    address: Name  # only the scheme, host and port
    seconds: Amount | None = None  # None: since the engine started
    replicas: tuple[Replica, ...] = Field((), max_length=MAX_REPLICAS, fail_fast=True)
