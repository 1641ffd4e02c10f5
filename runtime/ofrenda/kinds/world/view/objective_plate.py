"""The current objective in play: its words in a corner, and a pin over its target."""

import math
from collections.abc import Sequence

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.sprites import CachedDrawing
from ofrenda.graphics.style import Stroke, bold
from ofrenda.graphics.text import paragraph_size
from ofrenda.kinds.world.model.logic_events import ObjectiveDone
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.nodes.objective import OBJECTIVE_PICTURE, Objective
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.view.objects import rect_of
from ofrenda.kinds.world.view.status import OVER_HERO
from ofrenda.kinds.world.view.touch_buttons import ON_SCREEN
from ofrenda.rules.events import Event
from ofrenda.theme.art import Art
from ofrenda.theme.palette import INK, PIECE_COLORS
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.bindings import with_key_names
from ofrenda.view.effects import MOTION
from ofrenda.view.hud import MARGIN, TARGET

_DONE_SECONDS = 2.5
_BADGE, _TALLEST, _PIN = 24, 76, 26


def objective_words(objective: Objective) -> str:
    return with_key_names(objective.words, ON_SCREEN)


def marked_area(objective: Objective, level: WorldLevel) -> Rect | None:
    """Where its target is now; or, if that is in another world, a way that leads straight there."""
    place = objective.target_node
    if place and objective.world is not level.world:
        ways = [node for node in level.layout.boxes if node.destination == objective.scene.path]
        place = min(ways, key=lambda way: not way.is_present(level.progress), default=None)
    if isinstance(place, Interactable):
        return rect_of(level.layout.box_of(place, level.progress))
    return rect_of(place.footprint) if place else None


def paint_badge(canvas: Canvas, art: Art, area: Rect, *, is_done: bool) -> None:
    """A tick, or the pin that marks a target."""
    if not is_done:
        hud.icon(canvas, art, area, OBJECTIVE_PICTURE)
        return
    canvas.draw_circle(area.center, area.width * 0.44, PIECE_COLORS["g"])
    tick = [area.center + Vec2(*point) * area.width for point in ((-0.2, 0.02), (-0.05, 0.17), (0.21, -0.15))]
    canvas.draw_polyline(tick, Stroke(INK, area.width / 8))


class ObjectivePlate:
    """Shows the current objective. One that is done stays for a moment, ticked, before the next takes its place."""

    def __init__(self, art: Art, level: WorldLevel) -> None:
        self._art, self._level = art, level
        self._drawing = CachedDrawing()
        self._time = self._done_until = 0.0
        self._just_done: Objective | None = None
        self._is_stale = True
        """Whether anything has happened since `_current` and its `_place` were looked for."""
        self._current: Objective | None = None
        self._place: Rect | None = None

    def show(self, events: Sequence[Event]) -> None:
        self._is_stale = True
        if done := next((event for event in events if isinstance(event, ObjectiveDone)), None):
            self._just_done = next(each for each in self._level.objectives.of_world(done.world) if each.id == done.node)
            self._done_until = self._time + _DONE_SECONDS

    def advance(self, seconds: float) -> None:
        self._time += seconds
        if self._time > self._done_until:
            self._just_done = None

    @property
    def shown(self) -> Objective | None:
        level = self._level
        if self._is_stale:
            self._is_stale = False
            self._current = level.objectives.current(level.party)
            self._place = marked_area(self._current, level) if self._current else None
        return self._just_done or self._current

    def paint(self, canvas: Canvas, area: Rect, above: Rect, hero: Rect) -> Rect | None:
        """Below the panel that is `above`, and as wide. Returns its place, if there is an objective to show."""
        if not (objective := self.shown):
            return None
        words, size, is_done = objective_words(objective), 13 if hud.is_small(area) else 16, bool(self._just_done)
        height = paragraph_size(words, bold(size), above.width - _BADGE - 3 * MARGIN).y + 1.5 * MARGIN + 1
        plate = Rect(above.x, above.bottom + 5, above.width, min(max(height, TARGET), _TALLEST))

        def draw(own: Canvas) -> None:
            hud.panel(own, plate)
            paint_badge(own, self._art, Rect.around((plate.x + 20, plate.center.y), _BADGE), is_done=is_done)
            text = plate.adjusted(_BADGE + 2 * MARGIN, 0.75 * MARGIN, -MARGIN, -0.75 * MARGIN)
            hud.paragraph(own, text, words, size, PIECE_COLORS["g"] if is_done else skin().text, is_centred=True)

        with canvas.saved():
            canvas.set_opacity(OVER_HERO if plate.intersects(hero) else 1)
            self._drawing.paint(canvas, plate.grown(2), draw, (words, is_done))
        return plate

    def paint_pin(self, canvas: Canvas, area: Rect, to_hud: Transform, hero: Rect) -> None:
        """It makes way for a hero who has come close, as does what Enter offers there."""
        if not (self.shown and self._place):
            return
        target = to_hud.map_rect(self._place)
        if target.intersects(area) and not target.intersects(hero.grown(hero.width)):
            bob = 0 if MOTION.reduced else 3 * math.sin(self._time * 4)
            pin = Rect.around((target.center.x, target.y - _PIN * 0.6 + bob), _PIN)
            hud.picture(canvas, self._art, pin, OBJECTIVE_PICTURE)
