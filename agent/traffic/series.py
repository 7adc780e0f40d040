"""The series that are read, and the form in which both sources give them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from agent.probes.metrics import CACHE_SETTINGS, SERIES
from agent.report.traffic import PLACE_LABELS, is_later_shard

ENGINES = {"vllm:": "vllm", "sglang:": "sglang", "llamacpp:": "llama.cpp", "tgi_": "tgi"}
# As in SERIES, old and new names overlap, and the first found counts.
HISTOGRAMS = {
    "first_token": "vllm:time_to_first_token_seconds sglang:time_to_first_token_seconds",
    "between_tokens": "vllm:inter_token_latency_seconds vllm:time_per_output_token_seconds "
    "sglang:inter_token_latency_seconds tgi_request_mean_time_per_token_duration",
    "queue": "vllm:request_queue_time_seconds sglang:queue_time_seconds tgi_request_queue_duration",
    "prompt": "vllm:request_prefill_time_seconds",
    "generation": "vllm:request_decode_time_seconds",
    "whole": "vllm:e2e_request_latency_seconds sglang:e2e_request_latency_seconds tgi_request_duration",
}
NAMES = {
    role: names.split()
    for role, names in {
        **SERIES,
        "steps": "vllm:iteration_tokens_total_count",
        "step_tokens": "vllm:iteration_tokens_total_sum",
        "drafted": "vllm:spec_decode_num_draft_tokens_total",
        "accepted": "vllm:spec_decode_num_accepted_tokens_total",
    }.items()
}
GAUGES = ("running", "waiting", "cache_share")
# Of these, each reading is kept. Of the counters, only the growth is needed.
FOLLOWED = {
    name for role in (*GAUGES, "timed_tokens", "timed_tokens_seconds", "steps", "step_tokens") for name in NAMES[role]
}
COUNTERS = {name for role, names in NAMES.items() if role not in GAUGES for name in names} | {
    f"{name}_{part}" for names in HISTOGRAMS.values() for name in names.split() for part in ("bucket", "sum", "count")
}
WANTED = FOLLOWED | COUNTERS | {CACHE_SETTINGS}

Labels = Mapping[str, str]


class Key(NamedTuple):
    engine: str
    place: tuple[str, ...]  # the values of PLACE_LABELS
    model: str
    rank: str


@dataclass
class Readings:
    """Of one replica. Series that differ only in other labels are added."""

    growth: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    buckets: dict[str, dict[float, float]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(float)))
    points: dict[str, dict[float, float]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(float)))
    cache_settings: Labels = field(default_factory=dict)
    was_reset: bool = False

    def add_growth(self, name: str, labels: Labels, value: float) -> None:
        if name == CACHE_SETTINGS:
            self.cache_settings = labels
        elif name.endswith("_bucket"):
            self.buckets[name.removesuffix("_bucket")][float(labels["le"])] += value
        else:
            self.growth[name] += value


class Collected(dict[Key, Readings]):
    """What has been read so far, which is still reported after an error or Ctrl-C."""

    seconds: float | None = None

    def of(self, name: str, labels: Labels) -> Readings:
        if is_later_shard(labels):
            return Readings()
        engine = next(engine for prefix, engine in ENGINES.items() if name.startswith(prefix))
        place = tuple(labels.get(label, "") for label in PLACE_LABELS)
        rank = labels.get("engine", "") if engine == "vllm" else labels.get("dp_rank", "")
        model = labels.get("model_name", "")
        if name == CACHE_SETTINGS:  # it names no model, so it must be added last
            alike = (one for key, one in self.items() if (key.engine, key.place, key.rank) == (engine, place, rank))
            return next(alike, Readings())
        return self.setdefault(Key(engine, place, model, rank), Readings())
