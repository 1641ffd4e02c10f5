import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from ofrenda_editor.cli import main, tuning
from tests.bubbles.support import puzzle
from tests.playtest.support import collect_goal_board
from tests.playtest.test_command import distributed, local_cluster  # noqa: F401
from tests.support import full_rows

QUICK = ("--effort", "30", "--jobs", "1")


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("project.toml").write_text("# Ours\nformat = 1\nfirst_win_rate = 70\n")
    Path("a.scene.toml").write_text("# Keep me\n" + collect_goal_board(15, moves=2))
    Path("b.scene.toml").write_text(collect_goal_board(15, moves=20, target_win_rate=30))


def run(*arguments, status=0):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == status, result.output
    return result


def rows(*arguments, status=0):
    return [json.loads(line) for line in run(*arguments, "--json", status=status).stdout.splitlines()]


def files():
    return {path: path.read_bytes() for path in Path().glob("*.toml")}


def test_tune_lists_the_changes_and_makes_them_only_when_asked():
    before = files()
    listed = rows("tune", ".", "a.scene.toml", *QUICK)
    assert [(row["file"], row["target"], row["met"]) for row in listed] == [
        ("a.scene.toml", 0.7, True),
        ("b.scene.toml", 0.3, True),
    ]
    moves = listed[0]["moves"]
    assert listed[0]["changes"][0] == {"node": None, "key": "moves", "old": 2, "new": moves}
    assert files() == before
    assert "Changed 2 levels." in run("tune", ".", "--apply", *QUICK).stdout
    assert Path("a.scene.toml").read_text().startswith("# Keep me\n")
    assert [row["moves"] for row in rows("playtest", ".", "--runs", "1", "--jobs", "1")] == [moves, listed[1]["moves"]]


def test_a_target_that_cannot_be_met_says_how_near_it_came_and_changes_nothing_unasked():
    before = files()
    narrow = ("a.scene.toml", "--win-rate", "99", "--most-moves", "4", "--goals", "0", "--supply", "0", "--no-stars")
    result = run("tune", *narrow, "--apply", *QUICK, status=1)
    assert "a.scene.toml: error: 99 % cannot be met: the nearest is " in result.stderr
    assert "It would take: Moves 2 → 4." in result.stderr
    assert files() == before
    run("tune", *narrow, "--apply", "--nearest", *QUICK, status=1)
    assert files()[Path("a.scene.toml")] == before[Path("a.scene.toml")].replace(b"moves = 2", b"moves = 4")


def test_a_broken_level_and_one_that_changes_meanwhile_are_left_and_the_rest_are_tuned(monkeypatch):
    Path("c.scene.toml").write_text('format = 1\ntype = "MatchBoard"\nmoves = "many"\n')
    edited = collect_goal_board(9)
    monkeypatch.setattr(tuning.TuneCommand, "_report", lambda *_: Path("b.scene.toml").write_text(edited))
    result = run("tune", ".", "--apply", *QUICK, status=2)
    assert "c.scene.toml:3" in result.stderr
    assert "b.scene.toml: error: It has changed since it was tuned." in result.stderr
    assert ("Changed 1 level." in result.stdout, Path("b.scene.toml").read_text()) == (True, edited)


def test_processes_and_a_cluster_give_the_same_results(distributed):  # noqa: F811
    arguments = ("tune", ".", "--effort", "10")
    alone = rows(*arguments, "--jobs", "1")
    assert rows(*arguments, "--jobs", "2") == alone
    with local_cluster(distributed, 1) as local:
        assert rows(*arguments, "--scheduler", local.scheduler_address) == alone


def test_explain_rates_skill_boosters_and_edits():
    Path("a.scene.toml").write_text(collect_goal_board(14, moves=4))
    (found,) = rows("explain", "a.scene.toml", "--effort", "100", "--jobs", "1")
    casual, expert = found["casual"]["win_rate"], found["expert"]["win_rate"]
    assert 0 < found["skill"] == pytest.approx((expert - casual) / (1 - casual))
    boosters = {each["id"]: each for each in found["boosters"]}
    assert set(boosters) == {"hammer", "glove", "shuffle", "extra_moves"}
    assert 3 < boosters["extra_moves"]["moves"] <= 5
    assert boosters["extra_moves"]["change"] > boosters["glove"]["change"] > boosters["glove"]["margin"]
    edits = {each["text"]: each["change"] for each in found["edits"]}
    assert edits["Colours 5 → 4"] > 0 > edits["Colours 5 → 6"]
    assert list(edits.values()) == sorted(edits.values(), key=abs, reverse=True)


def test_a_bubble_field_is_explained_without_boosters_and_alike_in_any_number_of_processes():
    Path("a.scene.toml").write_text(puzzle(full_rows(2, 6), ("CeilingGoal", {"count": 4}), shots=4, colors=3, rows=8))
    text = run("explain", "a.scene.toml", *QUICK).stdout
    assert run("explain", "a.scene.toml", *QUICK, "--jobs", "2").stdout == text
    assert ("Expert: " in text, "Colours 3 → 2" in text, "booster" in text) == (True, True, False)


def test_targets_lists_each_levels_and_sets_the_curve():
    Path("c.scene.toml").write_text(collect_goal_board())
    assert [(row["target"], row["own"]) for row in rows("targets", ".")] == [(0.7, False), (0.3, True), (0.4, False)]
    teeth = rows("targets", ".", "--line", "60-60", "--sawtooth", "3:20")
    assert [row["target"] for row in teeth] == [0.7, 0.3, 0.5]
    assert run("targets", ".", "--points", "1:95, 3:15").stdout.splitlines()[1:] == [
        "2. b.scene.toml: 30 % (its own)",
        "3. c.scene.toml: 15 %",
    ]
    assert Path("project.toml").read_text().startswith("# Ours\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("targets . --line 90", "Write it as in 90-40."),
        ("targets . --line 90-40,30-20", "Write it as in 90-40."),
        ("targets . --sawtooth 1:30", "`tooth_levels` must be a whole number from 2"),
        ("targets . --points 1:101", "`win_rate` must be a whole number from 1 to 100"),
        ("targets . --points 1:50 --line 9-8", "not both"),
        ("tune . --win-rate 0", "--win-rate"),
        ("tune . --fewest-moves 9 --most-moves 8", "more than --most-moves"),
        ("tune . --nearest", "nothing without --apply"),
        ("tune . --bot nobody", "no bot called `nobody`"),
        ("explain missing.scene.toml", "missing.scene.toml"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(arguments, message):
    before = files()
    assert message in run(*arguments.split(), status=2).stderr
    assert files() == before
