"""Reads a Mac's own tools: system_profiler, Activity Monitor's memory figures and powermetrics. Also macmon.

A desktop alone keeps Apple's GPU active for much of the time, at its lowest clock. So only a high load counts as
work. The chips run above 90 °C when healthy, so only the system's own thermal pressure counts as heat.

Example:

    GPU HW active frequency: 648 MHz
    GPU HW active residency: 100.00% (389 MHz:   0% 648 MHz: 100% 1296 MHz:   0%)
    Current pressure level: Heavy

gives `gpu.clock_percent = 50` and `throttle.thermal = True`.
"""

import re
from collections.abc import Iterator

from diagnostics.readers.line_patterns import GB, Found, Output
from kb.language.evidence import Reading
from kb.language.patterns import regex

WORKING_PERCENT = 80
THROTTLED = ("Heavy", "Trapping", "Sleeping")
CHIP = regex(r"Apple M\d{1,2}(?: Pro| Max| Ultra)?")
# Swap may have been filled long ago. It counts only beside memory that is nearly all in use.
NEARLY_FULL, MUCH_SWAP = 0.85, 0.25  # of the RAM


def read(log: Output) -> Iterator[Reading]:
    found = [*_profile(log), *_powermetrics(log), *_macmon(log), *_activity_monitor(log)]
    yield from found
    if found:
        yield Reading("os", "macos", "log", found[0].line)


def _profile(log: Output) -> Iterator[Reading]:
    named = log.last("Chipset Model: {rest}", "芯片组型号: {rest}", "Chip: {rest}", "芯片: {rest}")
    if not named or not (chip := CHIP.fullmatch(named[1])):
        return
    # Under "Chip", the cores are the CPU's.
    is_gpu = named[0].startswith(("Chipset", "芯片组"))
    cores = log.between(named.position, named.position + 200).last("Total Number of Cores: {}", "核总数: {}")
    yield from named.says({"gpu.name": f"{chip[0]} {cores[1]}-core" if is_gpu and cores else chip[0]})
    if hardware := log.last("Chip: Apple", "芯片: Apple"):
        below = log.between(hardware.position, hardware.position + 200)
        yield from below.numbers({"ram.total_gb": ("Memory: {} GB", "内存: {} GB")})


def _powermetrics(log: Output) -> Iterator[Reading]:
    loads = log.all("GPU HW active residency: {}%", "GPU active residency: {}%", most=50)
    if busy := [load for load in loads if load.number() >= WORKING_PERCENT]:
        last = busy[-1]
        yield from last.says({"gpu.util": min(last.number(), 100)})
        steps = [int(mhz) for mhz in re.findall(r"(\d{3,4}) MHz:", last.after[:600])]
        clock = log.between(last.position - 60, last.position).last("active frequency: {} MHz")
        if clock and len(steps) > 1 and max(steps):
            yield from clock.says({"gpu.clock_percent": min(100 * clock.number() / max(steps), 100)})
    if pressure := log.last("Current pressure level: {word}"):
        is_cool = pressure[1] == "Nominal" and bool(busy)
        yield from pressure.says({"throttle.thermal": True if pressure[1] in THROTTLED else False if is_cool else None})


def _macmon(log: Output) -> Iterator[Reading]:
    """Its window, and the JSON of `macmon pipe`. The scaled ratio is the active one times the clock's share."""
    if chip := log.last("Apple M{text} ({text}+{}GPU {}GB)"):
        yield from chip.says({"gpu.name": f"Apple M{chip[1]} {chip[3]}-core", "ram.total_gb": chip.number(4)})
    if (load := log.last("GPU {}% @ {} MHz")) and chip and load.number() >= WORKING_PERCENT:
        yield from load.says({"gpu.util": min(load.number(), 100)})
    active, scaled = log.last('"gpu_active_ratio": {}'), log.number('"gpu_scaled_ratio": {}')
    if active and scaled and WORKING_PERCENT <= 100 * active.number() <= 100:
        yield from active.says({"gpu.util": 100 * active.number(), "gpu.clock_percent": 100 * scaled / active.number()})
    total, used = (log.number(f'"{key}": {{}}') for key in ("ram_total", "ram_usage"))
    if total and used and (swap := log.last('"swap_usage": {}')):
        yield from _memory(swap, total / GB, used / GB, swap.number() / GB)
    if chip and (ram := log.last("RAM {} / {} GB")) and (swap := log.last("SWAP {} / {} GB")):
        yield from _memory(swap, ram.number(2), ram.number(1), swap.number())


def _activity_monitor(log: Output) -> Iterator[Reading]:
    total = log.number("Physical Memory: {} GB", "物理内存: {} GB")
    used = log.number("Memory Used: {} GB", "已使用内存: {} GB")
    if total and used and (swap := log.last("Swap Used: {} {word}", "已使用的交换: {} {word}")):
        yield from _memory(swap, total, used, swap.number() if swap[2].startswith("GB") else 0)


def _memory(line: Found, total_gb: float, used_gb: float, swap_gb: float) -> Iterator[Reading]:
    is_full = used_gb >= NEARLY_FULL * total_gb and swap_gb >= MUCH_SWAP * total_gb
    return line.says({"ram.total_gb": total_gb, "pattern.ram_full": is_full or None})
