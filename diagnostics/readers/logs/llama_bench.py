"""Reads llama-bench's table and JSON.

Example:

    | model         |     size | params | backend | ngl |  test |          t/s |
    | llama 8B Q4_0 | 4.33 GiB | 8.03 B | CUDA    |  99 | tg128 | 42.50 ± 0.10 |

gives `speed.logged = 42.5` and `build.backend = "cuda"`.
"""

import re
from collections.abc import Iterator

from diagnostics.readers.line_patterns import GB, Found, Output, says, to_gb, to_number
from diagnostics.readers.logs.llama_model import file_facts, format_in
from diagnostics.readers.logs.llama_placement import backend_of
from diagnostics.readers.logs.traffic import FEWEST_PROMPT_TOKENS
from kb.language.evidence import Reading
from kb.language.patterns import regex
from kb.schema.facts import Value

TEST = regex(r"(pp|tg) ?(\d{1,7})(?: ?@ ?d(\d{1,7}))?")
MIXTURE = regex(r"\dB[.-]A(\d{1,3}(?:\.\d)?)B\b")  # 30B.A3B
FIRST_COLUMNS = ("model", "size", "params", "backend")
MAX_ROWS = 200

Row = dict[str, str]


def read(log: Output) -> Iterator[Reading]:
    rows = [(line, row, test) for line, row in _rows(log) if (test := TEST.fullmatch(row.get("test", "")))]
    if not rows:
        yield from _json(log)
        return
    yield from says(rows[-1][0], {"engine": "llama.cpp"})
    # Rows of several models or settings are a comparison, and we cannot tell which row is the slow one.
    setups = {tuple(cell for name, cell in row.items() if name not in ("test", "t/s")) for _, row, _ in rows}
    for line, row, _ in rows[:1]:
        shared = {name: cell for name, cell in row.items() if all(other.get(name) == cell for _, other, _ in rows)}
        yield from says(line, _setup(shared))
    for line, row, test in rows if len(setups) == 1 else ():
        speed = to_number(row.get("t/s"))
        if test[1] == "tg":
            depth = to_number(test[3])
            yield from says(
                line, {"speed.logged": speed, "request.prompt_tokens": depth if _is_only(rows, "tg") else None}
            )
        elif int(test[2]) >= FEWEST_PROMPT_TOKENS:
            yield from says(line, {"speed.prompt": speed})


def _is_only(rows: list[tuple[str, Row, re.Match[str]]], kind: str) -> bool:
    return sum(test[1] == kind for _, _, test in rows) == 1


def _rows(log: Output) -> Iterator[tuple[str, Row]]:
    """The columns depend on the options, so the header names them. Without it, we know only the first and last."""
    for found in log.all(" ± {} |", most=MAX_ROWS):
        line = log.text[max(0, found.position - 500) : found.match.end()].rpartition("\n")[2]
        cells = _cells(line)
        header = log.between(found.position - 100_000, found.position).last("t/s |")
        names = (
            _cells(log.text[max(0, header.position - 500) : header.match.end()].rpartition("\n")[2]) if header else []
        )
        if len(names) == len(cells):
            yield line, dict(zip(names, cells, strict=True))
        elif len(cells) >= 2:
            first = dict(zip(FIRST_COLUMNS, cells, strict=False)) if len(cells) >= 6 else {}
            yield line, first | {"test": cells[-2], "t/s": cells[-1]}


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip().strip("|").split("|")]


def _setup(row: Row) -> dict[str, Value | None]:
    """The model column gives no name, only the architecture and a size class, such as "llama 256M" for a 135M."""
    parameters, mixture = row.get("params", ""), MIXTURE.search(row.get("model", ""))
    return _backend(row.get("backend")) | {
        "format.name": format_in(row.get("model", "")),
        "weights.loaded_gb": to_gb(row.get("size")),
        "shape.params_b": (to_number(parameters) or 0) / (1000 if parameters.endswith("M") else 1) or None,
        "shape.active_params_b": to_number(mixture[1]) if mixture else None,
        "layers.requested": to_number(row.get("ngl")),
        "threads.count": to_number(row.get("threads")),
        "attention.backend": {"1": "flash", "0": "eager"}.get(row.get("fa", "")),
        "cache.key_type": row.get("type_k"),
        "cache.value_type": row.get("type_v"),
        "cache.on_gpu": False if row.get("nkvo") == "1" else None,
    }


def _backend(names: str | None) -> dict[str, Value | None]:
    if not names:
        return {}
    gpu = next(filter(None, map(backend_of, names.split(","))), None)
    if gpu:
        return {"build.backend": gpu, "build.has_gpu": True}
    return {"build.backend": "cpu", "build.has_gpu": False} if set(names.split(",")) <= {"CPU", "BLAS"} else {}


def _json(log: Output) -> Iterator[Reading]:
    results = log.all('"avg_ts": {}', most=MAX_ROWS)
    if not results:
        return
    yield from results[-1].says({"engine": "llama.cpp"})
    if backends := log.last('"backends": "{text}"'):
        yield from backends.says(_backend(backends[1]))
    if gpu := log.last('"gpu_info": "{text}"'):
        yield from gpu.says({"gpu.name": gpu[1].partition(",")[0]})
    tests = [(result, log.between(0, result.position)) for result in results]
    answers = [(result, test) for result, test in tests if test.number('"n_prompt": {}') == 0]
    if len(answers) == 1:
        yield from _json_answer(*answers[0])


def _json_answer(result: Found, test: Output) -> Iterator[Reading]:
    yield from result.says({"speed.logged": result.number()})
    if model := test.last('"model_filename": "{text}"'):
        yield from file_facts(model, model[1])
    if size := test.last('"model_size": {}, "model_n_params": {}'):
        yield from size.says({"weights.loaded_gb": size.number(1) / GB, "shape.params_b": size.number(2) / 1e9})
