"""Reads arguments that may be sentences or files' names, and finds the language that a person wrote in."""

import difflib
import os
import re
from collections.abc import Sequence
from contextlib import suppress

from diagnostics.case import Case
from diagnostics.intake import cut
from kb.errors import because
from kb.schema.text import Language
from tpsdoctor.commands.files import BadInput, not_all_empty, read_file

HAN, OTHER_SCRIPT = re.compile("[\u4e00-\u9fff]"), re.compile("[\u3040-\u30ff\uac00-\ud7af]")  # kana and Hangul
ENGLISH = re.compile(r"(?i)(?<![\w./-])(?:i|my|the|is|are|it|only|why|how|slow|gives?|gets?|takes?|with)(?![\w/=-])")
WITH_FLAGS = re.compile(r"(?m)^.* --?[a-z].*$")  # a command may name Chinese files, whoever wrote it
PATH_START = re.compile(r"[/\\]|\.{1,2}[/\\]|~[/\\]|[A-Za-z]:[/\\]")
FILE_END = re.compile(r"(?i)\.(?:log|txt|jsonl?|sh|py|ya?ml|md|bat|ps1|cmd|out|err|toml|ini|conf|csv|ipynb|service)$")
ANY_EXTENSION = re.compile(r"(?i)(?<!llama)\.[a-z]\w{0,5}$")
SHORT, SAMPLE = 2, 20_000  # words, characters


def read_arguments(arguments: Sequence[str]) -> list[tuple[str, bytes]]:
    """The name and the content of each file or sentence."""
    if len(arguments) > 2 and not any(os.path.lexists(one) or one == "-" or is_sentence(one) for one in arguments):
        try:
            read_file(arguments[0])
        except BadInput as error:
            raise BadInput(because("both", first=error.reason, second=because("quote-a-sentence"))) from error
    contents = [("text", os.fsencode(one)) if is_sentence(one) else (one, _read(one)) for one in arguments]
    return not_all_empty(contents)


def _read(name: str) -> bytes:
    try:
        return read_file(name)
    except BadInput as error:
        if " " in name or os.path.lexists(name) or PATH_START.match(name) or FILE_END.search(name):
            raise
        raise BadInput(because("both", first=error.reason, second=because("write-a-sentence"))) from error


def is_sentence(argument: str) -> bool:
    """Where it may be a mistyped name, it is a name, so that the person gets an error and not a report."""
    words = len(argument.split()) + len(HAN.findall(argument)) // 2
    if words < SHORT or os.path.lexists(argument):
        return False
    if "\n" in argument:
        return True
    folder = re.split(r"[/\\]", argument)[0]
    if PATH_START.match(argument) or FILE_END.search(argument) or os.path.isdir(folder):
        return False
    if len(argument.split()) <= SHORT and ANY_EXTENSION.search(argument):
        return False
    with suppress(OSError):
        names = os.listdir()
        return not difflib.get_close_matches(argument, [*names, *(name.rsplit(".", 1)[0] for name in names)], 1, 0.8)
    return True


def language_of(case: Case) -> Language | None:
    """None where there are no words of the person's own, as with a log, or they are in another language."""
    text = (case.description or "")[:SAMPLE]
    return _language(WITH_FLAGS.sub("", text)) or _language(text)


def _language(text: str) -> Language | None:
    words = " ".join(run.words for run in cut(text).runs)
    chinese, english = 0 if OTHER_SCRIPT.search(words) else len(HAN.findall(words)), len(ENGLISH.findall(words))
    return "zh" if chinese > english else "en" if english else None
