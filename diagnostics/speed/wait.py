"""Splits the time of one request into its parts, from what was measured and from the simulation."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from diagnostics.speed.forecast import without_faults
from diagnostics.speed.given import Given
from diagnostics.speed.simulation import simulate
from diagnostics.speed.situation import read_situation
from diagnostics.speed.typical import ANSWERS, PROMPTS, THOUGHTS, Span, exactly, kind_of_work, thinks
from kb.catalogue import Catalogue
from kb.schema.facts import Value

Name = Literal["loading", "images", "prompt", "thinking", "generation", "outside", "unexplained"]
# Timed; calculated from a stated length; calculated from a typical length; what the other parts leave.
Basis = Literal["measured", "calculated", "typical", "rest"]

PROMPT_OVER_GENERATION = Span(2, 20, 100)  # the two speeds, from a CPU to a large GPU, if we know no more
SHORTEST_WAIT = 1.5  # seconds; nobody needs an account of less
NOTICEABLE = 0.02  # of the wait
LOADS_EACH_TIME = ("pattern.reloads", "pattern.first_request_only", "pattern.after_idle", "app.loads_per_request")


class Part(NamedTuple):
    name: Name
    basis: Basis
    span: Span  # seconds, taken alone
    seconds: float = 0  # of this wait. Those of all parts add up to it


@dataclass(frozen=True)
class Wait:
    seconds: float
    whole_answer: bool  # False: until the first token
    kind: str
    parts: tuple[Part, ...]
    accounted: Span  # the sum of the engine's parts

    def facts(self) -> dict[str, Value]:
        parts: dict[str, Value] = {"wait.outside": 0.0} if self.is_measured else {}
        parts |= {f"wait.{part.name}": part.seconds for part in self.parts}
        return {
            "wait.unexplained": 0.0,
            **parts,
            "wait.seconds": self.seconds,
            "wait.whole_answer": self.whole_answer,
            "wait.expected": self.accounted.usual,
            "wait.longest": self.accounted.high,
        }

    @property
    def is_measured(self) -> bool:
        return all(part.basis in ("measured", "rest") for part in self.parts)


def split_wait(facts: Mapping[str, Value], catalogue: Catalogue) -> Wait | None:
    """From facts that include the estimate's. None without a time or a speed, and for requests that overlap."""
    given = Given(facts)
    stated, engine = given.number("request.seconds"), given.number("time.engine_seconds")
    if (given.number("request.concurrency") or 1) > 1 or given.holds("measured.by_agent"):
        return None
    if stated and _timed(given) > stated * 1.1:
        stated = None  # the timings are those of another request
    whole = stated or engine or _timed(given)
    # A log's "first token" is only its prompt's time, which leaves nothing to split.
    seconds = whole or (None if given.number("speed.logged") else given.number("first_token.seconds"))
    if not seconds or seconds < SHORTEST_WAIT:
        return None
    kind = kind_of_work(given)
    parts = _engine_parts(given, catalogue, kind, bool(whole))
    if parts is None:
        return None
    accounted = Span(*(sum(ends) for ends in zip(*(part.span for part in parts), strict=True)))
    outside = max(seconds - engine, 0) if engine else 0
    fitted = _fitted(parts, accounted, seconds - outside)
    left = seconds - outside - sum(part.seconds for part in fitted)
    if stated and not engine and _leaves_only_the_outside(given, parts):
        outside, left = left, 0
    rests: tuple[tuple[Name, float], ...] = (("outside", outside), ("unexplained", left))
    fitted += [Part(name, "rest", exactly(rest), rest) for name, rest in rests if rest > NOTICEABLE * seconds]
    return Wait(seconds, bool(whole), kind, tuple(fitted), accounted)


def _timed(given: Given) -> float:
    prompt, answer = given.number("time.prompt_seconds") or 0, given.number("time.answer_seconds")
    return prompt + answer if answer else 0


def _leaves_only_the_outside(given: Given, parts: list[Part]) -> bool:
    """Otherwise the rest may be a longer answer than we assume, or a slower engine."""
    counted = bool(given.number("request.output_tokens") and _own_speed(given))
    return bool(_timed(given)) or (counted and all(part.basis != "typical" for part in parts))


