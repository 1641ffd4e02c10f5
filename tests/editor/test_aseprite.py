"""Aseprite's files, wherever the editor takes a picture."""

from PySide6.QtTest import QTest

from tests.editor.driver import LEFT, RIGHT
from tests.editor.support import click_cell, drop_on_window
from tests.exchange.aseprite_support import KNIGHT, TWO_TILES


def test_a_dropped_file_is_previewed_and_becomes_what_is_chosen(board, folder, source):
    drop_on_window(board, source("knight.aseprite", KNIGHT))
    assert board.dialog.preview.pixmap().toImage().pixelColor(5, 5).name() == "#ff0000"
    board.pick(board.dialog.choosers["aseprite:knight"], "Tileset")
    QTest.mouseClick(board.dialog.confirm, LEFT)
    assert sorted(file.name for file in (folder / "art").iterdir()) == ["knight.png", "knight.tileset.toml"]
    assert board.window.docks.panels["tileset"].built.file.path == "art/knight.tileset.toml"


def test_an_imported_sprite_sheet_opens_in_sprites(board, source):
    drop_on_window(board, source("knight.aseprite", KNIGHT))
    QTest.mouseClick(board.dialog.confirm, LEFT)
    sprites = board.window.docks.panels["sprites"].built
    assert (sprites.isVisible(), sprites.names.item(1).text()) == (True, "walk_up")


def test_sprites_takes_one_in_one_step_and_a_frame_leaves_with_its_duration(world, folder, source):
    world.window.docks.panels["sprites"].bring_up()
    sprites = world.window.docks.panels["sprites"].built
    world.answers = [source("knight.aseprite", KNIGHT), "OK"]
    world.run("sheet.new")
    assert "`walk_up`" in world.asked[-1]
    sprites.names.setCurrentRow(1)
    click_cell(sprites.frames, (0, 0), RIGHT)
    assert sprites.preview.animation.durations == (0.1, 0.25, 0.1)
    for _ in range(2):
        world.window.tabs.workspace.history.undo()
    assert list(folder.glob("art/*")) == []


def test_tileset_takes_one(world, source):
    world.window.docks.panels["tileset"].bring_up()
    world.answers = [source("t.aseprite", TWO_TILES)]
    world.run("tileset.new")
    assert world.window.docks.panels["tileset"].built.file.tileset.size == (2, 1)
