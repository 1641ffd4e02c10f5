"""Giving a world art of its own, through the window."""

import tomllib

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from ofrenda.game.opening import open_path
from ofrenda.kinds.world.nodes.rooms import Room
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.export import GameExport
from ofrenda_editor.kinds.world.grid_guess import guess_grid
from tests.editor.conftest import WORLD
from tests.editor.driver import LEFT, NO_KEYS
from tests.editor.support import click_cell, drop_on_scene
from tests.exchange.aseprite_support import KNIGHT
from tests.support import node_text
from tests.world.test_looks import png

NODES = node_text("gate", "Gate", position=[80, 80]) + node_text("rats", "EnemySpawn", position=[240, 176])


def noise(columns, rows, size, margin=0, spacing=0):
    """Tiles that are each speckled in a colour of their own."""
    rng, (width, height) = np.random.default_rng(1), size
    shape = [2 * margin + n * (side + spacing) - spacing for n, side in ((rows, height), (columns, width))]
    pixels = np.zeros(shape, np.uint32)
    for row, column in np.ndindex(rows, columns):
        top, left = margin + row * (height + spacing), margin + column * (width + spacing)
        color = 0xFF000000 | int(rng.integers(1 << 24)) & 0xF0F0F0
        pixels[top : top + height, left : left + width] = color + rng.integers(16, size=(height, width))
    return pixels


@pytest.fixture
def art(editor, folder):
    (folder / "art").mkdir()
    (folder / "art/cave.png").write_bytes(png(noise(4, 3, (16, 16), spacing=1)))
    (folder / "art/cave.tileset.toml").write_text(
        'format = 1\nimage = "cave.png"\nsize = [4, 3]\ntile_size = 16\nspacing = 1\n'
    )
    (folder / "world.scene.toml").write_text(WORLD + NODES)
    editor.window.projects.open(folder / "world.scene.toml")
    return editor


def on_disk(file):
    return tomllib.loads(file.read_text())


def panel_of(editor, name):
    return editor.window.docks.panels[name].bring_up()


def choose_tile(editor, field, cell):
    editor.pick(field.box, "From a tile…")
    click_cell(editor.dialog.grid, cell)


def drop_from_outside(editor, file, cell):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(file))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(editor.pixel(cell)), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
        QApplication.sendEvent(editor.page.view.viewport(), event)


@pytest.mark.parametrize(
    "grid", [((16, 16), 0, 0), ((16, 16), 0, 1), ((32, 32), 1, 1), ((24, 24), 2, 2), ((20, 28), 0, 0), ((8, 8), 0, 0)]
)
def test_a_grid_is_guessed_from_the_picture(grid):
    assert guess_grid(noise(7, 5, *grid)) == grid


def test_enlarged_pixel_art_and_blank_pictures_get_a_grid():
    assert guess_grid(noise(7, 5, (16, 16)).repeat(4, 0).repeat(4, 1)) == ((64, 64), 0, 0)
    assert guess_grid(np.zeros((1, 1), np.uint32)) == ((1, 1), 0, 0)


def test_a_look_is_chosen_from_a_tile_and_is_then_in_the_palette(art):
    art.select("gate")
    choose_tile(art, art.fields["look"], (1, 2))
    assert art.node("gate").look == "art/cave.tileset.toml#10"
    assert art.fields["look"].box.currentText() == "cave · 10"
    art.brush("Gate:art/cave.tileset.toml#10:")
    art.drag((5, 1))
    assert art.document.selection[0].look == "art/cave.tileset.toml#10"
    art.keys("Ctrl+Z", "Ctrl+Z")
    assert art.node("gate").look == "props/gate"


