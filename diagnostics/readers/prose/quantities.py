"""Finds numbers with their units, as people write them: "6,5 tok/s", "8k tokens", "1W5", "两三秒".

Example:

    I get 24-28 t/s.

gives `speed.reported = 26`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from diagnostics.readers.prose.places import Place, has, last_end, pattern
from kb.language.sentences import Sentence

MAX_QUANTITIES = 300  # in one description; beyond these, bare numbers and then the middle are left out
TOKENS_PER_WORD = 1.3

ONE_TO_TEN = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ENGLISH: dict[str, float] = {word: n for n, word in enumerate(ONE_TO_TEN, 1)}
ENGLISH |= {"twelve": 12, "fifteen": 15, "sixteen": 16, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
ENGLISH |= {"a single": 1, "single": 1, "dual": 2, "both": 2, "a couple of": 2}
ENGLISH |= {"half a": 0.5, "half an": 0.5, "an": 1, "a": 1}
CHINESE = {digit: n for n, digit in enumerate("一二三四五六七八九", 1)} | {
    "两": 2,
    "双": 2,
    "单": 1,
    "几": 5,
    "半": 0.5,
}
POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10_000}

TOKEN = (
    r"(?:(?:output|new|generated|input|prompt|completion) )?(?:tokens?"
    r"|tokes?|toks?|tks?|字符?|汉字|词元?|characters?|chars?)"
)
PER = r" ?(?:/|per |an? |每|一) ?"
SECOND = r"(?:seconds?|secs?|s|秒钟?)"
MILLISECOND = r"(?:ms|msec|milliseconds?|毫秒)"
MINUTE = r"(?:minutes?|mins?|分多?钟|分(?=半)|m(?= ?\d\d?(?:\.\d+)?s\b))"
# The unit, its size in that unit, and its spellings. A longer spelling stands before one that it begins with.
UNITS = (
    ("rate", 1, rf"(?:{TOKEN}|t){PER}{SECOND}|tps|tok\.?s\b(?<!toks)"),
    ("rate", TOKENS_PER_WORD, rf"words?{PER}{SECOND}"),
    ("rate", 1 / 60, rf"(?:{TOKEN}|t){PER}{MINUTE}|tpm"),
    ("pace", 0.001, rf"{MILLISECOND}{PER}(?:个 ?)?(?:{TOKEN}|t)"),
    ("pace", 1, rf"{SECOND}{PER}(?:个 ?)?(?:{TOKEN}|t|word)"),
    ("other", 1, r"[kmg]i?b/s|gbps|(?:it|req|requests?|samples?)/s|s/it|bits?|b|hours?|days?|小时|天"),
    ("seconds", 0.001, MILLISECOND),
    ("seconds", 1, SECOND),
    ("seconds", 60, MINUTE),
    ("tokens", 1, rf"{TOKEN}|t"),
    ("tokens", TOKENS_PER_WORD, r"words?"),
    ("percent", 1, r"%|percent"),
    ("gb", 1, r"gi?b?|gigs?"),
    ("gb", 1 / 1024, r"mi?b"),
    ("watts", 1, r"w|watts?|瓦"),
    ("celsius", 1, r"° ?c?|℃|c|degrees?|度"),
    ("mhz", 1, r"mhz"),
    ("times", 1, r"x|times|fold|倍"),
    ("cores", 1, r"(?:physical |cpu )?cores?|v?cpus|vcpu|(?:物理)?核心?"),
    (
        "users",
        1,
        r"(?:client |concurrent |parallel |simultaneous |streaming "
        r"|long |such ){0,2}(?:requests?|users?|clients?|streams?|people|colleagues|teammates|students)"
        r"|client threads|concurrent|concurrency|并发|请求|用户|任务|人"
        r"|路(?! ?(?:xeon|epyc|cpu|e5|至强|志强|服务器|主板))",
    ),
    ("threads", 1, r"(?:cpu )?threads?|线程"),
    ("layers", 1, r"(?:gpu )?layers?|层"),
    ("gpus", 1, r"gpus?|cards?|[张块]?显?卡"),
    ("machines", 1, r"of them|machines?|nodes?|macs?|台(?!式)"),
    ("beams", 1, r"beams"),
)
DIGITS = (
    r"\d{1,3}(?:\.\d{3})?,\d{1,2}(?= ?(?:t|s\b|ms|sec))"  # 6,5 and 1.234,5
    r"|(?:\d{1,3}(?:[,']\d{3}(?![\dg])){1,3}|\d{1,9})(?:\.\d{1,9})?"
    r"|(?<= )\.\d{1,3}(?= ?t)"  # .8 tok/s
)
# The 2 of "gives 2 400 tok/s". After a name, as in "Llama 3 120 tok/s", a digit is no count of thousands.
THOUSANDS_BEFORE = r"(?<![\w.*-])(?P<thousands>[1-9]\d{0,2}) $"
NUMBERED = (
    r"(?:llama|qwen|gemma|phi|glm|granite|olmo|falcon|internlm|small|large|\bx|\btp|batch|size|version|gen|\bpi|ultra"
    r"|ryzen|concurrency|threads?|cuda|windows|\b[rg]t?x|arc|\B--?[a-z-]+|并发|线程) ?$"
)
# A figure that the person wants to reach, or asks about.
WISH = (
    r"(?:\b(?:can|could|will) (?:i|we|it|this)|\b(?:how (?:do|can) (?:i|we)|(?:how|possible|way|needs?|like) to|must))"
    r" (?:\w+ )?(?:get|reach|hit|achieve|keep|bring|push|hold|meet|stay|be|make|sustain)\b"
    r"|\b(?:need|require\w*|budget)\b(?=.*(?:under|below|within|less than|at (?:least|most)|above|[<>]))"
    r"|\b(?:sl[ao]|requirement)\b|要求"
    r"|(?:能不能|能否|如何|怎么|怎样|才能|需要|必须).{0,16}(?:[达做降压提]到|控制在|低于|小于)"
)
ACTUAL = r"\b(?:my|our|current\w*|from|(?<!less )than|only|now|takes?|getting|i get|see)\b|现在|目前|只有|从|实[际测]"
FEASIBLE = (
    r"^(?: \w+){0,3} (?:possible|achievable|reachable|realistic|feasible)\b"
    r"|^ ?(?:以[内下上])?(?:可能|现实)吗|^ ?以[内下上]吗"
)
UNIT = "|".join(f"(?P<u{n}>{spellings})" for n, (_, _, spellings) in enumerate(UNITS))
QUANTITY = re.compile(
    r"(?:(?:(?<![a-z\d._])(?<![a-z]-)|(?<=conc)|(?<=\dm)(?=[\d.]{1,9}s\b)"
    rf"|(?<=tp))(?P<low>{DIGITS})(?:%?(?: ?[-~] ?|到|至| or | to )(?P<high>{DIGITS}))?"
    r"(?: ?(?P<power>k(?![a-z])|thousand|[千万]|w(?= ?token))|(?P<tens>w\d(?!\d)))?\+?"
    rf"|\b(?P<english>{'|'.join(ENGLISH)})\b|(?<![第每上下前同这那另])(?P<chinese>[{''.join(CHINESE)}十百]{{1,4}}[千万]?))"
    rf"(?:[ -]?(?:[多来]?[个条] ?|多(?: (?=tok))?)?(?:{UNIT}))?(?:(?![a-z]|\.?\d)|(?<=\dm)(?=\d))",
    re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Quantity(Place):
    value: float
    unit: str  # empty for a bare number

    @property
    def is_wish(self) -> bool:
        """Whether this speed or time is a target. Lengths and counts in the same sentence are the real workload."""
        if self.unit not in ("rate", "seconds"):
            return False
        wish = last_end(WISH, self.before)
        is_reached = wish >= 0 and (not has(ACTUAL, self.before[wish:]) or has(r"\d\D* to $", self.before))
        return is_reached or has(FEASIBLE, self.after)

    @property
    def is_measured(self) -> bool:
        return not (self.is_others or self.is_wish)


def quantities(sentences: tuple[Sentence, ...]) -> list[Quantity]:
    found = [figure for sentence in sentences for figure in _with_minutes(_in_sentence(sentence))]
    if len(found) > MAX_QUANTITIES:
        found = [figure for figure in found if figure.unit not in ("", "other")]
    half = MAX_QUANTITIES // 2
    return found[:half] + found[half:][-half:]


def _in_sentence(sentence: Sentence) -> Iterator[Quantity]:
    for found in QUANTITY.finditer(sentence.folded):
        group = found.lastgroup or ""
        unit, size, _ = UNITS[int(group[1:])] if group.startswith("u") else ("", 1, "")
        half = 0.5 if unit == "seconds" and sentence.folded.startswith((" and a half", "半"), found.end()) else 0
        if found["low"]:
            for start, end, value in _numbers(found):
                yield Quantity(sentence, start, end, (value + half + _thousands(found, unit, value)) * size, unit)
        elif unit and _is_counted(found, unit):
            value = ENGLISH.get(found["english"]) or _chinese(found["chinese"])
            yield Quantity(sentence, *found.span(), float((value + half) * size), unit)


def _with_minutes(figures: Iterable[Quantity]) -> list[Quantity]:
    """The two parts of "1 minute 12 seconds" or "1 分 12 秒" are one time."""
    joined: list[Quantity] = []
    for figure in figures:
        if joined and figure.unit == "seconds" and figure.value < 60:
            last = joined[-1]
            minutes_text = figure.sentence.folded[last.start : figure.start]
            is_next = last.sentence is figure.sentence and figure.start - last.end <= len(" and ")
            if is_next and has(rf"(?:{MINUTE}|分|\dm) ?(?:and )?$", minutes_text) and last.unit in ("", "seconds"):
                minutes = joined.pop().value * (1 if last.unit else 60)
                figure = replace(figure, start=last.start, value=minutes + figure.value)
        joined.append(figure)
    return joined


def _thousands(found: re.Match[str], unit: str, value: float) -> float:
    """What a locale's separator hid: the 2000 of "2 400 tok/s", and the 7992 of "8.000 tokens"."""
    if unit not in ("rate", "tokens") or found["high"] or found["power"]:
        return 0
    if unit == "tokens" and has(r"^[1-9]\d{0,2}\.\d{3}$", found["low"]) and not has("秒", found.string):
        return round(value * 1000) - value
    lead = pattern(THOUSANDS_BEFORE).search(found.string[: found.start()][-40:])
    if not (lead and has(r"^\d{3}(?!\d)", found["low"])) or has(NUMBERED, lead.string[: lead.start()]):
        return 0
    return 1000 * int(lead["thousands"])


