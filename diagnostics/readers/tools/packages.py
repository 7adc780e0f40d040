"""Reads the package lists of pip and conda, and the environment reports of vLLM, PyTorch and transformers.

Example:

    torch==2.7.1+cpu

gives `package.torch = "2.7.1"`.
"""

import re
from collections.abc import Iterator

from diagnostics.readers.line_patterns import Found, Output
from kb.language.evidence import Reading
from kb.language.patterns import regex
from kb.schema.facts import Value

PACKAGES = {
    "package.torch": ("torch", "PyTorch"),
    "package.transformers": ("transformers",),
    "package.vllm": ("vllm", "vLLM"),
    "package.sglang": ("sglang",),
    "package.bitsandbytes": ("bitsandbytes",),
    "package.auto_gptq": ("auto-gptq", "auto_gptq"),
}
BEFORE_NAME = regex(r"\s*+(?:\[\w{3,5}\] |- `?|Name: |py)?")
VERSION = regex(r"`?(?: [Vv]ersion(?: \([\w?]+\))? *+:|==|:|\nVersion:)? *+(\d{1,4}\.\d{1,3}(?:\.\d{1,4})?)([\w.+]*+)")
AFTER_VERSION = regex(r"(?: ++(?:\S*_\d++(?: ++\S++)?|/\S*+|\(.*))?$")  # conda's build and channel, or a note
SIGNS: dict[str, dict[str, Value | None]] = {
    "Is CUDA available : True": {"package.torch_has_gpu": True},
    "CUDA used to build PyTorch : None": {"package.torch_has_gpu": False},
    "Is debug build : True": {"build.debug": True},
}
SYSTEMS = {"microsoft": "wsl", "linux": "linux", "windows": "windows", "macos": "macos"}


def read(log: Output) -> Iterator[Reading]:
    if not log.has("macOS-"):  # Apple's GPU needs no CUDA
        yield from log.signs(SIGNS)
    for fact, names in PACKAGES.items():
        if listed := next(_listed(log, names), None):
            line, version, build = listed
            yield from line.says({fact: version})
            if fact == "package.torch":
                yield from line.says({"package.torch_has_gpu": _has_gpu(build)})
    if platform := log.last("Python platform : {word}", "- Platform: {word}"):
        yield from platform.says(
            {"os": next((name for part, name in SYSTEMS.items() if part in platform[1].lower()), None)}
        )


def _listed(log: Output, names: tuple[str, ...]) -> Iterator[tuple[Found, str, str]]:
    """Lines that hold nothing but a package and its version."""
    for found in reversed(log.all(*names, most=200)):
        if BEFORE_NAME.fullmatch(found.before) and (version := VERSION.match(log.text, found.match.end())):
            rest = log.text[version.end() : version.end() + 200].partition("\n")[0]
            if AFTER_VERSION.match(rest):
                yield found, version[1], version[2] + rest


def _has_gpu(build: str) -> bool | None:
    """PyPI's wheels have no suffix such as +cu128. They have CUDA on Linux, but not on Windows."""
    if re.search(r"\+cu\d|\+rocm|cuda\d|\(cuda\)|\(true\)", build.lower()):
        return True
    return False if re.search(r"\+cpu|_cpu_| cpu_", build) else None
