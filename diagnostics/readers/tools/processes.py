"""Sorts the processes on a card into the engine, the desktop and other programs.

Example:

    | Processes:                                                       |
    |    0   N/A  N/A      1201      C   llama-server          9000MiB |
    |    0   N/A  N/A      1377      C   python train.py       6000MiB |

gives `gpu.other_processes = 1`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from diagnostics.readers.line_patterns import says
from kb.language.evidence import Reading
from kb.language.patterns import regex

ENGINE = regex(r"(?i)vllm|sglang|llama|kobold|text-generation|lm.?studio|lmdeploy|ray::.*worker")
PYTHON = regex(r"(?i)python|pt_main_thread|uvicorn|gunicorn|not found|insufficient perm")
DESKTOP = regex(r"(?i)xorg|gnome|remote-desktop|nxnode|rustdesk|sunshine|todesk|mps-server|nvidia-|chrome|firefox")
OWN_HELPER_GB = 1  # an engine's other processes each hold a CUDA context of some hundred MB


@dataclass(frozen=True, slots=True)
class Process:
    card: int
    pid: str
    kind: str  # C computes, G draws, C+G is a desktop program on Windows
    name: str
    gb: float | None  # Windows does not tell
    line: str

    @property
    def is_engine(self) -> bool:
        return self.kind != "G" and ENGINE.search(self.name) is not None and not self.name.endswith("app.exe")

    @property
    def computes(self) -> bool:
        is_model = self.is_engine or (self.kind != "G" and PYTHON.search(self.name) is not None)
        return is_model or (self.kind in ("C", "M", "M+C") and not DESKTOP.search(self.name))


def neighbours(cards: Sequence[Sequence[Process]]) -> Iterator[Reading]:
    """The other programs, on the card that has the most of them."""
    computing = [list({one.pid: one for one in processes if one.computes}.values()) for processes in cards]
    if not (found := [(processes[0], _others(processes)) for processes in computing if processes]):
        return
    first, others = max(found, key=lambda card: len(card[1]))
    held = None if any(other.gb is None for other in others) else sum(other.gb or 0 for other in others)
    yield from says((others or [first])[0].line, {"gpu.other_processes": len(others), "gpu.other_vram_gb": held})


def _others(processes: list[Process]) -> list[Process]:
    own = max(processes, key=lambda process: (process.is_engine, process.gb or 0))
    return [process for process in processes if process is not own and not _may_be_helper(process)]


def _may_be_helper(process: Process) -> bool:
    return bool(process.is_engine or PYTHON.search(process.name)) and (process.gb or 0) < OWN_HELPER_GB
