"""`ofrenda explore`: its files are replays that `ofrenda replay` passes."""

import json

import pytest
from click.testing import CliRunner

from ofrenda.kinds.world.rules.player import Player
from ofrenda_editor.cli import main
from tests.explore.support import write_game
from tests.game.support import edit


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_game(tmp_path / "game")


def ofrenda(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def json_lines(*arguments, status=0):
    return list(map(json.loads, ofrenda(*arguments, "--json", status=status).splitlines()))


@pytest.mark.parametrize(("folder", "options"), [("out", []), ("game/replays", ["--inputs-only"])])
def test_it_records_the_whole_game_and_each_level(game, folder, options, tmp_path):
    ofrenda("explore", "game", "-o", folder, "--levels", *options)
    files = sorted((tmp_path / folder).iterdir())
    assert [file.name for file in files] == [f"{name}.replay.toml" for name in ("board", "level-locks", "whole_game")]
    outcomes = [(line["ok"], line["outcome"]) for line in json_lines("replay", folder)]
    assert outcomes == [(True, "won"), (True, "playing"), (True, "won")]
    assert [" hash " in file.read_text() for file in files] == [not options] * 3
    edit(game / "level.scene.toml", 'requires = "llave_oro"', "")
    assert "`saw(exit_locked:end)` does not hold" in ofrenda("replay", files[1], "--project", "game", status=1)


def test_a_fault_sets_the_status_and_its_replay_ends_with_the_reason(game, tmp_path):
    edit(game / "level.scene.toml", 'reward = ["llave_oro"]', "")
    [line] = json_lines("explore", "game", "-o", "out", status=1)
    assert (line["kind"], line["node"]) == ("stuck", "end")
    assert f"{line['ticks']} note {line['message']}" in (tmp_path / "out/whole_game-stuck-1.replay.toml").read_text()
    assert json_lines("replay", line["file"])[0]["events"][-1]["type"] == "exit_locked"


def test_the_replay_of_a_crash_crashes(game, monkeypatch):
    monkeypatch.setattr(Player, "next_hero", lambda player: {}["nobody"])
    assert "KeyError('nobody')" in ofrenda("explore", "game", "-o", "out", "--monkey", status=1)
    result = CliRunner().invoke(main, ["replay", "out/whole_game-crash-1.replay.toml"])
    assert (result.exit_code != 0, "KeyError('nobody')" in result.output) == (True, True)


def test_bad_input_is_refused_by_name(game):
    assert "Name a folder" in ofrenda("explore", "game", "-o", "game/project.toml", status=2)
    edit(game / "level.scene.toml", '"Altar"', '"Alter"')
    assert "level.scene.toml:" in ofrenda("explore", "game", "-o", "out", status=2)
