"""Removes a bug template's own words from a post: its headings, hints, checkboxes and empty answers.

A heading with a short answer becomes a labelled value: `### OS` above `Windows` gives `OS: Windows`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from diagnostics.intake.hints import without_hints
from diagnostics.intake.line_kinds import Kind, kind_of
from diagnostics.intake.lines import Line
from diagnostics.intake.notices import without_notices, without_signature
from kb.language.patterns import regex

HEADING = regex(r"(#{1,6}) +(.{1,150}?)[ #]*|(\*\*)([^*]{1,150})\*\*:?|\s*<(summary)>(.{0,200})</summary>")
NUMBERING = regex(r"^\W*(?:\d\d?[.)、] ?)?|[\s:]+$")
TITLE_TAG = regex(r"^[^\w\[]{0,4}\[[^\W\d][^\]\d]{1,24}\](?: ?[:-])? *(?=\S)")
CHECKBOX = regex(r"\s*(?:[-*+] )?(?:\[([ xX])\]|([☐☑☒])) +(.*)")
EMPTY_ANSWER = regex(r"(?i)\W*(?:no response|n/?a|none|无|没有|暂无|无响应|\d\.|\.\.\.|-)\W*")
PLACEHOLDER = regex(r"(?i)\[e\.g\.[^\]]{0,120}\]|\[[\w ]{1,30}(?: / [\w ]{1,30}){1,6}\]")
UNANSWERED_LABEL = regex(r"[^\d:]*:?\s*(?:\([^)]*\))?")
EMPTY_ITEM = regex(r" ?[-*] [^:]{1,120}: ?(?:\([^)]*\))?")
SENTENCE = regex(r"(?i)[.!?。！？]$|slow|慢")
COMMENT = regex(r"<!--.*?(?:-->|$)")
# A hint speaks to the person who fills in the form.
HINT = regex(
    r"(?i)\byour?\b|\bdescription of\b|\bsuch as\b.*\betc\b|\bsteps to\b|\bif applicable|\bhere\W*$"
    r"|^\W*(?:\d\. )?(?:please|describe|provide"
    r"|paste|include|list|tell|attach|fill|explain|share|search|note:|see error)\b|'\.{3,4}'"
    r"|[你您]|请(?![问教求])|简[要明洁]|清晰"
)
OWN = regex(r"(?i)\b(?:i|my|me|we|our)\b|我(?!们)|\d{2}|\d[bB]\b")
EXPECTED = regex(r"(?i)^(?!.*(?:actual|current|实际|当前)).*(?:expect|desired|预期|期望|期待)")
MEANINGFUL = regex(r"(?i)before|after|prompt|prefill|generation|decode|update\b.*|edit\b.*|更新|补充|之[前后]")
END_LINES = 300
MAX_LABEL_WORDS, MAX_VALUE_WORDS, MAX_VALUE, MAX_WISH = 3, 5, 60, 200


def without_template(lines: Sequence[Line]) -> list[Line]:
    lines = _without_instructions(list(_without_comments(lines)))
    if lines and not lines[0].fenced and kind_of(lines[0].text) is not Kind.PASTED:
        lines[0] = replace(lines[0], text=TITLE_TAG.sub("", lines[0].text))
    headings = {at: found for at in range(len(lines)) if (found := _heading(lines, at))}
    starts = [*headings, len(lines)]
    kept = list(_answers(lines[: starts[0]], is_form=len(headings) > 1))
    marks = [mark for mark, _ in headings.values()]
    for (at, (mark, title)), end in zip(headings.items(), starts[1:], strict=True):
        is_title = at == 0 and mark != "summary" and marks.count(mark) == 1 and len(title) > 20
        body = list(_answers(lines[at + 1 : end], is_form=not is_title))
        kept += _section(replace(lines[at], text=title, heading=True), body, is_title)
    return kept


def _without_instructions(lines: list[Line]) -> list[Line]:
    """Only the two ends of a long paste are searched. Its middle is a log."""
    start, rest = lines[:END_LINES], lines[END_LINES:]
    parts = (start + rest, [], []) if len(rest) <= END_LINES else (start, rest[:-END_LINES], rest[-END_LINES:])
    first, last = (without_hints(without_notices(part)) for part in parts[::2])
    return without_signature([*first, *parts[1], *last])


def _without_comments(lines: Sequence[Line]) -> Iterator[Line]:
    last_end = max((at for at, line in enumerate(lines) if "-->" in line.text), default=-1)
    inside = False
    for at, line in enumerate(lines):
        if at > last_end or not (inside or "<!--" in line.text):
            yield line
            continue
        text = "<!--" + line.text if inside else line.text
        inside = "-->" not in text.rpartition("<!--")[2]
        if rest := COMMENT.sub("", text).strip():
            yield replace(line, text=rest)


def _heading(lines: Sequence[Line], at: int) -> tuple[str, str] | None:
    """Its mark and its words. A single `#` beside code is a comment."""
    line = lines[at]
    if line.fenced or not (found := HEADING.fullmatch(line.text)):
        return None
    mark, title = (group for group in found.groups() if group is not None)
    beside = [other.text for other in lines[max(at - 1, 0) : at + 2] if other.text and other is not line]
    if kind_of(title) is Kind.PASTED or (mark == "#" and any(kind_of(text) is Kind.PASTED for text in beside)):
        return None
    return mark, NUMBERING.sub("", title.replace("**", ""))


def _answers(lines: Sequence[Line], is_form: bool) -> Iterator[Line]:
    for line in lines:
        text = line.text
        if box := not line.fenced and CHECKBOX.fullmatch(text):
            # A ticked name, such as "Windows", is an answer. A ticked sentence is the template's.
            if (box[1] or box[2]) not in " ☐" and box[3].isascii() and box[3].count(" ") < 2:
                yield replace(line, text=box[3])
        elif not (is_form and text and len(text) < 400):
            yield line
        elif not (EMPTY_ANSWER.fullmatch(text) or EMPTY_ITEM.fullmatch(text) or _is_hint(text)):
            if not PLACEHOLDER.search(text):
                yield line
            elif not UNANSWERED_LABEL.fullmatch(rest := PLACEHOLDER.sub("", text)):
                yield replace(line, text=rest.rstrip())


def _is_hint(text: str) -> bool:
    is_spoken = HINT.search(text) and not OWN.search(PLACEHOLDER.sub("", text))
    return bool(is_spoken) and not text[0].isspace() and kind_of(text) is not Kind.PASTED


def _section(heading: Line, body: list[Line], is_title: bool) -> list[Line]:
    title, said = heading.text, [line for line in body if line.text]
    if is_title or MEANINGFUL.fullmatch(title) or re.search(r"\d", title):
        return [heading, *body]
    gap = replace(heading, text="")
    if len(said) != 1 or said[0].fenced or kind_of(answer := said[0].text) is Kind.PASTED:
        return [gap, *body]
    if EXPECTED.match(title) and len(answer) <= MAX_WISH:  # a wish, which only a figure makes worth keeping
        return [gap, replace(said[0], text=f"Expected: {answer}" * bool(re.search(r"\d", answer))), gap]
    is_value = (
        len(answer) <= MAX_VALUE and len(answer.split()) + len(re.findall(r"[^\0-\x7f]", answer)) / 2 <= MAX_VALUE_WORDS
    )
    if is_value and not SENTENCE.search(answer) and len(title.split()) <= MAX_LABEL_WORDS:
        return [gap, replace(said[0], text=f"{title}: {answer}"), gap]
    return [gap, *body]
