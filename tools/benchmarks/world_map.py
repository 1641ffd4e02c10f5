"""The World Map, and crossing an edge, in a game of 100 joined worlds: `python -m tools.benchmarks.world_map`."""

import os
import tempfile
import time
from pathlib import Path
from statistics import median

from ofrenda.game.run import Run
from ofrenda.rules.actions import Press
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder
from ofrenda_editor.extensions import load_editor_plugins
from tests.world.support import at, node, placed, scene

ACROSS, COLUMNS, ROWS, ROUNDS = 10, 48, 32, 9


def path_of(number):
    return f"w{number % ACROSS**2}.scene.toml"


def write_project(folder):
    """Walled rooms with a gap in each side, a chest and a door to a far room."""
    end, middle = "#" * 22 + "...." + "#" * 22, "#" + "." * (COLUMNS - 2) + "#"
    walls = " ".join([end, *[middle] * 13, *["." * COLUMNS] * 4, *[middle] * 13, end])
    folder.mkdir()
    (folder / "project.toml").write_text(f'format = 1\nmain_scene = "{path_of(0)}"\n')
    for n in range(ACROSS**2):
        things = node("chest", "Chest", at(5, 5), contents=["atole"]), node("far", "Exit", at(9, 9), to=path_of(n + 11))
        text = placed(scene(walls, at(40, 16), *things), n % ACROSS * COLUMNS * 32, n // ACROSS * ROWS * 32)
        (folder / path_of(n)).write_text(text)
    return folder


def milliseconds(step):
    """Of this thread's processor time."""
    began = time.thread_time()
    step()
    return (time.thread_time() - began) * 1000


def playing(folder):
    run, ticks = Run(Project(Folder(folder)), path_of(0), 0), []
    while len(ticks) < ACROSS - 1:
        before, spent = run.scene, milliseconds(lambda: run.tick([Press("right")]))
        if run.scene != before:
            ticks.append(spent)
    print(f"The tick that crosses into a new world: {median(ticks):.0f} ms")


def editing(folder):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from tests.editor.driver import Editor

    editor = Editor()
    editor.window.resize(1920, 1080)
    editor.window.projects.open(folder)
    panel = editor.window.docks.panels["atlas"].bring_up()
    state, view = panel.map.state, panel.map.view

    def settle():
        turns = [milliseconds(QApplication.processEvents)]
        while state.chart.is_busy:
            turns.append(milliseconds(QApplication.processEvents))
        return turns

    turns = settle()
    print(f"Until every world is drawn: {sum(turns):.0f} ms, in turns of {median(turns):.0f} ms")
    panel.enlarge()
    settle()
    print(f"A frame with all in sight: {median(milliseconds(view.viewport().repaint) for _ in range(ROUNDS)):.0f} ms")
    state.select([path_of(55)])
    print(f"With a world selected: {median(milliseconds(view.viewport().repaint) for _ in range(ROUNDS)):.0f} ms")
    moves = []
    for n in range(ROUNDS):
        key = (Qt.Key.Key_Left, Qt.Key.Key_Right)[n % 2]
        moves.append((milliseconds(lambda key=key: QTest.keyClick(view, key)), sum(settle())))
    shown, after = map(median, zip(*moves, strict=True))
    print(f"Moving a world: {shown:.0f} ms until it shows, and {after:.0f} ms in turns after that")
    editor.finish()


def main():
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"QT_QPA_PLATFORM": "offscreen", "HOME": name, "OFRENDA_SOUND": "off"}
        from ofrenda.platforms.qt.application import application
        from ofrenda_editor.widgets.theme import apply_theme

        apply_theme(application())
        folder = write_project(Path(name) / "game")
        playing(folder)
        editing(folder)


if __name__ == "__main__":
    load_editor_plugins()
    main()
