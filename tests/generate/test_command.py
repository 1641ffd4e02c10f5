import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from ofrenda.game.opening import open_path
from ofrenda_editor.analysis.checks import check
from ofrenda_editor.analysis.playtest import generation
from ofrenda_editor.analysis.playtest.executors import InlineExecutor
from ofrenda_editor.analysis.playtest.results import Estimate
from ofrenda_editor.analysis.playtest.tuning import TuningResult
from ofrenda_editor.cli import main
from ofrenda_editor.cli.bot_options import RunOptions
from ofrenda_editor.cli.generating import generation_like
from tests.generate.support import tune_roughly
from tests.playtest.support import collect_goal_board, grid
from tests.support import node_text, world_text


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    tune_roughly(monkeypatch)
    monkeypatch.chdir(tmp_path)
    Path("project.toml").write_text('format = 1\nmain_scene = "example.scene.toml"\n')
    Path("example.scene.toml").write_text(collect_goal_board())


def ofrenda(*arguments, status=0):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == status, result.output
    return result


def generate(*options, into="new", status=0):
    usual = ("--count", "2", "--win-rate", "60", "--jobs", "1", "--into", into)
    return ofrenda("generate", "example.scene.toml", *usual, *options, status=status)


def files_in(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def test_boards_are_tuned_and_the_same_whatever_plays_them():
    lines = [json.loads(line) for line in generate("--json").stdout.splitlines()]
    assert check(open_path(Path())) == []
    for line in lines:
        played = json.loads(ofrenda("playtest", line["file"], "--runs", "40", "--jobs", "1", "--json").stdout)
        assert (played["moves"], played["target"]) == (line["moves"], 0.6)
        assert played["win_rate"] == pytest.approx(0.6, abs=0.3)
        assert f"three_stars = {line['stars'][2]}\n" in Path(line["file"]).read_text()
    alone = files_in("new")
    Path("new").rename(".aside")
    generate("--jobs", "2")
    assert sorted(alone) == ["level_01.scene.toml", "level_02.scene.toml"]
    assert files_in("new") == alone


def test_boards_outside_the_project_stand_alone_or_say_that_they_cannot(tmp_path_factory):
    Path("data").mkdir()
    Path("data/boosters.toml").write_text("format = 1\n[mallet]\n")
    Path("example.scene.toml").write_text("boosters = { mallet = 1 }\n" + collect_goal_board())
    outside = tmp_path_factory.mktemp("outside")
    assert generate("--count", "1", into=str(outside)).stderr == ""
    assert check(open_path(outside / "level_01.scene.toml")) == []

    Path("data/blockers.toml").write_text("format = 1\n[crate]\n")
    crates = grid(lambda x, y: "crate" if y == 6 else ".")
    layer = node_text("crates", "BlockerLayer") + f"grid = '''\n{crates}\n'''\n"
    Path("example.scene.toml").write_text(collect_goal_board() + layer)
    assert "need the data tables" in generate("--count", "1", into=str(outside)).stderr


@pytest.mark.parametrize(("wins", "is_checked_again"), [(180, False), (191, True), (200, False)])
def test_only_a_rate_that_may_or_may_not_be_near_enough_is_checked_again(monkeypatch, wins, is_checked_again):
    def tune(job, target, limits):
        yield from ()
        return TuningResult(target, True, (), (), 1, Estimate(0, 0), Estimate(wins, 300), (), 300, [])

    monkeypatch.setattr(generation, "tune", tune)
    monkeypatch.setattr(generation, "NEAR_ENOUGH", 0.05)
    monkeypatch.setattr(generation, "ATTEMPTS", 1)
    options = RunOptions(0, False, 1, None, "greedy")
    making = generation_like(Path("example.scene.toml"), 1, 60, Path("new"), frozenset(), options)
    (commission,) = making.run(InlineExecutor())
    assert (commission.tuned.check.runs, commission.is_met) == (300 + 300 * is_checked_again, wins == 180)


def test_a_file_that_is_there_is_passed_over():
    Path("new").mkdir()
    Path("new/Level_01.scene.toml").write_text("mine")
    generate("--count", "1")
    assert sorted(files_in("new")) == ["Level_01.scene.toml", "level_02.scene.toml"]


def test_a_target_that_is_missed_says_how_near_it_came_and_writes_nothing(monkeypatch):
    monkeypatch.setattr(generation, "ATTEMPTS", 2)
    monkeypatch.setattr(generation, "NEAR_ENOUGH", -1)
    assert "Not written. 60 % cannot be met: the nearest is" in generate("--count", "1", status=1).stderr
    assert not Path("new").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--pin", "9,1"), "9,1 is outside the board"),
        (("--pin", "middle"), "`middle` is neither a cell"),
        (("--bot", "nobody"), "No bot called `nobody`"),
        (("--into", "project.toml"), "project.toml"),
        (("--count", "0"), "--count"),
    ],
)
def test_bad_options_are_named(options, words):
    assert words in generate(*options, status=2).stderr


def test_the_example_must_be_a_board():
    Path("example.scene.toml").write_text(world_text("... ..."))
    assert "example.scene.toml" in generate(status=2).stderr
    assert "Only boards can be generated" in ofrenda("generate", ".", "--into", "new", status=2).stderr
