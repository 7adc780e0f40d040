"""Reads the lengths of the prompt and the answer, from what is done with a text or from what kind of text it is.

Example:

    I paste a 20k token contract, and it writes 500 tokens.

gives `request.prompt_tokens = 20000` and `request.output_tokens = 500`.
"""

from collections.abc import Iterator
from dataclasses import replace

from diagnostics.readers.prose.places import has, last_end, pattern
from diagnostics.readers.prose.quantities import Quantity
from diagnostics.readers.prose.subjects import FIRST_TOKEN, PAST, subject_of, words_before
from kb.language.sentences import is_trial

PROMPT, ANSWER = "request.prompt_tokens", "request.output_tokens"
FEWEST_TOKENS = 4  # "a one-word answer" says what was seen, not what was generated
FEWEST_BARE = 32  # a smaller number without a unit counts something else, such as turns
FEWEST_IMPLIED = 1000  # a shorter text is seldom the whole prompt
# Tokens in each, roughly.
SIZES = {r"pages?\b|页": 500, r"lines?\b|行": 10, r"kb\b": 250}
CHARACTERS_PER_TOKEN = 4

FEEDS = (
    r"\b(?:past(?:e[ds]?|ing)|attach\w*|drop(?:s|ped|ping)? in|feed\w*|fed|send\w*|sent|submit\w*|upload\w*|select\w*"
    r"|summari[sz]\w+|read(?:s|ing)?|ingest\w*|process(?:es|ing)|prefill|prompts?|inputs?|retrieved|needle)\b"
    r"|[塞贴丢喂带读]|传[给入]|总结|召回|处理|输入|提示词"
)
WRITES = (
    r"\b(?:generat\w+|produc(?:e[ds]?|ing)|writ(?:es?|ing)|wrote|return(?:s|ed)|outputs?"
    r"|(?:answer|response|completion|caption)s?|repl(?:y|ies))\b|生成|输出|回答|回复|(?<![也就])写(?![了的])"
)
READ_TEXT = (
    r"\b(?:contract|file|doc|document|pdf|article|paper|transcript|codebase|repo|manual|book|system prompt|prefix"
    r"|instructions|request)s?\b|合同|文档|文件|论文|材料|手册|记录|检索|知识库|请求"
)
WRITTEN_TEXT = r"(?:caption|description|generation|essay|translation|story|poem)s?\b"
# How much there is room for, where something begins, or the size of one of many pieces.
NO_LENGTH = r"cache|vocabular|window|limit|\bmax|chunk|per.sec|缓存|词表|每段|\bquestion is|问题(?:本身|只有|才)"
# The engine should reuse a conversation, so its length is not what a turn has to read.
CONVERSATION = r"\b(?:turns?|conversations?|sessions?|(?:each|every) (?:new )?message)\b|多轮|每一?[轮步]|聊到"
# Of a document in these, the model gets only some passages, or pictures.
NOT_SENT_WHOLE = r"\brag\b|retriev|knowledge base|index|embedding|\bocr\b|scan|image|vision|检索|知识库|识别|扫描|图"
AFTER_A_TIME = r"(?:\d ?m?s|sec\w*|min\w*) (?:for|per) (?:an? |about |just |only )?$"
BEFORE_A_TIME = r"^ ?(?:(?:in|takes?|took) \D{0,12}(?:\d|sec|min)|要|用了|花了|耗时|需要)"


def read(figures: list[Quantity], waits_to_start: bool) -> dict[str, Quantity]:
    """With `waits_to_start`, a time before the first token was given, so a large size is likely that of the prompt."""
    found = [(fact, _in_tokens(figure)) for figure in figures if (fact := _fact(figure, waits_to_start))]
    prompts = [figure for fact, figure in found if fact == PROMPT]
    if waits_to_start and not prompts:
        prompts = list(_documents(figures))
    answers = [figure for fact, figure in found if fact == ANSWER]
    chosen = {
        PROMPT: max(prompts, key=lambda figure: figure.value, default=None),  # the longest is the complaint
        ANSWER: min(answers, key=lambda figure: has(r"word|char|字", figure.text), default=None),
    }
    return {fact: figure for fact, figure in chosen.items() if figure}


def _fact(figure: Quantity, waits_to_start: bool) -> str:
    if figure.unit not in ("tokens", "") or figure.value < FEWEST_TOKENS or not _is_real(figure):
        return ""
    subject = subject_of(figure)
    is_fed = subject and subject.fact == "context.size" and figure.unit and has(FEEDS, figure.before)
    if subject and not is_fed:
        return subject.fact if subject.fact in (PROMPT, ANSWER) and (figure.unit or _is_length(figure)) else ""
    if not figure.unit or has(NO_LENGTH, figure.before[-30:] + "#" + figure.after[:14]) or has(r"\dT$", figure.text):
        return ""
    fact = _implied(figure, waits_to_start)
    is_doubtful = figure.value < FEWEST_IMPLIED or has(CONVERSATION, figure.sentence.folded)
    return "" if fact == PROMPT and is_doubtful else fact


def _is_real(figure: Quantity) -> bool:
    return figure.is_measured and not (is_trial([figure.clause]) or has(PAST, figure.before))


def _is_length(bare: Quantity) -> bool:
    """As in "8k prompts" and "input 1500", but not "5,000 prompts", "50k documents" or "inputs are 6000 px"."""
    counted = r"^ (?:documents|answers|responses|replies|completions)|^ ?(?:px|pixel|dpi|camera|多?[篇条张个份])"
    in_thousands = has(r"(?i)k$", bare.text)
    is_count = has(counted, bare.after) or (has(r"^ (?:prompts|inputs|outputs)", bare.after) and not in_thousands)
    return bare.value >= FEWEST_BARE and not is_count and not has(r"(?:num.prompts|max_\w+)\W*$", bare.before)


def _implied(figure: Quantity, waits_to_start: bool) -> str:
    """The nearest verb decides, then the kind of text, then the time that goes with it."""
    before, after = words_before(figure), figure.after[:30]
    fed, written = last_end(FEEDS, before), last_end(WRITES, before)
    if has(rf"^ out\b|^[ -]{WRITTEN_TEXT}", after):
        return ANSWER
    if has(r"^ in\b(?! \S*\d| about| around)", after):
        return PROMPT
    if fed != written:
        return PROMPT if fed > written else ANSWER
    if has(READ_TEXT, figure.clause) and not (has(r"^ (?:in|take|took)", after) and not waits_to_start):
        return PROMPT
    if has(AFTER_A_TIME, before) or has(BEFORE_A_TIME, after):
        is_prefill = has(FIRST_TOKEN, figure.sentence.folded) or has(r"long (?:input|prompt)|长.{0,3}输入", figure.lead)
        return PROMPT if is_prefill else ANSWER
    return PROMPT if waits_to_start else ""


def _in_tokens(figure: Quantity) -> Quantity:
    return replace(figure, value=figure.value / CHARACTERS_PER_TOKEN) if has("char", figure.text) else figure


def _documents(figures: list[Quantity]) -> Iterator[Quantity]:
    """Sizes such as "a 40 page file", as tokens."""
    if any(has(NOT_SENT_WHOLE, sentence) for sentence in {figure.sentence.folded for figure in figures}):
        return
    for figure in figures:
        if figure.unit or not _is_real(figure) or not has(f"{FEEDS}|{READ_TEXT}", figure.clause):
            continue
        for unit, tokens in SIZES.items():
            if pattern(unit).match(figure.after.lstrip(" -多")) and figure.value * tokens >= FEWEST_IMPLIED:
                yield replace(figure, value=figure.value * tokens)
