"""The CPU and its RAM, from words such as "Dual EPYC 9654" and "24 channels DDR5-4800", or from a measurement."""

import re
from functools import lru_cache
from typing import NamedTuple

from diagnostics.speed.given import Given
from diagnostics.speed.hardware import Hardware
from diagnostics.speed.processors import EITHER_RAM, Processor, processor_named
from diagnostics.speed.setup import Certainty, Host
from kb.catalogue.spelling import fold
from kb.language.patterns import regex

_COUNTS = {
    **dict.fromkeys(("single", "one", "单", "單"), 1),
    **dict.fromkeys(("dual", "two", "双", "雙", "两"), 2),
    **dict.fromkeys(("triple", "three", "三"), 3),
    **dict.fromkeys(("quad", "four", "四"), 4),
    **dict.fromkeys(("hexa", "six", "六"), 6),
    **dict.fromkeys(("octa", "eight", "八"), 8),
    **dict.fromkeys(("twelve", "十二"), 12),
}
_COUNT = rf"(?<![\d.])(\d{{1,2}}|{'|'.join(_COUNTS)})"
CHANNELS = regex(rf"{_COUNT}[ -]?(?:(?:memory |ram )?channels?|ch\b|个?通道)", re.ASCII)
GENERATION = regex(r"(?<![a-z])(lp)?ddr([345])x?(?:[ @_-]{0,3}(\d{4})(?!\d| ?[gm]b))?")
SPEED = regex(r"(?<![\d.])(\d{4}) ?(?:mhz|mt/?s|频率)")
TWO_SOCKETS = regex(
    r"(?:\bdual|\btwo|(?<![\d.])2 ?[x*]|双路|雙路|两颗|2颗)[ -]?(?:amd |intel )?(?:epyc|xeon|e5|socket|cpu|霄龙|至强)"
    r"|双路|雙路|\b2[ -]sockets?\b|(?:epyc|xeon|e5)[\w -]{1,20}?(?: x|\*) ?2\b",
    re.ASCII,
)
STICKS = regex(
    r"(?<![\d.])(?P<count>\d{1,2}) ?[x*] ?(?P<each>\d{1,3}) ?gb?"
    r"|(?<![\d.])(?P<size>\d{1,3}) ?gb? ?[x*] ?(?P<times>\d{1,2})(?!\d)"
)
ONE_STICK = regex(r"(?:single|one|\b1) (?:\w+ )?(?:stick|dimm|module)|单条|单根|一根|一条")
_SIZE = regex(r"(?<![\d.])(\d{1,4}(?:\.\d{1,2})?) ?([gt])(?:i?b)?(?![a-z/])")
_MEASURED = regex(r"(?<![\d.])(\d{1,4}(?:\.\d{1,2})?) ?gi?b/s")
_CORES = regex(r"(?<![\d.])(\d{1,3})[ -]?(?:cores?\b|核|c/?\d{1,3}t\b)", re.ASCII)

_USUAL_SPEED = {"3": 1600, "4": 3200, "5": 5600}
_LOW_POWER_SPEED = {"3": 1866, "4": 4266, "5": 6400}
_LEAST_SPEED = {"3": 1000, "4": 1900, "5": 3600}  # under this, the figure is the clock, which is half of the rate
_GB_S_PER_MT_S = 0.008  # one channel has 64 bits
_MEASURED_SHARE = 0.75  # of the rated bandwidth, that a memory test reaches: an assumption
_CPU_SHARE_OF_UNIFIED, _MOST_FOR_UNIFIED_CPU = 0.8, 200  # the CPU's cores cannot draw all that the GPU can
_SERVER_FROM_GB = 257  # more than a desktop board takes
_FEWEST_USUAL_CORES = 4
_GB_S_PER_LANE_OF_PCIE_3 = 0.985


class Memory(NamedTuple):
    """What a description of RAM states."""

    total_gb: float | None
    speed: float | None  # MT/s
    usual_speed: float | None  # of its generation
    channels: int | None
    sticks: int | None
    measured_gb_s: float | None


