"""Aseprite's files: how their frames are drawn, and what they become."""

import json
import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.world.looks.sheets import open_sheet, sheet_problems
from ofrenda.kinds.world.tiles.tilesets import open_tileset
from ofrenda_editor.kinds.world.exchange.aseprite.drawing import FrameDrawer
from ofrenda_editor.kinds.world.exchange.aseprite.reader import read_aseprite
from tests.exchange import aseprite_support as ase
from tests.exchange.aseprite_support import BLUE, CLEAR, GREEN, KNIGHT, RED, TWO_TILES, aseprite, cel, flat, layer
from tests.exchange.support import SHEET, tmx
from tests.exchange.support import layer as tiled_layer


def drawn(data, frame=0):
    pixels = np.array(FrameDrawer(read_aseprite(data, Path("a.ase"))).frame(frame))
    return [list(map(tuple, row)) for row in pixels.tolist()]


def test_layers_are_stacked_and_cut_to_the_canvas_without_the_hidden_ones():
    layers = [layer(), layer(opacity=128), layer(flags=0), layer(flags=65), layer(flags=0, kind=1), layer(level=1)]
    cels = [cel(0, [[GREEN, RED, RED]], at=(-1, 0), is_raw=True), cel(1, flat(BLUE, 9, 9), at=(1, 0), opacity=128)]
    hidden = [cel(index, flat(GREEN, 3, 1)) for index in (2, 3, 5)]
    assert drawn(aseprite((3, 1), layers + cels + hidden)) == [[RED, (191, 0, 64, 255), (0, 0, 255, 64)]]


def test_a_cel_may_be_linked_and_may_change_its_place_among_the_layers():
    first = [layer(), layer(), cel(0, [[RED]]), cel(1, [[BLUE]])]
    data = aseprite((1, 1), first, [ase.linked_cel(0, 0, z=1), ase.linked_cel(1, 0)], [])
    assert [drawn(data, frame) for frame in range(3)] == [[[BLUE]], [[RED]], [[CLEAR]]]


@pytest.mark.parametrize(("flags", "color"), [(1, BLUE), (3, (0, 0, 255, 128))])
def test_a_group_has_an_opacity_of_its_own_only_if_the_file_says_so(flags, color):
    chunks = [layer(kind=1, opacity=128), layer(level=1), layer(level=1), cel(1, [[RED]]), cel(2, [[BLUE]])]
    assert drawn(aseprite((1, 1), chunks, flags=flags)) == [[color]]


@pytest.mark.parametrize("palette", [ase.palette, ase.old_palette])
@pytest.mark.parametrize(("flags", "second"), [(1, CLEAR), (9, GREEN)])
def test_one_index_is_clear_except_on_the_background(palette, flags, second):
    chunks = [palette(RED, GREEN), layer(flags=flags), cel(0, [[0, 1]])]
    data = aseprite((2, 1), chunks, [ase.palette(BLUE), ase.linked_cel(0, 0)], depth=8, clear=1)
    assert (drawn(data), drawn(data, 1)) == ([[RED, second]], [[BLUE, second]])


def test_grey_has_a_value_and_an_alpha():
    assert drawn(aseprite((1, 1), [layer(), cel(0, [[(90, 200)]])], depth=16)) == [[(90, 90, 90, 200)]]


def test_a_layer_of_tiles_is_drawn_with_their_flips():
    tiles = ase.tileset(flat(CLEAR, 2, 2), [[RED, GREEN], [BLUE, CLEAR]])
    codes = [[1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 7]]
    assert drawn(aseprite((10, 2), [tiles, layer(kind=2), ase.tilemap_cel(0, codes)])) == [
        [RED, GREEN, GREEN, RED, BLUE, CLEAR, RED, BLUE, CLEAR, CLEAR],
        [BLUE, CLEAR, CLEAR, BLUE, RED, GREEN, GREEN, CLEAR, CLEAR, CLEAR],
    ]


def blended(mode, below, above):
    return drawn(aseprite((1, 1), [layer(), layer(blend=mode), cel(0, [[below]]), cel(1, [[above]])]))[0][0]


QT_MODES = "Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference Exclusion"


@pytest.mark.parametrize(("mode", "name"), list(enumerate(QT_MODES.split(), 1)))
def test_blend_modes_give_what_qts_do(mode, name):
    for below, above in (((200, 40, 120, 255), (30, 160, 220, 255)), ((50, 220, 130, 180), (90, 200, 20, 140))):
        (image := QImage(1, 1, QImage.Format.Format_ARGB32_Premultiplied)).fill(QColor(*below))
        with QPainter(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode[f"CompositionMode_{name}"])
            painter.fillRect(0, 0, 1, 1, QColor(*above))
        assert blended(mode, below, above) == pytest.approx(image.pixelColor(0, 0).getRgb(), abs=3)


@pytest.mark.parametrize(
    ("mode", "color"),
    [
        (12, (119, 119, 219)),
        (13, (165, 115, 115)),
        (14, (124.5, 124.5, 174.5)),
        (15, (126, 26, 26)),
        (16, (250, 150, 200)),
        (17, (150, 50, 0)),
        (18, (255, 255, 255)),
    ],
)
def test_the_other_blend_modes_give_what_their_formulas_do(mode, color):
    """The luminosity below is 130, and above 55.5."""
    assert blended(mode, (200, 100, 100, 255), (50, 50, 100, 255)) == pytest.approx((*color, 255), abs=1)


