"""The example plug-in, found through its entry point by the real command."""

import json
import os
import subprocess
import sys
import tomllib

import pytest

from tests.support import ROOT

EXAMPLE = ROOT / "docs/example-plugin"


@pytest.fixture
def ofrenda(tmp_path):
    """Lays out what an installer would, from the example's own `pyproject.toml`."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    info = tmp_path / "ofrenda_pinata-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    groups = project["entry-points"].items()
    lines = [line for group, named in groups for line in (f"[{group}]", *map(" = ".join, named.items()))]
    (info / "entry_points.txt").write_text("\n".join(lines))

    def run(*arguments, installed=True):
        paths = [tmp_path, EXAMPLE] * installed + sys.path
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths)), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [sys.executable, "-m", "ofrenda_editor", *map(str, arguments), "--json"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


def test_its_detector_power_node_and_bot_work_once_it_is_installed(ofrenda, tmp_path):
    scene = os.path.relpath(EXAMPLE / "demo/pinata.scene.toml", tmp_path)
    replay = tmp_path / "heap.replay.toml"
    replay.write_text(f"format = 1\nscene = '{scene}'\nseed = 1\ninputs = '0 swap 3,3 2,3'\n")
    events = ofrenda("replay", replay)[0]["events"]
    assert events[1]["pattern"] == "heap"
    assert next(event["token"] for event in events if event["type"] == "special_made") == "r:pinata"
    (result,) = ofrenda("playtest", EXAMPLE / "demo", "--bot", "lowest", "--runs", 20, "--jobs", 1)
    assert result["wins"] > 0


def test_without_it_the_project_says_what_is_missing(ofrenda):
    messages = " ".join(problem["message"] for problem in ofrenda("check", EXAMPLE / "demo", installed=False))
    assert all(name in messages for name in ("ofrenda-pinata", "RainbowGoal", "heap", "rarest_color"))
