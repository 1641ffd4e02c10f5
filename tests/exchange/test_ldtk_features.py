"""What blocks in an LDtk project blocks here, what is drawn there is drawn alike, and the rest is reported."""

import io
import json

import pytest
from PIL import Image

from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.kinds.world.tiles.tilesets import open_tileset

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
SHEET = {"uid": 7, "identifier": "Set", "relPath": "Sheet.png", "tileGridSize": 8, "__cWid": 3}
WALL = {"value": 1, "identifier": "solid", "color": "#000000"}


def layer(type, name, grid=8, **more):
    return {"__identifier": name, "__type": type, "__gridSize": grid, "layerDefUid": 1, **more}


def tiles(*entries, name="Floor", **more):
    """Each entry is a tile's place in the level, its place in the sheet, and perhaps its flips."""
    laid = [{"px": px, "src": src, "f": sum(flips)} for px, src, *flips in entries]
    return layer("Tiles", name, __tilesetDefUid=7, gridTiles=laid, **more)


def int_grid(rows, name="Collisions", **more):
    values = [int(cell) for cell in rows.replace(" ", "")]
    return layer("IntGrid", name, intGridCsv=values, __cWid=len(rows.split()[0]), __cHei=len(rows.split()), **more)


def entities(*things):
    return layer("Entities", "Things", entityInstances=list(things))


def entity(name, x=0, y=0, width=8, height=8, **more):
    return {"__identifier": name, "defUid": 2, "px": [x, y], "width": width, "height": height, **more}


FLOOR = tiles(*(([x, y], [8, 0]) for x in (0, 8, 16) for y in (0, 8)))


@pytest.fixture
def load(source, import_files):
    """Imports a level of 24×16 pixels, with its top layer first."""

    def load(*layers, sheet=None, layer_def=None, entity_def=None, level=None, **options):
        defs = {
            "tilesets": [SHEET | (sheet or {})],
            "layers": [{"uid": 1, "identifier": "Layer", **(layer_def or {})}],
            "entities": [{"uid": 2, **(entity_def or {})}],
        }
        levels = [{"identifier": "A", "pxWid": 24, "pxHei": 16, "layerInstances": layers, **(level or {})}]
        return import_files(source("p.ldtk", json.dumps({"defs": defs, "levels": levels})), **options)

    return load


@pytest.fixture
def colors(tmp_path, qapp):
    def colors(result, *points):
        picture = result.picture(tmp_path / "out.png")
        return [tuple(picture[y, x, :3].tolist()) for x, y in points]

    return colors


def png(size, *areas):
    image, buffer = Image.new("RGBA", size), io.BytesIO()
    for color, box in areas:
        image.paste(color, box)
    image.save(buffer, "PNG")
    return buffer.getvalue()


def blocked(result, *points):
    obstacles = result.level.obstacles(result.project)
    return [bool(obstacles.is_wall_at(point)) for point in points]


def tiles_of(result):
    return open_tileset("art/Set.tileset.toml", "", result.project).tiles


def test_a_last_column_that_is_cut_off_counts(load, source, colors):
    source("Sheet.png", png((20, 16), (BLUE, (16, 0, 20, 8)), (YELLOW, (0, 8, 8, 16))))
    floor = tiles(([0, 0], [16, 0]), ([8, 0], [0, 8]))
    result = load(floor, sheet={"customData": [{"tileId": 3, "data": "lava"}]})
    assert colors(result, (2, 2), (6, 2), (10, 2)) == [BLUE, (0, 0, 0), YELLOW]
    assert (tiles_of(result)[int(result.node("Floor").tiles[0, 1])].custom, result.report) == ({"data": "lava"}, "")


def test_padding_and_spacing_are_stepped_over(load, source, colors):
    source("Sheet.png", png((22, 22), (RED, (0, 0, 22, 22)), (BLUE, (12, 12, 20, 20))))
    result = load(tiles(([0, 0], [12, 12])), sheet={"padding": 2, "spacing": 2, "__cWid": 2})
    assert colors(result, (0, 0), (7, 7)) == [BLUE, BLUE]


def test_ids_count_by_the_width_that_the_sheet_had_and_lost_tiles_are_reported(load, source):
    source("Sheet.png", png((32, 16)))
    result = load(tiles(([0, 0], [0, 8]), ([8, 0], [0, 16])), sheet={"customData": [{"tileId": 3, "data": "x"}]})
    assert (result.node("Floor").tiles[0].tolist(), list(tiles_of(result))) == ([5, 0, 0], [5])
    assert "Floor: some tiles lie outside" in result.report


