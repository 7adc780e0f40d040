"""Reads which GPUs a llama.cpp build finds and uses.

Example:

    ggml_cuda_init: found 1 CUDA devices:
      Device 0: NVIDIA GeForce RTX 3060, compute capability 8.6, VMM: yes

gives `gpu.name = "NVIDIA GeForce RTX 3060"` and `build.has_gpu = True`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from diagnostics.readers.line_patterns import Found, Output
from diagnostics.readers.logs.llama_placement import backend_of, weight_buffers
from diagnostics.readers.printed_names import SOFTWARE, is_integrated
from kb.language.evidence import Reading
from kb.language.patterns import regex
from kb.schema.facts import Value

LISTS = ("device_info:", "Available devices:")
LISTED = regex(r"(\w{1,20}) *: (.{1,100}?) \((\d{1,9}) MiB, \d+ MiB free\)")
UNNAMED = regex(r"[\da-f]{4}:[\da-f]{4}|gfx\w+")  # a PCI id or a family, from a driver that knows no name
NO_GPU: dict[str, Value | None] = {"build.has_gpu": False, "build.backend": "cpu", "weights.device": "cpu"}
# A build that fails to start its GPU also says that it found none, so these come first.
SIGNS: dict[str, dict[str, Value | None]] = {
    "failed to initialize CUDA": {"gpu.init_failed": True, "build.has_gpu": True},
    "failed to initialize ROCm": {"gpu.init_failed": True, "build.has_gpu": True},
    "loaded CUDA backend": {"build.has_gpu": True},
    "loaded ROCm backend": {"build.has_gpu": True},
    "no usable GPU found": NO_GPU,
    "ot compiled with GPU offload support": NO_GPU,
    "BLAS = 0": {"build.has_gpu": False},  # every GPU build printed 1, but so did builds with OpenBLAS
    "BLAS=0": {"build.has_gpu": False},
    "warning: debug build": {"build.debug": True},
    "warning: asserts enabled": {"build.debug": True},
}


@dataclass(frozen=True, slots=True)
class Device:
    found: Found
    id: str  # CUDA0, Vulkan1
    name: str
    capability: float | None = None
    vram_gb: float | None = None
    is_discrete: bool = False  # the driver says so, whatever the name suggests


def read(log: Output, load: Output) -> Iterator[Reading]:
    devices = [device for device in _devices(log) if backend_of(device.id)]
    if devices:
        yield from devices[-1].found.says({"build.has_gpu": True})
        in_use = {buffer.device.partition("_")[0] for buffer in weight_buffers(load) if buffer.on_gpu}
        in_use = in_use or {found[1] for found in log.all("using device {word} (", most=32)}
        yield from device_readings(devices, [device for device in devices if device.id in in_use])
    yield from log.signs(SIGNS)
    if (
        not devices
        and (listing := log.last(*LISTS))
        and LISTED.search(log.text, listing.position, listing.position + 300)
    ):
        yield from listing.says(NO_GPU)


def device_readings(devices: Sequence[Device], in_use: Sequence[Device]) -> Iterator[Reading]:
    """An integrated GPU never gives the name: it would hide the card that the person has and wants to use."""
    discrete = {device.id for device in devices if device.is_discrete}
    cards = [device for device in devices if device.id in discrete or not is_integrated(device.name)]
    for device in in_use:
        if device not in cards and (cards or "llvmpipe" in device.name):
            yield from device.found.says({"gpu.integrated_in_use": True})
    chosen = [device for device in cards if device in in_use] or cards
    if not chosen:
        return
    names = list({device.id: device.name for device in chosen}.values())
    is_mixed = len(set(names)) > 1
    if not any(is_integrated(name) or UNNAMED.fullmatch(name) for name in names):
        yield from chosen[0].found.says({"gpu.name": " + ".join(names) if is_mixed and in_use else names[0]})
    if in_use:
        facts: dict[str, Value | None] = {"gpu.integrated_in_use": False, "gpu.mixed_models": is_mixed}
        yield from chosen[0].found.says(facts | {"build.backend": backend_of(chosen[0].id)})
    for device in chosen if not is_mixed else ():
        yield from device.found.says(
            {"gpu.measured_capability": device.capability, "gpu.vram_total_gb": device.vram_gb}
        )


def _devices(log: Output) -> Iterator[Device]:
    log = log.since("ggml_cuda_init: found") if not log.has("ggml_vulkan") else log
    for found in log.all("Device {}: {text}, compute capability {}", most=32):
        backend = "ROCm" if "AMD" in found[2] or "Radeon" in found[2] else "CUDA"
        vram = Output(found.after[:200]).number("VRAM: {} MiB")
        capability = found.number(3) if backend == "CUDA" else None
        yield Device(found, f"{backend}{found[1]}", found[2], capability, vram and vram / 1024)
    for found in log.all("Device {}: {text}, gfx", most=32):
        vram = Output(found.after[:200]).number("VRAM: {} MiB")
        yield Device(found, f"ROCm{found[1]}", found[2], None, vram and vram / 1024)
    for found in log.all("[level_zero:gpu:{}]|{text}|", most=32):
        if found[2] not in ("Y", "N"):  # a second table lists the devices' features
            yield Device(found, f"SYCL{found[1]}", found[2])
    for found in log.all("ggml_vulkan: {} = {text} | uma:", most=32):
        is_discrete = found.after.startswith(" 0") and not SOFTWARE.search(found[2])
        yield Device(found, f"Vulkan{found[1]}", _without_driver(found[2]), is_discrete=is_discrete)
    for found in log.all("GPU name: {rest}", most=1):
        if apple := re.search(r"Apple M\d(?: Pro| Max| Ultra)?", found[1]):
            yield Device(found, "Metal", apple[0])
    for found in log.all("using device {word} ({text}) (", "using device {word} ({text}) - ", most=32):
        yield Device(found, found[1], _without_driver(found[2].partition(") (")[0]))
    for found in log.since(*LISTS).all("MiB free)", most=32):
        if listed := LISTED.search(found.line):
            yield Device(found, listed[1], _without_driver(listed[2]), None, int(listed[3]) / 1024 or None)


def _without_driver(name: str) -> str:
    return name.partition(" (")[0]
