"""The launcher behind `tpsdoctor` and `python -m tpsdoctor`."""

import atexit
import gc
import sys
from pathlib import Path

# New objects between two garbage collections. Loading the code and the rules makes many objects and little garbage.
START_OBJECTS, LATER_OBJECTS = 250_000, 50_000


def main() -> None:
    # Our packages have common names, so they must come before a user's own agent.py.
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    # httpx would import its own command line, and rich and pygments with it. It allows that import to fail.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    gc.set_threshold(START_OBJECTS)
    gc.callbacks.append(lambda _phase, _counts: gc.set_threshold(LATER_OBJECTS))
    atexit.register(gc.freeze)  # no last collection
    from tpsdoctor.commands import cli

    cli(prog_name="tpsdoctor")


if __name__ == "__main__":
    main()
