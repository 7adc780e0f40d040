"""Reads the /metrics page of vLLM, llama.cpp, SGLang or TGI, or a few lines of it.

Replicas are never added or averaged: the facts are those of the one that is worst off.

Example:

    vllm:num_requests_running{model_name="m"} 4.0
    vllm:num_requests_waiting{model_name="m"} 9.0

gives `queue.running = 4` and `queue.waiting = 9`.
"""

from collections.abc import Iterator

from diagnostics.readers.line_patterns import Output, says, to_number
from diagnostics.readers.logs.metrics_page import Metric, Page, labels_in
from diagnostics.readers.printed_names import model_name
from kb.language.evidence import Reading

ENGINES = {"vllm:": "vllm", "sglang:": "sglang", "llamacpp:": "llama.cpp", "tgi_": "tgi"}

# Old and new names overlap for some releases, so the first that is present counts, and they are never added.
RUNNING = ("num_requests_running", "num_running_reqs", "requests_processing", "batch_current_size")
WAITING = ("num_requests_waiting", "num_queue_reqs", "requests_deferred", "queue_size")
CACHE_SHARE = ("kv_cache_usage_perc", "gpu_cache_usage_perc", "token_usage", "kv_cache_usage_ratio")  # from 0 to 1
TOKEN_GAPS = ("inter_token_latency_seconds", "time_per_output_token_seconds", "request_mean_time_per_token_duration")
QUEUE_TIMES = ("request_queue_time_seconds", "queue_time_seconds", "request_queue_duration")
COUNTED = ("generation_tokens_total", "time_to_first_token_seconds_count", *(f"{name}_count" for name in TOKEN_GAPS))
SEVERAL_A_STEP = 1.2
TELLING_PREEMPTIONS = 0.01  # for each request served
RATIOS = {  # fact: a factor, and the pairs of counters whose quotient gives it
    "speed.logged": (
        1,
        [
            *((f"{name}_count", f"{name}_sum") for name in TOKEN_GAPS),
            ("tokens_predicted_total", "tokens_predicted_seconds_total"),
        ],
    ),
    "speed.prompt": (1, [("prompt_tokens_total", "prompt_seconds_total")]),
    "first_token.seconds": (1, [("time_to_first_token_seconds_sum", "time_to_first_token_seconds_count")]),
    "queue.seconds": (1, [(f"{name}_sum", f"{name}_count") for name in QUEUE_TIMES]),
    "request.prompt_tokens": (
        1,
        [(f"{name}_sum", f"{name}_count") for name in ("request_prompt_tokens", "request_input_length")],
    ),
    "request.output_tokens": (
        1,
        [(f"{name}_sum", f"{name}_count") for name in ("request_generation_tokens", "request_generated_tokens")],
    ),
    "cache.prefix_hit_percent": (
        100,
        [(f"{name}_hits_total", f"{name}_queries_total") for name in ("prefix_cache", "gpu_prefix_cache")],
    ),
}


def read(log: Output) -> Iterator[Reading]:
    for prefix, engine in ENGINES.items():
        if not log.has(prefix):
            continue
        replicas = Page(log, prefix).replicas(*RUNNING, *WAITING, *COUNTED)
        page = max(replicas, key=_badness)
        if readings := list(_readings(page)):
            yield Reading("engine", engine, "log", readings[0].line)
            if len(replicas) > 1:
                name = page.name_among(replicas)
                yield from says(readings[0].line, {"traffic.replicas": len(replicas), "traffic.replica": name})
                if free := next((one for one in replicas if _could_relieve(one, page)), None):
                    yield from says(readings[0].line, {"traffic.free_replica": free.name_among(replicas)})
            yield from readings


