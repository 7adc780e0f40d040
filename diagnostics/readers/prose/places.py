"""Tells from the words around a figure or a name whether it is about the person's own setup.

Example:

    My friend's RTX 4090 is fast, but my RTX 3060 is slow.

gives `gpu.name = "RTX 3060"`.
"""

import re
from dataclasses import dataclass
from functools import cache

from kb.language.evidence import Reading
from kb.language.phrases import MAX_QUOTE
from kb.language.sentences import Sentence, is_denied, is_guess
from kb.schema.facts import Value

BREAK = re.compile(
    r"(?<!\d),|,(?!\d)|\b(?:but|while|whereas|although|though|versus|vs)\b|但|可是|而(?!且)|\t|(?<=[a-z]) - (?=[a-z])",
    re.ASCII,
)
DOCUMENT = r"readme|blog|paper|model card|docs|guide|tutorial|article|(?:table|chart)s?"
# Other people, and what they have published.
SOURCES = (
    r"\b(?:(?:people|others|someone|everyone|other users)(?!(?: \w+){0,3} wait)"  # these are their own users
    r"|friend|colleague|coworker|classmate|(?:brother|son)'s|theirs"
    r"|reddit|youtube\w*|(?:cloud|hosted) (?:model|api|service|provider)s?"
    r"|readme|blog|paper|model card|docs|videos?(?= (?:show|say|claim|has|of some))"
    r"|(?:saw|watched|in) (?:a|your) video|review\w*(?! to\b)"
    rf"|(?:{DOCUMENT}|post|report|slide|you|nvidia|intel|amd) (?:says?|shows?|lists?|reports?|quotes?|suggests?)"
    r"|page (?:says|shows|lists|reports|quotes|suggests)"  # not "a 30 page report"
    r"|(?:table|guide|article) has|(?:while|but) you get|(?:versus|vs|against) your"
    r"|advertis\w+|publish\w+|claim\w*|official(?! docker| image)\w*"
    r"|online(?! fp8| quant)|benchmarks? (?:say|show|list|of)\w*)\b"
    r"|官方|官网|别人|网上|网友|群友|看群里|群里[有都说差]|论坛|有人说|(?:同事|朋友|同学)[的那说同]"
    r"|博主|看评测|评测[里说视]|论文|宣传|其他人|据说|听说|教程里|文档[写里]?的?[是速]"
)
WISHED = (
    r"\b(?:expect\w*|should|supposed|hop(?:e|ed|ing)|want\w*|would|goal|target(?! m| \d+b)|aim\w*|theor\w+"
    r"|need (?:at least|to))\b|期望|预期|理论|应该|希望|想(?![问着]|确认|请教|知道|了解)|目标|按理"
)
# A source that the person only followed, or whose program they run.
FOLLOWED = (
    r"\b(?:follow\w*|(?:command|script|file|example|code|recipe|config|steps|\db) (?:from|in)|as(?: in)?)"
    rf" (?:the|your) (?:{DOCUMENT})(?: says)?|[按照用]着? ?(?:readme|官方|教程|论文)"
    r"|官方[^,\d]{0,8}(?:镜像|脚本|容器|demo|代码|命令|示例)|\bofficial (?:\w+ )?(?:script|demo|example|container)"
)
# A text that the model works on. It is no source of the figures that follow.
PUBLICATION = r"(?:(?:readme|blog|paper|docs|review)s?\b|论文)"
WORKED_ON = (
    r"(?:\b(?:past(?:e[ds]?|ing)|attach\w*|feed\w*|fed|upload\w*|(?:summari[sz]|translat|proofread)\w*)"
    r"(?: [\w,-]+){0,4} |\d[k -]*(?:token|word|page)s? (?:\w+ )?"
    r"|(?:[贴丢塞喂]|上传|总结|翻译|润色|(?:token|字|页) ?的?)[^,]{0,8})"
    rf"{PUBLICATION}(?! (?:say|show|list|report|claim)|[里中上]?[说写称])"
    rf"|\b{PUBLICATION} (?:pasted|attached|uploaded)|\bcode review\w*|论文(?=[贴丢塞喂]|总结|翻译|润色)"
)
MINE = (
    r"\b(?:i|my|mine|me|we|our|only|actual\w*|instead"
    r"|in practice|got|went|both|but|however)\b|但|可是|我|实际|实测|只有|才|却|结果"
)
COMPARED = (
    r"(?:\b(?:than|vs\.?|versus|unlike|compared (?:to|with)|behind"
    r"|instead of|like|(?:same|fast|slow) as(?: (?:i|we) (?:had|got) with| with)?"
    r"|(?:faster|quicker) in|(?:mov|switch|upgrad|chang|went|go|com)\w* from)"
    r"|比|不如|从|换(?![成到了]))(?: (?!to\b)\w+){0,2} ?$"
)


@cache
def pattern(text: str) -> re.Pattern[str]:
    """Compiled at first use: a description needs few of the cues, and compiling all would slow every start."""
    return re.compile(text, re.ASCII)


def has(cue: str, text: str) -> bool:
    return pattern(cue).search(text) is not None


def last_end(cue: str, text: str) -> int:
    """Where the cue last ends in the text, or -1."""
    return max((found.end() for found in pattern(cue).finditer(text)), default=-1)


@dataclass(frozen=True, slots=True)
class Place:
    sentence: Sentence
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.sentence.original[self.start : self.end]

    @property
    def lead(self) -> str:
        """The sentence up to here."""
        return self.sentence.folded[max(0, self.start - 160) : self.start]

    @property
    def before(self) -> str:
        """The clause up to here."""
        return BREAK.split(self.lead)[-1]

    @property
    def after(self) -> str:
        return BREAK.split(self.sentence.folded[self.end : self.end + 100], maxsplit=1)[0]

    @property
    def clause(self) -> str:
        return self.before + self.sentence.folded[self.start : self.end] + self.after

    @property
    def is_others(self) -> bool:
        """Whether this is someone else's figure, an advertised one or a wish."""
        is_asked = has(r"\b(?:is|are) (?:about |~)?$", self.before) and has(r"^ expected\b", self.after)
        return self.is_foreign or (self._follows(WISHED) and not is_asked)

    @property
    def is_foreign(self) -> bool:
        """Whether this is someone else's, or from a publication."""
        return self._follows(SOURCES)

    def _follows(self, cue: str) -> bool:
        lead = pattern(f"{FOLLOWED}|{WORKED_ON}").sub("", self.lead)
        is_its_length = has(rf"^ ?{PUBLICATION}", self.after) and has(r"(?:tokens?|words?|字)$", self.text)
        return 0 <= last_end(cue, lead) >= last_end(MINE, lead) or (
            not is_its_length and has(rf"^ ?\(?(?:as |is |was |in your )?(?:{cue})", self.after)
        )

    @property
    def is_compared(self) -> bool:
        is_equal = has(r"[和跟与] ?$", self.before) and has(r"^[^,都]{0,8}(?:一样|差不多|持平|相比)", self.after)
        return has(COMPARED, self.lead[-40:]) or (is_equal and not has(r"\w ?[和跟与] ?$", self.before))

    @property
    def is_unreal(self) -> bool:
        """Whether the writer denies this, or only asks about it."""
        return is_denied(self.sentence.folded, self.start) or is_guess(self.clause)

    def reading(self, fact: str, value: Value) -> Reading:
        return Reading(fact, value, "prose", self.sentence.original[:MAX_QUOTE])
