import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from ofrenda.cli import main
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.replay.checking import Replay
from ofrenda.replay.parallel import check_in_parallel
from ofrenda.replay.suite import ReplayReport
from ofrenda.rules.level import RULES_VERSION
from tests.game.support import ALTAR, BOARD, CRYPT, FIELD, TRIP, VILLAGE, edit, play, play_randomly, recorder_of


def run(*arguments, status=0):
    result = CliRunner().invoke(main, ["replay", *map(str, arguments)])
    assert result.exit_code == status, result.output
    return result


def keep(game, recorder, name="run"):
    (file := game / f"{name}.replay.toml").write_bytes(recorder.to_bytes())
    return file


def table(game, name, text):
    (game / "data").mkdir(exist_ok=True)
    (game / f"data/{name}.toml").write_text(f"format = 1\n{text}")


@pytest.fixture
def trip(game):
    recorder = recorder_of(game, VILLAGE)
    play(recorder, TRIP + "150 press right\n190 press down", 400)
    return keep(game, recorder, "trip")


def test_a_new_wall_is_traced_to_the_tick_at_which_the_hero_meets_it(game, trip):
    edit(game / VILLAGE, "0 0 0 0 0 0 0 0", "0 0 0 0 0 1 0 0")
    [line] = map(json.loads, run(trip, "--json", status=1).stdout.splitlines())
    parted = line["divergence"]
    then, now = (Replay(trip, recorded=recorded) for recorded in (True, False))
    runs = [replay.replay_data.start(replay.project) for replay in (then, now)]
    for each in runs:
        play(each, TRIP, parted["tick"])
    assert runs[0].hash() == runs[1].hash()
    for each in runs:
        each.tick([])
    assert runs[0].state()["position"] != runs[1].state()["position"]
    assert parted["differences"][0]["key"].startswith("player.")
    [change] = parted["edits"]
    assert change["message"] == 'walls: Cell 5,0 was "0", and is "1".'
    assert (game / VILLAGE).read_text().splitlines()[change["line"] - 1] == "0 0 0 0 0 1 0 0"


def test_a_changed_rule_is_traced_to_its_move_and_cell(game):
    recorder = recorder_of(game, BOARD)
    file = keep(game, play_randomly(recorder, 400))
    events = Replay(file).run().events
    tick = next(event["tick"] for event in events if event.get("pattern") == "vertical_line_4")
    move = sum(event["type"] == "swap" and event["tick"] <= tick for event in events)
    table(game, "patterns", "[vertical_line_4]\nmakes = 'bomb'")
    said = run(file, status=1).stderr
    assert f"first differs at tick {tick}, move {move}: `swap " in said
    assert "`. Cell " in said
    assert 'patterns.toml:3: warning: Edited since the recording: Column of 4: Makes was "Veladora' in said


def test_an_edit_of_a_default_is_told_from_value_to_value(game):
    file = keep(game, play_randomly(recorder_of(game, BOARD), 20))
    edit(game / BOARD, "moves = 99", "piece_score = 12")
    said = run(file, status=1).stderr
    assert "Moves was 99, and is 20." in said
    assert "Per piece was 10, and is 12." in said


def test_a_changed_monster_is_traced_to_the_enemy(game, trip):
    table(game, "monsters", "[calaca]\nhealth = 999")
    assert "guards #0's health was 30, and is 999." in run(trip, status=1).stderr


def test_a_level_that_differs_from_the_start_still_names_the_move_that_goes_another_way(game):
    file = keep(game, play_randomly(recorder_of(game, FIELD), 900))
    edit(game / FIELD, ". . . . . . . . . .\n'''", "x x x x x x x x x x\n'''")
    said = run(file, status=1).stderr
    assert "The level differs from the start. Cell 0,5 was " in said
    assert "The events first differ at tick" in said
    assert "9 more cells differ" in said


