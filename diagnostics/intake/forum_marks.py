"""Undoes what forums and word processors do to a line: entities, tags, escapes, emphasis and typeset dashes."""

import html
import re
from collections.abc import Callable

from agent.report.characters import narrow

Replacement = str | Callable[[re.Match[str]], str]
Substitute = Callable[[re.Pattern[str], Replacement, str], str]  # as re.sub

ENTITY = re.compile(r"&(?:amp;)?(?:#\d{2,6}|#x[\da-fA-F]{2,5}|amp|lt|gt|quot|apos|nbsp|[nm]dash|[lr][sd]quo|times);")
TAG = re.compile(
    r"</?(?:details|pre|code|kbd|strong|em|b|i|p|blockquote)(?: open)?>|"
    r"<img [^<>]{0,200}src=\"https?:[^<>]{0,500}>"
    r"|!\[[^\]]{0,200}\]\([^)]{0,500}\)|^\[(?:图片|图像|照片|[Pp]icture|[Pp]hoto)\]$"
)
LINE_BREAK = re.compile(r"<br ?/?>")
LINE_WITH_BREAK = re.compile(r"^(?![ \t]*[|{])(?=.*<br ?/?>).*", re.MULTILINE)  # not a table's row, and not JSON
ESCAPED_PUNCTUATION = re.compile(r"(?<![.~%:\\])\\(?=[.!#+=>()\[\]])")
MEANT_BACKSLASH = re.compile(
    r"""\\[A-Za-z\d "\\]|\.[*+]|=(?:CPU|CUDA)|\br["']|(?<!\S)(?:-ot|--override-\w+|grep|sed|find)\b"""
)
ESCAPE = re.compile(r"\\(?=_[A-Za-z\d]|[*~]|/s\b)|(?<![^\s-])\\(?=-)|(?<=[A-Za-z\d])\\(?=-[A-Za-z\d])")
OTHER_BACKSLASH = re.compile(r"\\[A-Za-z\d.]")  # a Windows path or a regular expression
BOLD = re.compile(r"(?<![A-Za-z\d*)/])\*\*(?=[^\s*/])[^*]{1,300}(?<![\s,])\*\*")
BOLD_MARK = re.compile(r"\*\*")
ITALIC = re.compile(r"(?<![!-~])([*_])(?=[^\W_])(?:(?!\1)[^\"']){1,80}(?<=[^\W_])\1(?![A-Za-z\d*_/]|\.\w)")
MARKED_FIGURE = re.compile(r"(?<![\w`*])(__|`|\*{3})(~?\d[\d.,]{0,9}(?: ?[a-z/]{1,10})?)\1(?![A-Za-z\d_`*])")
STRUCK_OUT = re.compile(r"(?<!~)~~(?=[^\s~])[^~]{1,300}~~(?!~) ?")
QUOTED = r"\"[^\"]{0,4000}\"|(?<!\w)'[^']{0,4000}'"
UNQUOTED_BREAK = re.compile(rf"({QUOTED})|{LINE_BREAK.pattern}")
TYPESET_FLAG = re.compile(rf"{QUOTED}|(?<![^\s`])(?P<dash>[–—][-–]?|-[–—])(?=(?P<name>[a-z][a-z_-]{{0,40}}))")
MAX_BREAKS = 2000  # a text with more is a program's output
SHORT_FLAG = re.compile(r"(?!fit|rpc|api|cpu)[a-z]{1,3}|n?cmoe|nkvo|ngld|ct[kv]d")


def with_line_ends(text: str) -> str:
    """A `<br>` ends a line, unless it is part of a quoted argument."""
    if not 0 < text.count("<br") <= MAX_BREAKS:
        return text
    return LINE_WITH_BREAK.sub(
        lambda line: UNQUOTED_BREAK.sub(lambda found: found[1] or "\n", line[0].rstrip("\r")).removesuffix("\n"), text
    )


def without_marks(line: str, substitute: Substitute) -> str:
    if "&" in line:
        line = substitute(ENTITY, _character, line)
    if "<" in line or "![" in line or line.startswith("["):
        line = substitute(LINE_BREAK, " ", substitute(TAG, "", line))
    if "\\" in line and not MEANT_BACKSLASH.search(line):
        line = substitute(ESCAPED_PUNCTUATION, "", line)
    if "\\" in line and not OTHER_BACKSLASH.search(line):
        line = substitute(ESCAPE, "", line)
    if "~~" in line:
        line = substitute(STRUCK_OUT, "", line)
    if "__" in line or "`" in line or "***" in line:
        line = substitute(MARKED_FIGURE, r"\2", line)
    # A line that is all bold is a heading, which `forms.py` reads. An unpaired mark is Python's.
    if "**" in line and not BOLD.fullmatch(line.rstrip(":")) and "**" not in BOLD.sub("", line):
        line = substitute(BOLD_MARK, "", line)
    if "*" in line or " _" in line or line.startswith("_"):
        line = substitute(ITALIC, lambda found: found[0][1:-1], line)
    return substitute(TYPESET_FLAG, _hyphens, line) if "–" in line or "—" in line else line


def _character(entity: re.Match[str]) -> str:
    character = narrow(html.unescape(html.unescape(entity[0])))
    return character if character.isprintable() else " "


def _hyphens(flag: re.Match[str]) -> str:
    """A word processor makes a dash of one hyphen as well as of two, so the flag's name tells which it was."""
    if not flag["dash"]:
        return flag[0]
    return "-" if len(flag["dash"]) == 1 and SHORT_FLAG.fullmatch(flag["name"]) else "--"
