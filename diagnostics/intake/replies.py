"""Tells the poster's lines from those of other people: a thread's replies, and what the poster quotes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from diagnostics.intake.hints import FIELD
from diagnostics.intake.line_kinds import Kind, kind_of
from diagnostics.intake.lines import Line
from kb.language.patterns import regex

NAME = r"(?:u/|@)?(?P<name>[\w.-]{2,40})(?: ?\[bot\]| \(?bot\)?)?"
FLOOR = r"(?:[#第]?\d{1,3} ?[楼樓]|沙发|板凳|地板)"
WHEN = (
    r"(?:(?:\d{1,2}|an?) ?(?:[smhdwy]|mo|min|hr|yr|(?:second|minute|hour|day|week|month|year)s?)\.? ago|yesterday"
    r"|last \w+|on \w{3,9} \d\d?(?:, \d{4})?|\d{1,2} ?(?:分钟|小时|天|个月|年)前)"
)
ROLE = r"(?:[ (\[•·]{1,3}(?:author|op|member|collaborator|contributor|owner|maintainer|楼主|作者)[)\]]?)"
# The line that a forum or a mail program puts above a message.
BYLINES = tuple(
    regex(pattern, re.IGNORECASE)
    for pattern in (
        rf"{NAME}{ROLE}? (?:commented|replied|answered|opened(?: this issue)?)(?: {WHEN})?{ROLE}?:?"
        rf"(?: .{{0,3}}edited.*)?",
        rf"{NAME}{ROLE}?[ •·|,-]{{1,4}}(?:\d+ points? )?{WHEN}{ROLE}?",
        r"u/(?P<name>[\w-]{2,40}):?",
        r"(?P<name>automoderator|[\w-]{2,40}\[bot\])(?: mod)?:?",
        rf"(?:on .{{6,60}}[,\d] )?{NAME}(?: <\S+>)? (?:wrote|写道):",
        rf"(?:(?:{FLOOR}|\d{{1,3}}#) )?{NAME}{ROLE}? 发表于 [\d: /-]{{6,20}}(?:\|.*)?",
        rf"(?:{FLOOR}|reply from|answer from|comment (?:by|from)) ?(?:{NAME})?{ROLE}?:?",
        r"(?P<name>replies|comments|answers|评论区?|回复|全部回复)(?: ?\(\d+\))?:?",
    )
)
SPEAKER = regex(
    r"(?i)\W{0,2}(?P<name>(?:reply|comment|回复|评论|网友) ?\w{0,3}|(?:answer|回答|user) ?\d{1,3}"
    r"|u/[\w-]{2,40}|automod\w*|[\w-]{2,30}\[bot\]|版主|层主"
    r"|@[\w-]{2,40}|maintainer|op|楼主)(?: \(\w+\))?: ?(?=\S)"
)
# "2楼 老王:", "老王(2楼):", "#3 ana:" or "老王 回复 小李:" before the words.
FLOOR_SPEAKER = regex(
    rf"(?i)(?:[\[【]?(?:{FLOOR}|楼主|\d{{1,3}}L(?= [^\0-~])|#\d{{1,3}}(?= (?!{FIELD})\w+: ))[\]】]?[ ·|-]{{0,3}}"
    rf"|(?=[\w.-]{{2,20}}(?: ?\((?:{FLOOR}|楼主)\)| 回复 )))"
    rf"(?P<name>(?!{FIELD})@?[\w.-]{{2,20}})?(?: ?\([^()]{{1,12}}\))?(?: 回复 ?@?[\w.-]{{2,20}})?"
    r"(?: [\d/-]{5,10}(?: \d\d:\d\d)?)? ?: ?(?=\S)"
    rf"|[\[【]?{FLOOR}[\]】]? (?=\S)"
)
POSTER = regex(r"(?i)\b(?:author|op|opened)\b|(?<!回复)(?<!回复 )楼主|作者|^#?1 ?楼")
BOT = regex(r"(?i)bot\b|automod")
# Without bylines, a reply is known by what it does: it questions the poster's setup, gives advice, or joins in.
ADVISES = regex(
    r"(?i)\b(?:have|did|do)(?:n't)? you (?:maybe |perhaps |already |accidentally )?(?:tr(?:y|ied)"
    r"|set|check|enabl|disabl"
    r"|turn|forg[eo]t|pass|buil|compil|install|add|load|lea?[vf]|have \S*[_=-])|\bare you (?:sure"
    r"|using|running|on|passing)\b"
    r"|\byou(?:'re| are| have| must have|'ve)? (?:should|need to|(?:could|can|might|may) (?:also )?(?:try|want|have)"
    r"|probably|likely|forgot|running|using)\b|\b(?:is your|your (?:\w+ ){1,2}(?:is|may|might|looks|seems))\b"
    r"|(?:^|[.!?] )\W{0,3}(?:(?:maybe|also|just|please) )?(?:try|make sure|i'd (?:try|suggest"
    r"|check)|i (?:suggest|recommend))\b"
    r"(?! to reproduce|:)"
    r"|\b(?:maybe|perhaps|probably|i (?:think|guess|bet)|(?:looks|sounds) like) your?\b(?! (?:could|can) (?:help|tell))"
    r"|^(?:same (?:here|issue|problem)|me too|\+1\b|sounds like|that's (?:normal|expected)|works (?:fine )?for me)"
    r"|你(?!们|好)(?:是不是|有没有|试|可以|应该|得|需要|先|把|用的|[开加用]了|设|这)|楼主|(?:^"
    r"|[。！？,] ?)(?:可以|建议你?)?试(?:试|一?下)(?!了)"
    r"|^(?:建议|检查一?下|看看是不是|同问|我也(?:是|遇到|一样))"
)
ASKS = regex(r"(?i)[?？吗]|/s\b|/秒|\btps\b|per second|slow|慢")
RETURNS = regex(
    r"(?i)\W{0,4}(?:update|edit|thanks|thank you|i(?: have|'ve)? (?:just )?(?:tried|did|checked)"
    r"|tried|that (?:did|fixed|helped)"
    r"|更新|补充|谢谢|感谢|多谢|我?试[了过])"
)
CITES = regex(r"(?i)\b(?:wrote|said|says?|docs?|readme|according|suggest\w*|told)\b|说|写|文档")
MAX_SPOKEN = 2000  # characters of a line; a longer one is a program's
MAX_PARAGRAPH = 50  # lines; the middle of a longer one is a program's
QUOTED_WORDS = 4


def by_speaker(lines: Sequence[Line]) -> Iterator[tuple[bool, Line]]:
    """Each line, and whether it is the poster's. Bylines are left out."""
    bylines = {at: found for at, line in enumerate(lines) if (found := _byline(line))}
    first = min(bylines, default=None)
    poster = (bylines[first]["name"] or "") if first is not None and _opens(lines[:first], bylines[first]) else None
    is_poster, start = True, 0
    for at, found in (*bylines.items(), (len(lines), None)):
        message = lines[start:at]
        yield from _unsigned(message) if is_poster else ((False, line) for line in message)
        if found:
            named = found["name"] == poster if found["name"] else at == first and poster is not None
            is_poster = named or bool(POSTER.search(found[0]))
            start = at + 1


