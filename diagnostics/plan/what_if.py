"""A what-if: keys of a case with other values, and the facts that hold after that change."""

import json
from collections.abc import Iterable, Mapping

from diagnostics import intake
from diagnostics.case import Case
from diagnostics.intake.keys import hint
from diagnostics.readers import fields
from diagnostics.speed import Setup, simulate
from diagnostics.speed.host import memory_described
from kb.catalogue import Catalogue
from kb.errors import because
from kb.schema.facts import Value

Facts = dict[str, Value]

KEPT_CONTEXT = "context.kept"  # what one request had before a what-if that removes or divides the setting
_OF_THE_FILE = ("model.path", "weights.dtype", "weights.loaded_gb", "quant.", "shape.file_gb")
_OF_THE_CARDS = ("parallel.tensor", "parallel.pipeline", "weights.device", "build.has_gpu")
# Each key, with the beginnings of the facts that no longer hold when it changes.
KEYS: dict[str, tuple[str, ...]] = {
    "gpu": ("gpu.", "pcie.", *_OF_THE_CARDS),
    "gpu_count": _OF_THE_CARDS,
    "other_vram_gb": (),
    "cpu": ("cpu.", "threads.", "ram.measured"),
    "ram": (),
    "model": ("model.", "shape.", "speculation.", *_OF_THE_FILE),
    "quantization": _OF_THE_FILE,
    "engine": ("engine", "flag:", "env:", "command.", "context.", "cache.", "parallel.", "speculation.", "offload."),
    "context": (),
    "concurrency": ("parallel.slots",),
    "prompt_tokens": (),
    "output_tokens": (),
}


def parse_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """From `KEY=VALUE`. Raises InputError."""
    parted = (pair.replace("＝", "=").partition("=") for pair in pairs)
    return checked({key.strip().lower().replace("-", "_"): value for key, _, value in parted})


def checked(what_if: Mapping[str, str]) -> dict[str, str]:
    """The values as a case would hold them, so without secrets. Raises InputError."""
    for key, value in what_if.items():
        if key not in KEYS:
            reason = because("what-if-key", name=key[:60])
            raise intake.InputError("both", first=reason, second=hint(key, KEYS))
        if not value.strip():
            raise intake.InputError("what-if-value", name=key)
    case = _as_case(what_if)
    values = {key: getattr(case, key) for key in what_if}
    return {key: f"{value:.10g}" if isinstance(value, float) else str(value or "") for key, value in values.items()}


def readable(asked: Mapping[str, str]) -> dict[str, str]:
    """A question that we misread is no error of the person's, so it is left out."""
    try:
        return checked(asked)
    except intake.InputError:
        return {}


def changed(facts: Facts, what_if: Mapping[str, str], now: Setup | None, catalogue: Catalogue) -> Facts:
    gone = tuple(start for key in what_if for start in KEYS[key])
    after = {fact: value for fact, value in facts.items() if not fact.startswith(gone)}
    new = {reading.fact: reading.value for reading in fields.read(_as_case(what_if))}
    if now and what_if.keys() & {"engine", "concurrency"} and (now.settings.context and "context.size" in facts):
        shared = now.runtime == "llama.cpp" and (now.settings.shared_cache or not now.settings.slots)
        after[KEPT_CONTEXT] = simulate(now).context / (now.workload.concurrency if shared else 1)
    if "model" in what_if and catalogue.find_formats(what_if["model"]):
        after.pop("format.name", None)
    elif "model" in what_if and now:
        after["format.name"] = "" if now.format.kernel == "mxfp4" else now.format.name
    if now and now.gpu and now.gpu.shares_memory and "gpu" in what_if:  # the RAM goes with such a machine
        after = {fact: value for fact, value in after.items() if not fact.startswith(("ram.", "cpu."))}
    if "gpu" in what_if and (match := catalogue.find_gpu(what_if["gpu"])):
        after["gpu.count"] = match.count or 1
        if match.variants[0].shares_memory:
            after = {fact: value for fact, value in after.items() if not fact.startswith(("ram.", "cpu."))}
    if "ram" in what_if:
        memory = memory_described(what_if["ram"])
        if memory.speed or memory.usual_speed or memory.channels or memory.measured_gb_s:
            after.pop("ram.measured_bandwidth", None)
        elif "ram.description" in after:  # more of the same RAM
            new.pop("ram.description")
    return after | new


def _as_case(what_if: Mapping[str, str]) -> Case:
    return intake.case_from_json(json.dumps(dict(what_if)))
