"""Cuts a paste by voice and by time, before any fact is taken.

A template's words are dropped, and other people's are set aside. What is left is the poster's own: their words and
their programs' output, in one `Run` for the first account and one for each update.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from diagnostics.intake.cleanup import clean
from diagnostics.intake.forms import without_template
from diagnostics.intake.line_kinds import LOG_START, Kind, kind_of
from diagnostics.intake.lines import Line, lines_of
from diagnostics.intake.paragraphs import readable
from diagnostics.intake.parts import split
from diagnostics.intake.replies import by_speaker
from kb.language.patterns import regex

UPDATE = regex(
    r"(?i)(?:^[\W_]{0,4}|(?<=[.!?] )|(?<=[。！？]))(?:update|edit|upd|solved|fixed|follow.?up|later"
    r"|更新|补充|后续|追加|编辑|已解决)"
    r"(?: ?#?\d)?(?: ?\([^)]{1,30}\))?(?:\]:?|:| - |$) *"
    r"|(?:^|(?<=[.!?] )|(?<=[。！？]))(?=(?:i )?(?:solved|fixed) it\b|never ?mind\b|解决了)"
)
MAY_UPDATE = regex(r"[:\]]| - |ed it|解决了")
LOG_LINE = regex(LOG_START)
LOG_LINES_KEPT = 60  # in a row
LONG_LOG_LINES = 1000  # in all. After these, only the first of each row is kept
MOST_UPDATES = 4  # further ones are read with the last


@dataclass(frozen=True)
class Run:
    """The poster's account of one state of their setup."""

    words: str = ""  # what they wrote
    output: str = ""  # logs, commands and code
    text: str = ""  # both, in their order
    typed: str = ""  # the same lines with the user's own characters, for the corrected command

    @classmethod
    def of_output(cls, paste: str) -> Self:
        text = clean(paste)
        return cls("", text, text, paste)

    def __add__(self, other: Self) -> Self:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*("\n\n".join(filter(None, pair)) for pair in pairs))


@dataclass(frozen=True)
class Thread:
    runs: tuple[Run, ...]  # at least one, the earliest first
    replies: str = ""


def cut(paste: str) -> Thread:
    spoken = list(by_speaker(without_template(lines_of(paste))))
    replies = "\n".join(line.text for is_poster, line in spoken if not is_poster).strip()
    return Thread(tuple(map(_run, _accounts(spoken))), replies)


def _accounts(spoken: Sequence[tuple[bool, Line]]) -> Iterator[list[Line]]:
    """A new account begins at a mark such as "Update:", and where the poster returns after a reply."""
    account: list[Line] = []
    updates, was_answered = 0, False
    for is_poster, line in spoken:
        if not is_poster:
            was_answered = was_answered or not line.quoted
            continue
        mark = _update_mark(line)
        if (mark or (was_answered and line.text)) and updates < MOST_UPDATES and (account or (mark and mark.start())):
            start, end = mark.span() if mark else (0, 0)
            yield [*account, Line(line.text[:start].strip(), "")]
            account, updates, was_answered = [replace(line, text=line.text[end:])], updates + 1, False
        else:
            account.append(line)
    yield account


def _update_mark(line: Line) -> re.Match[str] | None:
    if line.fenced or LOG_LINE.match(line.text) or not (line.heading or MAY_UPDATE.search(line.text)):
        return None
    found = UPDATE.search(line.text, 0, 2000)
    return found if found and kind_of(line.text) is not Kind.PASTED else None


def _run(lines: list[Line]) -> Run:
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.text for line in lines)).strip("\n")
    # Some people put their whole post in a fence.
    fenced = (
        {line.text for line in lines if line.fenced} if any(line.text and not line.fenced for line in lines) else ()
    )
    words, output = split(text, fenced)
    return Run(readable(words), output, text, "".join(_typed(lines)))


def _typed(lines: list[Line]) -> Iterator[str]:
    """The corrected command needs only the start of a log. All of a long one would cost as much as reading it."""
    in_log, in_all = 0, 0
    for line in lines:
        in_log = in_log + 1 if LOG_LINE.match(line.text) or (in_log and not line.text) else 0
        in_all += in_log > 0
        if in_log <= (LOG_LINES_KEPT if in_all <= LONG_LOG_LINES else 1):
            yield line.typed if line.text else "\n"
