"""Removes text that tells the poster what to write, with its examples.

An example belongs to the author of the words that lead to it. After a request or a field's name it is the template's:
"GPU (e.g. GTX 1660)". In a statement it is the poster's: "any model, e.g. qwen3:8b, gives 3 tok/s".
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from diagnostics.intake.line_kinds import Kind, kind_of
from diagnostics.intake.lines import Line
from kb.language.patterns import regex
from kb.language.sentences import fold

FOR_EXAMPLE = (
    r"(?<![a-z])(?:e\.g\b\.?|eg\b\.?|ex[.:]|for (?:example|instance)|(?:examples?|sample)(?: \w+)?:|such as)"
    r"|例如|比如|譬如|[示范範举舉]例|形如|(?<![\u3400-\u9fff])(?:如(?![果何下题图上今此])|例:)"
)
EXAMPLE = regex(
    rf"(?i) ?[(\[<【](?P<aside>[^()\[\]<>【】]{{0,80}}?)(?:{FOR_EXAMPLE}|(?<!s )\blike\b)"
    r"(?:[^()\[\]>】]|\([^()]{0,60}\)){0,200}[)\]>】]"
    rf"|,? ?(?:{FOR_EXAMPLE}|\blike(?=:| \"))[:,]? ?(?:\"[^\"]*\"|(?![.!?;] |[。！？；]).)*?"
    r"(?=[.!?;](?: |$)|[。！？；]|\**$|:(?![\d.]+b|latest))"
)
FIELD = (
    r"\b(?:[cg]pus?|cards?|hardware|models?|engine|backend|runtime|quant\w*|speed|throughput|os|system|platform|version"
    r"|v?ram|memory|driver|logs?|output|command|flags|settings|config\w*|setup|specs?|summary|title|description|details"
    r"|environment|steps|context|problem|issue|behaviou?r|device|numbers|symptoms?)\b"
    r"|显示?卡|型号|硬件|配置|模型|框架|引擎|量化|速度|系统|版本|[显内]存|驱动|日志|命令|参数|标题|描述|环境|步骤|问题|现象|信息|设备|格式"
)
NAMES_FIELD = regex(rf"(?i){FIELD}")
LABEL_WORD = regex(
    rf"{FIELD}|\b(?:the|your|an?|and|or|of|in|on|about|per|used|involved|name|type|size|count|exact|full|short|operating"
    r"|graphics|software|information|info|facts|additional|observed|measured|generation|inference|tok\w*|t|s|second)\b"
    r"|[的及和与或]|操作|推理|生成|使用|提问|发帖|名称|方式|大小|详细|复现"
)
TELL = (
    r"(?:describe|provide|include|state|specify|mention|list|give|tell us|let us know|paste|attach|fill (?:in|out)"
    r"|enter|add|post|name|share|report|write|put|say|indicate|summari[sz]e)"
)
REQUEST = regex(
    rf"(?i)(?:^[\W\d]*|[,:] |\b(?:please|always|must|should|(?:sure|remember|forget|need) to) )(?:\w+ly |also )?{TELL}"
    rf" (?:your\b|whether\b|if you\b|(?:what|which|how \w+)\b.{{0,30}}\byour?\b"
    rf"|(?:(?:the|an?|any) (?:\w+ ){{0,2}})?(?:{FIELD}))"
    r"|(?:请|务必|[必须需应]|记得)[^,。]{0,8}?(?:[注写标说]明|写清|填写|[附贴带写]上|贴出|粘贴|提供|描述|列出|包含)"
    rf"(?![^,。]*(?:建议|思路|办法|方案|原因|为什么))[^,。]{{0,12}}(?:{FIELD}|是否)"
)
ASKS_YOU = regex(
    r"(?i)[\W\d]*(?:what|which|how (?:much|many|fast|slow|long))\b\D{0,40}\b(?:your|(?:are|do|did) you (?:us|run|hav))"
)
# What a post must have, or what happens to it otherwise.
ABOUT_POSTS = regex(
    r"^\W*(?:(?:an?|all|any|every|each|your|good|useful|complete|bug|help|new) )*(?:issue|report|post|thread|title)s?"
    r"(?: (?:without|lacking|missing|that (?:lack|omit|do not))\b.*\b(?:closed|removed|deleted|ignored|locked)"
    r"| (?:must|should|needs? to) (?:\w+ )?(?:include|contain|have|state|name|list|mention|say|look|read)\b)"
    r"|^\W*an? (?:good|useful|complete) (?:\w+ )?(?:issue|report|post|title)\b|(?:否则|违者|一律).{0,4}(?:删|锁帖|封)"
)
STATEMENT = regex(
    r"(?i)\b(?:is|are|was|were|has|have|gives?|gets?|runs?|takes?|tried|tested|using|with|happens?|slow\w*|low|poor|bad"
    r"|any|all|every|some|other|several|small\w*|big\w*|large\w*|only|even|same|why)\b|[慢都很了]|只有|所有|任何|其[他它]|[换试跑]"
)
FORM_QUESTION = regex(r"(?i)\W*(?:what|which|how (?:much|many|fast|slow|long))\b|.*(?:什么|哪[个些张款]|多少)")
FIRST_PERSON = regex(r"(?i)\b(?:i|my|me)\b|我(?!们)|本人")
FIGURE = regex(r"\d{2}|\d ?(?:[bB]\b|t\w*/s|tok|tps)")
SENTENCE_END = regex(r"(?i)(?<!e\.g)(?<!\beg)(?<!\bex)(?<!\d)[.!?] |[。！？；]")
ANSWER = regex(r"[:?？] ?[^\s*]")
ITEM = regex(r"\s*(?:[-*•]|\d\d?[.)、])")
EXAMPLE_CAPTION = regex(r"(?i)\W*(?:examples?|e\.g|示例|例如|举例)\W*")
QUOTED = regex(r'"[^"]*"')
GOES_ON = regex(r"[a-z,]|[\u3400-\u9fff]")
HEADING_MARKS = ("#", "**")
MAX_HINT = 400  # characters


def without_hints(lines: Iterable[Line]) -> Iterator[Line]:
    is_asked = False  # the line above asks for something, and has no answer yet
    in_example = False  # a list below "Example:"
    for line in _without_example_column(lines):
        text = line.text
        in_example = in_example and bool(ITEM.match(text)) and not FIRST_PERSON.search(text)
        if in_example:
            continue
        if not text or line.fenced or len(text) > MAX_HINT or kind_of(text) is Kind.PASTED:
            is_asked = is_asked and not text
            yield line
            continue
        if is_asked and (example := _opening_example(text)):
            rest = example.string[example.end() :].lstrip(":.。 ").rstrip("*_")
            in_example = not rest and text.endswith(":")
        else:
            rest = _without_requests(_without_examples(text))
        is_asked = not rest or _is_label(rest)
        if rest and not (is_asked and rest != text and not rest.startswith(HEADING_MARKS)):
            yield replace(line, text=rest)


def _without_example_column(lines: Iterable[Line]) -> Iterator[Line]:
    column = None
    for line in lines:
        cells = line.text.split("|") if line.text.startswith("|") else []
        if column is None or not cells:
            column = next((at for at, cell in enumerate(cells) if EXAMPLE_CAPTION.fullmatch(cell)), None)
        yield line if column is None else replace(line, text="|".join(cells[:column] + cells[column + 1 :]))


def _opening_example(text: str) -> re.Match[str] | None:
    """People also begin their answer with "For example", but rarely with "e.g."."""
    if _is_personal(text) or text.startswith(("For ", "比如", "Like")):
        return None
    return EXAMPLE.match(text.lstrip("*_- "))


def _without_examples(text: str) -> str:
    kept, end = "", 0
    for example in EXAMPLE.finditer(text):
        kept, end = kept + text[end : example.start()], example.end()
        *_, lead = SENTENCE_END.split(kept.rstrip(".。 "))
        if not _is_templates(example, lead):
            kept += example[0]
    return kept + text[end:]


def _is_templates(example: re.Match[str], lead: str) -> bool:
    """`lead` is the example's sentence up to the example."""
    aside, after = example["aside"], example.string[example.end() :].lstrip("*?？ ")
    if _is_request(lead) or _is_request(aside or "") or (ASKS_YOU.match(lead) and not _is_personal(example[0])):
        return True
    label, colon, value = lead.partition(":")
    if not _is_label(label) or _is_personal(aside or ""):
        return False
    if value.strip("* ") and not _is_label(value):  # an answer, typed before the example
        return bool(FIGURE.search(value)) and not STATEMENT.search(value + example[0])
    if colon or after.startswith(":"):
        return True
    if aside is None:
        return label.startswith(HEADING_MARKS) or example[0].endswith(("etc", "等"))
    return not GOES_ON.match(after)


