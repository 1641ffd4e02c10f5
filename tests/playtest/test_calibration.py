"""No real players' data is used here: the "people" are a bot whose settings the fit is not told."""

import json
from itertools import product
from pathlib import Path

import pytest
from click.testing import CliRunner

from ofrenda.game.opening import load_level, open_path
from ofrenda.game.run import Leave, Retry
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.campaign.level import Visit
from ofrenda.replay.steps import run_to_end
from ofrenda_editor.analysis.playtest.fitting import fit_settings
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.results import Estimate
from ofrenda_editor.cli import main
from ofrenda_editor.exchange.player_rates.reading import read_rates
from tests.campaign.support import MAP, WINNING_SWAP, write_game
from tests.game.support import edit, recorder_of
from tests.playtest.support import collect_goal_board, job_of, run_playtest
from tests.support import field_text, full_rows

COUNTS = (6, 8, 9, 11, 12, 14)
HIDDEN = {"bot_attention": 80, "bot_focus": 5}


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("boards").mkdir()
    Path("project.toml").write_text("format = 1\n# kept\n")
    for count in COUNTS:
        scene = collect_goal_board(count, moves=4, title=f'"Año {count}"')
        Path(f"boards/take{count}.scene.toml").write_text(scene, encoding="utf-8")


def run(*arguments, status=0):
    result = CliRunner().invoke(main, [*arguments, "--jobs", "1"])
    assert result.exit_code == status, result.output
    return result


def rates_of(data, encoding="utf-8"):
    Path("rates.csv").write_bytes(data.encode(encoding))
    return run_to_end(read_rates(Path("rates.csv"), open_path(Path()).project))


def test_a_bot_with_hidden_settings_is_recovered_and_kept_for_other_commands():
    project, rows = open_path(Path()).project, ["level,attempts,wins"]
    for path in project.level_paths():
        job = PlaytestJob.of(load_level(project, path), project, "calibrated", 77, 250).with_bot_settings(HIDDEN)
        rows.append(f"{path},250,{run_playtest(job.with_options(horizon=4)).results.estimate.wins}")
    Path("rates.csv").write_text("\n".join(rows))
    output = run("calibrate", ".", "rates.csv", "--runs", "300", "--json", "--apply").stdout
    *levels, fit = map(json.loads, output.splitlines())
    assert all(low <= HIDDEN[key] <= high for key, (low, high) in fit["ranges"].items())
    assert fit["error"] < 0.06 < fit["casual_error"]
    assert all(abs(level["predicted"] - level["real"]) < 0.12 for level in levels)
    assert "# kept" in Path("project.toml").read_text()
    assert open_path(Path()).project.settings.bot_focus == fit["settings"]["bot_focus"]
    again = run("playtest", "boards/take9.scene.toml", "--bot", "calibrated", "--runs", "300", "--json").stdout
    assert json.loads(again)["win_rate"] == levels[2]["predicted"]


@pytest.mark.parametrize("scene", [collect_goal_board(12, moves=4), field_text(full_rows(3), gems_to_win=2)])
def test_until_it_is_fitted_the_bot_is_the_casual_one_and_each_setting_changes_its_play(scene):
    def play(job):
        return run_playtest(job).results.to_json()

    job = job_of(scene, "calibrated", runs=6)
    assert play(job) == play(job_of(scene, "casual", runs=6))
    for key, values in job.simulator.bots["calibrated"].trial_values.items():
        assert play(job.with_bot_settings({key: values[0]})) != play(job)


def test_a_level_that_is_left_out_has_no_say_in_its_prediction_and_a_setting_without_effect_stays():
    tried = [(0, 50, 100), (0, 1)]
    bots = [[Estimate(200 + 6 * skill, 1000) for skill, _ in product(*tried)]] * 5
    fit = fit_settings(tried, (0, 1), bots, [*[Estimate(500, 1000)] * 4, Estimate(800, 1000)])
    assert (55 < fit.values[0] < 70, fit.values[1], fit.ranges[1]) == (True, 1, (0, 1))
    fitted_rate = 0.2 + 0.006 * fit.values[0]
    assert fitted_rate + fit.shifts[4] == pytest.approx(0.5, abs=0.01)


