"""What the first token should take: a figure for a stated prompt, or else the most that such work needs."""

from dataclasses import replace

from diagnostics.speed.constants import Constants
from diagnostics.speed.derived import Derived
from diagnostics.speed.forecast import without_faults
from diagnostics.speed.given import Given
from diagnostics.speed.simulation import Simulation, simulate
from diagnostics.speed.typical import PROMPTS, kind_of_work


def first_token_facts(healthy: Simulation, given: Given, constants: Constants) -> Derived:
    if given.number("first_token.seconds") is None or given.number("request.prompt_tokens") is not None:
        return {"first_token.expected": healthy.first_token_seconds}
    # The wait may be for a prompt of any length, so the figure for a short one says nothing about it.
    workload = replace(healthy.setup.workload, prompt_tokens=PROMPTS[kind_of_work(given)].high)
    longest = simulate(without_faults(replace(healthy.setup, workload=workload)), constants)
    return {"first_token.longest": longest.first_token_range.high}
