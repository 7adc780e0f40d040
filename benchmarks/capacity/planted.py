"""Load tests of vLLM on a GPU, beside the estimate, `check --metrics` and GuideLLM.

python -m benchmarks.capacity.planted MODELS OUT '3b.*' '7b.*' --guidellm PROGRAM    # fits an H100
python -m benchmarks.capacity.planted MODELS OUT '14b.*' 'fp8.*' '1.5b.*' 'spread.*' --guidellm PROGRAM    # an H200

The patterns choose among the trials of trials.py, whose servers all start together. MODELS is a folder that
benchmarks.engine_faults.models has filled. Each result is a line of OUT/results.jsonl as soon as it is known.
The aims: each cause is first, the estimate is within 30%, percentiles are within 10% of GuideLLM's at the same
load, and the answer takes half the time of its sweep.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from agent.probes.stream import Reply
from agent.report.capacity import Load
from benchmarks.capacity import agreement
from benchmarks.capacity.guidellm import GuideLLM
from benchmarks.capacity.trials import TRIALS, Server
from benchmarks.engine_faults.engines import OFFLINE, Engine, clean_up_when_stopped, running
from tests.engines.real import free_port

SHARES = (0.05, 0.4, 0.95)  # of the measured capacity, for the comparison with GuideLLM
OVERLOAD = 2  # times the measured capacity, while `check` reads the metrics
WATCH_SECONDS = 10
SWEEP_STEP_SECONDS = 6


def start(server: Server, options: argparse.Namespace, stack: ExitStack) -> Engine:
    port = free_port()
    command = [*server.command(options.models), "--host", "127.0.0.1", "--port", str(port)]
    output = stack.enter_context((log := options.out / f"vllm-{port}.log").open("wb"))
    process = stack.enter_context(running(command, stdout=output, stderr=output, env=os.environ | OFFLINE))
    return Engine(process, f"http://127.0.0.1:{port}", log)


def tpsdoctor(name: str, settings: dict[str, object]) -> dict[str, Any]:
    command = [sys.executable, "-m", "tpsdoctor", name, "--json", *(f"--{k}={v}" for k, v in settings.items())]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL, check=False).stdout)


def first_cause(report: dict[str, Any]) -> str | None:
    return next((item["cause"] for item in report["checklist"]), None)


def measure(name: str, url: str, out: Path) -> dict[str, Any]:
    trial, load, began = TRIALS[name], TRIALS[name].load, time.monotonic()
    settings: dict[str, object] = {"url": url, "first-token": load.first_token_seconds, "min-speed": load.min_speed}
    settings |= {"prompt-tokens": load.prompt_tokens, "output-tokens": load.output_tokens}
    report = tpsdoctor("capacity", settings | {"seconds": 90, "save": out / f"{name}.json"})
    seconds, most = time.monotonic() - began, report["max_concurrency"]
    gpu = report["facts"].get("gpu.name", {}).get("value")
    return {
        "trial": name,
        "gpu": gpu,
        "planted": trial.cause,
        "named": first_cause(report),
        "limit": report["capacity"]["limit"],
        "measured": most,
        "exact": report["capacity"]["exact"],
        "estimate": gpu and trial.estimate(gpu),
        "seconds": round(seconds, 1),
    }


async def watch(url: str, model: str, load: Load, users: int, saved: Path) -> str | None:
    """The cause that `check --metrics` names while each user sends one request after another."""
    sender = await agreement.ready_sender(url, agreement.dialect(model), load)

    async def user() -> None:
        while True:
            await sender.send(Reply(load.output_tokens))

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(user()) for _ in range(users)]
        report = await asyncio.to_thread(tpsdoctor, "check", {"metrics": url, "seconds": WATCH_SECONDS, "save": saved})
        for task in tasks:
            task.cancel()
    return first_cause(report)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("models")
    parser.add_argument("out", type=Path)
    parser.add_argument("patterns", nargs="+", help=", ".join(TRIALS))
    parser.add_argument("--guidellm", help="its program; it is compared on the first trial")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    names = [name for pattern in options.patterns for name in TRIALS if fnmatch(name, pattern)]
    clean_up_when_stopped()

    def record(**result: Any) -> dict[str, Any]:
        print(line := json.dumps(result), flush=True)
        with (options.out / "results.jsonl").open("a") as file:
            print(line, file=file)
        return result

    with ExitStack() as stack:
        engines = {server: start(server, options, stack) for server in {TRIALS[name].server for name in names}}
        for engine in engines.values():
            engine.wait()
        urls = {name: engines[TRIALS[name].server].url for name in names}
        models = {name: f"{options.models}/{TRIALS[name].server.model}" for name in names}
        most = {name: record(**measure(name, urls[name], options.out))["measured"] or 1 for name in names}
        for name in names:
            if TRIALS[name].load == TRIALS["3b.chat"].load:
                users, saved = OVERLOAD * most[name], options.out / f"{name}.metrics.json"
                named = asyncio.run(watch(urls[name], models[name], TRIALS[name].load, users, saved))
                record(trial=name, users=users, named_from_metrics=named)
        if options.guidellm:
            name = names[0]
            peer = GuideLLM(options.guidellm, models[name], urls[name], TRIALS[name].load, options.out)
            record(trial=name, sweep_seconds=round(peer.sweep_seconds(SWEEP_STEP_SECONDS), 1))
            for way, rounds in agreement.compare(peer, models[name], [max(round(most[name] * s), 1) for s in SHARES]):
                (options.out / f"{way}.json").write_text(json.dumps(rounds))
                record(trial=name, way=way, streams=agreement.summary(rounds))


if __name__ == "__main__":
    main()
