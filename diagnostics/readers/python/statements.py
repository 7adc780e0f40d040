"""Finds Python in a paste and parses one statement at a time, so that a broken line does not hide the others.

Nothing is ever run or evaluated.

Example:

    inputs = tokenizer(prompt))
    model.generate(**inputs, num_beams=4)

gives `sampling.beams = 4`.
"""

import ast
import re
import warnings
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from diagnostics.readers.commands import context
from diagnostics.readers.python.blocks import Blocks, Statement
from kb.language.patterns import regex

MAX_STATEMENT = 6000  # characters
MAX_CODE = 40_000  # characters parsed in one paste, failed attempts included
REACH = 5000  # characters searched for code around each name in TELLING
FILENAME = "<paste>"

TELLING = (
    *("from_pretrained(", "from_quantized(", "pipeline(", "generate(", "chat(", "LLM(", "Llama(", "LlamaCpp("),
    *("Config(", "Params(", "EngineArgs(", "completions.create(", "_completion(", "Ollama(", "merge_and_unload"),
    *("async def ", "@app.", ".use_cache", "Engine(", "get_peft_model("),
)
STATEMENT_START = regex(
    r"""^(?:>>>\ )?([ \t]*+)(?=@\w|(?:async|def|class|for|while|with|if|elif|return|yield|await|import|from|except)\b
        |(?:else|try|finally):|[A-Za-z_][\w.\[\]"']{0,80}+(?:\(|(?:,\ ?\w{1,40}){0,9}(?::\ ?[\w.\[\]]{1,60})?\ *=))""",
    re.MULTILINE | re.VERBOSE,
)
CALL_IN_SENTENCE = regex(
    r"(?<![\w.])(?:\w{1,60}\.){0,3}(?:from_pretrained|pipeline|generate|BitsAndBytesConfig|LLM|Llama|SamplingParams)\(",
    re.ASCII,
)
TOKEN = regex(r"""\"\"\"(?s:.*?)\"\"\"|'''(?s:.*?)'''|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|#.*|\\\n|[][(){}\n]""")
GOES_ON = regex(r"\s*+(?:[])}\"'#.+*]|f[\"']|(?:for|if|else|and|or)\b.*[^:]\n)")
BARE_HEADER = regex(r"(?:else|try|finally|except\b.*):")
CLOSERS = {"(": ")", "[": "]", "{": "}"}

warnings.filterwarnings("ignore", module=FILENAME)  # such as the invalid escapes of a Windows path


def statements(text: str) -> list[Statement]:
    regions = list(_regions(text))
    found: list[Statement] = []
    budget = MAX_CODE
    for start, stop in regions:
        blocks = Blocks()
        while budget > 0 and (line := STATEMENT_START.search(text, start, stop)):
            source, closers = _logical_line(text, line.end())
            budget -= len(source) + 10
            parsed = [] if context.is_traced(text, line.end()) else _parse(source, line.end(), closers)
            blocks.add(parsed, len(line[1].expandtabs(4)))
            start = line.end() + (len(source) if parsed else 1)
        found += blocks.statements
    return found + list(_quoted_calls(text, found)) if regions else []


def _regions(text: str) -> Iterator[tuple[int, int]]:
    places: list[int] = []
    for name in TELLING:
        at = -REACH
        while len(places) < context.MAX_MATCHES and (at := text.find(name, at + REACH)) >= 0:
            places.append(at)
    places.sort()
    first = 0
    for index, place in enumerate(places):
        if index + 1 == len(places) or places[index + 1] - place > 3 * REACH:
            yield max(0, places[first] - REACH), context.line_end(text, min(len(text), place + 2 * REACH))
            first = index + 1


def _logical_line(text: str, start: int, one_call: bool = False) -> tuple[str, str]:
    """A statement's source, and the brackets that it leaves open."""
    stop = min(len(text), start + MAX_STATEMENT)
    closers, previous, ending = "", start, ""
    for token in TOKEN.finditer(text, start, stop):
        mark = token[0]
        ending = text[previous : token.start()].rstrip()[-1:] or ending
        previous = token.end()
        if mark == "\n" and not (closers and (ending in ",([{=+:." or GOES_ON.match(text, previous, stop))):
            return text[start : token.start()], closers
        if mark in CLOSERS:
            closers = CLOSERS[mark] + closers
        elif mark in (")", "]", "}"):
            closers = closers[1:]
            if one_call and not closers:
                return text[start:previous], ""
        if mark != "\n" and mark[0] != "#":
            ending = mark[-1]
    return text[start:stop], closers


def _parse(source: str, start: int, closers: str) -> list[Statement]:
    nodes = _nodes(source, closers)
    if closers and not nodes:  # a call that was cut short has run into whatever was pasted next
        source, closers = _logical_line(source.rpartition("\n")[0], 0)
        return [Statement(node, start, source, complete=False) for node in _nodes(source, closers)]
    return [Statement(node, start, source, complete=not closers) for node in nodes]


def _nodes(source: str, closers: str) -> list[ast.stmt]:
    """Makes a header, a decorator or a call with `...` in it stand alone, keeping every character in its place."""
    if BARE_HEADER.match(source):
        code = "if 1:"
    else:
        code = re.sub(r"\Aelif\b", "if  ", re.sub(r"\A@", "+", source)) + (f"\n{closers}" if closers else "")
    for attempt in dict.fromkeys((code, f"{code}\n pass", re.sub(r"\.\.\.(?=\s*[,)])", "**_", code))):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.parse(attempt, FILENAME).body
    return []


def _quoted_calls(text: str, parsed: list[Statement]) -> Iterator[Statement]:
    covered, budget = 0, MAX_CODE
    for call in context.outside_logs(CALL_IN_SENTENCE, text):
        start = call.start()
        above = parsed[: bisect(parsed, start, key=lambda statement: statement.start)][-1:]
        if start < covered or any(start < statement.start + len(statement.source) for statement in above):
            continue
        source, closers = _logical_line(text, start, one_call=True)
        covered, budget = start + len(source), budget - len(source)
        if budget < 0:
            return
        if not context.is_comment(text, start) and context.stance(text, start, covered) == "stated":
            yield from (replace(each, in_sentence=True) for each in _parse(source, start, closers))
