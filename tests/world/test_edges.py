"""Worlds that touch on the map join at their edges."""

import pytest

from ofrenda.game.opening import OpenedPath, open_path
from ofrenda.game.run import Retry, Run
from ofrenda.game.snapshot import deserialize_run, serialize_run
from ofrenda.kinds.world.nodes.passages import passages
from ofrenda.kinds.world.nodes.placement import placements
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.rules.actions import Press
from ofrenda.scene.project import scene_at
from ofrenda_editor.analysis.checks import check
from ofrenda_editor.exchange.export import GameExport
from ofrenda_editor.kinds.world.proof.prover import Prover
from tests.support import SCENE, world_text
from tests.world.support import at, chest, game, hold, node, placed, scene, spawn, tap

OPEN = "... ... ..."
EAST = "east.scene.toml"


def pair(west=OPEN, east=OPEN, place=(96, 0), *, here=(), there=(), floor=0, **others):
    first = placed(scene(west, at(1, 1), *here), 0, 0)
    return game(first, east=placed(scene(east, at(1, 1), *there), *place, floor), **others)


def cross(project, *buttons):
    """Walks until the scene changes, or for two seconds."""
    run = project if isinstance(project, Run) else Run(project, SCENE, 0)
    before = run.scene
    run.tick([Press(button) for button in buttons])
    for _ in range(120):
        if run.scene == before:
            run.tick([])
    return run


def messages(project):
    return [problem.message for problem in check(OpenedPath(project, None))]


@pytest.mark.parametrize(
    ("button", "place", "arrival", "back"),
    [
        ("right", (96, 32), (10, 16), "left"),
        ("left", (-96, -32), (86, 80), "right"),
        ("down", (8, 96), (40, 10), "up"),
        ("up", (0, -96), (48, 86), "down"),
    ],
)
def test_the_hero_walks_off_an_edge_to_the_facing_spot_and_back(button, place, arrival, back):
    run = cross(pair(place=place), button)
    assert (run.scene, run.level.player.position, run.level.player.facing) == (EAST, arrival, button)
    hold(run, 5)
    assert run.scene == EAST
    assert cross(run, back).scene == SCENE
    assert 48 in run.level.player.position


@pytest.mark.parametrize(
    "apart",
    [
        {"east": "... #.. ..."},
        {"place": (96, 64)},
        {"place": (128, 0)},
        {"place": (64, 0)},
        {"floor": 1},
        {"there": [chest(at(0, 1))]},
    ],
)
def test_an_edge_with_no_open_ground_beyond_stops_the_hero(apart):
    run = cross(pair(**apart), "right")
    assert (run.scene, run.level.player.position) == (SCENE, (86, 48))


def test_walking_along_an_edge_does_not_cross_it():
    run = cross(pair(), "right")
    hold(run, 30, "down")
    assert (run.scene, run.level.player.position) == (EAST, (10, 86))


def test_the_hero_arrives_clear_of_a_wall_beside_the_opening():
    assert cross(pair(east="#.. ... ...", place=(96, 12)), "right").level.player.position == (10, 42)


def test_worlds_with_different_tiles_join():
    east = placed(scene(" ".join(["......"] * 6), [40, 40]), 96, 0).replace("on_map", "tile_size = 16\non_map")
    run = cross(game(placed(scene(OPEN, at(1, 1)), 0, 0), east=east), "right")
    assert run.level.player.position == (5, 48)


@pytest.mark.parametrize(("button", "x", "column", "back"), [("right", 96, 0, "left"), ("left", -96, 2, "right")])
def test_a_shut_gate_beyond_holds_the_hero_on_the_edge(button, x, column, back):
    gate = node("gate", "Gate", at(column, 1), signal_only=True)
    run = cross(pair(place=(x, 0), there=[gate, spawn(at(1, 0))]), button)
    hold(run, 20, button)
    assert run.level.player.position == (column * 48, 48)
    assert cross(run, back).scene == SCENE


def test_a_saved_game_and_a_retry_keep_the_way_in():
    project = pair()
    run = cross(project, "right")
    hold(run, 10, "right")
    loaded = deserialize_run(project, serialize_run(run), "save")
    assert loaded.hash() == run.hash()
    loaded.tick([Retry()])
    assert loaded.level.player.position == (10, 48)


def test_a_place_on_the_map_changes_no_hash_while_nothing_touches():
    text = scene(OPEN, at(1, 1))
    runs = [cross(game(each), "right") for each in (text, placed(text, 320, 64))]
    assert runs[0].hash() == runs[1].hash()


def test_recordings_and_exports_take_the_neighbours_and_no_other_worlds(tmp_path):
    project = pair(far=placed(scene(OPEN, at(1, 1)), 960, 0))
    tracked = with_file_tracking(project)
    tap(Run(tracked, SCENE, 0), "right")
    assert {path for path in tracked.files.used if "scene" in path} == {SCENE, EAST}
    export = GameExport(OpenedPath(project, None))
    assert export.levels == [SCENE, EAST]
    assert cross(open_path(export.write(tmp_path)).project, "right").scene == EAST


def test_growing_a_world_to_the_left_keeps_its_tiles_in_their_place_on_the_map():
    world = scene_at(EAST, pair()).root
    assert (world, "map_position", (32, -32)) in world.resized(-2, -1, 5, 4)


def test_each_open_stretch_is_one_passage():
    project = pair(east="... #.. ...")
    assert [each.id for each in passages(scene_at(SCENE, project).root, project)] == ["right@16", "right@80"]


def test_the_proof_follows_an_edge_to_just_the_part_that_it_opens_on():
    assert messages(pair(there=[chest(at(2, 2), contents=["atole"])])) == []
    split = pair("... ... ###", "... ### ...", there=[chest(at(2, 2), contents=["llave_oro"])])
    assert any("chest can never be reached: it is walled off" in message for message in messages(split))


def test_the_proof_knows_that_a_gate_on_the_edge_opens_only_from_its_own_side():
    walls, gate = "#.. ... #..", node("gate", "Gate", at(0, 1))
    problems = Prover(pair(east=walls, there=[gate])).prove().problems[EAST]
    assert "is shut by east/gate, which opens only from its own side" in problems[0].message
    assert messages(pair("..# ... ..#", here=[node("gate", "Gate", at(2, 1))])) == []


def test_overlaps_and_near_misses_are_named():
    assert "It overlaps east on the map, so the two do not join. Move one of them." in messages(pair(place=(64, 0)))
    assert any(message.startswith("It lies 4 px from east on the map") for message in messages(pair(place=(100, 0))))
    assert not any("overlaps" in message for message in messages(pair(place=(0, 0), floor=1)))


def test_the_preview_of_a_prefab_is_no_neighbour():
    prefab = 'format = 1\ntype = "Group"\npreview = { type = "World", on_map = true, map_position = [96, 0] }\n'
    assert list(placements(game(placed(scene(OPEN, at(1, 1)), 0, 0), east=prefab))) == [SCENE]


def test_of_joined_worlds_only_the_first_needs_a_start():
    project = game(placed(world_text(OPEN), 0, 0), east=placed(world_text(OPEN), 96, 0))
    assert [(each.code, each.file.endswith(SCENE)) for each in check(OpenedPath(project, None))] == [("no-start", True)]
