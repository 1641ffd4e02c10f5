"""One run of a replay on screen, with the path that the hero has walked."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from ofrenda.game.playback import Playback
from ofrenda.player.run_view import RunView
from ofrenda.view.drawing import INK, MARIGOLD, outlined_text, shade
from ofrenda_editor.widgets import theme

_CROSS = 5
_ARRIVALS = ("departed", "retried")


class Walk(NamedTuple):
    """An unbroken stretch of the path."""

    scene: str
    ticks: list[int]
    points: list[QPointF]


def walks_of(playback: Playback) -> list[Walk]:
    walks: list[Walk] = []
    jumps = {tick + 1 for tick, event in playback.events if event.type in _ARRIVALS}
    for ticks, scene, state in playback.samples:
        if position := state.get("position"):
            if not walks or walks[-1].scene != scene or ticks in jumps:
                walks.append(Walk(scene, [], []))
            walks[-1].ticks.append(ticks)
            walks[-1].points.append(QPointF(*position))
    return walks


class Monitor(RunView):
    def __init__(self, playback: Playback, caption: str) -> None:
        self.shows_all = False
        super().__init__(playback.seek(0))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(160, 90)
        self.playback = playback
        self.caption = caption
        self.ticks = 0
        self.walks = walks_of(playback)
        self.hurts = [
            (tick, playback.scene_at(tick), QPointF(*at))
            for tick, event in playback.events
            if event.type == "hero_hurt" and (at := getattr(event, "at", None))
        ]

    def seek(self, ticks: int) -> None:
        ticks = min(ticks, self.playback.length)
        if ticks != self.ticks:
            self.ticks = ticks
            self.follow(self.playback.seek(ticks))

    def step(self) -> None:
        """One tick on, with its events drawn and heard."""
        if self.ticks < self.playback.length:
            self.follow(self.run, self.playback.step(self.run, self.ticks))
            self.ticks += 1

    def camera(self, window: QSizeF) -> QTransform:
        if not self.shows_all or "position" not in self.run.state():
            return super().camera(window)
        area = self.presenter.items[0].boundingRect()
        zoom = min(window.width() / area.width(), window.height() / area.height())
        corner = QPointF(window.width(), window.height()) / 2 - area.center() * zoom
        return QTransform(zoom, 0, 0, zoom, corner.x(), corner.y())

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.save()
        self._paint_path(painter)
        painter.restore()
        super().drawForeground(painter, rect)
        if self.caption:
            painter.save()
            painter.resetTransform()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outlined_text(painter, QPointF(self.width() / 2, self.height() - 12), self.caption, 14, theme.TEXT)
            painter.restore()

    def _paint_path(self, painter: QPainter) -> None:
        scene, to_screen = self.run.scene, painter.worldTransform()
        pen = QPen(shade(MARIGOLD, 0.9), 2)
        pen.setCosmetic(True)
        painter.setPen(pen)
        for walk in self.walks:
            if walk.scene == scene and (walked := walk.points[: bisect_right(walk.ticks, self.ticks)]):
                painter.drawLines([point for pair in pairwise(walked) for point in pair])
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        spots = [to_screen.map(at) for tick, where, at in self.hurts if tick < self.ticks and where == scene]
        arms = [
            QLineF(spot - arm, spot + arm)
            for spot in spots
            for arm in (QPointF(_CROSS, _CROSS), QPointF(_CROSS, -_CROSS))
        ]
        for color, width in ((INK, 5), (theme.ERROR, 2.5)) if arms else ():
            painter.setPen(QPen(QColor(color), width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines(arms)
