"""Splits a paste into what a person wrote and what they copied from a program."""

import re
from collections.abc import Container, Iterator
from io import StringIO
from itertools import groupby, islice, pairwise

from diagnostics.intake.line_kinds import LOG_START, Kind, is_about_setup, is_sentence, kind_of
from kb.language.patterns import regex

LOG_IN_LINE = regex(rf"(?<![A-Za-z0-9_\[(=-])(?:{LOG_START})")
REMARK_AFTER_LOG = regex(
    r"(?<=[).%s\d]) +(?=(?:I (?:am|do|get|have|use|see|think|expect\w*)|Is (?:this|that|it)"
    r"|Why|What|How|But|Any|My|is (?:this|that|it)|why|but i) )"
    r"|(?<=[ ).%,。])(?=[\u3400-\u9fff]{2})"
)
REMARK_END = regex(r"\?|[\u3400-\u9fff]|\b(?:I|[Mm]y)\b")
MAX_MIXED_LINE = 5000
MAX_UNCLEAR_RUN = 200
MAX_PARAGRAPH = 1000
# What programs print and people rarely type: times, paths, identifiers, hashes, addresses, versions and columns.
PRINTED = regex(
    r"\d\d:\d\d:\d\d|(?<!\w)/\w+/|\w_\w+[.:(]|\b0x\w|\b(?=[a-f]*\d)[\da-f]{7,}\b|://|\w==?\w|\w[-@]\d+\.\d+\.\d"
    r"|\d ?[kM]i?B(?:/s)?[\])]|\.\.\. ?(?i:done|ok)$|\S {4,}\S|\b\w{3} +\d\d? \d\d:\d\d"
    r"|\S  +\S.*\S  +\S|^\[|^[A-Z]{3,}\b.* \d|\w\.(?:py|js|c|cpp|go|rs|so|h|txt|json|yaml)\b"
)
CONTINUES = (" \\", " ^", " `", "(", "[", "{")


def split(text: str, fenced: Container[str] = ()) -> tuple[str, str]:
    """The prose and the rest of a cleaned paste. A command or a phrase quoted within a sentence stays in the prose.

    `fenced` has the lines that stood in a code fence.
    """
    prose, pasted = StringIO(), StringIO()
    previous = None
    for kind, line in _in_blocks(_settled(_marked(text)), fenced):
        target = prose if kind is Kind.PROSE else pasted
        target.write(("\n" if line and kind is not previous and target.tell() else "") + line + "\n")
        previous = kind
    return prose.getvalue().strip("\n"), pasted.getvalue().strip("\n")


def _in_blocks(lines: Iterator[tuple[Kind, str]], fenced: Container[str]) -> Iterator[tuple[Kind, str]]:
    """In a fence, or in a paragraph that looks printed, only a line about the setup is taken for the person's."""
    for paragraph in _paragraphs(lines):
        is_printed = _looks_printed([line for kind, line in paragraph if kind is Kind.PROSE and line])
        beside_output = any(kind is Kind.PASTED for kind, _ in paragraph)
        for kind, line in paragraph:
            is_doubtful = kind is Kind.PROSE and line
            is_output = is_doubtful and (is_printed or line in fenced or (beside_output and _is_printed_line(line)))
            yield Kind.PASTED if is_output and not is_about_setup(line) else kind, line


def _paragraphs(lines: Iterator[tuple[Kind, str]]) -> Iterator[list[tuple[Kind, str]]]:
    """A very long one comes in pieces, to save memory."""
    for _, group in groupby(lines, key=lambda pair: bool(pair[1])):
        while piece := list(islice(group, MAX_PARAGRAPH)):
            yield piece


def _is_printed_line(line: str) -> bool:
    return bool(PRINTED.search(line[:400])) and not (is_sentence(line[:400]) or re.search(r"[a-z]\. ", line[:400]))


def _looks_printed(lines: list[str]) -> bool:
    """Most lines have a program's marks, or begin like the line above."""
    sample = [line[:400] for line in lines[:50]]
    if len(sample) < 2 or not all(line.isascii() for line in sample):
        return False
    openings = [line.partition(" ")[0] for line in sample]
    repeated = {one for one, other in pairwise(openings) if one == other and len(one) > 2 and one != "The"}
    marked = [opening in repeated or bool(PRINTED.search(line)) for opening, line in zip(openings, sample, strict=True)]
    return sum(marked) > 0.6 * len(marked)


def _marked(text: str) -> Iterator[tuple[Kind, str]]:
    """Each line with its kind. An indented or continued line belongs to the pasted line above it."""
    above, in_string = "", False
    for raw in StringIO(text):
        line = raw.rstrip("\n")
        if in_string or (above and line and (line[0] in " \t" or above.endswith(CONTINUES))):
            parts = [(Kind.PASTED, line)]
        else:
            parts = _parts(line) if line else [(Kind.UNCLEAR, "")]
        yield from parts
        kind = parts[-1][0]
        if line:
            above = line if kind is Kind.PASTED else ""
        if kind is Kind.PASTED and line.count('"""') % 2:
            in_string = not in_string and _is_closed(text, line)


def _is_closed(text: str, line: str) -> bool:
    """A fragment may open a string and never close it. The rest of the paste is then not part of that string."""
    return len(text) < 100_000 and '"""' in text[text.find(line) + len(line) :]


def _parts(line: str) -> list[tuple[Kind, str]]:
    """A line may hold a sentence, then a log line, then a remark on it."""
    kind = kind_of(line)
    if len(line) > MAX_MIXED_LINE:
        return [(kind, line)]
    parts = []
    if kind is not Kind.PASTED:
        if not (log := LOG_IN_LINE.search(line)):
            return [(kind, line)]
        opening = line[: log.start()].rstrip()
        if opening.endswith(("`", '"', "'")):
            return [(Kind.PROSE, line)]
        parts, line = [(kind, opening)] * bool(opening), line[log.start() :]
    elif not LOG_IN_LINE.match(line):
        return [(kind, line)]
    remark = None if "'" in line or '"' in line else REMARK_AFTER_LOG.search(line)
    if remark and REMARK_END.search(line, remark.end()):
        return [*parts, (Kind.PASTED, line[: remark.start()].rstrip()), (Kind.PROSE, line[remark.end() :])]
    return [*parts, (Kind.PASTED, line)]


def _settled(lines: Iterator[tuple[Kind, str]]) -> Iterator[tuple[Kind, str]]:
    """Unclear lines count as pasted if they are between pasted lines and touch at least one of them."""
    before = Kind.PROSE
    run: list[str] = []
    for kind, line in lines:
        if kind is Kind.UNCLEAR and len(run) < MAX_UNCLEAR_RUN:
            run.append(line)
            continue
        kind = before if kind is Kind.UNCLEAR else kind
        if run:
            is_enclosed = before is kind is Kind.PASTED and (run[0] or run[-1] or not any(run))
            yield from ((Kind.PASTED if is_enclosed else Kind.PROSE, unclear) for unclear in run)
        yield kind, line
        before, run = kind, []
    yield from ((Kind.PROSE, unclear) for unclear in run)
