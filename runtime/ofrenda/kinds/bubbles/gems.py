"""When gems appear, in which bubble, and what they are worth. Times are ticks of the gem clock."""

from collections.abc import Iterator
from typing import NamedTuple

from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.tokens import COLORS, GEM, GOLDEN_GEM, gem_of
from ofrenda.rules.rng import Rng
from ofrenda.scene.grids import Cell

_ODDS = 10_000


class GemRules(NamedTuple):
    """A field's gem settings: their schedule, odds and values."""

    first: int
    phase_ends: tuple[int, ...]
    waits: tuple[int, ...]
    """For each phase, and for all time after them, the wait that a gem sets for the next."""
    golden_percent: float
    normal_value: int
    golden_value: int
    zone: range
    """The rows that are tried first."""
    target: int

    def next_time(self, appeared: int) -> int:
        return appeared + self.waits[sum(appeared >= end for end in self.phase_ends)]

    def schedule(self) -> Iterator[int]:
        time = self.first
        while True:
            yield time
            time = self.next_time(time)

    def value(self, token: str) -> int:
        if gem := gem_of(token):
            return self.golden_value if gem == GOLDEN_GEM else self.normal_value
        return 0

    def spawn(self, field: BubbleGrid, rng: Rng) -> Cell | None:
        """Put a gem in a plain bubble that has none. Two draws: the bubble, then the kind."""
        free = sum(field.cells_by_token.get(color, 0) for color in COLORS)
        in_zone = free & sum(field.layout.rows[self.zone.start : self.zone.stop])
        candidates = field.layout.cells_of(in_zone or free)
        if not candidates:
            return None
        cell = candidates[rng.below(len(candidates))]
        is_golden = rng.below(_ODDS) < round(self.golden_percent * _ODDS / 100)
        field.put(cell, field.bubbles[cell] + (GOLDEN_GEM if is_golden else GEM))
        return cell
