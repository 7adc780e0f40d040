"""Reads speeds in tokens per second, and decides which is the person's present one.

Example:

    It used to be 40 tok/s, and now it is 8 tok/s.

gives `speed.reported = 8` and `speed.before = 40`.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from diagnostics.readers.prose.figures import concurrency
from diagnostics.readers.prose.places import has, last_end, pattern
from diagnostics.readers.prose.quantities import Quantity
from diagnostics.readers.prose.rate_figures import ABOUT, is_prompt_rate
from diagnostics.readers.prose.setup import COMPLAINT, Names
from diagnostics.readers.prose.sides import Side, sides_of
from kb.language.evidence import Reading

CLEARLY_FASTER = 1.15
DEPTH_COSTS = 2  # a long context alone can make generation up to this many times slower
ONE_REQUEST = 100  # tok/s; under load, a lower figure is what each user sees, unless it is called a total

EARLIER = (
    r"\b(?:used to|previous\w*|before|earlier|formerly|originally|initially|at first|starts? (?:out |off )?at|old|older"
    r"|last (?:night|week|month)|yesterday|(?:down|up|\w*(?<!vari)(?<!rang)ed"
    r"|fell|falls?|drops?|went|goes) from(?=\W*$| about| around| \d))\b"
    r"|以前|之前|原来|原先|原本|旧版|老版|升级前|更新前|刚开始|一开始|从"
    r"|昨[天晚]|前[几两]?天|上周|上个?(?:星期|月)|过去|曾经|本来"
)
NOW = (
    r"\b(?:now|today|after|since|then|currently|to)\b(?<!used to)"
    r"|现在|今天|目前|如今|之后|以后|[级新]后|[降掉跌]到|只剩|变成"
)
# The figure after "slower than last week:" is the present one.
THAN_EARLIER = r"(?:\bthan (?:before|last \w+|yesterday|it used to be)|比(?:以前|之前|昨天|上周)[^:\d]{0,6}):"
IN_PRESENT_TENSE = rf"(?<!\bto )\b(?:gets|does|gives|manages|runs at|and get){ABOUT}"  # "My old 1080 gets 6 tok/s"
OTHER_WAY = (
    r"\b(?:same|without|direct\w*|native\w*|bare metal|base model"
    r"|original|linux|windows|outside|b?fp?16|unquantized|cli"
    r"|(?:one|single|1) (?:gpu|card))\b|同样|同一|相同|直接|不加|不用|不开|原模型|基座|单卡"
)
TOTAL = (
    r"\b(?:(?<!the )total(?! \w* ?(?:time|duration))|the total (?:is|was|of|\w*put)|aggregate\w*|overall|combined"
    r"|altogether|across (?:\w+ ){0,3}(?:requests|users|streams|clients|slots))\b|总(?![是时耗觉])|合计|一共|整体"
)
EACH = (
    r"\b(?:each|apiece|per[- ](?:request|user|stream|client|sequence|slot|person|chat)|every(?:one|body)(?! else)"
    r"|single[- ](?:stream|request|user))\b|每个?(?:请求|用户|路|人)|单个?(?:请求|用户|路|并发|人|条)"
)
# A speed that only shows what a change gained.
BASELINE = r"\bwithout(?: it| them)?[\W\d]*$|\b(?:against|vs\.?|versus) [\d.]+ on (?:the )?cpu|纯 ?cpu|也有|不[加开]"
ALONE = r"\b(?:alone|(?:single|one)[- ](?:stream|request|user|person))\b|单个?(?:请求|用户|路|并发|人|条)|[一1] ?个人"
LOADED = r"concurren|parallel req|\busers\b|streams|batch|under load|并发|人同时"
DEEP = r"\b(?:at|by|past) \d+k\b|\b(?:chat|context) (?:grows|gets longer|fills)|上下文从|输入 ?\d{4}"
WITH_PROMPT = (
    r"end[- ]to[- ]end|\be2e\b|wall[- ]clock|(?:includ|count)\w* (?:the )?(?:prompt"
    r"|prefill|ttft|first token)|端到端|(?<!不)(?:包含|包括|算上)了? ?(?:首字|提示词|prefill|预填充)"
)


@dataclass(frozen=True)
class Rates:
    reported: Quantity | None = None
    before: Quantity | None = None
    elsewhere: Quantity | None = None
    prompt: Quantity | None = None
    per_request: bool | None = None

    def readings(self) -> Iterator[Reading]:
        for role in ("reported", "before", "elsewhere", "prompt"):
            if rate := getattr(self, role):
                yield rate.reading(f"speed.{role}", round(rate.value, 3))
        if rate := self.reported:
            if has(ALONE, rate.clause) and not has(LOADED, rate.clause.replace("单并发", "")) and self.per_request:
                yield rate.reading("request.concurrency", 1.0)  # whatever load the rest of the text names
            if self.per_request is not None:
                yield rate.reading("speed.per_request", self.per_request)
            if has(WITH_PROMPT, rate.sentence.folded):
                yield rate.reading("speed.includes_prompt", not has(r"not includ|exclud", rate.sentence.folded))


def generation_rates(figures: list[Quantity]) -> list[Quantity]:
    """Those of other people too."""
    return [one for one in figures if one.unit == "rate" and one.value and not one.is_wish and not is_prompt_rate(one)]


def sort_rates(figures: list[Quantity], names: Names) -> Rates:
    own = [figure for figure in figures if figure.unit == "rate" and figure.value and figure.is_measured]
    own = [rate for rate in own if not names.is_of_former_card(rate)]
    prompts = [rate for rate in own if is_prompt_rate(rate)]
    rates = [rate for rate in own if rate not in prompts]
    prompt = min(prompts, key=lambda rate: rate.value, default=None)
    if len(rates) > 1:
        rates = [rate for rate in rates if not names.is_another_setup(rate)] or rates
    sides = {side.figure: side for side in sides_of(rates)}
    present = [rate for rate in rates if not _is_earlier(sides[rate])] or list(filter(_still_holds, rates))
    if not present and (len(rates) > 1 or any(figure.is_wish for figure in figures)):
        present = rates[-1:]  # the end of a story, or "How do I get from 6 to 30 tok/s?"

    def rank(rate: Quantity) -> tuple[bool, bool, float]:
        is_baseline = rate is not present[0] and has(BASELINE, sides[rate].near)
        return not has(COMPLAINT, rate.before), is_baseline, rate.value

    reported = min(present, key=rank, default=None)
    if reported is None:
        return Rates(before=next(iter(rates), None), prompt=prompt)
    faster = [rate for rate in rates if rate.value > reported.value * CLEARLY_FASTER]
    faster = [rate for rate in faster if is_comparable(sides[rate], sides[reported])]
    if present[-1] in faster and _follows_fix(present[-1], reported):
        return Rates(present[-1], reported, None, prompt, _is_per_request(sides[present[-1]], figures))
    faster = [] if names.changed else [rate for rate in faster if not names.is_another_setup(rate)]
    told_first = [
        rate for rate in faster if rate.sentence is reported.sentence or rates.index(rate) < rates.index(reported)
    ]
    since = told_first if has(NOW, reported.before) else []
    before = next((rate for rate in faster if rate not in present or rate in since), None)
    elsewhere = next((rate for rate in faster if rate != before and _is_another_way(rate, names)), None)
    return Rates(reported, before, elsewhere, prompt, _is_per_request(sides[reported], figures))


def _is_per_request(side: Side, figures: list[Quantity]) -> bool | None:
    rate = side.figure
    for words in (side.near, rate.clause):
        if has(TOTAL, words) or has(EACH, words):
            return not has(TOTAL, words)
    is_loaded = any(float(load.value) > 1 for load in concurrency(figures, rate))
    if is_loaded and rate.value < ONE_REQUEST and not has(r"throughput|吞吐", rate.sentence.folded):
        return True
    return False if has(r"under (?:\w+ )?load", rate.sentence.folded) and rate.value >= ONE_REQUEST else None


def _follows_fix(rate: Quantity, slow: Quantity) -> bool:
    """As in "It gave only 6 tok/s. After a rebuild I now get 118"."""
    now = r"\bnow\b|现在|目前"
    return has(now, rate.clause) and not has(now, slow.clause)


def _is_earlier(side: Side) -> bool:
    rate = side.figure
    if has(r"^ ?(?:now|today|(?:before and )?after\W*$)", rate.after):
        return False
    if has(r"^ ?(?:that )?(?:i|we|it) (?:had|used to)\b", rate.after):
        return True
    if has(r"^ ?\(?(?:before|previously|earlier|at first|(?:on|with|in) the (?:old|previous))", rate.after):
        return True
    before = rate.before[max(0, len(rate.before) - (rate.start - side.start)) :]
    before = pattern(THAN_EARLIER).sub("", before)
    if has(IN_PRESENT_TENSE, before) and not has(r"\b(?:first|initially)\b", before):
        return False
    was = has(rf"(?<!anywhere )\b(?:was|had|from){ABOUT}", before) and has(NOW, rate.sentence.folded[rate.end :])
    return was or last_end(EARLIER, before) > last_end(NOW, before)


def _still_holds(rate: Quantity) -> bool:
    """As in "I set it up yesterday and get only 6 tok/s"."""
    return has(COMPLAINT, rate.before) and not has(NOW, rate.sentence.folded[rate.end :])


def is_comparable(one: Side, other: Side) -> bool:
    """A total says nothing about one request, nor one request about a busy server, nor a new chat about a long one."""
    fast, slow = sorted((one, other), key=lambda side: side.slowness)
    is_deeper = has(DEEP, slow.sentence.folded) and (slow.start > 0 or slow.sentence is not fast.sentence)
    if is_deeper and slow.slowness < DEPTH_COSTS * fast.slowness and not has(r"\bnow\b|现在", slow.near):
        return False
    for alone, busy in ((one, other), (other, one)):
        words = busy.sentence.folded[busy.start : busy.figure.start] + busy.near
        if has(ALONE, alone.near) and not has(ALONE, busy.near) and has(rf"{LOADED}|{EACH}", words):
            return False
    if has(TOTAL, fast.near) != has(TOTAL, slow.near) and has(EACH, fast.near + slow.near):
        return False
    first, second = one.figure.clause, other.figure.clause
    return all(has(cue, first) == has(cue, second) for cue in (TOTAL, rf"{TOTAL}|{EACH}|{LOADED}"))


def _is_another_way(rate: Quantity, names: Names) -> bool:
    return has(OTHER_WAY, rate.clause) or names.has_program(rate)
