"""Simulates the setup that the person compares theirs with, to tell whether the difference is as it should be.

Example:

    Llama-3-8B Q4_K_M in llama.cpp gives 125 tok/s on an RTX 4090 and only 55 tok/s on an RTX 3060.

gives `comparison.differs = "gpu"` and `comparison.explained = True`.
"""

from collections.abc import Iterator, Mapping

from diagnostics.speed import estimate
from kb.catalogue import Catalogue
from kb.language.evidence import Reading
from kb.schema.facts import Value

OTHER_SETUP = {
    "gpu.name": "comparison.gpu",
    "gpu.count": "comparison.gpu_count",
    "model.name": "comparison.model",
    "format.name": "comparison.format",
    "engine": "comparison.engine",
}
# Without a model, two cards are compared on a common one.
COMMON_MODEL: dict[str, Value] = {"model.name": "Llama-3-8B", "format.name": "Q4_K_M", "engine": "llama.cpp"}
ALIKE = 1.12  # two runs of one setup differ by up to this much
CLEAR_LOSS = 1.25
SMALLER, LARGER = 1.6, 1.35  # how far the difference that was seen may be from the simulated one
# These say that speed was lost, which an expected or a tiny difference does not show.
LOSSES = frozenset(
    {"speed.before", "speed.elsewhere", "speed.times_slower"}
    | {f"pattern.{name}" for name in ("was_faster", "since_upgrade", "compares_versions", "other_engine_faster")}
    | {f"pattern.{name}" for name in ("one_machine_only", "since_hardware_change")}
)


def read(facts: Mapping[str, Value], catalogue: Catalogue) -> Iterator[Reading]:
    if not (facts.get("comparison.speed") and facts.get("speed.reported")):
        return
    seen = float(facts["comparison.speed"]) / float(facts["speed.reported"])
    yield Reading("comparison.ratio", seen, "derived")
    if 1 / ALIKE < seen < ALIKE:
        # Between cards, formats or settings, equal speeds are themselves the complaint.
        if facts.get("comparison.differs") in ("program", "version"):
            yield Reading("comparison.alike", True, "derived")
    elif seen > 1 and (simulated := _simulated_ratio(facts, catalogue)):
        yield Reading("comparison.expected_ratio", simulated, "derived")
        is_near = simulated >= ALIKE and simulated / SMALLER <= seen <= simulated * LARGER
        yield Reading("comparison.explained", is_near, "derived")
    elif seen >= CLEAR_LOSS and facts.get("comparison.differs") in (None, "program", "version", "setting"):
        yield Reading("comparison.explained", False, "derived")  # the same hardware and model can do better


def shows_no_loss(readings: list[Reading]) -> bool:
    return any(one.value for one in readings if one.fact in ("comparison.alike", "comparison.explained"))


def _simulated_ratio(facts: Mapping[str, Value], catalogue: Catalogue) -> float | None:
    """Only for other hardware, another model or a smaller format. A slow program or kernel is a cause to report."""
    own = {name: facts[name] for name in OTHER_SETUP if name in facts}
    changes = {name: facts[other] for name, other in OTHER_SETUP.items() if other in facts}
    if "model.params_b" not in facts and changes.keys() & {"gpu.name", "model.name", "format.name"} == {"gpu.name"}:
        own, changes = own | COMMON_MODEL, {"gpu.name": changes["gpu.name"]}
    if facts.get("model.fits_in_vram") is False or "gpu.bandwidth" not in facts:
        return None
    if "engine" not in own and facts.get("format.family") in (
        None,
        "gguf",
        "fp8",
    ):  # one engine runs both sides, and a range over all engines would blur the difference
        own["engine"] = "vllm" if facts.get("format.family") == "fp8" else "llama.cpp"
    mine, theirs = (estimate(setup, catalogue).facts for setup in (own, own | changes))
    is_smaller = float(theirs.get("format.bits", 99)) < float(mine.get("format.bits", 0))
    if not (changes.keys() & {"gpu.name", "model.name"} or is_smaller):
        return None
    speeds = [float(one["speed.expected"]) for one in (mine, theirs) if "speed.expected" in one]
    return speeds[1] / speeds[0] if len(speeds) == 2 else None
