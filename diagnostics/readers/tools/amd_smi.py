"""Reads amd-smi: its table (ROCm 7 and later), `monitor`, `metric` and `static`.

Example:

    | 0000:2d:00.0  AMD Radeon RX 9070 XT | 6 %      62 °C   0           189/266 W |
    |   0       0     N/A             N/A | 100 %   29.8 %          11541/16304 MB |

gives `gpu.name = "AMD Radeon RX 9070 XT"`, `gpu.util = 100` and `gpu.power_limit_watts = 266`.
"""

from collections.abc import Iterator
from itertools import pairwise

from diagnostics.readers.line_patterns import Output, to_number
from diagnostics.readers.tools import amd_cards
from diagnostics.readers.tools.amd_cards import MOST_ROWS, Row
from kb.language.evidence import Reading
from kb.language.patterns import regex

VALUE = r"(N/A|[\d.]{1,9})"
TABLE_ROWS = regex(
    rf"\| ?[\da-f]{{4}}:[\da-f]{{2}}:[\da-f]{{2}}\.\d +\.*+([^|\n]{{1,40}}?) *\| *{VALUE}(?: %)? +{VALUE}(?: .?C)? +\S+"
    rf" +{VALUE}(?:/{VALUE} W)? *\|\s+\| *(\d{{1,3}}) [^|\n]{{1,40}}\|"
    rf" *{VALUE} [^|\n]{{1,40}}? (\d{{1,7}})/(\d{{1,7}}) MB"
)
CELL = regex(r"N/A(?: Mb/s)?|\d[\d.]{0,12}(?:/ {0,4}[\d.]{1,9})?(?: ?(?:W|.?C|%|MHz|[MG]B|Mb/s))?")
COLUMNS = {
    **dict.fromkeys(("GPU_T", "GPU_TEMP"), "spot"),
    **dict.fromkeys(("GFX_CLK", "GFX_CLOCK"), "clock"),
    **dict.fromkeys(("GFX%", "GFX_UTIL"), "load"),
    "POWER": "watts",
    "PWR_CAP": "limit",
    "VRAM_USED": "used_gb",
    "VRAM_TOTAL": "total_gb",
}
LISTED = {
    "load": "GFX_ACTIVITY: {} %",
    "memory_load": "UMC_ACTIVITY: {} %",
    "watts": " SOCKET_POWER: {} W",
    "edge": "EDGE: {}",
    "spot": "HOTSPOT: {}",
    "used_gb": "USED_VRAM: {} MB",
    "total_gb": "TOTAL_VRAM: {} MB",
}


def read(log: Output) -> Iterator[Reading]:
    return amd_cards.readings([*_table(log), *_monitor(log), *_lists(log)])


def _table(log: Output) -> Iterator[Row]:
    for end in log.all(" MB |", most=MOST_ROWS):
        near = log.text[max(0, end.position - 200) : end.match.end()]
        for found in list(TABLE_ROWS.finditer(near))[-1:]:
            name, memory_load, spot, watts, limit, card, load, used, total = found.groups()
            upper, lower = found[0].split("\n")[0], found[0].split("\n")[-1]
            row = Row(int(card), {}, (name, upper), lacks_power_limit=not to_number(limit))
            row.add(upper, memory_load=to_number(memory_load), spot=to_number(spot))
            row.add(upper, watts=to_number(watts), limit=to_number(limit))
            row.add(lower, load=to_number(load), used_gb=int(used) / 1024, total_gb=int(total) / 1024)
            yield row


def _monitor(log: Output) -> Iterator[Row]:
    """Its columns depend on the version and the options."""
    for header in log.all("GFX%", "GFX_UTIL", most=20):
        names = header.line.split()
        for line in amd_cards.lines_below(header):
            cells = CELL.findall(line[:400])
            if "GPU" not in names or len(cells) != len(names):
                break
            yield _monitored(line, dict(zip(names, cells, strict=True)))


def _monitored(line: str, cells: dict[str, str]) -> Row:
    row = Row(int(to_number(cells["GPU"]) or 0), {}, lacks_power_limit=cells.get("PWR_CAP") == "N/A")
    for column, key in COLUMNS.items():
        if (value := to_number(cells.get(column))) is not None:
            row.add(line, **{key: value / 1024 if cells[column].endswith("MB") else value})
    used, _, total = cells.get("VRAM_USAGE", "").partition("/")
    row.add(line, used_gb=to_number(used), total_gb=to_number(total))
    return row


def _lists(log: Output) -> Iterator[Row]:
    """`metric` and `static` each print one block for a card."""
    if not log.has("GFX_ACTIVITY:", "MARKET_NAME:", "USED_VRAM:"):
        return
    heads = [one for one in log.all("GPU: {}", most=MOST_ROWS) if not one.before.strip() and not one.after.strip()]
    starts = [(int(one.number()), one.position) for one in heads] or [(0, log.start)]
    rows: dict[int, Row] = {}
    for (card, start), (_, end) in pairwise([*starts, (0, log.end)]):
        block, row = log.between(start, end), rows.setdefault(card, Row(card, {}))
        if name := block.last("MARKET_NAME: {rest}"):
            row.name = (name[1], name.line)
        for key, shape in LISTED.items():
            is_limit = key == "watts" and block.has("LIMIT:\n")  # `static` gives the limit the same name
            if not is_limit and (found := block.last(shape)):
                row.add(found.line, **{key: found.number() / (1024 if key.endswith("_gb") else 1)})
    yield from rows.values()