def test_too_few_levels_are_said_to_be_and_bad_rows_are_named():
    Path("rates.csv").write_text("level,attempts,wins\ntake6,40,30\ntake7,9,1\ntake8,5,6\ntake9,x,1\ntake11,1,200,7\n")
    result = run("calibrate", ".", "rates.csv", "--runs", "50", "--apply", status=2)
    unknown, more_wins, word, too_long, too_few = result.stderr.splitlines()
    assert ("rates.csv:3" in unknown, "`take7`" in unknown) == (True, True)
    assert ("rates.csv:4" in more_wins, "more wins (6) than attempts (5)" in more_wins) == (True, True)
    assert ("rates.csv:5" in word, "rates.csv:6" in too_long, "Too few" in too_few) == (True, True, True)
    assert "people win 75 % of 40 attempts" in result.stdout
    assert " % (" in result.stdout.splitlines()[-1]
    assert "bot_" not in Path("project.toml").read_text()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("level,attempts,wins\nboards/take8.scene.toml,1.20E+03,300\n", "utf-8-sig"),
        ("Semana 3;;\r\n;;\r\nNivel;Intentos;Victorias\r\nAño 8;1.200;300\r\n;;\r\n", "cp1252"),
        ("Wins\tNote\tLevel\tAttempts\r\n300\t\t2\t1 200\r\n", "utf-16"),
        ('level,attempts,wins\nC:\\game\\boards\\TAKE8.scene.toml,"1,000",100.00\ntake8,200.0,200\ntake9,0,0', "ascii"),
    ],
)
def test_a_sheet_is_read_however_it_was_saved(text, encoding):
    rates = rates_of(text, encoding)
    assert (rates.by_level(), rates.problems) == ({"boards/take8.scene.toml": Estimate(300, 1200)}, [])


def test_a_name_that_fits_two_levels_is_refused():
    Path("take8.scene.toml").write_text(collect_goal_board(title='"Año 9"'), encoding="utf-8")
    assert "Give its path" in rates_of("level,attempts,wins\nAño 9,4,1\n").problems[0].message


def test_a_sheet_without_the_headings_and_a_folder_without_replays_are_refused():
    Path("rates.csv").write_text("take8,4,1\n")
    assert "headings" in run("calibrate", ".", "rates.csv", status=2).stderr
    assert "holds no" in run("calibrate", ".", "boards", status=2).stderr


def test_replays_count_each_attempt_that_ended_at_the_level_as_it_is_now(tmp_path):
    pack, swap = write_game(tmp_path / "pack", ("three", {}), ("hard", {})), Swap(*WINNING_SWAP)
    recorder = recorder_of(pack, MAP)
    for action in (Visit(1), Leave(), Visit(1), swap, Leave(), Visit(2), swap, Retry(), swap, Retry()):
        for inputs in ([action], [], []):
            recorder.tick(inputs)
    (sent := tmp_path / "sent").mkdir()
    (sent / "ana.replay.toml").write_bytes(recorder.to_bytes())
    (sent / "broken.replay.toml").write_text("format = ")

    def read():
        return run_to_end(read_rates(sent, open_path(pack).project))

    edit(pack / "three.scene.toml", "moves = 1", 'moves = 1\nnotes = "Too easy"')
    assert read().by_level() == {"three.scene.toml": Estimate(1, 1), "hard.scene.toml": Estimate(0, 2)}
    edit(pack / "hard.scene.toml", "moves = 1", "moves = 2")
    broken, outdated = read().problems
    assert list(read().by_level()) == ["three.scene.toml"]
    assert (broken.file, outdated.message[:10]) == (str(sent / "broken.replay.toml"), "2 attempts")
