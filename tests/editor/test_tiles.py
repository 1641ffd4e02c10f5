"""Stamps, blocks, scattering, terrains and the Tileset panel."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from ofrenda.kinds.world.tiles.codes import FLIPS, turned
from ofrenda.kinds.world.tiles.terrains import NEIGHBOURS
from ofrenda.kinds.world.tiles.tilesets import open_tileset
from ofrenda.kinds.world.view.tile_art import TileArt
from tests.editor.conftest import WORLD
from tests.editor.driver import LEFT, NO_KEYS, RIGHT
from tests.editor.support import answer, choose_file, drop_on_scene
from tests.support import node_text, project_of, world_text

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96">{}</svg>'
SQUARES = SVG.format(
    "".join(f'<rect x="{n % 3 * 32}" y="{n // 3 * 32}" width="32" height="32" fill="#{n}0f000"/>' for n in range(9))
)


def rows(editor, left=0, top=0, width=4, height=3):
    return editor.level_editor.layer.tiles[top : top + height, left : left + width].tolist()


def test_a_block_of_the_sheet_is_stamped_and_repeats_along_a_drag_and_over_a_rectangle(world):
    world.stamp(1, 6)
    world.drag((0, 1), (2, 1))
    assert rows(world) == [[0, 0, 0, 0], [1, 2, 1, 2], [5, 6, 5, 6]]
    world.keys("R")
    world.drag((5, 1), (7, 3))
    assert rows(world, 5, 1) == [[1, 2, 1, 0], [5, 6, 5, 0], [1, 2, 1, 0]]


@pytest.mark.parametrize(
    ("how", "expected"),
    [("right", lambda p: np.rot90(p, -1)), ("left", np.rot90), ("across", np.fliplr), ("down", np.flipud)],
)
def test_a_turned_block_looks_like_its_picture_turned_however_its_tiles_were_flipped(qapp, how, expected):
    project = project_of("")
    art = TileArt([open_tileset("builtin:pueblo", "", project)], "#ffffff", project)
    flips = [sum(bit for n, bit in enumerate(FLIPS.values()) if mask >> n & 1) for mask in range(8)]
    block = np.array([[20 | flip for flip in flips], [0] * 8], np.uint32)

    def picture(grid):
        return np.block([[art.pixels(code, 16, 16) for code in row] for row in grid.tolist()])

    assert np.array_equal(picture(turned(block, how)), expected(picture(block)))


@pytest.fixture
def block(world):
    """A selected block of 2×2."""
    world.stamp(1, 6)
    world.drag((1, 1))
    world.keys("M")
    world.drag((1, 1), (2, 2))
    return world


def test_a_selected_block_is_moved_flipped_and_erased_a_step_each(block):
    block.drag((1, 1), (4, 1), (2, 1))
    assert rows(block)[1:] == [[0, 0, 1, 2], [0, 0, 5, 6]]
    block.keys("C")
    assert rows(block)[1] == [0, 0, 2 | FLIPS["h"], 1 | FLIPS["h"]]
    block.keys("Del")
    assert (block.level_editor.layer.tiles.any(), block.document.history.count(), block.outline()) == (
        False,
        4,
        ["  walls", "  start"],
    )


def test_undo_in_the_middle_of_moving_a_block_puts_it_back(block):
    before = block.document.to_bytes()
    block.drag((1, 1), (6, 4), release=False)
    block.keys("Ctrl+Z")
    assert (block.document.to_bytes(), block.document.history.index()) == (before, 1)


def test_ctrl_and_a_drag_picks_a_stamp_from_the_map(block):
    block.keys("D")
    block.drag((2, 1), (2, 2), modifiers=CTRL)
    block.drag((0, 1))
    assert [row[0] for row in rows(block)] == [0, 2, 6]


def test_cells_are_pasted_in_another_scene_with_the_tileset_that_they_need(editor, folder):
    for name, tileset in (("world", "pueblo"), ("other", "terrenos")):
        (folder / f"{name}.scene.toml").write_text(WORLD.replace("solid = true", f'tilesets = ["builtin:{tileset}"]'))
    editor.window.projects.open(folder / "world.scene.toml")
    editor.brush(19)
    editor.drag((1, 1))
    editor.keys("M")
    editor.drag((1, 1), (2, 1))
    editor.keys("Ctrl+C")
    editor.window.tabs.open_scene("other.scene.toml")
    editor.keys("Ctrl+V")
    editor.drag((2, 2))
    assert editor.level_editor.layer.tilesets == ("builtin:terrenos", "builtin:pueblo")
    assert b"0 0 2/19 0" in editor.document.to_bytes()


def test_scattering_fills_about_its_share_with_the_chosen_tiles(world):
    world.type(world.fields["extent"].boxes[0], "60")
    world.brush(2)
    world.stamp(7, 7, SHIFT)
    world.keys("Shift+R", "R")
    world.window.docks.palette.content.sheets.share.setValue(50)
    world.drag((1, 0), (59, 7))
    tiles = world.level_editor.layer.tiles[:, 1:]
    assert set(tiles.flat) == {0, 2, 7}
    assert 0.35 < np.count_nonzero(tiles) / tiles.size < 0.65


def misfits(editor, tileset):
    """The terrain tiles whose edges or corners are not those of their neighbourhood."""
    tiles = open_tileset(tileset, editor.document.path, editor.document.project).tiles
    names = np.pad(
        [[tiles[n].terrain if n else "" for n in row] for row in editor.level_editor.layer.tiles.tolist()], 1, "edge"
    )
    found = []
    for (y, x), number in np.ndenumerate(editor.level_editor.layer.tiles):
        same = {side: names[y + 1 + dy, x + 1 + dx] == names[y + 1, x + 1] for side, (dx, dy) in NEIGHBOURS.items()}
        joins = sum(1 << bit for bit, side in enumerate(NEIGHBOURS) if same[side] and all(same[edge] for edge in side))
        found += [(x, y)] if number and tiles[number].joins != joins else []
    return found


def test_the_terrain_brush_fits_every_edge_and_corner_through_any_strokes(editor, folder):
    (folder / "world.scene.toml").write_text(
        WORLD.replace("solid = true", 'tilesets = ["builtin:terrenos"]').split("[nodes.start]")[0]
    )
    editor.window.projects.open(folder / "world.scene.toml")
    rng = np.random.default_rng(1)
    for _ in range(25):
        editor.brush((0, str(rng.choice(["wall", "water", "path"]))))
        editor.run(f"tool.{rng.choice(['pencil', 'line', 'rectangle', 'fill'])}")
        editor.drag(
            *[(int(rng.integers(12)), int(rng.integers(8))) for _ in range(2)],
            button=RIGHT if rng.random() < 0.25 else LEFT,
        )
        assert misfits(editor, "builtin:terrenos") == []
    assert len(np.unique(editor.level_editor.layer.tiles)) > 10


@pytest.fixture
def cut(world, folder):
    (folder / "sheet.svg").write_text(SQUARES)
    choose_file(world, "sheet.svg")
    world.run("file.make_tileset")
    return world.window.docks.panels["tileset"].content


def drag_sheet(panel, *numbers, button=LEFT, modifiers=NO_KEYS, shift=(0, 0)):
    QApplication.processEvents()
    points = [panel.canvas.area(number).center() + QPointF(*shift) for number in numbers]
    QTest.mousePress(panel.canvas, button, modifiers, points[0].toPoint())
    for point in points[1:]:
        QApplication.sendEvent(
            panel.canvas, QMouseEvent(QEvent.Type.MouseMove, point, point, button, button, modifiers)
        )
    QTest.mouseRelease(panel.canvas, button, modifiers, points[-1].toPoint())


def test_a_designers_svg_becomes_a_terrain_that_is_painted_and_blocks_the_way(world, cut):
    drag_sheet(cut, 1, 9, modifiers=SHIFT)
    cut.modes.setCurrentIndex(1)
    world.run("terrain.add")
    answer(world, "Moss")
    drag_sheet(cut, 1, 9, modifiers=SHIFT)
    world.run("tileset.use")
    world.select("walls")
    world.fields["solid"].box.click()
    world.brush((0, "Moss"))
    world.run("tool.rectangle")
    world.drag((1, 1), (4, 3))
    assert rows(world, 1, 1) == [[1, 2, 2, 3], [4, 5, 5, 6], [7, 8, 8, 9]]
    assert world.root.walls(world.document.project).sum() == 12
    assert world.cell_image((2, 2)).pixelColor(5, 5) == QColor("#40f000")


def test_a_terrains_edge_is_painted_and_cleared_by_its_ninth_of_the_tile(world, cut, folder):
    cut.modes.setCurrentIndex(1)
    drag_sheet(cut, 2)  # with no terrain yet, it asks for one
    answer(world, "Sand")
    drag_sheet(cut, 2, shift=(18, 0))
    drag_sheet(cut, 2, shift=(0, -18))
    drag_sheet(cut, 2, shift=(18, 0), button=RIGHT)
    assert '[tiles.2]\nterrain = "Sand"\njoins = "n"\n' in (folder / "sheet.tileset.toml").read_text()


def test_frames_are_dragged_in_order_and_timed_and_undo_takes_them_back(world, cut):
    cut.modes.setCurrentIndex(2)
    drag_sheet(cut, 4, 6)
    world.type(cut.forms.tile.fields["durations"].entries[1].boxes[0], "400")
    assert (cut.file.tiles[4].frames, cut.file.tiles[4].durations) == ((4, 5, 6), (150, 400, 150))
    world.keys("Ctrl+Z", "Ctrl+Z")
    assert cut.file.tiles == {}


def test_the_count_of_tiles_follows_the_cut_and_an_impossible_cut_is_refused(world, cut):
    for key, text in (("spacing", "2"), ("margin", "4")):
        world.type(cut.forms.cut.fields[key].boxes[0], text)
    world.type(cut.forms.cut.fields["tile_size"].boxes[0], "16")
    assert cut.file.tileset.size == (5, 2)
    world.answers = ["OK"]
    world.type(cut.forms.cut.fields["tile_size"].boxes[0], "200")
    assert ("0×2 tiles" in world.asked[0], cut.file.tileset.tile_size) == (True, (16, 32))


def widen(cut, folder, qtbot, width=128):
    (folder / "sheet.svg").write_text(SQUARES.replace("96 96", f"{width} 96"))  # in place, as a paint program does
    qtbot.waitUntil(lambda: cut.file.is_miscounted)


def closed_scene(tiles):
    layer = node_text("floor", "TileLayer", tilesets=["builtin:pueblo", "sheet.tileset.toml"])
    return f"format = 1\ntype = \"World\"\nsize = [4, 1]\n\n{layer}tiles = '''\n0: {tiles}\n'''\n"


@pytest.mark.parametrize(("width", "tiles", "walls"), [(128, "5 2/6h 2/11 2/1", (6, 11)), (64, "5 2/4h 0 2/1", (4,))])
def test_every_scene_keeps_its_tiles_when_the_picture_gets_other_columns(
    world, cut, folder, qtbot, width, tiles, walls
):
    (folder / "closed.scene.toml").write_text(closed_scene("5 2/5h 2/9 2/1"))
    drag_sheet(cut, 5)
    drag_sheet(cut, 9)
    world.run("tileset.use")
    world.brush(5)
    world.drag((1, 1))
    world.run("scene.save")
    before, painted = {file: file.read_bytes() for file in folder.glob("*.toml")}, rows(world, 1, 1)
    widen(cut, folder, qtbot, width)
    world.run("tileset.recount")
    assert f"0: {tiles}\n" in (folder / "closed.scene.toml").read_text()
    assert (cut.file.tileset.solid, rows(world, 1, 1)[0][0], painted[0][0]) == (walls, walls[0], 5)
    world.run("edit.undo")
    assert {file: file.read_bytes() for file in folder.glob("*.toml")} == before
    assert rows(world, 1, 1) == painted


def test_tiles_are_not_renumbered_under_a_scene_with_unsaved_edits(world, cut, folder, qtbot):
    world.run("tileset.use")
    widen(cut, folder, qtbot)
    cut.forms.cut.fields["fit"].box.click()
    assert (cut.file.tileset.fit, cut.file.tileset.size) == (False, (3, 3))
    world.answers = ["OK"]
    world.run("tileset.recount")
    assert ("Save this scene first" in world.asked[0], cut.file.tileset.size) == (True, (3, 3))


def test_another_tile_size_is_asked_about_if_a_scene_uses_the_tiles(world, cut):
    world.run("tileset.use")
    world.answers = ["Cancel", "Renumber"]
    for size in ((3, 3), (2, 2)):
        world.type(cut.forms.cut.fields["spacing"].boxes[0], "4")
        assert ("world.scene.toml" in world.asked[-1], cut.file.tileset.size) == (True, size)


def test_a_picture_from_elsewhere_is_copied_in_and_one_dropped_on_the_map_becomes_a_layer(world, folder, source):
    world.window.docks.panels["tileset"].bring_up()
    world.answers = [source("Sheet2.png", b"").with_name("Sheet.png")]
    world.run("tileset.new")
    assert (
        folder / "tilesets/Sheet.tileset.toml"
    ).read_text() == 'format = 1\nimage = "Sheet.png"\nsize = [3, 1]\ntile_size = 8\n'
    drop_on_scene(world, "tilesets/Sheet.png", (2, 1))
    assert world.node("Sheet").write() == {"image": "tilesets/Sheet.png", "offset": [64, 32]}


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        (SVG.format('<image href="other.png" width="9" height="9"/>'), "names another file"),
        (SQUARES[:-9], "not an SVG image, or it is damaged"),
        ('<svg xmlns="http://www.w3.org/2000/svg"/>', "has no size"),
        (SVG.replace("96 96", "9000 96").format(""), "limit of 8192"),
    ],
)
def test_a_drawing_that_cannot_be_used_is_refused_with_its_cause(world, folder, drawing, cause):
    (folder / "bad.svg").write_text(drawing)
    choose_file(world, "bad.svg")
    world.answers = ["OK"]
    world.run("file.make_tileset")
    assert (cause in world.asked[0], "bad.svg" in world.asked[0], list(folder.glob("*.tileset.toml"))) == (
        True,
        True,
        [],
    )


def test_taking_a_tileset_from_a_layer_erases_its_tiles_and_keeps_the_others(editor, folder):
    layer = node_text("ground", "TileLayer", tilesets=["builtin:pueblo", "builtin:terrenos"], tiles="3 2/7h 0")
    (folder / "world.scene.toml").write_text(world_text("...", layer + 'loose = "0 32 4\\n8 32 2/5"\n'))
    editor.window.projects.open(folder / "world.scene.toml")
    before = editor.document.to_bytes()
    editor.select("ground")
    editor.fields["tilesets"].entries[0].findChild(QToolButton, "small").click()
    ground = editor.node("ground")
    assert (ground.tiles.tolist(), [tile.code for tile in ground.loose]) == ([[0, 7 | FLIPS["h"], 0]], [5])
    editor.keys("Ctrl+Z")
    assert editor.document.to_bytes() == before


def test_a_closed_scene_with_a_broken_tileset_is_a_problem_and_not_a_fault(world, folder, qtbot):
    (folder / "sheet.tileset.toml").write_text("format = 1\nimage = 'gone.png'\n")
    (folder / "closed.scene.toml").write_text(closed_scene("1 1 1 1"))
    qtbot.waitUntil(lambda: "gone.png" in "".join(world.problems()))
