"""Chooses the person's own GPU, model, format, engine and system among all that a description names.

Example:

    I run Qwen3-8B on two RTX 3090.

gives `gpu.count = 2` and `model.name = "Qwen3-8B"`.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

from diagnostics.readers.prose.cards import cards_in_all, is_full_name, laptop_edition, only_card, working_cards
from diagnostics.readers.prose.engines import engine_readings, os_named, programs_in
from diagnostics.readers.prose.former import former_cards, without_former
from diagnostics.readers.prose.places import Place, has, pattern
from diagnostics.readers.prose.quantities import Quantity
from diagnostics.readers.prose.sides import P, Side, name_on, sides_of
from kb.catalogue import Catalogue, GpuMatch, Mention
from kb.language.evidence import Reading
from kb.language.phrases import Prose

MAX_SIDES, MAX_NAMES = 8, 200

COUNTED = re.compile(r"^[一两二三四五六七八单双\d]{1,2} ?[张块] ?")  # "两张 4090" gives a count and a name
# A count before a name that we do not list, as in "across two Sparks".
COUNT_WORDS = (
    (r"\balone\b|单独|单机|单节点|\bone (?:\w+ ){0,2}(?:box|pc|server|host)\b", 1),
    (r"\b(?:on|across|over) (?:two|both|2) [a-z]+s\b|\ba pair\b|[两双多2]个?(?:机|节点)", 2),
    (r"\b(?:two|both) (?:boxes|pcs|servers|hosts)\b|\bsecond (?:box|pc|machine|node)\b|第二台", 2),
)
COMPLAINT = (
    r"(?:\b(?<!with )(?:only|just|barely|merely|now|stuck at|down to"
    r"|(?:drop|fall|fell|slow)\w* to)\b|只有|只能|只剩|才|仅|[降掉跌]到)"
)
MOVED_FROM = r"(?:\b(?:mov|switch|upgrad|chang|went|go|com)\w* from (?:an? |my |the )?|从 ?)$"
MINE_TOO = r"\bmine (?:only |just )?(?:does|gets|gives|runs|manages)\b|我的(?:却|怎么)?(?:只有|只能|才)"
ON_DEVICE = r"\bon (?:an?|my|our|the) [A-Z][\w-]*(?: [A-Z\d][\w.-]*)*|在[^,，在]{2,14}上"
AT_EASE = r"\b(?:faster|fine|quicker|no problem|better)\b|更快|很快|没问题|没这个问题|快多"
TROUBLED = r"\b(?:my|our|i|we|only|slow\w*)\b|我|只有|才|慢"
VERSION_AFTER = (
    r" ?[(:=]{0,2} ?(?:version|ver\.?|build|版本)?(?: is"
    r"|[:是为])? ?(v?\d{1,3}\.\d[\w.]{0,20}|b\d{3,5}|(?<=build )\d{3,5})"
)
NO_GPU = (
    "no|without|not have|not own|neither has|none has|lack + gpu|graphics card|dedicated gpu"
    "|discrete gpu|discrete graphics|dedicated graphics|dgpu|video card ! gpu + usage|util*|load|offload*|layer|support"
    "|activity|memory|detected|found|use|used|accel*|backend|kernel|driver|librar*|device|process|available|involve*"
    " ! log|see|show*|say|said|report*|detect*|find|warn* .. no + gpu",
    "cpu only|only cpu + machine|server|box|vm|host|system|laptop|instance|inference|setup|node",
    "gpu less|gpuless",
    "cpu only ! gpu|card|build|wheel|version|run|fall*|fell|显卡",
    "没有|没|无|不带 + 显卡|gpu|独显|独立显卡 ! 显卡|gpu|独显 + 占用|利用|使用|加速|负载|显存|内存|驱动|支持|信息|参与",
    "纯cpu ! 显卡|gpu|独显|显存|加速",
)
WHICH = r"(?: ?(?:an?|one|my|the|一[张块]))?(?: old| new)? ?$"
BESIDE = rf"^ ?(?:\+|plus|(?:in )?next to|alongside|to go with|加上?){WHICH}"
AND = rf"^ ?(?:and|&|和|跟|与){WHICH}"
APART = (
    r"\b(?:both|either|each|tried|tested|between|compar\w+"
    r"|same(?! machine| box| pc)|similar|machines|servers|boxes|pcs|respectively)\b"
    r"|都|分别|对比|相比|[试测]|一样|差不多|两台|区别|哪|和.{1,16}上"
)
DRAFT_BEFORE, DRAFT_AFTER = (
    r"(?:draft|草稿)\W?(?:model|模型)?(?: set to| is|[:是用])?(?: the| an?)? ?$",
    r"^ (?:as (?:the |a )?)?draft|^ ?[做当作为]{1,2} ?(?:草稿|draft)",
)
# A program that the person asks for, cannot use, or names as the faster one.
UNUSED_BEFORE = (
    r"(?:\b(?:can'?t|cannot|unable to) (?:use|run|install)|\bport\w* (?:\w+ )?to|(?:计划|会|能否|是否|能不能)支持)"
    r" ?(?:[\w.-]+ ?(?:or|或者?) ?)?$"
)
UNUSED_AFTER = (
    r"^ (?:support|version)\b.*\b(?:roadmap|plan)|^(?: \w+)?(?: of it)? is \w+(?: times)? faster|^ ?要?快.{1,3}倍"
)
TIERS = ("Ti", "Super", "XT", "XTX", "Pro", "Max", "Ultra")
LANES = r"(?:pci-?e|gen(?= ?\d)|link|slot|riser|插槽)\D{0,12}?(?:([1-5])(?:\.0)? ?)?x(1|2|4|8|16)\b"

Meaning = Callable[[str], object]  # equal for two names of one thing


class Names:
    """Every GPU, model, format and program that a description names, in order."""

    def __init__(self, prose: Prose, catalogue: Catalogue, speeds: list[Quantity]) -> None:
        self._prose, self._catalogue, self._sentences = prose, catalogue, prose.sentences
        self._gpus = self._side_by_side(self._places(catalogue.gpu_mentions))
        self._models = [one for one in self._places(catalogue.model_mentions) if _is_main_model(one)]
        self._formats = [one for one in self._places(catalogue.format_mentions) if not _is_program(one)]
        self._programs = {
            Place(sentence, *found.span()): program
            for sentence in self._sentences
            for program, found in programs_in(sentence.folded)
        }
        self._card, self._size = cache(self._card_named), cache(self._size_named)
        self.sides = list(sides_of(speeds[:MAX_SIDES]))
        self._former = former_cards(self._gpus, self._card)
        cards = working_cards([card for card in self._gpus if card not in self._former], catalogue, prose.sentences)
        self._gpu = self._exact_gpu(
            self._complained_of(cards, self._card)
            or _own(cards)
            or only_card(cards, self._card)
            or self._same_as_theirs()
        )
        if self._runs_on_unknown_card():
            self._gpu = None
        models = without_former(self._models)
        model = self._complained_of(models, self._size) or _own(models) or next(iter(models), None)
        self._model = self._exact_model(model)

    def _places(self, mentions: Callable[[str], list[Mention]]) -> list[Place]:
        places = [Place(one, found.start, found.end) for one in self._sentences for found in mentions(one.original)]
        return places[:MAX_NAMES]

    def _side_by_side(self, cards: list[Place]) -> list[Place]:
        """In "a 3090 and a 3060", the different cards of one machine become one name."""
        joined = cards[:1]
        for card in cards[1:]:
            last, sentence = joined[-1], card.sentence
            gap = sentence.folded[last.end : card.start] if last.sentence is sentence else ""
            if has(BESIDE, gap) or (has(AND, gap) and not has(APART, sentence.folded)):
                both = Place(sentence, last.start, card.end)
                match = self._catalogue.find_gpu(both.text)
                if match and match.mixed and not any(gpu.shares_memory for gpu in match.variants):
                    joined[-1] = both
                    continue
            joined.append(card)
        return joined

    def _complained_of(self, places: list[Place], meaning: Meaning) -> Place | None:
        """Where the person's speeds stand beside different names, the name beside the one that they complain of."""
        named = [(side, name_on(side, self.sides, places)) for side in self.sides if side.figure.is_measured]
        own = [(side, name) for side, name in named if name and _is_real(name)]
        if len({meaning(name.text) for _, name in own}) < 2:
            return None
        return min(own, key=lambda pair: (not has(COMPLAINT, pair[0].folded), pair[0].figure.value))[1]

    def _same_as_theirs(self) -> Place | None:
        """As in "Reviews say that the 5080 does 130 tok/s. Mine does 14"."""
        is_shared = len(self._gpus) == 1 and any(has(MINE_TOO, one.folded) for one in self._sentences)
        return self._gpus[0] if is_shared and not self._gpus[0].is_compared else None

    def is_of_former_card(self, figure: Place) -> bool:
        """As the speed in "I sold the 4090 that gave 130 tok/s"."""
        earlier = [card for card in self._gpus if _shares_clause(card, figure) and card.end <= figure.start]
        if not earlier or earlier[-1] not in self._former:
            return False
        return not has(r"\b(?:and|so|now)\b|现在|后", figure.sentence.folded[earlier[-1].end : figure.start])

    def _runs_on_unknown_card(self) -> bool:
        """As in "8 tok/s on my Foo X1, 90 on an A100": the one card that we know is the comparison."""
        if len(self.sides) != 2 or len(self._gpus) != 1:
            return False
        fast, slow = sorted(self.sides, key=lambda side: side.slowness)
        device = pattern(ON_DEVICE).search(slow.text)
        if not device or not fast.holds(self._gpus[0]) or has(r"\b(?:same|my)\b|同", fast.folded):
            return False
        named = device[0].lower()
        return not (os_named(named) or any(programs_in(named)) or has(r"cpu|docker|\d\.\d", named))

    def _exact_gpu(self, own: Place | None) -> Place | None:
        """Of "3060" and "RTX 3060 12GB", or of "4060" and "4060 Laptop", the more exact name."""
        if own is None or not (match := self._catalogue.find_gpu(own.text)) or match.mixed:
            return own
        for place in filter(_is_real, self._gpus):
            other = self._catalogue.find_gpu(place.text)
            is_fuller = other and not other.mixed and len(self.sides) < 2 and is_full_name(place, own)
            if other and other.count == match.count and (is_fuller or _names(other) < _names(match)):
                return place
        return own

    def _exact_model(self, own: Place | None) -> Place | None:
        """Of "Qwen3.5" or "35B", and "Qwen3.5-35B-A3B", the name that the catalogue lists."""
        match = own and self._catalogue.find_model(own.text)
        if own is None or (match and not match.estimated and has(r"\db\b", own.text.lower())):
            return own
        for place in self._models:
            if not place.is_compared and _words(own) < _words(place):
                other = self._catalogue.find_model(place.text)
                if other and not (match and other.estimated):
                    return place
        return own

    def is_another_setup(self, figure: Place) -> bool:
        """Whether the figure's clause is about a GPU or a model that is not the person's own."""
        side = next((side for side in self.sides if side.figure == figure), None)
        return any(
            _differ(place, own, meaning)
            for own, places, meaning in ((self._gpu, self._gpus, self._card), (self._model, self._models, self._size))
            if own
            for place in self._beside(figure, side, places)
        )

    def _beside(self, figure: Place, side: Side | None, places: list[Place]) -> list[Place]:
        named = name_on(side, self.sides, places) if side and len(self.sides) > 1 else None
        return [named] if named else [place for place in places if _shares_clause(place, figure)]

    def differences(self, own: Side, other: Side) -> dict[str, str]:
        """By kind, the names on the other side that mean something else than the person's own."""
        programs = [place for place, program in self._programs.items() if not program.weak]
        kinds: tuple[tuple[str, list[Place], Place | None, Meaning], ...] = (
            ("gpu", self._gpus, self._gpu, self._card),
            ("model", self._models, self._model, self._size),
            ("format", self._formats, None, self._width),
            ("program", programs, None, lambda name: next(programs_in(name.lower()), (None,))[0]),
        )
        found = {}
        for kind, places, known, meaning in kinds:
            theirs = name_on(other, self.sides, places)
            mine = known or name_on(own, self.sides, places) or _own([one for one in places if not other.holds(one)])
            if mine and theirs and _differ(theirs, mine, meaning):
                found[kind] = theirs.text
        return found

    def count_on(self, side: Side, figures: list[Quantity]) -> int | None:
        """How many cards or machines this side names."""
        card = name_on(side, self.sides, self._gpus)
        match = self._catalogue.find_gpu(card.text) if card else None
        counted = (one.value for one in figures if one.unit in ("gpus", "machines") and side.holds(one))
        count = next(counted, match and match.count)
        said = next((number for words, number in COUNT_WORDS if has(words, side.folded)), None)
        return int(count) if count else said

    def has_fewer_bits(self, own: Side, other: Side) -> bool:
        mine, theirs = (name_on(side, self.sides, self._formats) for side in (own, other))
        return bool(mine and theirs and 0 < self._bits(mine) < 0.7 * self._bits(theirs))

    @property
    def changed(self) -> bool:
        """Whether they moved to another GPU, another model or a larger format, so speeds cannot be compared."""
        old_formats = [place for place in self._formats if has(MOVED_FROM, place.before)]
        new_format = _own(self._formats)
        if new_format and any(self._bits(place) < self._bits(new_format) for place in old_formats):
            return True
        return bool(self._former) or any(has(MOVED_FROM, place.before) for place in (*self._gpus, *self._models))

    def _bits(self, place: Place) -> float:
        return max((found.bits for found in self._catalogue.find_formats(place.text)), default=0)

    def _card_named(self, name: str) -> object:
        match = self._catalogue.find_gpu(name)
        if not match:
            return name.lower()
        words = match.variants[0].name.split()  # memory sizes and editions of one card mean the same
        return (*words[:2], *(word for word in words[2:] if word in TIERS))

    def _width(self, name: str) -> object:
        widths = {round(found.bits / 4) for found in self._catalogue.find_formats(name)}
        return widths.pop() if len(widths) == 1 else None

    def _size_named(self, name: str) -> object:
        match = self._catalogue.find_model(name)
        return match and (round(match.model.params_b), round(match.model.active_params_b))

    def has_program(self, figure: Place) -> bool:
        return any(_shares_clause(place, figure) for place in self._programs)

    def readings(self, figures: list[Quantity], reported: Place | None, unlisted: Place | None) -> Iterator[Reading]:
        if self._gpu and (name := laptop_edition(self._gpu, self._catalogue)):
            yield self._gpu.reading("gpu.name", name)
        for fact, place in (
            ("gpu.name", self._gpu),
            ("model.name", self._model),
            ("format.name", self._format(reported)),
        ):
            if place:
                is_mixed = fact == "gpu.name" and (match := self._catalogue.find_gpu(place.text)) and match.mixed
                yield place.reading(fact, place.text if is_mixed else COUNTED.sub("", place.text))
        yield from self._count(figures, reported)
        yield from self._engine(figures, reported, unlisted)
        yield from self._host()

    def _format(self, reported: Place | None) -> Place | None:
        """Of "4-bit ... with bitsandbytes" or "GGUF ... Q4_K_M", the most exact name."""
        own = _own(self._formats, reported)
        if own is None:
            return None
        meant = set(self._catalogue.find_formats(own.text))
        narrower = (
            place
            for place in self._formats
            if _is_real(place) and set() < set(self._catalogue.find_formats(place.text)) < meant
        )
        return next(narrower, own)

    def _count(self, figures: list[Quantity], reported: Place | None) -> Iterator[Reading]:
        counts = [figure for figure in figures if figure.unit == "gpus" and figure.value >= 1 and _is_real(figure)]
        by_side = {side.figure: count for side in self.sides if (count := self.count_on(side, figures))}
        if len(set(by_side.values())) > 1 and isinstance(reported, Quantity) and reported in by_side:
            yield reported.reading("gpu.count", float(by_side[reported]))
        elif self._gpu and (count := cards_in_all(self._gpu, self._catalogue, self._sentences, figures)):
            yield self._gpu.reading("gpu.count", float(count))
        elif counts := [count for count in counts if count.value <= 64 and not has(r"\bfrom a $", count.before)]:
            most = max(counts, key=lambda count: count.value)
            yield most.reading("gpu.count", float(int(most.value)))
        elif not self._gpus:
            mentions = (mention for phrase in NO_GPU for mention in self._prose.mentions(phrase))
            yield from (Reading("gpu.count", 0.0, "prose", one.sentence) for one in mentions if not one.denied)

    def _engine(self, figures: list[Quantity], reported: Place | None, unlisted: Place | None) -> Iterator[Reading]:
        used = [one for one in self._programs if not (has(UNUSED_BEFORE, one.before) or has(UNUSED_AFTER, one.after))]
        named = [place for place in without_former(used, unlisted) if not self._is_aside(place, reported, figures)]
        if not named and len(set(self._programs.values())) == 1 and self._complained_of(self._models, self._size):
            named = list(self._programs)  # the speeds are of two models in the one program
        strong = [place for place in named if not self._programs[place].weak]
        weak = [place for place in named if not has(r"download\w* (?:\w+ ){0,3}from $|\w[-/]$|_$", place.before)]
        own = _own(strong, reported)
        if unlisted and not own:
            yield from engine_readings(unlisted.text, None, "prose", unlisted.reading("", "").line)
        elif own := own or _own([place for place in weak if place not in strong]):
            same = [place for place in named if self._programs[place] == self._programs[own]]
            versions = [found[1] for place in same if (found := pattern(VERSION_AFTER).match(place.after))]
            # Two versions are a comparison, and the text does not say which one runs now.
            version = versions[0] if len(set(versions)) == 1 else None
            yield from engine_readings(own.text, version, "prose", own.reading("", "").line)

    def _is_aside(self, place: Place, reported: Place | None, figures: list[Quantity]) -> bool:
        """Named only beside a speed that is not the one complained of."""
        if has(r"(?:\bsame|直接用?) ?$", place.before) or has(r"^(?: \w+)? directly|^'s log", place.after):
            return False  # the person's program runs on this one
        beside = [figure for figure in figures if figure.unit == "rate" and _shares_clause(place, figure)]
        if len(beside) > 1 and (side := next((side for side in self.sides if side.holds(place)), None)):
            # In "Ollama and vLLM give 50 and 90", the first figure is not beside the second name.
            is_listed = all(one.start < beside[0].start for one in self._programs if one.sentence is place.sentence)
            beside = beside if is_listed else [side.figure]
        return (
            bool(reported and beside)
            and reported not in beside
            and not any(has(r"prompt|prefill|used to|before|以前|之前", one.clause) for one in beside)
        )

    def _host(self) -> Iterator[Reading]:
        systems = [(name, Place(one, 0, 0)) for one in self._sentences if (name := os_named(one.folded))]
        if systems:
            name, place = min(systems, key=lambda system: system[0] != "wsl")
            yield place.reading("os", name)
        links = [
            (Place(one, *found.span()), found)
            for one in self._sentences
            for found in pattern(LANES).finditer(one.folded)
        ]
        if links:
            place, link = min(links, key=lambda pair: int(pair[1][2]))
            yield place.reading("pcie.width", float(link[2]))
            if link[1]:
                yield place.reading("pcie.generation", float(link[1]))


