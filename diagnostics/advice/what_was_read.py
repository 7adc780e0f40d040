"""What we understood of the input: each fact with its source, what was doubtful, and what no reader could use."""

import re
from collections.abc import Iterable

from diagnostics.advice import messages
from diagnostics.engine.complaint import ratio
from diagnostics.readers.gather import Gathered
from diagnostics.readers.prose import unknown_engine
from diagnostics.report import FactShown, Notice, Statement
from kb.language.evidence import Reading
from kb.language.phrases import MAX_QUOTE
from kb.schema.facts import Value, vocabulary
from kb.schema.text import Text

SAME_NUMBER = 0.05
MOST_PASSAGES = 200
MOST_UNREAD = 5
PASSAGE_BREAK = re.compile(r"\n[ \t]*\n")
ALIKE = Text(
    en="${speed.reported} and ${comparison.speed} tok/s are only a few percent apart. Two runs of one program can "
    "differ as much, so this is no loss.",
    zh="${speed.reported} 和 ${comparison.speed} tok/s 只差几个百分点。同一个程序跑两次也会有这样的差别，不算变慢。",
)
ONE_REPLICA = Text(
    en="The metrics are from ${traffic.replicas} replicas. This report is about the one that is worst off: "
    "${traffic.replica}.",
    zh="这些指标来自 ${traffic.replicas} 个副本，本报告分析的是状况最差的一个：${traffic.replica}。",
)
UNKNOWN_ENGINE = Text(
    en="We do not know the engine “${name}”, so the expected speed is only a rough figure. If it is built on "
    "llama.cpp, vLLM or another engine, name that one.",
    zh="我们不认识引擎“${name}”，所以预期速度只是粗略估计。如果它基于 llama.cpp、vLLM 或其他引擎，请告诉我们是哪一个。",
)
OPEN_READING = {
    "language": Text(
        en="We read only English and Chinese. From the other text we took just the names and figures.",
        zh="我们只能读懂中文和英文。其他语言的文字里，只取了名称和数字。",
    ),
    "speeds": Text(
        en="You give two speeds, and we cannot tell which is your generation speed now. We used the lower one.",
        zh="你给出了两个速度，我们分不清哪个是现在的生成速度，暂时用了较低的那个。",
    ),
}


def facts(gathered: Gathered) -> dict[str, FactShown]:
    settled = gathered.evidence.readings
    rivals: dict[str, dict[Value, Statement]] = {}
    for reading in gathered.readings:
        if reading.source not in ("default", "derived") and _differ(reading.value, settled[reading.fact].value):
            rivals.setdefault(reading.fact, {}).setdefault(reading.value, _statement(reading))
    return {
        name: FactShown(
            **_statement(settled[name]),
            label=fact.label.words(),
            type=fact.type,
            unit=fact.unit,
            choices=list(fact.choices),
            disagreements=list(rivals.get(name, {}).values()),
        )
        for name, fact in vocabulary().items()
        if name in settled
    }


def _statement(reading: Reading) -> Statement:
    value = round(reading.value, 3) if isinstance(reading.value, float) else reading.value
    return Statement(value=value, source=reading.source, line=reading.line[:MAX_QUOTE])


def _differ(one: Value, other: Value) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        short, long = sorted((re.sub(r"[\W_]", "", str(value).lower()) for value in (one, other)), key=len)
        return short not in long
    return abs(one - other) > SAME_NUMBER * max(abs(one), abs(other))


def notices(gathered: Gathered) -> list[Notice]:
    found = [
        Notice(
            kind="unknown-name",
            fact=unknown.fact,
            text=messages.UNKNOWN_NAME.fill({"name": unknown.name}),
            suggestions=list(unknown.suggestions),
        )
        for unknown in gathered.estimate.unknown
    ]
    evidence = gathered.evidence
    if name := unknown_engine(evidence):
        found.append(
            Notice(kind="unknown-name", fact="engine", text=UNKNOWN_ENGINE.fill({"name": name}), suggestions=[])
        )
    if (ratio(evidence, "speed.observed", "speed.limit") or 0) > 1 and not evidence.value("speculation.enabled"):
        text = messages.say(messages.ABOVE_LIMIT, evidence)
        found.append(Notice(kind="above-limit", fact="speed.reported", text=text, suggestions=[]))
    if evidence.value("comparison.alike"):
        text = messages.say(ALIKE, evidence)
        found.append(Notice(kind="alike", fact="comparison.speed", text=text, suggestions=[]))
    if evidence.value("traffic.replicas") and evidence.value("traffic.replica"):
        text = messages.say(ONE_REPLICA, evidence)
        found.append(Notice(kind="one-replica", fact="traffic.replica", text=text, suggestions=[]))
    if text_by_reason := OPEN_READING.get(str(evidence.value("reading.open"))):
        found.append(Notice(kind="open-reading", fact="speed.reported", text=text_by_reason.words(), suggestions=[]))
    return found


def unread(gathered: Gathered, quotes: Iterable[str]) -> list[str]:
    """The start of each passage from which no reader took a fact and no rule a sign."""
    lines = {*quotes, *(reading.line for reading in gathered.readings)}
    used = {line.strip().partition("\n")[0][:40] for line in lines if line.strip()}
    passages = [
        passage.strip()
        for passage in PASSAGE_BREAK.split(gathered.present.text, maxsplit=MOST_PASSAGES)
        if passage.strip()
    ]
    return [passage[:MAX_QUOTE] for passage in passages if not any(line in passage for line in used)][:MOST_UNREAD]