def test_renames_moves_and_edits_off_the_path_fail_nothing(game, trip):
    edit(game / VILLAGE, "[nodes.chest]", '[nodes.chest]\nname = "Treasure"')
    edit(game / VILLAGE, "0 0 0 0 0 0 0 0\n'''", "0 0 0 0 0 0 1 0\n'''")
    table(game, "heroes", "[xochitl]\nname = 'Flor'")
    (game / VILLAGE).rename(game / "town.scene.toml")
    edit(game / CRYPT, VILLAGE, "town.scene.toml")
    assert "passed" in run(trip).stdout


def test_the_copy_is_played_on_request_and_outside_the_project(game, trip, tmp_path):
    table(game, "monsters", "[calaca]\nhealth = 999")
    outside = shutil.copy(trip, tmp_path)
    run(trip, "--recorded")
    run(outside)
    run(outside, "--project", game, status=1)


def test_a_mismatch_under_other_rules_is_put_down_to_the_rules(game, trip):
    edit(trip, f"rules = {RULES_VERSION}", "rules = 1")
    run(trip)
    edit(trip, "80 press right", "90 press right")
    said = run(trip, status=1).stderr
    assert "between ticks 60 and 120. Position was (" in said
    assert "made under rules 1" in said
    assert "Edited since" not in said


def test_a_world_that_parts_is_placed_by_time_input_and_scene(game, trip):
    edit(game / CRYPT, "0 0 0 0 0 0 0 0 0 0 0 0", "0 0 0 0 1 0 0 0 0 0 0 0")
    said = run(trip, status=1).stderr
    assert f"The first level that plays differently is crypt ({CRYPT})." in said
    assert "(0:02), after `150 press right`. Position (player) was (" in said


def test_refused_swaps_are_not_counted_as_moves_and_a_node_is_called_by_its_name(game):
    edit(game / ALTAR, "[nodes.goal]", "[nodes.goal]\nname = 'Flowers'")
    play(recorder := recorder_of(game, ALTAR), "0 swap 0,0 1,0\n5 swap 0,0 9,9\n10 swap 2,3 2,4", 20)
    edit(game / ALTAR, "count = 3", "count = 30")
    said = run(keep(game, recorder), status=1).stderr
    assert "tick 10, move 1: `swap 2,3 2,4`" in said
    assert "Flowers: Count was 3, and is 30." in said


def test_a_changed_engine_is_traced_to_the_move_and_the_number(game, monkeypatch):
    play(recorder := recorder_of(game, ALTAR), "0 swap 0,0 1,0\n200 swap 2,3 2,4", 300)
    file, score = keep(game, recorder), recorder.run.state()["score"]
    assert f" score={score} moves_left=0" in file.read_text()
    monkeypatch.setattr(MatchBoard.properties["piece_score"], "default", 11)
    result = run(file, "--json", status=1)
    assert f"first differs at tick 200, move 1: `swap 2,3 2,4`. Score was {score}, and is" in result.stderr
    assert "the engine has changed" in result.stderr
    assert json.loads(result.stdout)["divergence"]["exact"]


def test_a_move_that_the_recording_refused_is_found_though_it_has_no_hash(game):
    play(recorder := recorder_of(game, ALTAR), "70 swap 0,0 1,0", 300)
    edit(file := keep(game, recorder), "swap 0,0 1,0", "swap 2,3 2,4")
    assert "first differs at tick 70, move 1" in run(file, status=1).stderr


def test_a_suite_ends_with_its_tally_and_a_file_of_the_wrong_kind_is_named(game, trip):
    assert run(trip, game / BOARD, status=2).stdout.endswith("1 of 2 replays fails.\n")
    assert "This is a scene, not a replay" in run(game / BOARD, status=2).stderr
    assert "This is a replay" in CliRunner().invoke(main, ["play", str(trip)]).stderr


def test_an_edit_is_not_put_down_to_the_rules_while_the_copy_plays_as_recorded(game, trip):
    edit(trip, f"rules = {RULES_VERSION}", "rules = 1")
    table(game, "monsters", "[calaca]\nhealth = 999")
    said = run(trip, status=1).stderr
    assert ("Edited since" in said, "made under rules" in said) == (True, False)


