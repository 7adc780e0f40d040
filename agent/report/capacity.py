"""A load test: what was asked for, and what each level of load measured."""

from pydantic import Field

from agent.report.fields import Amount, Count, Line, Name, Part

SHARE = 0.95  # of the requests, that must meet both targets
MAX_LEVELS = 60


class Load(Part):
    """What was asked for. Nothing here is a measurement."""

    first_token_seconds: Amount = Field(2, gt=0)
    min_speed: Amount = 10  # tokens per second for one request
    prompt_tokens: Count = 512  # the shared prefix included
    shared_tokens: Count = 0
    output_tokens: Count = Field(128, ge=1)


class Percentiles(Part):
    """The value that this share of the requests reached or bettered: for a speed, `p95` is a low one."""

    p50: Amount
    p95: Amount
    p99: Amount


class Level(Part):
    concurrency: Count = Field(ge=1)
    requests: Count  # that were judged
    met: Count  # both targets
    errors: Count = 0
    error: Line | None = None  # the first one
    seconds: Amount
    first_token: Percentiles | None = None  # seconds, with the time in the queue
    speed: Percentiles | None = None  # tokens per second, after the first token
    throughput: Amount | None = None  # output tokens per second of all requests together
    prompt_tokens: Amount | None = None  # the median, as the engine counted
    output_tokens: Amount | None = None
    served_at_once: Count | None = None  # the most answers that were under way together
    own_cpu_percent: Amount | None = None  # of the load generator; 100 is one core
    engine_cpu_percent: Amount | None = None
    gpu_load_percent: Amount | None = None
    # From the engine's metrics: the highest readings, and the growth of the count of preemptions.
    running: Amount | None = None
    waiting: Amount | None = None
    cache_share: Amount | None = None
    preemptions: Amount | None = None
    engine_speed: Amount | None = None  # of one request, as the engine timed its own steps

    @property
    def holds(self) -> bool:
        return self.requests > 0 and self.met >= SHARE * self.requests


class LoadTest(Part):
    load: Load = Load()
    levels: tuple[Level, ...] = Field((), max_length=MAX_LEVELS, fail_fast=True)  # in the order that they ran
    ending: Name  # found, ceiling, out-of-time, interrupted, too-long or failed; the last has a problem that says why

    @property
    def broken(self) -> Level | None:
        """The lowest level that missed a target."""
        return min((one for one in self.levels if not one.holds), key=lambda one: one.concurrency, default=None)

    @property
    def held(self) -> Level | None:
        """The highest level under that one."""
        broken = self.broken
        under = (one for one in self.levels if not broken or one.concurrency < broken.concurrency)
        return max(under, key=lambda one: one.concurrency, default=None)

    @property
    def max_concurrency(self) -> int | None:
        """0 if one request alone misses a target, and None if nothing was measured."""
        return self.held.concurrency if self.held else 0 if self.levels else None
