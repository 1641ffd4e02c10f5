"""Whatever is drawn in a Tiled map is drawn alike, and no field of it is dropped in silence."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

from ofrenda.graphics.geometry import Rect
from ofrenda.kinds.world.view.ground import Ground
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.view.presenter import Drawing
from tests.exchange.support import SHEET, as_tiled_draws, having, layer, objects, tmx

RED, GREEN, BLUE, CLEAR = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]


@pytest.mark.parametrize(("columns", "colors"), [(2, [RED, GREEN, BLUE, RED]), (4, [RED, GREEN, BLUE, CLEAR])])
def test_tiles_keep_their_pictures_in_a_sheet_that_has_been_resized(
    source, import_files, tmp_path, qapp, columns, colors
):
    sheet = Image.new("RGB", (3, 2))
    sheet.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 255), (255, 0, 0), (9, 9, 9)])
    sheet.resize((24, 16), Image.Resampling.NEAREST).save(source("wide.png", b""))
    tileset = SHEET.format("").replace('"Sheet.png"', f'"wide.png" width="{columns * 8}" height="16"')
    result = import_files(source("a.tmx", tmx(layer("1,2,3,4"), tileset, width=4, height=1)))
    assert result.picture(tmp_path / "a.png")[0, ::8].tolist() == colors
    assert f"now has 3 columns of tiles, and had {columns}" in result.report


def test_an_infinite_map_reaches_to_its_objects_and_pictures(source, import_files, tmp_path, qapp):
    chunk = layer('<chunk x="0" y="0" width="1" height="1">1</chunk>')
    image = '<imagelayer offsety="8"><image source="Sheet.png"/></imagelayer>'
    beyond = objects('gid="3" x="-16" y="0">', 'name="Player" x="32" y="4">')
    result = import_files(source("a.tmx", tmx(chunk + image + beyond, infinite=1)))
    for_tiles = result.picture(tmp_path / "a.png")[::8, ::8]
    assert (result.level.size, result.level.player_start.origin, result.report) == ((7, 3), (48, 12), "")
    assert [for_tiles[at].tolist() for at in ((0, 0), (1, 2), (2, 3))] == [BLUE, RED, GREEN]


def test_a_stray_object_does_not_make_an_infinite_map_too_large(source, import_files):
    body = layer('<chunk x="0" y="0" width="1" height="1">1</chunk>') + objects('x="90000" y="0">')
    result = import_files(source("a.tmx", tmx(body, infinite=1)))
    assert (result.level.size, "too far out" in result.report) == ((1, 1), True)


def test_a_tile_object_outside_a_finite_map_is_reported(source, import_files):
    assert "outside the map" in import_files(source("a.tmx", tmx(objects('gid="3" x="-16" y="0">')))).report


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")
@pytest.mark.parametrize("alignment", ["unspecified", "center", "topright"])
def test_tile_objects_are_drawn_as_tiled_draws_them(source, import_files, tmp_path, qapp, alignment):
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (8, 16, 3), np.uint8)).save(source("noise.png", b""))
    tileset = SHEET.format('<tileoffset x="2" y="-1"/>').replace("Sheet", "noise")
    entries = [
        f'gid="{2 | flips << 30}" x="{40 + 48 * flips}" y="{40 + 48 * turn}" width="16" height="24" rotation="{90 * turn}">'
        for flips in range(4)
        for turn in range(4)
    ]
    things = objects(*entries, more='opacity="0.8" tintcolor="#80ffc0"')
    tileset = tileset.replace("name=", f'objectalignment="{alignment}" name=')
    file = source("a.tmx", tmx(things, tileset, width=28, height=28))
    ours = import_files(file).picture(tmp_path / "a.png")
    assert np.abs(as_tiled_draws(file, tmp_path / "b.png") - ours).max() <= 3 < ours.max()


def test_a_tile_object_is_animated_in_play(source, import_files, qapp):
    tile = '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="300"/></animation></tile>'
    result = import_files(source("a.tmx", tmx(objects('gid="1" x="0" y="8">'), SHEET.format(tile))))
    ground, seen = Ground(result.level, result.project), []
    for seconds in (0, 0.2, 0.45):
        ground.show_time(seconds)
        seen.append(to_qpixmap(Drawing(ground.paint, Rect(0, 0, 24, 16)).to_image(24, 16)).toImage().pixelColor(2, 2))
    assert [color.name() for color in seen] == ["#00ff00", "#0000ff", "#00ff00"]


def test_a_background_colour_an_objects_opacity_and_its_aspect_are_kept(source, import_files, tmp_path, qapp):
    tileset = SHEET.format("").replace("name=", 'fillmode="preserve-aspect-fit" name=')
    wide = objects('gid="1" x="0" y="8" width="24" height="8" opacity="0.5">')
    result = import_files(source("a.tmx", tmx(wide, tileset, backgroundcolor="#0000ff")))
    row = result.picture(tmp_path / "a.png")[0, ::8]
    assert (np.abs(row - [BLUE, [128, 0, 127, 255], BLUE]).max() <= 1, result.report) == (True, "")


def test_fields_from_a_later_tiled_are_reported_wherever_they_stand(source, import_files):
    tile = '<tile id="0" f1="1"><objectgroup><object width="2" height="2" f2="1"/></objectgroup><animation><frame tileid="0" f3="1"/></animation></tile>'
    source(
        "set.tsx", f'<tileset tilewidth="8" tileheight="8" f4="1"><image source="Sheet.png" f5="1"/>{tile}</tileset>'
    )
    source("t.tx", '<template f6="1"><object f7="1"/></template>')
    things = objects('template="t.tx" f8="1"><f9/><properties><property name="a" f10="1"/></properties>')
    body = layer(more='f11="1"', encoding='encoding="csv" f12="1"') + things + "<f13/>"
    source("a.tmx", tmx(body, '<tileset firstgid="1" source="set.tsx" f14="1"/>', f15=1))
    world = {"type": "world", "maps": [{"fileName": "a.tmx", "f16": 1}], "f17": 1}
    report = import_files(source("a.world", json.dumps(world))).report
    assert [n for n in range(1, 18) if f"f{n}` is not carried over" not in report] == []
    assert len(report.splitlines()) == 17


def test_known_losses_are_named_and_what_only_tiled_needs_is_not(source, import_files):
    idle = (
        layer(more='id="4" locked="1" parallaxx="1" mode="normal"')
        + '<editorsettings><export target="x"/></editorsettings>'
    )
    assert import_files(source("a.tmx", tmx(idle, version="1.11", nextlayerid=5, compressionlevel=-1))).report == ""
    lost = layer(name="A", more='parallaxx="2" parallaxy="2"') + layer(name="B", more='parallaxy="0" mode="add"')
    assert import_files(source("a.tmx", tmx(lost))).report.splitlines() == [
        "A, B: parallax is not carried over.",
        "B: its blend mode is not carried over.",
    ]


def member(name, type, value, **more):
    return {"name": name, "type": type, "value": value, **more}


def tiled_class(name, uses, *members):
    return {"name": name, "type": "class", "useAs": uses, "members": list(members)}


CLASSES = [
    tiled_class(
        "Enemy", ["object"], member("count", "int", 4), member("loot", "class", {"gems": 2}, propertyType="Loot")
    ),
    tiled_class("Loot", ["property"], member("gems", "int", 0), member("coins", "int", 9)),
    tiled_class("Rock", ["layer", "tile"], member("collides", "bool", True)),
    {"name": "Side", "type": "enum", "values": ["left"]},
]


def test_classes_give_their_defaults_from_the_project_above_the_map(source, import_files):
    source("game.tiled-project", json.dumps({"folders": ["maps"], "propertyTypes": CLASSES}))
    things = objects('type="Enemy" x="4" y="12">', f'type="Enemy" x="12" y="12">{having(count=2)}', 'type="Rock">')
    body = layer("1,0,0,0,0,0", more='class="Rock"') + layer("1,2,1,0,0,0", name="B") + things
    text = tmx(body, SHEET.format('<tile id="1" type="Rock"/>').replace("Sheet", "../Sheet"))
    result = import_files(source("maps/a.tmx", text))
    rock, first, second = result.node("Things").children
    assert (first.count, second.count, first.custom, rock.custom) == (4, 2, {"loot": {"gems": 2, "coins": 9}}, {})
    assert result.level.walls(result.project)[0].tolist() == [True, True, False]
    assert import_files(source("elsewhere/a.tmx", text)).node("Enemy").count == 1


def test_an_older_project_has_its_object_types_in_a_file(source, import_files):
    source("game.tiled-project", '{"objectTypesFile": "types.xml"}')
    types = '<objecttypes><objecttype name="Enemy"><property name="count" type="int" default="3"/></objecttype></objecttypes>'
    source("types.xml", types)
    assert import_files(source("a.tmx", tmx(objects('type="Enemy" x="4" y="4">')))).node("Enemy").count == 3


def test_defaults_that_cannot_be_read_are_reported(source, import_files):
    file = source("a.tmx", tmx('<properties><property name="a" type="class" propertytype="Loot"/></properties>'))
    assert "has the class `Loot`" in import_files(file).report
    source("game.tiled-project", "{")
    assert "Its classes' defaults are not read. This is not valid JSON" in import_files(file).report
    loop = tiled_class("Loot", [], member("more", "class", {}, propertyType="Loot"))
    source("game.tiled-project", json.dumps({"propertyTypes": [loop]}))
    assert import_files(file).level.custom == {"a": {"more": {}}}
