"""Plants too few slots, too small a cache and plain overload in a real vLLM on the CPU. A real Prometheus scrapes it,
and `tpsdoctor check --prometheus` and vllm-doctor each read that Prometheus.

python -m benchmarks.production OUT     # starts vLLM twice, and saves its pages in OUT
python -m benchmarks.production         # the saved pages of the tests, loaded into a real Prometheus

The aims: each planted cause is first, the healthy server has no fault, and the answer is no slower than the peer's.
"""

import argparse
import asyncio
import gzip
import json
import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import httpx

from benchmarks.peers.installs import Program, install
from tests.engines.prometheus import holding, prometheus, recording
from tests.engines.real import vllm

RUNS = 3


class Tools(NamedTuple):
    """Each is installed with pip in an environment of its own, so both have their byte code."""

    ours: Program
    peer: Program


class Traffic(NamedTuple):
    prompt_tokens: int
    output_tokens: int
    stages: tuple[tuple[int, int], ...]  # users, and for how many seconds


# vLLM's flags, and the traffic that shows each cause. Short requests do not fill the second server's cache.
SERVERS = {
    "--max-num-seqs 4": {
        "healthy": Traffic(16, 12, ((2, 20),)),
        "concurrency-capped": Traffic(16, 12, ((16, 30),)),
    },
    "--num-gpu-blocks-override 80 --block-size 32": {
        "overloaded": Traffic(12, 12, ((1, 10), (24, 15), (56, 30))),
        "kv-cache-pressure": Traffic(250, 48, ((14, 60),)),
    },
}
Pages = list[tuple[float, str]]


async def record(url: str, traffic: Traffic, tools: Tools, planted: str, source: str) -> Pages:
    """Each user sends its next request when the last is answered. The tools run while the load lasts."""
    chance, pages, users = random.Random(planted), Pages(), list[asyncio.Task[None]]()
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=300) as client:

        async def user() -> None:
            while True:
                prompt = chance.choices(range(100, 20000), k=traffic.prompt_tokens)
                length = round(traffic.output_tokens * chance.uniform(0.6, 1.4))
                body = {"model": "smollm2", "prompt": prompt, "max_tokens": length, "ignore_eos": True}
                (await client.post("/v1/completions", json=body | {"temperature": 0})).raise_for_status()

        began = time.monotonic()
        for count, seconds in traffic.stages:
            users += [asyncio.create_task(user()) for _ in range(count - len(users))]
            until = time.monotonic() + seconds
            while time.monotonic() < until:
                lines = (await client.get("/metrics")).text.splitlines()
                kept = (line for line in lines if line.startswith("vllm:") and "_created{" not in line)
                pages.append((round(time.monotonic() - began, 2), "\n".join(kept)))
                await asyncio.sleep(2)
        await asyncio.to_thread(compare, planted, source, round(time.monotonic() - began), tools)
        for task in users:
            task.cancel()
        await asyncio.wait(users)
    return pages


def compare(planted: str, url: str, seconds: int, tools: Tools) -> None:
    ours = partial(tools.ours.run, "check", "--prometheus", url, "--window", f"{seconds}s")
    theirs = partial(tools.peer.run, "diagnose", url, "--since", f"{seconds}s")
    as_json = {"ours": partial(ours, "--json"), "peer": partial(theirs, "--output", "json", "--verbose")}
    report, found = (json.loads(run()) for run in as_json.values())
    result = {
        "planted": planted,
        "verdict": report["verdict"],
        "named": [item["cause"] for item in report["checklist"] if item["status"] != "possible"],
        "peer_named": [check["id"] for check in found["checks"] if check["finding"]],
        "json_seconds": median_seconds(as_json),
        "text_seconds": median_seconds({"ours": ours, "peer": theirs}),
    }
    print(json.dumps(result), flush=True)


def median_seconds(runs: dict[str, Callable[[], str]]) -> dict[str, float]:
    """The tools take turns, so that a change of load hits them alike."""
    times: dict[str, list[float]] = {name: [] for name in runs}
    for name in [*runs] * RUNS:
        began = time.perf_counter()
        runs[name]()
        times[name].append(time.perf_counter() - began)
    return {name: round(median(seconds), 2) for name, seconds in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path, nargs="?")
    parser.add_argument("--only", help="start only the server that shows this cause")
    options, tools = parser.parse_args(), Tools(install("tpsdoctor"), install("vllm-doctor"))
    for flags, plants in SERVERS.items():
        if options.only and options.only not in plants:
            continue
        if not options.out:
            for planted in plants:
                with holding({"engine": (pages := recording(planted))}) as url:
                    compare(planted, url, round(pages[-1][0]) + 2, tools)
            continue
        options.out.mkdir(parents=True, exist_ok=True)
        with vllm(*flags.split()) as server, prometheus(server.url) as url:
            warm_up = {"model": "smollm2", "prompt": "Hello", "max_tokens": 4}
            httpx.post(f"{server.url}/v1/completions", json=warm_up, trust_env=False, timeout=300)
            for planted, traffic in plants.items():
                pages = asyncio.run(record(server.url, traffic, tools, planted, url))
                (options.out / f"{planted}.json.gz").write_bytes(gzip.compress(json.dumps(pages).encode(), mtime=0))
                time.sleep(5)  # the cancelled requests leave


if __name__ == "__main__":
    main()
