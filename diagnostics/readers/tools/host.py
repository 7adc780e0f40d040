"""Reads lscpu, free, vmstat and top.

Example:

    Core(s) per socket:  8
    Socket(s):           2

gives `cpu.cores = 16`.
"""

from collections.abc import Iterator
from itertools import takewhile
from statistics import median

from diagnostics.readers.line_patterns import Output, says, to_number
from diagnostics.readers.tools.processes import ENGINE, PYTHON
from kb.language.evidence import Reading
from kb.language.patterns import regex

SIZE = regex(r"([\d.,]{1,15})([KMGT]?)i?B?")
GB_PER_UNIT = {"K": 2**-20, "M": 2**-10, "G": 1, "T": 2**10}
SWAPPING_KB_PER_SECOND = 1000
BUSY_PROCESS_PERCENT = 50


def read(log: Output) -> Iterator[Reading]:
    if log.has("Core(s) per socket", "每个座的核数", "CPU family"):
        yield from _lscpu(log)
    yield from _free(log)
    yield from _vmstat(log)
    yield from _top(log)


def _lscpu(log: Output) -> Iterator[Reading]:
    for name in log.all("Model name: {rest}", "型号名称: {rest}", most=4):
        yield from name.says({"cpu.name": None if "BIOS" in name.before else name[1]})
    cores, sockets = log.last("Core(s) per socket: {}", "每个座的核数: {}"), log.number("Socket(s): {}", "座: {}")
    if cores and sockets:
        yield from cores.says({"cpu.cores": cores.number() * sockets})


def _free(log: Output) -> Iterator[Reading]:
    """Swap that is in use may have been filled long ago, so it does not show swapping."""
    if not (row := log.last("Mem: {rest}", "内存: {rest}")):
        return
    sizes = [size for cell in row[1].split() if (size := SIZE.fullmatch(cell))]
    if len(sizes) != 6 or not (total := to_number(sizes[0][1])):
        return
    # Without -h the unit is not shown. We take the only unit that gives a possible amount of RAM.
    plain = next((unit for unit in (1, 2**-10, 2**-20) if total * unit < 3000), 2**-30)
    total_gb, available_gb = (
        (to_number(size[1]) or 0) * GB_PER_UNIT.get(size[2], plain) for size in (sizes[0], sizes[5])
    )
    yield from row.says(
        {"ram.total_gb": total_gb, "ram.available_gb": None if log.has("-/+ buffers") else available_gb}
    )


def _table(log: Output, first_column: str) -> tuple[list[str], list[tuple[str, list[str]]]]:
    if not (header := log.last(first_column)):
        return [], []
    lines = log.text[header.position : header.position + 20_000].split("\n")[1:]
    names = header.line.split()
    rows = takewhile(
        lambda row: len(row[1]) >= len(names) and row[1][0].isdigit(), ((line, line.split()) for line in lines)
    )
    return names, list(rows)


def _vmstat(log: Output) -> Iterator[Reading]:
    names, rows = _table(log, "swpd")
    rows = rows[1:]  # the first is the average since the machine started
    if rows and "si" in names:
        swapped_in = median(to_number(cells[names.index("si")]) or 0 for _, cells in rows)
        yield from says(rows[-1][0], {"ram.swapping": swapped_in >= SWAPPING_KB_PER_SECOND})


def _top(log: Output) -> Iterator[Reading]:
    """The CPU use of an idle engine is not evidence."""
    names, rows = _table(log, "%CPU")
    for line, cells in rows if names[:1] == ["PID"] and "%CPU" in names else ():
        load = to_number(cells[names.index("%CPU")]) or 0
        if load >= BUSY_PROCESS_PERCENT and (ENGINE.search(cells[-1]) or PYTHON.search(cells[-1])):
            yield from says(line, {"cpu.process_percent": load})
