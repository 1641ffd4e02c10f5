import threading

import pytest
from PySide6.QtCore import QProcess, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from ofrenda.game.opening import open_path
from ofrenda_editor.exchange.standalone import template
from ofrenda_editor.presets import read_presets
from ofrenda_editor.systems import this_system
from tests.editor.driver import LEFT
from tests.support import node_text, world_text

WALLED_OFF = world_text(
    "..#.. ..#..", node_text("start", "PlayerStart", position=[16, 16]) + node_text("box", "Chest", position=[144, 16])
)


@pytest.fixture
def opened(qtbot):
    def open_dialog(editor):
        editor.keys("Ctrl+E")
        dialog = editor.dialog
        qtbot.waitUntil(lambda: dialog.report.problems.count() > 0)
        return dialog

    return open_dialog


@pytest.fixture
def export(qtbot):
    def press(dialog):
        QTest.mouseClick(dialog.confirm, LEFT)
        qtbot.waitUntil(dialog.confirm.isEnabled)

    return press


def saved(folder):
    return {name: preset.write() for name, preset in read_presets(open_path(folder).project).items()}


def listed(dialog):
    files = dialog.report.files
    return [files.topLevelItem(row).text(0) for row in range(files.topLevelItemCount())]


def test_export_writes_the_project_as_it_stands_where_the_designer_says(board, opened, export, tmp_path):
    board.drag((0, 0))
    dialog = opened(board)
    assert listed(dialog) == ["board.scene.toml", "project.toml", "world.scene.toml"]
    board.answers = [tmp_path / "out"]
    QTest.mouseClick(dialog.browse, LEFT)
    assert saved(tmp_path / "game")["Game file"] == {"output": "../out.ofrenda"}
    export(dialog)
    assert open_path(tmp_path / "out.ofrenda").project.load_scene("board.scene.toml").root.grid[0, 0] == "r"
    assert dialog.play.isVisible()


