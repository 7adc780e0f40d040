"""Finds the name of an engine that we do not list, from the words that introduce it.

Example:

    I run my models in Quillrun, a new engine.

gives `engine = "other"` and `engine.name = "quillrun"`.
"""

from diagnostics.readers.prose.engines import os_named, programs_in
from diagnostics.readers.prose.former import is_former
from diagnostics.readers.prose.places import Place, has, pattern
from kb.knowledge import Knowledge
from kb.language.sentences import Sentence

ENGINE = r"(?:engine|inference (?:engine|runtime|framework|server))"
CHINESE_ENGINE = r"(?:推理(?:引擎|框架)|引擎)"
NAME = r"(?<![\w./-])(?P<name>[a-z][\w.-]{1,28}[a-z\d])(?![\w/:-])"
# These leave no doubt that the word is a name.
CALLED = (
    rf"{ENGINE} (?:called|named) {NAME}",
    rf"{NAME} ?(?:这个|这款|的)?新?推理(?:引擎|框架)",
    rf"{CHINESE_ENGINE}(?:是|为|叫|用的?是?) ?{NAME}",
)
# In these the word needs a capital letter.
DESCRIBED = (
    rf"{NAME}(?:,| \() ?an? (?:\w+ ){{0,2}}{ENGINE}\b",
    rf"\b(?:the|with|in|on|using|use) {NAME} inference (?:engine|runtime|framework)\b",
    rf"\b(?:my|our|the) {ENGINE} is {NAME}",
)
# These count only after a former engine.
SUCCESSOR = (
    rf"^ (?:over )?(?:to|with) {NAME}",
    rf"(?:\bnow (?:i |we )?(?:use|run (?:\w+ ){{0,2}}(?:in|with))|\b(?:switched|moved) to"
    rf"|换[成到用]了?|改用了?|现在用) ?{NAME}",
)
NO_ENGINE = (
    r"^(?:cuda|rocm|vulkan|metal|sycl|opencl|[cgn]pu|nvidia|amd|intel|apple|docker|kubernetes|python|pytorch|torch"
    r"|llm|api|openai|chatgpt|fastapi|flask|v\d.*)$"
)


def unlisted_engine(sentences: tuple[Sentence, ...], knowledge: Knowledge) -> Place | None:
    for sentence in sentences:
        programs = (Place(sentence, *found.span()) for _, found in programs_in(sentence.folded))
        former = next(filter(is_former, programs), None)
        names = _names(sentence, CALLED)
        guesses = _names(sentence, DESCRIBED) + (_names(sentence, SUCCESSOR, former.end) if former else [])
        names += [name for name in guesses if not name.text.islower()]
        for name in names:
            if not (name.is_others or name.is_unreal or _is_something_else(name, knowledge)):
                return name
    return None


def _names(sentence: Sentence, cues: tuple[str, ...], start: int = 0) -> list[Place]:
    spans = (found.span("name") for cue in cues for found in pattern(cue).finditer(sentence.folded[start:]))
    return [Place(sentence, start + first, start + last) for first, last in spans]


def _is_something_else(name: Place, knowledge: Knowledge) -> bool:
    catalogue, text, word = knowledge.catalogue, name.sentence.original, name.text.lower()
    known = (*catalogue.gpu_mentions(text), *catalogue.model_mentions(text), *catalogue.format_mentions(text))
    spans = [(one.start, one.end) for one in known] + [found.span() for _, found in programs_in(name.sentence.folded)]
    return (
        any(start < name.end and name.start < end for start, end in spans)
        or any(one.role == "client" and word in one.name.lower().split() for one in knowledge.applications)
        or bool(os_named(word))
        or has(NO_ENGINE, word)
    )