def _byline(line: Line) -> re.Match[str] | None:
    if line.fenced or not 1 < len(line.text) < 100 or "=" in line.text or ": " in line.text:
        return None
    return next(filter(None, (pattern.fullmatch(line.text.strip("* ")) for pattern in BYLINES)), None)


def _opens(above: Sequence[Line], byline: re.Match[str]) -> bool:
    """Whether the first byline is the poster's. Only a title may stand above it."""
    said = [line.text for line in above[:20] if line.text]
    is_title = len(said) == 1 and len(said[0]) < 100 and not re.search(r"(?i)/s\b|/秒|\btps\b|[.。]$", said[0])
    return not BOT.search(byline[0]) and (not said or (is_title and byline.re in BYLINES[:3]))


def _unsigned(lines: Sequence[Line]) -> Iterator[tuple[bool, Line]]:
    """Replies begin once the poster has asked, and go on until the poster returns."""
    has_own_words = any(line.text and not line.quoted for line in lines)
    replying, asked, above = False, False, ""
    own_name = None
    for is_text, group in groupby(lines, key=lambda line: bool(line.text)):
        paragraph = list(group)
        if not is_text:
            replying = replying and not any(line.heading for line in paragraph)
            yield from ((True, line) for line in paragraph)
            continue
        if replying and not above.endswith(":") and _is_output(paragraph[0]):
            yield from ((True, line) for line in paragraph)  # few repliers paste a log without a word
            continue
        for at, line in enumerate(paragraph):
            text = line.text
            if len(text) > MAX_SPOKEN or line.fenced or MAX_PARAGRAPH < at < len(paragraph) - MAX_PARAGRAPH:
                yield not replying, line
                continue
            if speaker := SPEAKER.match(text) or FLOOR_SPEAKER.match(text):
                is_known = own_name is not None and speaker["name"] == own_name
                replying = bool(above) and not (is_known or POSTER.search(speaker[0]))
                own_name = own_name or (None if replying or speaker.re == SPEAKER else speaker["name"])
                line = replace(line, text=text[speaker.end() :])
            elif replying:
                replying = not RETURNS.match(text)
            elif asked and not _is_output(line):
                replying = bool(ADVISES.search(text)) and not RETURNS.match(text)
            is_quote = line.quoted and has_own_words and _is_quotation(line, above)
            yield not (replying or is_quote), line
            asked = asked or bool(ASKS.search(text))
            above = above if line.quoted else text


def _is_output(line: Line) -> bool:
    return line.fenced or line.text[0].isspace() or kind_of(line.text) is Kind.PASTED


def _is_quotation(line: Line, above: str) -> bool:
    """People also set their own output and results in a quote, after a line that announces them."""
    is_announced = above.endswith(":") and not CITES.search(above)
    is_sentence = line.text.count(" ") >= QUOTED_WORDS or not line.text.isascii()
    return is_sentence and not is_announced and kind_of(line.text) is Kind.PROSE
