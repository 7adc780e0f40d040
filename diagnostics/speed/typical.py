"""The lengths that we assume where none is stated. They are our own assumptions, in tokens."""

from typing import NamedTuple

from diagnostics.speed.given import Given


class Span(NamedTuple):
    low: float
    usual: float
    high: float


def exactly(value: float) -> Span:
    return Span(value, value, value)


# By the kind of work. An agent's are for one of its steps.
PROMPTS = {
    "chat": Span(20, 100, 1500),
    "retrieval": Span(1000, 3000, 30000),
    "agent": Span(8000, 18000, 40000),
    "images": Span(300, 1200, 5000),
}
ANSWERS = {
    "chat": Span(30, 250, 2000),
    "retrieval": Span(80, 300, 1000),
    "agent": Span(100, 400, 2000),
    "images": Span(30, 150, 1000),
}
THOUGHTS = Span(150, 800, 4000)
THINKING_MODELS = ("-r1", "r1:", "qwq", "think", "reasoning", "gpt-oss", "magistral")


def kind_of_work(given: Given) -> str:
    return given.text("work.kind") or ("retrieval" if given.holds("pattern.long_input") else "chat")


def thinks(given: Given) -> bool:
    name = given.text("model.name").lower()
    may_think = given.holds("pattern.thinking") or any(word in name for word in THINKING_MODELS)
    return may_think and not given.denies("pattern.thinking")
