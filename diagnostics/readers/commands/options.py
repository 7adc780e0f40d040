"""Pairs the words of a command into flags and values, and stops where a sentence begins.

Example:

    llama-cli -m a.gguf -t 4 -t 8 and it is slow

gives `threads.count = 8`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from diagnostics.readers.commands.programs import KOBOLDCPP, Program
from diagnostics.readers.commands.words import TEXT_FLAG, Word
from kb.language.patterns import regex

FLAG = regex(r"(-O)=?(\d.*)|(--?[A-Za-z](?:[\w.-]{0,80}\w)?)(?:=(.*)|[.,:]*)", re.ASCII | re.DOTALL)
SWITCH = regex(
    r"--(?:(?:enable|disable|no|enforce|trust|ignore|load-in|load-8bit|use|skip|do)(?:-.*)?|flash-attn|cpu-moe|mlock"
    r"|mmap|jinja|verbose|metrics|kv-unified|kv-offload|swa-full|cont-batching|eager-mode|async-scheduling|color"
    r"|interactive|conversation|escape|usecpu|cpu|cpu-only|logits-all|nowordwrap|hidethinking|lowvram)"
)
LISTS = frozenset({"--usecuda", "--tensor-split", "--lora-modules", "--lora-paths", "--served-model-name"})
TRUTH = regex(r"(?i)true|false|[01]")
TOGGLE = regex(r"(?i)on|off|auto|enabled|disabled")
ENGLISH = regex(
    r"(?i)(?:a|an|and|are|as|at|because|but|by|can|did|does|flag|for|from|get|gets|gives|had|has|i|if|in|is|it|makes"
    r"|of|option|or|parameter|set|so|that|the|then|this|to|was|we|when|which|while|will|with|without)[.,]?"
)
# A last argument that belongs to no flag that we know, such as the second value of `--lora-scaled a.gguf 0.5`.
FURTHER_ARGUMENT = regex(r"\d+(?:\.\d+)?|[$%@~/].+|\S+\.[a-z]{3,}|\S+[=_]\S+|REDACTED")
MODEL_NAME = regex(r"[A-Za-z][.-]?\d|\d[Bb]|[A-Za-z][/\\:]\w|^[/$%<~]")


@dataclass(frozen=True, slots=True)
class Option:
    name: str  # canonical
    value: str  # empty for a switch
    words: tuple[Word, ...]  # the flag, then its values unless it was joined to one by "="


@dataclass(frozen=True, slots=True)
class Arguments:
    options: tuple[Option, ...]
    model: str  # the positional argument
    words: tuple[Word, ...]  # without what followed the command

    def flags(self) -> dict[str, str]:
        """As in the engines, the last of a repeated flag counts; only tensor overrides add up."""
        flags: dict[str, str] = {}
        for option in self.options:
            adds_up = option.name == "--override-tensor" and option.name in flags
            flags[option.name] = f"{flags[option.name]},{option.value}" if adds_up else option.value
        return flags


def parse(program: Program, words: Sequence[Word], in_sentence: bool = False) -> Arguments:
    options: list[Option] = []
    model, position, used = "", 0, 0
    while position < len(words):
        word = words[position]
        if option := _option(program, words, position):
            options.append(option)
            used = position = position + len(option.words)
            continue
        if ENGLISH.fullmatch(word.text) and not word.is_quoted:
            break
        if program.takes_model and not model and _names_model(program, word.text, in_sentence or bool(options)):
            model, used = _trimmed(word.text), position + 1
        elif in_sentence:
            break
        position += 1
    if not in_sentence and all(word.is_quoted or FURTHER_ARGUMENT.fullmatch(word.text) for word in words[used:]):
        used = len(words)
    if used and (last := _without_full_stop(words[used - 1])) != words[used - 1]:
        return parse(program, [*words[: used - 1], last], in_sentence)
    return Arguments(tuple(options), model, tuple(words[:used]))


def _without_full_stop(word: Word) -> Word:
    """The mark that ends a sentence is no part of the command that stands in it."""
    is_bare = word.end - word.start == len(word.text)
    has_mark = is_bare and re.search(r"\w[.,!?]\Z", word.text)
    return replace(word, text=word.text[:-1], end=word.end - 1) if has_mark else word


def _names_model(program: Program, text: str, in_doubt: bool) -> bool:
    if program is KOBOLDCPP:  # it has no `serve`, so the next word may be part of a sentence
        return ".gguf" in text
    return bool(MODEL_NAME.search(text)) or (text[:1].isalpha() and not in_doubt)


def _option(program: Program, words: Sequence[Word], position: int) -> Option | None:
    word = words[position]
    if not (flag := FLAG.fullmatch(word.text)):
        return None
    name, joined = program.canonical(flag[1] or flag[3]), flag[2] or flag[4]
    if joined is not None or word.text[-1] in ".,:":
        return Option(name, _trimmed(joined or ""), (word,))
    if _has_text_value(words[position : position + 3]) and name not in LISTS and not SWITCH.fullmatch(name):
        return Option(name, _trimmed(words[position + 1].text), (word, words[position + 1]))
    values = []
    for following in words[position + 1 : position + (17 if name in LISTS else 2)]:
        if not _is_value(name, following.text):
            break
        values.append(following)
    return Option(name, _trimmed(" ".join(value.text for value in values)), (word, *values))


def _has_text_value(words: Sequence[Word]) -> bool:
    """Whether the word after a flag is its value although it looks like a flag or English: `-p "-x"`, `-a it -n 1`."""
    if len(words) < 2 or not TEXT_FLAG.fullmatch(words[0].text):
        return False
    if words[1].is_quoted:
        return not words[0].is_quoted
    return bool(ENGLISH.fullmatch(words[1].text)) and all(FLAG.fullmatch(word.text) for word in words[2:])


def _is_value(name: str, text: str) -> bool:
    if SWITCH.fullmatch(name):
        return bool(TRUTH.fullmatch(_trimmed(text)) or (name == "--flash-attn" and TOGGLE.fullmatch(_trimmed(text))))
    return not FLAG.fullmatch(text) and not ENGLISH.fullmatch(text)


def _trimmed(value: str) -> str:
    """Without the punctuation of a sentence that ends there."""
    return value.rstrip(".,:!?") or value
