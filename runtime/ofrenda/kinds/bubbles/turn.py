"""A bubble field as a bot sees it."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ofrenda.kinds.bubbles.grid import ROW_HEIGHT, BubbleGrid
from ofrenda.kinds.bubbles.level import BubbleLevel
from ofrenda.kinds.bubbles.shot import trace
from ofrenda.kinds.bubbles.tokens import EMPTY, STONE
from ofrenda.scene.grids import Cell

_STEP = 1.5
_ANGLES = [step * _STEP for step in range(-48, 49)]


class Shot(NamedTuple):
    """The shot that a bot chooses."""

    degrees: float
    """From straight up; right is positive."""
    switch: bool = False
    """Whether to exchange the loaded bubble with the next one first."""
    seconds: float = 1.0
    """How long the bot took to aim. The field's clocks run meanwhile."""


class AimWindow(NamedTuple):
    """A range of angles that all reach one cell."""

    degrees: float
    """The middle of the widest range of angles that reaches a cell."""
    width: float


class BubbleTurn:
    """A bot's view of a bubble field: what is on screen. It hides later shots, rows and gems."""

    def __init__(self, level: BubbleLevel, random: Callable[[], float]) -> None:
        self._level = level
        self.random = random
        """The bot's own stream of numbers from 0 up to 1."""

    @property
    def field(self) -> BubbleGrid:
        """To be read, and not changed."""
        return self._level.field

    @property
    def shots(self) -> tuple[str, str]:
        """The colours of the loaded bubble and of the next."""
        return self._level.loaded, self._level.next

    def worth(self, cell: Cell) -> int:
        """The value of the gem in the bubble at `cell`; 0 if it has none."""
        return self._level.rules.gems.value(self.field.bubbles.get(cell, EMPTY))

    def openings(self) -> dict[Cell, AimWindow]:
        """The cells in which a shot can stick."""
        field, is_taken = self.field, self.field.bubbles.__contains__
        sights = _sights_up_from(field.lowest_row, field.width, field.depth, field.top_shifted)
        landings = [
            stops[cell] if (cell := next(filter(is_taken, stops), None)) else ceiling for stops, ceiling in sights
        ]
        found: dict[Cell, AimWindow] = {}
        first = 0
        for lands, fan in groupby(landings):
            count = len(list(fan))
            if lands not in found or count * _STEP > found[lands].width:
                found[lands] = AimWindow((_ANGLES[first] + _ANGLES[first + count - 1]) / 2, count * _STEP)
            first += count
        return found


class _Sight(NamedTuple):
    """The precomputed landings along one angle. Tracing each for every shot would take twenty times as long."""

    stops: dict[Cell, Cell]
    """The cells whose bubble would stop the shot, nearest first, each with where it would then stick."""
    ceiling: Cell
    """Where it sticks if none does."""


@lru_cache(64)
def _sights_up_from(row: int, width: int, depth: int, top_shifted: bool) -> list[_Sight]:
    return [
        _Sight({cell: lands for cell, lands in stops.items() if cell[1] <= row}, ceiling)
        for stops, ceiling in _sights(width, depth, top_shifted)
    ]


@lru_cache(8)
def _sights(width: int, depth: int, top_shifted: bool) -> list[_Sight]:
    field = BubbleGrid([[EMPTY] * width], depth)
    field.top_shifted = top_shifted
    sights = []
    for degrees in _ANGLES:
        field.bubbles = {}
        free = trace(field, degrees)
        points = (free.point_at(step / 2) for step in range(int(free.length * 2) + 2))
        passed = {(int(x), min(int(y / ROW_HEIGHT), depth)) for x, y in points}
        contacts = []
        for cell in passed.union(*map(field.neighbours, passed)):
            field.bubbles = {cell: STONE}
            if field.contains(cell) and (path := trace(field, degrees)).points != free.points:
                contacts.append((path.length, cell, path.lands))
        sights.append(_Sight({cell: lands for _, cell, lands in sorted(contacts)}, free.lands))
    return sights
