"""GPU names as people spell them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kb.catalogue import cloud
from kb.catalogue.entries import Gpu
from kb.catalogue.gpu_context import TRAIT, Traits, mark_counts, read_around
from kb.catalogue.spelling import LONGEST_NAME, Mention, Names, compact, fold, inside_word

# After a listed name, these make it another card.
_OTHER_CARD = re.compile(r"[ _-]?(?:ti|super|xtx?|gre|ultra|max(?!-?q|[ _-]?(?:tok|mod|len|new))|pro|ada)(?![a-z])")
_AND = re.compile(r"[+,、&和加*]|\b(?:and|plus|next to|alongside|to go with)\b")
_PLURAL = re.compile(r"s(?![a-z\d])")
_CPU_BEFORE = re.compile(r"(?:ryzen(?: \d)?|xeon(?: \w+)?|epyc|threadripper|\b[ie]\d|锐龙|至强)[ -]{0,2}$")
_VALUE_BEFORE = re.compile(
    r"(?:[=#$/.~]|\w:|[a-z\d]-|(?<![a-z])(?:port|pid|context|ctx|len|length|size|tokens?|issue|line|year|build|-[a-z])"
    r"(?: of| is| to|:)? |(?:端口|长度|上下文|输入|输出)[是为]? ?)$"
)
_VALUE_AFTER = re.compile(
    r" ?(?:%|[个字次条秒行年元]|毫秒|[,:]\d{3}|(?:tokens?|toks?|t/s|tps|ms|[mk]i?b|mhz|words|chars|context|ctx|rpm"
    r"|s|sec|seconds|requests|prompts|lines|cache|norm|ssd|nvme|state)(?![a-z]))"
)
_OF_AN_IGPU = re.compile(r"vulkan|rocm|igpu|ryzen|\d{4}hs|核显")  # without these, "780M" is a model's size
_EVERYDAY_CODES = ("a2", "l2", "p4")  # also a cell, a cache and a power state
_UNLISTED = re.compile(
    r"(?<![a-z\d])(?:(?:rtx|gtx|rx|quadro|radeon|arc)[ -]?(?:pro )?[a-z]?\d{3,4}|(?:ascend|昇腾) ?\d{3}"
    r"|[39]10[bcp]\d?|300i|mlu ?\d{3}|mtt ?s\d{2,4}|bi-v\d{3}|[kz]100|gaudi ?\d)"
    r"[a-z]{0,3}(?: (?:ti|super|xtx?|ada)\b)*"
)


@dataclass(frozen=True)
class GpuMatch:
    """The cards that a name can mean, the usual one first, with the name's memory size applied."""

    variants: tuple[Gpu, ...]
    count: int | None = None
    virtual: bool = False
    memory_stated: bool = False
    mixed: bool = False  # the variants are different cards of one machine


class _Spelled(NamedTuple):
    gpu: Gpu
    traits: Traits


class GpuNames:
    def __init__(self, gpus: Sequence[Gpu]) -> None:
        self._names = Names(_core_and_traits(gpu, spelling) for gpu in gpus for spelling in gpu.spellings)

    def resolve(self, name: str, memory_gb: float | None) -> GpuMatch | None:
        text = cloud.INSTANCE.sub(lambda instance: cloud.cards_of(instance[0]), fold(name[:LONGEST_NAME]))
        found = self._scan(mark_counts(text), prose=False)
        matches = [match for *_, spelled, traits in found if (match := _choose(spelled, traits, memory_gb))]
        discrete = [match for match in matches if match.variants[0].kind != "integrated"]
        return _together(discrete or matches, bool(_AND.search(text))) if matches else None

    def mentions(self, text: str) -> list[Mention]:
        folded = fold(text)
        spans = [instance.span() for instance in cloud.INSTANCE.finditer(folded)]
        marked = mark_counts(folded)
        spans += [(start, end) for start, end, *_ in self._scan(marked, prose=True)]
        spans += [read_around(marked, *unlisted.span())[:2] for unlisted in _UNLISTED.finditer(marked)]
        mentions: list[Mention] = []
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if not mentions or start >= mentions[-1].end:
                mentions.append(Mention(start, end, text[start:end]))
        return mentions

    def _scan(self, text: str, prose: bool) -> Iterator[tuple[int, int, list[_Spelled], Traits]]:
        for core_start, core_end, spelled in self._names.scan(text):
            core = text[core_start:core_end]
            core_end += bool(_PLURAL.match(text, core_end))
            start, end, traits = read_around(text, core_start, core_end)
            if inside_word(text, end) or _OTHER_CARD.match(text, core_end):
                continue
            if _CPU_BEFORE.search(text, max(start - 20, 0), start):
                continue
            described = (start, end) != (core_start, core_end)
            if not (prose and _is_something_else(core, described, text, start, end)):
                yield start, end, spelled, traits


