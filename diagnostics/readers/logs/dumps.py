"""Splits a line in which a program prints all its settings.

Example:

    INFO 08-05 16:02:28 [utils.py:326] non-default args: {'model': 'Qwen/Qwen3-8B', 'max_num_seqs': 4}

gives `parallel.slots = 4`.
"""

import re

from diagnostics.readers.line_patterns import to_number
from kb.language.patterns import regex

Setting = str | float | bool | None

TOKEN = regex(r"""'[^']*+'|"[^"]*+"|[\[\](){},]""")
PAIR = regex(r"""\s*+["']?(\w++)["']?\s*+[=:]\s*+(.*)""", re.DOTALL)
LOGFMT = regex(r"""(?<!\S)([\w.]++)=(?:"((?:[^"\\]|\\.)*+)"?|(\S*+))""")
CONSTANTS: dict[str, Setting] = {"None": None, "True": True, "False": False, "true": True, "false": False}


def arguments(dump: str) -> dict[str, Setting]:
    """The outermost pairs of `a=1, b='x')` or `'a': 1, 'b': 'x'}`, as Python and Rust print them, whole or cut."""
    items, start, depth = [], 0, 0
    for token in TOKEN.finditer(dump + ")"):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth < 0 or (depth == 0 and token[0] == ","):
            items.append(dump[start : token.start()])
            start = token.end()
        if depth < 0:
            break
    return {pair[1]: _value(pair[2]) for item in items if (pair := PAIR.match(item))}


def _value(text: str) -> Setting:
    text = text.strip()
    if text.startswith("Some("):
        text = text[len("Some(") : -1].strip().rstrip(",")
    if text in CONSTANTS:
        return CONSTANTS[text]
    return to_number(text) if text.replace(".", "", 1).isdecimal() else text.strip("'\"")


def number_in(settings: dict[str, Setting], name: str) -> float | None:
    value = settings.get(name)
    return value if isinstance(value, float) else None


def text_in(settings: dict[str, Setting], name: str) -> str | None:
    value = settings.get(name)
    return value if isinstance(value, str) else None


def logfmt(line: str) -> dict[str, str]:
    """The `key=value key="a value"` pairs of a Go or Rust log line."""
    return {pair[1]: pair[2] or pair[3] or "" for pair in LOGFMT.finditer(line)}
