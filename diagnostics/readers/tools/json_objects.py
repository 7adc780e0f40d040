"""Finds the JSON objects in a paste. It accepts broken ones, since people cut them short or quote single lines.

Example:

    {"model_type": "qwen3", ..., "hidden_size": 4096, "num_hidden_layers": 36,

gives `shape.layers = 36`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from diagnostics.readers.line_patterns import says, to_number
from kb.language.evidence import Reading
from kb.language.patterns import regex
from kb.schema.facts import Value

TOKEN = regex(
    r'"(?P<key>\w{1,60})"\s{0,9}:\s{0,40}(?:(?P<opens>\{)|"(?P<text>[^"\n]{0,300}+)"'
    r"|(?P<bare>true|false|null|[\d.]{1,18}+)|\[)|[{}]"
)


@dataclass
class Object:
    """A nested key is named `outer.inner`. A list or a null is there, with None for its value."""

    values: dict[str, Value | None] = field(default_factory=dict)
    lines: dict[str, str] = field(default_factory=dict)

    def number(self, *keys: str) -> float:
        return next((value for key in keys if isinstance(value := self.values.get(key), float)), 0)

    def says(self, key: str, facts: dict[str, Value | None]) -> Iterator[Reading]:
        return says(self.lines[key], facts) if key in self.lines else iter(())

    def part(self, name: str) -> "Object":
        """The object, with the keys of one nested part also at the top level."""
        inner = {key.removeprefix(f"{name}."): key for key in self.values if key.startswith(f"{name}.")}
        return Object(
            self.values | {short: self.values[key] for short, key in inner.items()},
            self.lines | {short: self.lines[key] for short, key in inner.items()},
        )


def objects(text: str) -> Iterator[Object]:
    current, path = Object(), list[str]()
    for token in TOKEN.finditer(text):
        if token[0] == "{" and text[max(0, token.start() - 1) : token.start()] in ("", "\n"):
            path.clear()  # the object before it was never closed
        if token["key"] and not token["opens"]:
            key = ".".join([*filter(None, path[-3:]), token["key"]])
            current.values[key], current.lines[key] = _value(token), token[0]
            continue
        if token[0] == "}":
            del path[-1:]
        if not path and not token["opens"] and current.values:
            yield current
            current = Object()
        if token[0] != "}":
            path.append(token["key"] or "")
    yield current


def _value(token: re.Match[str]) -> Value | None:
    if token["text"] is not None:
        return token["text"]
    return {"true": True, "false": False}.get(token["bare"], to_number(token["bare"]))
