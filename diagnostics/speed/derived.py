"""The facts of kb/data/facts/derived.yaml. None stands for unknown."""

from collections.abc import Iterable
from dataclasses import replace

from diagnostics.speed.configured import Configured
from diagnostics.speed.constants import Constants
from diagnostics.speed.forecast import Forecast, best_speed, without_faults
from diagnostics.speed.given import Given
from diagnostics.speed.hardware import Hardware
from diagnostics.speed.memory import could_fit
from diagnostics.speed.setup import GGML, GIB, Setup
from diagnostics.speed.simulation import simulate
from diagnostics.speed.situation import Situation
from diagnostics.speed.sizes import cache_bits, cache_bytes, weights_of
from kb.catalogue import Catalogue, Format, Model
from kb.schema.facts import Value

Derived = dict[str, Value | None]

_WEIGHTS_SHARE, _RESERVED_GB, _GB_PER_BILLION = 0.9, 0.9, 0.57  # for Q4_K_M, with a short context
_VENDORS = ("nvidia", "amd", "intel", "apple")
_FAMILY_BY_KERNEL = {"gguf": "gguf", "bnb4": "bnb4", "bnb8": "bnb8", "mlx": "mlx", "exl": "exl2", "mxfp4": "fp4"}
_FAMILY_BY_NAME = {name: name for name in ("fp32", "fp16", "bf16", "gptq", "awq", "fp8")} | {
    "w8a8": "int8",
    "nvfp4": "fp4",
}
_TOO_CLOSE = 0.06  # of the memory needed: our sizes are no more exact than this


def _largest_model(hardware: Hardware) -> float | None:
    if not hardware.memory_known or hardware.largest or hardware.variants[0].shares_memory:
        return None
    room = min(variant.vram_gb for variant in hardware.variants) * _WEIGHTS_SHARE - _RESERVED_GB
    return room * (hardware.count or 1) // _GB_PER_BILLION if room > _GB_PER_BILLION else None


def gpu_facts(hardware: Hardware) -> Derived:
    if not hardware.variants:
        return {}
    gpu, variants = hardware.variants[0], hardware.variants
    vendor = gpu.vendor.lower()
    return {
        "gpu.label": gpu.name if hardware.listed else None,
        "gpu.cards": float(hardware.count) if hardware.count else None,
        "gpu.vendor": vendor if vendor in _VENDORS else None,
        "gpu.capability": _agreed(variant.compute_capability for variant in variants),
        "gpu.vram_gb": _agreed(variant.vram_gb for variant in variants) if hardware.memory_known else None,
        "gpu.largest_model_b": _largest_model(hardware),
        "gpu.bandwidth": gpu.bandwidth_gb_s,
        "gpu.tdp_watts": gpu.tdp_watts,
        "gpu.laptop": gpu.kind == "laptop",
        "gpu.unified": gpu.shares_memory,
        "gpu.passive": gpu.kind == "server" if hardware.listed else None,
        "gpu.mixed_models": hardware.largest is not None or None,
        "gpu.virtual": hardware.virtual or None,
    }


def model_facts(situation: Situation) -> Derived:
    if situation.model is None:
        return {}
    model = situation.model.model
    return {
        "model.label": model.name,
        "model.params_b": model.params_b,
        "model.active_params_b": model.active_params_b,
        "model.layers": float(model.layers),
        "model.moe": bool(model.experts),
        "model.cache_kind": None if situation.model.estimated else _cache_kind(model),
    }


def _cache_kind(model: Model) -> str:
    if model.design in ("linear_attention", "half_layers"):
        return "hybrid"
    return "sliding" if model.sliding_window else "full"


def format_facts(situation: Situation) -> Derived:
    formats = situation.formats
    loaded = tuple(setup.format for setup in situation.setups)
    if loaded and not situation.format_assumed and loaded[0].kernel in ("gguf", "mxfp4"):
        formats = loaded  # implied by Ollama, by the model or by the size of the file
    if not formats:
        return {}
    bits = [entry.bits for entry in formats]
    return {
        "format.label": _agreed(entry.name for entry in formats),
        "format.bits": bits[0] if max(bits) < 1.3 * min(bits) else None,
        "format.family": _agreed(map(_family, formats)),
    }


def memory_facts(situation: Situation, given: Given, catalogue: Catalogue) -> Derived:
    if not situation.setups:
        return {}
    hardware, setup, context = situation.hardware, situation.setups[0], given.number("context.size")
    cache_share = cache_bits(setup.settings) / 16
    weights = None if situation.format_assumed else weights_of(setup).total / GIB
    setups = _least_favourable(situation, catalogue)
    one_card = replace(hardware, variants=(hardware.largest,)) if hardware.largest else hardware

    def as_run(cards: Hardware, options: Iterable[Setup], tokens: float | None = None) -> bool | None:
        """A narrower format than the one assumed might fit."""
        answer = _fit_on(cards, options, tokens)
        return None if answer is False and situation.format_assumed else answer

    return {
        "model.weights_gb": given.number("weights.loaded_gb") or weights,
        "model.cache_gb": cache_bytes(setup.model, context) * cache_share / GIB if context else None,
        "model.fits_in_vram": as_run(hardware, setups),
        "model.fits_with_context": as_run(hardware, setups, context * cache_share) if context else None,
        "model.fits_one_card": as_run(one_card, (replace(option, cards=1) for option in setups)),
        "model.fits_at_16_bits": _fit_on(hardware, _as(setups[-1], "bf16", catalogue)),
        "model.fits_at_4_bits": _fit_on(hardware, _as(setups[-1], "Q4_K_M", catalogue)),
    }


