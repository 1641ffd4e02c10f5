"""Follows `docs/first-dungeon.md`, step by step."""

from itertools import pairwise

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from ofrenda_editor.exchange.new_project import create_project


def take(editor, name):
    editor.keys("Ctrl+F")
    QTest.keyClicks(editor.window.focusWidget(), name)
    editor.keys("Return")


def build_rooms(editor):
    editor.keys("Ctrl+N")
    editor.dialog.findChild(QLineEdit).setText("crypt")
    editor.confirm("World")
    take(editor, "crypt")
    editor.keys("L")
    corners = [(1, 1), (22, 1), (22, 14), (1, 14), (1, 1)]
    for line in (*pairwise(corners), ((12, 1), (12, 6)), ((12, 8), (12, 14))):
        editor.drag(*line)


def lock_the_way_out(editor):
    take(editor, "way out")
    editor.drag((20, 7))
    take(editor, "gate")
    editor.drag((12, 7))
    editor.pick(editor.fields["requires"].box, "Silver Key")


def add_the_key_and_an_archer(editor):
    take(editor, "silver key")
    editor.drag((9, 12))
    take(editor, "flechador")
    editor.drag((18, 4))


def test_the_first_dungeon_can_be_made_and_won_as_the_manual_says(start_editor, tmp_path, qtbot):
    create_project(folder := tmp_path / "Crypt")
    editor = start_editor()
    editor.window.projects.open(folder)
    build_rooms(editor)
    lock_the_way_out(editor)
    qtbot.waitUntil(lambda: "Silver Key" in "".join(editor.problems()), timeout=60_000)
    add_the_key_and_an_archer(editor)
    qtbot.waitUntil(lambda: editor.problems() == ["No problems."], timeout=60_000)
    assert [node.type_name for node in editor.root.children[3:]] == ["Exit", "Gate", "Pickup", "EnemySpawn"]

    explore = editor.window.docks.panels["replay"].bring_up().explore
    editor.run("replay.explore")
    qtbot.waitUntil(lambda: not explore.is_busy, timeout=60_000)
    assert [explore.findings.item(row).text()[:4] for row in range(explore.findings.count())] == ["Won:"]
