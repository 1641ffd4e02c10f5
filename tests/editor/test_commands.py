"""Finding commands and files by name, their keys, and the running game."""

import re

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from ofrenda.kinds.world.nodes.objects import Chest
from ofrenda_editor.commands import COMMANDS
from ofrenda_editor.document import edits
from ofrenda_editor.fields.form import RecordForm
from ofrenda_editor.widgets import theme
from tests.editor.support import answer


def test_the_palette_runs_a_command_of_the_tab_and_brings_up_a_dock(board, qtbot):
    board.keys("Ctrl+Shift+P")
    answer(board, "rectang")
    assert board.page.toolbox.tool == "rectangle"
    board.keys("Ctrl+Shift+P")
    answer(board, "go data")
    dock = board.window.docks.panels["data"]
    qtbot.waitUntil(lambda: bool(dock.built and dock.built.isVisible()))


def test_quick_open_finds_a_scene_by_some_of_its_letters(board):
    board.keys("Shift+Alt+O")
    answer(board, "wrld")
    assert board.document.path == "world.scene.toml"
    board.keys("Ctrl+Tab")
    assert board.document.path == "board.scene.toml"


def test_a_key_is_taken_from_another_command_and_remembered(board, start_editor, folder):
    board.keys("Shift+F1")
    dialog = board.dialog
    board.click_item(dialog.table, dialog.rows["tool.fill"])
    board.answers = ["Take It"]
    QTest.keyClick(dialog.keys, Qt.Key.Key_R)
    dialog.close()
    assert "R belongs to: Rectangle" in board.asked[0]
    board.keys("R")
    assert board.page.toolbox.tool == "fill"
    board.window.close()
    (again := start_editor()).window.projects.open(folder)
    assert (again.action("tool.fill").toolTip(), again.action("tool.rectangle").shortcuts()) == ("Fill (R)", [])


def test_a_changed_key_is_shown_in_the_accent_colour(board):
    board.keys("Shift+F1")
    dialog = board.dialog
    board.click_item(dialog.table, row := dialog.rows["tool.fill"])
    QTest.keyClick(dialog.keys, Qt.Key.Key_F9)
    assert (row.text(1), row.foreground(1).color().name()) == ("F9", theme.ACCENT)
    dialog.reset.click()
    assert (row.text(1), row.data(1, Qt.ItemDataRole.ForegroundRole)) == ("B", None)


def test_no_key_needs_altgr_on_a_spanish_keyboard():
    keys = [keys for command in COMMANDS.values() for keys in command.keys]
    assert [k for k in keys if re.search(r"[@#\[\]{}\\|~^`€¬]", k) or ("Ctrl" in k and "Alt" in k)] == []


def test_no_two_commands_in_a_tab_share_a_key(board):
    for path in ("board.scene.toml", "world.scene.toml"):
        page = board.window.tabs.open_scene(path)
        holders = [*board.window.menuBar().actions(), *page.actions()]
        actions = {a for holder in holders for a in (holder.menu().actions() if holder.menu() else [holder])}
        keys = [
            keys.toString(QKeySequence.SequenceFormat.PortableText) for a in actions for keys in QAction.shortcuts(a)
        ]
        assert len(keys) == len(set(keys)) > 30


def test_a_game_is_played_on_one_phone_or_on_none(world, monkeypatch):
    started = []
    monkeypatch.setattr(world.window.games.runner, "play_bytes", lambda game, options: started.append(options))
    for switch in ("run.upright", "run.sideways", "run.sideways"):
        world.run(switch)
        world.run("run.project")
    assert started == [["--phone", "portrait"], ["--phone", "landscape"], []]


def test_play_from_here_starts_there_with_the_chosen_items_and_the_game_is_paused_and_stepped(world, qtbot):
    reports = []
    world.window.games.runner.reported.connect(reports.append)
    edits.add(world.document, Chest.create("prize", position=(48, 48), contents=("llave_plata",)), world.root)
    world.run("scene.save")
    world.hover((7, 5))
    world.run("run.here_with")
    world.pick(world.dialog.findChild(RecordForm).fields["items"].adder.box, "Gold Key")
    world.confirm()
    qtbot.waitUntil(lambda: bool(reports), timeout=60_000)
    assert (reports[0]["state"]["player"]["position"], "llave_oro" in str(reports[0]["state"]["party"])) == (
        [240, 176],
        True,
    )
    world.run("run.pause")
    qtbot.waitUntil(lambda: reports[-1]["paused"], timeout=20_000)
    tick, remote = reports[-1]["tick"], world.window.docks.game_state
    world.run("run.step")
    qtbot.waitUntil(lambda: remote.status.text() == f"world, tick {tick + 1} · Paused", timeout=20_000)
    (nodes,) = remote.tree.findItems("Nodes", Qt.MatchFlag.MatchExactly)
    nodes.setExpanded(True)
    assert (nodes.child(0).text(0), nodes.child(0).text(1)) == ("prize", "as placed")
    (player,) = remote.tree.findItems("Player", Qt.MatchFlag.MatchExactly)
    player.setExpanded(True)
    assert ("Position", "240, 176") in [
        (player.child(n).text(0), player.child(n).text(1)) for n in range(player.childCount())
    ]
    assert not world.document.is_modified


def test_a_text_box_does_not_swallow_the_export_key(board):
    box = board.window.docks.inspector.findChild(QLineEdit)
    board.activate()
    box.setFocus()
    override = QKeyEvent(QEvent.Type.ShortcutOverride, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    taken = []
    for keys in ("Ctrl+E", "Ctrl+Z"):  # a box takes Ctrl+Z on every system, and Ctrl+E only under X11
        board.action("project.export").setShortcut(keys)
        override.ignore()
        QApplication.sendEvent(box, override)
        taken.append(override.isAccepted())
    assert taken == [True, False]
