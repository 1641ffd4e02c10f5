"""A stick and buttons on the screen, for a level that is played with buttons."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import reduce

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import CachedDrawing
from ofrenda.graphics.style import Color, Stroke, with_opacity
from ofrenda.player.gamepad import stick_directions
from ofrenda.rules.buttons import DIRECTIONS
from ofrenda.theme.art import Art
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.bindings import key_name
from ofrenda.view.presenter import TouchButton

_STICK_RADIUS, _KNOB_RADIUS = 58, 26
_FULL_LEAN = 30
_LARGE, _SMALL, _GAP, _EDGE = 64, 46, 8, 14


@dataclass
class _Stick:
    """The stick while a finger holds it."""

    finger: int
    middle: Vec2
    lean: Vec2 = field(default_factory=Vec2)
    directions: Collection[str] = ()


class TouchControls:
    """An on-screen stick, wherever a finger lands in the lower left, and buttons in the lower right."""

    def __init__(self) -> None:
        self.places: dict[str, Rect] = {}
        self._area = Rect()
        self._diagonals = False
        self._buttons: Mapping[str, TouchButton] = {}
        self._stick: _Stick | None = None
        self._pressed: dict[int, str] = {}
        self._cache = CachedDrawing()

    @property
    def stick_home(self) -> Vec2:
        return Vec2(self._area.x + _EDGE + _STICK_RADIUS + 6, self._area.bottom - _EDGE - _STICK_RADIUS - 10)

    def arrange(self, area: Rect, buttons: Mapping[str, TouchButton], *, diagonals: bool) -> None:
        """The buttons go in rows from the corner, with the lesser ones above the rest."""
        self._area, self._buttons, self._diagonals, self.places = area, buttons, diagonals, {}
        right, bottom = area.right - _EDGE, area.bottom - _EDGE
        leftmost = max(self.stick_home.x + _STICK_RADIUS, right - 3 * (_LARGE + _GAP))
        for side, is_lesser in ((_LARGE, False), (_SMALL, True)):
            x = right
            for name in (name for name, button in buttons.items() if button.is_lesser == is_lesser):
                width = side if buttons[name].picture else max(side, hud.label_width(key_name(name), 14) + 24)
                if x < right and x - width < leftmost:
                    x, bottom = right, bottom - side - _GAP
                self.places[name] = Rect(x - width, bottom - side, width, side)
                x -= width + _GAP
            if x < right:
                bottom -= side + _GAP

    def holds(self, finger: int) -> bool:
        return finger in self._pressed or (self._stick is not None and self._stick.finger == finger)

    def press(self, finger: int, point: Vec2) -> Collection[str] | None:
        """The buttons that the finger now holds, or None if it has landed on no control."""
        if name := next((name for name, place in self.places.items() if place.grown(_GAP / 2).contains(point)), None):
            self._pressed[finger] = name
            return {name}
        if self._stick or point.x > self._area.center.x or point.y < self._area.y + self._area.height / 3:
            return None
        is_at_home = math.dist(point, self.stick_home) < _STICK_RADIUS
        self._stick = _Stick(finger, self.stick_home if is_at_home else point)
        return self.move(finger, point)

    def move(self, finger: int, point: Vec2) -> Collection[str]:
        """The buttons that a finger on a control now holds."""
        stick = self._stick
        if stick is None or stick.finger != finger:
            return {self._pressed[finger]}
        stick.lean = point - stick.middle
        stick.directions = stick_directions(stick.lean / _FULL_LEAN, stick.directions, diagonals=self._diagonals)
        return stick.directions

    def lift(self, finger: int) -> None:
        if self._pressed.pop(finger, None) is None:
            self._stick = None

    def lift_all(self) -> None:
        self._stick, self._pressed = None, {}

    def paint(self, canvas: Canvas, art: Art) -> None:
        self._paint_stick(canvas)
        if places := list(self.places.values()):
            shown = (dict(self._buttons), places, set(self._pressed.values()))
            self._cache.paint(
                canvas, reduce(Rect.union, places).grown(4), lambda own: self._paint_buttons(own, art), shown
            )

    def _paint_stick(self, canvas: Canvas) -> None:
        stick = self._stick or _Stick(0, self.stick_home)
        canvas.draw_circle(stick.middle, _STICK_RADIUS, _plate(), _rim())
        for name, (dx, dy) in DIRECTIONS.items():
            way, across = Vec2(dx, dy), Vec2(dy, dx) * 8
            base = stick.middle + way * (_STICK_RADIUS - 19)
            color = skin().accent if name in stick.directions else with_opacity(skin().text, 0.6)
            canvas.draw_polygon([base + across, base - across, base + way * 10], color)
        lean = stick.lean * min(1, _FULL_LEAN / max(1, math.hypot(*stick.lean)))
        canvas.draw_circle(stick.middle + lean, _KNOB_RADIUS, with_opacity(skin().text, 0.55), _rim())

    def _paint_buttons(self, canvas: Canvas, art: Art) -> None:
        for name, place in self.places.items():
            button, side = self._buttons[name], place.height
            fill = with_opacity(skin().accent, 0.7) if name in self._pressed.values() else _plate()
            canvas.draw_rect(place, fill, _rim(), radius=side / 2)
            canvas.set_opacity(1 if button.is_ready else 0.4)
            if button.picture:
                hud.picture(canvas, art, place.grown(-side * 0.17), button.picture)
            else:
                hud.label(canvas, place.adjusted(8, 0, -8, 0), key_name(name), 14)
            canvas.set_opacity(1)
            if button.badge:
                hud.icon(canvas, art, Rect(place.right - 19, place.bottom - 19, 22, 22), button.badge)


def _plate() -> Color:
    return with_opacity(skin().panel, 0.55)


def _rim() -> Stroke:
    return Stroke(with_opacity(skin().accent, 0.7), 2)
