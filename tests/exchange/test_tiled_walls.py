"""Whatever blocks in a Tiled map blocks here."""

import pytest

from ofrenda.rules.actions import Press
from tests.exchange.support import SHEET, having, layer, objects, tmx

FULL = '<tile id="1"><objectgroup><object width="8" height="8"/></objectgroup></tile>'
CORNER = '<tile id="1"><objectgroup><object width="2" height="4"/></objectgroup></tile>'
PLAYER = 'name="Player" x="20" y="20">'


@pytest.fixture
def imported(source, import_files):
    def run(body, tiles="", mapping=None, **attributes):
        return import_files(source("a.tmx", tmx(body, SHEET.format(tiles), **attributes)), mapping=mapping or {})

    return run


def walls(result):
    return " ".join("".join(".#"[cell] for cell in row) for row in result.level.walls(result.project).tolist())


def boxes(result):
    return result.level.collision_boxes(result.project).tolist()


def stops_at(result, button="right"):
    level = result.level.start(result.project, 1)
    level.tick([Press(button)])
    for _ in range(120):
        level.tick([])
    return level.player.x


def test_tile_objects_stop_the_hero_as_that_tile_does_on_a_layer(imported):
    hero, trees = 'name="Player" x="4" y="12">', [f'gid="2" x="24" y="{y}">' for y in (8, 16, 24)]
    as_objects = imported(objects(hero, *trees), FULL, width=6, height=3)
    as_tiles = imported(layer("0,0,0,2,0,0," * 3) + objects(hero), FULL, width=6, height=3)
    assert stops_at(as_objects) == stops_at(as_tiles) == 21.5


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ('gid="2" x="8" y="16">', [[8, 8, 10, 12]]),
        (f'gid="{2 | 1 << 31}" x="8" y="16">', [[14, 8, 16, 12]]),
        (f'gid="{2 | 1 << 30}" x="8" y="16">', [[8, 12, 10, 16]]),
        ('gid="2" x="8" y="16" width="16" height="4">', [[8, 12, 12, 14]]),
        ('gid="2" x="8" y="8" rotation="90">', [[12, 8, 16, 10]]),
        ('gid="2" x="8" y="16" visible="0">', [[8, 8, 10, 12]]),
        ('gid="1" x="8" y="16">', []),
        (f'gid="2" x="8" y="16">{having(sensor=True)}', []),
        (f'gid="1" x="9" y="16">{having(collides=True)}', [[9, 8, 17, 16]]),
    ],
    ids=["plain", "across", "down", "scaled", "turned", "hidden", "no shape", "sensor", "property"],
)
def test_a_tile_objects_shape_follows_its_picture(imported, entry, expected):
    assert boxes(imported(objects(entry), CORNER)) == expected


def test_a_line_through_a_rooms_border_cells_makes_them_walls(imported):
    line = objects('x="4" y="4"><polyline points="0,0 32,0 32,24 0,24 0,0"/>', name="Collisions")
    result = imported(line + objects(PLAYER), width=5, height=4)
    assert (walls(result), result.level.player_start.origin, result.report) == ("##### #...# #...# #####", (20, 20), "")


@pytest.mark.parametrize(
    "shape",
    [
        'x="8" y="8"><polyline points="0,0 32,0 32,24 0,24 0,0"/>',
        'x="8" y="8"><polygon points="0,0 32,0 32,24 0,24"/>',
        'x="8" y="8" width="32" height="24">',
    ],
)
def test_an_outline_on_the_grids_lines_leaves_the_whole_room_free(imported, shape):
    result = imported(objects(shape, name="Collisions") + objects(PLAYER), width=8, height=5)
    assert ("#" in walls(result), stops_at(result), stops_at(result, "left")) == (False, 36.5, 11.5)
    assert ("only its outline blocks" in result.report) == ("polyline" not in shape)


