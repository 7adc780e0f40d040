"""A report as Markdown, to paste into a forum or a bug tracker."""

import re

from diagnostics.render.outline import blocks, outline
from diagnostics.render.outline.blocks import CODE_SPAN, one_line, printable
from diagnostics.render.outline.labels import word
from diagnostics.report import Report
from kb.schema.text import Language

MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]|^[-+=]|(?<=^\d)[.)](?= )")
# Forums notify whoever is named after an @, even an escaped one; a word joiner stops that and is not seen.
MENTION = re.compile(r"@(?=\w)")


def render(report: Report, language: Language) -> str:
    parts, previous = [], None
    for block in outline(report, language):
        in_list = isinstance(block, blocks.Bullet) and isinstance(previous, blocks.Bullet)
        parts += ["\n" if in_list else "\n\n", _block(block, word("colon", language))]
        previous = block
    return "".join(parts[1:]) + "\n"


def _block(block: blocks.Block, colon: str) -> str:
    match block:
        case blocks.Heading(text, level, _, aside):
            return f"{'#' * (level + 1)} {_escape(text)}" + (f"\n\n*{_escape(aside)}*" if aside else "")
        case blocks.Paragraph(text, label):
            return _labelled(label, colon, text)
        case blocks.Bullet(text, label, aside, quotes):
            line = f"- {_labelled(label, colon, text)}" + (f" *({_escape(aside)})*" if aside else "")
            return line + "".join(f"\n  - {_code_span(quote)}" for quote in quotes if one_line(quote))
        case blocks.Code(text, is_diff):
            return _fence(text, "diff" if is_diff else "")
        case blocks.Chart(rows):
            return _fence("\n".join(f"{drawing}  {caption}" for drawing, caption, _ in rows), "")
        case blocks.Table(header, rows):
            head, *body = (f"| {' | '.join(map(_escape, row))} |" for row in (header, *rows))
            return "\n".join((head, "| --- " * len(header) + "|", *body))


def _labelled(label: str, colon: str, text: str) -> str:
    pieces = CODE_SPAN.split(one_line(text))
    sentence = "".join(_code_span(piece) if index % 2 else _literal(piece) for index, piece in enumerate(pieces))
    if not label:
        return sentence
    return f"**{_escape(label).rstrip('.。')}**{colon if sentence else ''}{sentence}"


def _escape(text: str) -> str:
    return _literal(one_line(text))


def _literal(text: str) -> str:
    return MENTION.sub("@\u2060", MARKUP.sub(r"\\\g<0>", text))


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def _code_span(text: str) -> str:
    line = one_line(text)
    ticks = "`" * (_longest_ticks(line) + 1)
    return f"{ticks} {line} {ticks}" if "`" in line else f"`{line}`"


def _fence(text: str, syntax: str) -> str:
    body = printable(text).strip("\n")
    ticks = "`" * max(3, _longest_ticks(body) + 1)
    return f"{ticks}{syntax}\n{body}\n{ticks}"
