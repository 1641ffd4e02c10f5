import csv
import json
import logging
import socket
import subprocess
import sys
import threading
import warnings
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from ofrenda.diagnostics import OfrendaError
from ofrenda_editor.analysis.playtest import cluster
from ofrenda_editor.analysis.playtest.runner import Playtest, PlaytestRunner
from ofrenda_editor.cli import main
from tests.generate.support import tune_roughly
from tests.playtest.support import collect_goal_board, finish, grid, job_of, run_playtest, underlay_goal_board
from tests.support import board_text, field_text, full_rows, node_text, world_text


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("project.toml").write_text('format = 1\nmain_scene = "level10.scene.toml"\n')
    Path("level2.scene.toml").write_text(underlay_goal_board())
    Path("level10.scene.toml").write_text(collect_goal_board())
    Path("world.scene.toml").write_text(world_text("... ...", node_text("s", "PlayerStart", position=[16, 16])))


def run(*arguments, status=0):
    result = CliRunner().invoke(main, ["playtest", "--runs", "20", "--jobs", "1", *arguments])
    assert result.exit_code == status, result.output
    return result


def lines(output):
    return [{key: value for key, value in json.loads(line).items() if key != "seconds"} for line in output.splitlines()]


def test_a_project_is_played_in_order_without_its_worlds():
    Path("pool.scene.toml").write_text(field_text(full_rows(2, 6), rows=8, gems_to_win=0, colors=2))
    found = [json.loads(line) for line in run(".", "--json").stdout.splitlines()]
    assert [line["file"] for line in found] == ["level2.scene.toml", "level10.scene.toml", "pool.scene.toml"]
    for line in found:
        assert line["interval"][0] <= line["win_rate"] == line["wins"] / 20 <= line["interval"][1]
        assert line["seconds"] > 0
    assert found[1]["wins_by_limit"][10] == found[1]["wins"]
    assert found[1]["moves_played"] == sum(20 - wins for wins in found[1]["wins_by_limit"][:-1])


def test_a_campaign_gives_the_order():
    stops = (node_text(f"s{n}", "LevelStop", level=f"level{n}.scene.toml") for n in (10, 2))
    Path("map.scene.toml").write_text('format = 1\ntype = "Campaign"\n' + "".join(stops))
    for path in (".", "map.scene.toml"):
        assert [line["file"] for line in lines(run(path, "--json").stdout)] == [
            "level10.scene.toml",
            "level2.scene.toml",
        ]


def test_results_depend_on_the_seed_and_not_on_the_jobs():
    command = [sys.executable, "-m", "ofrenda_editor", "playtest", ".", "--runs", "20", "--json", "--jobs", "3"]
    alone = lines(run(".", "--json").stdout)
    assert lines(subprocess.check_output(command, text=True)) == alone
    assert lines(run(".", "--json", "--seed", "1").stdout)[0]["moves_played"] != alone[0]["moves_played"]


def test_a_folder_of_a_project_gives_the_levels_in_it():
    for name in ("pack/b.scene.toml", "pack/inner/a.scene.toml", "package/c.scene.toml"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(collect_goal_board())
    played = [Path(line["file"]) for line in lines(run("pack", "--json").stdout)]
    assert played == [Path("pack/b.scene.toml"), Path("pack/inner/a.scene.toml")]


def test_the_difficulty_in_json_is_a_fixed_word():
    Path("hard.scene.toml").write_text(collect_goal_board(99, moves=1))
    assert lines(run("hard.scene.toml", "--json").stdout)[0]["difficulty"] == "very_hard"


def test_an_unknown_bot_is_named_once():
    assert run(".", "--bot", "wizard", status=2).stderr.count("wizard") == 1


def test_it_says_whose_figures_they_are():
    assert "not of people" in run("level2.scene.toml").stdout


def test_a_rate_outside_the_band_fails():
    rate = round(100 * lines(run("level2.scene.toml", "--json").stdout)[0]["win_rate"])
    assert 0 < rate < 100
    run("level2.scene.toml", "--band", f"{rate}-{rate}%")
    for band in (f"0-{rate - 1}", f"{rate + 0.5}-100"):
        assert "outside the band" in run("level2.scene.toml", "--band", band, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--band", "70-30"], "the lower first"),
        (["--band", "wide"], "the lower first"),
        (["--runs", "0"], "--runs"),
        (["--bot", "wizard"], "Use one of: random"),
        (["--csv", "project.toml/out.csv"], "cannot be written"),
        (["missing.scene.toml"], "no such file"),
    ],
)
def test_unusable_input_is_named(arguments, message):
    assert message in run("level2.scene.toml", *arguments, status=2).stderr


def test_a_broken_level_does_not_stop_the_others():
    Path("level3.scene.toml").write_text(collect_goal_board(colors=9))
    result = run(".", "--json", status=2)
    assert len(lines(result.stdout)) == 2
    assert "level3.scene.toml:4" in result.stderr


