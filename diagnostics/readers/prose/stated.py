"""Facts that a phrase of the knowledge base states. "The GPU is not used" gives pattern.gpu_idle = true.

Example:

    It is only slow on battery.

gives `pattern.on_battery = True`.
"""

from collections.abc import Iterator

from diagnostics.readers.prose import targets
from kb.language.evidence import Reading
from kb.language.phrasebook import Phrasebook
from kb.language.phrases import GAP, Mention, Prose

OBSERVATIONS = ("pattern.", "symptom.")  # what was seen in a trial still holds; a setting that was tried does not
QUESTIONS = {"pattern.asks_if_normal"}


def read(prose: Prose, phrasebook: Phrasebook) -> Iterator[Reading]:
    """For each fact, the first value that is stated. Otherwise false, if a phrase for true is denied.

    A sentence that asks about capacity or gives its targets can name a setting, but nothing in it was observed.
    """
    wished = tuple(sentence.original for sentence in targets.wishes(prose.sentences))
    affirmed: dict[str, Reading] = {}
    denied: dict[str, Reading] = {}
    for fact, value, phrase in phrasebook.candidates(prose):
        if fact in affirmed:
            continue
        for mention in prose.mentions(phrase):
            if fact.startswith(OBSERVATIONS) and any(mention.sentence in text for text in wished):
                continue
            if fact in QUESTIONS or (_counts(fact, mention) and not mention.denied):
                affirmed[fact] = Reading(fact, value, "prose", mention.sentence)
                break
            # Across a long gap, a "not" may be about anything.
            if value is True and _counts(fact, mention) and GAP not in phrase:
                denied.setdefault(fact, Reading(fact, False, "prose", mention.sentence))
    yield from (denied | affirmed).values()


def _counts(fact: str, mention: Mention) -> bool:
    return not mention.guessed and (not mention.tried or fact.startswith(OBSERVATIONS))
