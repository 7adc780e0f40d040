"""Reads figures other than speeds: times, lengths, GPU load, settings and the number of requests at once.

Example:

    With 8 concurrent requests, the first token takes 12 seconds.

gives `first_token.seconds = 12` and `request.concurrency = 8`.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from diagnostics.readers.prose import lengths, room, times
from diagnostics.readers.prose.places import has
from diagnostics.readers.prose.quantities import Quantity
from diagnostics.readers.prose.subjects import measured_subject
from kb.language.evidence import Reading

USING = r"\b(?:us(?:es?|ed|ing)|tak(?:es?|ing)|occup\w+|fills?|consum\w+|only|at)\b|[占用]"
IN_USE = (
    r"^(?: of)?(?: the)? ?(?:vram|gpu[- ]memory|video memory|显存)? ?(?:is |are )?\(?"
    r"(?:(?:used|in use|occupied|taken|allocated|filled)\b(?! (?:card|gpu|[rg]tx|\d))|已经?被?[占使]?用|被[占用]|占用$)"
)
OUT_OF = r"^ ?(?:/|(?:out )?of(?: the| my| its)?) ?$"
AT_ONCE = (
    r"concurren|parallel|simultan|at once|at a time|same time|running"
    r"|single|one request|streams|client threads|with|并发|同时|一次|单"
)
IN_TURN = r"in a row|consecutive|back.to.back"
CROWD_WAITS = r"\b(?:everyone|everybody|they|all|each|most)(?: \w+){0,2} (?:wait|queue)|排队|都[要在得]等"


def read(figures: list[Quantity]) -> Iterator[Reading]:
    yield from room.read(figures)
    if share := _vram_share(figures):
        used, total = share
        yield used.reading("gpu.vram_used_gb", round(used.value, 4))
        yield total.reading("gpu.vram_total_gb", round(total.value, 4))
    timed = times.read(figures)
    sizes = lengths.read(figures, waits_to_start=any(fact == times.FIRST for fact, _ in timed))
    if answer := sizes.get(lengths.ANSWER):
        timed += times.beside(answer, figures)
        timed.sort(key=lambda pair: pair[1].clause != answer.clause)  # the time that goes with the count comes first
    others = ((_fact(one), one) for one in figures if one.unit != "seconds" and one not in sizes.values())
    for fact, figure in (*timed, *sizes.items(), *others):
        if fact:
            yield figure.reading(fact, round(figure.value, 4))
        if fact == times.THINKING:
            yield figure.reading("pattern.thinking", True)


def _vram_share(figures: list[Quantity]) -> tuple[Quantity, Quantity] | None:
    """The used and the whole memory in "VRAM 23.1/24 GB" or "7 of 8 GB VRAM"."""
    for used, total in pairwise(figures):
        if used.sentence is not total.sentence or total.unit != "gb" or used.unit not in ("gb", ""):
            continue
        is_free = has(r"\b(?:free|left|available)\b|剩|可用", total.clause)
        is_share = has(OUT_OF, used.sentence.folded[used.end : total.start]) and not is_free
        subject = is_share and (measured_subject(replace(used, unit="gb")) or measured_subject(total))
        if subject and subject.fact in ("vram", "gpu.vram_used_gb") and not room.is_held_by_others(used):
            size = used.value / 1024 if not used.unit and has(r"(?i)mi?b", total.text) else used.value
            if size <= total.value:
                return replace(used, value=size), total
    return None


def _fact(figure: Quantity) -> str:
    subject = measured_subject(figure)
    if subject is None or subject.fact in (lengths.PROMPT, lengths.ANSWER):
        return ""
    if subject.fact != "vram":
        return subject.fact
    if room.is_held_by_others(figure):
        return ""
    return "gpu.vram_used_gb" if has(USING, figure.before[-20:]) or has(IN_USE, figure.after) else "gpu.vram_total_gb"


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
