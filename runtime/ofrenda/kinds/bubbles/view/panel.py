"""The panel beside a field: its shots, score, stars, gems, goals and row clock. It shows only those that apply."""

from collections.abc import Callable
from functools import partial

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import CachedDrawing
from ofrenda.i18n import language, tr
from ofrenda.kinds.bubbles.goals import colored_cells
from ofrenda.kinds.bubbles.view.animation import LOW_SHOTS, FieldAnimation
from ofrenda.kinds.bubbles.view.pieces import GOLD
from ofrenda.theme.palette import CREAM, LAVENDER, MARIGOLD, PINK
from ofrenda.view import hud

_MARGIN, _TITLE = 18, 52
_GOAL, _ALL_GOALS = 56, 190
_GEM_ICON = Rect(0, 30, 56, 56)


class FieldPanel:
    """The panel beside a field. It is a column of parts, and is drawn again only when what they show has changed."""

    def __init__(self, title: str, animation: FieldAnimation) -> None:
        self._title, self._animation = title, animation
        self._level = level = animation.level
        self._cache = CachedDrawing()
        self._parts: dict[object, tuple[Rect, Callable[[Canvas, Rect], None]]] = {}
        self.height = float(_TITLE)
        rules = level.rules
        if rules.shots:
            self._add("shots", 80, self._paint_shots)
        if rules.is_puzzle:
            self._add("score", 62, self._paint_score)
        if any(rules.scoring.stars):
            self._add("stars", 44, self._paint_stars)
        if rules.has_gems:
            self._add("gems", 128, self._paint_gems)
        for index in range(len(level.goals)):
            self._add(index, min(_GOAL, _ALL_GOALS / len(level.goals)), partial(self._paint_goal, index))
        if rules.row_ticks or not rules.is_puzzle:
            self._add("rows", 64, self._paint_row_clock)
        self.height += 12

    def _add(self, name: object, height: float, paint: Callable[[Canvas, Rect], None]) -> None:
        self._parts[name] = Rect(_MARGIN, self.height, 0, height), paint
        self.height += height

    def gem_counter(self, area: Rect) -> Vec2:
        """Where gems fly to, in the panel at `area`."""
        corner = self._parts["gems"][0].top_left if "gems" in self._parts else Vec2(_MARGIN, _TITLE)
        return area.top_left + corner + _GEM_ICON.center

    def goal_counters(self, area: Rect) -> list[Vec2]:
        parts = (self._parts[index][0] for index in range(len(self._level.goals)))
        return [area.top_left + part.top_left + Vec2(0.43, 0.43) * part.height for part in parts]

    def paint(self, canvas: Canvas, area: Rect) -> None:
        def draw(own: Canvas) -> None:
            width = area.width - 2 * _MARGIN
            hud.panel(own, area)
            hud.label(own, Rect(area.x + _MARGIN, area.y + 12, width, 34), self._title, 21, MARIGOLD)
            for part, paint in self._parts.values():
                paint(own, part.translated(area.top_left)._replace(width=width))

        level = self._level
        counts = (level.shots_left, level.score, self._animation.gems_counted, level.progress(), level.field.filled)
        self._cache.paint(canvas, area.grown(1), draw, (counts, level.seconds_to_row, self._row_share(), language()))

    def _paint_shots(self, canvas: Canvas, area: Rect) -> None:
        left = self._level.shots_left or 0
        hud.label(canvas, area._replace(height=20), tr("Shots"), 15, LAVENDER)
        hud.label(canvas, area.adjusted(0, 16, 0, -2), str(left), 52, PINK if left <= LOW_SHOTS else CREAM)

    def _paint_score(self, canvas: Canvas, area: Rect) -> None:
        hud.label(canvas, area._replace(height=20), tr("Score"), 15, LAVENDER)
        hud.label(canvas, area.adjusted(0, 18, 0, -6), str(self._level.score), 30)

    def _paint_stars(self, canvas: Canvas, area: Rect) -> None:
        level = self._level
        hud.star_bar(canvas, self._animation.art, area._replace(height=34), level.rules.scoring.stars, level.score)

    def _paint_gems(self, canvas: Canvas, area: Rect) -> None:
        counted, target = self._animation.gems_counted, self._level.rules.gems.target
        hud.label(canvas, Rect(area.x, area.y + 4, area.width, 20), tr("Gems"), 15, LAVENDER)
        hud.icon(canvas, self._animation.art, _GEM_ICON.translated(area.top_left), "bubbles/star")
        count = f"{counted} / {target}" if target else str(counted)
        hud.label(canvas, Rect(area.x + 62, area.y + 30, area.width - 62, 56), count, 36, CREAM)
        if target:
            hud.bar(canvas, Rect(area.x, area.y + 96, area.width, 12), counted / target, GOLD)
        else:
            left = colored_cells(self._level.field).bit_count()
            hud.label(canvas, Rect(area.x, area.y + 90, area.width, 24), tr("Left to clear: {n}", n=left), 16)

    def _paint_goal(self, index: int, canvas: Canvas, area: Rect) -> None:
        goal, side = self._level.goals[index], area.height * 0.86
        canvas.draw_image(self._animation.bubbles.icon(goal.picture, hud.ICON_PIXELS), Rect(area.x, area.y, side, side))
        hud.goal_progress(canvas, area._replace(height=side), goal.title, self._level.progress()[index], goal.target)

    def _row_share(self) -> float:
        """Of the wait for the next row, the share that is left, in steps too small to see."""
        level = self._level
        return (
            round(max(0, level.next_row - level.clock) / level.rules.row_ticks * 200) / 200
            if level.rules.row_ticks
            else 0
        )

    def _paint_row_clock(self, canvas: Canvas, area: Rect) -> None:
        line = Rect(area.x, area.y + 8, area.width, 20)
        if self._level.rules.row_ticks:
            hud.label(canvas, line, tr("New row in {n} s", n=self._level.seconds_to_row), 15, LAVENDER)
            hud.bar(canvas, Rect(line.x, line.y + 30, line.width, 12), self._row_share(), PINK)
        else:
            hud.label(canvas, line, tr("No new rows"), 15, LAVENDER)
