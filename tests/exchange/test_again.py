"""Importing a changed source again keeps what was done in Ofrenda."""

import json
from contextlib import contextmanager

import pytest
from PIL import Image

from ofrenda.game.opening import open_path
from ofrenda.kinds.world.nodes.objects import Chest
from ofrenda.kinds.world.root import World
from ofrenda.scene.links import Link
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import write_scene
from tests.cli.test_commands import lines, run
from tests.exchange.support import SHEET, having, layer, objects, tmx

PATH = "worlds/a.scene.toml"
GATE = 'id="1" name="Gate" x="20" y="4">'
FIRST = tmx(layer(more='id="1"') + objects(GATE, more='id="2"'))


@pytest.fixture
def game(tmp_path):
    return tmp_path / "game"


@pytest.fixture
def bring(source, game):
    """Writes a source, imports it, and gives what the command reports."""

    def bring(text, *options, name="a.tmx"):
        (report,) = lines(run("import", source(name, text), "--into", game, "--json", *options))
        return report

    return bring


def nodes(game, path=PATH):
    return {node.name: node for node in open_path(game)[0].load_scene(path).root.walk()}


@contextmanager
def editing(game, path=PATH):
    yield (found := nodes(game, path))
    (game / path).write_bytes(write_scene(next(iter(found.values())).scene))


def add_chest(found, position=(4, 12)):
    links = (Link("opened", found["Gate"].id, "open"),) if "Gate" in found else ()
    next(iter(found.values())).add(Chest("mine", "Mine", position=position, links=links))


def test_both_sides_changes_are_kept_and_listed(bring, game):
    bring(FIRST)
    with editing(game) as found:
        add_chest(found)
        found["Ground"].tiles[1, 0] = 2
        found["Gate"].signal_only = True
    roof = layer("0,0,0,0,0,2", name="Roof", more='id="3"')
    report = bring(tmx(roof + layer("3,2,3,0,0,1", more='id="1"') + objects(GATE.replace("20", "12"), more='id="2"')))
    found = nodes(game)
    assert list(found) == ["a", "Roof", "Ground", "Things", "Gate", "Mine"]
    assert found["Ground"].tiles.tolist() == [[3, 2, 3], [2, 0, 1]]
    assert (found["Gate"].position, found["Gate"].signal_only) == ((12, 4), True)
    assert found["Mine"].links[0].target == found["Gate"].id
    assert (len(report["updates"][PATH]["kept"]), report["updates"][PATH]["clashes"]) == (3, [])


@pytest.mark.parametrize(
    ("choice", "tile", "has_chest"),
    [(("--update", "mine"), 2, True), (("--update", "source"), 3, True), (("--overwrite",), 3, False)],
)
def test_a_clash_keeps_the_designers_side_and_stays_open_until_one_is_chosen(bring, game, choice, tile, has_chest):
    bring(FIRST)
    with editing(game) as found:
        add_chest(found)
        found["Ground"].tiles[0, 0] = 2
    report = bring(changed := FIRST.replace("1,2,3", "3,2,1"))
    (clash,) = report["updates"][PATH]["clashes"]
    assert ("0,0" in clash, "--update source" in str(report["report"])) == (True, True)
    assert nodes(game)["Ground"].tiles[0].tolist() == [2, 2, 1]
    bring(changed, *choice)
    assert (nodes(game)["Ground"].tiles[0].tolist(), "Mine" in nodes(game)) == ([tile, 2, 1], has_chest)
    assert bring(changed)["updates"][PATH]["clashes"] == []


def test_an_object_that_a_signal_needs_is_not_deleted_in_silence(bring, game, source):
    bring(FIRST)
    with editing(game) as found:
        add_chest(found)
    said = run("import", source("a.tmx", tmx(layer(more='id="1"') + objects(more='id="2"'))), "--into", game).stdout
    assert ("Clash: Gate" in said, "Kept: Mine" in said, "Gate" in nodes(game)) == (True, True, True)


def test_edits_stay_in_place_when_an_infinite_map_grows(bring, game):
    chunk = '<chunk x="{}" y="0" width="3" height="2">{}</chunk>'
    bring(tmx(layer(chunk.format(0, "1,2,3,3,0,1")), infinite=1))
    with editing(game) as found:
        add_chest(found, (12, 12))
        found["Ground"].tiles[1, 1] = 2
    bring(tmx(layer(chunk.format(-3, "0,0,2,0,0,0") + chunk.format(0, "1,2,3,3,0,1")), infinite=1))
    assert (nodes(game)["Ground"].tiles.tolist(), nodes(game)["Mine"].position) == (
        [[2, 1, 2, 3], [0, 3, 2, 1]],
        (20, 12),
    )


def test_edits_of_a_tileset_are_kept_whether_or_not_it_changed_in_the_source(bring, game):
    bring(FIRST)
    with (game / "art/set.tileset.toml").open("a") as file:
        file.write("solid = [1]\n")
    with editing(game) as found:
        found["Ground"].tiles[1, 0] = 2
    assert bring(FIRST.replace("1,2,3", "1,2,2"))["files"] == ["art/Sheet.png", PATH]
    for third in (True, False):
        marked = f'<tile id="2">{having(collides=third, take=1)}</tile>'
        report = bring(tmx(layer(more='id="1"') + objects(GATE, more='id="2"'), SHEET.format(marked)))
        ground, project = nodes(game)["Ground"], open_path(game)[0]
        assert ground.walls(project).tolist() == [[True, False, third], [False, False, True]]
        assert (len(ground.tilesets), ground.tiles[1, 0], report["updates"][PATH]["clashes"]) == (1, 2, [])


