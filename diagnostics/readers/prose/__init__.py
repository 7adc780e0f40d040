"""Reads what a person wrote, in English or Chinese. Where a fact is read twice, the first reading counts.

Example:

    Ollama is slow on my 3060 with 8B Q4, 20 tok/s.

gives `engine = "ollama"`, `gpu.name = "3060"`, `format.name = "Q4"` and `speed.reported = 20`.
"""

from collections.abc import Iterator

from diagnostics.readers.exact_names import without_vague_names
from diagnostics.readers.prose import (
    comparison,
    contrasts,
    figures,
    host,
    labelled,
    language,
    ratios,
    stated,
    targets,
    windows,
)
from diagnostics.readers.prose.engines import engine_readings, os_named, unknown_engine
from diagnostics.readers.prose.quantities import quantities
from diagnostics.readers.prose.rate_figures import with_rates
from diagnostics.readers.prose.rates import generation_rates, sort_rates
from diagnostics.readers.prose.setup import Names
from diagnostics.readers.prose.unlisted_engine import unlisted_engine
from kb.knowledge import Knowledge
from kb.language.evidence import Reading, settle
from kb.language.phrases import Prose

__all__ = ["engine_readings", "os_named", "read", "unknown_engine"]


def read(prose: Prose, knowledge: Knowledge, follows_speed: bool = False) -> Iterator[Reading]:
    """With `follows_speed`, a bare number may be a speed, as in "now I get 118"."""
    if prose.sentences:
        found = without_vague_names(list(_candidates(prose, knowledge, follows_speed)), knowledge.catalogue)
        yield from settle(found).values()


def _candidates(prose: Prose, knowledge: Knowledge, follows_speed: bool) -> Iterator[Reading]:
    amounts = with_rates(quantities(prose.sentences), follows_speed)
    yield from targets.read(prose.sentences, amounts)
    amounts = targets.without_targets(prose.sentences, amounts)
    names = Names(prose, knowledge.catalogue, generation_rates(amounts))
    rates = sort_rates(amounts, names)
    yield from language.read(prose)
    yield from host.read(prose)
    yield from windows.read(prose)
    yield from labelled.read(prose.text)
    yield from names.readings(amounts, rates.reported, unlisted_engine(prose.sentences, knowledge))
    yield from rates.readings()
    yield from comparison.read(rates, names, amounts)
    if rates.elsewhere and names.has_program(rates.elsewhere):
        yield rates.elsewhere.reading("pattern.other_engine_faster", True)
    if not names.changed:
        yield from ratios.read(prose.sentences, amounts, names)
        yield from contrasts.read(amounts, names)
    yield from figures.read(amounts)
    yield from figures.concurrency(amounts, rates.reported)
    yield from stated.read(prose, knowledge.phrasebook)
