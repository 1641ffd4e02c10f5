"""A campaign as the player sees it: a calavera walks the trail to the stop that is chosen."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QTransform

from ofrenda.campaign.level import MOST_STARS, CampaignLevel, StopUnlocked, Visit, VisitRefused
from ofrenda.campaign.nodes import STOP_RADIUS, Campaign
from ofrenda.i18n import tr, trn
from ofrenda.rules.events import Event
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.scene import scene_stem
from ofrenda.view import hud
from ofrenda.view.bindings import key_name
from ofrenda.view.campaign.land import Land, paint_art, still_item
from ofrenda.view.campaign.stops import paint_stars, paint_stop, paint_toll, square, stop_area
from ofrenda.view.drawing import MARIGOLD, PINK, PaintedItem
from ofrenda.view.effects import MOTION
from ofrenda.view.presenter import Presenter, hud_scale
from ofrenda.view.theme import play, sound

_STEPS = {"right": 1, "up": 1, "left": -1, "down": -1}
_SMALLEST_ZOOM = 0.7
_BEYOND = 1500
"""The land goes on this far past the map's edges, to fill a window of any shape."""
_FOOTER = 190
"""This much land is shown below the lowest stop, so that the card does not cover it."""
_REFUSAL_SECONDS = 0.45
_BLOOM_SECONDS = 1.6