def test_a_look_is_chosen_from_a_file_which_is_copied_in(art, folder, tmp_path):
    (tmp_path / "knight.png").write_bytes(png(noise(1, 1, (16, 16))))
    data = panel_of(art, "data")
    data.show_row("heroes", "xochitl")
    art.answers.append(tmp_path / "knight.png")
    art.pick(data.form.fields["look"].box, "From a file…")
    assert on_disk(folder / "data/heroes.toml")["xochitl"] == {"look": "../art/knight.png"}
    assert data.form.fields["look"].box.currentText() == "knight.png"


def test_a_picture_dropped_on_a_node_becomes_its_look_in_one_step(art, folder, tmp_path):
    drop_on_scene(art, "art/cave.png", (2, 2))
    assert art.node("gate").look == "art/cave.png"
    (tmp_path / "rat.png").write_bytes(png(noise(1, 1, (16, 16))))
    drop_from_outside(art, tmp_path / "rat.png", (7, 5))
    assert on_disk(folder / "data/monsters.toml")["calaca"] == {"look": "../art/rat.png"}
    art.keys("Ctrl+Z")
    assert ((folder / "data/monsters.toml").exists(), art.node("gate").look) == (False, "art/cave.png")
    art.keys("Ctrl+Z")
    assert not art.document.is_modified


def test_a_damaged_picture_is_refused_and_not_copied(art, folder, tmp_path):
    (tmp_path / "bad.png").write_bytes(b"no picture")
    drop_from_outside(art, tmp_path / "bad.png", (2, 2))
    assert "not a PNG" in art.page.pointed.text()
    assert ((folder / "art/bad.png").exists(), art.document.is_modified) == (False, False)


def test_looks_follow_a_move_and_a_new_count_and_go_into_an_export(art, folder):
    art.select("gate")
    choose_tile(art, art.fields["look"], (1, 2))
    art.keys("Ctrl+S")
    data = panel_of(art, "data")
    data.show_row("monsters", "calaca")
    choose_tile(art, data.form.fields["look"], (0, 1))
    workspace = art.window.tabs.workspace
    workspace.edits.move({"art/cave.tileset.toml": "cavern.tileset.toml"}, "Move")
    (folder / "art/cave.png").write_bytes(png(noise(6, 3, (16, 16), spacing=1)))
    workspace.refresh()
    panel_of(art, "tileset")
    art.run("tileset.recount")
    assert art.node("gate").look == "cavern.tileset.toml#14"
    assert on_disk(folder / "data/monsters.toml")["calaca"]["look"] == {"tileset": "../cavern.tileset.toml", "tile": 7}
    assert {"cavern.tileset.toml", "art/cave.png"} <= set(GameExport(open_path(folder)).files)


def test_an_aseprite_file_is_a_look_with_its_animations(art, source):
    art.select("gate")
    art.answers = [source("knight.aseprite", KNIGHT), "OK"]
    art.pick(art.fields["look"].box, "From a file…")
    art.pick(art.fields["open_look"].box, "knight · walk_up")
    gate = art.node("gate")
    assert (gate.look, gate.open_look) == ("art/knight.sprite.toml", "art/knight.sprite.toml#walk_up")


def test_a_sheet_is_sliced_and_animated(art, folder, tmp_path):
    (tmp_path / "door.png").write_bytes(png(noise(4, 2, (16, 24))))
    art.select("gate")
    art.answers.append(tmp_path / "door.png")
    art.pick(art.fields["look"].box, "From a sprite sheet…")
    sprites = art.window.docks.panels["sprites"].built
    assert (art.node("gate").look, sprites.isVisible()) == ("art/door.sprite.toml", True)
    click_cell(sprites.frames, (0, 0))
    art.run("animation.add")
    assert art.dialog.findChild(QComboBox).currentText() == "walk"
    art.confirm()
    QTest.mousePress(sprites.frames, LEFT, NO_KEYS, sprites.frames.area((0, 1)).center())
    QTest.mouseMove(sprites.frames, sprites.frames.area((3, 1)).center())
    QTest.mouseRelease(sprites.frames, LEFT, NO_KEYS, sprites.frames.area((3, 1)).center())
    click_cell(sprites.frames, (1, 1), Qt.MouseButton.RightButton)
    saved = on_disk(folder / "art/door.sprite.toml")
    assert saved["frame_size"] == [16, 24]
    assert saved["animations"] == {"idle": {"frames": [[0, 0]]}, "walk": {"frames": [[0, 1], [2, 1], [3, 1]]}}
    assert [frame.area.x for frame in sprites.preview.animation.frames] == [0, 32, 48]
    art.pick(art.fields["open_look"].box, "door · walk")
    assert art.node("gate").open_look == "art/door.sprite.toml#walk"
    art.keys("Ctrl+S")
    art.run("animation.rename")
    art.type(art.dialog.findChild(QComboBox).lineEdit(), "swing")
    assert art.node("gate").open_look == "art/door.sprite.toml#swing"


