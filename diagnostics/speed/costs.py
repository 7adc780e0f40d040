"""Where the time of a step and of a prompt goes."""

from collections.abc import Iterator

from diagnostics.speed import ram_costs
from diagnostics.speed.overheads import OVERHEADS
from diagnostics.speed.placement import Placement
from diagnostics.speed.setup import GGML, Setup
from diagnostics.speed.sizes import as_unrelated, cache_bits, cache_bytes
from diagnostics.speed.speculation import draft_terms
from diagnostics.speed.terms import (
    MICROSECOND,
    Term,
    arithmetic_rate,
    attention_operations,
    family_of,
    has_hbm,
    matmul_seconds,
    vendor_of,
    when,
)
from kb.catalogue import Gpu

_LAYER_LAUNCH = 60 * MICROSECOND
_NARROW_SINCE = {"fp8": 8.9, "nvfp4": 10, "mxfp4": 10}  # compute capability


def step_terms(setup: Setup, placed: Placement, batch: float) -> Iterator[Term]:
    """One token for each request of a batch, with the drafted tokens that the step checks."""
    speculation = setup.settings.speculation
    tokens = 1 + speculation.tokens if speculation else 1
    if gpu := setup.card:
        yield from _gpu_step(setup, gpu, placed, batch, tokens)
    if placed.offload or placed.spilled or not setup.settings.cache_on_gpu:
        yield from ram_costs.step_terms(setup, placed, batch, tokens)
    if speculation:
        yield from draft_terms(setup, placed, speculation)


def _gpu_step(setup: Setup, gpu: Gpu, placed: Placement, batch: float, tokens: float) -> Iterator[Term]:
    family, model, settings, depth = family_of(setup), setup.model, setup.settings, setup.workload.depth
    bandwidth, unrelated = gpu.bandwidth_gb_s * 1e9 * setup.tensor_parallel, batch * as_unrelated(tokens)
    whole = placed.weights.read(unrelated)
    read = max(whole - placed.weights.read(unrelated, placed.offload), 0)
    ggml = family == "ggml"
    attending = batch * settings.cache_on_gpu * (1 - placed.offload.layers) if ggml else batch
    # In llama.cpp, unpacking a quantized cache costs what its smaller size saves.
    cache = attending * cache_bytes(model, depth, 16 if ggml else cache_bits(settings))
    attention = attending * attention_operations(model, depth) / (gpu.fp32_tflops * 1e12 * setup.tensor_parallel)
    yield Term("weights", read / bandwidth, _weight_constants(setup, gpu))
    yield Term("cache", cache / bandwidth, (f"cache.{family}",))
    yield Term("cache", attention, (f"attention.{family}", *_slow_attention(setup)))
    yield from OVERHEADS[family](setup, gpu, placed)
    if batch * tokens > 1:
        checking = when(tokens > 1 and gpu.vendor == "Apple", "speculation.apple")
        arithmetic = (batch * tokens - 1) * matmul_seconds(setup, gpu) * (read / whole if ggml else 1)
        yield Term("compute", arithmetic, (f"batch.compute.{family}", *checking))
        yield Term("overhead", (batch - 1) * MICROSECOND, (f"batch.request.{family}",))


def prompt_terms(setup: Setup, placed: Placement, tokens: float) -> Iterator[Term]:
    """Reading a prompt, without the step that gives the first token."""
    if placed.offload:
        yield from ram_costs.prompt_terms(setup, placed, tokens)
    if not (gpu := setup.card):
        return
    family, weights, on_gpu = family_of(setup), placed.weights, 1.0
    if placed.offload and ram_costs.reads_prompt_on_cpu(setup, tokens):
        on_gpu = max(1 - weights.read(1, placed.offload) / weights.read(), 0)
    constants = (
        "prompt.ggml" if gpu.vendor == "Apple" else f"prompt.{family}",
        *when(gpu.vendor != "NVIDIA", f"prompt.{vendor_of(gpu)}"),
        *when(gpu.architecture == "M5", "prompt.m5"),  # it has matrix units that its rating leaves out
        *when(setup.build.dated and setup.format.kernel == "gguf" and gpu.vendor == "NVIDIA", "dated.prompt"),
    )
    moe = when(bool(setup.model.experts), "prompt.moe")
    narrow = when(family == "server" and _multiplies_narrow(setup, gpu), "prompt.server.narrow")
    yield Term("compute", on_gpu * tokens * matmul_seconds(setup, gpu), constants + moe + narrow)
    attention = on_gpu * tokens * attention_operations(setup.model, tokens / 2)
    yield Term(
        "compute", attention / arithmetic_rate(setup, gpu), (*constants, "prompt.attention", *_slow_attention(setup))
    )
    if setup.runtime in GGML and tokens > (batch := setup.settings.prompt_batch):
        # Each further batch reads the weights and launches the kernels again.
        again = weights.read(as_unrelated(batch)) / (gpu.bandwidth_gb_s * 1e9) + setup.model.layers * _LAYER_LAUNCH
        yield Term("weights", (tokens / batch - 1) * again, ("prompt.batch",))


def _multiplies_narrow(setup: Setup, gpu: Gpu) -> bool:
    """Whether the card has arithmetic for the weights' own format, which is faster than its 16-bit rating."""
    return (gpu.compute_capability or 0) >= _NARROW_SINCE.get(setup.format.name, 99)


def _slow_attention(setup: Setup) -> tuple[str, ...]:
    """Old versions had no flash attention, so their cost also stands for a new one with it turned off."""
    return when(setup.build.dated or not setup.settings.flash_attention, "dated.attention")


def _weight_constants(setup: Setup, gpu: Gpu) -> tuple[str, ...]:
    """The inverse of the share of the rated bandwidth that the kernels reach."""
    family, vendor = family_of(setup), vendor_of(gpu)
    capability = gpu.compute_capability or 99
    card = (*when(capability < 7, "weights.before_volta"), *when(_is_low_power(gpu), "weights.low_power"))
    if family == "ggml":
        return (f"weights.ggml.{vendor}", *card, *when("Ultra" in gpu.name, "weights.two_dies"))
    if family == "lean" and vendor == "apple":
        return ("weights.mlx", *when("Ultra" in gpu.name, "weights.two_dies"))
    slow_kernel = setup.format.kernel in ("w4a16", "w8a16") and (capability < 7.5 or not setup.build.has_marlin)
    return (
        f"weights.{family}",
        *card,
        *when(has_hbm(gpu), "weights.hbm"),
        *when(setup.format.kernel != "full", f"weights.{family}.packed"),
        *when(vendor in ("amd", "intel"), "weights.other_vendor"),
        *when(family == "server" and slow_kernel, "weights.before_marlin"),
        *when(setup.format.kernel in ("bnb4", "bnb8"), "weights.bitsandbytes"),
    )


def _is_low_power(gpu: Gpu) -> bool:
    return gpu.kind == "server" and (gpu.tdp_watts or 999) <= 75
