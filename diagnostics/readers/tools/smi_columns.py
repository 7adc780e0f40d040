"""Reads the forms of nvidia-smi that have a header and a row for each sample: `--format=csv` and `dmon`.

Example:

    name, utilization.gpu [%], power.draw [W]
    NVIDIA L4, 95 %, 70.00 W

gives `gpu.util = 95` and `gpu.power_watts = 70`.
"""

import re
from collections.abc import Iterator

from diagnostics.readers.line_patterns import Found, Output, to_number
from diagnostics.readers.tools.cards import Sample
from diagnostics.readers.tools.processes import Process
from diagnostics.readers.tools.smi_query import Field, add_field, gb_of_mib, is_active, state
from kb.language.patterns import regex

MOST_READ = 60_000  # characters after a header
HEADERS = (
    "utilization.gpu",
    "memory.used",
    "memory.total",
    "power.draw",
    "power.limit",
    "temperature.gpu",
    "clocks.",
    "_reasons.",
    "pcie.link.",
    "used_gpu_memory",
    "used_memory",
)
CSV: dict[str, Field] = {
    "name": ("gpu.name", str),
    "pstate": ("gpu.performance_state", state),
    "compute_cap": ("gpu.measured_capability", to_number),
    "utilization.gpu": ("gpu.util", to_number),
    "utilization.memory": ("gpu.memory_util", to_number),
    "memory.used": ("gpu.vram_used_gb", gb_of_mib),
    "memory.total": ("gpu.vram_total_gb", gb_of_mib),
    "temperature.gpu": ("gpu.temperature", to_number),
    "power.default_limit": ("gpu.default_power_limit_watts", to_number),
    "pcie.link.gen.max": ("pcie.max_generation", to_number),
    "pcie.link.width.current": ("pcie.width", to_number),
    "pcie.link.width.max": ("pcie.max_width", to_number),
    "reasons.gpu_idle": ("idle", is_active),
    "reasons.applications_clocks_setting": ("throttle.clock_setting", is_active),
    "reasons.sw_power_cap": ("throttle.power_cap", is_active),
    "reasons.hw_slowdown": ("throttle.hardware", is_active),
    "reasons.hw_power_brake_slowdown": ("throttle.power_brake", is_active),
    **dict.fromkeys(("reasons.hw_thermal_slowdown", "reasons.sw_thermal_slowdown"), ("throttle.thermal", is_active)),
    **dict.fromkeys(("power.draw", "power.draw.average", "power.draw.instant"), ("gpu.power_watts", to_number)),
    **dict.fromkeys(("power.limit", "enforced.power.limit"), ("gpu.power_limit_watts", to_number)),
    **dict.fromkeys(("pcie.link.gen.current", "pcie.link.gen.gpucurrent"), ("pcie.generation", to_number)),
    **dict.fromkeys(("clocks.sm", "clocks.gr", "clocks.graphics"), ("gpu.clock_mhz", to_number)),
    **dict.fromkeys(("clocks.max.sm", "clocks.max.gr", "clocks.max.graphics"), ("max_clock", to_number)),
    **dict.fromkeys(("clocks.mem", "clocks.memory"), ("memory_clock", to_number)),
    **dict.fromkeys(("clocks.max.mem", "clocks.max.memory"), ("max_memory_clock", to_number)),
}
REASON_BITS = {
    "idle": 0x1,
    "throttle.clock_setting": 0x2,
    "throttle.power_cap": 0x4,
    "throttle.hardware": 0x8,
    "throttle.thermal": 0x20 | 0x40,
    "throttle.power_brake": 0x80,
}
DMON: dict[str, Field] = {
    "pwr": CSV["power.draw"],
    "gtemp": CSV["temperature.gpu"],
    "temp": CSV["temperature.gpu"],
    "sm": CSV["utilization.gpu"],
    "mem": CSV["utilization.memory"],
    "pclk": CSV["clocks.sm"],
    "fb": CSV["memory.used"],
    "rxpci": ("pcie.rx_mb_s", to_number),
}
SPELLING = regex(r" ?\[.{0,9}\]|clocks_(?:event|throttle)_|(?<=clocks\.)current\.")

