"""Reads the answers to our questions with the usual readers, and with the question as context.

Example case:

    {answers: [{question: gpu.temperature, text: 88°C}]}

gives `gpu.temperature = 88`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from diagnostics.case import MAX_NAME, Case, parse_number
from diagnostics.intake import Run, cut
from diagnostics.readers import commands, logs, prose, python, tools
from diagnostics.readers.impossible import Doubt
from kb.knowledge import Knowledge
from kb.language.evidence import Reading, settle
from kb.language.patterns import regex
from kb.language.phrases import MAX_QUOTE, Prose
from kb.language.sentences import fold
from kb.schema.facts import Value, vocabulary
from kb.schema.questions import Question

SHORT = 80  # characters of a line that may be a value alone
MOST_NAME_WORDS = 5
UNKNOWN = regex(
    r"(?:sorry,? )?(?:i )?(?:do ?n[o'’]?t know|dunno|idk|no idea"
    r"|(?:i'?m |am )?not sure|unknown|can'?t tell|skip|n/a|\?+)"
    r"|我?也?不(?:知道|清楚|确定|太清楚)|跳过"
)
NO_GPU = regex(
    r"^(?:(?:i have |there is )?(?:none|no|cpu(?: only)?)|没有?|无|纯cpu)(?:$|[,，。.;(（])"
    r"|\bno (?:dedicated |discrete )?(?:gpu|graphics card)|(?:没有?|无)(?:独立)?(?:显卡|独显)"
)
YES = regex(r"(?:yes|yeah|yep|true|y|是的?|对的?|会|有|能)(?:$|[,，。.!;]| - )")
NO = regex(r"(?:no|nope|never|false|n|否|不是?|没有?|不会|不能)(?:$|[,，。.!;]| - )")
HEDGE = regex(r"^(?:it'?s|it is|i get|about|around|roughly|maybe|only|just|大概|大约|只有|才|[\s,])+|(?:左右|or so)$")
PERCENT = regex(r"(?<![\d.,/])(\d{1,9}(?:\.\d+)?) ?%")
CPU_THEN_GPU = regex(r"(\d{1,9})% ?/ ?(\d{1,9})%(?: ?cpu ?/ ?gpu)?")
ONE_DEVICE = regex(r"(?:\{'': (?:device\(type=)?'?|(?=[a-z]))(cpu|disk|cuda|mps|xpu|\d)(?:[:',)][^{}]*)?\}?")
LAYERS = regex(r"(?:^|offload\D{0,12}|卸载\D{0,6})(\d{1,3}) ?(?:/|of) ?(\d{1,3})(?![\d.%]| ?[gm])")
UNITS = {
    "°C": r"°?c|°|度|degrees?",
    "tok/s": r"tps|t\w{0,5} ?(?:/|per) ?s\w{0,5}",
    "s": r"s|sec\w*|秒",
    "W": r"w|watts?|瓦",
    "GB": r"gi?b?",
}
MINUTES = regex(r"(\d{1,4}(?:\.\d+)?) ?(?:min(?:ute)?s?|分钟?)")
MEBIBYTES = regex(r"(\d{1,9}) ?mi?b")
# In `ollama run`, the prompt and the model's answer stand above the figures. They say nothing about the machine.
CHAT = regex(r"(?ms)\A.{0,2000}?^>>> .*?(?=^total duration:)")
MEASURED = ("speed.reported", "speed.logged")
SPEED = ("speed.reported", "speed.per_request", "speed.includes_prompt")


@dataclass(frozen=True)
class Answered:
    fact: str
    text: str | None  # None for "I don't know"
    parts: tuple[Question, ...] = ()  # the question, and those that may have been asked with it
    run: Run = Run()  # noqa: RUF009  # it is frozen
    direct: tuple[Reading, ...] = ()  # of what was asked. They count like the fields of a form
    others: tuple[Reading, ...] = ()
    doubt: Doubt | None = None  # with one, nothing of the answer counts

    @property
    def question(self) -> Question | None:
        return self.parts[0] if self.parts else None

    @property
    def readings(self) -> tuple[Reading, ...]:
        return (*self.direct, *self.others)

    @property
    def gives_speed(self) -> bool:
        return self.fact == "speed.reported" and any(one.fact in MEASURED for one in self.readings)


def read_answers(case: Case, knowledge: Knowledge) -> tuple[Answered, ...]:
    by_fact = {question.id: question for question in knowledge.questions}
    answered = []
    for answer in case.answers:
        first = by_fact.get(answer.question)
        parts = (first, *(by_fact[fact] for fact in first.also if fact in by_fact)) if first else ()
        text = answer.text
        if text is None or (len(text) < SHORT and UNKNOWN.fullmatch(_plain(text))):
            answered.append(Answered(answer.question, None, parts))
        elif answer.question == "description":  # it is part of the thread, where it may be a later run
            answered.append(Answered(answer.question, text, parts))
        else:
            answered.append(_read(Answered(answer.question, text, parts), text, knowledge))
    return tuple(answered)


def questioned(answer: Answered, doubts: Sequence[Doubt]) -> Answered:
    """An answer with an impossible figure gives nothing."""
    figures = {(reading.fact, reading.value) for reading in answer.direct}
    doubt = next((doubt for doubt in doubts if (doubt.fact, doubt.value) in figures), None)
    return Answered(answer.fact, answer.text, answer.parts, doubt=doubt) if doubt else answer


def said_in(answers: Sequence[Answered], earlier: Sequence[Reading]) -> list[Reading]:
    """What the answers' words say in passing. The opening account comes before these."""
    found = [one for answer in answers for one in answer.others if one.source == "prose" and one.fact != "reading.open"]
    # One answer may deny in passing what another one describes. A second speed may be an earlier or a wished one.
    found.sort(key=lambda reading: reading.value is False)
    has_speed = any(one.fact in MEASURED for one in earlier)
    return [one for one in found if not (has_speed and one.fact in SPEED)]


