"""A report in a terminal. Every string goes in as rich's Text, so none is ever read as markup."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rich import table
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.measure import Measurement
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from diagnostics.render.outline.blocks import (
    CODE_SPAN,
    Block,
    Bullet,
    Chart,
    Code,
    Heading,
    Paragraph,
    Part,
    Table,
    one_line,
    printable,
)
from diagnostics.render.outline.labels import word
from kb.schema.text import Language

MAX_WIDTH = 100  # longer lines are hard to read
INDENT = 2
STYLES = {"plain": "none", "quiet": "dim", "good": "green", "warning": "yellow", "bad": "red", "accent": "cyan"}
DIFF_STYLES = {"+": "green", "-": "red"}

UNBROKEN = re.compile(r"\n|[(（“]?(?:[^\s\u3000-\u9fff\uff00-\uffef]+|.)[，。；：！？、）”)]* *")


@dataclass(frozen=True)
class _Filled:
    """Text whose lines may also break between Chinese characters. rich breaks only at spaces."""

    text: Text

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, Measurement.get(console, options, self.text).maximum)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        breaks, used = [], 0
        for piece in UNBROKEN.finditer(self.text.plain):
            if used and used + cell_len(piece[0].rstrip()) > options.max_width and piece[0] != "\n":
                breaks.append(piece.start())
                used = 0
            used = 0 if piece[0] == "\n" else used + cell_len(piece[0])
        yield from self.text.divide(breaks)


def print_blocks(console: Console, blocks: Iterable[Block], language: Language) -> None:
    previous = None
    for block in blocks:
        if previous is not None and _stands_apart(block, previous):
            console.print()
        if isinstance(block, Code):
            # The terminal wraps it, not we: a line break of ours would be copied with the command.
            console.print(_code(block), soft_wrap=True)
        else:
            console.print(_renderable(block, word("colon", language)), width=min(console.width, MAX_WIDTH))
        previous = block


def fitted(parts: Sequence[Part], width: int, height: int, language: Language) -> list[Block]:
    """As many of the parts as fit a screen, in their own order."""
    chosen: dict[int, Sequence[Block]] = {}
    heights = {id(one): _height(one, width, language) for part in parts for one in (*part.blocks, *part.otherwise)}

    def fits(blocks: Sequence[Block]) -> bool:
        gaps = sum(_stands_apart(block, previous) for previous, block in pairwise(blocks))
        return gaps + sum(heights[id(block)] for block in blocks) <= height

    def in_order(taken: dict[int, Sequence[Block]]) -> list[Block]:
        return [block for place in sorted(taken) for block in taken[place]]

    for place, part in sorted(enumerate(parts), key=lambda pair: pair[1].need):
        for blocks in filter(None, (part.blocks, part.otherwise)):
            if not part.need or fits(in_order(chosen | {place: blocks})):
                chosen[place] = blocks
                break
    return in_order(chosen)


def _height(block: Block, width: int, language: Language) -> int:
    output = io.StringIO()
    print_blocks(Console(file=output, width=width, color_system=None, force_terminal=False), [block], language)
    return sum(max(1, -(-cell_len(line.expandtabs()) // width)) for line in output.getvalue().splitlines())


def _stands_apart(block: Block, previous: Block) -> bool:
    if isinstance(block, Heading) and isinstance(previous, Heading):
        return previous.level >= block.level
    if isinstance(block, Heading) or Chart in (type(block), type(previous)):
        return True
    return isinstance(block, Paragraph) and not isinstance(previous, Heading | Paragraph)


def _renderable(block: Heading | Paragraph | Bullet | Chart | Table, colon: str) -> RenderableType:
    match block:
        case Heading():
            return _heading(block)
        case Paragraph(text, label, tone):
            return _indented(_Filled(_sentence(label, colon, text, STYLES[tone])))
        case Bullet():
            return _indented(_bullet(block, colon))
        case Chart(rows):
            lines = [(Text(drawing, STYLES[tone]), Text(caption)) for drawing, caption, tone in rows]
            return _indented(_grid(lines, gap=2))
        case Table(header, rows):
            cells = [tuple(_Filled(Text(one_line(cell))) for cell in row) for row in rows]
            return _indented(_grid([tuple(Text(title, "dim") for title in header), *cells], gap=3))


def _indented(renderable: RenderableType) -> Padding:
    return Padding.indent(renderable, INDENT)


def _heading(heading: Heading) -> RenderableType:
    title, colour = one_line(heading.text), STYLES[heading.tone]
    if heading.level == 1:
        return Text(f" {title.upper()} ", f"bold reverse {colour}")
    if heading.level == 2:
        return Text(title.upper(), "bold underline")
    text = Text.assemble((title, "bold"))
    if heading.aside:
        text.append(f"\n{one_line(heading.aside)}", colour)
    return _indented(text)


def _sentence(label: str, colon: str, words: str, style: str = "none") -> Text:
    text = Text(style=style)
    if label:
        text.append(one_line(label).rstrip(".。") + (colon if words else ""), "bold")
    for index, piece in enumerate(CODE_SPAN.split(one_line(words))):
        text.append(piece, "cyan" if index % 2 else None)
    return text


def _bullet(bullet: Bullet, colon: str) -> table.Table:
    text = _sentence(bullet.label, colon, bullet.text)
    if bullet.aside:
        text.append(f" ({one_line(bullet.aside)})", "dim")
    for quote in bullet.quotes:
        text.append(f"\n> {one_line(quote)}", "dim")
    return _grid([(Text("-"), _Filled(text))], gap=1)


def _grid(rows: Sequence[Sequence[RenderableType]], gap: int) -> table.Table:
    grid = table.Table.grid(*(table.Column(overflow="fold") for _ in rows[0]), padding=(0, gap, 0, 0))
    for row in rows:
        grid.add_row(*row)
    return grid


def _code(code: Code) -> Segments:
    """Segments, because Text would turn the tabs of a command into spaces."""
    lines = printable(code.text).strip("\n").split("\n")
    # An indented here-document or Python program would not run as copied.
    margin = " " * (2 * INDENT) if code.is_diff or len(lines) == 1 else ""
    styles = (DIFF_STYLES.get(line[:1], "dim") if code.is_diff else "cyan" for line in lines)
    rows = (Segment(margin + line, Style.parse(style)) for line, style in zip(lines, styles, strict=True))
    return Segments(rows, new_lines=True)
