"""Reads the setup that the person compares theirs with: its speed, its names, and the one thing that differs.

Example:

    Ollama gives me 18 tok/s, while llama.cpp gives 100 tok/s.

gives `comparison.speed = 100` and `comparison.differs = "program"`.
"""

from collections.abc import Iterator

from diagnostics.readers.prose.engines import engine_readings
from diagnostics.readers.prose.places import Place, has, pattern
from diagnostics.readers.prose.quantities import Quantity
from diagnostics.readers.prose.rates import Rates, is_comparable
from diagnostics.readers.prose.setup import Names
from diagnostics.readers.prose.sides import Side, name_on
from kb.language.evidence import Reading
from kb.language.sentences import RELEASE

ENGINE_RELEASE = rf"(?<![\d.])(?<!driver )(?<!cuda ){RELEASE.pattern}"
FLAG = r"(?<![\w-])(--?[a-z][a-z-]*)(?:[ =](\d+\b(?! ?t)))?"
WITHOUT = r"\bwithout\b|去掉|不加"
CLEARLY_SLOWER, FAR_APART = 1.25, 2


def read(rates: Rates, names: Names, figures: list[Quantity]) -> Iterator[Reading]:
    own = next((side for side in names.sides if side.figure == rates.reported), None)
    if own is None:
        return
    others = [side for side in names.sides if side is not own and is_comparable(side, own)]
    compared = [(side, _differences(own, side, names, figures)) for side in others]
    # Another person's figure counts only with the name of its setup.
    compared = [(side, found) for side, found in compared if found or not side.figure.is_others]
    if not compared:
        return
    other, differences = min(compared, key=lambda pair: len(pair[1]) or 9)
    if not differences:
        is_bare = not (rates.before or rates.elsewhere or any(map(_has_condition, (own, other))))
        if is_bare and max(own.slowness, other.slowness) > FAR_APART * min(own.slowness, other.slowness):
            yield other.reading("reading.open", "speeds")
        elif own.slowness >= CLEARLY_SLOWER * other.slowness and not names.changed:
            yield other.reading("comparison.speed", round(other.figure.value, 3))
        return
    yield other.reading("comparison.speed", round(other.figure.value, 3))
    yield other.reading("comparison.differs", next(iter(differences)) if len(differences) == 1 else "several")
    for kind, name in differences.items():
        if kind in ("gpu", "model", "format", "setting"):
            yield other.reading(f"comparison.{kind}", name)
        elif kind == "program":
            engines = (one.value for one in engine_readings(name, None, "prose") if one.fact == "engine")
            yield from (other.reading("comparison.engine", engine) for engine in engines)
    if "gpu-count" in differences:
        yield other.reading("comparison.gpu_count", float(differences["gpu-count"]))
    if own.slowness >= CLEARLY_SLOWER * other.slowness and not other.figure.is_others:
        yield from _first_suspect(own, other, differences, names, figures)


def _differences(own: Side, other: Side, names: Names, figures: list[Quantity]) -> dict[str, str]:
    """By kind, what the other side has in place of the person's own."""
    found = names.differences(own, other)
    mine, theirs = (names.count_on(side, figures) for side in (own, other))
    if mine and theirs and mine != theirs:
        found["gpu-count"] = str(theirs)
    versions = [name_on(side, names.sides, _releases(side)) for side in (own, other)]
    if "program" not in found and versions[0] and versions[1] and versions[0].text != versions[1].text:
        products = [_product(version) for version in versions if version]
        is_other_product = all(products) and products[0] != products[1]
        found |= {"program": products[1]} if is_other_product else {"version": versions[1].text}
    if not found and (flag := _changed_flag(own, other)):
        found["setting"] = flag
    return found


def _changed_flag(own: Side, other: Side) -> str | None:
    """The one flag that has two values, or that one side has and the other goes without."""
    mine, theirs = (dict(pattern(FLAG).findall(side.folded)) for side in (own, other))
    changed = {flag for flag in mine.keys() & theirs.keys() if mine[flag] != theirs[flag]}
    if not changed and has(WITHOUT, own.folded) != has(WITHOUT, other.folded):
        changed = {*mine, *theirs}
    return changed.pop() if len(changed) == 1 else None


def _releases(side: Side) -> list[Place]:
    return [Place(side.sentence, *found.span()) for found in pattern(ENGINE_RELEASE).finditer(side.sentence.folded)]


def _product(version: Place) -> str:
    """The capitalised word before a version, which names a program that we may not know."""
    found = pattern(r"\b([A-Z][\w.]{2,}) $").search(version.sentence.original, 0, version.start)
    return (
        found[1]
        if found and not has(r"(?i)^(?:with|version|release|build|under|since|from|but|and)$", found[1])
        else ""
    )


def _has_condition(side: Side) -> bool:
    """Whether any word says when this speed was seen."""
    words = r"\b(?:with|without|when|if|after|at|on|in|for|using|only|first|then|now|to|sometimes|peak|max)\b|--?[a-z]"
    return has(rf"{words}|[时后前用开关只才到]", side.folded)


def _first_suspect(
    own: Side, other: Side, differences: dict[str, str], names: Names, figures: list[Quantity]
) -> Iterator[Reading]:
    """The patterns that the one difference shows, and those that it disproves."""
    if list(differences) == ["program"]:
        yield other.reading("pattern.other_engine_faster", True)
        yield other.reading("pattern.compares_versions", False)
    elif list(differences) == ["gpu-count"] and (names.count_on(own, figures) or 0) > int(differences["gpu-count"]):
        yield own.reading("pattern.more_gpus_slower", True)
        yield own.reading("speed.times_slower", round(own.slowness / other.slowness, 2))
    elif list(differences) == ["setting"]:
        yield own.reading("pattern.setting_slower", True)
        yield other.reading("speed.elsewhere", round(other.figure.value, 3))
    elif list(differences) == ["format"] and names.has_fewer_bits(own, other):
        yield own.reading("pattern.quantized_slower", True)
