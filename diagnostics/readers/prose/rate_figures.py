"""Tells which figures are speeds. People write the unit once, so a later bare number may be a speed too.

Example:

    It gives 38 tok/s with 40 layers, but today only 9.

gives `speed.reported = 9`.
"""

from dataclasses import replace

from diagnostics.readers.prose.places import has, last_end, pattern
from diagnostics.readers.prose.quantities import NUMBERED, Quantity
from kb.language.sentences import is_guess

MAX_BARE_RATE = 1000  # a larger bare number is a card's name or a length, unless the speed beside it is as large

RATE_NAME = r"\b(?:(?:tokens?|toks?|tk|t) ?(?:/|per[ _]) ?s(?:ec(?:ond)?)?|tps)\b|token ?/ ?秒"
ABOUT = (
    r"(?: ?(?:about|around|roughly|only|just|barely|like|me|still|maybe|perhaps|well|above|over|under|near(?:ly)?"
    r"|often|usually|more than|~|约|大约|大概|只有|才|有|是|为|在|了|不到)){0,3} ?$"
)
PACE_NAME = (
    r"\b(?:itl|tpot|inter[- ]token latency"
    r"|(?:time|latency)[ _]per[ _](?:output[ _])?token|per[- ]token (?:latency|time))"
    r"|(?:(?:each|every|per|one) (?:\w+ )?(?:token|word)|(?:a|one) (?:token|word) every"
    r"|(?<![\d.,])1 (?:token|word) (?:every|after|in|needs|takes)|[每单]个? ?(?:token|字)|一个字)"
)
PROMPT = (
    r"prompts?(?: processing| eval\w*| speed| ingestion| throughput| reading| rate|:| is| at| go(?:es)? in|处理| ?每秒)"
    r"|prefill|\bpp\b|\bread(?:s|ing) (?:\w+ ){0,4}(?:prompts?|context)|\b(?:input|process\w*): ?$"
    r"|预填充|提示词 ?(?:处理|速度)|(?:处理|读) ?(?:提示词|prompt)|输入 ?速度"
)
GENERATION = r"generat|decod|\btg\b|output|(?<!prompt )eval|生成|解码|输出|吐字"
NOT_TOKENS = r"^ ?多? ?(?:[条张帧次篇页份句段行题轮]|个? ?(?:请求|文[档本件]|样本|图|问题|任务))"
GAIN_BEFORE = r"(?:\b(?:gain\w*|lost|los[et]s?|an extra|(?:up|down|\w+ed) by)|(?:提[升高]|增加|[多少快慢])了)"
GAIN_AFTER = r"^\+? ?(?:more|less|extra|faster|slower|higher|lower|longer)\b(?! or less)"

# What may follow a speed. After any other word, the number counts that word.
ENDS = (
    r"^\+? ?(?:$|[.!?;)]|(?:against|in(?! parallel| a row| batch)|on|with|without|before|now|to|for|from|and|or"
    r"|at(?! once| a time)|under|after|since|when|while|if|until|by|through|across|within|there|here|again|instead"
    r"|normally|each|alone|smoothly|generation|vs|versus|(?:per|a) second|(?:that )?(?:i|we|it) (?:had|got|used))\b"
    r"|左右|上下|以上|多(?! ?[字个]? ?(?:token|字))|个(?:$|多|左右)|了(?![\u4e00-\u9fff])|[降掉跌变对])"
)
# Between two figures that have one unit.
LINK = (
    r"^[ ,(]*(?:as )?(?:(?:down |up )?(?:to|from)|vs\.?|versus|against|instead of|in place of|rather than"
    rf"|compared (?:to|with)|[降掉跌涨升]?到|变成|对比?)(?: the)?{ABOUT}"
)
GIVES = (
    r"(?:(?<!\bto )\b(?:does|do|did|gets?|got|getting|gives?|gave|reach(?:e[sd])?|manage[sd]?|hits?|see(?:s|ing)?"
    r"|measured?|(?:jumps|swings|varies) between"
    r"|(?:runs?|ran|comes?|flies|settles?)(?: at)?"
    r"|(?:it|that|this)(?: is|'s| was)(?: now| at)?|used to (?:be|give|get|do)"
    rf"|(?:drop|fall|fell|sink|sank|sag|collaps|down|back)\w* to)|能[到跑有]|只剩下?|[降掉跌]到){ABOUT}"
)
# These show a speed only in the sentence that has its unit.
ALSO_GIVES = (
    r"(?:\b(?:is|was|at|have|has|sometimes|then|after|without it|the (?:next|other)|mine|theirs"
    r"|shows?|showed|says?|lists?|reports?|generates)|[:有是才剩]|有时候?|每[人路]|稳定在)"
    rf"{ABOUT}"
)
# A setting or another measure, to which a number that follows belongs.
OTHER_SUBJECT = (
    r"\b[a-z]+(?:_[a-z]+)+|\B--?[a-z][a-z-]*|\b(?:set|setting|rais\w+|lower(?:ed|ing)|scal\w+|limit\w*|chang\w+"
    r"|batch|threads?|layers?|offload|version|upgrad\w+|updat\w+|size|context|len|length|concurrency|temp\w*|running"
    r"|cuda|driver|power|clocks?|load|usage|util\w*|accept\w*|count|depth|rank|score|tp|[cg]pu(?= (?:is |was )?at))\b"
    r"|版本|线程|并发|温度|频率|功耗|率|(?<!\d)(?<!\d )层|长度|显存|内存|占用|上下文|请求数"
)
NEW_PART = r",|\b(?:and|but|while|whereas|where|so|then|against|versus|vs|instead of)\b"