def _least_favourable(situation: Situation, catalogue: Catalogue) -> list[Setup]:
    """A format or a count of cards that was assumed because it fits proves nothing, so add the opposite case."""
    first = situation.setups[0]
    setups = list(situation.setups)
    if situation.format_assumed:
        setups += _as(first, "Q8_0" if first.runtime in GGML else first.model.native_format, catalogue)
    return [*setups, replace(setups[-1], cards=situation.hardware.count or 1)]


def speed_facts(forecast: Forecast, catalogue: Catalogue, constants: Constants) -> Derived:
    usual, setup = forecast.usual, forecast.usual.setup
    tokens = setup.workload.output_tokens
    alone = usual
    if setup.workload.concurrency > 1:
        alone = simulate(replace(setup, workload=replace(setup.workload, concurrency=1)), constants)
    one_engine = _agreed(option.setup.runtime for option in forecast.options)
    return {
        "speed.expected": forecast.expected,
        "speed.low": forecast.low,
        "speed.high": forecast.high,
        "speed.slow_below": forecast.slow_below,
        "speed.best": max(forecast.high, best_speed(setup, catalogue, constants)),
        "speed.limit": forecast.limit,
        "speed.expected_with_prompt": tokens / (tokens / forecast.expected + usual.all_prompts_seconds),
        "speed.prompt_expected": alone.prompt_speed,
        "speed.host_bound": _agreed(option.host_bound for option in forecast.options),
        "speed.gpu_busy_percent": 100 * usual.device_seconds / usual.step_seconds if setup.gpu and one_engine else None,
        "speculation.gain": forecast.speculation_gain,
    }


def configured_facts(configured: Configured, situation: Situation, observed: float | None) -> Derived:
    result, speed = configured.usual, configured.speed
    setup, settings, offload = result.setup, result.setup.settings, result.placement.offload
    sized = not (situation.format_assumed or situation.engine_assumed)
    by_hand = settings.gpu_layers is not None or settings.cpu_moe_layers or settings.cpu_ffn_layers
    offload_shown = setup.gpu and offload and (setup.seen or by_hand or settings.offload_gb)
    close = result.problem == "vram" and -result.placement.room_gb < _TOO_CLOSE * result.vram.total
    sure = sized and not close and (setup.card is None or situation.hardware.memory_known)
    stored = result.placement.weights
    in_ram = result.ram.weights * GIB - (stored.lookup if setup.runtime in GGML and setup.card else 0)
    facts: Derived = {
        "memory.vram_gb": result.vram.total if sized else None,
        "memory.ram_gb": result.ram.total if sized else None,
        "memory.offloaded_percent": max(100 * in_ram / stored.total, 0)
        if sized and offload
        else 0.0
        if sized
        else None,
        "setup.starts": result.starts if sure else None,
        "setup.fits": result.fits if sure else None,
        "setup.context": float(result.context) if sized else None,
        "setup.requests_held": float(result.requests_held) if sized else None,
        "setup.prompt_batch": float(settings.prompt_batch) if setup.runtime in GGML else None,
        "setup.one_slot_forced": setup.build.one_slot if setup.runtime == "ollama" else None,
        "speculation.method": settings.speculation.method if settings.speculation else None,
    }
    if speed is None:
        return facts
    return facts | {
        "speed.as_configured": speed,
        "speed.as_configured_low": configured.low,
        "speed.as_configured_high": configured.high,
        "speed.configured_gap": speed / observed if observed else None,
        "speed.with_offload": result.speed if offload_shown else None,
        "speed.ram_percent": 100 * result.ram_share,
        "speed.prompt_as_configured": result.prompt_speed,
        "first_token.as_configured": result.first_token_seconds,
    }


def host_facts(situation: Situation, given: Given, constants: Constants) -> Derived:
    """With them, what had to be guessed."""
    if not (situation.setups and situation.model):
        return {}
    setup = situation.setups[0]
    host = setup.host
    return {
        "speed.on_cpu": simulate(without_faults(replace(setup, gpu=None)), constants).speed,
        "ram.bandwidth": host.bandwidth_gb_s if host.certainty != "unknown" else None,
        "ram.channels": float(host.channels) if host.channels else None,
        "guessed.shape": situation.model.estimated and not given.number("shape.layers"),
        "guessed.engine": situation.engine_assumed,
        "guessed.format": situation.format_assumed,
        "guessed.ram": host.certainty == "unknown",
        "guessed.settings": not given.holds("command.whole") and setup.seen is None,
    }


def _agreed(values: Iterable[Value | None]) -> Value | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _family(entry: Format) -> str | None:
    return _FAMILY_BY_KERNEL.get(entry.kernel) or _FAMILY_BY_NAME.get(entry.name.partition("-")[0])


def _as(setup: Setup, format_name: str, catalogue: Catalogue) -> list[Setup]:
    return [replace(setup, format=entry, size_factor=1) for entry in catalogue.find_formats(format_name)]


def _fit_on(hardware: Hardware, setups: Iterable[Setup], context: float | None = None) -> bool | None:
    answers = {could_fit(replace(setup, gpu=gpu), context) for setup in setups for gpu in hardware.variants}
    if answers == {True}:
        return hardware.memory_known or None  # otherwise the catalogue holds only the largest option
    return False if answers == {False} else None
