"""Tells which of the cards, models and programs in a description the person no longer uses.

Example:

    I sold my RTX 4090, and now I use an RTX 3060.

gives `gpu.name = "RTX 3060"`.
"""

from collections.abc import Callable

from diagnostics.readers.prose.places import Place, has

WHOSE = r"(?: (?:my|our|the|an?))?(?: old)?(?: nvidia| amd)? $"
GONE_BEFORE = (
    rf"\b(?:sold|replac(?:ed|es|ing)|returned|retired|(?:swapped|traded)(?: out| in)?|got rid of|gave away"
    rf"|used to (?:have|own|use|run(?: it)? on)|(?:previously|formerly)(?: i)?(?: had| used| on)?){WHOSE}"
    r"|\b(?:previous|former|last) (?:(?:card|gpu)(?: was)?(?: an?)? )?$|\bold (?:card|gpu) was(?: an?)? $"
    r"|(?:卖了|卖掉了?|退了|换掉了?|(?:以前|之前|原来|原先)[我用的是那张块]{0,4}) ?$"
)
GONE_AFTER = (
    r"^ (?:(?:has|just|finally) )?(?:died|broke|burn(?:ed|t)|is (?:dead|gone|broken)|(?:was|got) (?:sold|replaced))\b"
    r"|^ ?(?:显卡)?(?:已经|被我)?(?:[卖坏烧退]掉?了|换[成到了])"
)
# "My old 1080" may still be in use. It is not if its speed is in the past, or if another card is called the new one.
OLD = r"\bold(?: nvidia| amd)? $|[旧老]的?(?:显?卡)? ?$"
PAST, STILL = r"^ (?:got|did|gave|was|ran|had|managed|used to)\b", r"^ (?:only )?(?:gets|does|gives|is|runs)\b|只|才"
NEW = r"\b(?:new|now)\b|新|现在|目前"
LEFT_BEFORE = (
    r"(?:\b(?:(?:switch|mov|migrat)\w+ (?:away |over )?from|used to (?:run|serve)(?: (?:\w+ ){0,2}(?:in|with))?"
    r"|stopped using|dropped|ditched) |(?:从|弃用了?|(?:以前|之前|原来|原先)(?:一直)?[用跑](?:的是)?) ?)$"
)
DELETED = r"^,? (?:but|and)(?: i| then)? (?:deleted|removed|uninstalled) it|^[ ,]*(?:已经|后来)(?:删|卸载)"
NOT_BOUGHT = r"\b(?:buy|buying|consider\w*|thinking|plan\w*|eyeing)\b|打算|准备|考虑|要不要"


def former_cards(cards: list[Place], meaning: Callable[[str], object]) -> list[Place]:
    """Every mention of a former card. There is none unless the description also names a present card."""
    owned = [card for card in cards if not (card.is_others or card.is_unreal or has(NOT_BOUGHT, card.before))]
    new = {meaning(card.text) for card in owned if has(NEW, card.before)}
    gone = {meaning(card.text) for card in owned if _is_gone(card, bool(new - {meaning(card.text)}))}
    if not any(meaning(card.text) not in gone and not card.is_compared for card in owned):
        return []
    return [card for card in cards if meaning(card.text) in gone]


def is_former(name: Place) -> bool:
    is_deleted = has(DELETED, name.sentence.folded[name.end :])
    return is_deleted or has(GONE_BEFORE, name.before) or has(LEFT_BEFORE, name.before)


def without_former(names: list[Place], unlisted: Place | None = None) -> list[Place]:
    """A program or a model is left out only if another took its place."""
    present = [name for name in names if not is_former(name)]
    has_successor = unlisted or any(has(rf"{NEW}|\b(?:switched|moved) to\b|换|改用", one.before) for one in present)
    return present if has_successor else names


def _is_gone(card: Place, has_successor: bool) -> bool:
    if has(GONE_BEFORE, card.before) or has(GONE_AFTER, card.after):
        return True
    return has(OLD, card.before) and (has(PAST, card.after) or (has_successor and not has(STILL, card.after)))
