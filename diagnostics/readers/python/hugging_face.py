"""Reads how a program loads and runs a model with transformers, bitsandbytes and PEFT.

Example:

    model = AutoModelForCausalLM.from_pretrained(path).to("cpu")

gives `weights.device = "cpu"`.
"""

import ast
import re
from collections.abc import Iterator

from diagnostics.readers.commands import settings
from diagnostics.readers.commands.context import quote
from diagnostics.readers.python import keywords
from diagnostics.readers.python.calls import Call, Code, dotted
from diagnostics.readers.python.source_lines import Quoter
from kb.language.evidence import Reading
from kb.language.patterns import regex

CASTS = {"half": "fp16", "bfloat16": "bf16", "float": "fp32"}
MOVES = {"cuda": "gpu", "cpu": "cpu"}
COMMENT = regex(r"(?<!\S)#.*")
QUANTIZED = regex(r"(?i)gptq|awq|bnb|[48]-?bit|int[48]|fp8|quantiz|gguf")
# With these, something other than the call decides where the weights go and in which type.
DECIDED_ELSEWHERE = regex(r"set_default_|[aA]ccelerat|deepspeed|dispatch|Fast\w*Model|ipex|\bOV|\bORT|ctransformers")
OWN_DTYPE = ("torch_dtype", "dtype", "fp16", "bf16", "fp32", "config", "model_kwargs")


def read(code: Code, quoter: Quoter) -> list[Reading]:
    readings = list(_readings(code, quoter))
    if any(reading.fact in ("quant.method", "format.name") for reading in readings):
        # The data type then holds for the few layers that are not quantized, and not for the weights.
        return [reading for reading in readings if (reading.fact, reading.value) != ("weights.dtype", "fp32")]
    return readings


def _readings(code: Code, quoter: Quoter) -> Iterator[Reading]:
    loads = code.of_kind("from_pretrained", "pipeline")
    # Later lines override earlier ones, and the first reading of a fact is the one that counts.
    yield from _moves_and_casts(code, quoter)
    for call in code.of_kind("generate"):
        yield from _stated(call, keywords.generating(call.keywords), quoter)
    yield from _assigned_settings(code, quoter)
    for call in _in_use(code):
        nested = call.keywords.get("model_kwargs")
        given = call.keywords | (nested if isinstance(nested, dict) else {})
        yield from _stated(call, keywords.loading(given), quoter)
        yield from _stated(call, keywords.generating(given), quoter)
        yield from _four_bit_default(call, given, quoter)
    pipes = code.names_of("pipeline")
    for call in code.calls:
        if call.name in pipes:
            yield from _stated(call, keywords.generating(call.keywords), quoter)
    for call in loads:
        yield from _model(call, quoter)
    yield from adapters(code, quoter)
    if loads and not DECIDED_ELSEWHERE.search(code.source):
        yield from _left_out(loads[0], code, quoter)


def _stated(call: Call, statements: Iterator[keywords.Statement], quoter: Quoter) -> Iterator[Reading]:
    return (quoter.at(call.place(name), fact, value) for name, fact, value in statements if value is not None)


def _in_use(code: Code) -> list[Call]:
    """A quantization config counts as used, unless we see every loading call in full and none passes it."""
    loads = code.of_kind("from_pretrained", "pipeline")
    taken = any(not call.is_whole or call.keywords.keys() & {"quantization_config", "model_kwargs"} for call in loads)
    return (code.of_kind("BitsAndBytesConfig") if taken or not loads else []) + loads


def _four_bit_default(call: Call, given: dict[str, object], quoter: Quoter) -> Iterator[Reading]:
    unset = "bnb_4bit_compute_dtype" not in given and "quantization_config" not in given
    if given.get("load_in_4bit") is True and unset and call.is_whole and "Fast" not in call.name:
        yield quoter.at(call.place("load_in_4bit"), "quant.compute_dtype", "fp32", "default")


def _model(call: Call, quoter: Quoter) -> Iterator[Reading]:
    position = 1 if call.kind == "pipeline" else 0
    path = call.argument(position, "model", "pretrained_model_name_or_path", "model_name", "model_name_or_path")
    if isinstance(path, str):
        found = settings("", {"model": path}, {}, "code", quote(quoter.text, call.start))
        yield from (reading for reading in found if not reading.fact.startswith("flag:"))
    if method := re.search("GPTQ|AWQ", call.name):
        yield quoter.of(call, "quant.method", method[0].lower())


