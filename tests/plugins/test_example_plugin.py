"""The example plug-in, found through its entry point by the real command."""

import os
from functools import partial

import pytest

from tests.plugins.support import environment_with, json_lines
from tests.support import ROOT

EXAMPLE = ROOT / "docs/example-plugin"


@pytest.fixture
def ofrenda(tmp_path):
    return partial(json_lines, environment_with(EXAMPLE, tmp_path))


def test_its_detector_power_node_and_bot_work_once_it_is_installed(ofrenda, tmp_path):
    scene = os.path.relpath(EXAMPLE / "demo/pinata.scene.toml", tmp_path)
    replay = tmp_path / "heap.replay.toml"
    replay.write_text(f"format = 1\nscene = '{scene}'\nseed = 1\ninputs = '0 swap 3,3 2,3'\n")
    events = ofrenda("replay", replay)[0]["events"]
    assert events[1]["pattern"] == "heap"
    assert next(event["token"] for event in events if event["type"] == "special_made") == "r:pinata"
    (result,) = ofrenda("playtest", EXAMPLE / "demo", "--bot", "lowest", "--runs", 20, "--jobs", 1)
    assert result["wins"] > 0


def test_without_it_the_project_says_what_is_missing():
    messages = " ".join(problem["message"] for problem in json_lines(os.environ, "check", EXAMPLE / "demo"))
    assert all(name in messages for name in ("ofrenda-pinata", "RainbowGoal", "heap", "rarest_color"))