@pytest.mark.parametrize(
    ("shape", "cells", "expected"),
    [
        ('x="8" y="0" width="16" height="8">', ".## ...", []),
        ('x="8" y="0"><polygon points="0,0 16,0 16,16 8,16 8,8 0,8"/>', ".## ..#", []),
        ('x="9" y="2" width="3" height="2">', "... ...", [[9, 2, 12, 4]]),
        ('x="8" y="8" width="16" height="0">', "... ...", [[7, 7, 25, 9]]),
        ('x="16" y="0" width="16" height="8" rotation="90">', ".#. .#.", []),
    ],
)
def test_a_shape_blocks_whole_cells_only_if_it_fits_them(imported, shape, cells, expected):
    result = imported(objects(shape, name="Collisions"))
    assert (walls(result), boxes(result)) == (cells, expected)


@pytest.mark.parametrize(
    ("shape", "inside", "outside"),
    [
        ('width="48" height="48"><ellipse/>', (24, 2), (3, 3)),
        ('width="48" height="16"><capsule/>', (10, 1), (0, 0)),
        ('><polygon points="0,0 48,48 0,48"/>', (4, 40), (40, 4)),
        ('x="24" width="30" height="30" rotation="45">', (24, 20), (6, 4)),
    ],
)
def test_slopes_and_curves_do_not_block_the_box_round_them(imported, shape, inside, outside):
    result = imported(objects(shape, name="Collisions"), width=6, height=6)
    obstacles = result.level.obstacles(result.project)
    assert (obstacles.is_wall_at(inside), obstacles.is_wall_at(outside)) == (True, False)


@pytest.mark.parametrize("degrees", [3, 10, 45, 80])
def test_a_thin_sloping_wall_has_no_gap(imported, degrees):
    result = imported(objects(f'width="200" height="1" rotation="{degrees}">', name="Walls"), width=26, height=26)
    obstacles, (_, _, (right, bottom), _) = result.level.obstacles(result.project), result.node("Marker").corners
    assert not any(obstacles.is_clear((x, 0.1), (x, bottom + 5)) for x in range(8, int(right) - 2))


SAYINGS = [
    {"collides": True},
    {"collidable": True},
    {"solid": "true"},
    {"blocked": ""},
    {"ge_collide": True},
    {"isWall": 1},
    {"walkable": False},
    {"collisiontype": "Fixed"},
    {"bodyType": "static"},
    {"godot_node_type": "staticbody"},
]


@pytest.mark.parametrize("said", SAYINGS, ids=lambda said: next(iter(said)))
def test_other_engines_properties_block_on_tiles_layers_groups_and_objects(imported, said):
    said, box = having(**said), 'name="rock" x="{}" y="8" width="8" height="8">'
    body = (
        layer("2,1,1,0,0,0")
        + layer("0,1,0,0,0,0", name="B").replace("<data", said + "<data")
        + f"<group>{said}{layer('0,0,1,0,0,0', name='C')}</group>"
        + objects(box.format(0) + said, box.format(16))
        + objects(box.format(8), name="Rocks", inside=said)
    )
    assert walls(imported(body, f'<tile id="1">{said}</tile>')) == "### ##."


@pytest.mark.parametrize(
    "body",
    [
        layer("1,0,0,0,0,0", more='class="Collision"'),
        f'<group class="StaticBody2D">{layer("1,0,0,0,0,0")}</group>',
        f'<group name="Colliders">{layer("1,0,0,0,0,0")}</group>',
        objects('name="tree" width="8" height="8">', more='class="solid"'),
        objects('type="tree" width="8" height="8">', name="Collisions"),
        objects('class="staticbody" width="8" height="8">'),
    ],
)
def test_the_class_of_a_layer_or_an_object_can_make_it_block(imported, body):
    assert walls(imported(body)) == "#.. ..."


def test_what_is_said_not_to_block_does_not(imported):
    door = f'<tile id="1">{having(collides=False)}</tile>'
    ghost = objects(f'x="0" y="8" width="8" height="8">{having(sensor=True)}', name="Collisions")
    assert walls(imported(layer("1,2,3,0,0,0", name="Walls") + ghost, door)) == "#.# ..."
    floor = imported(layer("2,0,0,0,0,0"), FULL.replace("<object ", '<object type="navigation" '))
    assert (walls(floor), "shapes for navigation" in floor.report) == ("... ...", True)


