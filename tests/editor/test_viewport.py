import shutil

import pytest
from PySide6.QtCore import Qt

from ofrenda_editor.shipped import shipped_folder
from ofrenda_editor.widgets.form import Chooser
from tests.support import field_text, full_rows


@pytest.mark.parametrize("with_ctrl", [False, True])
def test_the_picker_says_that_an_empty_cell_of_a_layer_with_terrains_has_nothing(editor, tmp_path, with_ctrl):
    shutil.copytree(shipped_folder("levels"), tmp_path / "sample", ignore=shutil.ignore_patterns("*.ogg"))
    editor.window.projects.open(tmp_path / "sample/worlds/pueblo.scene.toml")
    editor.document.select([editor.node("Walls")])
    said, brush = [], editor.page.toolbox.brush
    editor.page.toolbox.refused.connect(said.append)
    editor.run("tool.pencil" if with_ctrl else "tool.picker")
    editor.drag((31, 7), modifiers=Qt.KeyboardModifier.ControlModifier if with_ctrl else Qt.KeyboardModifier.NoModifier)
    assert (said, editor.page.toolbox.brush) == (["There is nothing to pick here on Walls."], brush)


@pytest.mark.parametrize("scene", ["board.scene.toml", "field.scene.toml"])
def test_the_command_palette_offers_trys_commands_only_in_try(editor, folder, scene):
    def offered():
        editor.run("editor.palette")
        chooser, names = editor.dialog.findChild(Chooser), set()
        for row in range(chooser.count()):
            chooser.setCurrentRow(row)
            names.add(chooser.value.objectName())
        editor.dialog.reject()
        return {name for name in names if name.startswith("try.")}

    (folder / "field.scene.toml").write_text(field_text(full_rows(3)))
    editor.window.projects.open(folder / scene)
    assert offered() == set()
    editor.run("level.try")
    assert offered() >= {"try.play", "try.restart"}
    editor.run("level.try")
    assert offered() == set()


@pytest.mark.parametrize("command", [None, "view.fit", "view.frame", "view.zoom_in"])
def test_the_view_under_an_enlarged_panel_behaves_as_it_does_in_sight(world, qtbot, command):
    def act():
        world.select("start")
        if command:
            world.run(command)

    view, dock = world.page.view, world.window.docks.panels["replay"]
    dock.bring_up()
    qtbot.waitUntil(lambda: dock.is_up)
    act()
    zoom, middle, height = view.zoom, view.middle, view.height()
    world.select("walls")
    world.run("view.fit")

    world.run("panel.enlarge")
    qtbot.waitUntil(lambda: world.window.tabs.height() == 0)
    act()
    assert (view.middle - middle).manhattanLength() < 4
    world.run("panel.enlarge")
    qtbot.waitUntil(lambda: view.height() == height)
    assert view.zoom == pytest.approx(zoom)
    assert (view.middle - middle).manhattanLength() < 4
