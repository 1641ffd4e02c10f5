import subprocess
import sys

from ofrenda_editor.commands import COMMANDS
from tests.support import ROOT, board_text
from tools.monkey.faults import FaultLog


def test_the_monkey_fires_every_command_and_nothing_goes_wrong(qapp):
    """In a process of its own, since it changes the language, the keys and the exception hooks."""
    command = [sys.executable, "-m", "tools.monkey", "--seed", "1", "--steps", "40"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"{len(COMMANDS)} of {len(COMMANDS)} commands fired" in run.stdout


def test_a_saved_scene_that_does_not_load_is_a_fault(tmp_path):
    load_errors = FaultLog()
    (tmp_path / "good.scene.toml").write_text(board_text(". . .\n. . .\n. . ."))
    load_errors.check_saved_scenes(tmp_path)
    assert not load_errors.counts
    (tmp_path / "bad.scene.toml").write_text('format = 1\ntype = "Nothing"\n')
    load_errors.check_saved_scenes(tmp_path)
    assert [fault.partition(":")[0] for fault in load_errors.counts] == ["A saved scene does not load"]