@pytest.mark.parametrize(("pivot", "flips", "point"), [(0, 0, (2, 2)), (1, 0, (14, 14)), (0, 1, (14, 2))])
def test_a_tile_smaller_than_its_cell_stands_at_the_pivot(load, colors, pivot, flips, point):
    result = load(tiles(([0, 0], [0, 0], flips), grid=16), layer_def={"tilePivotX": pivot, "tilePivotY": pivot})
    corners = [(2, 2), (14, 2), (14, 14)]
    assert [color == RED for color in colors(result, *corners)] == [corner == point for corner in corners]


def test_layers_keep_their_offset_opacity_and_visibility(load, colors):
    over = tiles(([0, 0], [0, 0]), name="Over", __opacity=0.5, __pxTotalOffsetX=4)
    first, second = colors(load(tiles(([0, 0], [16, 0]), name="Off", visible=False), over, FLOOR), (2, 2), (10, 2))
    assert (first, second) == (GREEN, pytest.approx((128, 127, 0), abs=2))


def test_a_bare_int_grid_blocks_and_is_seen_only_if_there_is_no_art(load, colors):
    grid, values = int_grid("010 000"), {"intGridValues": [WALL | {"color": "#0000ff"}]}
    result = load(grid, FLOOR, layer_def=values)
    assert (colors(result, (12, 4)), blocked(result, (4, 4), (12, 4))) == ([GREEN], [False, True])
    assert "Collisions: its colours are hidden" in result.report
    assert colors(load(grid, layer_def=values), (12, 4)) == [BLUE]


def test_a_value_is_a_wall_by_its_group(load):
    values = [{"value": 1, "identifier": "stone", "groupUid": 1}, {"value": 2, "identifier": "ladder"}]
    definition = {"intGridValues": values, "intGridValuesGroups": [{"uid": 1, "identifier": "Walls"}]}
    assert blocked(load(int_grid("120 000", "Land"), layer_def=definition), (4, 4), (12, 4)) == [True, False]


def test_a_layer_named_for_walls_leaves_them_to_its_values_even_in_a_level_that_has_none(load):
    values = {"intGridValues": [WALL, {"value": 2, "identifier": "ladder"}]}
    assert blocked(load(int_grid("200 000"), layer_def=values), (4, 4)) == [False]


def test_walls_on_a_finer_grid_block_their_own_cells_and_no_more(load):
    grid, points = int_grid("100000 000100 000000 000000", "Land", grid=4), [(2, 2), (6, 6), (14, 6), (10, 2)]
    values = {"intGridValues": [{"value": 1}]}
    assert blocked(load(grid | {"__identifier": "Walls"}, FLOOR), *points) == [True, False, True, False]
    assert blocked(load(grid, FLOOR, layer_def=values), *points) == [False] * 4
    assert blocked(load(grid, FLOOR, mapping={"tile:Land:0": "wall"}), *points) == [True, False, True, False]


@pytest.mark.parametrize(("offset", "walls"), [(8, [False, False, True, True]), (4, [False, True, True, False])])
def test_walls_move_with_their_layers_offset(load, offset, walls):
    result = load(int_grid("100 000", __pxTotalOffsetX=offset), FLOOR)
    assert blocked(result, (2, 2), (6, 2), (10, 2), (14, 2)) == walls


def test_a_layer_of_wall_tiles_moves_by_whole_cells(load):
    assert blocked(load(tiles(([0, 0], [0, 0]), name="Walls", __pxTotalOffsetX=8)), (4, 4), (12, 4)) == [False, True]


@pytest.mark.parametrize(
    ("marks", "is_wall"),
    [
        ({"enumTags": [{"enumValueId": "Solid", "tileIds": [0]}]}, True),
        ({"enumTags": [{"enumValueId": "Walls", "tileIds": [0]}]}, True),
        ({"enumTags": [{"enumValueId": "WallTorch", "tileIds": [0]}]}, False),
        ({"customData": [{"tileId": 0, "data": "damage=2\nsolid"}]}, True),
        ({"customData": [{"tileId": 0, "data": '{"collides": true}'}]}, True),
        ({"customData": [{"tileId": 0, "data": "solid: false"}]}, False),
    ],
)
def test_a_tile_blocks_by_its_tag_or_its_data(load, marks, is_wall):
    result = load(tiles(([0, 0], [0, 0]), ([8, 0], [8, 0])), sheet=marks)
    assert blocked(result, (4, 4), (12, 4)) == [is_wall, False]


def test_tagged_tiles_that_rules_lay_go_on_blocking(load):
    rule = {"uid": 5, "size": 1, "pattern": [1], "tileRectsIds": [[0]]}
    definition = {"intGridValues": [{"value": 1}], "autoRuleGroups": [{"uid": 4, "rules": [rule]}]}
    grid = int_grid("100 000", "Land", __tilesetDefUid=7, autoLayerTiles=[{"px": [0, 0], "src": [0, 0]}])
    result = load(grid, layer_def=definition, sheet={"enumTags": [{"enumValueId": "Solid", "tileIds": [0]}]})
    (land,) = result.level.find_all(AutoLayer)
    land.tiles[1, 2] = 1
    assert blocked(result, (4, 4), (12, 4), (20, 12)) == [True, False, True]