def _could_relieve(one: Page, judged: Page) -> bool:
    """It serves the same model without a queue, and has at most half the requests of one that has a queue."""
    running, waiting = one.metric(*RUNNING), one.metric(*WAITING)
    its_running, its_waiting = judged.metric(*RUNNING), judged.metric(*WAITING)
    if not (running and waiting and its_running and its_waiting) or waiting.total or not its_waiting.total:
        return False
    is_alike = one.replica.get("model_name") == judged.replica.get("model_name")
    return is_alike and 2 * running.total <= its_running.total + its_waiting.total


def _badness(page: Page) -> tuple[float, ...]:
    """A queue, then preemptions, then the longest wait among the replicas that are at work."""

    def total(*names: str) -> float:
        return metric.total if (metric := page.metric(*names)) else 0

    started = max(total("time_to_first_token_seconds_count"), 1)
    is_preempted = total("num_preemptions_total") > TELLING_PREEMPTIONS * started
    wait, running = total("time_to_first_token_seconds_sum") / started, total(*RUNNING)
    return total(*WAITING), is_preempted, running > 0, wait, running, total(*COUNTED)


def _readings(page: Page) -> Iterator[Reading]:
    running = page.metric(*RUNNING)
    if running and running.total:
        yield from running.found.says({"queue.running": running.total})
    if not running or running.total:  # an idle server's zeros say nothing of how it copes with load
        if waiting := page.metric(*WAITING):
            yield from waiting.found.says({"queue.waiting": waiting.total})
        if cache := page.metric(*CACHE_SHARE):
            yield from cache.found.says({"cache.used_percent": 100 * max(cache.values)})
    if preemptions := page.metric("num_preemptions_total"):
        yield from preemptions.found.says({"cache.preemptions": preemptions.total})
    yield from _speculative_speed(page)
    for fact, (factor, pairs) in RATIOS.items():
        for above, below in pairs:
            if (top := page.metric(above)) and (bottom := page.metric(below)) and bottom.total:
                yield from top.found.says({fact: factor * top.total / bottom.total})
    yield from _mean_batch(page, running)
    yield from _labels(page)


def _speculative_speed(page: Page) -> Iterator[Reading]:
    """vLLM times each step, and with speculation one step gives several tokens."""
    tokens = page.metric("generation_tokens_total")
    steps, seconds = (page.metric(f"{TOKEN_GAPS[0]}_{part}") for part in ("count", "sum"))
    if not (page.prefix == "vllm:" and tokens and steps and seconds and seconds.total):
        return
    first = page.metric("time_to_first_token_seconds_count")
    timed = tokens.total - (first.total if first else 0)  # a request's first token is not timed
    if timed > SEVERAL_A_STEP * steps.total:
        yield from tokens.found.says({"speed.logged": timed / seconds.total, "speculation.enabled": True})


def _mean_batch(page: Page, running: Metric | None) -> Iterator[Reading]:
    """The counters' speed is an average since the start, so it goes with the average number of requests in a step."""
    tokens, steps = (
        page.metric("generation_tokens_total"),
        page.metric("iteration_tokens_total_count"),
    )
    if tokens and steps and steps.total:
        turns = page.metric(f"{TOKEN_GAPS[0]}_count")  # one for each request in each step
        several = turns and tokens.total > SEVERAL_A_STEP * turns.total
        line, batch = tokens.found, (turns if turns and several else tokens).total / steps.total
    elif mean := page.metric("n_busy_slots_per_decode") or running:
        line, batch = mean.found, mean.total
    else:
        return
    yield from line.says({"request.concurrency": round(batch) if batch >= 1.5 else None})


def _labels(page: Page) -> Iterator[Reading]:
    if model := page.last('...model_name="{text}"'):
        yield from model.says({"model.name": model_name(model[1])})
    if config := page.last("cache_config_info{"):
        labels = labels_in(config.after)
        blocks, size = to_number(labels.get("num_gpu_blocks")), to_number(labels.get("block_size"))
        yield from config.says(
            {
                "cache.tokens": blocks and size and blocks * size,
                "cache.prefix": {"True": True, "False": False}.get(labels.get("enable_prefix_caching", "")),
            }
        )