def _on_model(code: Code) -> Iterator[Call]:
    """The calls that move or cast the model, the last first."""
    loaded = code.names_of("from_pretrained", "adapter")
    for call in reversed(code.calls):
        if call.method in ("to", "quantize", *CASTS, *MOVES):
            owner = re.sub(r"(?:\.(?:to|half|bfloat16|float|cuda|cpu|eval|quantize|merge_and_unload))+$", "", call.name)
            if owner in loaded or re.search(r"(?:^|[._])model$|(?<!Tokenizer)\.from_pretrained$", owner):
                yield call


def _moves_and_casts(code: Code, quoter: Quoter) -> Iterator[Reading]:
    for call in _on_model(code):
        if call.method == "quantize" and (bits := call.argument(0, "bits")) in (4, 8):  # ChatGLM, Baichuan
            yield quoter.of(call, "format.name", f"int{bits}")
        values = [*map(code.value, call.node.args), *call.keywords.values()] if call.method == "to" else []
        for kind in (CASTS.get(call.method), *map(keywords.dtype, values)):
            if kind:
                yield quoter.of(call, "weights.dtype", kind)
        for place in (MOVES.get(call.method), *(keywords.device(value) for value in values[:1])):
            if place:
                yield quoter.of(call, "weights.device", place)


def _assigned_settings(code: Code, quoter: Quoter) -> Iterator[Reading]:
    for statement in reversed(code.statements):
        if isinstance(statement.node, ast.Assign):
            owner, _, name = dotted(statement.node.targets[0]).rpartition(".")
            if owner.endswith("generation_config"):
                for _, fact, value in keywords.generating({name: code.value(statement.node.value)}):
                    if value is not None:
                        yield quoter.at(statement.start, fact, value)
            elif name == "use_cache" and isinstance(is_on := code.value(statement.node.value), bool):
                yield quoter.at(statement.start, "cache.off_in_config", not is_on)


def adapters(code: Code, quoter: Quoter) -> Iterator[Reading]:
    loads = [call for call in code.calls if call.kind == "adapter" or call.name.startswith("AutoPeftModel")]
    merges = [call for call in code.calls if call.method in ("merge_and_unload", "merge_adapter")]
    for call in (loads + merges)[:1]:
        yield quoter.of(call, "lora.used", True)
    # Even when its result is thrown away, merge_and_unload has replaced the adapter's layers in place.
    for call in merges[:1]:
        yield quoter.of(call, "lora.unmerged", False)
        if call.method == "merge_and_unload" and getattr(call.statement.node, "value", None) is call.node:
            yield quoter.of(call, "lora.merge_result_unused", isinstance(call.statement.node, ast.Expr))
    if loads and not merges:
        yield quoter.of(loads[0], "lora.unmerged", True)


def _left_out(load: Call, code: Code, quoter: Quoter) -> Iterator[Reading]:
    """The defaults of a call that was seen whole, when nothing else could have changed them."""
    path = load.argument(int(load.kind == "pipeline"), "model", "pretrained_model_name_or_path")
    uncommented = COMMENT.sub("", load.statement.source)
    if not load.is_whole or QUANTIZED.search(" ".join((uncommented, keywords.hint(path), *load.keywords))):
        return
    if load.kind == "pipeline":
        if isinstance(path, str) and not _names_a_device(load, code):
            yield quoter.of(load, "weights.device_unset", True, "default")
        return
    if not load.keywords.keys() & OWN_DTYPE and not any(map(_may_cast, _on_model(code))):
        yield quoter.of(load, "weights.dtype_unset", True, "default")
    # Only code that goes on to generate shows that the model was not moved in between.
    generates = any(call.method in ("generate", "chat", "stream_chat") for call in code.calls)
    if generates and not load.statement.in_sentence and not _names_a_device(load, code):
        yield quoter.of(load, "weights.device", "cpu", "default")


def _names_a_device(load: Call, code: Code) -> bool:
    """Inputs that are moved anywhere but to `model.device` suggest lines that were not pasted."""
    moves = (call for call in code.calls if call.method in ("cuda", "to"))
    return (
        "model_kwargs" in load.keywords
        or "device" in code.source.replace("model.device", "")
        or any("model.device" not in call.statement.source for call in moves)
    )


def _may_cast(call: Call) -> bool:
    given = [*call.node.args, *(keyword.value for keyword in call.node.keywords)]
    moves = ("device" in dotted(each) or keywords.device(call.code.value(each)) for each in given)
    return call.method in (*CASTS, "quantize") or (call.method == "to" and not all(moves))
