"""Any text gives a result or a clear message: never a traceback, a hang or a control character.

STUDYTOOL_FUZZ_SECONDS=60 gives each target that long, and STUDYTOOL_FUZZ_SEED other inputs.
Add -s to see how many inputs were run, and the slowest.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from fuzz.targets import TARGETS

pytest.importorskip("resource")


@pytest.mark.parametrize("target", TARGETS)
def test_no_input_breaks_it(target, home):
    home.mkdir()
    seed, seconds = (os.environ.get(f"STUDYTOOL_FUZZ_{name}", "0") for name in ("SEED", "SECONDS"))
    child = subprocess.run(
        [sys.executable, "-m", "fuzz.harness", target, seed, seconds],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
        timeout=600 + 10 * float(seconds),  # for a hang in C, which no signal handler can end
    )
    assert child.returncode == 0, child.stderr
    print(child.stdout)
    assert json.loads(child.stdout)["faults"] == {}
