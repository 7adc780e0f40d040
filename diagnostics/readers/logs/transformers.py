"""Reads what transformers, the libraries around it and `transformers serve` print.

Example:

    Some parameters are on the meta device because they were offloaded to the cpu.

gives `weights.device = "mixed"`.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from diagnostics.readers.line_patterns import Output
from diagnostics.readers.logs.traffic import Window, averaged, window_readings
from diagnostics.readers.logs.weights import model_facts
from diagnostics.readers.printed_names import dtype
from kb.language.evidence import Reading
from kb.language.patterns import regex
from kb.schema.facts import Value

# Other engines also load weights through this library, so only what is printed around generate() names the engine.
MARKS = (
    "[transformers] ",
    "for open-end generation",
    "The attention mask and the pad",
    "Device set to use",
    "on the meta device",
)
SIGNS: dict[str, dict[str, Value | None]] = {
    "on the meta device ...offloaded to the": {"weights.device": "mixed"},
    "Hardware accelerator e.g. GPU is available": {"weights.device": "cpu", "build.has_gpu": True},
    "Device set to use cpu": {"weights.device": "cpu"},
    "Device set to use cuda": {"build.backend": "cuda", "build.has_gpu": True},
    "Device set to use mps": {"build.backend": "metal", "build.has_gpu": True},
    "Torch not compiled with CUDA enabled": {"build.has_gpu": False},
    "CUDA initialization: ": {"gpu.init_failed": True},
    "No CUDA GPUs are available": {"gpu.init_failed": True},
    "MatMul8bitLt: inputs will be cast": {"format.name": "bnb-int8", "quant.method": "bitsandbytes"},
    "bnb_4bit_compute_dtype=torch.float32 (default)": {"quant.compute_dtype": "fp32", "format.name": "bnb-nf4"},
    "bnb_4bit_compute_type=torch.float32 (default)": {"quant.compute_dtype": "fp32", "format.name": "bnb-nf4"},
    "using the pipelines sequentially on GPU": {"app.one_prompt_per_call": True},
    "Merged {} adapter": {"lora.used": True, "lora.unmerged": False},  # LLaMA-Factory
    "Using KV cache for faster generation": {"cache.enabled": True},
    "Using vanilla attention implementation": {"attention.backend": "eager"},
    "Using torch SDPA for faster": {"attention.backend": "sdpa"},
    "Using FlashAttention-2 for faster": {"attention.backend": "flash"},
}
BARS = ("Loading checkpoint shards: 100%...[{text}<", "Loading weights: 100%...[{text}<")
PLACE = regex(r"""['"]([\w.]{1,80})['"]: (?:device\(type=)?['"]?(\d|cuda|cpu|disk|mps)""")


def read(log: Output) -> Iterator[Reading]:
    if mark := log.last(*MARKS):
        yield from mark.says({"engine": "transformers"})
    yield from _device_map(log)
    yield from log.signs(SIGNS)
    yield from _loads(log)
    if loading := log.last("[transformers] Loading {word}"):
        yield from loading.says(model_facts(loading[1]))
    if typed := log.last("model under default dtype torch.{text}."):
        yield from typed.says({"weights.dtype": dtype(typed[1])})
    yield from window_readings(list(_windows(log)))


def _device_map(log: Output) -> Iterator[Reading]:
    """A printed `model.hf_device_map`."""
    if not (found := log.last("embed_tokens': ", "word_embeddings': ", "wte': ", ".layers.0': ")):
        return
    whole = log.text[found.position - len(found.before) : found.position + 20_000].partition("}")[0]
    on_gpu = [place not in ("cpu", "disk") for name, place in PLACE.findall(whole) if name[-1].isdigit()]
    if on_gpu and "..." not in whole:
        yield from found.says(
            {
                "layers.on_gpu": sum(on_gpu),
                "layers.total": len(on_gpu),
                "weights.gpu_percent": 100 * sum(on_gpu) / len(on_gpu),
                "weights.device": "gpu" if all(on_gpu) else "mixed" if any(on_gpu) else "cpu",
            }
        )


def _loads(log: Output) -> Iterator[Reading]:
    if loaded := log.last("Loaded the model in {}"):  # text-generation-webui
        yield from loaded.says({"time.load_seconds": loaded.number()})
    if not (bars := log.all(*BARS, most=200)):
        return
    if re.fullmatch(r"\d{1,3}(?::\d\d){1,2}", elapsed := bars[-1][1]):
        seconds = sum(int(part) * 60**power for power, part in enumerate(reversed(elapsed.split(":"))))
        yield from bars[-1].says({"time.load_seconds": seconds})
    # Without a request between them, two bars may be two models, two workers or two runs of a script.
    serving = log.since("Uvicorn running on", "Running on http")
    events = serving.all(*BARS, '"POST /', most=400)
    loads = [bar for bar, then in pairwise(events) if bar[0].startswith("Loading") and then[0].startswith('"POST')]
    if len(loads) > 1:
        yield from loads[-1].says({"model.loads": len(loads)})


def _windows(log: Output) -> Iterator[Window]:
    window = None
    for found in log.all("Prompts: {} tokens/s, generation: {} tokens/s, requests: {} running, {} waiting"):
        load = {"running": found.number(3), "waiting": found.number(4)}
        window = averaged(found, found.number(2), found.number(1) > 0, load, window)
        yield window
