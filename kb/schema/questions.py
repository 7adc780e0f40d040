"""What we can ask a person, and where they find the answer on their own system."""

import fnmatch
from functools import cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from kb.language.conditions import Condition, fact_named
from kb.schema.facts import vocabulary
from kb.schema.text import Strict, Text

Topic = Literal[
    "speed", "gpu", "model", "engine", "os", "cpu", "command", "code", "log",
    "placement", "gpu_status", "gpu_detail", "host_status", "workload", "history",
]  # fmt: skip


def _is_fact(name: str) -> str:
    fact_named(name)
    return name


FactName = Annotated[str, AfterValidator(_is_fact)]
Patterns = Annotated[tuple[Annotated[str, Field(max_length=80)], ...], Field(max_length=100)]  # such as "cache.*"


class Way(Strict):
    """Where the answer is found, for the setups that meet `when`."""

    when: Condition | None = None
    how: Text
    command: str | None = Field(None, max_length=500)


class Question(Strict):
    """The question for the fact `id`."""

    id: FactName
    topic: Topic
    text: Text
    why: Text
    cost: float = Field(1, gt=0, description="The person's effort. 1 is something that they know by heart.")
    when: Condition | None = Field(None, description="It is not asked where this is false.")
    also: tuple[FactName, ...] = Field((), description="The first of these that is open is asked with this one.")
    asks: Patterns = Field((), description="What an answer states beside `id`.")
    known_by: Patterns | None = Field(None, description="One of these answers it. By default, `id` and `asks`.")
    shows: Patterns = Field((), description="What else an answer often settles.")
    ways: tuple[Way, ...] = Field((), max_length=100)

    @property
    def asked(self) -> frozenset[str]:
        return _facts_like((self.id, *self.asks))

    @property
    def answered_by(self) -> frozenset[str]:
        return self.asked if self.known_by is None else _facts_like(self.known_by)

    @property
    def shown(self) -> frozenset[str]:
        return _facts_like(self.shows)


@cache
def _facts_like(patterns: tuple[str, ...]) -> frozenset[str]:
    names = vocabulary().keys() & patterns  # most are plain names, which need no search
    return frozenset(names).union(*map(_facts_matching, set(patterns) - names))


@cache
def _facts_matching(pattern: str) -> list[str]:
    return fnmatch.filter(vocabulary(), pattern)