Row = tuple[str, dict[str, str]]


def read(log: Output) -> tuple[list[Sample], list[Process]]:
    rows = list(_csv_rows(log))
    processes = [
        Process(
            0, row.get("pid", str(number)), "C", row.get("process_name") or row.get("name", ""), gb_of_mib(used), line
        )
        for number, (line, row) in enumerate(rows)
        if (used := row.get("used_gpu_memory") or row.get("used_memory"))
    ]
    samples = [_sample(line, row, CSV) for line, row in rows if not {"used_gpu_memory", "used_memory"} & set(row)]
    return samples + [_sample(line, row, DMON) for line, row in _dmon_rows(log)], _on_one_card(processes)


def _on_one_card(processes: list[Process]) -> list[Process]:
    """This list does not say which card a process is on, and an engine has one of the same size on each."""
    sizes = [process.gb or 0 for process in processes]
    is_spread = sum(size > 0.9 * max(sizes) for size in sizes) > 1
    return [] if is_spread else processes


def _sample(line: str, row: dict[str, str], fields: dict[str, Field]) -> Sample:
    sample = Sample(int(to_number(row.get("index") or row.get("gpu")) or 0))
    for name, text in row.items():
        if name in fields:
            add_field(sample, fields[name], text, line)
    if re.fullmatch(r"0x[0-9A-Fa-f]{1,16}", mask := row.get("reasons.active", "")):
        sample.add(line, {fact: bool(int(mask, 16) & bits) for fact, bits in REASON_BITS.items()})
    return sample


def _lines_after(found: Found) -> list[str]:
    return found.match.string[found.position : found.position + MOST_READ].split("\n")[1:]


def _csv_rows(log: Output) -> Iterator[Row]:
    """With `noheader`, the command names the columns. A spreadsheet may have changed the separator."""
    headers = {found.position - len(found.before): found for found in log.all(*HEADERS, most=24)}
    for found in headers.values():
        header = found.before + found[0] + found.after[:1000]
        if asked := re.search(r"--query-(?:gpu|compute-apps)[= ](\S+)", header):
            header = asked[1].strip("\"'")
        separator = max(",;\t", key=header.count)
        names = [SPELLING.sub("", name).lower() for name in _cells(header, separator)]
        if not any(name.startswith(("reasons.", "used_")) or (name in CSV and "." in name) for name in names):
            continue
        for line in _lines_after(found):
            if not (cells := _cells(line, separator)):
                continue
            if any(mark in line for mark in HEADERS) or len(cells) != len(names) or not _is_data(names, cells):
                break
            yield line, dict(zip(names, cells, strict=True))


def _cells(line: str, separator: str) -> list[str]:
    cells = line.rstrip(separator + " ").split(separator)
    return [cell.strip('" ') for cell in cells] if any(cells) else []


def _is_data(names: list[str], cells: list[str]) -> bool:
    measured = (cell for name, cell in zip(names, cells, strict=True) if "." in name or "memory" in name)
    return all(
        re.fullmatch(r"[\d.,]+ ?(?:%|W|MiB|MHz)?|0x\w+|(?:Not )?Active|\[?N/A\]?|\[.*\]", cell) for cell in measured
    )


def _dmon_rows(log: Output) -> Iterator[Row]:
    for found in log.all("# gpu {rest}", most=24):
        names = ["gpu", *found[1].split()]
        for line in _lines_after(found) if "pid" not in names else ():  # pmon's rows are processes
            cells = line.split()
            if len(cells) == len(names) and cells[0].isdigit():
                yield line, dict(zip(names, cells, strict=True))
            elif not line.startswith("# Idx"):
                break
