"""Tells whether a setting is in use. A log may only mention it, and a sentence may deny it.

Example:

    I run vLLM without --enforce-eager.

gives `flag:--enforce-eager = False`.
"""

import re
from collections.abc import Iterator
from typing import Literal

from agent.report.long_texts import search
from kb.language.patterns import regex
from kb.language.phrases import MAX_QUOTE

Stance = Literal["stated", "denied", "unsure"]

MAX_MATCHES = 300  # of one pattern in one paste; a real setup has far fewer
REACH = 400  # characters to either side

LOG_LINE = regex(
    r"""\b(?:INFO|WARN(?:ING)?|ERROR|DEBUG|CRITICAL)(?:\s+\d\d-\d\d|[:\]]|\s+[\[|-]|\s+\S+:)
      | \blevel=[A-Z] | \bmsg=" | \ pid=\d | \w(?:Error|Warning|Exception):\s
      # what engines print of their settings, and vLLM's hint, even when quoted without a prefix
      | \bNamespace\( | non-default\ args | server_args= | \bArgs\ \{ | Initializing\ an?\ .{0,6}LLM
      | To\ run\ the\ model\ in\ eager | use_cache=True`\ is\ incomp | ^\w+:\w+\{
      # llama.cpp's prefixes
      | ^\s*(?:warning|error|usage|main|system\ info|(?:llama|llm|ggml|common|load|print|system|sched)_\w+)\s*:\s
      | ^\s*(?:srv|slot|cmn)\ +\w*: | ^[\d.]{8,}\ [IWED]\s
      # a time stamp, and a program's help
      | ^\s*(?:\[?\d{4}[-/]\d\d[-/]\d\d[T\ ] | \[GIN | -\w+,\ +--\w | \[--?\w)""",
    re.VERBOSE,
)
TRACEBACK = regex(r'File "[^\n]*, line \d+[^\n]*\n')
SET_TO = r"(?:is[ ]|was[ ])?(?:set[ ])?to|[设設]?[置定]?[为為成]|[改调][为成到]"  # between a name and its value
PROMPT_END = regex(r"(?:^|[$#>%=:：`&;\"'\[(|─]|^\s*(?:[-*]|\d\.|RUN|CMD|ENTRYPOINT|do|then))\s*$")
SENTENCE_END = regex(r"[.!?;](?:\s|$)|[。！？；\n]")
CLAUSE_END = regex(r"[,，(（]|\b(?:but|so|however|now|although|because)\b|但|不过|现在|所以")
DENIAL = regex(
    r"(?:(?:\b(?:no|not|never|without|w/o|nor|dont|didnt|remov\w+|dropp?\w*|omit\w*|delet\w+|unset\w*|disabl\w+"
    r"|(?:turn\w*|switch\w*) off|(?:took|take|taking|left|leave|leaving) out|forg[eo]t to)|n't)"
    r"(?: (?:us(?:e|ed|ing)|set|setting|pass\w*|add\w*|have|enabl\w+|specif\w+|even|the|any|an?|flag|option))*"
    r"|[没沒未不无無]有?(?:添?加上?|[开開][启啟]?|使?用|[设設][置定]?|指定|配置|带|启用|传入?)?过?"
    r"|(?:去掉|去除|删除|删掉|移除|关闭|关掉|取消|注释掉)了?)(?:参数)?[\s`'\"]*$"
)
DENIAL_AFTER = regex(
    r"[`'\"]? ?(?:(?:is|was)(?: not|n't) (?:set|used|on|enabled|given)|也?[没未]有?[开加设用]|已?去掉)"
)
DOUBT = regex(
    r"\b(?:tr(?:y|ied|ying|ies)|should|would|could|might|maybe|if|whether|unless|suggest\w*|recommend\w*|consider\w*"
    r"|please|you can|can i|do i|need to|instead of|used to|with (?:or|and) without|what (?:is|does|about))\b"
    r"|(?<![测測调調])[试試]|如果|是否|建议|要不要|能否|需要|无论|不管|加不加|开不开"
)
IDLE_DENIAL = regex(r"\b(?:with (?:or|and)|if|should|can|try)\b|如果|[加开]$")
# How warnings and forum replies speak: "Use --x", "To avoid this, set X", "Set X=1 to turn it off".
ADVICE = regex(r"^\W*(?:use|add|pass|override|to (?:\w+ ){1,6}\w+, ?(?:set|use|pass|add))\b|\byou\b|equivalent to")
PURPOSE = regex(r"\W{0,3}(?:to (?:use|enable|disable|opt|turn|silence)|if you)\b")
# If the writer says that a setting works well, it is not the slow one.
ALL_WELL = regex(
    r"(?<!not )(?<!n't )(?<!no )(?<![\w/-])(?:fine|fast|faster|normal|fixe[sd]|solve[sd])(?![\w/-])"
    r"|(?<!不)正常|[很就变][快好]|解决了"
)
TURN = regex(r"\b(?:but|now)\b|但|现在")
FAILURE = regex(r"\boom\b|out of memory|crash|error|fail|won't (?:start|load)|报错|爆显存|起不来|无法启动")


