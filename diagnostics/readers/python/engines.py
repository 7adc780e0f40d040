"""Reads the calls whose keywords are an engine's flags: vLLM, SGLang, llama-cpp-python, and clients' requests.

Example:

    llm = LLM("Qwen/Qwen3-8B", max_num_seqs=4)

gives `engine = "vllm"` and `parallel.slots = 4`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from diagnostics.readers.commands import context, settings
from diagnostics.readers.commands.pairs import OLLAMA_KEYS, REQUEST_KEYS
from diagnostics.readers.commands.programs import LLAMA_CPP_PYTHON, LMDEPLOY, OLLAMA, SGLANG, VLLM, Program
from diagnostics.readers.python.calls import Call, Code, Expression
from diagnostics.readers.python.source_lines import Quoter
from kb.language.evidence import Reading

ENGINES = {"LLM": VLLM, "Llama": LLAMA_CPP_PYTHON, "Engine": SGLANG, "EngineConfig": LMDEPLOY, "ollama": OLLAMA}
MODEL_KEYWORDS = ("model", "model_path", "tokenizer")
REQUEST_KEYWORDS = REQUEST_KEYS - {"model"} | {"beam_width", "guided_decoding", *OLLAMA_KEYS.split("|")}
PRESENCE_COUNTS = ("response_format", "format", "grammar", "guided_decoding", "structured_outputs", "draft_model")
LLAMA_DEFAULTS = {"n_ctx": ("context.size", 512.0), "n_gpu_layers": ("layers.requested", 0.0)}


def program_of(call: Call) -> Program | None:
    """Other libraries also have a class called LLM, and point it at a server."""
    if call.kind == "LLM" and call.keywords.keys() & {"base_url", "api_key", "temperature"} and call.name == "LLM":
        return None
    return ENGINES.get(call.kind)


def read_engine(call: Call, program: Program, quoter: Quoter) -> Iterator[Reading]:
    model = {"model": call.argument(0, "model")} if call.node.args or program is OLLAMA else {}
    given = model if program is OLLAMA else call.keywords | model
    yield from _settings(call, program.name, given, quoter)
    if program is OLLAMA or not call.is_whole or "model_kwargs" in given:
        return
    if all(name in MODEL_KEYWORDS or _readable(name, value) is not ... for name, value in given.items()):
        yield quoter.of(call, "command.whole", True)
    for keyword, (fact, default) in LLAMA_DEFAULTS.items():
        if program is LLAMA_CPP_PYTHON and keyword not in given:
            yield quoter.of(call, fact, default, "default")


def read_requests(code: Code, quoter: Quoter) -> Iterator[Reading]:
    models = code.names_of("Llama")
    for call in code.calls:
        is_client = (
            call.kind == "client"
            or call.name.startswith("ollama.")
            or (call.method == "chat" and "messages" in call.keywords and "model" in call.keywords)
        )
        if is_client or call.kind in ("SamplingParams", "ollama") or call.name in models:
            given = dict(call.keywords)
            for name in ("extra_body", "options"):
                given |= nested if isinstance(nested := given.get(name), dict) else {}
            yield from _settings(call, "", {name: given[name] for name in given if name in REQUEST_KEYWORDS}, quoter)
            if is_client and call.is_whole and "stream" not in given:
                yield quoter.of(call, "request.streaming", False, "default")
        if call.method == "generate" and call.keywords.get("lora_request") is not None:
            yield quoter.of(call, "lora.unmerged", True)


def _settings(call: Call, engine: str, given: dict[str, object], quoter: Quoter) -> Iterator[Reading]:
    flags = {name: readable for name, value in given.items() if (readable := _readable(name, value)) is not ...}
    line = context.quote(quoter.text, call.start)
    if "\n" not in call.statement.source:
        yield from settings(engine, flags, {}, "code", line)
        return
    # Read together, since keywords bear on each other; then each reading gets the line of the keyword that gave it.
    lines = {
        reading.fact: reading.line
        for name, value in reversed(flags.items())
        for reading in settings(engine, {name: value}, {}, "code", context.quote(quoter.text, call.place(name)))
    }
    yield from (replace(each, line=lines.get(each.fact, line)) for each in settings(engine, flags, {}, "code", line))


def _readable(name: str, value: object) -> object:
    """The value as a flag would have it, or `...` when only running the program could tell."""
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if not isinstance(item, dict)}
    if not isinstance(value, Expression):
        return value
    if name in PRESENCE_COUNTS:
        return "json"
    return value.hint if re.fullmatch(r"torch\.\w+", value.hint) else ...
