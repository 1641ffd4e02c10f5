"""From the state of the gamepads to buttons that go down and up."""

import math
from collections.abc import Collection, Sequence

from ofrenda.graphics.geometry import Vec2
from ofrenda.player.screen import PadEvent, PadState
from ofrenda.rules.buttons import DIRECTIONS

_PUSHED, _LET_GO = 0.5, 0.35
"""How far a stick leans when it begins to count, and when it ceases to."""
_DIAGONAL = math.sin(math.pi / 8)
_REPEAT_DELAY, _REPEAT_EVERY = 0.4, 0.11


def stick_directions(stick: Vec2, held: Collection[str], *, diagonals: bool) -> set[str]:
    """The direction buttons that a stick presses. Those that it `held` are favoured, so that none flutters."""
    lean = math.hypot(*stick)
    if lean < (_LET_GO if held else _PUSHED):
        return set()
    shares = {
        name: (stick.x * dx + stick.y * dy) / lean + (0.1 if name in held else 0)
        for name, (dx, dy) in DIRECTIONS.items()
    }
    if diagonals:
        return {name for name, share in shares.items() if share > _DIAGONAL}
    return {max(shares, key=shares.__getitem__)}


class Gamepads:
    """Joins all the pads into one, whose left stick presses the directions too."""

    def __init__(self) -> None:
        self.count = 0
        self._held: set[str] = set()
        self._repeating: str | None = None
        self._until_repeat = 0.0

    @property
    def is_repeating(self) -> bool:
        return self._repeating is not None

    def update(self, pads: Sequence[PadState], *, diagonals: bool) -> list[PadEvent]:
        """What has changed, with the releases first."""
        before, self._held = self._held, set()
        self.count = len(pads)
        for pad in pads:
            self._held |= pad.buttons | stick_directions(pad.stick, before & DIRECTIONS.keys(), diagonals=diagonals)
        pressed = sorted(self._held - before)
        if pressed or self._repeating not in self._held:
            self._repeating = next((button for button in pressed if button in DIRECTIONS), None)
            self._until_repeat = _REPEAT_DELAY
        return [PadEvent(button, is_down=False) for button in sorted(before - self._held)] + [*map(PadEvent, pressed)]

    def repeat(self, seconds: float) -> PadEvent | None:
        """A direction that is held is sent again and again, as a key is."""
        self._until_repeat -= seconds
        if self._repeating is None or self._until_repeat > 0:
            return None
        self._until_repeat = _REPEAT_EVERY
        return PadEvent(self._repeating, is_repeat=True)
