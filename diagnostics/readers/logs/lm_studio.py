"""Reads LM Studio's own log lines, `lms ps`, and the figures of `lms` and its API. The rest of its log is llama.cpp's.

The line under a chat's answer is read with the person's words, since they often set it beside another program's speed.

Example:

    [LM Studio] Resolved GPU config options:
      Num Offload Layers: 20
      Num CPU Expert Layers: 0

gives `engine.name = "lm studio"`, `layers.requested = 20` and `offload.experts = False`.
"""

from collections.abc import Iterator

from diagnostics.readers.line_patterns import Found, Output, says, to_number
from diagnostics.readers.logs.traffic import Run, answer_readings
from diagnostics.readers.printed_names import model_name
from kb.language.evidence import Reading
from kb.language.patterns import regex

ALL_LAYERS = 999
LOAD = "[LM Studio] GPU Configuration"
LLAMA_CPP = ("Num Offload Layers:", "LlamaV4::load", '"name": "llama.cpp-', '"format": "gguf"')
MARKS = (
    *("[LM Studio] ", "[LM STUDIO SERVER]", "Num Offload Layers:", "LlamaV4::load", "Prediction Stats:"),
    *("LOADED MODELS", "timeToFirstTokenSec:", '"time_to_first_token_seconds"'),
    '"time_to_first_token": {}, "generation_time"',
)
# The API in its two versions, `lms chat --stats` and `lms log stream --stats`.
SPEED = ('"tokens_per_second": {}', "Tokens/Second: {}", "tokensPerSecond: {}")
OUTPUT = ('"total_output_tokens": {}', '"completion_tokens": {}', "Predicted Tokens: {}", "predictedTokensCount: {}")
NUMBERS = {
    "first_token.seconds": (
        *('"time_to_first_token_seconds": {}', '"time_to_first_token": {}'),
        *("Time to First Token: {}s", "timeToFirstTokenSec: {}"),
    ),
    "request.prompt_tokens": (
        '"input_tokens": {}',
        '"prompt_tokens": {}',
        "Prompt Tokens: {}",
        "promptTokensCount: {}",
    ),
    "time.load_seconds": ('"model_load_time_seconds": {}',),
}
SETTINGS = {
    "context.size": ("load config: ...n_ctx={}", "and context length '{}'", '"context_length": {}'),
    "parallel.slots": ("load config: n_parallel={}",),
}
TABLE = regex(r"IDENTIFIER +MODEL +STATUS\b")
ROW = regex(r"\S+ +(\S+) +[A-Za-z]+ +[\d.]+ [KMG]i?B +(\d{1,8})\b")


def read(log: Output) -> Iterator[Reading]:
    header = log.last("IDENTIFIER")
    header = header if header and TABLE.match(header.line) else None
    if not (mark := log.last(*MARKS) or header):
        return
    yield from mark.says({"engine.name": "lm studio"})
    if runtime := log.last(*LLAMA_CPP):
        yield from runtime.says({"engine": "llama.cpp"})
    yield from _load(log.since(LOAD))
    yield from _loaded_model(log, header)
    if speed := log.last(*SPEED):
        yield from answer_readings([Run(speed, speed.number(), log.number(*OUTPUT))])
        yield from log.numbers(NUMBERS)


def _load(load: Output) -> Iterator[Reading]:
    if layers := load.last("Num Offload Layers: {word}"):
        yield from layers.says({"layers.requested": ALL_LAYERS if layers[1] == "max" else to_number(layers[1])})
    if experts := load.last("Num CPU Expert Layers: {}"):
        yield from experts.says({"offload.experts": experts.number() > 0})
    if cache := load.last("Offload KV Cache to GPU: OFF"):
        yield from cache.says({"cache.on_gpu": False})
    if quant := load.last('"quant": "{text}"'):
        yield from quant.says({"format.name": quant[1]})
    yield from load.numbers(SETTINGS)


def _loaded_model(log: Output, header: Found | None) -> Iterator[Reading]:
    """With several language models loaded, `lms ps` does not tell which one is slow."""
    paths = [found for found in log.all("• Path: {rest}", most=20) if "embed" not in found[1].lower()]
    if len(paths) == 1:
        yield from paths[0].says({"model.name": model_name(paths[0][1])})
    if header:
        lines = log.text[header.position : header.position + 3000].split("\n")[1:]
        rows = [row for line in lines if "embed" not in line and (row := ROW.match(line.strip()[:300]))]
        if len(rows) == 1:
            yield from says(rows[0][0], {"model.name": model_name(rows[0][1]), "context.size": int(rows[0][2])})