def test_built_in_rows_are_dropped_and_brought_back(art, folder):
    data = panel_of(art, "data")
    data.show_row("heroes", "xochitl")
    art.run("row.builtin")
    art.dialog.none.click()
    art.confirm()
    assert "Heroes cannot be empty" in art.dialog.error.text()
    assert not (folder / "data/weapons.toml").exists()
    art.dialog.ticks["heroes"]["xochitl"].setCheckState(0, Qt.CheckState.Checked)
    art.dialog.ticks["weapons"]["machete"].setCheckState(0, Qt.CheckState.Checked)
    art.confirm()
    assert on_disk(folder / "data/monsters.toml")["builtin"] == []
    art.run("edit.undo")
    assert not any((folder / "data" / name).exists() for name in ("weapons.toml", "monsters.toml"))
    art.run("edit.redo")
    data.show_row("weapons", "machete")
    assert (on_disk(folder / "data/weapons.toml")["builtin"], list(data.grid.items_by_id)) == (["machete"],) * 2
    art.run("row.builtin")
    art.dialog.all.click()
    art.confirm()
    assert len(data.grid.items_by_id) > 1


def test_a_world_adopts_a_tileset_and_new_worlds_follow(art, folder):
    tileset = panel_of(art, "tileset")
    assert tileset._offer.isVisible()
    art.run("tileset.adopt")
    assert not tileset._offer.isVisible()
    assert (art.root.tile_size, art.root.whole_scale, art.node("gate").position) == (16, True, (40, 40))
    art.run("scene.new")
    art.confirm("World")
    world = Project(art.window.tabs.workspace.folder).load_scene("level_1.scene.toml").root
    assert (world.tile_size, world.whole_scale, world.player_start.position) == (16, True, (56, 120))
    assert {(layer.tilesets, layer.tiles.any()) for layer in world.find_all(TileLayer)} == {
        (("art/cave.tileset.toml",), False)
    }


def test_only_own_art_is_offered_once_a_world_has_its_own_tiles_and_the_palette_follows(art, folder):
    def titles():
        return {brush.title for brush in art.page.toolbox.brushes}

    tileset = panel_of(art, "tileset")
    assert not tileset._art_offer.isVisible()
    art.run("tileset.adopt")
    assert (tileset._art_offer.isVisible(), "Catrina" in titles()) == (True, True)
    art.run("tileset.own_art")
    assert on_disk(folder / "project.toml")["own_art"]
    assert (tileset._art_offer.isVisible(), "Catrina" in titles()) == (False, False)
    art.run("edit.undo")
    assert (tileset._art_offer.isVisible(), "Catrina" in titles()) == (True, True)


def test_a_room_is_drawn_by_a_drag_and_is_picked_by_its_rim(art):
    art.brush("Room")
    art.drag((1, 0), (5, 4))
    (room,) = art.root.find_all(Room)
    assert tuple(room.box) == (32, 0, 192, 160)
    assert [art.level_editor.node_at(QPointF(x, 48)) for x in (36, 112)] == [room, None]
