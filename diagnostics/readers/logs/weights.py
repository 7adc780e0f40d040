"""Turns the model, data type and quantization that an engine logs into facts.

Example:

    Initializing a V1 LLM engine (v0.9.2) with config: model='Qwen/Qwen3-8B', dtype=torch.float16, quantization=None

gives `model.name = "Qwen3-8B"` and `format.name = "fp16"`.
"""

from diagnostics.readers.commands.meanings import BACKENDS, is_local
from diagnostics.readers.printed_names import dtype, model_name
from kb.language.patterns import regex
from kb.schema.facts import Value

# Others, such as compressed-tensors and bitsandbytes, hold several formats: the model's name says more.
FORMATS = ("gptq", "awq", "mxfp4", "fp8")
EIGHT_BITS = regex(r"(?i)int8|8[-_]?bit|w8a16")


def model_facts(path: str | None) -> dict[str, Value | None]:
    return {"model.name": model_name(path), "model.path": path if path and is_local(path) else None}


def quantization_facts(method: str, path: str | None) -> dict[str, Value | None]:
    family = next((name for name in FORMATS if name in method.lower()), None)
    if family in ("gptq", "awq") and EIGHT_BITS.search(path or ""):
        family = f"{family}-int8"
    return {"quant.method": method.lower(), "format.name": family}


def unquantized_facts(type_name: object) -> dict[str, Value | None]:
    return {"format.name": dtype(type_name), "weights.dtype": dtype(type_name)}


def attention_backend(name: str) -> str | None:
    return next((backend for part, backend in BACKENDS.items() if part in name.lower()), None)
