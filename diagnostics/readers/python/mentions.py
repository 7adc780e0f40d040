"""Reads keywords that stand outside any call: in a sentence, or in a few lines cut from a call.

Example:

    I generate with num_beams=4.

gives `sampling.beams = 4`.
"""

import re
from collections.abc import Iterator

from diagnostics.readers.commands import context, settings
from diagnostics.readers.python import keywords
from diagnostics.readers.python.calls import Code
from kb.language.evidence import Reading
from kb.language.patterns import regex

OWNERS = {
    "vllm": "enforce_eager tensor_parallel_size gpu_memory_utilization max_model_len max_num_seqs cpu_offload_gb "
    "enable_prefix_caching enable_lora kv_cache_dtype max_seq_len_to_capture quantization best_of",
    "lmdeploy": "eager_mode",
    "llama-cpp-python": "n_gpu_layers offload_kqv",
    "transformers": "load_in_8bit load_in_4bit bnb_4bit_compute_dtype torch_dtype device_map attn_implementation "
    "use_cache num_beams num_return_sequences max_new_tokens",
}
OWNER = {keyword: owner for owner, names in OWNERS.items() for keyword in names.split()}
ASSIGNMENT = regex(r"""= ?(?:["']([\w:.-]{1,40})["']|(-?\w[\w.]{0,40}(?<!\.)))""", re.ASCII)
KEYWORD = regex(rf"(?<![\w.-])({'|'.join(OWNER)}) ?$", re.ASCII)
ANY_KEYWORD = regex(rf"(?:{'|'.join(OWNER)}) ?(?==)")


def read(text: str, code: Code) -> Iterator[Reading]:
    if "=" not in text:
        return
    parsed = [(each.start, each.start + len(each.source)) for each in code.statements if "(" in each.source]
    for name in context.outside_logs(ANY_KEYWORD, text):
        start = name.start()
        given = ASSIGNMENT.match(text, name.end())
        if not given or not KEYWORD.search(text[max(0, start - 1) : name.end()]) or context.is_comment(text, start):
            continue
        if not any(low <= start < high for low, high in parsed):
            stance = context.stance(text, start, given.end())
            yield from _mention(name[0].strip(), given[1] or given[2], stance, context.quote(text, start))


def _mention(keyword: str, spelled: str, stance: context.Stance, line: str) -> Iterator[Reading]:
    literals: dict[str, object] = {"true": True, "false": False, "none": None}
    value = int(spelled) if re.fullmatch(r"-?\d{1,9}", spelled) else literals.get(spelled.lower(), spelled)
    if OWNER[keyword] != "transformers":
        is_unread = (
            isinstance(value, str) and keyword not in ("quantization", "kv_cache_dtype") and not value[0].isdigit()
        )
        if stance != "unsure" and not is_unread:
            yield from settings(OWNER[keyword], {keyword: value if stance == "stated" else None}, {}, "prose", line)
    elif stance == "stated":
        for _, fact, meant in (*keywords.loading({keyword: value}), *keywords.generating({keyword: value})):
            if meant is not None:
                yield Reading(fact, meant, "prose", line)