def with_rates(figures: list[Quantity], follows_speed: bool) -> list[Quantity]:
    """The same figures, with each that is a speed turned into tokens per second."""
    read = [_as_rate(figure) for figure in figures]
    stated = [figure for figure in read if figure.unit == "rate"]
    if stated or follows_speed or any(has(RATE_NAME, figure.sentence.folded) for figure in figures):
        for index, figure in enumerate(read):
            if not figure.unit and figure.value:
                beside = [one for one in stated if one.sentence is figure.sentence]
                anchor = min(beside, key=lambda one: abs(one.start - figure.start), default=next(iter(stated), None))
                if _is_speed(figure, read[:index], read[index + 1 :], anchor):
                    read[index] = _in_unit_of(anchor, figure)
    return read


def is_prompt_rate(rate: Quantity) -> bool:
    label = r"^ ?\(?(?:for |on |in |during |of )?(?:the )?(?:{})"
    if has(label.format(GENERATION), rate.after):
        return False
    if has(label.format(rf"{PROMPT}|prompt\b|processing"), rate.after) or "prompt" in rate.text:
        return True
    return last_end(rf"{PROMPT}|^prompt", rate.before) > last_end(GENERATION, rate.before)


def _as_rate(figure: Quantity) -> Quantity:
    before = figure.before
    if figure.unit in ("rate", "pace") and (has(GAIN_BEFORE + ABOUT, before) or has(GAIN_AFTER, figure.after)):
        return replace(figure, unit="other")
    if figure.unit == "rate" and has(r"^[1-9]\d?\.\d00 ?[a-z]", figure.text):  # nobody writes 3.4 as 3.400
        return replace(figure, value=figure.value * 1000)
    if figure.unit == "pace" or (figure.unit == "seconds" and _is_per_token(figure)):
        is_other_time = has(GAIN_AFTER, figure.after) or has(r"first|首|第一|sampling time", before)
        return figure if is_other_time or not figure.value else replace(figure, value=1 / figure.value, unit="rate")
    if figure.unit in ("tokens", "") and not has(NOT_TOKENS, figure.after):
        if has(r"(?:每|(?<![\d十])[一1] ?)秒(?!.*请求)\D{0,8}$", before) or (
            not figure.unit
            and has(rf"(?:{RATE_NAME})\)?(?: is| was| are|:|=)?(?: at| of)?{ABOUT}", before)
            and not has(r"\d", before[-12:])
        ):
            return replace(figure, unit="rate")
        if has(r"(?:每|(?<![\d十])[一1] ?)分钟\D{0,8}$", before):
            return replace(figure, value=figure.value / 60, unit="rate")
    return figure


def _is_per_token(time: Quantity) -> bool:
    return has(rf"(?:{PACE_NAME})\D{{0,24}}$", time.before) or has(
        r"^[才出来蹦吐生成输 ]{0,4}[一1] ?个? ?(?:汉?字|token)"
        r"|^ (?:for|to \w+) (?:each|every|a|one|1) (?:token|word)\b",
        time.after,
    )