class CampaignPresenter(Presenter):
    def __init__(self, node: Campaign, level: CampaignLevel, project: Project) -> None:
        super().__init__()
        self.ambience = sound("board/music")
        self._title = node.display_title
        self._level = level
        self._project = project
        self._open = level.unlocked()
        self._land = Land(node, lit=level.reached)
        self._points = self._land.trail.points
        self._shown = QRectF(self._land.bounds)
        self._shown.setBottom(max([self._shown.bottom(), *(point.y() + _FOOTER for point in self._points)]))
        self._time = 0.0
        self._refused_at = -math.inf
        self._blooming = [event.stop - 1 for event in level.news if isinstance(event, StopUnlocked)]
        last = next((n for n, stop in enumerate(level.stops) if stop.id == level.visited), 0)
        self.chosen = next(iter(self._blooming), last)
        """The index of the stop that the card describes, and that Enter visits."""
        self._walker = float(last)
        self._walk_to = self.chosen
        self._focus = self._land.trail.at(self._walker) if self._points else self._land.bounds.center()
        self._follows_walker = True
        self._grabbed: QPointF | None = None
        self._window = QSizeF()
        everywhere = self._land.bounds.adjusted(-_BEYOND, -_BEYOND, _BEYOND, _BEYOND)
        land = still_item(self._land.paint)
        land.set_bounds(everywhere)
        self.items = [land, PaintedItem(self._paint_stops, everywhere, z=1)]

    @property
    def is_settled(self) -> bool:
        return not self._inputs

    def controls(self) -> str:
        return tr("Click a level, or use the arrows and {key}", key=key_name("interact"))

    def summary(self) -> str:
        return trn("{n} star", "{n} stars", self._level.total_stars)

    def show(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, VisitRefused) and 1 <= event.stop <= len(self._points):
                self.chosen, self._refused_at = event.stop - 1, self._time
                play("board/refused")

    def advance(self, seconds: float) -> None:
        if self._blooming and seconds and not self._time:
            play("board/special")
        self._time += seconds
        ahead = self._walk_to - self._walker
        stride = max(1.6, 4 * abs(ahead)) * seconds
        self._walker = self._walk_to if abs(ahead) <= stride else self._walker + math.copysign(stride, ahead)
        if self._follows_walker and self._points:
            target = self._land.trail.at(self._walker) if self._open[self.chosen] else self._points[self.chosen]
            self._focus += (target - self._focus) * min(1, 5 * seconds)

    def button(self, name: str, down: bool) -> None:
        if not down or not self._points:
            return
        if name in _STEPS:
            self._follows_walker = True
            self._choose(min(max(self.chosen + _STEPS[name], 0), len(self._points) - 1))
        elif name in ("interact", "attack"):
            self._inputs.append(Visit(self.chosen + 1))

    def pointer_down(self, point: QPointF, *, secondary: bool) -> None:
        index = self._stop_at(point)
        self._grabbed = point if index is None else None
        if index is not None and not secondary:
            self._choose(index)
            self._inputs.append(Visit(index + 1))

    def pointer_moved(self, point: QPointF, *, dragging: bool) -> None:
        if dragging and self._grabbed is not None:
            shown = self.camera(self._window).inverted()[0].mapRect(QRectF(QPointF(), self._window))
            self._follows_walker = False
            self._focus = shown.center() + self._grabbed - point
        elif (index := self._stop_at(point)) is not None and index != self.chosen:
            self._follows_walker = False  # the map must not slide away from under the pointer
            self._choose(index)

    def _choose(self, index: int) -> None:
        if index != self.chosen:
            play("board/swap", volume=0.6)
        self.chosen = index
        if self._open[index]:
            self._walk_to = index

    def _stop_at(self, point: QPointF) -> int | None:
        return next((n for n, centre in enumerate(self._points) if stop_area(centre).contains(point)), None)

    def camera(self, window: QSizeF) -> QTransform:
        self._window = window
        bounds, scale = self._shown, hud_scale(window)
        zoom = min(window.width() / bounds.width(), window.height() / bounds.height())
        if zoom < _SMALLEST_ZOOM * scale:
            zoom = scale
        x = _offset(self._focus.x() * zoom, bounds.width() * zoom, window.width())
        y = _offset(self._focus.y() * zoom, bounds.height() * zoom, window.height())
        return QTransform(zoom, 0, 0, zoom, round(x), round(y))

    def paint_backdrop(self, painter: QPainter, window: QRectF) -> None:
        painter.fillRect(window, QColor("#110d33"))

    def _paint_stops(self, painter: QPainter, exposed: QRectF) -> None:
        for index, centre in enumerate(self._points):
            if exposed.intersects(square(centre, 6 * STOP_RADIUS)):
                self._paint_stop(painter, index, centre)
        if self._points:
            hop = 0 if MOTION.reduced else 4 * math.sin(self._time * (3 if self._walker == self._walk_to else 16))
            paint_art(painter, "walker", square(self._land.trail.at(self._walker) - QPointF(0, 66 + hop), 76))

    def _paint_stop(self, painter: QPainter, index: int, centre: QPointF) -> None:
        stop, is_open = self._level.stops[index], self._open[index]
        if index == self.chosen:
            paint_art(painter, "glow", square(centre, 170 + 12 * math.sin(3 * self._time)))
            if (since := self._time - self._refused_at) < _REFUSAL_SECONDS and not MOTION.reduced:
                centre = centre + QPointF(7 * math.sin(45 * since) * (1 - since / _REFUSAL_SECONDS), 0)
        if index in self._blooming and not MOTION.reduced and (grown := self._time / _BLOOM_SECONDS) < 1:
            painter.setOpacity(1 - grown**2)
            for turn in (math.tau * n / 10 + grown for n in range(10)):
                reach = STOP_RADIUS + 70 * math.sqrt(grown)
                paint_art(painter, "star", square(centre + QPointF(math.cos(turn), math.sin(turn)) * reach, 22))
            painter.setOpacity(1)
        paint_stop(painter, centre, index + 1, is_open=is_open, optional=stop.optional)
        if best := self._level.best.get(stop.id):
            paint_stars(painter, centre, best.stars)
        elif not is_open:
            paint_art(painter, "lock", square(centre + QPointF(28, -26), 34))
            if stop.stars_needed > self._level.total_stars:
                paint_toll(painter, centre, stop.stars_needed)

    def paint_hud(self, painter: QPainter, area: QRectF) -> None:
        level = self._level
        title = QRectF(20, 16, min(hud.text_width(self._title, 24) + 44, area.width() * 0.6), 52)
        hud.panel(painter, title)
        hud.label(painter, title.adjusted(14, 0, -14, 0), self._title, 24, MARIGOLD)
        tally = QRectF(area.width() - 190, 16, 170, 52)
        hud.panel(painter, tally)
        paint_art(painter, "star", square(QPointF(tally.left() + 32, tally.center().y()), 36))
        hud.label(painter, tally.adjusted(52, 0, -12, 0), f"{level.total_stars} / {MOST_STARS * len(level.stops)}", 22)
        if level.is_complete:
            text = tr("You have reached the end of the path!")
            banner = QRectF(20, 76, hud.text_width(text, 16) + 36, 36)
            hud.panel(painter, banner)
            hud.label(painter, banner, text, 16)
        card = QRectF(area.center().x() - 210, area.height() - 112, 420, 64)
        hud.panel(painter, card)
        heading, detail = self.card()
        hud.label(painter, card.adjusted(14, 6, -14, -28), heading, 20)
        is_refusal = bool(self._points) and not self._open[self.chosen]
        hud.label(painter, card.adjusted(14, 34, -14, -7), detail, 14, PINK if is_refusal else hud.FAINT)

    def card(self) -> tuple[str, str]:
        """The chosen stop's name, and how things stand with it."""
        level = self._level
        if not level.stops:
            return tr("This campaign has no levels yet."), ""
        stop = level.stops[self.chosen]
        if best := level.best.get(stop.id):
            detail = tr("Best score: {score}", score=best.score) if best.score else tr("Won")
        elif self._open[self.chosen]:
            detail = tr("An optional level") if stop.optional else tr("Not won yet")
        elif self.chosen > level.reached:
            detail = tr("Win level {number} first", number=level.reached + 1)
        else:
            detail = trn("Earn {n} more star", "Earn {n} more stars", stop.stars_needed - level.total_stars)
        return f"{self.chosen + 1} · {level_title(self._project, stop.scene)}", detail


def level_title(project: Project, path: str) -> str:
    scene = scene_at(path, project)
    return scene.root.display_title if scene and isinstance(scene.root, LevelNode) else scene_stem(path)


def _offset(focus: float, length: float, window: float) -> float:
    """Along one axis: centred if the map fits, else with `focus` as near the middle as the map's ends allow."""
    return (window - length) / 2 if length <= window else min(0, max(window - length, window / 2 - focus))
