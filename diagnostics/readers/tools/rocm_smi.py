"""Reads rocm-smi: its table, and the lines of its `--show` options.

Example:

    GPU  Temp (DieEdge)  AvgPwr  SCLK     MCLK     Fan  Perf  PwrCap  VRAM%  GPU%
    0    66.0c           247.0W  2310Mhz  1000Mhz  40%  auto  255.0W   61%   99%

gives `gpu.util = 99`, `gpu.temperature = 66` and `gpu.clock_mhz = 2310`.
"""

from collections.abc import Iterator

from diagnostics.readers.line_patterns import GB, Output, to_number
from diagnostics.readers.printed_names import listed_gpu
from diagnostics.readers.tools import amd_cards
from diagnostics.readers.tools.amd_cards import Row
from kb.language.evidence import Reading
from kb.language.patterns import regex

# Versions differ in the columns that stand before the temperature, and between the power and the clocks.
ROW = regex(
    r" *(?P<card>\d{1,3}) .{0,60}?(?<!\S)(?P<celsius>[\d.]{1,6}\S?[cC]|N/A) +(?P<watts>[\d.]{1,9}W|N/A) .{0,40}?"
    r"(?<!\S)(?P<clock>\d{1,5}Mhz|N/A|None) +\S+ +\S+ +[a-z_]+ +(?P<limit>\S+) +(?P<used>\S+) +(?P<load>\S+) *$"
)
SHOWN = {
    "Temperature (Sensor edge) (C)": "edge",
    "Temperature (Sensor junction) (C)": "spot",
    "Average Graphics Package Power (W)": "watts",
    "Current Socket Graphics Package Power (W)": "watts",
    "Max Graphics Package Power (W)": "limit",
    "GPU use (%)": "load",
    "GPU Memory Allocated (VRAM%)": "used_percent",
    "VRAM Total Memory (B)": "total_gb",
    "VRAM Total Used Memory (B)": "used_gb",
}


def read(log: Output) -> Iterator[Reading]:
    shown = _shown(log)
    rows = list(_table(log))
    for row in rows:
        if more := shown.get(row.card):
            row.name, row.values = more.name, more.values | row.values
    return amd_cards.readings(rows or list(shown.values()))


def _table(log: Output) -> Iterator[Row]:
    for header in log.all("PwrCap", most=16):
        lines = amd_cards.lines_below(header)
        sensor = "spot" if "Junction" in header.line + "".join(lines[:1]) else "edge"
        for line in lines:
            if "PwrCap" in line:
                break
            if found := ROW.match(line[:200]):
                values = {key: to_number(found[key]) for key in ("watts", "clock", "limit", "load")}
                row = Row(int(found["card"]), {}, lacks_power_limit=not values["limit"])
                row.add(line, used_percent=to_number(found["used"]), **values, **{sensor: to_number(found["celsius"])})
                yield row


def _shown(log: Output) -> dict[int, Row]:
    rows: dict[int, Row] = {}
    for found in log.all("GPU[{}] : {text}: {rest}"):
        card, label, value = int(found.number()), found[2], found[3]
        row = rows.get(card) or Row(card, {})
        if key := SHOWN.get(label):
            number = to_number(value)
            row.add(found.line, **{key: number and number / (GB if key.endswith("_gb") else 1)})
        elif label == "sclk clock level":
            row.add(found.line, clock=to_number(value.rpartition("(")[2]))
        elif label.lower() in ("card series", "card model") and not listed_gpu(row.name[0]):
            row.name = (value, found.line)
        if row.values or row.name[0]:
            rows[card] = row
    return rows