@lru_cache(maxsize=256)
def memory_described(text: str) -> Memory:
    folded = fold(text[:500])
    generation, speed, channels = GENERATION.search(folded), SPEED.search(folded), CHANNELS.search(folded)
    low_power, kind, rate = generation.groups() if generation else (None, "", None)
    bare = re.search(r"(?<![\w.])([1-9]\d(?:00|33|66))(?![\w.]| ?[gm]b)", folded, re.ASCII) if generation else None
    rate = float(rate or (speed[1] if speed else bare[1] if bare else 0))
    sticks, size, measured = STICKS.search(folded), _SIZE.search(folded), _MEASURED.search(folded)
    count = int(sticks["count"] or sticks["times"]) if sticks else 1 if ONE_STICK.search(folded) else None
    total = float(size[1]) * (1024 if size[2] == "t" else 1) if size else 0
    if sticks and count:
        total = max(total, count * int(sticks["each"] or sticks["size"]))
    return Memory(
        total or (float(folded) if re.fullmatch(r"[0-9]{1,3}", folded) else None) or None,
        (rate * 2 if rate < _LEAST_SPEED.get(kind, 0) else rate) or None,
        (_LOW_POWER_SPEED if low_power else _USUAL_SPEED).get(kind),
        # Low-power RAM has narrow channels, so their count says little.
        (_COUNTS.get(channels[1]) or int(channels[1]) or None) if channels and not low_power else None,
        count or None,
        (float(measured[1]) or None) if measured else None,
    )


@lru_cache(maxsize=256)
def _cpu_described(text: str) -> tuple[Processor | None, int, float | None]:
    """The family, the sockets, and the cores of one socket where the text counts them."""
    folded = re.sub(r"\((?:r|tm)\)", "", fold(text[:500]))
    cores = _CORES.search(folded)
    return processor_named(folded), 2 if TWO_SOCKETS.search(folded) else 1, float(cores[1]) if cores else None


def read_host(given: Given, hardware: Hardware) -> Host:
    usual, name = Host(), given.text("cpu.name") or (given.text("gpu.name") if hardware.cpu_only else "")
    cpu, sockets, counted = _cpu_described(name)
    memory = memory_described(given.text("ram.description") or name)
    ram_gb = given.number("ram.total_gb") or memory_described(given.text("ram.description")).total_gb
    channels = _channels(memory, cpu, sockets, ram_gb)
    speed = memory.speed or _usual_speed(memory, cpu)
    gpu = hardware.variants[0] if hardware.variants else None
    certainty: Certainty
    if measured := given.number("ram.measured_bandwidth") or memory.measured_gb_s:
        bandwidth, certainty = measured / _MEASURED_SHARE, "partial"
    elif gpu and gpu.kind == "unified":
        bandwidth, certainty = min(gpu.bandwidth_gb_s * _CPU_SHARE_OF_UNIFIED, _MOST_FOR_UNIFIED_CPU), "partial"
    elif speed:
        sure = memory.speed and (memory.channels or memory.sticks or (cpu and cpu.channels <= 2)) and sockets == 1
        bandwidth, certainty = channels * speed * _GB_S_PER_MT_S, "stated" if sure else "partial"
    else:
        bandwidth, certainty = usual.bandwidth_gb_s * channels / 2, "unknown"
    cores = _stated_cores(given) or sockets * (counted or (cpu.cores if cpu else usual.cores * channels / 2))
    usable = given.number("cpu.usable_cores") or None
    return Host(
        bandwidth_gb_s=bandwidth,
        cores=min(cores, usable or cores),
        usable_cores=None if usable and _stated_cores(given) and usable >= cores else usable,
        sockets=sockets,
        channels=channels if memory.channels or memory.sticks else None,
        ram_gb=ram_gb or None,
        certainty=certainty,
        pcie_gb_s=_pcie_gb_s(given) or usual.pcie_gb_s,
    )


def _stated_cores(given: Given) -> float | None:
    """In a description, "2 cores" is more often those that are busy than all that the machine has."""
    cores = given.number("cpu.cores") or 0
    return cores if cores >= _FEWEST_USUAL_CORES or given.holds("measured.by_agent") else None


def _channels(memory: Memory, cpu: Processor | None, sockets: int, ram_gb: float | None) -> int:
    """Over all sockets. A stated count cannot pass the CPU's: four sticks on a desktop are still two channels."""
    most = (cpu.channels if cpu else 8 if (ram_gb or 0) >= _SERVER_FROM_GB or sockets > 1 else 2) * sockets
    if memory.channels is None:
        return min(memory.sticks or most, most)
    if cpu is None:
        return memory.channels
    return most if memory.channels == cpu.channels else min(memory.channels, most)


def _usual_speed(memory: Memory, cpu: Processor | None) -> float | None:
    """The CPU's usual RAM, unless the stated generation is another one."""
    if cpu and (memory.usual_speed is None or 0.74 < cpu.speed / memory.usual_speed < 1.2) and cpu.speed != EITHER_RAM:
        return cpu.speed
    return memory.usual_speed or (cpu.speed if cpu else None)


def _pcie_gb_s(given: Given) -> float | None:
    """An idle link drops to a low generation, so only the highest one counts."""
    generation, lanes = given.number("pcie.max_generation"), given.number("pcie.width")
    if not (generation or lanes):
        return None
    return _GB_S_PER_LANE_OF_PCIE_3 * 2.0 ** (min(generation or 4, 4) - 3) * min(max(lanes or 16, 1), 16)
