"""Reads figures other than speeds: times, lengths, GPU load, settings and the number of requests at once.

Example:

    With 8 concurrent requests, the first token takes 12 seconds.

gives `first_token.seconds = 12` and `request.concurrency = 8`.
"""

from collections.abc import Iterator

from diagnostics.readers.prose import lengths, room, times
from diagnostics.readers.prose.places import has
from diagnostics.readers.prose.quantities import Quantity
from diagnostics.readers.prose.subjects import measured_subject
from kb.language.evidence import Reading

USING = r"\b(?:us(?:es?|ed|ing)|tak(?:es?|ing)|occup\w+|fills?|consum\w+|only|at)\b|[占用]"
AT_ONCE = (
    r"concurren|parallel|simultan|at once|at a time|same time|running"
    r"|single|one request|streams|client threads|with|并发|同时|一次|单"
)
IN_TURN = r"in a row|consecutive|back.to.back"
CROWD_WAITS = r"\b(?:everyone|everybody|they|all|each|most)(?: \w+){0,2} (?:wait|queue)|排队|都[要在得]等"


def read(figures: list[Quantity]) -> Iterator[Reading]:
    yield from room.read(figures)
    timed = times.read(figures)
    sizes = lengths.read(figures, waits_to_start=any(fact == times.FIRST for fact, _ in timed))
    if answer := sizes.get(lengths.ANSWER):
        timed.sort(key=lambda pair: pair[1].clause != answer.clause)  # the time that goes with the count comes first
    others = ((_fact(one), one) for one in figures if one.unit != "seconds" and one not in sizes.values())
    for fact, figure in (*timed, *sizes.items(), *others):
        if fact:
            yield figure.reading(fact, round(figure.value, 4))
        if fact == times.THINKING:
            yield figure.reading("pattern.thinking", True)


def _fact(figure: Quantity) -> str:
    subject = measured_subject(figure)
    if subject is None or subject.fact in (lengths.PROMPT, lengths.ANSWER):
        return ""
    if subject.fact != "vram":
        return subject.fact
    if room.is_held_by_others(figure):
        return ""
    return "gpu.vram_used_gb" if has(USING, figure.before[-20:]) else "gpu.vram_total_gb"


def concurrency(figures: list[Quantity], reported: Quantity | None) -> Iterator[Reading]:
    """The load at which the reported speed was seen, or else the highest that is named."""
    loads = [figure for figure in figures if figure.unit == "users" and figure.value and _is_at_once(figure)]
    loads = [
        load for load in loads if not load.is_others and not has(r"only|只|until|\bone\b.*\bruns?", load.before[-16:])
    ]
    beside = [load for load in loads if reported and load.sentence is reported.sentence]
    if reported and beside:
        loads = [min(beside, key=lambda load: (load.clause != reported.clause, abs(load.start - reported.start)))]
    if loads:
        load = max(loads, key=lambda load: load.value)
        yield load.reading("request.concurrency", float(int(load.value)))


def _is_at_once(users: Quantity) -> bool:
    if has(IN_TURN, users.clause):
        return False
    return has(AT_ONCE, users.clause) or has(CROWD_WAITS, users.sentence.folded[users.end :])
