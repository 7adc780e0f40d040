"""Finds flags outside a known launch command: in a sentence, alone, or after someone's own script.

Example:

    python server.py --n-gpu-layers 12

gives `layers.requested = 12`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from diagnostics.readers.commands import context
from diagnostics.readers.commands.launches import Launch
from diagnostics.readers.commands.options import Option, parse
from diagnostics.readers.commands.programs import KOBOLDCPP, LLAMA_CPP, SGLANG, TGI, UNKNOWN, VLLM, Program
from diagnostics.readers.commands.words import MAX_COMMAND, shell_words
from kb.language.patterns import regex

FLAG_START = regex(
    r"-(?<![\w\[|/.-]-)(?:-[a-z][a-z_-]|(?:ngl|fa|ctk|ctv|nkvo|n?cmoe|ot|sm|ts|np|ub|tp|pp)\b|[tc] \d|O\d)", re.ASCII
)
OWN_FLAGS = {
    VLLM: regex(
        r"enforce.eager|gpu.memory.util|max.model.len|max.num.(?:seqs|batched)|-tp\b|max.seq.len.to|enable.chunked"
    ),
    KOBOLDCPP: regex(r"--(?:gpulayers|contextsize|usecublas|usecuda|flashattention|quantkv)"),
    LLAMA_CPP: regex(
        r"-(?:ngl|fa|ct[kv]|nkvo|n?cmoe|ot|ub)\b|gpu.layers|ctx.size|cache.type.[kv]|cpu.moe|kv.offload"
        r"|llama(?:\.cpp|-server|-cli)"
    ),
    SGLANG: regex(r"mem.fraction.static|disable.radix|disable.cuda.graph|max.running.requests|cuda.graph.max.bs"),
    TGI: regex(r"num.shard|max.batch.prefill.tokens|max.total.tokens"),
}
OTHER_TOOL = regex(
    r"\b(?:pip3?|conda|mamba|apt(?:-get)?|git|cmake|make|g?cc|nvcc|curl|wget|nvidia-smi|docker|podman|kubectl|helm"
    r"|systemctl|journalctl|huggingface-cli|hf|modelscope|npm|tpsdoctor|ssh|grep|ps|top|uv|watch|taskset|ray)\s"
    r"|llama-(?:quantize|perplexity|imatrix)|convert\w*\.py"
)
TRAINING = regex(r"do.train|learning.rate|train.epochs|train.batch.size|gradient.accumulation|--deepspeed|--lr\b")
LOAD_TEST = regex(r"bench(?:mark_\w+|_serving| serve)|evalscope|genai-perf|guidellm|locust")
LOAD_FLAGS = frozenset({"--max-concurrency", "--random-input-len", "--random-output-len"})
SCRIPT = regex(r"(?:python[\d.]*|torchrun|\w+-cli|swift|xinference|\S+\.(?:py|sh|bat|exe))\s")


@dataclass(frozen=True)
class Mention:
    program: Program
    option: Option
    stance: context.Stance
    in_sentence: bool


def mentions(text: str, launches: Sequence[Launch], program: Program) -> Iterator[Mention]:
    """For an UNKNOWN program, the first flag that only one engine has decides how later short forms are read."""
    covered = 0
    for found in context.outside_logs(FLAG_START, text):
        start = found.start()
        if start < covered or any(launch.start <= start < launch.end for launch in launches):
            continue
        before = text[context.line_start(text, start) : start]
        after_script = bool(SCRIPT.search(before[-120:]))
        words = shell_words(text, start, start + (MAX_COMMAND if after_script or not before.strip() else context.REACH))
        run = text[start : words[-1].end] if words else ""
        if TRAINING.search(run) or context.is_comment(text, start) or _follows_other_tool(before):
            covered = start + len(run)
            continue
        if program is UNKNOWN:
            program = next((owner for owner, own in OWN_FLAGS.items() if own.search(before + run)), UNKNOWN)
        if options := parse(program, words, in_sentence=not after_script).options:
            covered = options[-1].words[-1].end
            stance = context.stance(text, start, covered)
            spoken = stance != "stated" or (context.in_sentence(text, start) and not after_script)
            yield from (Mention(program, each, stance, spoken) for each in options if _counts(each, before))


def _counts(option: Option, before: str) -> bool:
    if LOAD_TEST.search(before):  # a client's flags, such as --parallel, are not the server's
        return option.name in LOAD_FLAGS
    return option.name.startswith("--") and option.name not in ("--host", "--port", "--help", "--version")


def _follows_other_tool(before: str) -> bool:
    """Whether the flag belongs to another tool, such as pip: its name comes first, with no sentence in between."""
    tools = list(OTHER_TOOL.finditer(before))
    return bool(tools) and not re.search(
        r"\b(?:with|and|using|but|i)\b|[,，。]|\. |[^\x00-\x7f]", before[tools[-1].end() :].lower()
    )
