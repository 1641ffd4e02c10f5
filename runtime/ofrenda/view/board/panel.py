"""The panel beside a board: its moves, score, stars and goals."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap

from ofrenda.board.goals import Goal
from ofrenda.board.rules import BoardRules
from ofrenda.i18n import language, tr
from ofrenda.view import art, hud
from ofrenda.view.board.pieces import special_art
from ofrenda.view.board.reel import Standing
from ofrenda.view.drawing import CREAM, MARIGOLD, PINK, Stamper

_LOW_MOVES = 3
_HEAD, _STARS, _GOAL, _ALL_GOALS = 192, 44, 56, 224


class Panel:
    """It is drawn again only when what it shows, or its size, has changed."""

    def __init__(self, title: str, rules: BoardRules) -> None:
        self._title, self._rules = title, rules
        self.height = _HEAD + _STARS * any(rules.star_scores) + min(_GOAL * max(1, len(rules.goals)), _ALL_GOALS) + 8
        self._picture = QPixmap()
        self._shown: object = None

    def paint(self, painter: QPainter, area: QRectF, standing: Standing) -> None:
        with Stamper(painter, 1) as stamper:
            if self._shown != (shown := (standing, stamper.zoom, language())):
                pixels = (area.adjusted(-1, -1, 1, 1).size() * stamper.zoom).toSize()
                self._shown, self._picture = shown, art.blank(pixels.width(), pixels.height())
                with QPainter(self._picture) as inner:
                    inner.setRenderHints(painter.renderHints())
                    inner.scale(stamper.zoom, stamper.zoom)
                    _paint(inner, QRectF(QPointF(1, 1), area.size()), self._title, self._rules, standing)
            stamper.stamp(self._picture, area.center().x(), area.center().y())


def _paint(painter: QPainter, area: QRectF, title: str, rules: BoardRules, standing: Standing) -> None:
    hud.panel(painter, area)
    x, y, width = area.x() + 18, area.y(), area.width() - 36
    hud.label(painter, QRectF(x, y + 10, width, 34), title, 21, MARIGOLD)
    hud.label(painter, QRectF(x, y + 46, width, 20), tr("Moves"), 15, hud.FAINT)
    color = PINK if standing.moves_left <= _LOW_MOVES else CREAM
    hud.label(painter, QRectF(x, y + 62, width, 62), str(standing.moves_left), 52, color)
    hud.label(painter, QRectF(x, y + 126, width, 20), tr("Score"), 15, hud.FAINT)
    hud.label(painter, QRectF(x, y + 144, width, 38), str(standing.score), 30)
    y += _HEAD
    if any(rules.star_scores):
        _paint_stars(painter, QRectF(x, y - 4, width, 34), rules.star_scores, standing.score)
        y += _STARS
    if not rules.goals:
        hud.label(painter, QRectF(x, y, width, 44), tr("Free play: no goal"), 16, hud.FAINT)
    step = min(_GOAL, _ALL_GOALS / max(len(rules.goals), 1))
    for index, (goal, progress) in enumerate(zip(rules.goals, standing.goals, strict=True)):
        _paint_goal(painter, QRectF(x, y + step * index, width, step * 0.86), goal, progress)


def _paint_stars(painter: QPainter, area: QRectF, scores: Sequence[int], score: int) -> None:
    """The stars are evenly spaced along a bar, which fills from each to the next."""
    side, step = area.height(), (area.width() - area.height() / 2) / len(scores)
    spans = zip((0, *scores), scores, strict=False)
    share = math.fsum(1 if score >= high else max(0, score - low) / max(high - low, 1) for low, high in spans)
    hud.bar(painter, QRectF(area.x(), area.center().y() - 3, step * len(scores), 9), share / len(scores), MARIGOLD)
    for index, needed in enumerate(scores, 1):
        picture = art.pixmap("hud/star" if score >= needed else "hud/star_empty", hud.ICON_PIXELS)
        hud.icon(painter, QRectF(area.x() + step * index - side / 2, area.y(), side, side), picture)


def _paint_goal(painter: QPainter, area: QRectF, goal: Goal, progress: int) -> None:
    side = area.height()
    folder, _, id = goal.picture.partition("/")
    picture = art.pixmap(special_art(id) if folder == "specials" else goal.picture, hud.ICON_PIXELS, PINK)
    hud.icon(painter, QRectF(area.x(), area.y(), side, side), picture)
    rest = area.adjusted(side + 10, 0, 0, 0)
    done = progress >= goal.target
    text = f"{min(max(progress, 0), goal.target)} / {goal.target}"
    hud.label(painter, rest.adjusted(0, -side * 0.06, 0, -side * 0.68), goal.title, side * 0.3, hud.FAINT, hud.LEFT)
    count = rest.adjusted(0, side * 0.28, 0, -side * 0.22)
    hud.label(painter, count, text, side * 0.42, "#7be495" if done else CREAM, hud.LEFT)
    hud.bar(painter, rest.adjusted(0, side * 0.82, 0, 0), progress / goal.target, "#3fbf5f" if done else MARIGOLD)
