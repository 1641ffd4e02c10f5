import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT
from tests.xserver import xvfb


@pytest.mark.skipif(
    not (os.environ.get("CI") or (shutil.which("Xvfb") and shutil.which("xdotool"))), reason="needs X11"
)
def test_a_level_is_painted_previewed_exported_and_won_with_a_real_mouse_and_keys(tmp_path):
    with xvfb() as environment:
        command = [sys.executable, "-m", "tests.journey", tmp_path]
        done = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True, timeout=240)
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (0, "You won!\nGems: 3\n", False), done.stderr
