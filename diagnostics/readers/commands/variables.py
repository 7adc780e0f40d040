"""Finds environment variables in a shell, a unit file, a container, a program or a sentence.

Example:

    Environment="OLLAMA_KEEP_ALIVE=0"

gives `env:OLLAMA_KEEP_ALIVE = "0"`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from diagnostics.readers.commands import context
from diagnostics.readers.commands.mentions import TRAINING
from kb.language.patterns import regex

VALUE = r"""(?:"(?P<double>[^"\n]{0,400})"|'(?P<single>[^'\n]{0,400})'|(?P<bare>[!#-%(-:<-_a-~]{0,400}))"""
ASSIGNED = regex(
    rf"""(?: = | ["']?\]?\ ?=\ ? | ["']?:\ + | ["'],\ ? | ["']?\n\ *value:\ +
           | (?P<spoken>`?\ ?(?:{context.SET_TO})\ ?`?) | (?P<spaced>\ +) ){VALUE}""",
    re.VERBOSE,
)
ENGINE_PREFIXES = ("OLLAMA_", "VLLM_", "LLAMA_", "GGML_", "SGLANG_", "SGL_")
PREFIXES = (*ENGINE_PREFIXES, "CUDA_", "NCCL_", "OMP_", "MKL_", "HIP_", "ROCR_", "HSA_", "NVIDIA_", "PYTORCH_", "TORCH")
# A name without an underscore must look assigned, or every GPU and CPU in a text would be tried.
NAME = regex(
    r"[A-Z](?<![\w$%{.][A-Z])(?<!-[A-CE-Z])[A-Z0-9]{0,30}+(?:_[A-Z0-9_]{1,60}+(?![a-z])|(?==|: |\n *value:))", re.ASCII
)
SETTER = regex(
    r"""(?i)(?:\bexport|\bsetx?|\$env:|-e|--env|\bENV|Environment=|setenv|environ\[|name:|^\s*-)[ =]*["']?$"""
)
SPACED_SETTER = regex(r"(?:\bsetx(?: /[mM])?|\bENV|\bsetenv) +$")
SECRET = regex(r"(?:KEY|TOKEN|SECRET|PASSWORD)$")
REFERENCE = regex(r"\$\{(\w+)(?::?-([^{}]*))?\}|\$\((\w+)\)|\$(?:env:)?(\w+)|%(\w+)%")


@dataclass(frozen=True)
class Variable:
    name: str
    value: str
    start: int
    value_start: int  # inside any quotes
    value_end: int
    end: int
    exported: bool  # False for a script's own variable, which only its commands see


def variables(text: str) -> Iterator[Variable]:
    for name in context.outside_logs(NAME, text):
        found = ASSIGNED.match(text, name.end())
        if found and not SECRET.search(name[0]) and (variable := _variable(text, name, found)):
            yield variable


def _variable(text: str, name: re.Match[str], found: re.Match[str]) -> Variable | None:
    before = text[context.line_start(text, name.start()) : name.start()]
    known = name[0].startswith(PREFIXES) or name[0] in ("CMAKE_ARGS", "FORCE_CMAKE", "MAX_NUM_SEQS")
    kind = found.lastgroup or "bare"
    value = found[kind].rstrip(".,:)]}\\") if kind == "bare" and "{" not in found[kind] else found[kind]
    if found["spaced"] and not SPACED_SETTER.search(before[-20:]):
        return None
    if (found["spoken"] and not (known and value)) or (not value and found[0][0] != "="):
        return None
    if context.is_comment(text, name.start()) or context.stance(text, name.start(), found.end()) != "stated":
        return None
    if TRAINING.search(text, name.end(), context.line_end(text, name.end())):
        return None
    exported = known or bool(SETTER.search(before[-40:]))
    if not exported and before.strip():
        return None
    start = found.start(kind)
    end = start + len(value)
    return Variable(name[0], value, name.start(), start, end, end + (kind != "bare"), exported)


def expand(value: str, known: Mapping[str, str]) -> str:
    """With the variables that the paste defines filled in."""

    def replacement(reference: re.Match[str]) -> str:
        name = reference[1] or reference[3] or reference[4] or reference[5]
        defined = known.get(name)
        return defined if defined and defined != reference[0] else reference[2] or reference[0]

    return REFERENCE.sub(replacement, value) if "$" in value or "%" in value else value
