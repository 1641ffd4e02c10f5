"""What the editor offers, and what it says of the rest: the bottom panel's tabs, refusals, and first causes."""

import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QHelpEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QToolBar, QToolTip

from ofrenda.game.opening import open_path
from ofrenda.i18n import choose_language
from ofrenda.kinds.world.nodes.objects import Chest
from ofrenda_editor.analysis.checks import check
from ofrenda_editor.commands import COMMANDS
from ofrenda_editor.widgets.availability import refusal
from ofrenda_editor.widgets.dragging import paths_mime_data
from tests.editor.driver import LEFT, NO_KEYS
from tests.support import node_text, world_text

OF_BOARDS = ["problems", "data", "replay", "playtest"]
OF_WORLDS = ["problems", "data", "replay", "atlas", "dialogue", "progression", "tileset", "sprites", "autotile"]
START = node_text("start", "PlayerStart", position=[16, 16])


def bottom(editor):
    return [editor.window.docks.problems, *editor.window.docks.panels.values()]


def tabs(editor):
    return [dock.objectName() for dock in bottom(editor) if not dock.isHidden()]


def on_top(editor):
    QApplication.processEvents()
    return [dock.objectName() for dock in bottom(editor) if dock.is_in_sight]


def go_to(editor, name):
    editor.window.tabs.open_scene(f"{name}.scene.toml")
    QApplication.processEvents()


def test_the_bottom_panel_has_the_tabs_of_the_scene_in_front_and_keeps_its_height(board):
    assert tabs(board) == OF_BOARDS
    go_to(board, "world")
    height = board.window.tabs.height()
    assert (tabs(board), on_top(board)) == (OF_WORLDS, ["problems"])
    board.window.docks.panels["tileset"].bring_up()
    assert (on_top(board), board.window.tabs.height()) == (["tileset"], height)
    go_to(board, "board")
    assert (tabs(board), on_top(board), board.window.tabs.height()) == (OF_BOARDS, ["problems"], height)
    go_to(board, "world")
    assert (on_top(board), board.window.tabs.height()) == (["tileset"], height)


def test_a_change_of_scene_brings_back_no_tab_that_the_designer_put_away(board):
    board.window.docks.panels["playtest"].close()
    board.run("panel.hide")
    go_to(board, "world")
    assert tabs(board) == []
    board.run("panel.hide")
    assert tabs(board) == OF_WORLDS
    go_to(board, "board")
    assert tabs(board) == OF_BOARDS[:-1]


def test_tabs_that_did_not_apply_at_the_end_are_there_after_the_next_start(board, start_editor, folder):
    board.window.close()
    later = start_editor()
    later.window.projects.open(folder / "world.scene.toml")
    assert tabs(later) == OF_WORLDS


def unexplained(editor):
    """The disabled commands and buttons that give no reason. The Replay panel is not built."""
    actions = [action for action in editor.window.findChildren(QAction) if action.objectName() in COMMANDS]
    controls = [*(action for action in actions if action.isVisible()), *editor.window.findChildren(QPushButton)]
    disabled = [each for each in controls if not each.isEnabled() and is_in_use(each.parent())]
    assert disabled
    return [each.text() for each in disabled if not (refusal(each) and refusal(each) in each.toolTip())]


def is_in_use(owner):
    return not owner.isWidgetType() or owner.isEnabled()


def test_every_disabled_command_says_why(editor, folder):
    assert unexplained(editor) == []
    editor.window.projects.open(folder)
    for name, dock in editor.window.docks.panels.items():
        if name != "replay":
            dock.bring_up()
    assert unexplained(editor) == []
    go_to(editor, "world")
    assert unexplained(editor) == []
    editor.select("start", "walls")
    assert unexplained(editor) == []
    editor.select("start")
    assert editor.action("node.retype").toolTip() == "Change Type"


def test_a_menu_and_the_palette_say_why_a_command_is_disabled(board):
    action, why = board.action("run.here"), "This kind of scene is always played from its start."
    (menu,) = (menu for menu in board.window.findChildren(QMenu) if action in menu.actions())
    menu.popup(QPoint())
    at = menu.actionGeometry(action).center()
    QApplication.sendEvent(menu, QHelpEvent(QEvent.Type.ToolTip, at, menu.mapToGlobal(at)))
    assert QToolTip.text() == why
    menu.hide()
    board.run("editor.palette")
    board.type(board.dialog.search.box, "run from here")
    assert board.dialog.search.chooser.currentItem().text().endswith(why)
    assert not board.dialog.accept_button.isEnabled()
    board.type(board.dialog.search.box, "rectangle", confirm=False)
    assert board.dialog.accept_button.isEnabled()


