"""One run of a replay on screen, with the path that the hero has walked."""

from bisect import bisect_right
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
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
from ofrenda_editor.widgets import theme

_PATH_COLOR = "#d9fbff"
_CROSS_SIZE = 16
_TELEPORT_EVENTS = ("departed", "retried")


class WalkedPath(NamedTuple):
    """The path through one scene."""

    ticks: list[int]
    """At which each step ends."""
    steps: list[QLineF]


def walked_paths(playback: Playback) -> dict[str, WalkedPath]:
    paths: dict[str, WalkedPath] = {}
    jumps = {tick + 1 for tick, event in playback.events if event.type in _TELEPORT_EVENTS}
    for (_, before, old), (ticks, scene, new) in pairwise(playback.samples):
        start, end = old.get("position"), new.get("position")
        if start and end and start != end and before == scene and ticks not in jumps:
            walk = paths.setdefault(scene, WalkedPath([], []))
            walk.ticks.append(ticks)
            walk.steps.append(QLineF(*start, *end))
    return paths


def damage_markers(playback: Playback) -> list[tuple[int, str, QPointF]]:
    """The tick, scene and place of each hit on the hero, except those that an earlier marker would cover."""
    first: dict[tuple[str, float, float], tuple[int, str, QPointF]] = {}
    for tick, event in playback.events:
        if event.type == "hero_hurt" and (at := getattr(event, "at", None)):
            scene = playback.scene_at(tick)
            first.setdefault((scene, at[0] // _CROSS_SIZE, at[1] // _CROSS_SIZE), (tick, scene, QPointF(*at)))
    return list(first.values())


class PlaybackScreen(CanvasWidget):
    """A widget that shows a replay at any of its ticks."""

    def __init__(self, playback: Playback, caption: str) -> None:
        super().__init__()
        self._view = RunView(playback.seek(0))
        self.shows_all = False
        self.setMinimumSize(160, 90)
        self.playback = playback
        self.caption = caption
        self.ticks = 0
        self.paths = walked_paths(playback)
        self.damage_markers = damage_markers(playback)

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

    def camera(self) -> Transform:
        if not self.shows_all or "position" not in self.run.state():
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
        with hud_space(canvas, self.canvas_size) as area:
            self.presenter.paint_hud(canvas, area)
        if self.caption:
            outlined_text(canvas, Vec2(self.width() / 2, self.height() - 12), self.caption, 14, theme.TEXT)

    def _paint_path(self, painter: QPainter) -> None:
        scene, to_screen = self.run.scene, painter.worldTransform()
        walk = self.paths.get(scene)
        if walk and (steps := walk.steps[: bisect_right(walk.ticks, self.ticks)]):
            painter.setPen(
                QPen(QColor(_PATH_COLOR), 0)
            )  # a wider pen takes many times as long over half an hour's walk
            for dx, dy in ((0, 0), (1, 0), (0, 1)):
                painter.setWorldTransform(to_screen * QTransform.fromTranslate(dx, dy))
                painter.drawLines(steps)
        painter.resetTransform()
        seen, cross = to_screen.inverted()[0].mapRect(QRectF(self.rect())), _cross()
        for tick, where, at in self.damage_markers:
            if tick < self.ticks and where == scene and seen.contains(at):
                painter.drawPixmap(to_screen.map(at) - QPointF(_CROSS_SIZE, _CROSS_SIZE) / 2, cross)


@cache
def _cross() -> QPixmap:
    picture, far = new_image(_CROSS_SIZE, _CROSS_SIZE), _CROSS_SIZE - 3
    with picture.canvas() as canvas:
        for color, width in ((INK, 5), (theme.ERROR, 2.5)):
            canvas.draw_lines(
                [(Vec2(3, 3), Vec2(far, far)), (Vec2(3, far), Vec2(far, 3))], Stroke(color, width, cap="round")
            )
    return to_qpixmap(picture)