def test_a_scene_is_found_after_it_was_moved(bring, game):
    bring(FIRST)
    with editing(game) as found:
        add_chest(found)
    (game / "cave.scene.toml").write_text((game / PATH).read_text().replace("../art", "art"))
    (game / PATH).unlink()
    (game / "project.toml").write_text('format = 1\nmain_scene = "cave.scene.toml"\n')
    assert bring(FIRST.replace("1,2,3", "3,2,3"))["scenes"] == ["cave.scene.toml"]
    found = nodes(game, "cave.scene.toml")
    assert (found["Ground"].tiles[0, 0], "Mine" in found, (game / PATH).exists()) == (3, True, False)


def test_a_source_from_another_folder_is_merged_only_when_asked(bring, game, source):
    bring(FIRST)
    with editing(game) as found:
        add_chest(found)
    assert "--update mine" in run("import", source("moved/a.tmx", FIRST), "--into", game, status=2).stderr
    bring(FIRST, "--update", "mine", name="moved/a.tmx")
    assert "Mine" in nodes(game)


def test_worlds_stay_on_the_map_beside_what_was_built_next_to_them(bring, game, source):
    source("a.tmx", FIRST)
    bring(layout := json.dumps({"type": "world", "maps": [{"fileName": "a.tmx", "x": 8, "y": 16}]}), name="a.world")
    annex = World("annex", size=(3, 2), tile_size=8, on_map=True, map_position=(32, 16))
    (game / "annex.scene.toml").write_bytes(write_scene(Scene(annex, "annex.scene.toml")))
    for text, name in ((layout, "a.world"), (FIRST, "a.tmx")):
        bring(text, name=name)
        assert (nodes(game)["a"].on_map, nodes(game)["a"].map_position) == (True, (8, 16))


def test_a_world_that_is_away_in_tiled_can_be_edited_on_both_sides(bring, game, tmp_path, qapp):
    bring(FIRST)
    run("export", game / PATH, "-o", out := tmp_path / "away/a.tmx")
    with editing(game) as found:
        add_chest(found)
    for before, after, tile in (("1,2,3", "3,2,3", 3), ("3,2,3", "2,2,3", 2)):
        out.write_text(out.read_text().replace(before, after))
        (report,) = lines(run("import", out, "--into", game, "--json"))
        assert (nodes(game)["Ground"].tiles[0, 0], "Mine" in nodes(game)) == (tile, True)
        assert report["updates"][PATH]["clashes"] == []


def test_an_object_added_in_tiled_does_not_take_the_id_of_one_from_the_first_import(bring, game, tmp_path, qapp):
    bring(FIRST.replace('id="1" name="Gate"', 'id="2" name="Gate"'))
    run("export", game / PATH, "-o", out := tmp_path / "away/a.tmx")
    out.write_text(out.read_text().replace("</objectgroup>", '<object id="2" name="New"/></objectgroup>'))
    run("import", out, "--into", game)
    assert [node.name for node in nodes(game)["Things"].children] == ["Gate", "New"]


def test_a_board_keeps_its_settings_when_its_table_changes(bring, game):
    bring("r,o,y\ng,b,r\ny,r,o\n", name="a.csv")
    with editing(game, "boards/a.scene.toml") as found:
        found["a"].moves = 7
    bring("r,o,y\ng,b,r\ny,r,b\n", name="a.csv")
    board = nodes(game, "boards/a.scene.toml")["a"]
    assert (board.moves, board.grid[2, 2]) == (7, "b")


def ldtk(**layers):
    instances = [
        {"__identifier": name, "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 8, "intGridCsv": values}
        | {"iid": name, "layerDefUid": ord(name[0])}
        for name, values in layers.items()
    ]
    level = {"identifier": "L", "iid": "level", "pxWid": 24, "pxHei": 8, "layerInstances": instances}
    return json.dumps({"defs": {}, "levels": [level]})


def test_an_ldtk_level_keeps_its_edits_when_a_layer_is_added_below(bring, game):
    (path,) = bring(ldtk(Top=[1, 0, 0]), name="a.ldtk")["scenes"]
    with editing(game, path) as found:
        add_chest(found, (20, 4))
        found["Top"].tiles[0, 1] = 1
    bring(ldtk(Top=[1, 0, 1], Under=[0, 0, 1]), name="a.ldtk")
    found = nodes(game, path)
    assert (found["Top"].tiles.tolist(), found["Under"].tiles.tolist(), "Mine" in found) == (
        [[1, 1, 1]],
        [[0, 0, 1]],
        True,
    )


def test_tiles_painted_here_keep_their_pictures_when_the_sources_sheet_is_widened(bring, game, source):
    sheet = source("a.tmx", FIRST).with_name("Sheet.png")
    Image.new("RGB", (16, 16), "red").save(sheet)
    bring(FIRST)
    with editing(game) as found:
        found["Ground"].tiles[1, 0] = 4
    Image.new("RGB", (24, 16), "red").save(sheet)
    bring(FIRST.replace("1,2,3,", "1,2,4,"))
    assert nodes(game)["Ground"].tiles.tolist() == [[1, 2, 4], [5, 0, 1]]
