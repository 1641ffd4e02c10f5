"""A level's picture, with tints, paths and marks over it."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Color, Stroke, bold, with_opacity
from ofrenda.level_kind import drawing_of
from ofrenda.rules.level import LevelNode
from ofrenda.scene.coverage import Bounds
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project

BACKGROUND = "#171a21"
PATH_COLOR = "#5ce1ff"
DEATH_COLOR = "#ff5252"
STOP_COLOR = "#ffd45c"
_VEIL = 0.4
"""Dims the picture under the marks."""
_MOST_ZOOM = 4
_SMALLEST_TINT = 10
_MARK_SIDES = (9, 20)
_NUMBERED_MARKS = 8


class Tint(NamedTuple):
    """A coloured box. One that is crossed stands out without its colour too."""

    bounds: Bounds
    color: Color
    is_crossed: bool


@dataclass
class SceneMap:
    """What to draw over one level."""

    node: LevelNode
    project: Project
    legend: Sequence[tuple[Color, str]] = ()
    tints: Sequence[Tint] = ()
    steps: Counter[tuple[Cell, Cell]] = field(default_factory=Counter)
    deaths: Counter[Cell] = field(default_factory=Counter)
    stops: Counter[Cell] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self._drawing = drawing_of(self.node, self.project)

    @property
    def bounds(self) -> Rect:
        return self._drawing.bounds

    def to_image(self, room: Vec2) -> Image:
        """As large as fits in `room`. Marks keep their size in pixels, however large the level is."""
        zoom = min(room.x / self.bounds.width, room.y / self.bounds.height, _MOST_ZOOM)
        width, height = (max(1, side) for side in (self.bounds.size * zoom).rounded())
        image = new_image(width, height, BACKGROUND)
        with image.canvas() as canvas:
            canvas.blit(self._drawing.to_image(width, height), 0, 0)
            if self.legend:
                canvas.draw_rect(Rect(0, 0, width, height), with_opacity(BACKGROUND, _VEIL))
            canvas.set_antialiasing(True)
            for tint in self.tints:
                paint_tint(
                    canvas, Rect.from_edges(*tint.bounds).translated(self.bounds.top_left * -1).scaled(zoom), tint
                )
            side = width / self.node.extent[0]
            _paint_steps(canvas, self.steps, side)
            _paint_marks(canvas, self.stops, side, STOP_COLOR, _paint_ring)
            _paint_marks(canvas, self.deaths, side, DEATH_COLOR, _paint_cross)
        return image


def _centre(cell: Cell, side: float) -> Vec2:
    return Vec2(cell[0] + 0.5, cell[1] + 0.5) * side


def paint_tint(canvas: Canvas, area: Rect, tint: Tint) -> None:
    area = Rect.around(area.center, max(area.width, _SMALLEST_TINT), max(area.height, _SMALLEST_TINT))
    canvas.draw_rect(area, with_opacity(tint.color, 0.35 if tint.is_crossed else 0.15), Stroke(tint.color, 2), 3)
    if tint.is_crossed:
        _paint_cross(canvas, Rect.around((area.right, area.y), 7), tint.color)


def _paint_steps(canvas: Canvas, steps: Counter[tuple[Cell, Cell]], side: float) -> None:
    """The busiest last, widest and brightest."""
    most = max(steps.values(), default=1)
    for (start, end), count in reversed(steps.most_common()):
        share = count / most
        stroke = Stroke(with_opacity(PATH_COLOR, 0.5 + 0.5 * share), 1.4 + share * min(side / 4, 5), cap="round")
        canvas.draw_polyline([_centre(start, side), _centre(end, side)], stroke)


def _paint_marks(
    canvas: Canvas, counts: Counter[Cell], side: float, color: Color, paint: Callable[[Canvas, Rect, Color], None]
) -> None:
    """Each is as large as its count. The largest few also say what that is."""
    (least, largest), most = _MARK_SIDES, max([2, *counts.values()])
    for rank, (cell, count) in reversed(list(enumerate(counts.most_common()))):
        area = Rect.around(_centre(cell, side), least + (largest - least) * math.sqrt((count - 1) / (most - 1)))
        paint(canvas, area, color)
        if count > 1 and rank < _NUMBERED_MARKS:
            canvas.draw_text(
                str(count), Vec2(area.right + 4, area.center.y + 4), bold(12), color, Stroke(BACKGROUND, 3)
            )


def _outlined(color: Color) -> tuple[Stroke, Stroke]:
    return Stroke(BACKGROUND, 5.5, cap="round"), Stroke(color, 3, cap="round")


def _paint_ring(canvas: Canvas, area: Rect, color: Color) -> None:
    for stroke in _outlined(color):
        canvas.draw_ellipse(area.grown(2), None, stroke)


def _paint_cross(canvas: Canvas, area: Rect, color: Color) -> None:
    lines = [(area.top_left, Vec2(area.right, area.bottom)), (Vec2(area.x, area.bottom), Vec2(area.right, area.y))]
    for stroke in _outlined(color):
        canvas.draw_lines(lines, stroke)
