"""Turns a program's flags and variables into readings, wherever they were found.

Example:

    OLLAMA_NUM_PARALLEL=4 ollama serve

gives `parallel.slots = 4`.
"""

from collections.abc import Callable, Iterator, Mapping

from diagnostics.readers.commands.meanings import Flags, is_off, statements
from diagnostics.readers.commands.options import SWITCH, parse
from diagnostics.readers.commands.programs import LLAMA_CPP, PROGRAMS, TGI, UNKNOWN, Program
from diagnostics.readers.commands.words import shell_words
from kb.language.evidence import Reading, Source
from kb.language.patterns import regex

Quote = Callable[[str], str]  # the line in which a flag or a variable stood

MAX_VALUE = 300
SIZE = regex(r"\d[BbMm](?![A-Za-z]{2})")
PRIVATE = ("--api-key", "--api-keys", "--hf-token", "--prompt", "--system-prompt")
# Variables that act like a flag without being one.
ACTS_AS = {
    "MAX_NUM_SEQS": "--max-num-seqs",  # start scripts for vLLM commonly pass it on
    "OLLAMA_NUM_PARALLEL": "--parallel",
    "OLLAMA_CONTEXT_LENGTH": "--num-ctx",
    "OLLAMA_KEEP_ALIVE": "--keep-alive",
    "OLLAMA_KV_CACHE_TYPE": "--kv-cache-type",
    "OLLAMA_FLASH_ATTENTION": "--flash-attn",
    "VLLM_ATTENTION_BACKEND": "--attention-backend",
}
TGI_VARIABLES = (
    *("MODEL_ID", "NUM_SHARD", "QUANTIZE", "SPECULATE", "DTYPE", "KV_CACHE_DTYPE", "CUDA_GRAPHS", "LORA_ADAPTERS"),
    *("MAX_CONCURRENT_REQUESTS", "MAX_TOTAL_TOKENS", "MAX_BATCH_SIZE", "DISABLE_CUSTOM_KERNELS"),
)
VISIBLE_DEVICES = ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES")


def settings(
    engine: str, flags: Mapping[str, object], env: Mapping[str, object], source: Source, line: str
) -> Iterator[Reading]:
    """For settings that a log or a program gives, in any spelling, as text or as Python's values. None is unset."""
    program = PROGRAMS.get(engine, UNKNOWN)
    named = {program.canonical(name): value for name, value in flags.items()}
    given = {name: _as_text(value) for name, value in named.items() if value is not None}
    variables = {name: str(value) for name, value in env.items() if value is not None}
    yield from setting_readings(program, given, variables, source, lambda _: line)
    yield from (Reading(f"flag:{name}", False, source, line) for name in named if name not in given)


def flags_in(engine: str, command: str) -> dict[str, str]:
    """The flags of a command line that is known to be this engine's."""
    return parse(PROGRAMS.get(engine, UNKNOWN), shell_words(command, 0, len(command))).flags()


def _as_text(value: object) -> str:
    return ("" if value else "false") if isinstance(value, bool) else str(value)


def flag_of_variable(program: Program, name: str) -> str | None:
    """llama.cpp and TGI read their flags from variables too."""
    if name.startswith("LLAMA_ARG_"):
        short = name.removeprefix("LLAMA_ARG_")
        return LLAMA_CPP.canonical(f"{short}_SIZE" if short in ("BATCH", "UBATCH") else short)
    return program.canonical(name) if program is TGI and name in TGI_VARIABLES else None


def setting_readings(
    program: Program, flags: Flags, env: Mapping[str, str], source: Source, quote: Quote
) -> Iterator[Reading]:
    real = {flag: name for name in env if (flag := flag_of_variable(program, name)) and flag not in flags}
    acting = {ACTS_AS[name]: name for name in env if name in ACTS_AS and env[name] and ACTS_AS[name] not in flags}
    origins = real | acting
    effective = {flag: env[name] for flag, name in origins.items()} | dict(flags)
    for name, fact, value in statements(program, effective):
        if value is not None:
            # A name without a size, such as a folder's, must not hide what the description says of the model.
            vague = fact == "model.name" and not SIZE.search(str(value))
            yield Reading(fact, value, "derived" if vague else source, quote(origins.get(name, name)))
    for name, text in effective.items():
        if name.startswith("--") and name not in acting and name not in PRIVATE:
            yield from _flag_readings(name, text, source, quote(origins.get(name, name)))
    for name, text in env.items():
        yield Reading(f"env:{name}", text[:MAX_VALUE], source, quote(name))
        if name in VISIBLE_DEVICES:
            yield from _visible_devices(text, source, quote(name))


def _flag_readings(name: str, value: str, source: Source, line: str) -> Iterator[Reading]:
    turned_off = value.lower() == "false" or (name != "--flash-attn" and bool(SWITCH.fullmatch(name)) and is_off(value))
    yield Reading(f"flag:{name}", False if turned_off else value[:MAX_VALUE], source, line)
    if name.startswith("--no-enable-") and not turned_off:
        yield Reading(f"flag:--{name.removeprefix('--no-')}", False, source, line)
    if name in ("--enable-prefix-caching", "--enable-chunked-prefill", "--kv-offload") and turned_off:
        yield Reading(f"flag:--no-{name.removeprefix('--')}", "", source, line)


def _visible_devices(devices: str, source: Source, line: str) -> Iterator[Reading]:
    if devices == "-1" or (not devices and source != "log"):  # logs print an unset variable as empty
        yield Reading("weights.device", "cpu", source, line)
    elif devices and not set(devices) & set("$%{"):
        yield Reading("gpu.count", float(len(devices.strip(",").split(","))), source, line)
