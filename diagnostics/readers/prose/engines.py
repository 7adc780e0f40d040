"""Reads the engine, its version and the operating system from free text.

Example:

    I run vLLM 0.9.2 on Ubuntu.

gives `engine = "vllm"`, `engine.version = "0.9.2"` and `os = "linux"`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kb.language.evidence import Evidence, Reading, Source
from kb.language.sentences import fold


@dataclass(frozen=True)
class Program:
    name: str
    engine: str
    spelling: str
    weak: bool = False  # it also appears beside other engines, as a library or a front end


# A longer spelling must come before a shorter one that it contains.
PROGRAMS = (
    Program("llama-cpp-python", "llama.cpp", r"llama[-_. ]?cpp[-_. ]python|llama_cpp"),
    Program("ik_llama.cpp", "llama.cpp", r"ik[-_ ]?llama(?:[-_.]?cpp)?"),
    Program(
        "llama.cpp binding", "llama.cpp", r"node-llama-cpp|llama-cpp-rs|llamasharp|llama\.rn|[a-z]{1,12}llama\.cpp"
    ),
    Program("llama.cpp", "llama.cpp", r"llama[-_. ]?cpp|llama[-_](?:server|cli|bench)"),
    Program("koboldcpp", "llama.cpp", r"kobold(?:[-_. ]?cpp)?"),
    Program("lm studio", "llama.cpp", r"lm[-_ ]?studio"),
    Program("llamafile", "llama.cpp", r"llamafile"),
    Program("gpt4all", "llama.cpp", r"gpt4all"),
    Program("localai", "llama.cpp", r"localai", weak=True),
    Program("ollama", "ollama", r"ollama"),
    Program("vllm", "vllm", r"vllm"),
    Program("sglang", "sglang", r"sglang"),
    Program("tgi", "tgi", r"tgi|text[-_ ]generation[-_ ]inference"),
    Program("ktransformers", "other", r"ktransformers?"),
    Program("lmdeploy", "other", r"lmdeploy|(?:turbomind|pytorch)engineconfig|turbomind"),
    Program("tensorrt-llm", "other", r"tensorrt(?:[-_ ]?llm)?|trt[-_ ]?llm"),
    Program("exllama", "other", r"exllama(?:[-_ ]?v\d)?|tabbyapi"),
    Program("mlc", "other", r"mlc[-_ ]llm"),
    Program("mlx", "other", r"mlx(?:[-_]lm)?", weak=True),
    Program("transformers", "transformers", r"transformers|automodel\w{0,30}|from_pretrained|model\.generate"),
    Program("fastchat", "transformers", r"fastchat", weak=True),
    Program("llama-factory", "transformers", r"llama[-_ ]?factory", weak=True),
    Program("transformers", "transformers", r"hf|hugging ?face", weak=True),
    Program("transformers add-on", "transformers", r"peft|bitsandbytes|load_in_[48]bit|auto[-_]?gptq", weak=True),
)
PROGRAM = re.compile(rf"(?<![a-z0-9])(?:{'|'.join(f'({program.spelling})' for program in PROGRAMS)})(?![a-z])")
FORK = re.compile(r"fork|分支|魔改")
VERSION = re.compile(r"(?<![\w.])v?(\d{1,3}\.\d{1,3}(?:\.\d{1,4}){0,2})", re.ASCII)
BUILD = re.compile(r"(?:(?<![\w.])b|build[ :#]{0,3}|^\W{0,3}|version:? )(\d{3,5})(?![\w.])", re.ASCII)
SYSTEMS = {  # the first wins, since WSL is named beside both Windows and Linux
    "wsl": r"wsl ?2?|windows subsystem",
    "windows": r"(?<!context )(?<!sliding )windows|win ?(?:7|1[01]|32|64)"
    r"|^win$|task manager|任务管理器|工作管理员|powershell",
    "macos": r"mac ?os|os ?x|darwin|macbook|imac|mac|apple silicon|sonoma|sequoia|ventura",
    "linux": r"linux|[kx]?ubuntu|debian|centos|fedora|rhel|red ?hat|rocky|nixos|manjaro|(?:open)?suse|pop!?_?os|unraid"
    r"|truenas|proxmox|^arch$|cachyos|gentoo|openeuler|麒麟",
}
SYSTEM = re.compile(rf"(?<![a-z])(?:{'|'.join(f'(?P<{name}>{names})' for name, names in SYSTEMS.items())})(?![a-z])")


def programs_in(folded: str) -> Iterator[tuple[Program, re.Match[str]]]:
    for found in PROGRAM.finditer(folded):
        yield PROGRAMS[(found.lastindex or 1) - 1], found


def engine_readings(name: str | None, version: str | None, source: Source, line: str = "") -> Iterator[Reading]:
    """The facts in an engine's name and version as typed. Either text may name a wrapper or hold the version."""
    name, version = fold(name or "").strip(), fold(version or "").strip()
    named = [program for text in (name, version) for program, _ in programs_in(text)]
    if not named:
        if name:
            yield Reading("engine", "other", source, line)
            yield Reading("engine.name", name, source, line)
        elif number := _version(version, builds=version.startswith("b")):
            yield Reading("engine.version", number, source, line)
        return
    engine = min(named, key=lambda program: program.weak).engine
    program = max((one for one in named if one.engine == engine), key=lambda one: one.name != engine and not one.weak)
    yield Reading("engine", engine, source, line)
    yield Reading("engine.name", program.name, source, line)
    text = f"{version} {name}".strip()
    if number := _own_version(program, text, wrapped=any(one.name != engine for one in named)):
        yield Reading("engine.version", number, source, line)


def unknown_engine(evidence: Evidence) -> str | None:
    """The engine's name, if the person gave one of which we know nothing."""
    name = evidence.readings.get("engine.name")
    if name is None or name.source not in ("prose", "typed") or evidence.value("engine") != "other":
        return None
    return None if name.value == "other" or any(name.value == one.name for one in PROGRAMS) else str(name.value)


def _own_version(program: Program, text: str, wrapped: bool) -> str | None:
    if program.engine == "llama.cpp":  # in a wrapper, only a form like b1234 is llama.cpp's build
        build = _version(text, builds=True)
        foreign = FORK.search(text) or program.name == "ik_llama.cpp"
        return build if build and not foreign and (not wrapped or build in text) else None
    if FORK.search(text) or (wrapped and program.engine != "other" and program.name != program.engine):
        return None
    own = next((found.end() for one, found in programs_in(text) if one == program), 0)
    return _version(text[own:], builds=False) or _version(text, builds=False)


def _version(text: str, builds: bool) -> str | None:
    found = (BUILD if builds else VERSION).search(text)
    return found and ("b" if builds else "") + found[1]


def os_named(text: str) -> str | None:
    """One of linux, windows, wsl and macos, if the text names a system."""
    named = [found.lastgroup for found in SYSTEM.finditer(fold(text).strip())]
    return "wsl" if "wsl" in named else next(iter(named), None)
