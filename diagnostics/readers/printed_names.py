"""Decides which of the names that programs print are useful.

A log is trusted more than a person's words. So a name such as /models/model must not replace the one that they wrote.

Example:

    Qwen3-8B is slow.
    vllm serve /models/model

gives `model.name = "Qwen3-8B"`.
"""

import re

from diagnostics.readers.commands.meanings import DTYPES
from kb import catalogue
from kb.language.patterns import regex

SIZED = regex(r"(?i)(?<![a-z0-9])(?:\d{1,2}x)?\d{1,4}(?:[._]\d{1,2})?[bm](?![a-z0-9])")
SOFTWARE = regex(r"(?i)llvmpipe|swiftshader|basic render")
INTEGRATED = regex(
    rf"{SOFTWARE.pattern}|\b(?:u?hd|iris|xe|intel\(r\)|arc\(tm\)|radeon(?:\(tm\))?) graphics"
    r"|radeon.{0,5} \d{3}m\b"
)


def model_name(path: str | None) -> str | None:
    """The last part of a path or a hub id that names a model."""
    for part in reversed(re.split(r"[/\\]+", (path or "")[-300:])[-4:]):
        name = part.removeprefix("models--").rpartition("--")[2]
        if not name.startswith("sha256") and (SIZED.search(name) or _is_catalogued(name)):
            return name
    return None


def _is_catalogued(name: str) -> bool:
    return not name.isalpha() and len(name) > 3 and catalogue.shipped().find_model(name) is not None


def is_integrated(gpu: str) -> bool:
    """Whether this is a processor's own small GPU, or a software one."""
    return INTEGRATED.search(gpu) is not None


def listed_gpu(name: str) -> catalogue.Gpu | None:
    """The card of this name. A name such as "Navi 21 [Radeon RX 6800/6800 XT / 6900 XT]" stands for several."""
    match = catalogue.shipped().find_gpu(name[:100]) if name and "/" not in name else None
    return match.variants[0] if match else None


def dtype(name: object) -> str | None:
    return DTYPES.get(str(name).lower().removeprefix("torch."))