def test_the_edit_menu_has_only_the_commands_of_this_kind_of_scene(board):
    def offered():
        return [name for name in ("tiles.replace", "campaign.add_all") if board.action(name).isVisible()]

    assert offered() == []
    go_to(board, "world")
    assert offered() == ["tiles.replace"]


def test_clipboard_commands_with_nothing_to_act_on_say_so(board):
    QApplication.clipboard().clear()
    for name, advice in (("copy", "other than the root"), ("paste", "Copy some"), ("delete", "other than the root")):
        board.run(f"node.{name}")
        assert advice in board.page.notice.text()


def test_a_file_that_cannot_be_dropped_says_why(board):
    data = paths_mime_data(["project.toml"])
    board.answers = ["OK"]
    board.tree.dropEvent(QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS))
    assert "no node of this kind of scene shows such a file" in board.asked[-1]
    go_to(board, "world")
    board.select("start")
    board.run("node.retype")
    board.confirm("Exit\n")
    drag = QDragEnterEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
    QApplication.sendEvent(board.fields["to"].box, drag)
    assert (drag.isAccepted(), QToolTip.text().endswith(": .scene.toml")) == (False, True)


def test_the_data_panels_bar_fits_beside_a_preview_in_a_small_window(start_editor, folder):
    choose_language("es")
    editor = start_editor()
    editor.window.resize(1362, 736)
    editor.window.projects.open(folder)
    panel = editor.window.docks.panels["data"].bring_up()
    panel.show_row("behaviours", "boss")
    QApplication.processEvents()
    bar = panel.chooser.parent()
    assert isinstance(bar, QToolBar)
    assert all(bar.widgetForAction(action).isVisible() for action in bar.actions())


def test_dialogs_fit_a_laptops_screen(start_editor, folder):
    choose_language("es")
    editor = start_editor()
    editor.window.projects.open(folder / "world.scene.toml")
    too_large = {}
    for name in ("scene.new", "node.add", "project.settings", "board.generate", "run.here_with", "help.keys"):
        editor.run(name)
        least = editor.dialog.minimumSizeHint().expandedTo(editor.dialog.minimumSize())
        if least.width() > 1362 or least.height() > 700:
            too_large[name] = least
        editor.dialog.reject()
    assert too_large == {}


def test_a_table_that_cannot_be_parsed_is_the_only_problem(editor, folder, qtbot):
    spawn = node_text("spawn", "EnemySpawn", position=[48, 16], monster="bat")
    (folder / "world.scene.toml").write_text(world_text("... ...", START + spawn))
    (folder / "data").mkdir()
    (folder / "data/monsters.toml").write_text("[bat]\nhealth = = 3\n")
    (error,) = check(open_path(folder))
    assert error.place.endswith("monsters.toml:2")
    editor.window.projects.open(folder / "world.scene.toml")
    qtbot.waitUntil(lambda: not editor.window.docks.problem_list.is_busy)
    assert editor.problems() == [error.message]


def test_a_deleted_arrival_is_not_reported_by_its_id(folder):
    door = node_text("door", "Exit", position=[80, 16], to="world.scene.toml", arrival="marker-k3f9x2qa")
    (folder / "world.scene.toml").write_text(world_text("... ...", START + door))
    (message,) = (problem.message for problem in check(open_path(folder)) if problem.code == "bad-arrival")
    assert "has been deleted" in message
    assert "k3f9x2qa" not in message


@pytest.mark.parametrize("method", ["gizmo", "picture_in"])
def test_an_object_that_fails_to_draw_hides_no_other(editor, folder, monkeypatch, method):
    (folder / "world.scene.toml").write_text(world_text(".....", START + node_text("c", "Chest", position=[144, 16])))
    editor.window.projects.open(folder / "world.scene.toml")
    start, faults = editor.cell_image((0, 0)), []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: faults.append(kind))
    monkeypatch.setattr(Chest, method, lambda *arguments: 1 / 0)
    editor.window.tabs.reopen(editor.document)
    editor.page.view.viewport().grab()
    assert editor.cell_image((0, 0)) == start
    assert set(faults) == {ZeroDivisionError}
