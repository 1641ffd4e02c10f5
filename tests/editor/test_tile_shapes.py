"""Drawing collision shapes and marking tall things in the Tileset panel."""

import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.editor.driver import LEFT, NO_KEYS, RIGHT
from tests.editor.test_tiles import SHIFT, cut, drag_sheet

__all__ = ["cut"]

SHAPES, TALL = 3, 4


@pytest.fixture
def shaped(cut):
    """Tile 5 is chosen, and has one rectangle."""
    cut.modes.setCurrentIndex(SHAPES)
    drag_sheet(cut, 5)
    drag_shape(cut, (24, 28), (8, 16))
    return cut


def drag_shape(panel, *points, button=LEFT, modifiers=NO_KEYS):
    """In the tile's pixels."""
    QApplication.processEvents()
    widget = panel.shape_editor
    first, *others = (widget.picture.topLeft() + QPointF(*point) * widget.picture.width() / 32 for point in points)
    QTest.mousePress(widget, button, modifiers, first.toPoint())
    for at in others:
        QApplication.sendEvent(widget, QMouseEvent(QEvent.Type.MouseMove, at, at, button, button, modifiers))
    QTest.mouseRelease(widget, button, modifiers, (others or [first])[-1].toPoint())


def test_rectangles_are_drawn_moved_resized_and_deleted_a_step_each(world, shaped, folder):
    assert "[tiles.5]\ncollision = [[8, 16, 16, 12]]" in (folder / "sheet.tileset.toml").read_text()
    drag_shape(shaped, (16, 22), (13, 60))
    assert shaped.file.tiles[5].collision == ((5, 20, 16, 12),)
    drag_shape(shaped, (21, 20), (25, 10))
    drag_shape(shaped, (10, 14), (12, -9), modifiers=SHIFT)
    drag_shape(shaped, (30, 2))
    assert shaped.file.tiles[5].collision == ((5, 10, 20, 22), (10, 0, 2, 14))
    drag_shape(shaped, (20, 20), button=RIGHT)
    assert shaped.file.tiles[5].collision == ((10, 0, 2, 14),)
    world.keys(*["Ctrl+Z"] * 4)
    assert shaped.file.tiles[5].collision == ((8, 16, 16, 12),)


def test_a_shape_is_given_to_other_tiles_and_a_tile_is_a_wall_or_has_a_shape(shaped):
    drag_sheet(shaped, 5, 9, modifiers=SHIFT)
    drag_sheet(shaped, 8, button=RIGHT)
    shaped.modes.setCurrentIndex(0)
    drag_sheet(shaped, 6, 9)
    shaped.modes.setCurrentIndex(SHAPES)
    drag_sheet(shaped, 5, 6)
    assert ([n for n, tile in shaped.file.tiles.items() if tile.collision], shaped.file.tileset.solid) == ([5, 6], (9,))


def test_show_walls_marks_a_shape_where_its_flipped_tile_has_it(world, shaped):
    world.run("tileset.use")
    world.brush(5)
    world.page.view.setFocus()
    world.keys("Shift+C")
    world.drag((3, 3))
    world.hover((9, 6))
    world.keys("W")
    image = world.page.view.viewport().grab().toImage()
    assert [image.pixelColor(world.pixel(QPointF(112, 96 + y))).red() > 150 for y in (10, 22)] == [True, False]


def test_a_tall_thing_is_marked_from_its_top_to_its_foot(cut):
    cut.modes.setCurrentIndex(TALL)
    drag_sheet(cut, 1, 8)
    drag_sheet(cut, 2, button=RIGHT)
    assert {number: tile.foot for number, tile in cut.file.tiles.items()} == {1: 2, 4: 1, 5: 1}


def test_a_shape_on_a_picture_of_its_own_counts_in_that_pictures_pixels(world, folder):
    Image.new("RGB", (32, 64), "green").save(folder / "tree.png")
    (folder / "trees.tileset.toml").write_text('format = 1\nfit = false\n[tiles.1]\nimage = "tree.png"\n')
    world.window.tabs.workspace.refresh()
    panel = world.window.docks.panels["tileset"].bring_up()
    panel.modes.setCurrentIndex(SHAPES)
    drag_sheet(panel, 1)
    drag_shape(panel, (10, 50), (22, 64))
    assert panel.file.tiles[1].collision == ((10, 50, 12, 14),)
