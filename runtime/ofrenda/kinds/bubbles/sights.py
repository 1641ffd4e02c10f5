"""Where a fan of shots would stick, found for all their angles at once. Bots ask this before every shot."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from ofrenda.kinds.bubbles.layout import Bits, HexLayout, iter_bits
from ofrenda.kinds.bubbles.shot import CONTACT, direction, shooter_position
from ofrenda.scene.grids import Cell

ANGLE_STEP = 1.5
ANGLES = [step * ANGLE_STEP for step in range(-48, 49)]

Stops = npt.NDArray[np.int64]
"""For each angle, one number: how far the shot flies, and in its last bits the place of the cell where it sticks.

The minimum of several is then the stop that comes first.
"""
_PLACES = 2**14
_PLACE_BITS = np.array(_PLACES - 1)
_PRECISION = 10**9


class AimWindow(NamedTuple):
    """A range of angles that all reach one cell."""

    degrees: float
    """Its middle."""
    width: float


@cache
def _windows() -> list[list[AimWindow]]:
    """By the numbers of the first angle and the last."""
    return [[AimWindow((first + last) / 2, last - first + ANGLE_STEP) for last in ANGLES] for first in ANGLES]


class Sights:
    """The paths of the fan from one place of the shooter, and what each cell's bubble would do to them."""

    def __init__(self, layout: HexLayout, rows: int) -> None:
        self._layout = layout
        self._ceiling: Bits = layout.rows[0] + 1
        """The unused bit after the top row stands for the ceiling."""
        self._known = self._ceiling
        self._stops: Stops = np.empty((layout.all.bit_length(), len(ANGLES)), np.int64)
        """For a bubble in each cell of `_known`. They are worked out when they are first needed."""

        # Each path is cut into legs at its bounces. The arrays are [leg, angle]; legs past the ceiling are harmless.
        x, y = shooter_position(layout.width, rows)
        dx, self._dy = np.array([direction(degrees) for degrees in ANGLES]).T
        self._to_ceiling = (0.5 - y) / self._dy
        speed, span = np.maximum(abs(dx), 1e-9), layout.width - 1
        legs = np.arange(int((self._to_ceiling * speed).max() / span + 1.5))[:, None]
        self._leg_starts = np.maximum(legs - 0.5, 0) * span / speed
        self._leg_ends = (legs + 0.5) * span / speed
        self._dx = dx * (-1) ** legs
        self._x = np.where(legs, x - np.sign(self._dx) * span / 2, x)
        self._y = y + self._dy * self._leg_starts
        self._stops[self._ceiling.bit_length() - 1] = self._stop_at(self._to_ceiling, layout.cells_of(layout.rows[0]))

    def openings(self, bubbles: Bits) -> dict[Cell, AimWindow]:
        """The cells in which a shot can stick among `bubbles`."""
        if unknown := bubbles & ~self._known:
            self._known |= unknown
            for bit in iter_bits(unknown):
                self._stops[bit.bit_length() - 1] = self._stops_at_bubble(self._layout.last_cell(bit))
        packed = np.frombuffer((bubbles | self._ceiling).to_bytes(len(self._stops) // 8 + 1, "little"), np.uint8)
        places = np.unpackbits(packed, count=len(self._stops), bitorder="little").view(bool)
        landings = np.minimum.reduce(self._stops.compress(places, axis=0)) & _PLACE_BITS

        (changes,) = (landings[1:] != landings[:-1]).nonzero()
        found: dict[Cell, AimWindow] = {}
        cell_at, windows, place_by_angle, first = self._layout.cell_at, _windows(), landings.tolist(), 0
        for last in (*changes.tolist(), len(ANGLES) - 1):
            cell, window = cell_at[place_by_angle[first]], windows[first][last]
            if cell not in found or window.width > found[cell].width:
                found[cell] = window
            first = last + 1
        return found

    def _stops_at_bubble(self, cell: Cell) -> Stops:
        """The same sums as `trace` does, for one bubble and every leg."""
        x, y = self._layout.centres[cell]
        along = (x - self._x) * self._dx + (y - self._y) * self._dy
        aside = (x - self._x) * self._dy - (y - self._y) * self._dx
        flown = self._leg_starts + np.maximum(along - np.sqrt(np.maximum(CONTACT**2 - aside**2, 0)), 0)
        touches = (along > 0) & (abs(aside) < CONTACT) & (flown <= self._leg_ends)
        beyond = self._to_ceiling + 1
        return self._stop_at(np.where(touches, flown, beyond).min(axis=0), self._layout.neighbours(cell))

    def _stop_at(self, flown: npt.NDArray[np.float64], candidates: list[Cell]) -> Stops:
        """Each shot flies that far, and sticks in the nearest of `candidates`."""
        leg = np.minimum((flown > self._leg_ends).sum(axis=0), len(self._leg_ends) - 1), np.arange(len(ANGLES))
        rest = flown - self._leg_starts[leg]
        x, y = self._x[leg] + self._dx[leg] * rest, self._y[leg] + self._dy * rest
        centres = np.array([self._layout.centres[cell] for cell in candidates])
        nearest = ((centres[:, :1] - x) ** 2 + (centres[:, 1:] - y) ** 2).argmin(axis=0)
        places = np.array([self._layout.bit[cell].bit_length() - 1 for cell in candidates])
        stops: Stops = (flown * _PRECISION).astype(np.int64) * _PLACES + places[nearest]
        return stops


sights = lru_cache(64)(Sights)
"""For a layout, and a shooter below that many rows."""
