"""Reads `nvidia-smi -q`, whole or a few of its lines, with or without their indentation.

Example:

    Clocks Event Reasons
        SW Thermal Slowdown               : Active

gives `throttle.thermal = True`.
"""

from collections.abc import Callable

from diagnostics.readers.line_patterns import Output, to_number
from diagnostics.readers.tools.cards import Sample
from diagnostics.readers.tools.processes import Process
from kb.language.patterns import regex
from kb.schema.facts import Value

MARKS = (
    "NVSMI LOG",
    "Product Name",
    "Performance State",
    "Clocks Event Reasons",
    "Clocks Throttle Reasons",
    "SW Power Cap",
    "Thermal Slowdown",
    "Power Brake Slowdown",
    "License Status",
    "Power Limit",
    "GPU Link Info",
    "Link Width",
    "GPU Current Temp",
    "FB Memory Usage",
)
MOST_READ = 400_000  # characters; a card takes 15,000
NEW_CARD = regex(r"GPU [0-9A-Fa-f]{4,8}:[0-9A-Fa-f]{2}:")


def is_active(text: str) -> bool | None:
    return {"Active": True, "Not Active": False}.get(text)


def gb_of_mib(text: str) -> float | None:
    size = to_number(text)
    return size and size / 1024


def state(text: str) -> float | None:
    return to_number(text.removeprefix("P"))


def _has_errors(text: str) -> bool | None:
    return True if to_number(text) else None


Field = tuple[str, Callable[[str], Value | None]]
# By name alone, or by "section/name" where several sections use one name.
FIELDS: dict[str, Field] = {
    "product name": ("gpu.name", lambda name: None if "Virtual" in name else name),  # the licensed product's name
    "performance state": ("gpu.performance_state", state),
    "idle": ("idle", is_active),
    "applications clocks setting": ("throttle.clock_setting", is_active),
    "sw power cap": ("throttle.power_cap", is_active),
    "hw slowdown": ("throttle.hardware", is_active),
    "hw thermal slowdown": ("throttle.thermal", is_active),
    "sw thermal slowdown": ("throttle.thermal", is_active),
    "hw power brake slowdown": ("throttle.power_brake", is_active),
    "gpu current temp": ("gpu.temperature", to_number),
    "power draw": ("gpu.power_watts", to_number),
    "average power draw": ("gpu.power_watts", to_number),
    "instantaneous power draw": ("gpu.power_watts", to_number),
    "power limit": ("gpu.power_limit_watts", to_number),
    "current power limit": ("gpu.power_limit_watts", to_number),
    "enforced power limit": ("gpu.power_limit_watts", to_number),
    "default power limit": ("gpu.default_power_limit_watts", to_number),
    "license status": ("gpu.licensed", lambda status: None if status == "N/A" else status.startswith("Licensed")),
    "gpu recovery action": ("gpu.faulty", lambda action: True if "Re" in action else None),
    "reset required": ("gpu.faulty", lambda answer: True if answer == "Yes" else None),
    "remapping failure occurred": ("gpu.faulty", lambda answer: True if answer == "Yes" else None),
    "volatile/dram uncorrectable": ("gpu.faulty", _has_errors),
    "pcie generation/max": ("pcie.max_generation", to_number),
    "pcie generation/current": ("pcie.generation", to_number),
    "link width/max": ("pcie.max_width", to_number),
    "link width/current": ("pcie.width", to_number),
    "rx throughput": ("pcie.rx_mb_s", lambda rate: (kilobytes := to_number(rate)) and kilobytes / 1000),
    "fb memory usage/total": ("gpu.vram_total_gb", gb_of_mib),
    "fb memory usage/used": ("gpu.vram_used_gb", gb_of_mib),
    "utilization/gpu": ("gpu.util", to_number),
    "utilization/memory": ("gpu.memory_util", to_number),
    "clocks/sm": ("gpu.clock_mhz", to_number),
    "clocks/memory": ("memory_clock", to_number),
    "max clocks/sm": ("max_clock", to_number),
    "max clocks/memory": ("max_memory_clock", to_number),
}
OTHER_POWER = ("module power readings", "gpu memory power readings")


def read(log: Output) -> tuple[list[Sample], list[Process]]:
    starts = [at for mark in MARKS if (at := log.text.find(mark)) >= 0]
    if not starts:
        return [], []
    start = log.text.rfind("\n", 0, max(0, min(starts) - 300)) + 1
    samples, processes = [Sample(0)], []
    cards: dict[str, int] = {}
    section, process = "", dict[str, str]()
    for line in log.text[start : start + MOST_READ].split("\n"):
        name, colon, value = (part.strip() for part in line[:200].partition(":"))
        name = name.lower()
        if NEW_CARD.match(line):
            samples.append(Sample(cards.setdefault(line, len(cards))))
        elif not colon:
            section = name or section
        elif name in ("process id", "type", "name"):
            process[name] = value
        elif name == "used gpu memory" and len(process) == 3:
            card = samples[-1].card
            processes.append(
                Process(card, process["process id"], process["type"], process["name"], gb_of_mib(value), line)
            )
        elif (field := FIELDS.get(f"{section}/{name}") or FIELDS.get(name)) and section not in OTHER_POWER:
            add_field(samples[-1], field, value, line)
    return [sample for sample in samples if sample.readings], processes


def add_field(sample: Sample, field: Field, text: str, line: str) -> None:
    fact, convert = field
    value = convert(text)
    if value is True:  # of two reasons that give one fact, the active one counts
        sample.readings.pop(fact, None)
    sample.add(line, {fact: value})
