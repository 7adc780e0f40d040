"""Reads where llama.cpp put the weights and the cache.

"offloaded N/M layers" only repeats a setting: it shows all layers even when the experts, or everything, stay in RAM.
The buffer sizes show what happened.

Example:

    load_tensors: offloaded 20/33 layers to GPU
    load_tensors: CUDA0 model buffer size = 6000.00 MiB
    load_tensors: CPU_Mapped model buffer size = 4000.00 MiB

gives `weights.device = "mixed"`.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from diagnostics.readers.line_patterns import GB, Found, Output, to_gb
from diagnostics.readers.logs.llama_model import file_size
from kb.language.evidence import Reading
from kb.language.patterns import regex

OFFLOADED = "offloaded {}/{} layers to GPU"
BUFFER = regex(r"(?:^|[\s:])([A-Z][\w\[\].:]*+) *+(model|KV|RS|compute|output|input)? *$")
HOST = regex(r"CPU|AMX|BLAS|.*_Host")
BACKENDS = {
    "CUDA": "cuda",
    "ROCm": "rocm",
    "Vulkan": "vulkan",
    "Metal": "metal",
    "MTL": "metal",
    "SYCL": "sycl",
    "OpenCL": "opencl",
}
LARGEST_EMBEDDING_GB = 2.7  # 262,144 tokens by 5,376 values, at 16 bits


@dataclass(frozen=True, slots=True)
class Buffer:
    found: Found
    device: str
    gb: float

    @property
    def on_gpu(self) -> bool:
        return not HOST.match(self.device)


def read(load: Output) -> Iterator[Reading]:
    offloaded = load.last(OFFLOADED)
    weights = weight_buffers(load)
    percent = _gpu_percent(load, weights, offloaded)
    if weights and percent is not None:
        telling = max(weights, key=lambda buffer: (buffer.on_gpu == (percent == 100), buffer.gb))
        yield from placed(telling.found, percent)
        yield from telling.found.says({"layers.on_gpu": 0 if percent == 0 else None})
    if offloaded:
        yield from offloaded.says({"layers.on_gpu": offloaded.number(1), "layers.total": offloaded.number(2)})
        if offloaded.number(1) == 0:
            yield from placed(offloaded, 0)
    if on_gpu := [buffer for buffer in weights if buffer.on_gpu]:
        cards = {buffer.device.partition("_")[0] for buffer in on_gpu} - {"CUDA"}  # CUDA_Split is no card
        yield from on_gpu[0].found.says(
            {"build.backend": backend_of(on_gpu[0].device), "gpu.count": len(cards) or None}
        )
    is_full = offloaded is not None and 0 < offloaded.number(1) == offloaded.number(2)
    yield from _cache(load, expected_on_gpu=percent != 0 and (is_full or bool(on_gpu and _is_whole(load))))


def placed(line: Found, gpu_percent: float) -> Iterator[Reading]:
    device = {0: "cpu", 100: "gpu"}.get(round(gpu_percent), "mixed")
    yield from line.says({"weights.gpu_percent": gpu_percent, "weights.device": device})


def backend_of(device: str) -> str | None:
    return next((backend for name, backend in BACKENDS.items() if device.lower().startswith(name.lower())), None)


def weight_buffers(load: Output) -> list[Buffer]:
    return _buffers(load.since("loading model tensors", OFFLOADED), ("model", None))


def _buffers(log: Output, kinds: tuple[str | None, ...]) -> list[Buffer]:
    """Empty ones are left out: they come from the dry run that fits the model."""
    return [
        Buffer(found, named[1], size)
        for found in log.all("buffer size = {} {word}", most=200)
        if (named := BUFFER.search(found.before[-60:]))
        and named[2] in kinds
        and (size := to_gb(f"{found[1]} {found[2]}"))
    ]


def _is_whole(load: Output) -> bool:
    """Whether the paste surely has the lines of all buffers."""
    return load.has("loading model tensors", "ggml ctx size") and load.has("compute buffer size")


def _gpu_percent(load: Output, weights: list[Buffer], offloaded: Found | None) -> float | None:
    gpu = sum(buffer.gb for buffer in weights if buffer.on_gpu)
    host = sum(buffer.gb for buffer in weights if not buffer.on_gpu)
    size = file_size(load)
    total = to_gb(f"{size[1]} {size[2]}") if size else None
    claimed = offloaded.number(1) if offloaded else None
    if not gpu:
        holds_all = host > 0.9 * total if total else False
        return 0 if host and (_is_whole(load) or (holds_all and not claimed)) else None
    if total:  # a mapped buffer spans the file between its tensors, those on the GPU included
        host = min(host, max(0, total - gpu))
    if offloaded and offloaded.number(1) < offloaded.number(2):
        return min(99, 100 * gpu / (gpu + host)) if host else None
    if host <= _embedding_gb(load, gpu + host):
        return 100 if host or offloaded else None
    return min(99, 100 * gpu / (gpu + host))


def _embedding_gb(load: Output, total_gb: float) -> float:
    """The most that input embeddings can take. They always stay in RAM, and cost nothing there."""
    if load.has("embedding_length_per_layer", "per_layer_token_embd") and not load.number("n_expert = {}"):
        return 0.7 * total_gb
    values = (load.number("n_vocab = {}") or 0) * (load.number("n_embd = {}") or 0)
    return 2.1 * values / GB if values else min(LARGEST_EMBEDDING_GB, 0.4 * total_gb)


def _cache(load: Output, expected_on_gpu: bool) -> Iterator[Reading]:
    if buffers := _buffers(load.since(": n_ctx = {}"), ("KV",)):
        on_gpu = [buffer.on_gpu for buffer in buffers]
        place = True if all(on_gpu) else False if expected_on_gpu and not any(on_gpu) else None
        yield from buffers[-1].found.says(
            {"cache.size_gb": sum(buffer.gb for buffer in buffers), "cache.on_gpu": place}
        )
    if types := load.last("K ({word}): {} MiB, V ({word}):"):
        yield from types.says({"cache.key_type": types[1], "cache.value_type": types[3]})
