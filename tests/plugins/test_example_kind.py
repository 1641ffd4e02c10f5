"""The example kind of level, found through its entry points."""

import os
import subprocess
import sys

from tests.plugins.support import environment_with, json_lines
from tests.support import ROOT

EXAMPLE = ROOT / "docs/example-kind"


def test_once_installed_it_is_painted_checked_rendered_played_recorded_and_exported(tmp_path):
    """Those tests have a process of their own, so that no other test meets a fifth kind."""
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/plugins/with_sokoban.py"]
    done = subprocess.run(command, cwd=ROOT, env=environment_with(EXAMPLE, tmp_path), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_without_it_the_project_names_the_package_that_is_missing():
    assert "ofrenda-sokoban" in " ".join(each["message"] for each in json_lines(os.environ, "check", EXAMPLE / "demo"))