def test_presets_are_kept_in_the_project_and_each_change_is_undone(board, opened, folder, qtbot):
    dialog = opened(board)
    dialog.presets.duplicate.trigger()
    dialog.presets.rename.trigger()
    dialog.presets.rename.trigger()  # a second click changes nothing
    name = dialog.presets.list.findChild(QLineEdit)
    QTest.keyClicks(name, "<b>Demo")
    QTest.keyClick(name, Qt.Key.Key_Return)
    board.pick(dialog.form.fields["first_scene"].box, "world.scene.toml")
    qtbot.waitUntil(lambda: listed(dialog) == ["project.toml", "world.scene.toml"])
    assert saved(folder)["<b>Demo"] == {"first_scene": "world.scene.toml"}
    dialog.presets.delete.trigger()
    assert list(saved(folder)) == ["Game file", "Standalone", "Web"]

    dialog.activateWindow()
    dialog.presets.list.setFocus()
    qtbot.waitUntil(dialog.isActiveWindow)
    QTest.keyClick(dialog.presets.list, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert dialog.presets.list.item(3).text() == "<b>Demo"
    dialog.reject()
    board.keys(*["Ctrl+Z"] * 3)
    assert not (folder / "export.toml").exists()


def test_the_first_scene_is_named_and_so_is_what_it_leaves_out(board, opened, qtbot):
    dialog = opened(board)
    box = dialog.form.fields["first_scene"].box
    assert (box.currentText(), "left out" in dialog.status.text()) == ("The main scene: board.scene.toml", False)
    board.pick(box, "world.scene.toml")
    qtbot.waitUntil(lambda: "Other levels are left out." in dialog.status.text())
    assert dialog.report.currentWidget().item(0).text().endswith("does not lead to it: board.scene.toml")
    assert box.itemText(0) == "The main scene: board.scene.toml"


def test_a_standalone_preset_is_for_a_system_and_has_a_folder_of_its_own(board, opened, folder):
    dialog = opened(board)
    system = dialog.form.fields["system"]
    assert not system.isVisible()
    board.click_item(dialog.presets.list, dialog.presets.list.item(1))
    board.pick(system.box, "macOS")
    assert (system.isVisible(), saved(folder)["Standalone"]) == (True, {"kind": "standalone", "system": "macos"})
    assert dialog.form.fields["output"].box.placeholderText().endswith("game-macos")


def test_a_broken_file_of_presets_is_named_and_left_alone(board, folder):
    (folder / "export.toml").write_text("format = 1\n[presets.a]\nkind = 'floppy'\n")
    board.answers = ["OK"]
    board.keys("Ctrl+E")
    assert "export.toml:3" in board.asked[0]


def test_errors_stop_an_export_unless_the_designer_insists(board, opened, export, folder):
    (folder / "world.scene.toml").write_text("format = 1\ntype = 'Wrold'\n")
    dialog = opened(board)
    assert dialog.report.currentWidget().item(0).text().startswith("world.scene.toml:2")
    board.answers = ["Cancel"]
    export(dialog)
    assert not (folder / "game.ofrenda").exists()
    board.answers = ["Export Anyway"]
    export(dialog)
    assert (folder / "game.ofrenda").exists()


def test_cancelling_a_build_leaves_nothing_and_the_dialog_open(board, opened, tmp_path, monkeypatch, qtbot):
    def endless(plugins, target, progress):
        while True:
            progress("Building", 0.5)
            threading.Event().wait(0.01)

    monkeypatch.setattr(template, "player_template", endless)
    dialog = opened(board)
    board.click_item(dialog.presets.list, dialog.presets.list.item(1))
    QTest.mouseClick(dialog.confirm, LEFT)
    qtbot.waitUntil(lambda: dialog.status.text() == "Building")
    QTest.mouseClick(dialog.leave, LEFT)
    qtbot.waitUntil(lambda: "cancelled" in dialog.status.text())
    assert (dialog.isVisible(), (tmp_path / "game-standalone").exists()) == (True, False)


def test_play_it_starts_a_standalone_game_as_a_test_and_is_offered_only_for_this_system(
    board, opened, export, tmp_path, monkeypatch
):
    started = []
    monkeypatch.setattr("ofrenda_editor.shell.export.dialog.write_standalone", lambda *_, **options: tmp_path / "Game")
    monkeypatch.setattr(QProcess, "start", lambda process, program, arguments: started.append([program, *arguments]))
    dialog = opened(board)
    board.click_item(dialog.presets.list, dialog.presets.list.item(1))
    export(dialog)
    QTest.mouseClick(dialog.play, LEFT)
    assert started == [[str(tmp_path / "Game"), "--language", "en", "play", "--remote"]]
    board.window.games.runner.process = None
    board.pick(dialog.form.fields["system"].box, "Windows" if this_system() != "windows" else "Linux")
    export(dialog)
    assert (dialog.play.isVisible(), dialog.show_folder.isVisible()) == (False, True)


def test_a_lone_scene_is_exported_with_no_file_of_presets(editor, opened, export, folder):
    (folder / "project.toml").unlink()
    editor.window.projects.open(folder / "board.scene.toml")
    dialog = opened(editor)
    dialog.presets.add.trigger()
    export(dialog)
    assert sorted(file.name for file in folder.iterdir()) == ["board.ofrenda", "board.scene.toml", "world.scene.toml"]


@pytest.mark.parametrize("key", ["F5", "F6"])
def test_a_failed_proof_or_a_broken_scene_elsewhere_does_not_stop_play(editor, folder, key):
    (folder / "project.toml").write_text('format = 1\nmain_scene = "world.scene.toml"\n')
    (folder / "world.scene.toml").write_text(WALLED_OFF)
    (folder / "board.scene.toml").write_text("not a scene")
    editor.window.projects.open(folder)
    editor.keys(key)
    assert editor.window.games.runner.process
    editor.run("run.stop")
