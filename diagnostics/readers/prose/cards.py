"""Tells which of the cards in a description runs the model, and how many of them there are.

Example:

    A Quadro P620 drives the monitors, and the model should run on the RTX 3090.

gives `gpu.name = "RTX 3090"`.
"""

from collections.abc import Callable, Sequence

from diagnostics.readers.prose.former import NOT_BOUGHT
from diagnostics.readers.prose.places import Place, has, pattern
from diagnostics.readers.prose.quantities import Quantity
from kb.catalogue import Catalogue
from kb.language.sentences import Sentence

DISPLAY_BEFORE = r"亮机卡? ?$"
DISPLAY_AFTER = (
    r"^ (?:is )?(?:just |only )?(?:for|driv\w+|runs) (?:the "
    r"|my )?(?:display|monitor|screen)|^ ?(?:亮机|[只用来]*接显示器)"
)
NOT_A_CARD = r"^ (?:recipe|config|preset|users|owners)\b"
IN_ONE_MACHINE = r"\bgpu ?[01]\b|\bdgpu|dedicated (?:gpu|card|graphics)|discrete|\bboth gpus|\bhas (?:both|two)|独显"
NOT_OWNED = (
    rf"{NOT_BOUGHT}|\b(?:would|will|if i had|get(?:ting)? an?|upgrad\w+ to|afford|no|without)\b"
    r"|(?:n't|not) (?:have|own)|[换买]|没有|如果|要是"
)
SECOND_CARD = r"(?:\b(?:add\w*|bought|install\w*|put in) (?:an?(?: second|other))|(?:加|买)了?第二[张块]) ?$"
MAKERS = {"nvidia", "geforce", "rtx", "gtx", "amd", "radeon", "rx", "apple"}
EDITIONS = {"laptop", "mobile", "笔记本", "移动", "ti", "super", "xt", "xtx", "gre", "pro", "max", "ultra"}
ANOTHER = (
    r"\b(?:(?:an)?other|second|also|too|both|either|and (?:an?|the|my|on)|or|fine|fast(?:er)?|better|slower)\b"
    r"|另|还有|也|都|[和或快]|第二"
)
LAPTOP_BEFORE = (
    r"(?:\b(?:laptop|notebook)(?: (?:has|with)(?: an?)?|'s) (?:nvidia )?"
    r"|(?:笔记本|游戏本)(?:电脑)?(?:的|上的|带|是|显卡){1,3} ?)$"
)
LAPTOP_AFTER = r"^ in (?:my|a|the|this) (?:gaming )?(?:laptop|notebook)\b"
OUTSIDE = r"egpu|external|thunderbolt|oculink|dock|colab|jupyter|kaggle|外[接置]|坞"
JOINED = (
    r"cluster|\brpc\b|\bray\b|\bexo\b|\btp\b|parallel"
    r"|\bacross\b|\bsplit|distributed|集群|分布式|并行|跨机|[互连]起来|互联"
)


def working_cards(cards: list[Place], catalogue: Catalogue, sentences: Sequence[Sentence]) -> list[Place]:
    """Without a card that only drives the screen, and without the integrated GPU beside a dedicated one."""
    has_two = any(has(IN_ONE_MACHINE, sentence.folded) for sentence in sentences)

    def is_spare(card: Place) -> bool:
        match = catalogue.find_gpu(card.text) if has_two else None
        is_integrated = bool(match and match.variants[0].kind == "integrated")
        return is_integrated or has(DISPLAY_BEFORE, card.before) or has(DISPLAY_AFTER, card.after)

    named = [card for card in cards if not has(NOT_A_CARD, card.after)]
    working = [card for card in named if not is_spare(card)]
    return working if any(not (card.is_foreign or card.is_compared) for card in working) else named


def only_card(cards: list[Place], meaning: Callable[[str], object]) -> Place | None:
    """The one card of a question or a wish, as in "What should I expect from a 3060?"."""
    asked = [
        card
        for card in cards
        if not (card.is_foreign or has(NOT_OWNED, card.before))
        and (not card.is_compared or has(r"\bthan \w+ on (?:my |our )?$", card.before))
    ]
    return asked[0] if len({meaning(card.text) for card in asked}) == 1 else None


def is_full_name(card: Place, short: Place) -> bool:
    """Whether it adds an edition to the short name, as "RTX 4060 Laptop" does, and nothing makes it a second card."""
    own, full = (set(pattern(r"[a-z]+|\d+|笔记本|移动").findall(one.text.lower())) - MAKERS for one in (short, card))
    is_second = has(NOT_OWNED, card.before) or has(ANOTHER, card.lead[-40:] + card.after) or has(ANOTHER, short.clause)
    return card != short and own < full and bool((full - own) & EDITIONS) and not own & EDITIONS and not is_second


def laptop_edition(card: Place, catalogue: Catalogue) -> str | None:
    """In "my laptop has an RTX 4070", the card is the RTX 4070 Laptop."""
    if not (has(LAPTOP_BEFORE, card.before) or has(LAPTOP_AFTER, card.after)) or has(OUTSIDE, card.sentence.folded):
        return None
    name = f"{card.text} Laptop"
    named, mobile = catalogue.find_gpu(card.text), catalogue.find_gpu(name)
    return name if named and mobile and named.variants[0] not in mobile.variants else None


def cards_in_all(
    card: Place, catalogue: Catalogue, sentences: Sequence[Sentence], figures: list[Quantity]
) -> int | None:
    """As written with its name, or over several machines that serve one model, as in "three PCs with a 3090 each"."""
    match = catalogue.find_gpu(card.text)
    count = (match and match.count) or (2 if has(SECOND_CARD, card.before) else None)
    machines = (one for one in figures if one.unit == "machines" and one.sentence is card.sentence)
    most = max((int(one.value) for one in machines if one.start < card.start), default=1)
    is_each = has(r"\beach\b|各|每台", card.clause)
    if most > 1 and is_each and any(has(JOINED, sentence.folded) for sentence in sentences):
        return most * (count or 1)
    return count
