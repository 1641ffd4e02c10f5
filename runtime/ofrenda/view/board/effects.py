"""How each power looks. What it hits is the business of `ofrenda.board.powers`."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QLineF

from ofrenda.board.events import PowerFired
from ofrenda.board.tokens import COLORS
from ofrenda.scene.grids import Cell
from ofrenda.view.board.pieces import CELL, centre
from ofrenda.view.drawing import MARIGOLD, PAINTS
from ofrenda.view.effects import Beam, Effect, Particles, Shockwave, Spray

SPREAD_SECONDS = 0.16
"""How long a blast takes to reach the farthest cell that it hits."""

CONFETTI = Spray("confetti", count=5, reach=0.9, size=0.24, fall=0.9, seconds=0.65)
SPARKS = Spray("spark", count=5, reach=1.3, size=0.34, fall=0.4, seconds=0.7)
FLAMES = Spray("flame", count=3, reach=0.45, size=0.5, fall=-0.8, seconds=0.6)
PETALS = Spray("petal", count=5, reach=0.9, size=0.34, fall=1.1, seconds=1.1)
SMOKE = Spray("smoke", count=2, reach=0.5, size=0.9, fall=-0.9, seconds=1.0)

_RAINBOW = [PAINTS[letter] for letter in COLORS]

Light = Callable[[PowerFired, float, str], Iterator[Effect]]
"""(the power, when it fires, the special's colour) → the light that it throws."""


def arrivals(event: PowerFired, time: float) -> dict[Cell, float]:
    """When a power that fires at `time` reaches each of its cells."""
    farthest = _reach(event) or 1
    return {cell: time + SPREAD_SECONDS * math.dist(event.at, cell) / farthest for cell in event.cells}


def thrown_from(times: Mapping[Cell, float]) -> list[tuple[float, float, float]]:
    """Origins for `Particles`: the centre of each cell, at its time."""
    return [((x + 0.5) * CELL, (y + 0.5) * CELL, time) for (x, y), time in times.items()]


def _reach(event: PowerFired) -> float:
    return max((math.dist(event.at, cell) for cell in event.cells), default=0)


def _beams(across: tuple[int, ...], down: tuple[int, ...]) -> Light:
    """Beams both ways along the rows and columns at these offsets from the special."""

    def light(event: PowerFired, time: float, color: str) -> Iterator[Effect]:
        x, y = event.at
        lines = [((x, y + n), [cell for cell in event.cells if cell[1] == y + n]) for n in across]
        lines += [((x + n, y), [cell for cell in event.cells if cell[0] == x + n]) for n in down]
        for start, cells in lines:
            for end in cells[:1] + cells[-1:]:
                yield Beam(time, 3 * SPREAD_SECONDS, QLineF(centre(start), centre(end)), CELL * 0.85, color)

    return light


def _fireball(event: PowerFired, time: float, color: str) -> Iterator[Effect]:
    yield Shockwave(time, 0.5, centre(event.at), (_reach(event) + 0.5) * CELL, MARIGOLD)


def _rainbow_rays(event: PowerFired, time: float, color: str) -> Iterator[Effect]:
    for index, cell in enumerate(event.cells):
        line = QLineF(centre(event.at), centre(cell))
        yield Beam(time, 3 * SPREAD_SECONDS, line, CELL * 0.22, _RAINBOW[index % len(_RAINBOW)])


class Look(NamedTuple):
    light: Light
    sprays: tuple[Spray, ...]


LOOKS = {
    "row": Look(_beams((0,), ()), (FLAMES,)),
    "column": Look(_beams((), (0,)), (FLAMES,)),
    "cross": Look(_beams((0,), (0,)), (PETALS,)),
    "giant_cross": Look(_beams((-1, 0, 1), (-1, 0, 1)), (FLAMES,)),
    "square": Look(_fireball, (FLAMES, SPARKS)),
    "color": Look(_rainbow_rays, (SMOKE,)),
    "convert_color": Look(_rainbow_rays, (SPARKS,)),
    "board": Look(_fireball, (SMOKE,)),
}
"""By the id of the power. One with no look here takes that of `square`."""


def power_effects(event: PowerFired, time: float, color: str) -> Iterator[Effect]:
    if not event.power or not event.cells:
        return
    look = LOOKS.get(event.power, LOOKS["square"])
    yield from look.light(event, time, color)
    origins = thrown_from(arrivals(event, time))
    for spray in look.sprays:
        paints = _RAINBOW if spray is SMOKE else [""]
        for index, paint in enumerate(paints[: len(origins)]):
            yield Particles(spray, origins[index :: len(paints)], CELL, paint)
