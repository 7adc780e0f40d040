"""What people write around a card's name: how many, how much memory, which edition. All text here is folded."""

import re
from dataclasses import dataclass

_BRAND = r"nvidia|geforce|tesla|grid|amd|instinct|intel|apple|\((?:r|tm)\)|英伟达"
_LAPTOP = r"(?P<laptop>(?:laptop|mobile|notebook)(?![a-z])|[笔筆][记記]本[版的]?|移动[版端]|游戏本)"
_MEMORY = r"(?<![\d.])(?<!\b[a-z])(?P<memory>\d{1,3}) ?gi?b?(?![a-z]|\.\d)"
TRAIT = re.compile(
    rf"{_LAPTOP}|{_MEMORY}"
    r"|(?<=-)(?P<profile>\d{1,2})[qcab](?![a-z\d])|mig \dg\.(?P<slice>\d{1,2})gb"
    r"|(?P<edition>sxm|pci-?e|nvl|server|max-?q|hbm3|3e|\d\d[ -]?cores?)(?:(?<=sxm)\d)?(?![a-z])"
    rf"|(?:{_BRAND}|gpu|graphics|generation|edition|workstation|active|with(?= max-q)|design|modded)(?![a-z])|魔改版?"
)
_GAP = re.compile(r"[ _(-]{0,3}")
_SYSTEM_MEMORY = re.compile(r"\)? ?(?:of )?(?:ram|ddr|system|内存|記憶體)")
_LEADING = re.compile(
    rf"(?:(?<![a-z])(?:{_BRAND}|radeon|rtx|gtx)|{_LAPTOP}|{_MEMORY}(?:显存)? ?[的版]?)[ _-]{{0,2}}$",
)
_NUMBER_WORDS = {
    **dict(zip("一二三四五六七八", range(1, 9), strict=True)),
    **dict.fromkeys(["两", "兩", "双", "雙", "two", "dual", "both", "pair of", "couple of"], 2),
    **dict.fromkeys(["单", "單", "one", "single"], 1),
    **dict(zip(["three", "four", "five", "six", "seven", "eight"], range(3, 9), strict=True)),
    "triple": 3,
    "quad": 4,
}
_NUMBER = rf"(?<![a-z\d.第-])(\d{{1,2}}|{'|'.join(_NUMBER_WORDS)})"
_CARDS = r"[张張块塊卡片路]"
_CONDITION = r"(?:used|old|new|identical|second-hand|(?:二手|全新)的?)"
_COUNT_BEFORE = re.compile(
    rf"{_NUMBER}(?: ?\* ?| ?(?:{_CARDS}|个|個)卡?的? ?|(?<=[a-z]) |(?<=[双雙单單]) ?)(?:{_CONDITION} ?)?$"
    r"|(?:^|(?:on|with|using|have|across|用|有) ?)([2-8]) $"
)
_COUNT_AFTER = re.compile(rf"[ (]{{0,2}}(?:\* ?([1-9])(?!\d|\.\d| ?lanes?)|{_NUMBER} ?{_CARDS})|([双雙])卡")
_TIMES = re.compile(
    r"(?<![a-z\d.])(\d{1,2} ?)x(?=[ a-z\d])"  # 8xA100
    r"|(?<!pcie)(?<!\.0)(?<!gen\d)( )x(?= ?\d(?![\d.a-z]))"  # A100 x 4, but not the lanes of PCIe 4.0 x4
    r"|(?<! )x(?=\d(?![\da-z]))"  # 3090x2
)


@dataclass
class Traits:
    laptop: bool = False
    memory_gb: float | None = None
    memory_called_ram: bool = False  # "64 GB RAM" is the card's only where memory is shared
    part_gb: float | None = None  # of a vGPU profile or a MIG slice
    sliced: bool = False  # a MIG slice also gets only its share of the bandwidth
    editions: frozenset[str] = frozenset()
    count: int | None = None

    def take(self, trait: re.Match[str]) -> None:
        found = {key: value for key, value in trait.groupdict().items() if value}
        self.laptop |= "laptop" in found
        self.sliced |= "slice" in found
        if part := found.get("slice") or found.get("profile"):
            self.part_gb = float(part) or None
        elif "memory" in found and self.memory_gb is None:
            self.memory_gb = float(found["memory"]) or None
            self.memory_called_ram = bool(_SYSTEM_MEMORY.match(trait.string, trait.end()))
        elif "edition" in found:
            self.editions |= {re.sub(r"[ -]|s$", "", found["edition"])}


def mark_counts(folded: str) -> str:
    """Write the x of "8xA100" and "3090x2" as a star, so that it is no part of a word."""
    return _TIMES.sub(lambda times: f"{times[1] or times[2] or ''}*", folded)


def read_around(text: str, start: int, end: int) -> tuple[int, int, Traits]:
    """Widen a name's span over the words that describe the card."""
    traits, bracketed = Traits(), False
    for _ in range(8):
        gap = _GAP.match(text, end)
        if not (gap and (trait := TRAIT.match(text, gap.end()))):
            break
        traits.take(trait)
        bracketed |= "(" in gap[0]
        end = trait.end() + (bracketed and text.startswith(")", trait.end()))
    for _ in range(6):
        if not (trait := _LEADING.search(text, max(start - 16, 0), start)):
            break
        traits.take(trait)
        start = trait.start()
    if count := _COUNT_BEFORE.search(text, max(start - 24, 0), start):
        start = count.start(count.lastindex or 0)
    elif count := _COUNT_AFTER.match(text, end):
        end = count.end()
    if count:
        number = count[count.lastindex or 0]
        traits.count = _NUMBER_WORDS.get(number) or int(number) or None
    return start, end, traits
