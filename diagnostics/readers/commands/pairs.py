"""Finds settings that are written as a key and a value: request bodies, Modelfiles and koboldcpp's JSON.

Example:

    FROM qwen3:8b
    PARAMETER num_ctx 65536

gives `context.size = 65536`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from diagnostics.readers.commands import context
from kb.language.patterns import regex

OLLAMA_KEYS = "num_ctx|num_gpu|num_thread|num_predict|num_batch|keep_alive"
REQUEST_KEYS = frozenset(
    {
        *("model", "stream", "max_tokens", "max_completion_tokens", "max_new_tokens", "n_predict", "min_tokens"),
        *("n", "best_of", "use_beam_search", "top_k", "ignore_eos", "logprobs", "prompt_logprobs"),
        *("response_format", "format", "json_schema", "grammar", "structured_outputs"),
        *("guided_json", "guided_regex", "guided_grammar", "guided_choice", "cache_prompt", "think", "enable_thinking"),
    }
)
VALUE = (
    r"""(?:\\?["'](?P<quoted>[^"'\n]{0,400}?)\\?["']"""
    r"|(?P<nested>\[[^\[\]]{0,200}\]|\{[^{}]{0,60})|(?P<bare>-?[\w.]{1,40}))"
)
JSON_PAIR = regex(rf"""["'](?P<key>[a-z_]{{1,30}})\\?["'] ?: ?(?={VALUE})""", re.ASCII)
OLLAMA_PAIR = regex(
    rf"""(?P<key>{OLLAMA_KEYS})\\?["'`]? {{0,20}}(?:[=:]|of|is|{context.SET_TO})? ?"""
    r"""\\?["']?(?P<bare>-?\d{1,9}(?:\.\d{1,3})?[smhkK]?)(?![\w.]\w)""",
    re.ASCII,
)
REQUEST = regex(r"""["'](?:messages|prompt|inputs|stream)\\?["'] ?:""")
MODELFILE_LINE = regex(r"^(FROM|ADAPTER) +(\S{1,300})", re.MULTILINE)


@dataclass(frozen=True)
class Pair:
    key: str
    value: str
    start: int
    value_start: int
    value_end: int


def _pair(found: re.Match[str]) -> Pair:
    kind = found.lastgroup or "bare"
    return Pair(found["key"], found[kind], found.start("key"), *found.span(kind))


def ollama_pairs(text: str) -> Iterator[Pair]:
    """Ollama's options have names of their own, so they count wherever they stand."""
    if "num_" not in text and "keep_alive" not in text:
        return
    for found in context.outside_logs(OLLAMA_PAIR, text):
        inside_name = text[max(0, found.start() - 1) : found.start()] in ("_", "-")
        if inside_name or context.is_comment(text, found.start()):
            continue
        if context.stance(text, *found.span()) == "stated":
            yield _pair(found)


def request_pairs(text: str) -> Iterator[Pair]:
    """The same keys appear in a model's config and in replies, so a prompt must stand near them."""
    request = next(context.outside_logs(REQUEST, text), None)
    if not request:
        return
    start = max(0, request.start() - context.REACH)
    start = text.rfind("\n\n", start, request.start()) + 1 or start
    for found in JSON_PAIR.finditer(text, start, request.end() + 20 * context.REACH):
        if found["key"] in ("choices", "architectures", "transformers_version") and found.start() > request.start():
            return
        if found["key"] in REQUEST_KEYS:
            yield _pair(found)


def koboldcpp_pairs(text: str) -> Iterator[Pair]:
    at = text.find('"gpulayers"')
    if at >= 0:
        reach = 20 * context.REACH
        yield from map(_pair, JSON_PAIR.finditer(text, max(0, at - reach), at + reach))


def modelfile_pairs(text: str) -> Iterator[Pair]:
    """A Dockerfile also starts with FROM, but has no PARAMETER or TEMPLATE."""
    if "PARAMETER " in text or "TEMPLATE " in text or "ADAPTER " in text:
        for found in context.outside_logs(MODELFILE_LINE, text):
            yield Pair("model" if found[1] == "FROM" else "lora", found[2], found.start(), *found.span(2))
