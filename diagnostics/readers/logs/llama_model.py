"""Reads how llama.cpp describes the model while it loads it.

Example:

    print_info: file type = Q4_K - Medium
    print_info: n_layer = 32

gives `shape.layers = 32` and `format.name = "Q4_K_M"`.
"""

import re
from collections.abc import Iterator

from diagnostics.readers.line_patterns import Found, Output, to_gb
from diagnostics.readers.logs.weights import model_facts
from diagnostics.readers.printed_names import model_name
from kb.language.evidence import Reading
from kb.language.patterns import regex

FORMAT = regex(r"(?i)(?<![a-z0-9])(I?Q\d_(?:K(?:_(?:XL|[SML]))?|[01]|X{0,2}S|NL|M)|B?F16|F32|MXFP4)(?![a-z0-9])")
SIZE_WORDS = {" - Small": "_S", " - Medium": "_M", " - Large": "_L"}
SHAPE = {
    "shape.layers": ("n_layer = {}", ".block_count ...= {}"),
    "shape.hidden_size": ("n_embd = {}",),
    "shape.vocab_size": ("n_vocab = {}",),
}
BILLIONS = {"M": 1e-3, "B": 1, "T": 1e3}


def read(load: Output) -> Iterator[Reading]:
    if source := load.last("tensors from {text} (version"):
        yield from file_facts(source, source[1])
    if name := load.last("general.name ...= {rest}"):
        yield from name.says({"model.name": model_name(name[1])})
    if file_type := load.last("file type = {rest}", "model ftype = {rest}"):
        yield from file_type.says({"format.name": format_in(file_type[1])})
    if size := file_size(load):
        yield from size.says({"weights.loaded_gb": to_gb(f"{size[1]} {size[2]}")})
    yield from load.numbers(SHAPE)
    yield from _parameters(load)
    yield from _cache_values(load)


def file_facts(line: Found, path: str) -> Iterator[Reading]:
    """A file's name is more exact than its header, which calls a Q4_K_XL a Q4_K_M."""
    yield from line.says(model_facts(path) | {"format.name": format_in(re.split(r"[/\\]", path)[-1])})


def format_in(text: str) -> str | None:
    for words, suffix in SIZE_WORDS.items():
        text = text.replace(words, suffix)
    found = FORMAT.search(text)
    return found[1].upper() if found else None


def file_size(load: Output) -> Found | None:
    return load.last("file size = {} {word}", "model size = {} {word} (")


def _parameters(load: Output) -> Iterator[Reading]:
    found = load.last("model params = {} {word}")
    if not found or found[2] not in BILLIONS:
        return
    total = found.number() * BILLIONS[found[2]]
    idle = (load.number("n_expert = {}") or 0) - (load.number("n_expert_used = {}") or 0)
    width = load.number("n_ff_exp = {}", "expert_feed_forward_length ...= {}", "n_ff = {}") or 0
    layers = (load.number("n_layer = {}") or 0) - (load.number("n_layer_dense_lead = {}") or 0)
    active = total - idle * 3 * width * (load.number("n_embd = {}") or 0) * layers / 1e9
    if idle <= 0:
        yield from found.says({"shape.params_b": total})
    elif total / 50 < active < total:
        yield from found.says({"shape.params_b": total, "shape.active_params_b": active})


def _cache_values(load: Output) -> Iterator[Reading]:
    """Only where every layer keeps every token: not with sliding windows, latent attention or recurrent layers."""
    keys, values, layers = load.last("n_embd_k_gqa = {}"), load.number("n_embd_v_gqa = {}"), load.number("n_layer = {}")
    if keys and values and layers and not any(map(load.number, ("n_swa = {}", "n_lora_kv = {}", "ssm_d_state = {}"))):
        yield from keys.says({"shape.kv_values_per_token": layers * (keys.number() + values)})