def _is_label(text: str) -> bool:
    """Whether the words name a thing or ask for it, and say nothing about it."""
    text = fold(text)
    if FIRST_PERSON.search(text) or FIGURE.search(text):
        return False
    if text.startswith(HEADING_MARKS):
        return bool(FORM_QUESTION.match(text)) or not STATEMENT.search(text)
    return bool(NAMES_FIELD.search(text)) and not any(map(str.isalnum, LABEL_WORD.sub("", text)))


def _is_personal(text: str) -> bool:
    return bool(FIRST_PERSON.search(QUOTED.sub("", text)))


def _is_request(sentence: str) -> bool:
    sentence = fold(sentence)
    is_asking = ABOUT_POSTS.search(sentence) or (REQUEST.search(sentence) and not FIGURE.search(sentence))
    return bool(is_asking) and not _is_personal(sentence)


def _without_requests(text: str) -> str:
    """A request with an answer after it stays, as that answer's label. `forms.py` reads the headings."""
    if text.startswith(HEADING_MARKS):
        return text
    ends = [0, *(end.end() for end in SENTENCE_END.finditer(text)), len(text)]
    sentences = [text[start:end] for start, end in pairwise(ends)]
    kept = [one for one in sentences if not _is_request(one) or _is_answered(one)]
    return text if kept == sentences else "".join(kept).rstrip()


def _is_answered(request: str) -> bool:
    found = REQUEST.search(fold(request))
    return bool(found and ANSWER.search(request, found.end()))
