"""The vLLM servers and the loads that `planted` measures, and the estimate for each."""

import shlex
from typing import NamedTuple

from agent.report.capacity import Load
from diagnostics.case import Case
from diagnostics.diagnose import diagnose
from kb.knowledge import shipped


class Server(NamedTuple):
    model: str
    cache_gb: float
    flags: str = ""

    def command(self, folder: str) -> list[str]:
        """With the cache's size given, vLLM only checks that its share of the card is free."""
        flags = f"--max-model-len 8192 --gpu-memory-utilization 0.1 {self.flags}"
        cache = f"--kv-cache-memory-bytes {self.cache_gb * 1e9:.0f}"
        return ["vllm", "serve", f"{folder}/{self.model}", *cache.split(), *flags.split()]


class Trial(NamedTuple):
    server: Server
    load: Load
    cause: str = "overloaded"

    def estimate(self, gpu: str) -> int | None:
        """From what a person would write. Nothing measured goes in."""
        load = self.load
        wish = f"How many users does it hold? We need the first token under {load.first_token_seconds:g} s"
        case = Case(
            description=f"{wish} and at least {load.min_speed:g} tok/s.",
            gpu=gpu,
            command=shlex.join(self.server.command("Qwen")),
            prompt_tokens=load.prompt_tokens,
            output_tokens=load.output_tokens,
        )
        found = diagnose(case, shipped()).get("capacity")
        return found["max_concurrency"] if found else None


def _load(prompt: int, answer: int, first_token: float, speed: float) -> Load:
    return Load(prompt_tokens=prompt, output_tokens=answer, first_token_seconds=first_token, min_speed=speed)


_3B, _7B = Server("Qwen2.5-3B-Instruct", 12), Server("Qwen2.5-7B-Instruct", 12)
_14B = Server("Qwen2.5-14B-Instruct", 14)
_FP8 = Server(_7B.model, 8, "--quantization fp8")
_SMALL = Server("Qwen2.5-1.5B-Instruct", 6)
_SPREAD = Server(_SMALL.model, 6, "--api-server-count 3")
_CHAT = _load(512, 128, 1, 30)
TRIALS = {
    "3b.chat": Trial(_3B, _CHAT),
    "3b.slots": Trial(Server(_3B.model, 1, "--max-num-seqs 4"), _CHAT, "concurrency-capped"),
    "3b.cache": Trial(Server(_3B.model, 0.3, "--max-model-len 4096"), _CHAT, "kv-cache-pressure"),
    "3b.short": Trial(_3B, _load(64, 64, 0.5, 60)),
    "3b.documents": Trial(_3B, _load(2000, 64, 2, 20)),
    "7b.chat": Trial(_7B, _CHAT),
    "7b.documents": Trial(_7B, _load(4000, 200, 3, 15)),
    "7b.stories": Trial(_7B, _load(128, 400, 2, 80)),
    "14b.chat": Trial(_14B, _load(800, 100, 1.5, 25)),
    "14b.stories": Trial(_14B, _load(200, 200, 4, 55)),
    "fp8.documents": Trial(_FP8, _load(3000, 100, 1.5, 20)),
    "1.5b.documents": Trial(_SMALL, _load(1500, 100, 0.7, 40)),
    "1.5b.stories": Trial(_SMALL, _load(100, 200, 2, 70)),
    "spread.stories": Trial(_SPREAD, _load(100, 200, 2, 70)),
}
