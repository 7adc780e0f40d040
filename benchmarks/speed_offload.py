"""The accuracy of the figures for a setup as it is configured: with offload, on a CPU, and with speculation.

    python -m benchmarks.speed_offload [--each]

Needs benchmarks/requirements.txt. Each run is entered as an ordinary case, and its publisher is left out of the fit.
"""

import sys
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from benchmarks.speed_fit import Fits
from benchmarks.speed_runs import ConfiguredRun, configured_runs, healthy_runs
from diagnostics.speed import estimate, read_setup, simulate
from kb.catalogue import shipped
from kb.schema.facts import Value

Scored = tuple[ConfiguredRun, Mapping[str, Value]]
IN_RAM = ("moe-offload", "dense-offload", "cpu")


def _errors(scored: Sequence[Scored], fact: str, measured: Callable[[ConfiguredRun], float | None]) -> str:
    """A run that gets no figure counts as an error of 100%."""
    errors = [100 * abs(float(facts.get(fact, 0)) / value - 1) for run, facts in scored if (value := measured(run))]
    return "{:.0f} / {:.0f} ({})".format(*np.quantile(errors, [0.5, 0.9]), len(errors)) if errors else ""


def _in_range(scored: Sequence[Scored]) -> str:
    inside = [
        float(facts.get("speed.as_configured_low", 0)) <= run.speed <= float(facts.get("speed.as_configured_high", 0))
        for run, facts in scored
        if run.speed
    ]
    return f"{np.mean(inside):.0%}" if inside else ""


def print_table(scored: Sequence[Scored]) -> None:
    print("Error in percent: median / 90th percentile (runs). Each run counts once.")
    print(f"{'':<16}{'speed':>18}{'in range':>10}{'prompt':>18}{'VRAM':>18}")
    groups = {kind: (kind,) for kind in sorted({run.kind for run, _ in scored})} | {"offload or CPU": IN_RAM}
    for name, kinds in (groups | {"all": tuple(groups)}).items():
        part = [one for one in scored if one[0].kind in kinds]
        speed = _errors(part, "speed.as_configured", lambda run: run.speed)
        prompt = _errors(part, "prompt", lambda run: run.prompt_speed and run.prompt_speed[1])
        vram = _errors(part, "memory.vram_gb", lambda run: run.vram_gb)
        print(f"{name:<16}{speed:>18}{_in_range(part):>10}{prompt:>18}{vram:>18}")


def score(runs: Sequence[ConfiguredRun], fits: Fits) -> list[Scored]:
    scored: list[Scored] = []
    for run in runs:
        constants = fits.constants(without=run.publisher)
        facts = dict(estimate(run.facts, shipped(), constants).facts)
        if run.prompt_speed:
            reading = estimate(run.facts | {"request.prompt_tokens": run.prompt_speed[0]}, shipped(), constants)
            facts["prompt"] = reading.facts.get("speed.prompt_as_configured", 0)
        scored.append((run, facts))
    return scored


def print_cost(runs: Sequence[ConfiguredRun]) -> None:
    readings = [partial(read_setup, run.facts, shipped()) for run in runs]
    simulations = [partial(simulate, setup) for read in readings if (setup := read())]
    for name, calls in (("read_setup", readings), ("simulate", simulations)):
        began = time.process_time()
        for call in calls * 10:
            call()
        print(f"{name}: {(time.process_time() - began) / len(calls) / 10 * 1e6:.0f} microseconds of CPU time")


def main() -> None:
    runs = configured_runs()
    scored = score(runs, Fits(healthy_runs(), runs))
    if "--each" in sys.argv:
        for run, facts in scored:
            figures = (float(facts.get(name, 0)) for name in ("speed.as_configured", "prompt", "memory.vram_gb"))
            measured = (run.speed, run.prompt_speed and run.prompt_speed[1], run.vram_gb)
            pairs = (
                f"{ours:.3g}/{theirs:.3g}" if theirs else "-" for ours, theirs in zip(figures, measured, strict=True)
            )
            print(run.publisher[:12], run.facts["model.name"], *pairs, run.flags[:44])
    print_table(scored)
    print_cost(runs)


if __name__ == "__main__":
    main()
