import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.replay.checking import Replay
from tools.convert.project import ConversionError, Level, grid, write_project
from tools.convert.prove import prove


def board(number, score, token="."):
    root = {"type": "MatchBoard", "moves": 3, "grid": grid([[token] * 6] * 6)}
    return Level(number, root, {"goal": {"type": "ScoreGoal", "score": score}})


def test_a_win_is_kept_as_a_replay_and_a_hopeless_level_is_reported(tmp_path):
    write_project(tmp_path, "Two", [board(1, 60), board(2, 10_000_000)], {})
    wins = dict(prove(tmp_path, runs=3))
    assert wins["levels/level_001.scene.toml"].attempts == 1
    assert wins["levels/level_002.scene.toml"] is None
    (replay,) = (tmp_path / "replays").iterdir()
    assert replay.name == "level_001.replay.toml"
    assert Replay(replay).warnings == []


def test_a_project_with_an_error_is_refused(tmp_path):
    write_project(tmp_path, "Bad", [board(1, 60, "r:unknown")], {})
    with pytest.raises(OfrendaError, match="unknown"):
        list(prove(tmp_path))


def test_a_folder_that_holds_files_is_left_alone(tmp_path):
    (tmp_path / "project.toml").write_text("mine")
    with pytest.raises(ConversionError, match="not an empty folder"):
        write_project(tmp_path, "Two", [board(1, 60)], {})
    assert (tmp_path / "project.toml").read_text() == "mine"
