"""Makes the README's GIF, by working the real editor: `python -m tools.demo`."""

import numpy as np
from PIL import Image, ImageDraw, ImageQt
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtTest import QTest

from ofrenda.kinds.board.nodes.blocker_layers import UnderlayLayer
from ofrenda.platforms.qt.application import application
from ofrenda_editor.exchange.clips.gif import writing_gif
from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.kinds.board.brushes import mark_value
from ofrenda_editor.widgets.theme import apply_theme
from tests.editor.driver import LEFT
from tests.support import ROOT, board_text, node_text
from tests.xserver import rerun_in_xvfb
from tools.screenshots import start

RATE = 12
WINDOW, SIZE = (1280, 760), (1024, 608)
ARROW = np.array([(0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16)])
BOARD = """
# . . . . . . . #
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . . g- b* . . . .
. . . . . . . . .
# . . . . . . . #
"""


class Film:
    """Takes frames of the editor, and draws the pointer on them. Its time passes only a frame at a time."""

    def __init__(self, editor, add_frame):
        self.editor = editor
        self._add_frame = add_frame
        self._pointer = self._at_cell((10, 8))

    def hold(self, seconds):
        QTest.qWait(30)
        frame = ImageQt.fromqpixmap(self.editor.window.grab()).convert("RGB")
        ImageDraw.Draw(frame).polygon([*map(tuple, ARROW + self._pointer)], "white", "black", 2)
        for _ in range(max(1, round(seconds * RATE))):
            self._add_frame(frame.resize(SIZE, Image.Resampling.LANCZOS))

    def take(self, brush):
        self.click(self.editor.swatch(brush))

    def click(self, widget):
        self.hold(0)
        self._glide(self._in_window(widget, widget.rect().center()))
        QTest.mouseClick(widget, LEFT)
        self.hold(0.2)

    def drag(self, *cells):
        self._glide(self._at_cell(cells[0]))
        self.editor.drag(cells[0], release=False)
        for cell in cells[1:]:
            self._glide(self._at_cell(cell), frames=2)
            self.editor.mouse(QEvent.Type.MouseMove, self.editor.pixel(cell))
        self.editor.mouse(QEvent.Type.MouseButtonRelease, self.editor.pixel(cells[-1]))

    def _glide(self, end, frames=5):
        for point in np.linspace(self._pointer, end, frames + 1)[1:]:
            self._pointer = point
            self.hold(0)

    def _at_cell(self, cell):
        return self._in_window(self.editor.page.view.viewport(), self.editor.pixel(cell))

    def _in_window(self, widget, point):
        return np.array(QPointF(widget.mapTo(self.editor.window, point)).toTuple())


def paint(film):
    editor = film.editor
    film.take("r")
    film.drag((2, 1), (2, 2), (2, 3), (3, 3), (4, 3))
    film.hold(1.3)
    editor.keys("Ctrl+Z", "H")
    film.take(mark_value(UnderlayLayer, "1"))
    editor.keys("R")
    film.drag((1, 4), (2, 5), (3, 6), (4, 7))
    (offer,) = editor.page.goal_strip.offers.values()
    film.click(offer.button)
    film.hold(0.5)


def try_a_combination(film):
    film.editor.keys("T")
    trial = film.editor.level_editor.trial
    film.drag((3, 6), (4, 6))
    trial.pause()
    for seconds in trial.time + np.arange(0, 2.6, 1 / RATE):
        trial.seek(seconds)
        film.hold(0)
    film.editor.keys("T")


def let_bots_play(film):
    film.editor.hover((-9, -9))
    level = film.editor.window.docks.panels["playtest"].bring_up().playtests.level
    while not (level.test and level.test.is_done):
        QTest.qWait(200)
    film.hold(2.5)


def main():
    editor, folder = start("My Game")
    editor.window.resize(*WINDOW)
    goal = node_text("goal", "ScoreGoal", name="Goal", score=3000)
    (folder / "first.scene.toml").write_text(board_text(BOARD, goal, moves=14))
    editor.window.tabs.open_scene("first.scene.toml")
    editor.window.projects.make_main_scene("first.scene.toml")
    QTest.qWait(1000)
    with (ROOT / "docs/images/demo.gif").open("wb") as file, writing_gif(file, SIZE, RATE) as add_frame:
        film = Film(editor, add_frame)
        for scene in (paint, try_a_combination, let_bots_play):
            scene(film)
    editor.finish()


if __name__ == "__main__":
    rerun_in_xvfb("tools.demo", "1600x1000")
    load_editor_plugins()
    apply_theme(application())
    main()