def _own_speed(given: Given) -> float | None:
    reported = None if given.holds("speed.includes_prompt") else given.number("speed.reported")
    return given.number("speed.logged") or reported


def _engine_parts(given: Given, catalogue: Catalogue, kind: str, whole: bool) -> list[Part] | None:
    own = _own_speed(given)
    low, expected, high = (given.number(f"speed.{name}") for name in ("low", "expected", "high"))
    speed = exactly(own) if own else Span(low, expected, high) if low and expected and high else None
    if speed is None:
        return None
    parts, prompt = [], _prompt(given, catalogue, kind, speed)
    loading = given.number("time.request_load_seconds")
    if loading is None and any(map(given.holds, LOADS_EACH_TIME)):
        loading = given.number("time.load_seconds")
    if loading:
        parts.append(Part("loading", "measured", exactly(loading)))
    if images := given.number("time.image_seconds"):
        parts.append(Part("images", "measured", exactly(images)))
        if prompt.basis == "measured" and prompt.span.usual >= images:  # the engine counts them in its prompt
            prompt = prompt._replace(span=exactly(prompt.span.usual - images))
    return [*parts, prompt, *_output(given, kind, speed, whole)]


def _prompt(given: Given, catalogue: Catalogue, kind: str, speed: Span) -> Part:
    if (timed := given.number("time.prompt_seconds")) is not None:
        return Part("prompt", "measured", exactly(timed))
    count = given.number("request.prompt_tokens")
    tokens = exactly(count) if count else PROMPTS[kind]
    if rate := given.number("speed.prompt"):
        span = _time(tokens, exactly(rate))
    elif given.number("speed.expected") and (setup := read_situation(given, catalogue).setup):
        short, usual, long = (
            simulate(without_faults(replace(setup, workload=replace(setup.workload, prompt_tokens=length))))
            for length in tokens
        )
        span = Span(short.first_token_range.low, usual.first_token_seconds, long.first_token_range.high)
    else:
        span = _time(tokens, Span(*(one * factor for one, factor in zip(speed, PROMPT_OVER_GENERATION, strict=True))))
    return Part("prompt", "calculated" if count else "typical", span)


def _output(given: Given, kind: str, speed: Span, whole: bool) -> Iterator[Part]:
    """An engine's count or timing includes the thoughts, so they are then no part of their own."""
    timed, count = given.number("time.answer_seconds"), given.number("request.output_tokens")
    apart, thought = not (whole and (timed or count)), given.number("time.thinking_seconds")
    if apart and thought:
        yield Part("thinking", "measured", exactly(thought))
    elif apart and thinks(given):
        yield Part("thinking", "typical", _time(THOUGHTS, speed))
    if whole and timed:
        yield Part("generation", "measured", exactly(timed))
    elif whole:
        tokens = exactly(count) if count else ANSWERS[kind]
        most = given.number("request.max_tokens") or tokens.high
        tokens = tokens if count else Span(*(min(length, most) for length in tokens))
        yield Part("generation", "calculated" if count else "typical", _time(tokens, speed))


def _time(tokens: Span, speed: Span) -> Span:
    """The longest has the most tokens or the lowest speed. Both at once would explain almost any wait."""
    longest = max(tokens.high / speed.usual, tokens.usual / speed.low)
    return Span(tokens.low / speed.high, tokens.usual / speed.usual, longest)


def _fitted(parts: list[Part], accounted: Span, seconds: float) -> list[Part]:
    """Each part goes the same share of the way from its usual time to its longest or shortest, to fill the wait."""
    longer = seconds > accounted.usual
    room = (accounted.high if longer else accounted.low) - accounted.usual
    share = min((seconds - accounted.usual) / room, 1) if room else 0
    shrink = min(seconds / accounted.low, 1) if accounted.low else 1
    ends = (part.span.high if longer else part.span.low for part in parts)
    return [
        part._replace(seconds=shrink * (part.span.usual + share * (end - part.span.usual)))
        for part, end in zip(parts, ends, strict=True)
    ]