def _read(answer: Answered, text: str, knowledge: Knowledge) -> Answered:
    lines = [line.strip() for line in text[:2000].strip().splitlines()] or [""]
    alone = list(_value_alone(answer.fact, lines[0]))
    if alone and len(lines) == 1 and vocabulary()[answer.fact].type == "number":
        return replace(answer, direct=tuple(alone))  # a bare "88" must not be taken for anything else
    run = sum(cut(CHAT.sub("", text)).runs, Run())
    found = [reading for reader in (logs, tools, commands, python) for reading in reader.read(run.text)]
    found += prose.read(Prose(run.words, knowledge.phrasebook.terms), knowledge)
    if any(reading.fact == "gpu.name" for reading in found):  # "no GPU, only the M2" names one after all
        alone = [reading for reading in alone if reading.fact != "gpu.count"]
    for part in answer.parts[1:]:  # of two parts, people answer the second one last
        alone += _value_alone(part.id, lines[-1]) if len(lines) > 1 and vocabulary()[part.id].type != "number" else ()
    settled = settle([*found, *(replace(reading, source="default") for reading in alone)])
    if len(lines) == 1 and not settled and (name := _unlisted_name(answer.fact, lines[0])):
        settled = settle(name)
    asked = {answer.fact}.union(*(part.asked for part in answer.parts))
    if answer.fact == "first_token.seconds":
        asked |= set(SPEED)
    # Output keeps its own rank, because it is read again with the case's other output.
    own = {
        fact for fact, one in settled.items() if one.source == "default" or (one.source == "prose" and fact in asked)
    }
    direct = [replace(settled[fact], source="typed") for fact in settled if fact in own]
    return replace(answer, run=run, direct=tuple(direct), others=tuple(settled[f] for f in settled if f not in own))


def _plain(text: str) -> str:
    return fold(text).strip().rstrip(".。!！")


def _value_alone(fact: str, line: str) -> Iterator[Reading]:
    """What a short line means only because of the question: "3.52", "yes", "none", "20 / 48"."""
    values = _values(fact, _plain(line[:SHORT]), is_whole=len(line) <= SHORT)
    return (Reading(name, value, "typed", line[:MAX_QUOTE]) for name, value in values.items())


def _values(fact: str, plain: str, is_whole: bool) -> dict[str, Value]:
    kind, unit = vocabulary()[fact].type, vocabulary()[fact].unit
    if fact == "build.has_gpu" and plain == "available devices:":  # `--list-devices` found nothing
        return {fact: False}
    if kind == "bool":
        return {fact: bool(YES.match(plain))} if YES.match(plain) or NO.match(plain) else {}
    if not is_whole:
        return {}
    if fact == "gpu.name":
        return {"gpu.count": 0.0} if NO_GPU.search(plain) else {}
    if fact == "weights.gpu_percent" and (placed := _placement(plain)):
        return placed
    if kind == "choice":
        return {fact: plain} if plain in vocabulary()[fact].choices else {}
    if kind == "version":
        return {one.fact: one.value for one in prose.engine_readings(None, plain, "typed") if one.fact == fact}
    if kind != "number" or (value := _number(plain, unit)) is None:
        return {}
    return {fact: value, "speed.per_request": True} if fact == "speed.reported" else {fact: value}


def _placement(plain: str) -> dict[str, Value]:
    if found := ONE_DEVICE.fullmatch(plain):
        on_gpu = found[1] not in ("cpu", "disk")
        return {"weights.gpu_percent": 100.0 * on_gpu, "weights.device": "gpu" if on_gpu else "cpu"}
    if found := CPU_THEN_GPU.fullmatch(plain):
        return {"weights.gpu_percent": float(found[2])}
    if (found := LAYERS.search(plain)) and (total := float(found[2])):
        share = 100 * float(found[1]) / total
        return {"weights.gpu_percent": share, "layers.on_gpu": float(found[1]), "layers.total": total}
    if (found := PERCENT.search(plain)) and "cpu" in plain and "gpu" not in plain and float(found[1]) <= 100:
        return {"weights.gpu_percent": 100 - float(found[1])}
    return {}


def _number(plain: str, unit: str) -> float | None:
    figure = HEDGE.sub("", plain).strip()
    if unit == "%" and len(shares := PERCENT.findall(figure)) == 1 and len(re.findall(r"\d+(?:\.\d+)?", figure)) == 1:
        return None if "cpu" in figure else float(shares[0])
    if unit == "s" and (found := MINUTES.fullmatch(figure)):
        return float(found[1]) * 60
    if unit == "GB" and (found := MEBIBYTES.fullmatch(figure)):
        return float(found[1]) / 1024
    found = re.fullmatch(rf"([~≈]?[\d.,~ -]+k?) ?(?:{UNITS.get(unit, re.escape(unit.lower()))})?", figure)
    try:
        return parse_number(found[1]) if found else None
    except ValueError:
        return None


def _unlisted_name(fact: str, line: str) -> list[Reading]:
    """A few words that no reader knows are the name that we asked for."""
    if len(line.split()) > MOST_NAME_WORDS or len(line) > MAX_NAME or not line.isascii():
        return []
    if fact == "engine" and len(line.split()) <= 2:
        return list(prose.engine_readings(line, None, "default", line))
    is_name = vocabulary()[fact].type == "text" and re.search(r"\d", line)
    return [Reading(fact, line, "default", line)] if is_name else []
