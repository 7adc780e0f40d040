"""The engine's own figures, under one set of names."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from agent.api import Server, Trouble, amount, dig, records
from agent.report.engine import Engine

if TYPE_CHECKING:
    from prometheus_client.samples import Sample

# Each field of the report's Metrics and the series that give it. Old and new names overlap: the first found counts.
SERIES = {
    "running": "vllm:num_requests_running llamacpp:requests_processing sglang:num_running_reqs tgi_batch_current_size",
    "waiting": "vllm:num_requests_waiting llamacpp:requests_deferred sglang:num_queue_reqs tgi_queue_size",
    "cache_share": "vllm:kv_cache_usage_perc vllm:gpu_cache_usage_perc sglang:token_usage",
    "preemptions": "vllm:num_preemptions_total",
    "output_tokens": "vllm:generation_tokens_total llamacpp:tokens_predicted_total sglang:generation_tokens_total "
    "tgi_request_generated_tokens_sum",
    "prompt_tokens": "vllm:prompt_tokens_total llamacpp:prompt_tokens_total sglang:prompt_tokens_total "
    "tgi_request_input_length_sum",
    "prefix_queries": "vllm:prefix_cache_queries_total vllm:gpu_prefix_cache_queries_total sglang:prompt_tokens_total",
    "prefix_hits": "vllm:prefix_cache_hits_total vllm:gpu_prefix_cache_hits_total sglang:cached_tokens_total",
    "timed_tokens": "vllm:inter_token_latency_seconds_count vllm:time_per_output_token_seconds_count "
    "llamacpp:tokens_predicted_total sglang:inter_token_latency_seconds_count "
    "tgi_request_mean_time_per_token_duration_count",
    "timed_tokens_seconds": "vllm:inter_token_latency_seconds_sum vllm:time_per_output_token_seconds_sum "
    "llamacpp:tokens_predicted_seconds_total sglang:inter_token_latency_seconds_sum "
    "tgi_request_mean_time_per_token_duration_sum",
    "first_tokens": "vllm:time_to_first_token_seconds_count sglang:time_to_first_token_seconds_count",
    "first_tokens_seconds": "vllm:time_to_first_token_seconds_sum sglang:time_to_first_token_seconds_sum",
}
CACHE_SETTINGS = "vllm:cache_config_info"
NAMES = "|".join([CACHE_SETTINGS, *(name for names in SERIES.values() for name in names.split())])
WANTED_LINE = re.compile(rf"^(?:{NAMES})[{{ ].*", re.MULTILINE)  # parsing all of vLLM's page would delay the probes


class MetricsPage:
    """Stops asking once the engine has shown that it has none."""

    def __init__(self, server: Server, engine: Engine) -> None:
        self._server = server
        self._is_llama_server = engine.name == "llama.cpp" and not engine.app
        self._sources = [] if engine.name == "ollama" or engine.app else [self._prometheus]
        self._sources += [self._slots] if self._is_llama_server else []  # its /metrics is off by default
        self.settings: dict[str, Any] = {}  # fields of the report's Engine
        self.text = ""  # of the latest /metrics

    async def is_asleep(self) -> bool:
        """Reading /metrics or /slots wakes a sleeping llama.cpp, and reading /props does not."""
        if not self._is_llama_server:
            return False
        properties = await self._server.page("/props")
        is_unloaded = bool(self._server.query) and properties is None  # a router refuses the page
        return is_unloaded or dig(properties, "is_sleeping") is True

    async def read(self) -> dict[str, float]:
        while self._sources:
            with suppress(Trouble):
                if values := await self._sources[0]():
                    self._sources = self._sources[:1]
                    return values
            self._sources.pop(0)
        return {}

    async def _prometheus(self) -> dict[str, float]:
        self.text = await self._server.text("/metrics")
        values, self.settings = parse(self.text)
        return values

    async def _slots(self) -> dict[str, float]:
        slots = records(await self._server.page("/slots"))
        return {"running": sum(bool(slot.get("is_processing")) for slot in slots)} if slots else {}


def parse(page: str) -> tuple[dict[str, float], dict[str, Any]]:
    """Fields of the report's Metrics, and of its Engine."""
    series, settings = defaultdict(list), {}
    for line in WANTED_LINE.findall(page):
        with suppress(ValueError, IndexError):
            sample = sample_in(line)
            if sample.name == CACHE_SETTINGS:
                settings = cache_settings(sample.labels)
            elif (value := amount(sample.value)) is not None:
                series[sample.name].append(value)
    values = {}
    for field, names in SERIES.items():
        if found := next((series[name] for name in names.split() if name in series), None):
            values[field] = min(max(found) if field == "cache_share" else sum(found), 1e18)
    return values, settings


def sample_in(line: str) -> "Sample":
    from prometheus_client.parser import text_string_to_metric_families  # slow to import, and Prometheus sends JSON

    return next(iter(text_string_to_metric_families(line))).samples[0]


def cache_settings(labels: dict[str, str]) -> dict[str, Any]:
    def number(name: str) -> int:
        return int(labels[name]) if re.fullmatch(r"\d{1,9}", labels.get(name, "")) else 0

    return {
        "cache_tokens": number("kv_cache_size_tokens") or number("num_gpu_blocks") * number("block_size") or None,
        "prefix_caching": {"True": True, "False": False}.get(labels.get("enable_prefix_caching", "")),
    }
