"""A seeker's flight to its targets."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ofrenda.kinds.board.rules.events import PowerFired
from ofrenda.kinds.board.view.motions import Motion, Point, ease_in_out
from ofrenda.kinds.board.view.pieces import Sprite
from ofrenda.scene.grids import Cell
from ofrenda.view.effects import MOTION

FLIGHT_SECONDS = 0.6


class BlastOrigin(NamedTuple):
    """A cell from which a blast spreads, and the cells that it reaches from there."""

    at: Cell
    cells: list[Cell]


def blast_origins(power: PowerFired) -> list[BlastOrigin]:
    """One for each target of a seeker, with the cells nearest to it; for any other special, one at its own cell."""
    found = {at: BlastOrigin(at, []) for at in power.targets or (power.at,)}
    for cell in power.cells:
        _, nearest = min((math.dist(at, cell), at) for at in found)
        found[nearest].cells.append(cell)
    return list(found.values())


def flights(power: PowerFired, token: str, time: float) -> Iterator[Motion]:
    """A copy of the special leaves for each target at `time`."""
    for target in power.targets:
        yield Motion(Sprite(token, *power.at), target, time, FLIGHT_SECONDS, _fly, time, time + FLIGHT_SECONDS)


def _fly(sprite: Sprite, target: Point, progress: float) -> Sprite:
    """Rise in an arc, and dive on the target."""
    share = ease_in_out(progress)
    x, y = sprite.x + (target[0] - sprite.x) * share, sprite.y + (target[1] - sprite.y) * share
    if MOTION.reduced:
        return sprite._replace(x=x, y=y)
    lift = math.sin(progress * math.pi)
    return sprite._replace(
        x=x, y=y - 1.2 * lift, scale=1.4 - 0.4 * progress + 0.3 * lift, angle=12 * math.sin(progress * 30)
    )
