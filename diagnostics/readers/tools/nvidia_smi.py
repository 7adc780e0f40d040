"""Reads nvidia-smi in all its forms, its errors, and the driver's errors.

Example:

    | NVIDIA-SMI 550.54.15    Driver Version: 550.54.15    CUDA Version: 12.4 |

gives `driver.version = "550.54.15"`.
"""

from collections.abc import Iterator

from diagnostics.readers.line_patterns import Output
from diagnostics.readers.tools import cards, smi_columns, smi_query, smi_table
from kb.language.evidence import Reading
from kb.language.patterns import regex
from kb.schema.facts import Value

SIGNS: dict[str, dict[str, Value | None]] = {
    "Failed to initialize NVML": {"gpu.init_failed": True},
    "t communicate with the NVIDIA driver": {"gpu.init_failed": True},
    "No devices were found": {"gpu.init_failed": True},
    "Unable to determine the device handle": {"gpu.faulty": True},
    "GPU is lost": {"gpu.faulty": True},
    "fallen off the bus": {"gpu.faulty": True},
    "GPU requires reset": {"gpu.faulty": True},
    "uncorrectable ECC error": {"gpu.faulty": True},
}
# Memory, NVLink, bus and firmware errors. The other numbers mostly blame a program.
HARDWARE_XIDS = (48, 62, 64, 74, 79, 92, 94, 95, 119, 120, 140)
MIG_MEMORY_SHARES: dict[float, float] = {1: 1 / 8, 2: 2 / 8, 3: 4 / 8, 4: 4 / 8, 7: 1}  # of a card with seven parts
TOPOLOGY_ROW = regex(r"\s*((?:(?:X|NV\d+|SYS|NODE|PHB|PXB|PIX|OK|[CGT]?NS)\b\s*){2,64})")


def read(log: Output) -> Iterator[Reading]:
    yield from log.signs(SIGNS)
    for xid in log.all("Xid (...): {},", most=50):
        yield from xid.says({"gpu.faulty": True if xid.number() in HARDWARE_XIDS else None})
    if driver := log.last("Driver Version : {word}", "Nvidia driver version : {word}"):
        yield from driver.says({"driver.version": driver[1] if driver[1][0].isdigit() else None})
    yield from _topology(log)
    yield from _mig_slice(log)
    queried, queried_processes = smi_query.read(log)
    listed, listed_processes = smi_columns.read(log)
    samples = [*queried, *smi_table.samples(log), *listed]
    processes = smi_table.processes(log) or queried_processes or listed_processes
    if samples or processes:
        yield from cards.readings(samples, processes)


def _mig_slice(log: Output) -> Iterator[Reading]:
    """From `nvidia-smi -L`. With slices of several sizes, it does not tell which one the engine has."""
    slices = log.all("MIG {}g.{word} Device", most=64)
    if len({one[1] for one in slices}) == 1:
        size = slices[0].number()
        share = size / 4 if log.has("NVIDIA A30 ", "RTX PRO") else MIG_MEMORY_SHARES.get(size)
        yield from slices[0].says({"gpu.mig_share": share})


def _topology(log: Output) -> Iterator[Reading]:
    """`topo -m` and `topo -p2p`. After the GPUs' columns come those of network cards."""
    rows = [
        (found, row[1].split()) for found in log.all("GPU{}", most=64) if (row := TOPOLOGY_ROW.match(found.after[:600]))
    ]
    count = len({found[1] for found, _ in rows})
    for found, cells in rows[-count:] if count > 1 else ():
        links = set(cells[:count]) - {"X"}
        if links & {"OK", "NS", "CNS", "GNS", "TNS"}:
            yield from found.says({"gpu.peer_access": links == {"OK"}})
        elif links:  # unknown if only some pairs have a bridge
            joined = {link.startswith("NV") for link in links}
            yield from found.says({"gpu.nvlink": joined.pop() if len(joined) == 1 else None})
