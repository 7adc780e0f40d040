"""Reads a question about another setup: "what would a 5090 give?" is the what-if `gpu=5090`."""

import re
from collections.abc import Iterator

from diagnostics import intake
from diagnostics.case import Case
from diagnostics.readers.prose.targets import asks_capacity
from kb.catalogue import Catalogue, Mention

_LONGEST = 20_000  # characters. A question stands at the start or the end of a long paste
_MOST_QUESTIONS = 5
_SENTENCE = re.compile(r"(?:[^.!?。！？；;\n]|\.(?=\w))+[?？]?")
_OPENS = re.compile(
    r"\b(?:what if|what about|how about|(?:would|will)(?! you)|if i\b"
    r"|(?:should|could|can) i (?:get|buy|upgrade|switch|move|add)"
    r"|worth (?:it to )?(?:buy|upgrad|gett|add|switch)\w*)"
    r"|如果|假如|要是|换成|换到|换个|换一?[张块]|换(?=\s?[a-z\d])|升级|加到|改用|改成|再加|再买",
    re.IGNORECASE,
)
_ASKS = re.compile(r"[?？]$|\b(?:what|how)\b|多快|多少|怎么?样|如何|[吗呢]", re.IGNORECASE)
# These ask for the cause of something that has happened.
_ABOUT_THE_PAST = re.compile(r"\bwhy\b|为什么|为啥|怎么回事|原因|就变|反而|[之以]后.{0,8}了", re.IGNORECASE)
# What follows these words is the present setup, although it stands in the question.
_PRESENT = re.compile(r"(?:\b(?:my|our|from|than|over|of|current|have)(?: an?| the)?|我的|现在的|从|比|把) ?$", re.I)
_ADDED = re.compile(r"(?:second|another|one more|再[加买]一?[张块个]?|第二[张块]) ?$", re.IGNORECASE)
_AMOUNTS = {
    "ram": r"(\d{1,4} ?gb?(?: (?:of )?ddr\d(?:-\d{4})?)?)(?: of)? ?(?:(?:system )?ram\b|的?内存)"
    r"|(?:\bram|内存) ?(?:to|加到|升级到|换成) ?(\d{1,4} ?gb?)",
    "context": r"(\d{1,7}k?) ?(?:tokens? )?(?:of )?(?:context|ctx|的?上下文)"
    r"|(?:context|上下文) ?(?:to|of|加到|改成) ?(\d{1,7}k?)",
    "concurrency": r"(\d{1,4}) ?(?:(?:concurrent|parallel) )?(?:users|requests|people|个?(?:用户|并发|人))",
}


def split_question(case: Case, catalogue: Catalogue) -> tuple[Case, dict[str, str]]:
    """The case without the names that it only asks about, and those names as a what-if."""
    whole, asked = case.description or "", dict[str, str]()
    ends = whole if len(whole) <= _LONGEST else f"{whole[: _LONGEST // 2]}\n{whole[-_LONGEST // 2 :]}"
    sentences = (found[0].strip() for found in _SENTENCE.finditer(ends))
    questions = [sentence for sentence in sentences if _OPENS.search(sentence) and _ASKS.search(sentence)]
    for sentence in questions[:_MOST_QUESTIONS]:
        if _ABOUT_THE_PAST.search(sentence) or not intake.split(intake.clean(sentence))[0]:  # or a line of a log
            continue
        rest = sentence
        for key, (start, end, text) in _names(sentence, catalogue):
            before = sentence[:start]
            if key in asked or _PRESENT.search(before) or not _is_asked(key, before):
                continue
            if key == "concurrency" and asks_capacity(sentence.lower()):  # a target for the present setup
                continue
            asked |= {"gpu": f"2x {text}"} if key == "gpu" and _ADDED.search(before) else {key: text}
            rest = rest[:start] + " " * (end - start) + rest[end:]
        whole = whole.replace(sentence, rest, 1)
    return (case.model_copy(update={"description": whole}) if asked else case), asked


def _is_asked(key: str, before: str) -> bool:
    """Chinese puts the thing before the verb: "内存加到 128G"."""
    return bool(_OPENS.search(before)) or (key in _AMOUNTS and not re.search(r"\d", before))


def _names(sentence: str, catalogue: Catalogue) -> Iterator[tuple[str, Mention]]:
    yield from (("gpu", mention) for mention in catalogue.gpu_mentions(sentence))
    yield from (("model", mention) for mention in catalogue.model_mentions(sentence))
    yield from (("quantization", mention) for mention in catalogue.format_mentions(sentence))
    for key, pattern in _AMOUNTS.items():
        for found in re.finditer(rf"(?<![\d.])(?:{pattern})", sentence, re.IGNORECASE | re.ASCII):
            yield key, Mention(found.start(), found.end(), found[found.lastindex or 0])
