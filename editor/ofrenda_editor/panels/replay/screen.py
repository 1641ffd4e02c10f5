"""One run of a replay on screen, with the path that the hero has walked."""

from bisect import bisect_right
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QTransform

from ofrenda.game.run import Run
from ofrenda.graphics.backend import new_image
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.style import Stroke
from ofrenda.platforms.qt.graphics import QtCanvas, to_qpixmap
from ofrenda.platforms.qt.widgets import CanvasWidget
from ofrenda.player.run_view import RunView, hud_space
from ofrenda.replay.playback import Playback
from ofrenda.theme.palette import INK
from ofrenda.view.hud import outlined_text
from ofrenda.view.presenter import Presenter
from ofrenda_editor.panels.replay.trail import CROSS_SIZE, Trail
from ofrenda_editor.widgets import theme

_PATH_COLOR = "#d9fbff"


class PlaybackScreen(CanvasWidget):
    """A widget that shows a replay at any of its ticks."""

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._view = RunView(playback.seek(0))
        self.shows_all = False
        self.setMinimumSize(160, 90)
        self.playback = playback
        self.caption = ""
        self.ticks = 0
        self.trail = Trail(playback)

    @property
    def run(self) -> Run:
        return self._view.run

    @property
    def presenter(self) -> Presenter:
        return self._view.presenter

    def animate(self, seconds: float) -> None:
        self.presenter.advance(seconds)
        self.update()

    def seek(self, ticks: int) -> None:
        ticks = min(ticks, self.playback.length)
        if ticks != self.ticks:
            self.ticks = ticks
            self._view.follow(self.playback.seek(ticks))
            self.update()

    def step(self) -> None:
        """One tick on, with its events drawn and heard."""
        if self.ticks < self.playback.length:
            self._view.follow(self.run, self.playback.step(self.run, self.ticks))
            self.ticks += 1
            self.update()

    @property
    def _is_whole_map(self) -> bool:
        return self.shows_all and "position" in self.run.state()

    def camera(self) -> Transform:
        if not self._is_whole_map:
            return self.presenter.camera(self.canvas_size)
        bounds = self.presenter.bounds
        place = Rect(0, 0, self.width(), self.height()).fit(bounds.size)
        return Transform(place.width / bounds.width, *place.top_left)

    def paint(self, canvas: QtCanvas) -> None:
        self.presenter.paint_frame(canvas, self.canvas_size, self.camera())
        with canvas.saved():
            canvas.transform(self.camera())
            canvas.set_antialiasing(False)
            self._paint_path(canvas.painter)
        if not self._is_whole_map:  # the heads-up display would hide its corners
            with hud_space(canvas, self.canvas_size) as area:
                self.presenter.paint_hud(canvas, area)
        if self.caption:
            outlined_text(canvas, Vec2(self.width() / 2, self.height() - 12), self.caption, 14, theme.TEXT)

    def _paint_path(self, painter: QPainter) -> None:
        scene, to_screen = self.run.scene, painter.worldTransform()
        walk = self.trail.paths.get(scene)
        if walk and (steps := walk.steps[: bisect_right(walk.ticks, self.ticks)]):
            # A wider pen takes many times as long over half an hour's walk.
            painter.setPen(QPen(QColor(_PATH_COLOR), 0))
            for dx, dy in ((0, 0), (1, 0), (0, 1)):
                painter.setWorldTransform(to_screen * QTransform.fromTranslate(dx, dy))
                painter.drawLines(steps)
        painter.resetTransform()
        seen, cross = to_screen.inverted()[0].mapRect(QRectF(self.rect())), _cross()
        for tick, where, at in self.trail.hurts:
            if tick < self.ticks and where == scene and seen.contains(at):
                painter.drawPixmap(to_screen.map(at) - QPointF(CROSS_SIZE, CROSS_SIZE) / 2, cross)


@cache
def _cross() -> QPixmap:
    picture, far = new_image(CROSS_SIZE, CROSS_SIZE), CROSS_SIZE - 3
    with picture.canvas() as canvas:
        for color, width in ((INK, 5), (theme.ERROR, 2.5)):
            canvas.draw_lines(
                [(Vec2(3, 3), Vec2(far, far)), (Vec2(3, far), Vec2(far, 3))], Stroke(color, width, cap="round")
            )
    return to_qpixmap(picture)