def line_start(text: str, position: int) -> int:
    floor = max(0, position - REACH)
    return text.rfind("\n", floor, position) + 1 or floor


def line_end(text: str, position: int) -> int:
    end = text.find("\n", position, position + REACH)
    return end if end >= 0 else min(len(text), position + REACH)


def quote(text: str, position: int) -> str:
    """The line that holds this position, or the nearest part of a long one."""
    start, end = line_start(text, position), line_end(text, position)
    if end - start > MAX_QUOTE:
        start = max(start, position - MAX_QUOTE // 2)
    return text[start : min(end, start + MAX_QUOTE)].strip()


def outside_logs(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The matches that no program printed. Engines name flags in their hints, and dump settings that nobody chose."""
    position = 0
    for _ in range(MAX_MATCHES):
        while (found := search(pattern, text, position)) and is_logged(text, found.start()):
            position = text.find("\n", found.end()) + 1 or len(text)
        if not found:
            return
        if not is_traced(text, found.start()):
            yield found
        position = found.end()


def is_logged(text: str, position: int) -> bool:
    floor = max(0, position - 20 * REACH)
    start = text.rfind("\n", floor, position) + 1 or floor
    return bool(LOG_LINE.search(text[start : min(position + 30, line_end(text, position), start + REACH)]))


def is_traced(text: str, position: int) -> bool:
    """Whether this line is source that a traceback quotes, most often a library's."""
    start = line_start(text, position)
    return start > 0 and bool(TRACEBACK.search(text, line_start(text, start - 1), start))


def in_sentence(text: str, position: int) -> bool:
    """Whether words stand before this position on its line, other than a shell's prompt or a label."""
    return not PROMPT_END.search(text[max(line_start(text, position), position - 40) : position])


def is_comment(text: str, position: int) -> bool:
    before = text[line_start(text, position) : position]
    return bool(re.search(r"^\s*(?:#|//|::|REM )|\s# ", before))


def stance(text: str, start: int, end: int) -> Stance:
    """Whether the writer runs with the setting at this place, runs without it, or only tried it or wonders."""
    before = SENTENCE_END.split(text[max(0, start - 120) : start].lower().replace("’", "'"))[-1]
    after = SENTENCE_END.split(text[end : end + 80].lower())[0]
    clause = CLAUSE_END.split(before)[-1]
    if ADVICE.search(before) or (PURPOSE.match(after) and not re.search(r"\b(?:i|we)\b", before)):
        return "unsure"
    if ALL_WELL.search(f"{clause} {CLAUSE_END.split(after)[0]}"):
        return "unsure"
    if denial := DENIAL.search(clause):
        # "Without it the server runs out of memory" is said by someone who uses it.
        return "unsure" if FAILURE.search(after) or IDLE_DENIAL.search(clause, 0, denial.start()) else "denied"
    if DENIAL_AFTER.match(after):
        return "denied"
    # In "I tried A, B and C", the verb also governs the later items.
    continues_list = not re.search(r"[a-z]{2}|[^\x00-\x7f]{2}", clause) and not TURN.search(before)
    return "unsure" if DOUBT.search(before if continues_list else clause) else "stated"
