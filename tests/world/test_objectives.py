"""Objectives: when they begin and are done, and what is checked of them."""

import pytest

from ofrenda.game.run import Retry, Run
from ofrenda.game.snapshot import deserialize_run, serialize_run
from ofrenda_editor.analysis.checks import check
from tests.support import SCENE
from tests.world.support import at, chest, game, hold, node, scene, tap, types, world

KEY_CHEST = chest(at(0, 1), contents=["llave_plata"])


def objective(id, **properties):
    return node(id, "Objective", **{"text": id} | properties)


def open_ids(level):
    return [each.id for each in level.objectives.open(level.party)]


def done_ids(level):
    return [each.id for each in level.objectives.done(level.party)]


def test_a_chain_moves_on_by_a_condition_and_then_by_getting_to_the_target():
    find = objective("find", done_when="has(llave_plata)")
    leave = objective("leave", after="find", target="post", done_at_target=True)
    level = world("...... ......", at(0), KEY_CHEST, node("post", "Marker", at(5)), find, leave)
    assert open_ids(level) == ["find"]
    assert types(tap(level, "interact"))[-2:] == ["objective_done", "objective_began"]
    assert (open_ids(level), done_ids(level)) == (["leave"], ["find"])
    hold(level, 60, "right")
    assert (open_ids(level), done_ids(level)) == ([], ["find", "leave"])


def test_one_that_a_signal_begins_waits_for_it_and_a_signal_completes_it():
    first = node("first", "Trigger", at(2), on=["entered task begin"])
    last = node("last", "Trigger", at(8), on=["entered task complete"])
    level = world("." * 10, at(0), first, last, objective("task"))
    assert open_ids(level) == []
    hold(level, 30, "right")
    assert open_ids(level) == ["task"]
    hold(level, 90, "right")
    assert done_ids(level) == ["task"]


def test_a_locked_target_does_not_count():
    gate = node("gate", "Gate", at(1), requires="llave_plata")
    level = world("... ...", at(0), KEY_CHEST, gate, objective("go", target="gate", done_at_target=True))
    hold(level, 1, "down")
    assert open_ids(level) == ["go"]
    hold(level, 1, "interact")
    assert done_ids(level) == ["go"]


def test_optional_ones_come_last():
    assert open_ids(world(".", at(0), objective("side", optional=True), objective("main"))) == ["main", "side"]


def test_an_errand_goes_on_in_another_world_and_through_a_save_and_a_retry_takes_it_back():
    errand = objective("fetch", done_when="has(llave_plata)") + objective("bring", after="fetch")
    home = scene("...", at(0), node("door", "Exit", at(1), to="cave.scene.toml"), errand)
    project = game(home, cave=scene(".. ..", at(0), KEY_CHEST))
    run = Run(project, SCENE, 1)
    hold(run, 12, "right")
    assert (run.scene, open_ids(run.level)) == ("cave.scene.toml", ["fetch"])
    tap(run, "interact")
    loaded = deserialize_run(project, serialize_run(run), "save")
    assert (open_ids(loaded.level), done_ids(loaded.level), loaded.hash()) == (["bring"], ["fetch"], run.hash())
    run.tick([Retry()])
    assert open_ids(run.level) == ["fetch"]


def test_a_game_with_none_has_none_in_its_state():
    assert "objectives" not in world(".", at(0)).full_state()["party"]


@pytest.mark.parametrize(
    ("nodes", "expected"),
    [
        ([objective("a", done_when="has(llave_plata)")], []),
        ([objective("a", text="", target="chest", done_at_target=True)], ["a has no text"]),
        ([objective("a", done_at_target=True)], ["a is done at its target, but has none"]),
        ([objective("a"), objective("b", after="a", done_when="true")], ["a can never be done"]),
        ([objective("a", done_when="has(llave_oro)")], ["a can never be done"]),
        ([objective("a", after="a", done_when="true")], ["a can never begin"]),
        ([objective("a", when="has(llave_oro)", done_when="true")], ["a can never begin"]),
        ([objective("a", after="chest", done_when="true")], ["`after` cannot be chest", "a can never begin"]),
    ],
)
def test_problems(nodes, expected):
    found = check((game(scene(".. ..", at(0), KEY_CHEST, *nodes)), None))
    assert [each.message.split(".")[0] for each in found if each.code != "useless-key"] == expected
