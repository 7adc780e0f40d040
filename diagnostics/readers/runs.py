"""Brings the runs of a case, the earliest first, to one present state. The run before it gives the earlier speed.

Example:

    RTX 4080, 6 tok/s. Update: after adding -ngl 99 I get 118 tok/s.

gives `speed.reported = 118`, `speed.before = 6` and `gpu.name = "RTX 4080"`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from diagnostics.case import Case
from diagnostics.intake import Run
from diagnostics.readers import commands, logs
from diagnostics.readers.logs.starts import latest_and_earlier
from kb.language.evidence import Reading, settle

# What stays true from run to run, unless a later one says otherwise.
LASTING = re.compile(
    r"gpu\.(?:name|count|vram_total_gb|measured_\w+)|model\.name|format\.name|engine.*|os|cpu\.(?:name|cores)|shape\..*"
    r"|app\.(?:name|client)"
    r"|ram\.(?:total_gb|description)|driver\.version|request\.(?:prompt_tokens|output_tokens|concurrency|context)"
)
# What a new name makes untrue.
GOES_WITH = {"engine": ("engine.", "format.", "app.name"), "model.name": ("shape.",), "gpu.name": ("gpu.",)}
MEASURES = (("speed.reported", "speed.logged"), ("first_token.seconds",), ("request.seconds",))
CHANGED = 1.25
MOVED_ON = re.compile(r"(?i)\b(?:now|after|switch\w*|mov\w+|chang\w+|replac\w+|upgrad\w+|bought)\b|现在|[换改]|后")
SIZE = re.compile(r"(?i)(?<![a-z\d.])\d+(?:\.\d+)?b(?![a-z\d])")
SETTING_SOURCES = ("command", "code")


class Continued(Case):
    """One of a case's `runs`, as a case of its own."""

    carried: tuple[Reading, ...] = ()  # what still holds from the runs before it
    asked: frozenset[str] = frozenset()  # the questions of those runs that are not asked again


class State(NamedTuple):
    run: Run  # the texts that still count
    readings: list[Reading]


Reader = Callable[[Run, bool], Iterable[Reading]]  # the flag says that an earlier run gave a speed


def present_state(runs: Sequence[Run], read: Reader) -> State:
    state = _read(runs[0], read, follows_speed=False)
    carried: list[Reading] = []
    for run in runs[1:]:
        known = settle([*state.readings, *carried])
        later = _read(run, read, follows_speed=_speed(known) is not None)
        later = later._replace(readings=[_in_family(reading, known) for reading in later.readings])
        if _replaces(later, known):
            state, carried = later, list(carried_over(known, settle(later.readings)))
        else:  # it only adds to the account
            state = _read(state.run + run, read, follows_speed=bool(carried))
    stated = {reading.fact for reading in state.readings}
    return State(state.run, [*state.readings, *(reading for reading in carried if reading.fact not in stated)])


def _read(run: Run, read: Reader, follows_speed: bool) -> State:
    """A second start of the engine in the output is a later run too."""
    text, earlier = latest_and_earlier(run.text)
    if earlier:
        run = replace(run, text=text, output=latest_and_earlier(run.output)[0], typed=latest_and_earlier(run.typed)[0])
    readings = list(read(run, follows_speed))
    if earlier:
        then, now = settle(logs.read(earlier)), settle(readings)
        readings += [reading for reading in _lasting(then, now) if reading.fact not in now]
        if "speed.logged" in now and not differs("model.name", then, now):
            readings += _as_before(then)
    return State(run, readings)


def _in_family(reading: Reading, known: Mapping[str, Reading]) -> Reading:
    """After "qwen3:32b", a later "8b" is "qwen3:8b"."""
    if reading.fact != "model.name" or "model.name" not in known or not SIZE.fullmatch(str(reading.value)):
        return reading
    earlier = str(known["model.name"].value)
    size = SIZE.search(earlier)
    if size and size[0].lower() == str(reading.value).lower():
        return replace(reading, value=earlier)
    return replace(reading, value=earlier[: size.start()] + str(reading.value)) if size else reading


def _replaces(later: State, known: Mapping[str, Reading]) -> bool:
    """It has a clearly different measurement or a new launch command, and is no comparison with another setup."""
    now = settle(later.readings)
    if any(differs(name, known, now) for name in GOES_WITH) and not MOVED_ON.search(later.run.words):
        return False
    for facts in MEASURES:
        old, new = _figure(known, facts), _figure(now, facts)
        if old and new:
            return max(old, new) >= CHANGED * min(old, new) or "command.whole" in now
    return _speed(now) is not None and bool(MOVED_ON.search(later.run.words)) and bool(_flags(now))


def carried_over(then: Mapping[str, Reading], now: Mapping[str, Reading]) -> Iterator[Reading]:
    yield from _lasting(then, now)
    if not any(differs(name, then, now) for name in ("gpu.name", "model.name")):
        yield from _as_before(then)
    # The other settings still hold only if the later run names the ones that were changed.
    if (changed := _flags(now)) and "command.whole" not in now and not differs("engine", then, now):
        old = {name.removeprefix("flag:"): then[name].value for name in changed if name in then}
        engine = str(then["engine.name"].value) if "engine.name" in then else ""
        undone = {reading.fact for reading in commands.settings(engine, old, {}, "command", "")}
        yield from (one for one in then.values() if one.source in SETTING_SOURCES and one.fact not in undone)


def _lasting(then: Mapping[str, Reading], now: Mapping[str, Reading]) -> Iterator[Reading]:
    gone = tuple(prefix for name, prefixes in GOES_WITH.items() if differs(name, then, now) for prefix in prefixes)
    return (one for one in then.values() if LASTING.fullmatch(one.fact) and not one.fact.startswith(gone))


def _as_before(then: Mapping[str, Reading]) -> list[Reading]:
    return [replace(then[fact], fact="speed.before") for fact in MEASURES[0] if fact in then][:1]


def _flags(readings: Mapping[str, Reading]) -> list[str]:
    return [name for name in readings if name.startswith("flag:")]


def _figure(readings: Mapping[str, Reading], facts: Iterable[str]) -> float | None:
    return next((float(readings[fact].value) for fact in facts if fact in readings), None)


def _speed(readings: Mapping[str, Reading]) -> float | None:
    return _figure(readings, MEASURES[0])


def differs(fact: str, then: Mapping[str, Reading], now: Mapping[str, Reading]) -> bool:
    """Both name it, and neither name is part of the other."""
    if fact not in then or fact not in now:
        return False
    short, long = sorted((re.sub(r"[\W_]", "", str(one[fact].value).lower()) for one in (then, now)), key=len)
    return short not in long
