"""English and Chinese sentences, reduced to the words that carry meaning, with what they deny, guess or have tried."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from opencc import OpenCC

from kb.language.patterns import regex

MAX_SENTENCE = 500  # characters; a longer one is read in parts, which keeps every search linear
KEY_WORDS = 3
STEM_KEY = 3

PLAIN_PUNCTUATION = str.maketrans("’，：（）？；％～–—−×İ", "',:()?;%~---xI")
HANZI = regex("[\u3400-\u9fff]")
SENTENCE_END = regex(r"(?<=[.!?;])(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)\s+|(?<=[!?;])(?=[^\x00-\x7f])|(?<=？)|[。！；\n]+")
CLAUSE_END = regex(
    r"(?<!\d),|,(?!\d)|(?<=\d{4}),|(?=\b(?:but|because|although|though|however|whereas|maybe|perhaps|probably)\b|(?<!不)但|可是|所以|因为)",
    re.ASCII,
)
CONTRACTION = regex(r"\b(?:can'?t|cannot|won'?t|(?:do|does|did|is|are|was|were|has|have)nt)\b|n't\b", re.ASCII)
FILLER = regex(
    r"\b(?:the|an?|my|our|its|i?s(?<![/\d]s)|are|am|was|were|be|been|being|do|does|did|will|very|really|extremely|quite|super"
    r"|so|too|much|far|pretty|rather|just|also|still|actually|basically|simply|currently|clearly|somehow"
    r"|(?:incredib|terrib|horrib|unusab|unbearab|noticeab|considerab)ly|(?:painful|significant|insane|surprising)ly"
    r"|(?:dramatical|drastical|ridiculous|abnormal|unusual|unexpected|substantial)ly)\b|'(?:ve|m|re|ll|d)\b"
    r"|\b(?:(?:seems?|appears?) to|a lot(?! of)|almost|nearly|practically|suddenly|already)\b"
    r"|几乎|基本上?|突然|倒|是不是|会不会|能不能|有没有|非常|特别|十分|有点|有些|比较|相当|极其|超级|明显|显著|严重|真的|[的了很也都就会是得太挺巨]",
    re.ASCII,
)
RELEASE = regex(r"\b(?:v?\d{1,2}\.\d{1,3}\.(?:\d{1,3}|x)|v\d\.\d{1,3}|b\d{4,5})\b", re.ASCII)
CARD = regex(r"\b(?:(?:[rg]tx ?)?[1-5]0[5-9]0(?: ?ti)?|[ahv][18]00|a[456]000|[tl]4|[pla]40|a10|[hl]20)s?\b", re.ASCII)
# What says "slow" or "slower" without the word.
LONG_WAIT = regex(
    r"(?:\b(?:takes?|taking|took|needs?|costs?)\b|要|花|耗时)[^,\d]{0,14}?"
    r"(?:(?:[2-9]\d|\d{3})[\d.~+-]{0,8} ?多?(?:s\b|sec\w*|秒)|(?:\d[\d.~-]{0,8} ?)?(?:minutes?|mins?\b|分钟))"
    r"|(?:[很太好变]|非常|特别)卡(?![上在住死里])",
    re.ASCII,
)
LOSS = regex(
    r"(?:times|\dx|twice) as (?:long|slow)|\b(?:lower|less|fewer) (?:throughput|speed|performance|tokens per|tps)\b"
    r"|\bhigher latency|\blatency (?:ris|ros|increas|grow|grew|climb|jump|shoot|spik)\w*|\bhalf (?:the speed|as fast)"
    r"|\b(?:throughput|speed|performance) (?:is |was )?(?:only "
    r"|much )?(?:lower|half|a (?:fraction|third|quarter|tenth))"
    r"|(?:耗时|延迟|时间)[^,]{0,3}(?:增加|变高|上升|翻倍)|(?:速度|吞吐|性能)[^,]{0,3}(?:更低|变低|低于|还低)",
    re.ASCII,
)
PLURAL = regex(r"(?:(?<=[a-z]{2}[a-rtv-z])s|(?<=ss)es)(?![a-z])")
WORD = regex(r"[a-z]+|\d+(?:\.\d+)?|[%):\u3400-\u9fff]", re.ASCII)

SCOPE_END = r"(?:[,):]|and|while|when|why|if|then|that|which|with|until|after|since|even|yet|it|i|而|且|却|时|后|还)"
DENIAL = regex(
    r" (?P<word>not(?! only| sure| know| understand| matter)|no(?! matter| idea| clue)"
    r"|never(?! leave| exceed| above| goe| get)|without"
    r"|nothing(?= (?:else|on|in|offload|run|use|show|spill|swap|$))|nobody|none|neither"
    r"|nor|disabled?|disabling|removed|removing|(?:turn|turned|turning|switched) off|instead of|ruled out"
    r"|(?<!有 )没(?! 想| 办| 法)(?: 有)?|不(?! [到过知管论少断停同但仅错] )|未|无(?! 论)|并 非|关 [闭掉]|禁 用|去 掉)"
    rf"(?=(?P<scope>(?: (?!{SCOPE_END} )[^\x00-\x7f]){{1,3}}|(?: (?!{SCOPE_END} )[a-z0-9.%]+){{0,2}}) )"
)
SWITCHED_OFF = regex(
    r" (?:[:)] )?(?:(?:set to |turned |switched )?(?:off|disabled|false)"
    r"|not (?:enabled|on|used|installed|available|set)"
    r"|no(?= [,)]| $)|(?:已 )?(?:关 [闭掉着]|禁 用|(?:没 有|没|未) [开启])(?= [,)启用]| $)) "
)
GUESS = regex(
    r"^\W*(?:or |and |so )?(?:(?:is|are|was|could|can|might|would"
    r"|should|does|do|will)\b(?!.{0,30}\b(?:normal|expected|why)\b).*\?"
    r"|maybe|perhaps|probably)|\b(?:suspect\w*|i guess"
    r"|wonder\w* (?:if|whether)|not sure (?:if|whether)|(?:might|may) be"
    r"|(?:do not|don.?t) (?:think|believe)|doubt|know (?:if|whether)"
    r"|should i|i (?:plan|intend) to|thinking (?:of|about))\b"
    r"|是不是|会不会|是否|难道|可能是|怀疑|也许|或许|要不要|猜|打算|(?:导致|引起|造成|原因|问题|有关|需要).{0,3}吗",
    re.ASCII,
)
NO_EFFECT = regex(
    r"\b(?:(?:no|any|little) (?:real |noticeable )?(?:difference|effect|change|improvement|luck|avail|help)|same result"
    r"|(?:not|n't) (?:seem to )?(?:help|matter|change|fix|improve)"
    r"|(?:changed|changes|did|does) nothing|nothing (?:help|chang))"
    r"|n't help|[没无]有?(?:什么|啥|任何)?(?:效果?|变化|改善|区别|作用|帮助)"
    r"|没有?(?:什么|啥)?用(?![上到a-z \u3400-\u9fff])|不管用",
    re.ASCII,
)
TRIED = regex(r"\b(?:tried|experimented)\b|试过|试了|尝试", re.ASCII)

TOPIC = regex(
    r"(?i)(?<![a-z])(?:slow|fast|quick|speed|perform|laten|throughput|tok|tps|t/s|[cg]pu|v?ram\b|memory|card|model|infer|generat"
    r"|prompt|context|quant|cuda|layer|load|cache|request|respon|stream|wait|second|minute|version|up(?:dat|grad)|restart"
    r"|reboot|driver|thread|batch|server|docker|windows|linux|mac|o?llama|vllm|sglang|transformer|studio|kobold|qwen|[rg]tx)"
    r"|\d{3}|\d(?:\.\d|b\b|%)|[慢快卡秒]|速|分钟|显存|内存|模型|推理|生成|量化|并发|延迟|版本|加载|请求|上下文|性能"
)


def is_on_topic(text: str) -> bool:
    """Whether a text has any word about speed, hardware, models or engines."""
    return TOPIC.search(text) is not None


def fold(text: str) -> str:
    """Lower case, simplified script and plain punctuation, with every character in its place."""
    return HANZI.sub(lambda found: _simplified(found[0]), text.translate(PLAIN_PUNCTUATION)).lower()


@cache
def _simplified(character: str) -> str:
    """One character at a time, because OpenCC's phrase tables may change a text's length."""
    return "盘" if character == "碟" else _converter().convert(character)  # a disk is 硬碟 in Taiwan


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s")


def plain_words(folded: str) -> str:
    """ "The GPUs aren't being used" becomes "gpus not used". Each Chinese character is a word.

    A release number becomes "version" and a common card's name "gpu", so that phrases need not list them.
    """
    clauses = (
        " ".join(WORD.findall(PLURAL.sub("", FILLER.sub(" ", CONTRACTION.sub(" not", clause)))))
        for clause in CLAUSE_END.split(CARD.sub("gpu", RELEASE.sub("version", folded.replace("还是", "仍"))))
    )
    return " , ".join(clauses).replace("  ", " ").strip()


def key_of(words: str) -> str:
    """What a sentence that has these words must have among its keys. A closing `*` allows any ending."""
    first = words.split(" ", KEY_WORDS)[:KEY_WORDS]
    if first[-1].endswith("*"):
        return " ".join(first[:-1]) or words[:-1][:STEM_KEY] + "*"
    return " ".join(first)


def _keys(words: list[str]) -> frozenset[str]:
    pairs = map(" ".join, pairwise(words))
    triples = map(" ".join, zip(words, words[1:], words[2:], strict=False))
    stems = (word[:size] + "*" for word in words if word.isascii() for size in range(1, STEM_KEY + 1))
    return frozenset((*words, *pairs, *triples, *stems))


Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Sentence:
    original: str
    folded: str
    words: str  # plain words, with a space at each end; spans point into this
    keys: frozenset[str]
    aside: bool = False  # its paragraph says nothing about inference, and another one does

    def denies(self, spans: tuple[Span, ...]) -> bool:
        """Whether a negation that is not itself one of the spans governs one of them."""
        for denial in DENIAL.finditer(self.words, max(0, spans[0][0] - 60)):
            own = any(start < denial.end("word") and denial.start("word") < end for start, end in spans)
            if not own and any(denial.end("word") < start <= denial.end("scope") + 1 for start, _ in spans):
                return True
        return SWITCHED_OFF.match(self.words, spans[-1][1]) is not None

    def clauses_from(self, span: Span) -> list[str]:
        return CLAUSE_END.split(self.folded)[self.words.count(",", 0, span[1]) :]


def is_guess(clause: str) -> bool:
    """A yes-or-no question or a suspicion, as against "why is the GPU idle?", which reports something."""
    return GUESS.search(clause) is not None and "正常" not in clause


def is_trial(clauses: list[str]) -> bool:
    """Whether the first clause tells of something tried, or the next says that it changed nothing."""
    return TRIED.search(clauses[0]) is not None or any(map(NO_EFFECT.search, clauses[:2]))


def is_denied(folded: str, position: int) -> bool:
    """Whether a word such as "not" or "没" governs what stands at this position."""
    before = f" {plain_words(folded[max(0, position - 60) : position])} "
    return any(denial.end("scope") == len(before) - 1 for denial in DENIAL.finditer(before))


def split_sentences(text: str) -> Iterator[Sentence]:
    has_topic = is_on_topic(text)
    for paragraph in text.split("\n\n"):
        yield from _sentences(paragraph, aside=has_topic and not is_on_topic(paragraph))


def _sentences(text: str, aside: bool) -> Iterator[Sentence]:
    for whole in SENTENCE_END.split(text):
        for start in range(0, len(whole), MAX_SENTENCE):
            if original := whole[start : start + MAX_SENTENCE].strip():
                folded = fold(original)
                words = plain_words(LOSS.sub(r"\g<0> slower ", LONG_WAIT.sub(r"\g<0> slow ", folded)))
                yield Sentence(original, folded, f" {words} ", _keys(words.split()), aside)
