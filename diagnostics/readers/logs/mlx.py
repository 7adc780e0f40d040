"""Reads mlx-lm: the figures of `generate` and `benchmark`, and the log of its server.

Example:

    2026-03-01 12:00:04,000 - INFO - Prompt processing progress: 2048/4096
    2026-03-01 12:00:08,000 - INFO - Prompt processing progress: 4096/4096

gives `request.prompt_tokens = 4096` and `first_token.seconds = 8`.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise

from diagnostics.readers.line_patterns import Found, Output
from diagnostics.readers.logs.traffic import Run, answer_readings, prompt_readings
from kb.language.evidence import Reading
from kb.language.patterns import regex
from kb.schema.facts import Value

CLOCK = regex(r"(\d\d):(\d\d):(\d\d),(\d{3}) - INFO")
LONG_PROMPT = 2000  # tokens
ONE_MORE_TURN = 1.1  # a conversation grows by at most this factor
TURNS = 3
MLX: dict[str, Value | None] = {"engine": "other", "engine.name": "mlx"}


def read(log: Output) -> Iterator[Reading]:
    yield from _generate(log)
    yield from _benchmark(log)
    yield from _server(log)
    if warning := log.last("Generating with a model that requires {} MB which is close to the maximum"):
        yield from warning.says(MLX | {"pattern.ram_full": True})


def _generate(log: Output) -> Iterator[Reading]:
    """The rates of a batch are totals over an unknown number of prompts."""
    prompts, answers = (
        [
            Run(found, found.number(2), found.number(1))
            for found in log.all(f"{part}: {{}} tokens, {{}} tokens-per-sec", most=50)
            if "[batch_generate]" not in found.before
        ]
        for part in ("Prompt", "Generation")
    )
    for run in (answers + prompts)[:1]:
        yield from run.found.says(MLX)
    yield from answer_readings(answers)
    yield from prompt_readings(prompts)


def _benchmark(log: Output) -> Iterator[Reading]:
    if not (rates := log.last("prompt_tps={}, generation_tps={}, peak_memory=")):
        return
    sizes = log.last("Timing with prompt_tokens={}, generation_tokens={}, batch_size={}")
    prompt, answer, batch = (sizes.number(1), sizes.number(2), sizes.number(3) or 1) if sizes else (None, None, 1)
    yield from rates.says(MLX | {"request.concurrency": batch if batch > 1 else None})
    yield from answer_readings([Run(rates, rates.number(2) / batch, answer)])
    yield from prompt_readings([Run(rates, rates.number(1), prompt)])


def _server(log: Output) -> Iterator[Reading]:
    lines = log.all("INFO - Prompt processing progress: {}/{}", most=400)
    prompts = [list(steps) for _, steps in groupby(lines, key=lambda line: line.number(2))]
    if not prompts:
        return
    last, sizes = prompts[-1], [steps[0].number(2) for steps in prompts[-TURNS:]]
    yield from last[-1].says(MLX)
    yield from last[-1].says({"request.prompt_tokens": sizes[-1], "first_token.seconds": _seconds(last)})
    # The count leaves out what came from the cache, so a reused history shows as a short prompt.
    if len(sizes) == TURNS and all(LONG_PROMPT < old < new < ONE_MORE_TURN * old for old, new in pairwise(sizes)):
        yield from last[-1].says({"pattern.reprocesses_prompt": True})


def _seconds(steps: list[Found]) -> float | None:
    """The whole prompt, at the rate between its first line and its last."""
    start, end = (_time(step) for step in (steps[0], steps[-1]))
    tokens = steps[-1].number(1) - steps[0].number(1)
    if start is None or end is None or tokens <= 0 or end <= start:
        return None
    return (end - start) * steps[-1].number(2) / tokens


def _time(step: Found) -> float | None:
    clock = CLOCK.search(step.line)
    return int(clock[1]) * 3600 + int(clock[2]) * 60 + int(clock[3]) + int(clock[4]) / 1000 if clock else None
