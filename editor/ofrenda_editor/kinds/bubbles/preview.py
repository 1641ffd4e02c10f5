"""What the Data panel shows beside a special bubble: a small field in which the rules play it, over and over."""

from random import Random

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QShowEvent

from ofrenda.i18n import tr, trn
from ofrenda.kinds.bubbles.goal_nodes import PopGoal
from ofrenda.kinds.bubbles.level import BubbleLevel, Shoot
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.specials import Special, Specials
from ofrenda.kinds.bubbles.table import BubbleRow
from ofrenda.kinds.bubbles.tokens import Bubble
from ofrenda.kinds.bubbles.turn import BubbleTurn
from ofrenda.kinds.bubbles.view.animation import FieldAnimation
from ofrenda.platforms.qt.clock import FrameClock
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.rules.actions import Action
from ofrenda.scene.ids import id_error
from ofrenda.scene.project import Project
from ofrenda_editor.fields.captioned import CaptionedPreview
from ofrenda_editor.widgets import theme

_PAUSE = 1.0
_MOST_SHOTS = 9
_ROWS = 6

# The special bubble stands at `*`, and the shots are red.
_IN_A_WALL = """
g y b g y b g
 y b g y b g
b r r * g y b
"""
_ON_A_THREAD = {
    "one": """
g y b r y b g
 y b r r b g
_ _ _ * _ _ _
""",
    "wide": """
g y b g y b g
 y r r r r g
_ _ _ * _ _ _
""",
    "large": """
g r r r r r g
 _ _ _ _ _ _
_ _ _ * _ _ _
""",
}


def _demo_level(special: Special, project: Project) -> BubbleLevel:
    """What can be neither harmed nor matched hangs by red bubbles, so that it can be seen to fall."""
    stands_in_wall = special.shape == "one" and (special.harmed_by or special.row.matches)
    rows = _IN_A_WALL if stands_in_wall else _ON_A_THREAD[special.shape]
    token = Bubble("b" if special.sits == "over" else "r", special.row.id).token
    grid = BubbleField.grid.read(rows.replace("*", token))
    field = BubbleField(grid=grid, rows=_ROWS, row_seconds=0, gems_to_win=0, queue="r " * (_MOST_SHOTS + 2))
    field.add(PopGoal(count=1000))  # a goal that is never met keeps the field from ending, and gems out of it
    return field.start(project, 0)


def _best_angle(level: BubbleLevel) -> float | None:
    """Of a shot that does something to the special bubble. One that hits it is better than one that drops it."""
    field = level.field
    target = sum(cells for token, cells in field.cells_by_token.items() if field.specials.in_token(token))
    shots = []
    for cell, (degrees, width) in BubbleTurn(level, Random(0).random).openings().items():
        impact = field.impact(cell, level.loaded)
        touches = (impact.popped | impact.hit) & target
        if touches or impact.fallen & target:
            shots.append((bool(touches), not impact.fallen & target, width, degrees))
    return max(shots)[-1] if shots else None


def _describe(special: Special) -> str:
    row = special.row
    if row.matches:
        return tr("Matches any colour") if special.wild else tr("Goes with its bubble")
    if not special.harmed_by:
        return tr("Never leaves the field") if special.floats else tr("Can only fall")
    if special.harmed_by == {"blast"}:
        return tr("Only a blast harms it")
    return trn("Breaks after {n} hit", "Breaks after {n} hits", special.layers)


class SpecialBubblePreview(CaptionedPreview):
    """Previews a special bubble in a loop. Its sounds play after an edit or a click."""

    def __init__(self) -> None:
        super().__init__()
        self.animation: FieldAnimation | None = None
        self._shown: tuple[Special, Project] | None = None
        self._inputs: list[Action] = []
        self._waited = 0.0
        self._clock = FrameClock(self)
        self._clock.frame.connect(self.advance)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_row(self, row: BubbleRow, project: Project) -> None:
        was_edited = self._shown is not None and self._shown[0].row.id == row.id
        special = Specials.of(project).named(row.id)
        self._shown = None if id_error(row.id) else (special, project)
        self.caption = id_error(row.id) or _describe(special)
        self._restart(audible=was_edited)

    def _restart(self, *, audible: bool) -> None:
        self.animation, self._inputs, self._waited = None, [], 0.0
        if self._shown:
            special, project = self._shown
            self.animation = FieldAnimation(_demo_level(special, project), "ocean", project)
            self.animation.is_muted = not audible
        self.update()

    def advance(self, seconds: float) -> None:
        if not (animation := self.animation):
            return
        level = animation.level
        for _ in range(self._clock.ticks_in(seconds)):
            inputs, self._inputs = self._inputs, []
            animation.show(level.tick(inputs))
        animation.advance(seconds)
        self._waited = 0 if level.is_busy else self._waited + seconds
        if self._waited >= _PAUSE:
            self._shoot(animation)
        self.update()

    def _shoot(self, animation: FieldAnimation) -> None:
        degrees = _best_angle(animation.level) if animation.level.shots_spent < _MOST_SHOTS else None
        if degrees is None:
            self._restart(audible=False)
        else:
            animation.aim(degrees)
            self._inputs, self._waited = [Shoot(degrees)], 0.0

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        if animation := self.animation:
            canvas, place = QtCanvas(painter), from_qrect(area).fit(animation.area.size)
            canvas.clip(place)
            canvas.draw_rect(place, theme.CANVAS)
            canvas.translate(*place.top_left)
            canvas.scale(place.width / animation.area.width)
            animation.paint(canvas)
            animation.paint_effects(canvas)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._restart(audible=True)

    def showEvent(self, event: QShowEvent) -> None:
        self._clock.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock.stop()
