import subprocess
import sys

from tests.support import ROOT


def test_every_tool_imports():
    """Most are run only by hand, so nothing else would notice that a name they use has moved."""
    modules = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in ROOT.glob("tools/**/*.py")]
    run = subprocess.run(
        [sys.executable, "-c", f"import {', '.join(modules)}"], cwd=ROOT, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
