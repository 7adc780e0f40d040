"""Reads where a command runs: the operating system, the container and the cores that it may use.

Example:

    taskset -c 0-3 llama-server -m a.gguf

gives `cpu.usable_cores = 4`.
"""

import re
from collections.abc import Iterator

from diagnostics.readers.commands import context
from diagnostics.readers.commands.launches import Container, Launch
from diagnostics.readers.commands.programs import LLAMA_CPP, program_in_image
from kb.language.evidence import Reading
from kb.language.patterns import regex

WINDOWS = regex(r"\.exe\b|\^[ \t]*\n|`[ \t]*\n[ \t]*-|\b[A-Z]:[\\/]\w|\.\\\w|\$env:")
WSL = regex(r"/mnt/[c-f]/")
DOCKER_FLAGS = ("--gpus", "--runtime", "--cpus", "--cpuset-cpus", "--shm-size", "--ipc")
GPU_GRANT = regex(
    r"--gpus|gpus:|runtime[ =:]+[\"']?nvidia|nvidia-docker|driver: *[\"']?(?:nvidia|cdi)|\.com/(?:gpu|mig)"
    r"|/dev/(?:kfd|dri|nvidia|dxg)|capabilities:[\s\[\"'-]{0,40}gpu"
)
MAYBE_GPU = regex(r"NVIDIA_VISIBLE_DEVICES|privileged|runtimeClassName|--device|devices:|gpu")
CORE_LIST = regex(
    r"""(?:taskset\ +(?:-a\ +)?(?:-a?c|--cpu-list)|cpuset(?:-cpus)?|physcpubind|numactl\ -C|CPUAffinity|AllowedCPUs)
        [\ =:"']{1,4}(\d{1,4}(?:[-,\ ]\d{1,4}){0,200})""",
    re.VERBOSE,
)
CORE_QUOTA = regex(
    r"""(?:--cpus(?:-per-task)?[\ =]|cpus:\ |CPUQuota=|limits:(?:\n.{0,80}(?<!requests:)){0,4}?\n\ *cpu:\ )
        ["']?(\d{1,6}(?:\.\d{1,3})?)([m%]?)""",
    re.VERBOSE,
)


def system(text: str, launch: Launch) -> Iterator[Reading]:
    for name, pattern in (("wsl", WSL), ("windows", WINDOWS)):
        if found := pattern.search(text, max(0, launch.start - 4), launch.end):
            yield Reading("os", name, "command", context.quote(text, found.start()))
            return


def container(text: str, launch: Launch, described: Container) -> Iterator[Reading]:
    line = context.quote(text, described.image.start)
    yield Reading("container.used", True, "command", line)
    if version := _image_version(launch, described.image.text):
        yield Reading("engine.version", version, "command", line)
    own_part = text[launch.start : described.image.start if described.kind == "docker" else launch.end]
    if grant := GPU_GRANT.search(own_part):
        yield Reading("container.has_gpu", True, "command", context.quote(text, launch.start + grant.start()))
    elif described.complete and not MAYBE_GPU.search(own_part):
        yield Reading("container.has_gpu", False, "command", line)
    for option in described.options:
        if option.name in DOCKER_FLAGS:
            yield Reading(f"flag:{option.name}", option.value, "command", context.quote(text, option.words[0].start))
    if launch.program is LLAMA_CPP and re.search(r"llama\.cpp:(?:server|light|full)(?:-b\d+)?$", described.image.text):
        yield Reading("build.has_gpu", False, "command", line)  # the GPU images have cuda, rocm or vulkan in the tag


def _image_version(launch: Launch, image: str) -> str | None:
    """Only from the makers' own images: other tags, such as NVIDIA's vllm:25.09, are not its version."""
    if program_in_image(image) is not launch.program or launch.program.translates or "nvcr.io" in image:
        return None
    tag = image.rpartition("/")[2].partition(":")[2]
    found = re.search(r"\b(b\d{3,6})\b" if launch.program is LLAMA_CPP else r"^v?(\d\.\d{1,3}(?:\.\d{1,3}){0,2})", tag)
    return found[1] if found else None


def usable_cores(text: str) -> Iterator[Reading]:
    if not any(word in text for word in ("cpu", "CPUA", "CPUQ", "dCPUs", "taskset", "numactl")):
        return
    limits = [(_count(found[1]), found) for found in context.outside_logs(CORE_LIST, text)]
    for found in context.outside_logs(CORE_QUOTA, text):
        if "reservations:" not in text[max(0, found.start() - 40) : found.start()]:
            limits.append((float(found[1]) / {"": 1, "m": 1000, "%": 100}[found[2]], found))
    for cores, found in sorted(limits, key=lambda limit: limit[0]):
        stated = context.stance(text, *found.span()) == "stated" and not context.is_comment(text, found.start())
        if cores > 0 and stated:
            yield Reading("cpu.usable_cores", cores, "command", context.quote(text, found.end()))
            return


def _count(cores: str) -> float:
    ranges = [[int(end) for end in part.split("-")] for part in re.split("[, ]", cores)]
    return float(sum(ends[-1] - ends[0] + 1 for ends in ranges))