def test_a_guess_from_a_property_can_be_mapped_otherwise(imported):
    body = objects(f'width="8" height="8">{having(collides=True)}')
    assert walls(imported(body, mapping={"property:collides": "keep"})) == "... ..."


def test_a_collision_shape_may_come_from_a_template(imported, source):
    source("shape.tx", '<template><object width="2" height="4"/></template>')
    tile = '<tile id="1"><objectgroup><object template="shape.tx" x="1"/></objectgroup></tile>'
    assert boxes(imported(layer("2,0,0,0,0,0"), tile)) == [[1, 0, 3, 4]]


def test_walls_move_with_their_layers_offset_and_the_rest_is_reported(imported):
    whole, part = (imported(layer("1,0,0,0,0,0", name="Walls", more=f'offsetx="{x}"')) for x in (16, 10))
    assert (walls(whole), whole.node("Walls").offset, whole.report) == ("..# ...", (0, 0), "")
    assert (walls(part), "offset by 2, 0 px" in part.report) == (".#. ...", True)


def test_a_wall_for_one_side_is_reported(imported):
    assert "`ge_collide_up` is kept" in imported(layer(), f'<tile id="0">{having(ge_collide_up=True)}</tile>').report


@pytest.mark.parametrize(
    ("entries", "types"),
    [
        (['name="Spawn"'], ["PlayerStart"]),
        (['type="spawn_point"'], ["PlayerStart"]),
        (['name="Player" type="Spawn"', 'type="Spawn"'], ["PlayerStart", "EnemySpawn"]),
        (['name="Spawn"', 'name="Spawn"'], ["EnemySpawn", "EnemySpawn"]),
        (['name="Spawn"', 'name="Hero"'], ["EnemySpawn", "PlayerStart"]),
        (['name="Enemy spawn"'], ["EnemySpawn"]),
        (['name="Bat" type="Spawn"'], ["EnemySpawn"]),
    ],
)
def test_a_lone_object_called_spawn_is_the_start(imported, entries, types):
    result = imported(objects(*(f'{entry} x="4" y="4">' for entry in entries)))
    assert [node.type_name for node in result.node("Things").children] == types


@pytest.mark.parametrize(
    ("name", "blocks"),
    [
        *((name, True) for name in ("Colisión", "Obstáculos", "Solid decorations", "Walls no shade")),
        *((name, False) for name in ("No Collision", "NonSolid", "non-blocking", "Walls_Deco", "Behind walls")),
    ],
)
def test_a_layers_name_is_read_with_its_accents_and_its_denials(imported, name, blocks):
    assert ("#" in walls(imported(layer(name=name)))) == blocks


@pytest.mark.parametrize(
    ("name", "expected"), [("Player house", "Marker"), ("gate_post", "Marker"), ("Iron gate", "Gate")]
)
def test_a_wall_stays_one_though_its_name_mentions_something_else(imported, name, expected):
    entry = f'name="{name}" x="8" width="8" height="8">'
    for body in (objects(entry, name="Collisions"), objects(entry + having(collides=True))):
        result = imported(body)
        assert (result.node(name).type_name, "#" in walls(result)) == (expected, expected == "Marker")


def test_a_member_of_a_class_can_make_an_object_block(imported):
    body = f'<properties><property name="body" type="class">{having(solid=True)}</property></properties>'
    assert walls(imported(objects(f'x="8" width="8" height="8">{body}'))) == ".#. ..."


def test_a_layer_that_cannot_overrule_its_tiles_is_reported(imported):
    passable = layer().replace("<data", having(collides=False) + "<data")
    assert ["on any layer" in imported(passable, tiles).report for tiles in (CORNER, "")] == [True, False]


def test_a_tile_that_an_object_loses_is_reported(imported):
    assert "Chest: its tile gives way" in imported(objects('type="Chest" gid="2" x="8" y="8">')).report
