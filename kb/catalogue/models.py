"""Model names as people spell them: hub ids, paths, file names, Ollama tags and plain words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kb.catalogue.entries import Model
from kb.catalogue.sizes import Size, estimate_shape, read_size
from kb.catalogue.spelling import LONGEST_NAME, Mention, fold

_WORD = re.compile(r"[a-z]+|\d+(?:\.\d+)*")
_CHINESE_NAMES = {"通义千问": "qwen", "千问": "qwen", "百川": "baichuan"}
# After a family's name, these make it another model: GLM-4.6V is not GLM-4.6.
_OTHER_MODEL = {"air", "distill", "flash", "large", "lite", "max", "medium", "mini", "moe", "n", "nano", "next"}
_OTHER_MODEL |= {"plus", "pro", "small", "tiny", "turbo", "ultra", "v", "vl", "xl", "multimodal"}
_NAME_WORDS = _OTHER_MODEL | {"base", "chat", "coder", "instruct", "thinking"}
_RUN = re.compile(r"(?:(?<![a-z\d])[/~]|通义千问|千问|百川|[a-z\d])(?:[a-z\d._:/\\~-]{0,250}[a-z\d])?")
_VERSION = re.compile(r"[vrk]?\d(?:\.\d)?(?:[:-].*)?")
_UNIT = re.compile(r" ?(?:t/|tk|tok|tps|times|x\b|gb|bit|sec|min|个|倍)")
_NO_MODEL = re.compile(r"(?:llama[._-]?(?:cpp|server|cli|bench|swap|factory|index)|gpt4all$|[39]10b)(?![a-z])")
_LINK = re.compile(r"https?://(?![\w.-]*(?:huggingface|hf|modelscope|ollama)\b)")
_BOARD = re.compile(r"(?:(?<![a-z])(?:r?pi|rock|raspberry)|树莓派|香橙派)[ -]?(?:\d (?:model )?|model )?\d? ?b$")
_BYTES = re.compile(r"/s| (?:in size|packets?|payloads?|blocks?|pages?|sectors?|of (?:data|text|json)|long)\b")
_LETTERS = re.compile(r"[a-z]{2}")


@dataclass(frozen=True)
class ModelMatch:
    model: Model
    estimated: bool = False  # the shape is inferred from the size in the name


class ModelNames:
    def __init__(self, models: Sequence[Model]) -> None:
        self._models = models
        # By family, then by size label. "" is the family's only size, and "latest" Ollama's default.
        self._families: dict[str, dict[str, Model]] = {}
        self._makers: set[str] = set()
        self._words = set(_NAME_WORDS)
        for model in models:
            for spelling in model.spellings:
                words, size, latest = _parse(spelling)
                label = size.label if size else "latest" if latest else ""
                self._families.setdefault(_key(words), {}).setdefault(label, model)
                self._makers.update(words[:1])
                self._words.update(word for word in words[1:] if len(word) > 2 and word.isalpha())

    def resolve(self, name: str, ollama: bool) -> ModelMatch | None:
        parts = [(part, *_parse(part)) for part in reversed(re.split(r"[/\\]", name[-LONGEST_NAME:]))]
        for part, words, size, latest in parts:
            if model := self._listed(words, size, ollama or latest):
                return ModelMatch(model)
            if size and size.total_b:
                shape = estimate_shape(part.strip(), size.total_b, size.active_b, self._models)
                shape = shape or self._only_one_of_size(words, size.total_b)
                return ModelMatch(shape, estimated=True) if shape else None
        return None

    def _only_one_of_size(self, words: list[str], total_b: float) -> Model | None:
        """People call the largest models by their size alone, as in "the 671B"."""
        alike = [model for model in self._models if abs(model.params_b - total_b) < 1]
        return alike[0] if len(alike) == 1 and all(word in alike[0].name.lower() for word in words) else None

    def mentions(self, text: str) -> list[Mention]:
        folded = fold(text)
        runs = list(_RUN.finditer(folded))
        beginnings = (*self._makers, *_CHINESE_NAMES)
        mentions, index = [], 0
        while index < len(runs):
            if runs[index][0].isalpha() and not runs[index][0].startswith(beginnings):
                index += 1
                continue
            last = self._last_run_of_name(runs, index)
            start, end = runs[index].start(), runs[last].end()
            if not _is_something_else(folded, start, end) and self._is_name(folded[start:end]):
                mentions.append(Mention(start, end, text[start:end]))
                index = last
            index += 1
        return mentions

    def _listed(self, words: list[str], size: Size | None, latest: bool) -> Model | None:
        for sizes, rest in self._families_in(words):
            if any(word[0].isdigit() and len(word) != 4 for word in rest) if size else _is_version(rest):
                continue  # a version that is not listed; four digits are a date
            if model := _of_size(sizes, size) if size else _without_size(sizes, rest, latest):
                return model
        return None

    def _families_in(self, words: list[str]) -> Iterator[tuple[dict[str, Model], list[str]]]:
        """Each listed family that the words hold, longest first, with the words after it."""
        for start, word in enumerate(words):
            if word in self._makers:
                for end in range(min(len(words), start + 8), start, -1):
                    if sizes := self._families.get(_key(words[start:end])):
                        yield sizes, words[end:]

    def _last_run_of_name(self, runs: list[re.Match[str]], first: int) -> int:
        """Follow a name across spaces, as in "Llama 3.1 8B Instruct"."""
        words, size, _ = _parse(runs[first][0].rpartition("/")[2])
        if not (size or self._makers.intersection(words[:1])):
            return first
        last = first
        for run in runs[first + 1 : first + 7]:
            next_size = read_size(run[0])
            if next_size and not next_size.start:
                goes_on = not size or next_size.total_b is None
            else:
                goes_on = run[0] in self._words or (last == first and not size and bool(_VERSION.fullmatch(run[0])))
                goes_on = goes_on or (not size and self._ends_with_version(run.string, runs[first].start(), run.end()))
            if not goes_on or run.string[runs[last].end() : run.start()] not in (" ", "(", " (", "的", " 的 "):
                break
            size, last = size or next_size, last + 1
        return last

    def _ends_with_version(self, folded: str, start: int, end: int) -> bool:
        """Whether a number completes a listed name, as in "Mistral Small 3.1". It may begin a quantity instead."""
        return not _UNIT.match(folded, end) and _key(_parse(folded[start:end])[0]) in self._families

    def _is_name(self, folded: str) -> bool:
        for part in re.split(r"[/\\]", folded):
            words, size, latest = _parse(part)
            if size and size.total_b and (size.total_b >= 0.5 or words) and not re.fullmatch(r"\d+m|[\da-f]{6,}", part):
                return True
            has_maker = bool(words) and words[0] in self._makers and len(words[0]) > 2
            if has_maker and (self._listed(words, size, latest) or _is_version(words[1:])):
                return True
        return False


def _is_something_else(folded: str, start: int, end: int) -> bool:
    """A program, a card, a board, an address or a count of bytes."""
    if _NO_MODEL.match(folded, start, end) or _LINK.match(folded, start, end):
        return True
    is_bare = folded[start].isdigit() and not _LETTERS.search(folded, start, end)
    return bool(_BOARD.search(folded, max(start - 24, 0), end) or (is_bare and _BYTES.match(folded, end)))


def _parse(name: str) -> tuple[list[str], Size | None, bool]:
    """The words before the size, the size, and whether the name ends in Ollama's default tag."""
    folded = fold(name).replace("___", ".")  # ModelScope's folders
    for chinese, latin in _CHINESE_NAMES.items():
        folded = folded.replace(chinese, latin)
    size = read_size(folded)
    stem = folded.removesuffix(":latest")
    words = [word for word in _WORD.findall(stem[: size.start] if size else stem) if word != "meta"]
    return words, size, stem != folded


def _key(words: list[str]) -> str:
    return "".join(words).replace(".", "")


def _is_version(words: list[str]) -> bool:
    """Whether the words begin with a version number, which the 4 of "4 bit" is not."""
    numbers = words[1:] if words[:1] in (["v"], ["r"], ["k"]) else words
    return bool(numbers and re.fullmatch(r"\d(\.\d+)?", numbers[0])) and numbers[1:2] not in (["bit"], ["bits"])


def _of_size(sizes: dict[str, Model], size: Size) -> Model | None:
    model = sizes.get(size.label)
    if model is None and size.total_b and not size.label.startswith("e"):
        total = size.total_b
        model = next((model for model in sizes.values() if abs(model.params_b / total - 1) < 0.06), None)
    return None if model and size.active_b and not model.experts else model


def _without_size(sizes: dict[str, Model], rest: list[str], latest: bool) -> Model | None:
    if _OTHER_MODEL.intersection(rest[:2]):
        return None
    if latest and "latest" in sizes:
        return sizes["latest"]
    return sizes.get("")