def _core_and_traits(gpu: Gpu, spelling: str) -> tuple[str, _Spelled]:
    folded, traits = fold(spelling), Traits()
    for trait in TRAIT.finditer(folded):
        traits.take(trait)
    return compact(TRAIT.sub(" ", folded)), _Spelled(gpu, traits)


def _is_something_else(core: str, described: bool, text: str, start: int, end: int) -> bool:
    """In running text, "4090 tokens", "a 100" and "L2 cache" are no cards."""
    if re.match(r"[a-z][ _.+-]", core):
        return True
    if described or not re.fullmatch(r"[a-z]?\d+|\d+m", core):
        return False
    after_value = _VALUE_BEFORE.search(text, max(start - 16, 0), start)
    if core[0].isalpha():
        in_longer_name = after_value and text[start - 1] == "-" and len(core) == 2
        return bool(core in _EVERYDAY_CODES or in_longer_name or (len(core) == 2 and _VALUE_AFTER.match(text, end)))
    return bool(after_value or _VALUE_AFTER.match(text, end) or (core.endswith("m") and not _OF_AN_IGPU.search(text)))


def _choose(spelled: list[_Spelled], traits: Traits, read_gb: float | None) -> GpuMatch | None:
    usual_first = sorted(spelled, key=lambda option: bool(option.traits.memory_gb or option.traits.editions))
    gpus = list(dict.fromkeys(option.gpu for option in usual_first))
    laptop = traits.laptop
    for edition in sorted(traits.editions):
        having = [gpu for gpu in gpus if any(s.gpu is gpu and edition in s.traits.editions for s in spelled)]
        laptop |= edition == "maxq" and not having
        gpus = having or gpus
    if laptop:
        gpus = [gpu for gpu in gpus if gpu.kind not in ("desktop", "server")]
    if not gpus:
        return None
    sized = _with_memory(gpus, traits) or _with_read_memory(gpus, read_gb)
    gpus = sized or gpus
    gpus = [gpu for gpu in gpus if gpu.kind != "laptop"] or gpus
    if traits.part_gb:
        parts = tuple(_resized(gpu, traits.part_gb, traits.sliced) for gpu in gpus)
        return GpuMatch(parts, traits.count, virtual=True, memory_stated=True)
    return GpuMatch(tuple(gpus), traits.count, memory_stated=bool(sized))


def _with_memory(gpus: list[Gpu], traits: Traits) -> list[Gpu]:
    """The variants that have the stated memory. None, if the figure is not one card's memory."""
    size = traits.memory_gb
    if size is None:
        return []
    if gpus[0].shares_memory:
        whole = [gpu for gpu in gpus if gpu.vram_gb >= size] or gpus
        return [_resized(gpu, size) for gpu in whole]
    if traits.memory_called_ram:
        return []
    if exact := [gpu for gpu in gpus if gpu.vram_gb == size]:
        return exact
    refitted = [gpu for gpu in gpus if gpu.kind != "server" and gpu.vram_gb * 2 == size]
    is_total = traits.count == 2 and size != 22  # "2x 3090 48GB" is a sum; 22 GB is the common refitted 2080 Ti
    return [] if is_total else [_resized(gpu, size) for gpu in refitted]


def _with_read_memory(gpus: list[Gpu], read_gb: float | None) -> list[Gpu]:
    """Drivers keep up to a tenth of a card's memory to themselves."""
    if not read_gb or gpus[0].shares_memory:
        return []
    nominal = [gpu for gpu in gpus if 0.9 <= read_gb / gpu.vram_gb <= 1.08]
    return nominal or [_resized(gpu, gpu.vram_gb * 2) for gpu in gpus if 1.8 <= read_gb / gpu.vram_gb <= 2.1]


def _resized(gpu: Gpu, size: float, sliced: bool = False) -> Gpu:
    share = min(size / gpu.vram_gb, 1) if sliced else 1
    return gpu.model_copy(update={"vram_gb": size, "bandwidth_gb_s": gpu.bandwidth_gb_s * share})


def _together(matches: list[GpuMatch], side_by_side: bool) -> GpuMatch:
    """One match for a field with several names: "DGX Spark (GB10)" is one machine, "4090 + 3090" two cards."""
    distinct: dict[str, GpuMatch] = {}
    for match in matches:
        distinct.setdefault(match.variants[0].name, match)
    if len(distinct) == 1:
        return max(matches, key=lambda match: (match.count or 0, match.memory_stated))
    if not side_by_side:
        return GpuMatch(tuple(match.variants[0] for match in distinct.values()))
    cards = tuple(match.variants[0] for match in distinct.values() for _ in range(match.count or 1))
    return GpuMatch(cards, count=len(cards), mixed=True)
