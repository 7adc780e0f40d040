"""Reads the log of Ollama's server. The lines of llama.cpp in it are read as llama.cpp's.

Example:

    time=2025-08-05T16:02:28Z level=INFO source=routes.go:1288 msg="Listening on 127.0.0.1:11434 (version 0.11.2)"

gives `engine = "ollama"` and `engine.version = "0.11.2"`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from diagnostics.readers.line_patterns import Found, Output, to_gb, to_number
from diagnostics.readers.logs import launch, llama_cpp, ollama_load
from diagnostics.readers.logs.dumps import logfmt
from diagnostics.readers.logs.llama_devices import Device, device_readings
from diagnostics.readers.logs.llama_placement import placed
from kb.language.evidence import Reading
from kb.language.patterns import regex

MARKS = (
    'msg="inference compute"',
    'msg="server config"',
    'msg="starting llama',
    'msg="starting runner"',
    'msg="offload',
    "msg=offload",
    'msg="model weights"',
    "msg=load request",
    "layers.offload=",
    "runner started in",
    "llama-server started in",
    "no compatible GPUs were discovered",
    "vram-based default context",
    "truncating input prompt",
    "llama-server GPU discovery",
    "source=sched.go",
    "source=server.go",
    "source=routes.go",
    "source=gpu.go",
    "source=ggml.go",
)
START = ("server config", "Listening on ...(version")
LOADED = ("runner started in {} seconds", "llama-server started in {} seconds")
FAILURES = (
    "cuda driver library init failure",
    "cuda driver library failed",
    "cudart init failure",
    "failure during GPU discovery",
    "failure during llama-server GPU discovery",
)
EMBEDDING_MODEL = ("architecture=nomic-bert", "architecture=bert", "= nomic-bert", "= bert", ".pooling_type u32")
VARIABLE = regex(r"\b((?:OLLAMA|CUDA|HIP|ROCR|GGML|HSA)_\w++):([^\s\[\]]*+)")
MAX_LOADS = 200


def read(log: Output) -> Iterator[Reading]:
    if not (mark := log.last(*MARKS)):
        return
    yield from mark.says({"engine": "ollama", "engine.name": "ollama"})
    log = log.since(*START)
    if version := log.last("Listening on ...(version {word})"):
        yield from version.says({"engine.version": None if version[1] == "0.0.0" else version[1]})
    loads = _loads(log)
    latest = _latest_load(log, loads)
    yield from ollama_load.read(latest)
    # Ollama ships with GPU support, and falls back to a CPU runner that says it has none.
    yield from (one for one in llama_cpp.engine_lines(latest) if (one.fact, one.value) != ("build.has_gpu", False))
    yield from ollama_load.plan(latest)
    yield from _gpus(log)
    yield from _reloads(log, loads)
    yield from _variables(log)
    if cut := latest.last("truncating input prompt...prompt={}"):
        yield from cut.says({"request.prompt_tokens": cut.number()})
    yield from latest.numbers({"request.cut_to_tokens": ("truncating input prompt...limit={}",)})
    yield from log.numbers({"context.size": ("default_num_ctx={}",)})


def _loads(log: Output) -> list[Found]:
    """The end of each load. Every request that waited for it logs the same line."""
    ends: dict[str, Found] = {}
    for found in log.all(*LOADED, most=MAX_LOADS):
        second = re.search(r"\d\d-\d\dT\d\d:\d\d:\d\d", found.before)
        ends[second[0] if second else found[1]] = found
    return sorted(ends.values(), key=lambda found: found.position)


def _latest_load(log: Output, loads: list[Found]) -> Output:
    """From the end of the load before it. Embedding models are skipped."""
    ends = [log.start, *(found.match.end() for found in loads[:-1]), log.end]
    stretches = [log.between(start, end) for start, end in pairwise(ends)]
    return next((one for one in reversed(stretches) if not one.has(*EMBEDDING_MODEL)), stretches[-1])


def _reloads(log: Output, loads: list[Found]) -> Iterator[Reading]:
    """Loading two different models, once each, is not a reload."""
    if not loads:
        return
    ends = pairwise([log.start, *(found.position for found in loads)])
    blobs = [log.between(start, end).last("sha256-{word}") for start, end in ends]
    ((_, count),) = Counter(blob[1][:12] if blob else "" for blob in blobs).most_common(1)
    is_whole = log.last(*START) is not None
    yield from loads[-1].says(
        {"time.load_seconds": loads[-1].number(), "model.loads": count if count > 1 or is_whole else None}
    )


def _gpus(log: Output) -> Iterator[Reading]:
    devices = []
    for number, found in enumerate(log.all('msg="inference compute"', most=32)):
        fields = logfmt(found.after[:1000])
        library = fields.get("library", "").lower()
        if library == "cpu":
            yield from placed(found, 0)
            yield from found.says({"build.backend": "cpu"})
        elif name := fields.get("description") or fields.get("name"):
            capability = to_number(fields.get("compute")) if library == "cuda" else None
            total, is_discrete = to_gb(fields.get("total")), fields.get("type") == "discrete"
            devices.append(Device(found, f"{library}{number}", name, capability, total, is_discrete))
    if devices:
        yield from devices[0].found.says({"build.has_gpu": True})
        yield from device_readings(devices, ())
    elif none := log.last("no compatible GPUs were discovered"):
        yield from placed(none, 0)
        yield from none.says({"build.backend": "cpu"})
    # It tries several driver libraries in turn, so a failure before a success means nothing.
    if failure := log.between(devices[-1].found.position if devices else 0, log.end).last(*FAILURES):
        yield from failure.says({"gpu.init_failed": True})


def _variables(log: Output) -> Iterator[Reading]:
    """The dump shows a variable that is not set as empty, 0 or false."""
    if dump := log.last('env="map['):
        given = {name: value for name, value in VARIABLE.findall(dump.after) if value not in ("", "0", "false", "INFO")}
        yield from launch.readings("ollama", {}, dump, given)
