"""The panel of a puzzle: its name, figures, stars, goals and notes, as a column or packed small."""

import math
from typing import NamedTuple

from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import CachedDrawing
from ofrenda.graphics.text import Align
from ofrenda.theme.art import Art
from ofrenda.theme.palette import PINK
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.hud import SMALLEST_TEXT

_GOAL, _SMALL_GOAL, _BARE_GOAL = 56, 46, 36
"""The height of a goal's row: in a column, in a compact panel, and without its name."""
_MOST_IN_COLUMN = 4
_GAP = 6


class Figure(NamedTuple):
    """A number under a heading."""

    heading: str
    text: str
    is_low: bool = False


class GoalStatus(NamedTuple):
    """A goal, and how far the player has come with it."""

    picture: Image
    title: str
    reached: int
    target: int

    @property
    def left(self) -> int:
        """It is more than `target` once the player has been set back."""
        return max(0, self.target - self.reached)


class Note(NamedTuple):
    """A line of text, and perhaps a bar that is filled by `share`."""

    text: str
    share: float | None = None


class Status(NamedTuple):
    """All that the panel shows."""

    title: str
    figures: tuple[Figure, ...]
    goals: tuple[GoalStatus, ...]
    notes: tuple[Note, ...]
    star_scores: tuple[int, ...]
    score: int


class PanelLayout(NamedTuple):
    """Where each part of a status goes."""

    box: Rect
    title: Rect
    figures: list[Rect]
    stars: Rect
    goals: list[Rect]
    notes: list[Rect]

    def goal_picture(self, index: int) -> Rect:
        return self.goals[index]._replace(width=self.goals[index].height)