def _is_counted(found: re.Match[str], unit: str) -> bool:
    """ "A minute" is an amount; "a request", "a second user" and "几秒" are not."""
    if found["english"] in ("a", "an"):
        return unit == "rate" or "min" in found[0]
    return not found[0].startswith(("几", "单词"))


def _numbers(found: re.Match[str]) -> Iterator[tuple[int, int, float]]:
    """A range gives its middle, but "from 50 to 30" is two figures with one unit."""
    power = found["power"] or found["tens"] or ""
    low, high = (_scaled(digits, power) for digits in (found["low"], found["high"] or found["low"]))
    lead = found.string[max(0, found.start() - 16) : found.start()]
    changed = has(r"to|到|至", found[0]) and has(r"(?:from|从|由)(?: about| around)? ?~?$", lead)
    if found["high"] and (changed or high < low):
        yield found.start(), found.end("low"), low
        yield found.start("high"), found.end(), high
    else:
        yield *found.span(), (low + high) / 2


def _scaled(digits: str, power: str) -> float:
    digits = digits.replace(".", "") if has(r"\..*,", digits) else digits.replace("'", "")
    grouped = has(r"^[1-9]\d{0,2}(?:,\d{3})+", digits) or "." in digits or digits.count(",") > 1
    number = float(digits.replace(",", "" if grouped else "."))
    if power.startswith("w"):
        return number * 10_000 + int(power[1:] or 0) * 1000
    return number * (1000 if power in ("k", "thousand") else POWERS.get(power, 1))


def _chinese(numeral: str) -> float:
    """Two digits side by side are a range: 两三 is two or three."""
    total, digit = 0.0, 0.0
    for character in numeral.replace("十几二十", "十八"):
        if character in POWERS:
            total, digit = total + (digit or 1) * POWERS[character], 0
        else:
            digit = (digit + CHINESE[character]) / 2 if digit else CHINESE[character]
    return total + digit