def _differ(one: Place, other: Place, meaning: Meaning) -> bool:
    """A name that has no size, such as "Qwen3", may be the same model."""
    return one is not other and meaning(one.text) not in (None, meaning(other.text))


def _is_program(name: Place) -> bool:
    """The "mlx" of "mlx-lm" names no format."""
    return has(r"^[-_]lm\b", name.after)


def _is_main_model(name: Place) -> bool:
    """Neither a file's size nor the draft model of speculative decoding."""
    is_size = name.text[0].isdigit() and has(r"\b(?:file|log|packet|payload|header|body)s?\b[^,]{0,16}$", name.before)
    return not (is_size or has(DRAFT_BEFORE, name.before) or has(DRAFT_AFTER, name.after))


def _names(match: GpuMatch) -> set[str]:
    return {variant.name for variant in match.variants}


def _words(name: Place) -> set[str]:
    return set(pattern(r"[a-z]+|[\d.]+").findall(name.text.lower()))


def _shares_clause(place: Place, figure: Place) -> bool:
    return place.sentence is figure.sentence and figure.start - len(figure.before) <= place.start <= figure.end + len(
        figure.after
    )


def _is_real(place: Place) -> bool:
    return not (place.is_compared or place.is_others or place.is_unreal)


def _own(places: list[P], reported: Place | None = None) -> P | None:
    """The name beside the slow speed. Without one, the first name that is not given as the fast example."""
    real = [place for place in places if _is_real(place)]
    if len(real) < 2:
        return next(iter(real), None)
    return min(
        real,
        key=lambda place: (
            not (reported and _shares_clause(place, reported)),
            has(AT_EASE, place.after) and not has(TROUBLED, place.before),
        ),
    )
