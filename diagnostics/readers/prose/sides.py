"""Divides sentences among their figures, so that each figure has the words and names of its own setup.

Example:

    The RTX 3090 gives 100 tok/s, but the RTX 4090 only 20 tok/s.

gives `gpu.name = "RTX 4090"` and `comparison.gpu = "RTX 3090"`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from diagnostics.readers.prose.places import Place, has, pattern
from diagnostics.readers.prose.quantities import Quantity
from kb.language.sentences import is_denied

DIVIDER = r",|;|\b(?:and|but|while|whereas|where|(?<!up )to|against|versus|vs|compared|instead of)\b|但|而"

P = TypeVar("P", bound=Place)


@dataclass(frozen=True, slots=True)
class Side(Place):
    """The part of a sentence that belongs to one figure."""

    figure: Quantity

    @property
    def slowness(self) -> float:
        return self.figure.value if self.figure.unit == "seconds" else 1 / self.figure.value

    @property
    def folded(self) -> str:
        return self.sentence.folded[self.start : self.end]

    @property
    def near(self) -> str:
        """The part of this side that is in the figure's own clause."""
        figure = self.figure
        start, end = figure.start - len(figure.before), figure.end + len(figure.after)
        return self.sentence.folded[max(start, self.start) : min(end, self.end)]

    def holds(self, place: Place) -> bool:
        return place.sentence is self.sentence and self.start <= place.start < self.end

    def says(self, cue: str) -> bool:
        return any(not is_denied(self.folded, found.start()) for found in pattern(cue).finditer(self.folded))

    def amount(self, figures: list[Quantity], unit: str | None, name: str) -> float | None:
        inside = filter(self.holds, figures)
        return next((one.value for one in inside if one.unit == unit or (not one.unit and has(name, one.before))), None)


def sides_of(figures: Sequence[Quantity]) -> Iterator[Side]:
    start = 0
    for figure, following in zip(figures, [*figures[1:], None], strict=False):
        text = figure.sentence.folded
        if following is None or following.sentence is not figure.sentence:
            yield Side(figure.sentence, start, len(text), figure)
            start = 0
        else:
            divider = pattern(DIVIDER).search(text, figure.end, following.start)
            end = divider.start() if divider else figure.end
            yield Side(figure.sentence, start, end, figure)
            start = end


def name_on(side: Side, sides: Sequence[Side], names: Sequence[P]) -> P | None:
    """The nearest name on this side. In "A vs B: 46 vs 43", names and figures pair up in their order."""
    together = [one for one in sides if one.sentence is side.sentence]
    listed = [name for name in names if name.sentence is side.sentence]
    if len(listed) == len(together) > 1 and listed[-1].start < together[0].figure.start:
        return listed[together.index(side)]
    return min(filter(side.holds, listed), key=lambda name: abs(name.start - side.figure.start), default=None)
