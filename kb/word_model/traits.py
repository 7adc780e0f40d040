"""What one complaint may have in common with another: the words that it uses, and the situation that it tells of."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from kb.language.sentences import DENIAL, Sentence, is_on_topic
from kb.schema.facts import Value

STEM = 6
LEAST_WORDS, MOST_SENTENCES = 5, 12
FORM_LINE = re.compile(r"\W{0,4}\w+(?: \w+){0,2}\W{0,3}[:=].{0,50}")  # such as "GPU: RTX 4090", which tells of no cause
MARKS = frozenset(",):")
CHOICES = ("comparison.differs", "engine", "os", "gpu.vendor", "format.family")
BANDS = {  # the edges between them
    "speed.gap": (1.3, 2.5, 6, 20),
    "speed.observed": (0.5, 3),
    "speed.elsewhere": (),
    "first_token.seconds": (2,),
    "gpu.count": (1, 2),
    "gpu.capability": (7, 8, 10),
    "model.params_b": (5, 20, 100),
    "request.prompt_tokens": (4000,),
    "request.concurrency": (2,),
}


def told(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences whose words count."""
    written = [sentence for sentence in sentences if not FORM_LINE.fullmatch(sentence.original)]
    if len(written) > MOST_SENTENCES:
        written = [sentence for sentence in written if is_on_topic(sentence.original)][:MOST_SENTENCES]
    length = sum(len(sentence.words.split()) for sentence in written)
    return written if length >= LEAST_WORDS or any(is_on_topic(sentence.original) for sentence in written) else []


def words(sentence: Sentence) -> set[str]:
    """Word stems, and pairs of them. A denied word is another word. All numbers are one word."""
    stems = ["#" if word[0].isdigit() else word[:STEM] for word in sentence.words.split()]
    for place in _denied_places(sentence):
        stems[place] = f"not-{stems[place]}"
    pairs = (" ".join(pair) for pair in pairwise(stems) if MARKS.isdisjoint(pair))
    return {*stems, *pairs} - MARKS - {"#"}


def _denied_places(sentence: Sentence) -> Iterator[int]:
    for denial in DENIAL.finditer(sentence.words):
        first = len(sentence.words[: denial.end("word")].split())
        yield from range(first, first + len(denial["scope"].split()))


def situation(facts: Mapping[str, Value]) -> Iterator[str]:
    """Each as `fact=value`, with the number of its band in place of a figure."""
    for fact, value in facts.items():
        if fact in BANDS:
            yield f"{fact}={bisect(BANDS[fact], float(value))}"
        elif fact in CHOICES or (isinstance(value, bool) and ":" not in fact):
            yield f"{fact}={value}"
