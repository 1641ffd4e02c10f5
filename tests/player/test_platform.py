"""The game needs nothing of the desktop but what a platform gives it."""

import subprocess
import sys
from pathlib import Path

WITHOUT_THE_DESKTOP = """
import runpy, sys
sys.modules.update(dict.fromkeys(["PySide6", "shiboken6", "miniaudio", "platformdirs", "ofrenda.platforms"]))
runpy.run_module("tests.player.without_qt", run_name="__main__")
"""


def test_the_whole_game_plays_on_another_platform_and_leaves_the_disk_alone(tmp_path, home):
    command = [sys.executable, "-c", WITHOUT_THE_DESKTOP, tmp_path]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("played\n", ""), done.stderr
    assert not home.exists()
