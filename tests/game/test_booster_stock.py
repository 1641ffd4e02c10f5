"""Boosters that cross levels: from a campaign and from rewards, through retries and saved games."""

import json

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.game.run import Run
from ofrenda.game.snapshot import deserialize_run, serialize_run
from ofrenda.replay.checking import Replay
from tests.game.support import edit, play
from tests.support import ONE_SWAP, board_text, node_text, of_type, world_text

MAP = """format = 1
type = "Campaign"
boosters = { hammer = 2 }

[nodes.first]
type = "LevelStop"
position = [100, 100]
level = "board.scene.toml"
boosters = { glove = 1 }

[nodes.second]
type = "LevelStop"
position = [200, 100]
level = "granting.scene.toml"
"""
GOAL = node_text("goal", "CollectGoal", count=3)
WIN = "0 visit 1\n1 swap 2,3 2,4\n2 leave\n"


@pytest.fixture
def folder(tmp_path):
    altar = node_text("altar", "Altar", position=[16, 48], to="board.scene.toml") + "boosters = { shuffle = 3 }\n"
    files = {
        "project.toml": 'format = 1\nmain_scene = "map.scene.toml"\n',
        "map.scene.toml": MAP,
        "board.scene.toml": board_text(ONE_SWAP, GOAL),
        "granting.scene.toml": board_text(ONE_SWAP, GOAL, boosters="{ hammer = 1 }"),
        "world.scene.toml": world_text("... ...", node_text("start", "PlayerStart", position=[16, 16]) + altar),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def played(folder, inputs, scene="map.scene.toml"):
    run = Run(open_path(folder).project, scene, 1)
    return run, play(run, inputs, 20)


def test_a_campaign_grants_once_and_a_stop_rewards_its_first_win(folder):
    run, events = played(folder, WIN + "3 visit 1\n4 swap 2,3 2,4\n5 leave\n6 visit 1")
    assert run.state()["boosters"] == {"hammer": 2, "glove": 1}
    assert [(each.booster, each.count) for each in of_type(events, "booster_granted")] == [("hammer", 2), ("glove", 1)]


def test_what_is_spent_stays_spent_after_a_retry_and_after_giving_up(folder):
    run, _ = played(folder, "0 visit 1\n1 boost hammer 4,0\n2 retry")
    assert run.state()["boosters"] == {"hammer": 1}
    run, events = played(folder, "0 visit 1\n1 boost hammer 4,0\n2 leave\n3 retry\n4 visit 1")
    assert (run.state()["boosters"], len(of_type(events, "booster_granted"))) == ({"hammer": 1}, 1)


def test_a_boards_own_are_used_first_come_back_at_each_attempt_and_are_not_kept(folder):
    inputs = WIN + "3 visit 2\n4 boost hammer 4,0\n"
    assert played(folder, inputs + "5 retry")[0].state()["boosters"]["hammer"] == 3
    assert played(folder, inputs + "5 retry\n6 leave\n7 visit 1")[0].state()["boosters"]["hammer"] == 2


def test_an_altar_rewards_once_even_if_its_world_is_started_again(folder):
    once = "{0} press interact\n{0} release interact\n{1} swap 2,3 2,4\n{2} leave\n"
    inputs = once.format(0, 1, 2) + "3 retry\n" + once.format(4, 5, 6) + "7 press interact"
    run, events = played(folder, inputs, "world.scene.toml")
    assert (len(of_type(events, "altar_won")), run.state()["boosters"]) == (2, {"shuffle": 3})


def test_a_saved_game_keeps_the_stock_even_if_its_board_is_edited(folder):
    run, _ = played(folder, "0 visit 1\n1 boost hammer 4,0")
    saved = serialize_run(run)
    assert deserialize_run(run.project, saved, "save").hash() == run.hash()
    edit(folder / "board.scene.toml", "o y g b o", "p y g b o")
    again = deserialize_run(open_path(folder).project, saved, "save")
    assert (again.state()["score"], again.state()["boosters"]) == (0, {"hammer": 1})


def test_a_damaged_stock_is_refused(folder):
    run, _ = played(folder, "0 visit 1")
    data = json.loads(serialize_run(run))
    data["stock"]["kept"] = {"hammer": "many"}
    with pytest.raises(OfrendaError, match="damaged"):
        deserialize_run(run.project, json.dumps(data), "save")


def test_a_replay_uses_boosters_and_expects_what_is_left(folder):
    text = "format = 1\nscene = 'granting.scene.toml'\ninputs = '''\n0 boost hammer 4,0\n1 boost hammer 4,0\n'''\n"
    (file := folder / "a.replay.toml").write_text(text + "[expect]\nscore = 10\nboosters = { hammer = 0 }\n")
    assert Replay(file).run().problems == []
    edit(file, "hammer = 0", "hammer = 1")
    assert len(Replay(file).run().problems) == 1
