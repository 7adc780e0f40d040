"""Reads what Ollama's command line and API answer: `ollama ps`, `ollama run --verbose`, and the same as JSON.

Example:

    NAME         ID              SIZE     PROCESSOR          UNTIL
    qwen3:14b    bdbd181c33f2    12 GB    15%/85% CPU/GPU    4 minutes from now

gives `weights.gpu_percent = 85`.
"""

import re
from collections.abc import Iterator

from diagnostics.readers.line_patterns import GB, Found, Output, to_gb, to_seconds
from diagnostics.readers.logs.llama_placement import placed
from diagnostics.readers.logs.traffic import Run, answer_readings, prompt_readings
from diagnostics.readers.printed_names import model_name
from kb.language.evidence import Reading
from kb.language.patterns import regex

OLLAMA = {"engine": "ollama", "engine.name": "ollama"}
ROW_START = regex(r"(?:(?<!\S)(\S+:\S+)\s+(?:[0-9a-f]{12}\s+)?)?(?<![\d.])(\d{1,4}(?:\.\d)? ?[MG]B)\s+$")
CPU_SHARE = regex(r"(?<!\d)(\d{1,3}) ?$")
PS_FOLLOWS = regex(r"(?i)[\"'`”]? (?:in|on|from|under|according to) [\"'`“]?ollama ps")
LOAD_WORDS = regex(r"(?i) ?(?:util|usage|load|use|busy|占用|利用|使用)")


def read(log: Output) -> Iterator[Reading]:
    if version := log.last("ollama version is {word}"):
        yield from version.says({**OLLAMA, "engine.version": None if version[1] == "0.0.0" else version[1]})
    yield from _loaded_models(log)
    if log.has("eval rate:", "eval_duration"):
        yield from _timings(log)
    loaded = log.last('"size": {}, "digest"')
    if loaded and loaded.number() and (vram := log.between(loaded.position, log.end).last('"size_vram": {}')):
        yield from _placed(vram, min(100, 100 * vram.number() / loaded.number()))
        yield from vram.says({"memory.needed_gb": loaded.number() / GB})


def _placed(line: Found, gpu_percent: float) -> Iterator[Reading]:
    """This is Ollama's plan. It says 100% even if the runner lost the GPU, so it does not prove GPU use."""
    yield from line.says({**OLLAMA, "weights.gpu_percent": gpu_percent})
    if gpu_percent < 100:
        yield from placed(line, gpu_percent)


def _loaded_models(log: Output) -> Iterator[Reading]:
    """Of several rows, the one with the least on the GPU is what a complaint is about."""
    rows = [
        (found, percent)
        for found in log.all("%/{}% CPU/GPU", "100% GPU", "100% CPU", most=50)
        if (percent := _gpu_percent(found)) is not None and not re.search(r"embed|bge-|minilm", found.before)
    ]
    if not rows:
        return
    found, percent = min(reversed(rows), key=lambda row: row[1])
    yield from _placed(found, percent)
    if start := ROW_START.search(CPU_SHARE.sub("", found.before) if "/" in found[0] else found.before):
        yield from found.says(
            {"model.name": start[1] if model_name(start[1]) else None, "memory.needed_gb": to_gb(start[2])}
        )
        if context := re.match(r"\s+(\d{3,8})\s+(?:\d|[A-Z])", found.after[:60]):
            yield from found.says({"context.size": int(context[1])})


def _gpu_percent(found: Found) -> float | None:
    """The column gives the CPU's share first. In a sentence, "100% GPU" is more often a load than a placement."""
    if "/" in found[0]:
        cpu = CPU_SHARE.search(found.before)
        return found.number() if cpu and abs(int(cpu[1]) + found.number() - 100) <= 1 else None
    is_named = "ollama ps" in found.before[-40:].lower() or PS_FOLLOWS.match(found.after[:40])
    is_quoted = is_named and not LOAD_WORDS.match(found.after[:20])
    is_row = ROW_START.search(found.before) and not LOAD_WORDS.match(found.after[:20])
    return (100 if found[0].endswith("GPU") else 0) if is_row or is_quoted else None


def _timings(log: Output) -> Iterator[Reading]:
    answers: list[Run] = []
    prompts: list[Run] = []
    for found in log.all("eval rate: {} tokens/s", most=50):
        is_prompt = found.before.rstrip().endswith("prompt")
        counts = log.between(found.position - 130, found.position).all("eval count: {}")
        own = [count.number() for count in counts if count.before.rstrip().endswith("prompt") == is_prompt]
        (prompts if is_prompt else answers).append(Run(found, found.number(), own[-1] if own else None))
    for runs, key in ((answers, "eval"), (prompts, "prompt_eval")):
        for found in log.all(f'"{key}_count": {{}}, "{key}_duration": {{}}', most=50):
            runs.append(Run(found, 1e9 * found.number(1) / found.number(2) if found.number(2) else 0, found.number(1)))
    for run in (answers + prompts)[:1]:
        yield from run.found.says({**OLLAMA})
    yield from answer_readings(answers)
    yield from prompt_readings(prompts)
    if loading := log.last("load duration: {word}"):
        yield from loading.says({"time.load_seconds": to_seconds(loading[1])})
    elif loading := log.last('"load_duration": {}'):
        yield from loading.says({"time.load_seconds": loading.number() / 1e9})
