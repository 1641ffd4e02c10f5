import base64
import gzip
import json
import struct
import tracemalloc
import zlib

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.world.view.layers import scenery_views, world_area
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.platforms.qt.render import svg_to_png
from ofrenda.view.presenter import Drawing
from ofrenda_editor.exchange.scene_formats import export_scene
from tests.exchange.support import SHEET, as_foreign, having, layer, objects, tmx
from tests.support import SCENE
from tests.world.test_collision_shapes import project_with

IDS = (1, 2, 3 | 1 << 31, 0, 0, 1)
RAW = struct.pack("<6I", *IDS)
RED, GREEN, BLUE, CLEAR = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]


def packed(data, compression):
    return layer(base64.b64encode(data).decode(), f'encoding="base64" compression="{compression}"')


@pytest.mark.parametrize(
    "body",
    [
        layer(",".join(map(str, IDS))),
        layer("".join(f'<tile gid="{id}"/>' if id else "<tile/>" for id in IDS), ""),
        packed(RAW, ""),
        packed(zlib.compress(RAW), "zlib"),
        packed(gzip.compress(RAW), "gzip"),
        packed(zstandard.compress(RAW), "zstd"),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd"],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_every_encoding_gives_the_same_tiles(source, import_files, body, encoding):
    result = import_files(source("a.tmx", tmx(body).encode(encoding)))
    assert b"0: 1 2 3h\n1: 0 0 1\n" in result.draft.files["worlds/a.scene.toml"]
    assert result.report == ""


OLD_JSON = {
    "width": 2,
    "height": 1,
    "tilewidth": 8,
    "tileheight": 8,
    "properties": {"music": "calm"},
    "tilesets": [{"firstgid": 1, "name": "s", "image": "Sheet.png", "tiles": {"1": {"type": "wall"}}}],
    "layers": [
        {"type": "tilelayer", "name": "L", "data": [1, 2]},
        {"type": "objectgroup", "objects": [{"id": 1, "x": 1, "y": 2, "gid": 1, "properties": {"a": None}}]},
    ],
}


def test_old_json_is_read(source, import_files):
    result = import_files(source("a.json", json.dumps(OLD_JSON)))
    assert (result.level.custom, result.level.walls(result.project).tolist()) == ({"music": "calm"}, [[False, True]])


@given(st.data())
def test_no_value_of_the_wrong_kind_raises_anything_but_an_error(source, import_files, data):
    damaged = owner = json.loads(json.dumps(OLD_JSON))
    while True:
        key = data.draw(st.sampled_from(list(owner) if isinstance(owner, dict) else range(len(owner))))
        if not isinstance(owner[key], dict | list) or data.draw(st.integers(0, 3)) == 0:
            break
        owner = owner[key]
    owner[key] = data.draw(st.sampled_from([None, "x", -1, 1e300, float("nan"), True, [], [[]], {}, {"a": 1}, 0]))
    try:
        assert import_files(source("a.json", json.dumps(damaged))).draft.files
    except OfrendaError as error:
        assert error.problems[0].file.endswith("a.json")  # noqa: PT017 - either outcome is right


def test_groups_pass_their_look_down_and_order_is_kept(source, import_files):
    inner = layer(name="B", more='offsetx="1" opacity="0.5"')
    result = import_files(
        source(
            "a.tmx",
            tmx(
                layer(name="A")
                + f'<group name="G" visible="0" offsetx="2" opacity="0.5" tintcolor="#ff0000">{inner}</group>'
            ),
        )
    )
    node = result.node("B")
    assert [n.name for n in result.level.walk()] == ["a", "A", "G", "B"]
    assert (node.visible, node.offset, node.opacity, node.tint) == (False, (3, 0), 0.25, "#ff0000")


def test_an_infinite_map_is_cropped_and_its_objects_move_with_it(source, import_files):
    chunks = '<chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="2">2,0,0,0</chunk>'
    result = import_files(source("a.tmx", tmx(layer(chunks) + objects('name="m" x="0" y="0">'), infinite=1)))
    assert (result.node("Ground").tiles.tolist(), result.node("m").position) == ([[1, 0, 0, 0], [0, 0, 0, 2]], (24, 8))


def test_oversized_tiles_stand_on_their_cell_and_a_colour_key_is_clear(source, import_files, tmp_path, qapp):
    tall = Image.new("RGB", (8, 16), "blue")
    tall.putpixel((0, 0), (255, 0, 255))
    tall.save(source("tall.bmp", b""))
    tileset = '<tileset firstgid="1" tilewidth="8" tileheight="16"><tileoffset x="8" y="0"/><image source="tall.bmp" trans="ff00ff"/></tileset>'
    picture = import_files(source("a.tmx", tmx(layer("0,0,0,1,0,0"), tileset))).picture(tmp_path / "a.png")
    assert [picture[y, x].tolist() for x, y in ((0, 15), (8, 0), (9, 0), (15, 15))] == [CLEAR, CLEAR, BLUE, BLUE]


def test_a_wide_tile_on_a_solid_layer_blocks_all_that_it_stands_on(source, import_files):
    wide = SHEET.format("").replace('tilewidth="8"', 'tilewidth="16"')
    result = import_files(source("a.tmx", tmx(layer("0,0,0,1,0,0", name="Walls"), wide)))
    assert result.level.walls(result.project).tolist() == [[False, False, False], [True, True, False]]


def test_cells_that_are_not_square_keep_their_places_and_walls(source, import_files, tmp_path, qapp):
    tileset = SHEET.format("").replace('tileheight="8"', 'tileheight="4"')
    result = import_files(source("a.tmx", tmx(layer("1,0,0,0,0,3", name="Walls"), tileset, tileheight=4)))
    picture = result.picture(tmp_path / "a.png")
    assert (picture.shape[:2], picture[3, 7].tolist(), picture[4, 7].tolist(), picture[4, 16].tolist()) == (
        (8, 24),
        RED,
        CLEAR,
        BLUE,
    )
    assert result.level.walls(result.project).astype(int).tolist() == [[1, 1, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1]]


def test_tiles_are_animated_and_collide(source, import_files, qapp):
    tile = '<tile id="0"><objectgroup><object width="8" height="8"/></objectgroup><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="300"/></animation></tile>'
    result = import_files(source("a.tmx", tmx(layer("1,3,0,0,0,0"), SHEET.format(tile))))
    seen, area = [], world_area((3, 2), 8)
    for seconds in (0, 0.2, 0.45):
        (view,) = scenery_views(result.level, result.project).values()
        view.show_time(seconds)
        seen.append(to_qpixmap(Drawing(view.paint, area).to_image(*area.size)).toImage().pixelColor(0, 0).name())
    assert (seen, result.level.walls(result.project)[0].tolist()) == (
        ["#00ff00", "#0000ff", "#00ff00"],
        [True, False, False],
    )


@pytest.mark.parametrize(
    ("shape", "rectangles", "is_exact"),
    [
        ('<object x="1" y="2.2" width="3" height="40"/>', [(1, 2, 3, 6)], True),
        ('<object x="6" y="1" width="3" height="4" rotation="90"/>', [(2, 1, 4, 3)], True),
        ('<object x="1" y="1"><point/></object>', [], True),
        ('<object><polygon points="0,0 8,0 8,2 2,2 2,8 0,8"/></object>', [(0, 0, 8, 2), (0, 2, 2, 6)], False),
        ('<object y="4"><polyline points="0,0 8,0"/></object>', [(0, 3, 8, 2)], False),
        (
            '<object x="1" y="1" width="6" height="6"><ellipse/></object>',
            [(2, 1, 4, 1), (1, 2, 6, 4), (2, 6, 4, 1)],
            False,
        ),
    ],
)
def test_collision_shapes_are_imported_and_written_back(source, import_files, tmp_path, shape, rectangles, is_exact):
    tile = f'<tile id="0"><objectgroup>{shape}</objectgroup></tile>'
    first = import_files(source("a.tmx", tmx(layer("1,0,0,0,0,0"), SHEET.format(tile))))
    written = first.export(tmp_path / "out.tmx")
    boxes = [[x, y, x + width, y + height] for x, y, width, height in rectangles]
    for result in (first, import_files(as_foreign(written))):
        assert result.level.collision_boxes(result.project).tolist() == boxes
        assert not result.level.walls(result.project).any()
    assert ("small steps" in first.report) != is_exact
    assert ("<ellipse" in written.read_text()) == ("<ellipse" in shape)


def test_drawn_shapes_are_exported_at_the_size_of_the_worlds_tiles(import_files, tmp_path, qapp):
    project = project_with([[[1, 2, 3, 8], [9, 9, 4, 2]]], "1 1hd")
    world = project.load_scene(SCENE).root
    export_scene(world, project, tmp_path / "out.tmx", svg_to_png)
    back = import_files(tmp_path / "out.tmx")
    assert back.level.collision_boxes(back.project).tolist() == world.collision_boxes(project).tolist() != []


def test_depth_and_foot_go_both_ways_as_properties(source, import_files, tmp_path):
    tile = '<tile id="0"><properties><property name="foot" type="int" value="1"/></properties></tile>'
    depth = '<properties><property name="depth" value="{}"/></properties><data'
    layers = "".join(layer(name=name).replace("<data", depth.format(name)) for name in ("sorted", "deep"))
    first = import_files(source("a.tmx", tmx(layers, SHEET.format(tile))))
    for result in (first, import_files(as_foreign(first.export(tmp_path / "out.tmx")))):
        found = [(node.depth, node.custom) for node in map(result.node, ("sorted", "deep"))]
        assert found == [("sorted", {}), ("below", {"depth": "deep"})]
        assert result.node("sorted").shapes(result.project).tilesets[0].tiles[1].foot == 1


def test_image_layers_and_tile_objects_are_drawn(source, import_files, tmp_path, qapp):
    image = '<imagelayer name="I" offsetx="-8" repeatx="1"><image source="Sheet.png"/></imagelayer>'
    turned = objects('gid="3" x="8" y="8" width="8" height="16" rotation="90">')
    picture = import_files(source("a.tmx", tmx(image + turned))).picture(tmp_path / "a.png")
    assert [picture[y, x].tolist() for x, y in ((0, 0), (23, 0), (7, 12), (8, 12), (23, 15))] == [
        GREEN,
        RED,
        CLEAR,
        BLUE,
        BLUE,
    ]


def test_a_template_has_its_own_tileset_and_objects_keep_their_properties(source, import_files):
    source("t/set.tsj", json.dumps({"name": "other", "tilewidth": 8, "tileheight": 8, "image": "..\\SHEET.PNG"}))
    source(
        "t/coin.tx",
        '<template><tileset firstgid="5" source="set.tsj"/><object class="coin" gid="6"><properties><property name="worth" type="int" value="1"/><property name="shiny" type="bool" value="true"/></properties></object></template>',
    )
    own = '<properties><property name="worth" type="int" value="5"/><property name="next" type="object" value="2"/></properties>'
    result = import_files(
        source("a.tmx", tmx(objects(f'id="1" template="t/coin.tx" x="8" y="8">{own}', 'id="2" name="b">')))
    )
    coin = result.node("coin")
    assert (coin.tilesets, coin.tile, coin.position, result.report) == (("../art/other.tileset.toml",), 2, (12, 4), "")
    assert coin.custom == {"worth": 5, "shiny": True, "next": {"node": result.node("b").id}}


def test_missing_companions_give_placeholders_and_only_their_own_kinds_of_file_are_read(source, import_files):
    source("secret.txt", "<tileset name='leak'/>")
    source("fake.png", "a secret")
    tilesets = '<tileset firstgid="1" source="secret.txt"/><tileset firstgid="3" tilewidth="8" tileheight="8"><image source="fake.png"/></tileset>'
    result = import_files(source("a.tmx", tmx(layer() + objects('template="gone.tx">'), tilesets)))
    assert all(name in result.report for name in ("secret.txt", "fake.png", "gone.tx"))
    assert not any(b"leak" in data or b"a secret" in data for data in result.draft.files.values())
    assert [problem for problem in result.level.scene.problems(result.project) if problem.code != "no-start"] == []


def test_objects_are_guessed_and_can_be_mapped_otherwise(source, import_files):
    chest = '<properties><property name="contents" value="llave_oro"/><property name="key" value="rusty"/></properties>'
    things = objects(
        'type="Player" x="4" y="4">',
        'name="zombie" x="12" y="4">',
        f'class="Chest" x="20" y="4">{chest}',
        'type="Boss" x="4" y="12">',
    )
    file = source("a.tmx", tmx(things + objects('x="8" y="8" width="16" height="8">', name="Collisions")))
    result = import_files(file)
    assert [node.type_name for node in result.node("Things").children] == [
        "PlayerStart",
        "EnemySpawn",
        "Chest",
        "Marker",
    ]
    assert (result.node("Chest").contents, result.node("Chest").custom) == (("llave_oro",), {"key": "rusty"})
    assert result.level.walls(result.project)[1].tolist() == [False, True, True]
    mapped = import_files(file, mapping={"type:Boss": "spawn:alebrije", "name:zombie": "keep"})
    assert (mapped.node("Boss").monster, mapped.node("zombie").type_name) == ("alebrije", "Marker")


def test_objects_can_be_mapped_to_rules_and_timers(source, import_files):
    things = objects(
        f'type="Check" x="4" y="4">{having(when="2 == 2")}',
        f'type="Clock" x="12" y="4">{having(seconds=7)}',
    )
    result = import_files(source("a.tmx", tmx(things)), mapping={"type:Check": "rule", "type:Clock": "timer"})
    assert (result.node("Check").when, result.node("Clock").seconds) == ("2 == 2", 7)


LAUGHS = '<!DOCTYPE map [<!ENTITY a "aaaaaaaaaa"><!ENTITY b "&a;&a;&a;&a;&a;">]><map>&b;</map>'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx(orientation="isometric"), "The map is isometric"),
        (tmx(layer())[:-20], "not valid XML"),
        (LAUGHS, "XML entities"),
        (tmx(layer("1,2,3")), "Ground: The layer has 3 cells, and should have 6"),
        (tmx(layer("1,2,x,0,0,0")), "Ground: The layer's data is damaged"),
        (tmx(layer(), width=10**9), "past the limit of 2048"),
        (tmx(layer("") * 20, width=2048, height=2048), "256 MB"),
        (
            tmx(
                layer(
                    '<chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="900000" y="0" width="1" height="1">1</chunk>'
                ),
                infinite=1,
            ),
            "limit of 2048",
        ),
        (tmx(objects('name="m" x="nan">')), "m: `x` must be a number"),
        (tmx("<group>" * 100 + "</group>" * 100), "limit of 64"),
        ("<level/>", "not a Tiled map"),
    ],
    ids=range(11),
)
def test_a_bad_map_is_refused_with_its_cause(source, import_files, text, cause):
    with pytest.raises(OfrendaError, match=r"a\.tmx") as raised:
        import_files(source("a.tmx", text))
    assert cause in str(raised.value)


@pytest.mark.parametrize(("compress", "name"), [(zlib.compress, "zlib"), (zstandard.compress, "zstd")])
def test_a_compression_bomb_is_refused_in_little_memory(source, import_files, compress, name):
    file = source("a.tmx", tmx(packed(compress(bytes(64_000_000)), name)))
    tracemalloc.start()
    with pytest.raises(OfrendaError, match="has >6 cells"):
        import_files(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8_000_000


def test_odd_but_readable_maps_lose_nothing(source, import_files):
    result = import_files(
        source("a.tmx", tmx(layer() + objects('id="1" name="a" width="-4">', 'id="1" name="b">'), infinite=1))
    )
    assert (result.node("Ground").tiles.tolist(), len(result.node("Things").children)) == ([[1, 2, 3], [0, 0, 1]], 2)
    old = OLD_JSON | {"tilesets": [{"name": "s", "image": "Sheet.png", "tileproperties": {"0": {"hot": "yes"}}}]}
    assert (
        b'custom = { hot = "yes" }' in import_files(source("a.json", json.dumps(old))).draft.files["art/s.tileset.toml"]
    )
