"""A paste as cleaned lines that remember how they were set: in a fence, in a quote, and with which characters."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import islice

from agent.report.characters import visible
from diagnostics.intake.cleanup import cleaned_lines, narrowed
from diagnostics.intake.forum_marks import with_line_ends
from kb.language.patterns import regex

FENCE_LINE = regex(r"^[ >]{0,8}(?:```|~~~)[^`\n]*+$|(?<=[^`\n])(?<!\n )```[ \r]*$", re.MULTILINE)
END_LINES = 10_000
QUOTE_MARKS = ("> ", "&gt; ")


@dataclass(slots=True)
class Line:
    text: str
    typed: str  # with its line end
    fenced: bool = False
    quoted: bool = False
    heading: bool = False


def lines_of(paste: str) -> list[Line]:
    typed = with_line_ends(visible(paste))
    plain = narrowed(typed)
    found = list(_with_one_middle(cleaned_lines(plain)))
    ends = [*(start for start, _ in found[1:]), len(typed)]
    fences = _fences(plain)[::-1]
    lines = []
    for (start, text), end in zip(found, ends, strict=True):
        while fences and fences[-1][1] < start:
            fences.pop()
        fenced = bool(fences) and fences[-1][0] < start
        lines.append(Line(text, typed[start:end], fenced, plain.startswith(QUOTE_MARKS, start)))
    return lines[next((at for at, line in enumerate(lines) if line.text), len(lines)) :]


def _with_one_middle(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The middle of a huge paste is a log. It stays in one piece, to save memory."""
    yield from islice(lines, END_LINES)
    middle, start, last = StringIO(), 0, deque(islice(lines, END_LINES))
    for line in lines:
        at, text = last.popleft()
        middle.write("\n" * bool(start) + text)
        start = start or at
        last.append(line)
    if start:
        yield start, middle.getvalue()
    yield from last


def _fences(text: str) -> list[tuple[int, int]]:
    """A fence that is never closed is none."""
    if "```" not in text and "~~~" not in text:
        return []
    marks = [
        found.start()
        for found in FENCE_LINE.finditer(text)
        if found[0] != "```" or "```" not in text[max(found.start() - 400, 0) : found.start()].rpartition("\n")[2]
    ]
    return list(zip(marks[::2], marks[1::2], strict=False))
