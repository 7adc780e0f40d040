"""Reads which vector instructions the engine uses, and which the CPU offers.

Example:

    system_info: n_threads = 8 (n_threads_batch = 8) / 16 | CPU : SSE3 = 1 | LLAMAFILE = 1 | OPENMP = 1 | REPACK = 1 |

gives `build.vector_set = "none"`.
"""

from collections.abc import Iterator

from diagnostics.readers.line_patterns import Output
from kb.language.evidence import Reading
from kb.language.patterns import regex

FEATURE = regex(r"\b([A-Z][A-Z0-9_]{1,15}) ?= ?([01])\b")
SETS = {"AVX512": "avx2", "AVX2": "avx2", "AVX": "avx"} | dict.fromkeys(("NEON", "VSX", "VXE", "RISCV_V"), "other")
AFTER_THE_SETS = {"LLAMAFILE", "OPENMP", "REPACK", "ACCELERATE"}  # one of these shows that the line was not cut short
LIBRARIES = {"x64": "none", "sse42": "none", "sandybridge": "avx"}  # ggml's builds for older CPUs


def read(log: Output) -> Iterator[Reading]:
    if line := log.last("system_info:", "system info:", "msg=system ", "AVX = "):
        features = FEATURE.findall(line[0] + line.after[:2000])
        used = {name for name, value in features if value == "1"}
        # Older builds also list what they lack.
        is_whole = bool(used & AFTER_THE_SETS) or {("AVX2", "0"), ("NEON", "0")} <= set(features)
        widest = next((kind for name, kind in SETS.items() if name in used), "none")
        yield from line.says({"build.vector_set": widest if is_whole or widest in ("avx2", "other") else None})
    if library := log.last("loaded CPU backend from ...ggml-cpu-{text}."):
        yield from library.says({"build.vector_set": LIBRARIES.get(library[1])})
    if flags := log.last("fpu ...sse2"):  # lscpu or /proc/cpuinfo
        names = set(flags.after[:3000].split())
        # The kernel lists avx before lahf_lm. A line that was cut or wrapped earlier says nothing.
        lacks = "lahf_lm" in names and "avx" not in names
        yield from flags.says({"cpu.has_avx2": True if "avx2" in names else False if lacks else None})