def check_or_die(file):
    if file.name == "fatal":
        os._exit(1)
    return ReplayReport(file, json={"ok": True})


def test_a_replay_that_kills_its_process_is_named_and_the_others_are_judged(tmp_path):
    fatal, sound = check_in_parallel(check_or_die, [tmp_path / "fatal", tmp_path / "sound"], 1)
    assert (fatal.ok, sound.ok) == (False, True)
    assert "keep dying" in fatal.problems[0].message


def test_update_accepts_a_recording_and_keeps_its_notes(game, trip):
    edit(trip, "20 leave", "20 note the key\n20 leave  # back to the village")
    table(game, "monsters", "[calaca]\nhealth = 999")
    assert "updated" in run(trip, "--update").stdout
    run(trip)
    run(trip, "--recorded")
    assert "20 note the key\n20 leave\n# back to the village\n" in trip.read_text()
    before = trip.read_bytes()
    assert ("passed" in run(trip, "--update").stdout, trip.read_bytes()) == (True, before)


@pytest.mark.parametrize(
    "expect",
    [
        "[expect]\nscore = 1\ngrid = '''\nr r r\n'''",
        "expect = { score = 1, grid = [] }",
        "expect.score = 1\nexpect.grid = [\n]",
    ],
)
def test_update_rewrites_only_the_expectations_of_a_typed_replay(game, expect):
    head = "format = 1  # typed\nscene = 'altar.scene.toml'\ninputs = '''\n0 swap 2,3 2,4  # wins\n"
    (file := game / "typed.replay.toml").write_text(f"{head}1 hash {'0' * 16}\n'''\n{expect}\n")
    run(file, status=1)
    run(file, "--update")
    assert file.read_text().startswith(head)
    assert (Replay(file).run().problems, list(Replay(file).expect)) == ([], ["score", "grid"])


def test_junit_reports_passes_failures_and_errors(game, trip, tmp_path):
    keep(game, play_randomly(recorder_of(game, BOARD), 50), "a board & more")
    (game / "broken.replay.toml").write_text("format = 1\nscene = 'gone\x1b.toml'")
    table(game, "monsters", "[calaca]\nhealth = 999")
    run(game, "--junit", tmp_path / "out/report.xml", status=2)
    suite = ElementTree.parse(tmp_path / "out/report.xml").getroot()[0]
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [(case.get("name"), [child.tag for child in case]) for case in suite] == [
        ("a board & more.replay.toml", []),
        ("broken.replay.toml", ["error"]),
        ("trip.replay.toml", ["failure"]),
    ]


def test_jobs_change_nothing_in_the_output(game, trip):
    for scene in (BOARD, FIELD):
        keep(game, play_randomly(recorder_of(game, scene), 200), scene)
    command = [sys.executable, "-m", "ofrenda", "replay", "--json", "--jobs", str(game)]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == run(game, "--json").stdout


def test_an_illegal_swap_costs_no_move_and_is_an_event(game):
    (file := game / "a.replay.toml").write_text("format = 1\nscene = 'altar.scene.toml'\ninputs = '0 swap 0,0 1,0'")
    result = Replay(file).run()
    assert ([event["type"] for event in result.events], result.final_run.state()["moves_left"]) == (["swap_refused"], 1)


def test_edits_and_expectations_are_told_by_name_and_never_by_key(game, trip):
    with trip.open("a") as file:
        file.write("\n[expect]\nspecials = { llave_plata = 2 }\nposition = [-1, 0]\n")
    edit(game / VILLAGE, "key = 'llave_plata'", "key = 'llave_oro'")
    edit(game / VILLAGE, "[nodes.chest]", '[nodes.flower]\ntype = "Decoration"\nname = "Flower"\n[nodes.chest]')
    assert [problem.message for problem in Replay(trip).run().problems][1:] == [
        "Silver Key (specials) should be 2, but is 1.",
        "Position should be (-1, 0), but is (374, 214).",
        'Edited since the recording: chest: Key was "Silver Key", and is "Gold Key".',
        "Edited since the recording: Flower is new.",
    ]
