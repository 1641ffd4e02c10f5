"""Imported worlds keep their places: LDtk's layouts, and Tiled's world files."""

import json

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import OpenedPath
from ofrenda.game.run import Run
from ofrenda_editor.analysis.checks import check
from tests.exchange.support import layer, tmx
from tests.world.support import hold


def level(name, x=-1, y=-1, *entities, depth=0, walls=()):
    """Of 3×3 tiles of 16 px. An entity is a name, a column and a row."""
    grid = {"__cWid": 3, "__cHei": 3, "__gridSize": 16, "layerDefUid": 1}
    things = [{"__identifier": kind, "px": [16 * i, 16 * j], "width": 16, "height": 16} for kind, i, j in entities]
    layers = [
        grid | {"__identifier": "Things", "__type": "Entities", "entityInstances": things},
        grid | {"__identifier": "Walls", "__type": "IntGrid", "intGridCsv": [int(n in walls) for n in range(9)]},
    ]
    place = {"worldX": x, "worldY": y, "worldDepth": depth}
    return {"identifier": name, "pxWid": 48, "pxHei": 48, "layerInstances": layers} | place


def ldtk(*levels, layout="Free", **more):
    return json.dumps({"defs": {}, "worldLayout": layout, "levels": levels} | more)


def world_file(*maps, **more):
    return json.dumps({"type": "world", "maps": [{"fileName": n, "x": x, "y": y} for n, x, y in maps]} | more)


def places(result):
    return {each.name: (*each.map_position, each.map_floor) if each.on_map else None for each in result.levels}


def test_ldtk_levels_join_as_they_were_laid_out_and_the_game_begins_where_the_player_is(source, import_files):
    levels = level("East", 48, 16), level("West", 0, 0, ("Player", 1, 1)), level("Cave", 0, 0, depth=-1)
    result = import_files(source("p.ldtk", ldtk(*levels)))
    assert places(result) == {"p_East": (48, 16, 0), "p_West": (0, 0, 0), "p_Cave": (0, 0, -1)}
    run = Run(result.project, result.project.main_scene, 0)
    assert run.node.name == "p_West"
    hold(run, 40, "right")
    assert (run.node.name, run.level.player.y) == ("p_East", 8)


def test_what_is_unreachable_is_judged_across_the_edges(source, import_files):
    east = level("East", 48, 0, ("Chest", 1, 0), ("Chest", 1, 2), walls=(3, 4, 5))
    result = import_files(source("p.ldtk", ldtk(level("West", 0, 0, ("Player", 0, 0), walls=(2, 5)), east)))
    assert [node.unreachable for node in result.levels[1].walk() if node.type_name == "Chest"] == [True, False]
    assert [problem for problem in check(OpenedPath(result.project, None)) if problem.is_error] == []


@pytest.mark.parametrize(("layout", "second"), [("LinearHorizontal", (112, 0, 0)), ("LinearVertical", (0, 112, 0))])
def test_a_linear_layout_keeps_its_order_and_does_not_join(source, import_files, layout, second):
    result = import_files(source("p.ldtk", ldtk(level("A"), level("B"), layout=layout)))
    assert places(result) == {"p_A": (0, 0, 0), "p_B": second}


def test_layouts_keep_clear_of_each_other_and_importing_again_changes_nothing(source, import_files, tmp_path):
    worlds = [{"identifier": n, "worldLayout": "Free", "levels": [level("A", 0, 0), level("B", 48, 0)]} for n in "xy"]
    file = source("p.ldtk", ldtk(layout=None, worlds=worlds))
    result = import_files(file)
    assert list(places(result).values()) == [(0, 0, 0), (48, 0, 0), (0, 112, 0), (48, 112, 0)]
    result.draft.commit(tmp_path / "game")
    assert import_files(file).draft.conflicts() == []


def test_a_layout_beyond_the_end_of_the_map_is_left_off_it(source, import_files):
    result = import_files(source("p.ldtk", ldtk(level("A", 0, 0), level("B", 5_000_000, 0))))
    assert (places(result), "too far out" in result.report) == ({"p_A": None, "p_B": None}, True)


def test_a_tiled_world_places_its_maps_by_list_and_by_pattern(source, import_files):
    west = source("west.tmx", tmx(layer()))
    source("room_2_-1.tmx", tmx(layer()))
    chunk = '<chunk x="-2" y="1" width="2" height="1">1,1</chunk>'
    source("endless.tmx", tmx(layer(chunk), infinite=1))
    pattern = {"regexp": r"room_(-?\d+)_(-?\d+)\.tmx", "multiplierX": 24, "multiplierY": 16, "offsetX": 100}
    listed = ("west.tmx", 0, 0), ("endless.tmx", 40, 0), ("gone.tmx", 0, 0)
    result = import_files(west, source("valley.world", world_file(*listed, patterns=[pattern, {"regexp": "("}])))
    assert places(result) == {"west": (0, 0, 0), "endless": (24, 8, 0), "room_2_-1": (148, -16, 0)}
    assert "The map `gone.tmx` is missing" in result.report
    assert "`(` is not a pattern" in result.report


@pytest.mark.parametrize(
    ("text", "cause"),
    [(world_file(("secret.txt", 0, 0)), "lists no map"), (world_file(("west.tmx", "far", 0)), "west.tmx: `x` must be")],
)
def test_a_bad_world_file_is_refused_by_its_cause(source, import_files, text, cause):
    source("west.tmx", tmx(layer()))
    source("secret.txt", tmx(layer()))
    with pytest.raises(OfrendaError, match=cause):
        import_files(source("valley.world", text))