class _Rows:
    """Hands out the rows of a box, from the top."""

    def __init__(self, corner: Vec2, width: float, margin: float) -> None:
        self._box, self._margin = Rect(*corner, width, margin / 2), margin
        self.width = width - 2 * margin

    @property
    def box(self) -> Rect:
        return self._box.adjusted(0, 0, 0, self._margin / 3)

    def take(self, height: float, count: int = 1, across: int = 1) -> list[Rect]:
        """That many cells, in as many rows of that `height` as they need."""
        left, top, step = self._box.x + self._margin, self._box.bottom, (self.width + 2 * _GAP) / across
        self._box = self._box.adjusted(0, 0, 0, height * math.ceil(count / across))
        return [
            Rect(left + step * (index % across), top + height * (index // across), step - 2 * _GAP, height - _GAP)
            for index in range(count)
        ]


def column_layout(status: Status, corner: Vec2, width: float) -> PanelLayout:
    """For a large window. The first figure is the largest."""
    rows, count = _Rows(corner, width, 18), len(status.goals)
    [title] = rows.take(40)
    figures = [rows.take(64 if index else 86)[0] for index in range(len(status.figures))]
    [stars] = rows.take(44 if any(status.star_scores) else 0)
    height = _GOAL if figures or count > 1 else 72
    goals = rows.take(height, count) if count <= _MOST_IN_COLUMN else rows.take(_BARE_GOAL, count, 2)
    notes = [rows.take(_note_height(note) + 12)[0] for note in status.notes]
    return PanelLayout(rows.box, title, figures, stars, goals, notes)


def compact_layout(status: Status, room: Rect, corner: float = 0) -> PanelLayout:
    """At the top of `room`, with a `corner` of that width left free. The goals lose their names if they must."""
    widest = max((hud.label_width(goal.title, SMALLEST_TEXT) for goal in status.goals), default=0)
    named = _compact_layout(status, room, corner, Vec2(_SMALL_GOAL + max(widest, 70), _SMALL_GOAL))
    is_one_row = len({goal.y for goal in named.goals}) == 1  # it would be hardly lower without names
    if (is_one_row or named.box.height <= room.height) and all(
        goal.width >= _SMALL_GOAL + widest for goal in named.goals
    ):
        return named
    widest = max((hud.label_width(str(goal.target).zfill(2), 18) for goal in status.goals), default=0)
    return _compact_layout(status, room, corner, Vec2(_BARE_GOAL + widest + 4, _BARE_GOAL))


def _compact_layout(status: Status, room: Rect, corner: float, goal: Vec2) -> PanelLayout:
    rows, has_stars = _Rows(room.top_left, room.width, 12), any(status.star_scores)
    [title] = rows.take(corner or 34)
    count = len(status.figures)
    if has_stars and rows.width > 300:
        *figures, stars = rows.take(54, count + 1, count + 1)
        stars = Rect.around(stars.center, stars.width, 30)
    else:
        figures = rows.take(54, count, max(count, 1))
        [stars] = rows.take(36 if has_stars else 0)
    across = max(1, min(len(status.goals), int((rows.width + 2 * _GAP) // (goal.x + 2 * _GAP))))
    goals = rows.take(goal.y, len(status.goals), across)
    notes = [rows.take(_note_height(note))[0] for note in status.notes]
    return PanelLayout(rows.box, title.adjusted(corner, 0, -corner, 0), figures, stars, goals, notes)


def _note_height(note: Note) -> float:
    return 26 if note.share is None else 40


class StatusPanel:
    """Paints a status. It is drawn again only when that has changed."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self._cache = CachedDrawing()

    def paint(self, canvas: Canvas, status: Status, layout: PanelLayout) -> None:
        self._cache.paint(canvas, layout.box.grown(1), lambda own: self._draw(own, status, layout), (status, layout))

    def _draw(self, canvas: Canvas, status: Status, layout: PanelLayout) -> None:
        hud.panel(canvas, layout.box)
        hud.paragraph(canvas, layout.title, status.title, 21, skin().accent, "center", is_centred=True)
        for figure, area in zip(status.figures, layout.figures, strict=True):
            hud.label(canvas, area._replace(height=20), figure.heading, 15, skin().muted)
            size = (area.height - 16) * 0.8
            hud.label(canvas, area.adjusted(0, 18, 0, 0), figure.text, size, PINK if figure.is_low else skin().text)
        if any(status.star_scores):
            _paint_stars(canvas, self._art, layout.stars, status)
        for goal, area in zip(status.goals, layout.goals, strict=True):
            canvas.draw_image(goal.picture, area._replace(width=area.height))
            _paint_goal(canvas, self._art, area, goal)
        for note, area in zip(status.notes, layout.notes, strict=True):
            hud.label(canvas, area._replace(height=22), note.text, 15, skin().muted)
            if note.share is not None:
                hud.bar(canvas, area._replace(y=area.y + 25, height=9), note.share, PINK)


def _paint_stars(canvas: Canvas, art: Art, area: Rect, status: Status) -> None:
    """They are evenly spaced along a bar, which fills from each to the next."""
    scores, score = status.star_scores, status.score
    side, step = area.height, (area.width - area.height / 2) / len(scores)
    spans = zip((0, *scores), scores, strict=False)
    share = math.fsum(1 if score >= high else max(0, score - low) / max(high - low, 1) for low, high in spans)
    hud.bar(canvas, Rect(area.x, area.center.y - 3, step * len(scores), 9), share / len(scores), skin().accent)
    for index, needed in enumerate(scores, 1):
        picture = "hud/star" if score >= needed else "hud/star_empty"
        hud.icon(canvas, art, Rect(area.x + step * index - side / 2, area.y, side, side), picture)


def _paint_goal(canvas: Canvas, art: Art, area: Rect, goal: GoalStatus) -> None:
    """Its name if there is room, what is left and its bar, beside its picture."""
    side = area.height
    rest = area.adjusted(side + _GAP, 0, 0, 0)
    if side > _BARE_GOAL:
        hud.label(canvas, rest.adjusted(0, -side * 0.06, 0, -side * 0.68), goal.title, side * 0.3, skin().muted, "left")
        count = rest.adjusted(0, side * 0.32, 0, -side * 0.2)
    else:
        count = rest.adjusted(0, 0, 0, -side * 0.25)
    paint_countdown(canvas, art, count, goal, max(side * 0.46, 18), "left")
    share = goal.reached / goal.target
    hud.bar(canvas, rest.adjusted(0, side * 0.84, 0, 0), share, skin().accent if goal.left else "#3fbf5f")


def paint_countdown(canvas: Canvas, art: Art, area: Rect, goal: GoalStatus, size: float, align: Align) -> None:
    """What is left of a goal, or a tick once it is met."""
    if goal.left:
        hud.label(canvas, area, str(goal.left), size, skin().text, align)
    else:
        x = area.x + area.height / 2 if align == "left" else area.center.x
        hud.icon(canvas, art, Rect.around((x, area.center.y), area.height + 3), "hud/tick")
