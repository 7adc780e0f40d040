"""Reads what Copy gives on the Performance page of Windows' Task Manager, in English or Chinese.

Its load is often that of the 3D engine alone, which is near 0 while CUDA works. So a low load proves nothing.

Example:

    GPU 0
        NVIDIA GeForce RTX 4060
        Utilization    98%
        Dedicated GPU memory    7.8/8.0 GB
        Shared GPU memory    3.1/15.9 GB

gives `os = "windows"`, `gpu.util = 98` and `pattern.shared_memory_used = True`.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from diagnostics.readers.line_patterns import Found, Output, says, to_number
from diagnostics.readers.printed_names import is_integrated, listed_gpu
from diagnostics.readers.tools.cards import HARD_AT_WORK_PERCENT, SMALLEST_MODEL_GB
from kb.language.evidence import Reading
from kb.language.patterns import regex

SHARED = ("Shared GPU memory {}/{} GB", "共享 GPU 内存 {}/{} GB")
DEDICATED = ("Dedicated GPU memory {}/{} GB", "专用 GPU 内存 {}/{} GB")
LOAD = ("Utilization {}%", "Utilisation {}%", "利用率 {}%")
TEMPERATURE = ("GPU Temperature {}", "GPU 温度 {}")
NAME = regex(r"(?m)^[ \t]*((?:NVIDIA|AMD|Intel|Radeon)\b[^\n:,]{1,60})$")
BLOCK = 400  # characters from a GPU's name to its shared memory
SPILLED_GB = 0.5  # Windows always keeps a little in shared memory
NEARLY_FULL = 0.85  # with more room than this, shared memory holds what the engine meant to keep in RAM


@dataclass(frozen=True)
class Panel:
    name: str
    shared: Found
    dedicated: Found | None
    load: Found | None
    temperature: Found | None

    @property
    def shares_memory(self) -> bool:
        return listed.shares_memory if (listed := listed_gpu(self.name)) else is_integrated(self.name)

    @property
    def used_gb(self) -> float:
        return self.dedicated.number() if self.dedicated else 0

    @property
    def is_busy(self) -> bool:
        return self.load is not None and self.load.number() >= HARD_AT_WORK_PERCENT


def read(log: Output) -> Iterator[Reading]:
    yield from _memory(log)
    if not (panels := list(_panels(log))):
        return
    yield from panels[0].shared.says({"os": None if log.has("WSL", "wsl") else "windows"})
    cards = [panel for panel in panels if not panel.shares_memory]
    main = max(cards or panels, key=lambda panel: panel.used_gb)
    if len(cards or panels) == 1 and listed_gpu(main.name):  # one of several cards says nothing of those in use
        yield from says(main.name, {"gpu.name": main.name if cards else None})
    if cards and main.used_gb < SMALLEST_MODEL_GB:
        for panel in panels:
            if panel.shares_memory and panel.is_busy and panel.shared.number() > SMALLEST_MODEL_GB:
                yield from panel.shared.says({"gpu.integrated_in_use": True})
    if main.load and main.is_busy:
        yield from main.load.says({"gpu.util": main.load.number()})
        if main.temperature:
            yield from main.temperature.says({"gpu.temperature": main.temperature.number()})
    if cards:
        yield from _spill(main)


def _spill(card: Panel) -> Iterator[Reading]:
    is_spilled = card.shared.number() > SPILLED_GB
    if not card.dedicated:
        yield from card.shared.says({"pattern.shared_memory_used": is_spilled})
    elif card.used_gb >= SMALLEST_MODEL_GB:  # with no model loaded, nothing can have spilled yet
        yield from card.dedicated.says({"gpu.vram_used_gb": card.used_gb})
        if not is_spilled or card.used_gb >= NEARLY_FULL * card.dedicated.number(2):
            yield from card.shared.says({"pattern.shared_memory_used": is_spilled})


def _panels(log: Output) -> Iterator[Panel]:
    start = 0
    for shared in log.all(*SHARED, most=16):
        start = max(start, shared.position - BLOCK)
        names = list(NAME.finditer(log.text, start, shared.position))
        above = log.between(names[-1].end() if names else start, shared.position)
        below = log.between(shared.position, shared.position + 100)
        if not shared.before.strip() and not shared.after.strip():  # in a sentence, it is the person's own account
            name = names[-1][1].strip() if names else ""
            yield Panel(name, shared, above.last(*DEDICATED), above.last(*LOAD), below.last(*TEMPERATURE))
        start = shared.match.end()


def _memory(log: Output) -> Iterator[Reading]:
    if not (used := log.last("In use (Compressed) {} GB", "使用中(已压缩) {} GB")):
        return
    panel = log.between(used.position - BLOCK, used.position + BLOCK)
    if free := panel.last("Available {} {word}", "可用 {} {word}"):
        free_gb = (to_number(free[1]) or 0) / (1024 if free[2] == "MB" else 1)
        is_full = free_gb < 0.05 * used.number()
        yield from free.says({"ram.available_gb": free_gb, "pattern.ram_full": is_full or None})
