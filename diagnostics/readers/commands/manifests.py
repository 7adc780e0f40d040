"""Finds engines in compose files and Kubernetes manifests.

It follows the indentation. A YAML parser would refuse what people paste: a few lines of a file, between sentences.

Example:

    image: vllm/vllm-openai
    command: --model Qwen/Qwen3-8B --max-num-seqs 4

gives `engine = "vllm"` and `parallel.slots = 4`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from diagnostics.readers.commands.launches import (
    Container,
    Launch,
    container_launch,
    opened,
    script_words,
)
from diagnostics.readers.commands.words import MAX_COMMAND, Word, closing_quote, flow_words, unquote
from kb.language.patterns import regex

MAX_IMAGES = 20
IMAGE = regex(r"""image: +["']?([^\s"']{1,300})""")
KEY = regex(r"( *(?:- +)?)([\w./-]+):(?: +|$)")
ITEM = regex(r"^( *)- +", re.MULTILINE)
BLOCK_SCALAR = regex(r"[|>][+-]?[ \t]*\n")


@dataclass(frozen=True)
class Entry:
    """One key of a container's description."""

    column: int
    start: int  # of its line
    value: int
    end: int


def manifest_launches(text: str) -> Iterator[Launch]:
    text = text.replace("\t", " ")  # editors indent with tabs, though YAML forbids it; positions stay the same
    for image in islice(IMAGE.finditer(text), MAX_IMAGES):
        if not (entries := entries_around(text, image.start())):
            continue
        start, end = min(entry.start for entry in entries.values()), max(entry.end for entry in entries.values())
        above = text[max(0, start - MAX_COMMAND) : start]
        is_pod = "containers:" in above or "args" in entries or "env" in entries
        complete = ("services:" in above or "containers:" in above) and not entries.keys() & {
            "env_file",
            "envFrom",
            "extends",
        }
        container = Container(
            "kubernetes" if is_pod else "compose",
            Word(image[1], *image.span(1)),
            (),
            complete and "<<:" not in text[start:end],
        )
        parts = [entries[key] for key in ("entrypoint", "command", "args") if key in entries]
        words = [word for entry in parts for word in _value_words(text, entry)]
        if launch := container_launch(container, opened(text, words)):
            yield replace(launch, start=start, end=end)


def entries_around(text: str, position: int) -> dict[str, Entry]:
    """The keys of the mapping that has a key at this position."""
    floor = max(0, position - MAX_COMMAND)
    lines = list(re.compile(r"^.*\S.*$", re.MULTILINE).finditer(text[: position + MAX_COMMAND], floor))
    lines = [line for line in lines if not line[0].lstrip().startswith("#")]
    here = next((index for index, line in enumerate(lines) if line.start() <= position < line.end()), None)
    if here is None or not (key := KEY.match(lines[here][0])) or key.end(1) != position - lines[here].start():
        return {}
    column, first = key.end(1), here
    while first and not _opens_item(lines[first][0], column) and _belongs(lines[first - 1][0], column):
        first -= 1
    entries: dict[str, Entry] = {}
    name = ""
    for index, line in enumerate(lines[first:]):
        if not _belongs(line[0], column) or (index and _opens_item(line[0], column)):
            break
        if (key := KEY.match(line[0])) and key.end(1) == column:
            name = key[2]
            entries.setdefault(name, Entry(column, line.start(), line.start() + key.end(), line.end()))
        elif name:
            entries[name] = replace(entries[name], end=line.end())
    return entries


def _opens_item(line: str, column: int) -> bool:
    key = KEY.match(line)
    return key is not None and key.end(1) == column and "-" in key[1]


def _belongs(line: str, column: int) -> bool:
    depth = len(line) - len(line.lstrip(" "))
    if depth == column:
        return bool(KEY.match(line)) or line.startswith(("- ", "]", "<<:"), column)
    return depth > column or _opens_item(line, column)


def _value_words(text: str, entry: Entry) -> list[Word]:
    value = text[entry.value : entry.end]
    start = entry.end - len(re.sub(r"\A(?:\s|#.*)*+", "", value))
    if text.startswith("[", start):
        return flow_words(text, start, entry.end)
    if not text.startswith("- ", start):
        return _scalar_words(text, start, entry.end)
    items = list(ITEM.finditer(text, entry.value, entry.end))
    items = [item for item in items if item[1] == items[0][1]]
    ends = [item.start() for item in items[1:]] + [entry.end]
    return [word for item, end in zip(items, ends, strict=False) for word in _item_words(text, item.end(), end)]


def _item_words(text: str, start: int, stop: int) -> list[Word]:
    if BLOCK_SCALAR.match(text, start):
        return _scalar_words(text, start, stop)
    raw = re.split(r"\s#", text[start:stop], maxsplit=1)[0].rstrip()
    return [Word(unquote(raw) if raw[:1] in "\"'" else raw, start, start + len(raw), "block")]


def _scalar_words(text: str, start: int, stop: int) -> list[Word]:
    if header := BLOCK_SCALAR.match(text, start):
        start = header.end()
    elif text[start : start + 1] in ('"', "'"):
        start, stop = start + 1, min(stop, closing_quote(text, text[start], start + 1))
    return script_words(text, start, stop)
