"""What a quick command must not load. Its time is measured by benchmarks/production.py."""

import json
import subprocess
import sys

import pytest

from tests.engines.real import free_port

LIST_MODULES = """
import atexit, json, sys
from tpsdoctor.__main__ import main
atexit.register(lambda: print(json.dumps([name for name, module in sys.modules.items() if module])))
main()
"""


@pytest.mark.slow
def test_reading_prometheus_as_json_loads_no_probe_planner_or_terminal_library():
    arguments = ["check", "--json", "--prometheus", f"127.0.0.1:{free_port()}"]
    done = subprocess.run([sys.executable, "-c", LIST_MODULES, *arguments], capture_output=True, text=True)
    loaded = set(json.loads(done.stdout.splitlines()[-1]))
    assert {"httpx", "diagnostics.diagnose"} <= loaded
    assert not loaded & {"agent.check", "diagnostics.plan", "prometheus_client", "pynvml", "rich"}
