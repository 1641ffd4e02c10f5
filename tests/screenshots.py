"""Takes the manual's pictures again: `python -m tests.screenshots`."""

from pathlib import Path

from PySide6.QtTest import QTest

from ofrenda.board.level import Swap
from ofrenda.game.opening import open_path, playable
from ofrenda.player.window import PlayerWindow
from ofrenda.view.application import application
from ofrenda.view.render import builtin_sheet_png
from ofrenda_editor.exchange.new_project import create_project
from ofrenda_editor.exchange.scene_formats import export_scene
from ofrenda_editor.widgets.theme import apply_theme
from tests.editor.driver import Editor
from tests.support import ROOT
from tests.xserver import rerun_in_xvfb

WORLD = "worlds/panteon.scene.toml"
BOARD = "boards/02_veladoras.scene.toml"


def save(window, name):
    QTest.qWait(400)
    (ROOT / "docs/images").mkdir(exist_ok=True)
    window.grab().save(str(ROOT / f"docs/images/{name}.png"))


def main():
    apply_theme(application())
    create_project(folder := Path.home() / "sample", sample=True)
    editor = Editor()
    editor.window.resize(1400, 860)
    editor.window.projects.open(folder / WORLD)
    editor.select("Calacas")
    save(editor.window, "world")

    editor.window.tabs.open_scene(BOARD)
    for brush, path in (("r", [(2, 4)]), ("y", [(1, 4)]), ("b", [(6, 4)]), ("g", [(7, 4), (8, 4)])):
        editor.brush(brush)
        editor.drag(*path)
    editor.hover((-9, -9))
    save(editor.window, "editor")

    editor.document.history.setIndex(0)
    editor.keys("T")
    editor.drag((3, 6), (4, 6))
    editor.hover((-9, -9))
    editor.stage.trial.seek(0.66)
    save(editor.window, "try")

    editor.window.tabs.open_scene("bubbles/01_cenote.scene.toml")
    editor.brush("y")
    editor.keys("A")
    editor.hover((3, 8))
    save(editor.window, "bubbles")

    exported = Path.home() / "cemetery.tmx"
    export_scene(playable(open_path(folder).project, WORLD), open_path(folder).project, exported, builtin_sheet_png)
    editor.window.exchange.take_drop([exported])
    save(editor.dialog, "import")
    editor.finish()

    player = PlayerWindow(open_path(folder).project, BOARD, seed=3)
    player.show()
    player.game.pause()
    player.game.presenter.show(player.game.level.tick([Swap((1, 4), (2, 4))]))
    player.game.advance(0.62)
    save(player, "player")


if __name__ == "__main__":
    rerun_in_xvfb("tests.screenshots", "1600x1000")
    main()
