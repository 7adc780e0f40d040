"""Removes what a forum puts around every post: its rules, a bot's notice and the poster's signature."""

from collections.abc import Iterator, Sequence

from diagnostics.intake.hints import FIRST_PERSON, ITEM
from diagnostics.intake.line_kinds import Kind, kind_of
from diagnostics.intake.lines import Line
from kb.language.patterns import regex
from kb.language.sentences import fold

RULES = regex(
    r"(?i)\W{0,4}(?:(?:(?:forum|sub(?:reddit)?|community|posting|channel) (?:rules|guidelines)|rules|rule \d\d?"
    r"|(?:pinned|stickied)(?: \w+){0,3}|mod(?:erator)? note|before (?:you post|posting))"
    r"|(?:本版|论坛|社区)?(?:[版吧群]规|公告|置顶|发[帖文](?:须知|规范|规则)|提问须知|温馨提示)(?:提醒|提示)?)"
    r"(?:\W*$|\** ?[:\]】])"
)
BOT = regex(r"(?i)\bi(?: am|'m) a bot\b|\bthis is an automat\w+ (?:message|reply|comment)|本?(?:消息|回复)由.{0,8}自动")
CLIENT = regex(
    r"(?i)\W*(?:(?:sent|posted) (?:from|via) my .{1,40}|(?:来自|发自).{0,30}(?:客户端|手机版?|iphone|ipad|app))\W*"
)
SIGNATURE = regex(r"(?i)--$|\W*(?:signature|sig|(?:个[人性])?[签簽]名[档檔]?)(?:\W*$|[:\]】])")
SPEED = regex(r"(?i)/s\b|/秒|\btps\b|per second|每秒")
MAX_NOTICE, MAX_SIGNATURE_LINES = 600, 5  # characters of a line; lines


def without_notices(lines: Sequence[Line]) -> Iterator[Line]:
    """Rules are one line, or a caption and the list below it."""
    in_rules, has_items = False, False
    for line in lines:
        text = line.text
        if in_rules and ITEM.match(text) and not FIRST_PERSON.search(text):
            has_items = True
            continue
        in_rules = in_rules and not (text or has_items)
        if line.fenced or len(text) > MAX_NOTICE or kind_of(text) is Kind.PASTED:
            yield line
        elif (caption := RULES.match(fold(text[:60]))) and not FIRST_PERSON.search(text):
            in_rules, has_items = caption.end() == len(text), False
        elif not (BOT.search(text) or CLIENT.fullmatch(text)):
            yield line


def without_signature(lines: list[Line]) -> list[Line]:
    """A signature often lists a machine, which may not be the one that the post is about."""
    for at in range(max(len(lines) - MAX_SIGNATURE_LINES, 1), len(lines)):
        if SIGNATURE.match(lines[at].text) and not any(map(_is_evidence, lines[at:])):
            return lines[:at]
    return lines


def _is_evidence(line: Line) -> bool:
    return line.fenced or bool(SPEED.search(line.text)) or (line.text != "--" and kind_of(line.text) is Kind.PASTED)
