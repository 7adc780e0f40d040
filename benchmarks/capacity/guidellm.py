"""Runs GuideLLM 0.8 with the lengths of a load test."""

import json
import os
import secrets
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from agent.report.capacity import Load
from benchmarks.engine_faults.engines import OFFLINE, running

LIMIT_SECONDS = 400
TEMPLATE_TOKENS = 29  # Qwen's. Our length includes the chat template, and GuideLLM's does not


class Timing(NamedTuple):
    sent: float  # seconds after the first request of its run
    first_token: float
    speed: float


@dataclass(frozen=True)
class GuideLLM:
    program: str
    tokenizer: str
    url: str
    load: Load
    folder: Path

    def concurrent(self, runs: list[tuple[int, int]], body: dict[str, Any]) -> list[list[Timing]]:
        """For each count of streams and of requests, its own figures for each request, in the order of sending."""
        streams, counts = zip(*runs, strict=True)
        report = self._run(
            backend={"kind": "openai_http", "target": self.url, "extras": {"body": body}},
            profile={"kind": "concurrent", "streams": streams},
            constraint={"kind": "max_requests", "count": counts},
        )
        return [_timings(run["requests"]["successful"]) for run in report["benchmarks"]]

    def sweep_seconds(self, each: int) -> float:
        """Its ten steps, of `each` seconds. Its manual uses 30."""
        began = time.monotonic()
        self._run(
            backend={"kind": "openai_http", "target": self.url},
            profile={"kind": "sweep"},
            constraint={"kind": "max_duration", "seconds": each},
        )
        return time.monotonic() - began

    def _run(self, **options: dict[str, Any]) -> dict[str, Any]:
        path, load = self.folder / "guidellm.json", self.load
        lengths = {"prompt_tokens": load.prompt_tokens - TEMPLATE_TOKENS, "output_tokens": load.output_tokens}
        options |= {
            "data": {"kind": "synthetic_text", **lengths},
            "seed": {"kind": "static", "value": secrets.randbelow(10**9)},  # or a repeat would hit the prefix cache
            "tokenizer": {"kind": "huggingface_auto", "model": self.tokenizer},
            "output": {"kind": "json", "path": str(path)},
        }
        command = [self.program, "run", "--disable-console-interactive"]
        command += [word for name, value in options.items() for word in (f"--{name}", json.dumps(value))]
        with (
            path.with_suffix(".log").open("ab") as log,
            running(command, stdout=log, stderr=log, env=os.environ | OFFLINE) as process,
        ):
            if process.wait(LIMIT_SECONDS):
                raise subprocess.CalledProcessError(process.returncode, command)
        report = json.loads(path.read_bytes())
        path.unlink()  # it holds every prompt and answer
        return report


def _timings(requests: list[dict[str, Any]]) -> list[Timing]:
    starts = [one["info"]["timings"]["request_start"] for one in requests]
    return sorted(
        Timing(start - min(starts), one["time_to_first_token_ms"] / 1000, 1000 / one["inter_token_latency_ms"])
        for start, one in zip(starts, requests, strict=True)
    )
