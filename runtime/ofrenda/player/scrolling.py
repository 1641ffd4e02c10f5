"""A list that is dragged, and that glides on when it is let go."""

import math

_SLOP = 10
"""A press that moves less than this is a tap."""
_SLOWEST = 30
_FRICTION = 3.2


class DragScroll:
    """Turns a pointer's heights into distances to scroll down by."""

    def __init__(self, y: float) -> None:
        self.has_moved = False
        self._is_held = True
        self._y = self._y_last_frame = y
        self._speed = 0.0

    @property
    def is_over(self) -> bool:
        return not self._is_held and abs(self._speed) < _SLOWEST

    def drag_to(self, y: float) -> float:
        self.has_moved |= abs(y - self._y) > _SLOP
        if not self.has_moved:
            return 0
        distance, self._y = self._y - y, y
        return distance

    def let_go(self) -> None:
        self._is_held = False

    def advance(self, seconds: float) -> float:
        if not self._is_held:
            self._speed *= math.exp(-_FRICTION * seconds)
            return self._speed * seconds
        if seconds:
            self._speed = (self._speed + (self._y_last_frame - self._y) / seconds) / 2
            self._y_last_frame = self._y
        return 0