def test_a_world_is_skipped_and_a_level_with_no_goal_is_told_of():
    Path("free.scene.toml").write_text(board_text(grid()))
    result = run("world.scene.toml", "free.scene.toml", "--json", "--bot", "random")
    assert "Skipped" in result.stderr
    assert "no goal" in lines(result.stdout)[0]["findings"][0]


def test_a_world_whose_type_is_in_lower_case_is_skipped_too():
    Path("typed.scene.toml").write_text(world_text("..").replace('"World"', '"world"'))
    assert "Skipped" in run("typed.scene.toml").stderr


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@SUM(A1)", " =x", "007", "1-2", "1e5"])
def test_names_stay_text_in_a_spreadsheet(name):
    Path("=odd.scene.toml").write_text(f'title = "{name}"\n' + collect_goal_board())
    Path("level2.scene.toml").write_text('title = "Cempasúchil, 2"\n' + collect_goal_board())
    run("=odd.scene.toml", "level2.scene.toml", "--runs", "2", "--csv", "out.csv")
    odd, plain = csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (odd["file"], odd["title"], plain["title"]) == ("'=odd.scene.toml", f"'{name}", "Cempasúchil, 2")
    assert float(odd["win_rate"]) == int(odd["wins"]) / 2


@pytest.fixture
def distributed():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Dask's own, about its dependencies and its sockets
        yield pytest.importorskip("distributed")


def local_cluster(distributed, workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
        silence_logs=logging.CRITICAL,
    )


def test_a_cluster_gives_the_same_results(distributed):
    with local_cluster(distributed, 2) as local:
        assert local.scheduler_address.startswith("tcp://127.0.0.1:")
        shared = run(".", "--json", "--scheduler", local.scheduler_address)
        assert sum(worker.state.executed_count for worker in local.workers.values()) >= 4
    assert lines(shared.stdout) == lines(run(".", "--json").stdout)


def test_a_cluster_generates_the_same_board(distributed, monkeypatch):
    tune_roughly(monkeypatch)

    def generated(*options):
        arguments = ["generate", "level2.scene.toml", "--count", "1", "--into", "new", *options]
        assert CliRunner().invoke(main, arguments).exit_code == 0
        data = (file := Path("new/level_01.scene.toml")).read_bytes()
        file.unlink()
        return data

    with local_cluster(distributed, 1) as local:
        assert generated("--scheduler", local.scheduler_address) == generated("--jobs", "1")


def test_a_scheduler_that_goes_away_is_named(distributed):
    with local_cluster(distributed, 1) as local, closing(cluster.ClusterExecutor(local.scheduler_address)) as executor:
        runner, test = under_way(executor, 10**6)
        local.close()
        with pytest.raises(OfrendaError, match="was lost"):
            finish(runner, test)


def under_way(executor, runs):
    runner = PlaytestRunner(executor)
    runner.waiting.append(test := Playtest(job_of(collect_goal_board(), runs=runs)))
    executor.batch_seconds = 0.01
    while not test.results.runs:
        runner.advance(1)
    return runner, test


def test_a_cluster_that_loses_its_last_worker_is_named(distributed, monkeypatch):
    monkeypatch.setattr(cluster, "REPLACEMENT_SECONDS", 2)
    with local_cluster(distributed, 1) as local, closing(cluster.ClusterExecutor(local.scheduler_address)) as executor:
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
        runner, test = under_way(executor, 10**6)
        local.sync(local.workers[0].close)
        with pytest.raises(OfrendaError, match="lost its last worker"):
            finish(runner, test)


def test_a_worker_that_joins_in_time_finishes_the_work(distributed, monkeypatch):
    with local_cluster(distributed, 1) as local, closing(cluster.ClusterExecutor(local.scheduler_address)) as executor:
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
        runner, test = under_way(executor, 60)
        local.scale(0)
        local.sync(local._correct_state)
        runner.advance(0.1)
        local.scale(1)
        while not test.is_done:
            runner.advance(1)
    assert (test.failure, test.results) == ("", run_playtest(test.job).results)


def test_a_scheduler_that_goes_away_before_any_worker_comes_is_named(distributed):
    with local_cluster(distributed, 0) as local:
        closer = threading.Timer(1, local.close)
        closer.start()
        said = run(".", "--scheduler", local.scheduler_address, status=2).stderr
        closer.join()
    assert "was lost" in said or "No Dask scheduler" in said  # on a slow machine it goes before it is reached


def test_a_cluster_without_workers_is_named(distributed, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.2)
    with local_cluster(distributed, 0) as local:
        assert "no workers" in run(".", "--scheduler", local.scheduler_address, status=2).stderr


def test_a_scheduler_that_does_not_answer_is_named(distributed, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert f"{address}: error: No Dask scheduler" in run(".", "--scheduler", address, status=2).stderr
