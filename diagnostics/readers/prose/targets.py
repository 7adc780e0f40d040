"""Reads what a person wants from a server, and questions about its capacity. None of it is a measurement.

Example:

    We need the first token under 800 ms and at least 25 tok/s.

gives `target.first_token_seconds = 0.8` and `target.speed = 25`.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from diagnostics.readers.prose.places import BREAK, Place, has, last_end, pattern
from diagnostics.readers.prose.quantities import ACTUAL, Quantity, quantities
from diagnostics.readers.prose.subjects import FIRST_TOKEN
from kb.language.evidence import Reading
from kb.language.sentences import Sentence

WANT = (
    r"\b(?:want\w*|goals?|targets?|aim\w*|need\w*|hop(?:e|ing)|must|sl[ao]s?|requir\w+)\b|希望|想|目标|要求|需要|必须"
)
BOUND = (
    r"\b(?:under|below|within|less than|at (?:least|most)|above|or (?:more|less|better)|minimum)\b"
    r"|[<>≤≥]|至少|不[低少超高]|以[内上下]|秒内|[小大]于"
)
REPORTS = rf"{ACTUAL}|\b(?:but|gets?|got|gives?|waits?)\b|但|却"
STATES = rf"{REPORTS}|\b(?:is|are|was|were|it's|stay\w*|drop\w*|fall\w*|fell|runs?|comes?|arrives?)\b|掉|降"
WHOLE_SERVER = r"total|overall|aggregate|throughput|combined|prompt|prefill|总|吞吐|预填充"
BETWEEN_TOKENS = r"\b(?:tpot|itl|inter.token|between tokens)"
ENOUGH = r"\b(?:is|be) (?:\w+ )?(?:enough|fine|ok|okay|acceptable)\b|就[行够好]|即可|就可以"
# The sign of a limit that one would wish for. "<1 tok/s" and "> 30 s" are complaints.
WISHED_SIGN = {"seconds": r"(?:<=?|≤) ?$", "rate": r"(?:(?<![-=])>=?|≥) ?$"}
# A figure that was seen, although it stands in a question.
SEEN = (
    r"(?<!can )(?<!ld )(?<!will )\b(?:i|we) (?:get|got|see|measured?)\b|\b(?:currently|now|today|only|alone)\b"
    r"|现在|目前|实测|只有|单(?:个?用户|个?请求|路|人)"
)
COMPLAINS = r"\b(?:but|only|slow\w*|lag\w*|sluggish|too|waits?|takes?|terrible|bad)\b|但|却|只有|慢|卡顿|[很太]|排队"

CROWD = (
    r"(?:users|requests|people|clients|streams|sessions|chats|conversations|connections|agents|devs|developers"
    r"|engineers|employees|students|colleagues|customers|seats)\b"
    r"|[个名位]? ?(?:人|用户|并发|路|请求|员工|学生|同事|会话)"
)
HOW_MANY = (
    rf"\bhow many (?:\w+ ){{0,2}}(?:{CROWD})|(?:多少|几) ?(?:{CROWD})|并发.{{0,8}}(?:多少|多大)|多[大高]的?并发"
    r"|\bmax(?:imum)? (?:concurrency|(?:number of )?(?:\w+ )?users)\b.*\?"
    r"|\bwhat(?:'?s| is) (?:the|its|my|our) (?:max\w* (?:number of )?(?:\w+ )?(?:users|concurrency)|capacity)"
    r"|\b(?:what|how much) (?:concurrency|load|traffic) (?:can|could|will|would)\b"
    r"|\bhow (?:far|high) can .{0,20}concurrency|\bestimate .{0,20}(?:concurrency|capacity)|[估测]算.{0,8}(?:并发|容量)"
)
# With a number of users, these ask whether the machine holds them.
COULD_IT = (
    r"(?:^|[,:;] ?|\b(?:and|so) )(?:can|could|will|would|does|is|are|do you think)\b(?!'| you| (?:some|any)one)"
    r".{0,80}\b(?:handle|serve|support|hold|sustain|cope|keep up|manage|take|run|work|use|fit|do|get|scale"
    r"|enough|sufficient|realistic|feasible|possible|doable|ok|okay|be (?:a problem|too m\w+))\b"
    r"|\b(?:if|whether)\b.{0,60}\b(?:can|could|will|would) (?:handle|serve|support|hold|sustain|cope)\b"
    r"|\benough for\b.*\?"
    r"|能不能|能否|可不可以|够不够|行不行|是否[能够可足]|(?:能|可以|够|[扛撑顶]得住|行).{0,50}[吗么]"
)
GROUP_OF = r"(?:\b(?:team|class|office|company|concurrency) of |并发[数量]? ?)"
COUNT = (
    r"(?:(?<![\w.-])\d[\d,]{0,8}k?\+?|\b(?:five|ten|twenty|thirty|forty|fifty)|[两二三四五六七八九十百])"
    rf" ?(?:[a-z]+ ){{0,2}}(?:{CROWD}|concurrent)|{GROUP_OF}\d"
)
# The users may also stand in a plan, before a short question: "We want it for 40 people. Will it cope?"
PLANS = rf"{WANT}|\b(?:plan\w*|looking to|going to|roll\w*|will|expect\w*)\b|打算|计划|准备"
WILL_IT_DO = (
    r"\b(?:cope|handle|keep up|enough|doable|feasible|possible|realistic)\b.{0,20}\?|(?:够|[可能]行|得住).{0,3}[吗么]"
)
ASKS_FOR_CAUSE = r"\b(?:why|normal|expected)\b|为什么|为啥|正常"


def read(sentences: tuple[Sentence, ...], figures: list[Quantity]) -> Iterator[Reading]:
    questions = _questions(sentences)
    for sentence in questions:
        yield Place(sentence, 0, len(sentence.folded)).reading("target.asks_capacity", True)
    for figure in (_counted(one, questions) for one in figures):
        if figure.value and (_is_wanted(figure) or _is_target(figure, questions)):
            yield from _readings(figure)
    for sentence in questions:
        if has(rf"sub.second (?:{FIRST_TOKEN}|time to first)", sentence.folded):
            yield Place(sentence, 0, len(sentence.folded)).reading("target.first_token_seconds", 1.0)


def without_targets(sentences: tuple[Sentence, ...], figures: list[Quantity]) -> list[Quantity]:
    questions = _questions(sentences)
    return [one for one in figures if one.is_wish or not _is_target(_counted(one, questions), questions)]


def wishes(sentences: tuple[Sentence, ...]) -> list[Sentence]:
    """The sentences that only ask about capacity or give its targets. "Latency" in one of them is no complaint."""
    if not (questions := _questions(sentences)):
        return []
    targets = (one.sentence for one in quantities(sentences) if one.is_wish or _is_target(one, questions))
    return [one for one in (*questions, *targets) if not has(COMPLAINS, one.folded[: _question_start(one.folded)])]


def asks_capacity(folded: str) -> bool:
    return _question_start(folded) is not None


def _questions(sentences: tuple[Sentence, ...]) -> list[Sentence]:
    plans = [
        one for one, following in pairwise(sentences) if has(WILL_IT_DO, following.folded) and _is_plan(one.folded)
    ]
    return [sentence for sentence in sentences if sentence in plans or asks_capacity(sentence.folded)]


def _is_plan(text: str) -> bool:
    return has(COUNT, text) and has(PLANS, text) and not has(f"{SEEN}|{COMPLAINS}", text)


def _question_start(text: str) -> int | None:
    """Where the clause begins that asks how many users fit, or whether a number of them do."""
    found = pattern(HOW_MANY).search(text)
    if not found and has(COUNT, text) and not has(ASKS_FOR_CAUSE, text):
        found = pattern(COULD_IT).search(text)
    return max(last_end(BREAK.pattern, text[: found.start() + 1]), 0) if found else None


def _counted(figure: Quantity, questions: list[Sentence]) -> Quantity:
    """In a question about capacity, "30 developers" and "a team of 30" are users too."""
    if figure.unit or figure.sentence not in questions:
        return figure
    is_count = has(rf"^ ?(?:[a-z]+ )?(?:{CROWD})", figure.after) or has(f"{GROUP_OF}$", figure.before)
    return replace(figure, unit="users") if is_count else figure


def _is_target(figure: Quantity, questions: list[Sentence]) -> bool:
    if figure.unit not in ("rate", "seconds", "users"):
        return False
    if figure.sentence in questions:
        is_before = figure.start < (_question_start(figure.sentence.folded) or 0)
        is_told = is_before and (has(COMPLAINS, figure.clause) or has(STATES, figure.before))
        if not (is_told or has(SEEN, figure.clause)):
            return True
    if figure.unit == "users":
        return bool(questions) and _follows_want(figure)
    if questions and has(ENOUGH, figure.after) and not has(SEEN, figure.clause):
        return True
    if has(WISHED_SIGN[figure.unit], figure.before) and not has(f"{STATES}|{COMPLAINS}", figure.sentence.folded):
        return True
    return has(BOUND, figure.clause) and (_follows_want(figure) or (bool(questions) and not has(STATES, figure.lead)))


def _follows_want(figure: Quantity) -> bool:
    return last_end(WANT, figure.lead) > last_end(REPORTS, figure.lead)


def _is_wanted(figure: Quantity) -> bool:
    if figure.unit == "users":
        return _follows_want(figure) and has(r"concurren|simultan|at once|same time|并发|同时", figure.clause)
    return figure.is_wish or (figure.is_others and _follows_want(figure))


def _readings(figure: Quantity) -> Iterator[Reading]:
    value = round(figure.value, 4)
    if figure.unit == "users" and value > 1:
        yield figure.reading("target.users", value)
    elif figure.unit == "rate" and not has(WHOLE_SERVER, figure.before[-24:] + figure.after[:16]):
        yield figure.reading("target.speed", value)
    elif figure.unit == "seconds" and last_end(BETWEEN_TOKENS, figure.before) > last_end(FIRST_TOKEN, figure.before):
        yield figure.reading("target.speed", round(1 / figure.value, 4))
    elif figure.unit == "seconds" and has(FIRST_TOKEN, figure.clause):
        yield figure.reading("target.first_token_seconds", value)
