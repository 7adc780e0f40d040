"""Writes a value so that the user's shell, list or file gives it back unchanged."""

import json
import re
import shlex
from typing import Literal

from diagnostics.readers.commands.words import QUOTED, Layout
from kb.language.patterns import regex

Shell = Literal["posix", "powershell", "cmd"]

POWERSHELL = regex(r"\$env:|`[ \t]*\n|^(?:PS |& |\.\\)", re.MULTILINE)
CMD = regex(r"\^[ \t]*\n|^\s*setx? |\.exe\b|\b[A-Z]:\\|%\w+%", re.MULTILINE)
QUOTATION = regex(rf"""\\["']|{QUOTED}|(?<!\S)#[^\n]*|["']""", re.DOTALL)
PLAIN = regex(r"[\w./:=+-]+", re.ASCII)


def shell_of(command: str) -> Shell:
    command = re.sub(r"(?<=\s)'[^']*'", "", command)  # a prompt may look like anything
    return "powershell" if POWERSHELL.search(command) else "cmd" if CMD.search(command) else "posix"


def open_quote(text: str) -> str:
    """The quotation mark that is still open at the end of the text, if any."""
    return next((found[0] for found in QUOTATION.finditer(text) if found[0] in ("'", '"')), "")


def quoted(value: str, shell: Shell, layout: Layout = "shell", inside: str = "") -> str:
    """`inside` is the quote of the string that holds the whole command, as in `sh -c "..."`."""
    if layout != "shell":  # a bare number or "on" would not be a string in YAML
        return value if layout == "block" and re.fullmatch(r"--?[\w.=-]+", value) else json.dumps(value)
    if PLAIN.fullmatch(value):
        return value
    if shell == "powershell":
        return "'" + value.replace("'", "''") + "'"
    if shell == "cmd":
        return '"' + value.replace('"', '\\"') + '"'
    if inside == "'":
        return '"' + re.sub(r'["$`\\]', r"\\\g<0>", value) + '"'
    return shlex.quote(value).replace('"', '\\"') if inside == '"' else shlex.quote(value)
