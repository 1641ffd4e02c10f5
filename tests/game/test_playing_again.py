"""A win stands, whatever becomes of the attempts that follow it."""

import pytest

from ofrenda.game.opening import open_path
from ofrenda.game.run import Run
from ofrenda.game.snapshot import deserialize_run, serialize_run
from ofrenda.replay.checking import Replay
from tests.game.support import ALTAR, VILLAGE, edit, play
from tests.support import node_text, of_type, world_text

WIN = "0 press interact\n0 release interact\n10 swap 2,3 2,4\n"
KEY = {"llave_plata": 1}


def campaign_of(game, level):
    text = 'format = 1\ntype = "Campaign"\n' + node_text("first", "LevelStop", level=level)
    (game / "map.scene.toml").write_text(text)
    return Run(open_path(game).project, "map.scene.toml", 1)


@pytest.mark.parametrize("then", ["20 retry", "20 retry\n21 retry", "20 retry\n25 swap 2,3 2,4"])
def test_an_altar_gives_its_reward_once_however_often_its_level_is_begun_again(project, then):
    run = Run(project, VILLAGE, 1)
    events = play(run, f"{WIN}{then}\n30 leave", 31)
    [returned] = of_type(events, "returned")
    assert (returned.won, len(of_type(events, "altar_won")), run.state()["specials"]) == (True, 1, KEY)


def test_a_retry_of_a_level_that_was_never_won_earns_nothing(project):
    run = Run(project, VILLAGE, 1)
    play(run, "0 press interact\n20 retry\n30 leave", 31)
    assert (run.scene, run.state()["specials"]) == (VILLAGE, {})


def test_a_later_visit_does_not_inherit_the_win(project):
    events = play(Run(project, VILLAGE, 1), f"{WIN}20 retry\n30 leave\n40 press interact\n50 leave", 51)
    assert [event.won for event in of_type(events, "returned")] == [True, False]


@pytest.mark.parametrize(("second", "outcome"), [("0,0 1,0", "lost"), ("2,3 2,2", "won")])
def test_a_campaign_keeps_the_best_attempt_when_a_worse_one_follows(game, second, outcome):
    grid = "y o y y b\ng b o b g\no r g r o\ng b r y g\nr r g r o"
    goal = node_text("goal", "CollectGoal", color="r", count=3)
    text = "format = 1\ntype = 'MatchBoard'\nmoves = 1\nrefill = false\ntwo_stars = 35\nthree_stars = 39\n"
    (game / "two.scene.toml").write_text(f"{text}grid = '''\n{grid}\n'''\n{goal}")
    run = campaign_of(game, "two.scene.toml")
    play(run, "0 visit 1\n1 swap 2,3 2,4", 2)
    best = run.level.stars, run.level.score
    play(run, f"0 retry\n1 swap {second}", 2)
    assert (run.level.outcome, run.level.stars < best[0], run.level.score < best[1]) == (outcome, True, True)
    play(run, "0 leave", 1)
    assert (run.state()["won"], run.state()["stars"], run.state()["score"]) == ([1], *best)


def test_what_was_found_in_a_world_that_was_won_is_kept_too(game):
    nodes = node_text("start", "PlayerStart", position=[16, 16]) + node_text("end", "Exit", position=[112, 16])
    nodes += node_text("key", "Pickup", position=[64, 16], item="llave_plata")
    (game / "walk.scene.toml").write_text(world_text(".... ....", nodes))
    run = campaign_of(game, "walk.scene.toml")
    play(run, "0 visit 1\n1 press right\n60 retry\n61 leave", 62)
    assert (run.state()["won"], run.party["specials"]) == ([1], KEY)


@pytest.mark.parametrize("then", ["", "20 retry"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_saved_game_keeps_the_win(game, project, then, is_edited):
    run = Run(project, VILLAGE, 1)
    play(run, WIN + then, 25)
    if is_edited:
        edit(game / ALTAR, "count = 3", "count = 30")
    resumed = deserialize_run(open_path(game).project, serialize_run(run), "save")
    play(resumed, "0 leave", 1)
    assert resumed.state()["specials"] == KEY


def test_a_recording_from_before_the_correction_passes_if_it_made_no_difference(game):
    inputs = f"{WIN}20 retry\n21 hash 0a677c1d3b7c8e55\n25 swap 2,3 2,4\n30 leave\n31 hash 594c8b63357c657a\n"
    file = game / "old.replay.toml"
    file.write_text(f"format = 1\nscene = '{VILLAGE}'\nrules = 1\ninputs = '''\n{inputs}'''")
    assert Replay(file).run().problems == []
