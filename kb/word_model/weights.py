"""Which causes the words of a complaint point to, by a table of weights that `python -m benchmarks.word_fit` fits.

A phrase finds only the wordings that its author thought of. The weights are less exact, and cover more.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kb.language.sentences import Sentence
from kb.schema.facts import Value
from kb.schema.wording import WordWeights
from kb.word_model import traits

SCALE = 20  # the table holds whole numbers
WORTH_QUOTING = 10
ALWAYS = "*"  # the trait of every complaint
SIMULATED = ("advised.", "guessed.", "setup.", "model.breaks_")  # these describe our own estimate, not the complaint
USUAL_WORDS, DAMPING = 20, 0.35  # in a long description, each word counts for less


class Profile(NamedTuple):
    shares: dict[str, float]  # how much each trait counts
    sentences: dict[str, str]  # where each word first stood


def profile(sentences: Sequence[Sentence], facts: Mapping[str, Value]) -> Profile:
    told = traits.told([sentence for sentence in sentences if not sentence.aside])
    said = {word: sentence.original for sentence in told[::-1] for word in traits.words(sentence)}
    if not said:
        return Profile({}, {})
    share = max(len(said) / USUAL_WORDS, 1) ** -DAMPING
    situation = (trait for trait in traits.situation(facts) if not trait.startswith(SIMULATED))
    return Profile(dict.fromkeys(sorted(said), share) | dict.fromkeys((ALWAYS, *situation), 1.0), said)


class WordModel:
    def __init__(self, rows: Iterable[WordWeights]) -> None:
        self.rows = tuple(rows)
        self._table = {row.id: row.weights for row in self.rows}

    def leanings(self, complaint: Profile, causes: Iterable[str]) -> dict[str, float]:
        """For each of these causes that the table has, the log of how much likelier it is than an average one."""
        shares, table = complaint.shares, {cause: self._table[cause] for cause in causes if cause in self._table}
        if not shares or not table:
            return {}
        sums = {
            cause: math.fsum([shares[trait] * weights[trait] for trait in shares.keys() & weights.keys()]) / SCALE
            for cause, weights in table.items()
        }
        top = max(sums.values())
        average = top + math.log(sum(math.exp(one - top) for one in sums.values()) / len(sums))
        return {cause: one - average for cause, one in sums.items()}

    def telling_sentence(self, complaint: Profile, cause: str) -> str | None:
        """The sentence that points to the cause most, if any points to it clearly."""
        weights, sums = self._table.get(cause, {}), dict.fromkeys(sorted(set(complaint.sentences.values())), 0)
        for word, sentence in complaint.sentences.items():
            sums[sentence] += weights.get(word, 0)
        return max((one for one in sums if sums[one] >= WORTH_QUOTING), key=sums.__getitem__, default=None)
