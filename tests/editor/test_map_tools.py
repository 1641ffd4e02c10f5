"""Brush size, stamps of several layers, Replace Tile, and outlines that show on any ground."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from ofrenda.kinds.world.tiles.codes import FLIPS, tile_code
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile
from tests.autotile.support import RULES, rules_text
from tests.editor.driver import LEFT, RIGHT
from tests.editor.test_tiles import misfits
from tests.support import node_text

CTRL = Qt.KeyboardModifier.ControlModifier
PUEBLO, TERRENOS = "builtin:pueblo", "builtin:terrenos"


def layer(id, *rows, tilesets=(PUEBLO,), more=""):
    """Its rows are filled out to 12×8."""
    lines = [" ".join([*row.split(), *"0" * 12][:12]) for row in (*rows, *[""] * 8)[:8]]
    return node_text(id, "TileLayer", tilesets=list(tilesets)) + more + "\ntiles = '''\n" + "\n".join(lines) + "\n'''\n"


def scene(*nodes):
    start = node_text("start", "PlayerStart", position=[368, 240])
    return 'format = 1\ntype = "World"\nsize = [12, 8]\n' + "".join(nodes) + start


@pytest.fixture
def open_world(editor, folder):
    def open_with(*nodes, **others):
        for name, text in ({"world": scene(*nodes)} | others).items():
            (folder / f"{name}.scene.toml").write_text(text)
        editor.window.projects.open(folder / "world.scene.toml")
        return editor

    return open_with


def painted(editor, name):
    tiles = editor.node(name).tiles
    return {(x, y): int(tiles[y, x]) for y, x in np.argwhere(tiles).tolist()}


def square(left, top, width, height):
    return {(x, y) for x in range(left, left + width) for y in range(top, top + height)}


def test_a_larger_brush_paints_and_erases_a_square_that_stops_at_the_edge(open_world):
    editor = open_world(layer("top"))
    editor.brush(2)
    editor.keys("+", "+")
    editor.drag((0, 2), (4, 2))
    assert set(painted(editor, "top")) == square(0, 1, 6, 3)
    editor.type(editor.page.stamps.size_box, "2")
    editor.drag((2, 1), button=RIGHT)
    assert set(painted(editor, "top")) == square(0, 1, 6, 3) - square(2, 1, 2, 2)
    editor.keys("Ctrl+Z", "Ctrl+Z", "L")
    editor.drag((7, 1), (7, 3))
    assert set(painted(editor, "top")) == square(7, 1, 2, 4)


def test_a_larger_brush_lays_terrain_with_its_edges_and_leaves_stamps_and_objects_their_own_size(open_world):
    editor = open_world(layer("top", tilesets=[TERRENOS]))
    editor.keys("+", "+")
    editor.brush(editor.page.toolbox.brushes[0].value)
    editor.drag((2, 2), (3, 2))
    assert (set(painted(editor, "top")), misfits(editor, TERRENOS)) == (square(1, 1, 4, 3), [])
    editor.keys("Ctrl+Z")
    editor.stamp(1, 2)
    editor.drag((2, 2))
    editor.brush(next(brush.value for brush in editor.page.toolbox.brushes if "Chest" in str(brush.value)))
    editor.drag((6, 5))
    assert (painted(editor, "top"), len(editor.root.children)) == ({(2, 2): 1, (3, 2): 2}, 3)


def lightness(editor, centre, reach=5):
    """Of the pixels on screen round a point of the scene."""
    pixel = editor.pixel(QPointF(*centre))
    image = editor.page.view.viewport().grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    return [
        image.pixelColor(pixel.x() + dx, pixel.y() + dy).red() for dx, dy in square(-reach, -reach, *[2 * reach] * 2)
    ]


def test_the_outline_under_the_pointer_is_as_large_as_the_brush(open_world):
    editor = open_world(layer("top"))
    editor.keys("G", "E")
    editor.hover((5, 4))
    assert max(lightness(editor, (4 * 32, 144))) < 100
    editor.keys("+", "+")
    assert max(lightness(editor, (4 * 32, 144))) > 120


@pytest.mark.parametrize("ground", ["#ffffff", "#ffa31a", "#000000"])
def test_outlines_show_on_any_ground(open_world, folder, ground):
    picture = QImage(384, 256, QImage.Format.Format_RGB32)
    picture.fill(ground)
    picture.save(str(folder / "ground.png"))
    trigger = node_text("trigger", "Trigger", position=[64, 64], size=[64, 64])
    editor = open_world(node_text("ground", "ImageLayer", image="ground.png"), layer("top"), trigger)
    editor.page.view.zoom_by(1.0 / editor.page.view.zoom)  # lines fall on whole pixels, whatever the layout

    def contrast(*centre):
        return np.ptp(lightness(editor, centre))

    assert contrast(160, 176) > 25, "the grid"
    editor.keys("G")
    assert contrast(160, 176) == 0
    assert contrast(96, 48) > 70, "an area"
    editor.hover((5, 5))
    assert contrast(160, 176) > 100, "the pointer's cell"
    editor.keys("M")
    editor.drag((7, 2), (8, 4))
    assert contrast(224, 112) > 100, "selected cells"
    editor.select("trigger")
    assert contrast(96, 48) > 100, "a selected node"


ROOM = layer("ground", "1 2", "3 4"), layer("top", "5 0", "0 6", more='loose = "34 32 7"')


def test_a_block_that_is_picked_from_the_map_is_stamped_on_all_its_layers_in_one_step(open_world):
    editor = open_world(*ROOM)
    before = editor.document.to_bytes()
    editor.drag((0, 0), (1, 1), modifiers=CTRL)
    editor.drag((4, 4), (6, 4))
    assert editor.node("ground").tiles[4:6, 4:9].tolist() == [[1, 2, 1, 2, 0], [3, 4, 3, 4, 0]]
    assert editor.node("top").tiles[4:6, 4:9].tolist() == [[5, 0, 5, 0, 0], [0, 6, 0, 6, 0]]
    assert [tile[:2] for tile in editor.node("top").loose] == [(34, 32), (162, 160), (226, 160)]
    assert editor.document.history.undoText() == "Paint (ground, top)"
    editor.keys("Ctrl+Z")
    assert editor.document.to_bytes() == before
    editor.keys("C", "R")
    editor.drag((9, 0), (11, 0))
    assert editor.node("ground").tiles[:2, 9:].tolist() == [[n | FLIPS["h"] for n in (2, 1, 2)], [0, 0, 0]]


@pytest.mark.parametrize("keys", [(), ("Shift+L",)])
def test_a_click_or_a_drag_on_one_layer_picks_that_layer_alone(open_world, keys):
    editor = open_world(*ROOM)
    editor.keys(*keys)
    editor.drag((0, 0), *[(0, 1)] * len(keys), modifiers=CTRL)
    editor.drag((4, 4))
    assert (editor.node("top").tiles[4, 4], editor.node("ground").tiles[4, 4]) == (5, 0)


def test_a_stamp_whose_layer_has_been_locked_is_refused_whole(open_world):
    editor = open_world(*ROOM)
    editor.drag((0, 0), (1, 1), modifiers=CTRL)
    editor.select("ground")
    editor.run("node.lock")
    before = editor.document.to_bytes()
    editor.drag((4, 4), (6, 4))
    assert (editor.document.to_bytes(), "ground is hidden or locked" in editor.page.notice.text()) == (before, True)


def test_pasted_cells_become_a_stamp_in_a_scene_with_other_layers_and_tilesets(open_world):
    editor = open_world(*ROOM, other=scene(layer("top", tilesets=[TERRENOS])))
    editor.keys("M")
    editor.drag((0, 0), (1, 1))
    editor.keys("Ctrl+C")
    editor.window.tabs.open_scene("other.scene.toml")
    editor.hover((2, 2))
    editor.keys("Ctrl+V", "Shift+S")
    editor.drag((6, 6))
    assert painted(editor, "ground")[7, 7] == 4
    assert (painted(editor, "top")[7, 7], editor.node("top").tilesets) == (tile_code(6, 1), (TERRENOS, PUEBLO))


@pytest.mark.parametrize(("copied", "there"), [([PUEBLO], []), ([], [PUEBLO])])
def test_flat_colours_and_tiles_are_never_pasted_onto_one_layer(open_world, copied, there):
    editor = open_world(layer("top", "5", tilesets=copied), other=scene(layer("top", "0 0 1", tilesets=there)))
    editor.keys("M")
    editor.drag((0, 0))
    editor.keys("Ctrl+C")
    editor.window.tabs.open_scene("other.scene.toml")
    editor.keys("Ctrl+V")
    layers = [
        (list(node.tilesets), node.tiles[0, :3].tolist()) for node in editor.root.children if node.name != "start"
    ]
    assert layers == [(there, [0, 0, 1]), (copied, [5, 0, 0])]


def test_a_selection_says_what_it_leaves_behind(open_world):
    roof, empty = layer("roof", "9", more="locked = true"), layer("empty", more="hidden = true")
    editor = open_world(*ROOM, roof, empty, node_text("chest", "Chest", position=[48, 48]))
    editor.keys("M")
    editor.drag((0, 0), (1, 1))
    assert editor.page.view.tools["region"].caption() == "2 × 2 · 2 of 4 layers · leaves roof, 1 object"


def choose(chooser, code, sheet=0):
    chooser.sheet.setCurrentIndex(sheet)
    QTest.mouseClick(
        chooser.view, LEFT, pos=chooser.view.cell_area(*np.argwhere(chooser.view.grid == code)[0][::-1]).center()
    )


@pytest.fixture
def replacing(open_world):
    """The dialog, set to replace tile 2 of pueblo by tile 3 of terrenos."""
    marker = node_text("mark", "Marker", tilesets=[PUEBLO], tile=2)
    other = scene(layer("floor", "2 2/2 2/2v", tilesets=[TERRENOS, PUEBLO]))
    nodes = layer("ground", "2 1", more='loose = "5 40 2"'), layer("kept", "2", more="locked = true"), marker
    editor = open_world(*nodes, layer("top", "2h 2 4 2/2", tilesets=[PUEBLO, TERRENOS]), other=other)
    editor.brush(2)
    editor.keys("Ctrl+R")
    choose(editor.dialog.new, tile_code(3, 1), 1)
    return editor


NEW = tile_code(3, 1)


def test_a_tile_is_replaced_on_one_layer_and_keeps_its_flips(replacing):
    assert replacing.dialog.found.text() == "It is used 2 times."
    replacing.confirm()
    assert list(painted(replacing, "top").values()) == [NEW | FLIPS["h"], NEW, 4, tile_code(2, 1)]
    assert (painted(replacing, "ground")[0, 0], replacing.page.notice.text()) == (2, "2 tiles were replaced")


def test_a_tile_is_replaced_in_a_scene_in_one_step(replacing):
    before = replacing.document.to_bytes()
    replacing.pick(replacing.dialog.scope, "This scene")
    assert replacing.dialog.found.text() == "It is used 5 times. 1 more is locked, and stays."
    replacing.confirm()
    ground = replacing.node("ground")
    assert (ground.tilesets, ground.tiles[0, 0], ground.loose[0].code) == ((PUEBLO, TERRENOS), NEW, NEW)
    assert (replacing.node("mark").tile, replacing.node("kept").tiles[0, 0]) == (NEW, 2)
    replacing.keys("Ctrl+Z")
    assert replacing.document.to_bytes() == before


def test_a_tile_is_replaced_in_the_whole_project_in_one_step(replacing, folder):
    before = {file: file.read_bytes() for file in folder.glob("*.toml")}
    replacing.pick(replacing.dialog.scope, "The whole project")
    assert replacing.dialog.found.text().startswith("It is used 7 times. That changes 2 scenes.")
    replacing.confirm()
    assert "2 3 3v 0" in (folder / "other.scene.toml").read_text()
    assert painted(replacing, "ground")[0, 0] == NEW
    replacing.keys("Ctrl+Z")
    assert ({file: file.read_bytes() for file in before}, painted(replacing, "ground")[0, 0]) == (before, 2)


def test_in_the_whole_project_a_tile_is_replaced_in_rule_sets_too(replacing, folder):
    file, workspace = folder / RULES, replacing.window.tabs.workspace
    file.write_text(before := rules_text('pattern = "1", tiles = [2, 5]') + "# Mine.\n")
    workspace.refresh()
    replacing.pick(replacing.dialog.scope, "The whole project")
    assert replacing.dialog.found.text().startswith("It is used 8 times. That changes 2 scenes. That changes 1 rule")
    replacing.confirm()
    rule_set = RuleSetFile(workspace, RULES).rule_set
    assert (rule_set.tilesets, list(rule_set.rules[0].codes())) == ((PUEBLO, TERRENOS), [NEW, 5])
    assert "# Mine." in file.read_text()
    replacing.keys("Ctrl+Z")
    assert file.read_text() == before


def test_replacing_can_erase_and_waits_for_an_unsaved_scene_and_a_second_tile(open_world):
    editor = open_world(layer("top", "2 1"))
    editor.brush(2)
    editor.drag((3, 3))
    editor.keys("Ctrl+R")
    editor.confirm()
    assert editor.dialog.error.text() == "With: Choose another tile."
    editor.dialog.erases.click()
    editor.pick(editor.dialog.scope, "The whole project")
    editor.confirm()
    assert "world.scene.toml: Save this scene first" in editor.dialog.error.text()
    editor.pick(editor.dialog.scope, "This layer")
    editor.confirm()
    assert painted(editor, "top") == {(1, 0): 1}


def test_an_auto_layers_values_go_with_a_stamp_and_are_not_taken_for_tiles_to_replace(open_world):
    values = (
        layer("auto", "2 1").replace("TileLayer", "AutoLayer").replace(f"tilesets = {[PUEBLO]}", f"rules = {PUEBLO!r}")
    )
    editor = open_world(values, layer("top", "2"))
    editor.select("top")
    editor.drag((0, 0), (1, 0), modifiers=CTRL)
    editor.drag((4, 4))
    editor.brush(2)
    editor.keys("Ctrl+R")
    editor.pick(editor.dialog.scope, "This scene")
    assert (
        editor.dialog.found.text() == "It is used 2 times. Your auto-tiling rules change only with the whole project."
    )
    editor.dialog.erases.click()
    editor.confirm()
    assert (painted(editor, "top"), painted(editor, "auto")) == ({}, {(0, 0): 2, (1, 0): 1, (4, 4): 2, (5, 4): 1})
    editor.select("auto")
    editor.answers = ["OK"]
    editor.run("tiles.replace")
    assert "Select a layer of tiles" in editor.asked[0]