def _in_unit_of(anchor: Quantity | None, bare: Quantity) -> Quantity:
    """The 26 of "38 ms per token with it and 26 without" is in milliseconds too."""
    is_pace = anchor and has(r"\d ?(?:ms|毫秒)", anchor.text)
    return replace(bare, unit="rate", value=1000 / bare.value if is_pace else bare.value)


def _is_speed(bare: Quantity, earlier: list[Quantity], later: list[Quantity], anchor: Quantity | None) -> bool:
    is_large = bare.value >= max(MAX_BARE_RATE, anchor.value * 2 if anchor else 0)
    if (is_large and not has(rf"(?:{PROMPT}) from $", bare.before)) or has(r"\dk", bare.text):
        return False
    if later and later[0].unit == "rate" and _shares_next_unit(bare, later[0]):
        return True
    if not has(ENDS, bare.after) or is_guess(bare.clause):
        return False
    if earlier and has(LINK, _between(earlier[-1], bare)):
        return earlier[-1].unit == "rate"
    if later and later[0].unit not in ("rate", "") and has(LINK, _between(bare, later[0])):
        return False
    if (
        anchor
        and is_prompt_rate(anchor)
        and not has(GENERATION, bare.before + bare.after[:12])
        and _is_last_rate(anchor, earlier)
    ):
        return False
    part = pattern(NEW_PART).split(bare.lead)[-1]
    if has(rf"(?:{OTHER_SUBJECT})[^\d,]{{0,4}}(?: (?:used to be|\w+ to|is|was|at|only)\b)?{ABOUT}", part):
        return has(rf"\b(?:does|did|gets?|got|gives?|gave|it's|it is){ABOUT}", part)
    if has(GIVES, part):  # "it" may be another figure, until a speed has been named
        is_first = anchor and anchor.sentence is bare.sentence and all(one.unit != "rate" for one in earlier)
        return not (is_first and has(rf"\b(?:it|that|this)(?: is|'s| was){ABOUT}", part))
    if has(rf"(?:\b(?:now|today|only|was|had)|现在|今天|以前|之前|原来|只有|变成){ABOUT}", part):
        return True
    if has(RATE_NAME, bare.lead) or (anchor and anchor.sentence is bare.sentence and anchor.start < bare.start):
        return _is_gapped(bare, part, earlier)
    return has(rf"\b(?:up|down) from{ABOUT}", part)


def _is_last_rate(anchor: Quantity, earlier: list[Quantity]) -> bool:
    return all(one == anchor or is_prompt_rate(one) for one in earlier if one.unit == "rate")


def _between(first: Quantity, second: Quantity) -> str:
    return first.sentence.folded[first.end : second.start] if first.sentence is second.sentence else ""


def _shares_next_unit(bare: Quantity, rate: Quantity) -> bool:
    """As the 31 of "31 vs 52 tok/s". In "a Pi 5 and 3 tok/s", the number belongs to the word before it."""
    is_joined = has(rf"{LINK}|^ (?:before )?and $", _between(bare, rate))
    return is_joined and has(rf"(?:[^a-z ]|^|\b(?:from|between)){ABOUT}|{GIVES}|{ALSO_GIVES}", bare.before)


def _is_gapped(bare: Quantity, part: str, earlier: list[Quantity]) -> bool:
    """As in "9 tok/s here and 38 in other apps". Each part of a sentence has one speed: "13 at 0.7" are not two."""
    start = bare.start - len(part)
    if any(one.unit == "rate" and one.sentence is bare.sentence and one.end > start for one in earlier):
        return False
    if has(ALSO_GIVES, part):
        return not (earlier and earlier[-1].unit == "seconds" and _between(earlier[-1], bare) == " at ")
    if has(rf"^{ABOUT}", part):
        is_listed = has(r"\d, $", bare.lead) and has(r"^ (?:and|or) \d", bare.after)  # "for tp 2, 4 and 8"
        return bool(part.strip() or bare.after.strip(" .!?;)")) and not is_listed
    if has(rf"{NUMBERED}|mistral $", part):
        return False
    # "Safari gives 6 tok/s and Chrome 38"
    named = rf"(?:{RATE_NAME})(?: and [a-z]+|,?(?: and)? the(?: [a-z]+){{1,3}}){ABOUT}"
    return has(named, bare.lead) or (has(rf"\bfrom{ABOUT}", part) and has(r"^ to\b", bare.after))