def test_tags_become_animations_with_their_durations(source, import_files):
    result = import_files(source("knight.aseprite", KNIGHT))
    sprite = open_sheet("art/knight.sprite.toml", result.project)
    walk = sprite.animations["walk_up"]
    assert (list(sprite.animations), sprite.offset.y) == (["idle", "walk_up"], 2)
    assert ([frame.area.x for frame in walk.frames], walk.durations) == ([0, 8, 16, 8], (0.1, 0.1, 0.25, 0.1))
    assert sheet_problems(result.project, "art/knight.sprite.toml") == []
    assert result.report == "The tag `Walk Up` is the animation `walk_up`."


def test_long_tags_that_begin_alike_become_different_animations(source, import_files):
    tags = ase.tags(("a" * 70 + " left", 0, 0, 0, 0), ("a" * 70 + " right", 0, 0, 0, 0))
    result = import_files(source("a.ase", aseprite((1, 1), [layer(), tags])))
    assert list(open_sheet("art/a.sprite.toml", result.project).animations) == ["a" * 56, "a" * 56 + "_2"]


def test_what_is_left_out_is_reported(source, import_files):
    tags = ase.tags(("hit", 0, 1, 1, 3), ("hit", 0, 0, 0, 0))
    extras = [ase.chunk(0x2022, b""), ase.chunk(0x2020, b"\1\0\0\0"), ase.chunk(0x2007, b"\2\0\0\0"), ase.chunk(9, b"")]
    result = import_files(source("a.ase", aseprite((1, 1), [layer(blend=99), tags, *extras], [])))
    said = ("blend mode", "slices", "user data", "colour profile", "newer Aseprite", "repeats", "`hit_2`")
    assert [words for words in said if words not in result.report] == []


def test_one_frame_becomes_a_tileset_on_its_grid_or_on_a_chosen_one(source, import_files):
    for options, size in (({}, (2, 1)), ({"tile_size": 4}, (4, 2))):
        result = import_files(source("t.aseprite", TWO_TILES), **options)
        assert (open_tileset("art/t.tileset.toml", "", result.project).tileset.size, result.report) == (size, "")


def test_frames_as_a_tileset_animate_the_tiles_that_change(source, import_files):
    frames = [layer(), cel(0, [[BLUE, RED, RED]])], [cel(0, [[BLUE, RED, GREEN]])]
    file = source("water.ase", aseprite((3, 1), *frames, grid=(0, 0, 1, 1), times=(80, 120)))
    project = import_files(file, mapping={"aseprite:water": "tileset"}).project
    tiles = open_tileset("art/water.tileset.toml", "", project).tiles
    assert {number: (tile.frames, tile.durations) for number, tile in tiles.items()} == {3: ((3, 6), (80, 120))}


def test_a_map_may_name_one_as_its_picture(source, import_files, tmp_path, qapp):
    source("t.aseprite", TWO_TILES)
    tiles = {"__gridSize": 8, "__tilesetDefUid": 1, "gridTiles": [{"px": [x, 0], "src": [x, 0]} for x in (0, 8)]}
    ldtk = {
        "defs": {"tilesets": [{"uid": 1, "relPath": "t.aseprite", "tileGridSize": 8}]},
        "levels": [{"pxWid": 16, "pxHei": 8, "layerInstances": [tiles]}],
    }
    tiled = tmx(tiled_layer("1,2,0,0,0,0"), SHEET.format("").replace("Sheet.png", "t.aseprite"))
    for file in (source("a.ldtk", json.dumps(ldtk)), source("a.tmx", tiled)):
        picture = import_files(file).picture(tmp_path / "out.png")
        assert (tuple(picture[2, 2]), tuple(picture[2, 10])) == (RED, GREEN)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (KNIGHT[:-5], "cut off: at byte"),
        (aseprite((9000, 1), []), "limit of 8192 pixels"),
        (aseprite((8000, 8000), [], []), "do not fit"),
        (aseprite((16, 16), [layer(), cel(0, [[RED]], size=(60000, 60000))]), "more pixels than the limit"),
        (aseprite((16, 16), [layer(), cel(0, [[RED]], size=(2, 2))]), "in the layer Art"),
        (aseprite((16, 16), [layer(), ase.linked_cel(0, 0)]), "damaged"),
        (aseprite((16, 16), [layer()] * 1025), "more layers than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_huge_file_is_refused(source, import_files, data, cause):
    with pytest.raises(OfrendaError, match=cause):
        import_files(source("a.aseprite", data))


def test_no_change_to_a_byte_makes_it_crash():
    chunks = [ase.palette(RED), ase.tileset([[0]], [[1]]), layer(kind=1), layer(kind=2, level=1), layer(blend=3)]
    data = aseprite((2, 2), [*chunks, ase.tilemap_cel(1, [[1]]), cel(2, [[1]])], depth=8, flags=3)
    rng, read = random.Random(1), 0
    for place in range(len(data)):
        with suppress(OfrendaError):
            drawn(data[:place] + bytes([rng.choice((0, 1, 2, 3))]) + data[place + 1 :])
            read += 1
    assert 0 < read < len(data)
