"""Splits a command into words that remember their place, for bash, PowerShell and cmd alike, and for lists.

`shlex` is not enough: it knows only one shell, gives no places, and refuses the unbalanced quotes of a sentence.

Example:

    llama-cli -m 千问7B.gguf -p 'What’s new?' -c 512

gives `model.name = "千问7B.gguf"` and `context.size = 512`.
"""

import re
from dataclasses import dataclass
from typing import Literal

from kb.language.patterns import regex

Layout = Literal["shell", "flow", "block"]  # a command line; ["a", "b"]; a YAML list with one word a line

MAX_COMMAND = 8000  # characters

QUOTED = r""""(?:[^"\\]|\\.){0,4000}+"|'[^']{0,4000}+'"""
PIECE = regex(QUOTED, re.DOTALL)
WORD_PART = rf"""
        (?<![A-Za-z]{{2}})(?:{QUOTED})            # but not the apostrophe of "it's"
      | \$\((?:[^()\n]|\([^()\n]{{0,200}}\)){{0,200}}\) | \([^\s()]{{0,200}}\) | <[\w /.-]{{1,60}}>
      | (?<=[ =])`\w[^`\n]{{0,100}}`(?=\s++[-\\]|$)  # -t `nproc`
      | \\["'()&;|<>] | \^[&|<>^] | (?<=\w)\\[ ](?=[\w(\\]) | [\\^](?=\S)
      | [^\s"'`;|&<>()\\^\x80-\U0010ffff]
      | [^\W\x00-\xbf\u0e00-\U0010ffff]  # letters of scripts that put spaces between words
"""
# Chinese has no spaces, so a sentence may follow a word directly. It counts as part of a word only in a path.
WORD = regex(
    rf"(?![\d*]?>|\#)(?:{WORD_PART} | [^\W\x00-\x7f]{{1,40}}+(?=[\w!-~]{{0,80}}?(?:[/\\]|\.[A-Za-z]{{2}})))++",
    re.VERBOSE | re.DOTALL,
)
ANY_SCRIPT_WORD = regex(rf"(?![\d*]?>|\#)(?:{WORD_PART} | [^\s\x00-\x7f])++", re.VERBOSE | re.DOTALL)
PROMPT_FLAG = r"-[pr]|-sys|--(?:system-|reverse-)?prompt"
TEXT_FLAG = regex(
    rf"{PROMPT_FLAG}|-[amfv]|--(?:[\w-]*(?:model|name|path|file|dir|alias|template|lora|key)|in-(?:pre|suf)fix)"
)
COMMAND_GOES_ON = regex(r"[ \t]++(?:--?[A-Za-z]|[\\^`][ \t]*+\n|[\d*&]?>|[|<])")
CONTINUATION = r"[\\^`][ \t]*+(?:\#[^\n]*+)?\n(?:>>? )?"
COMMENT_LINES = r"(?:[ \t]*+\#[^\n]*+\n)*+"
# Pasting often loses the continuation marks or the line breaks, so either may be missing before a flag.
GAP = regex(
    rf"""(?: [ \t]++ | {CONTINUATION}\n*+{COMMENT_LINES} | [\\^`](?=[ \t]++-)
           | (?:\#[^\n]*+)?\n{COMMENT_LINES}(?=[ \t]*+--?[A-Za-z]) )++""",
    re.VERBOSE,
)
FOLDED_GAP = regex(rf"(?:\s|{CONTINUATION}|\#[^\n]*+)++")
FLOW_ITEM = regex(rf"""(?:[\s,\[]|\#[^\n]*+)*+f?({QUOTED}|[^\s,\]"']++)""", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Word:
    text: str  # without its quotes
    start: int
    end: int
    layout: Layout = "shell"

    @property
    def is_quoted(self) -> bool:
        return self.layout == "shell" and len(self.text) < self.end - self.start


def unquote(raw: str) -> str:
    return PIECE.sub(lambda piece: piece[0][1:-1], raw).replace('\\"', '"') if '"' in raw or "'" in raw else raw


def shell_words(text: str, start: int, stop: int, folded: bool = False) -> list[Word]:
    """Up to the command's end. In a `folded` YAML value, line breaks are only spaces."""
    stop = min(stop, start + MAX_COMMAND)
    gaps = FOLDED_GAP if folded else GAP
    words: list[Word] = []
    position = gap.end() if (gap := gaps.match(text, start, stop)) else start
    while word := _word_at(text, position, stop, words):
        words.append(Word(unquote(word[0]), *word.span()))
        if not (gap := gaps.match(text, word.end(), stop)):
            break
        position = gap.end()
    return words


def _word_at(text: str, start: int, stop: int, before: list[Word]) -> re.Match[str] | None:
    """A word takes in any script where it is clearly an argument, and not the start of a sentence."""
    word, whole = WORD.match(text, start, stop), ANY_SCRIPT_WORD.match(text, start, stop)
    if not whole or not before or whole[0].isascii():
        return word
    name, equals, value = whole[0].partition("=")
    flag, value = (name, value) if equals and name.isascii() else (before[-1].text, whole[0])
    if value.startswith("-") or len(before) + bool(equals) < 2:
        return word
    takes_text = TEXT_FLAG.fullmatch(flag) or flag in ("serve", "run")
    if COMMAND_GOES_ON.match(text, whole.end(), stop):
        return whole if takes_text or equals or not re.match(r"[\d.]*+[\u3000-\u9fff（,]", value) else word
    is_text = re.fullmatch(PROMPT_FLAG, flag) or (TEXT_FLAG.fullmatch(flag) and not value[:1].isascii())
    return whole if is_text else word


def flow_words(text: str, start: int, stop: int) -> list[Word]:
    stop = min(stop, start + MAX_COMMAND)
    words = []
    while item := FLOW_ITEM.match(text, start, stop):
        words.append(Word(unquote(item[1]), *item.span(1), "flow"))
        start = item.end()
    return words


def closing_quote(text: str, quote: str, start: int) -> int:
    """Where a quotation that is open at `start` ends. A backtick before a line break is PowerShell's."""
    closer = r"`(?![ \t]*\n[ \t]*-)" if quote == "`" else rf"(?<!\\){quote}"
    found = re.compile(closer).search(text, start, start + MAX_COMMAND)
    return found.start() if found else len(text)