def test_an_entity_blocks_by_its_name_its_tag_or_its_field(load):
    field = {"fieldInstances": [{"__identifier": "isSolid", "__value": True}]}
    unset = {"fieldInstances": [{"__identifier": "solid", "__value": None}]}
    things = entity("Wall"), entity("Tree", 8, __tags=["solid"]), entity("Rock", 16, 0, 4, **field)
    result = load(entities(*things, entity("Fog", 0, 8, **unset)), FLOOR)
    assert blocked(result, (4, 4), (12, 4), (18, 4), (22, 4), (4, 12)) == [True, True, True, False, False]


def test_a_lone_spawn_is_the_start_and_the_layers_over_it_are_above_the_hero(load):
    result = load(tiles(name="Roofs"), entities(entity("Spawn")), FLOOR)
    assert result.level.player_start.position == (4, 4)
    assert (result.node("Roofs").depth, result.node("Floor").depth) == ("above", "below")


@pytest.mark.parametrize(
    ("mode", "size", "row"),
    [
        ("Stretch", (12, 8), "rrggbb......"),
        ("FitInside", (24, 4), "rrggbb......"),
        ("Cover", (8, 16), "rrrr........"),
        ("FullSizeCropped", (12, 8), "rrrrgg......"),
        ("FullSizeUncropped", (4, 4), "rrrrggggbbbb"),
        ("NineSlice", (16, 8), "rrrrggbb...."),
    ],
)
def test_an_entitys_tile_is_fitted_to_its_box_as_its_type_says(load, colors, mode, size, row):
    """Its tile is the whole sheet, of 24×8 pixels."""
    sign = entity("Sign", 0, 0, *size, __tile={"tilesetUid": 7, "x": 0, "y": 0, "w": 24, "h": 8})
    result = load(entities(sign), entity_def={"tileRenderMode": mode, "nineSliceBorders": [0, 4, 0, 4]})
    letters = {RED: "r", GREEN: "g", BLUE: "b"}
    assert "".join(letters.get(color, ".") for color in colors(result, *((x, 1) for x in range(1, 24, 2)))) == row
    assert result.report == ""


def test_an_entitys_tile_repeats(load, source, colors):
    fence = entity("Fence", 0, 0, 24, 16, __tile={"tilesetUid": 7, "srcRect": [4, 0, 8, 8]})
    result = load(entities(fence), entity_def={"tileRenderMode": "Repeat"})
    assert colors(result, (2, 2), (6, 2), (18, 12), (22, 12)) == [RED, GREEN, RED, GREEN]


def test_an_entitys_tile_that_is_not_shown_is_reported(load):
    tile = {"__tile": {"tilesetUid": 7, "x": 0, "y": 0, "w": 8, "h": 8}}
    result = load(entities(entity("Player", **tile), entity("Sign", **tile)), sheet={"embedAtlas": "LdtkIcons"})
    assert "Player: its tile gives way" in result.report
    assert "Sign: the entity's icon is part of LDtk" in result.report


def test_the_background_has_its_colour_and_its_picture_cropped_and_scaled(load, colors):
    placing = {"cropRect": [8, 0, 16, 8], "scale": [0.5, 2], "topLeftPx": [8, 0]}
    result = load(level={"__bgColor": "#ffff00", "bgRelPath": "Sheet.png", "__bgPos": placing})
    assert colors(result, (4, 4), (10, 14), (14, 14), (20, 4)) == [YELLOW, GREEN, BLUE, YELLOW]
    repeated = load(level={"bgRelPath": "Sheet.png", "bgPos": "Repeat", "pxWid": 32, "bgPivotX": 1})
    assert (colors(repeated, (4, 12), (12, 12)), result.report, repeated.report) == ([BLUE, RED], "", "")


def test_a_field_that_is_neither_read_nor_harmless_is_reported(load):
    floor = tiles(([0, 0], [0, 0]), glow=3, iid="a", levelId=1)
    lost = layer("Tiles", "Lost", __tilesetDefUid=None, gridTiles=[{"px": [0, 0]}])
    result = load(floor, lost, layer_def={"parallaxFactorX": 0.5, "parallaxFactorY": 0}, entity_def={"unused": 1})
    assert sorted(result.report.splitlines()) == [
        "Floor: the field `glow` is not carried over.",
        "Layer: parallax is not carried over.",
        "Lost: the layer has tiles but no tileset, so they are left out.",
    ]
