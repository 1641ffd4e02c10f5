"""How the pieces on a conveyor move."""

from collections.abc import Mapping

from ofrenda.kinds.board.model.directions import Direction
from ofrenda.kinds.board.rules.events import Conveyed
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.view.motions import Motion, Point, Style, slide
from ofrenda.kinds.board.view.pieces import Sprite
from ofrenda.scene.grids import Cell

CONVEYOR_SECONDS = 0.42


def conveyor_motions(
    event: Conveyed, pieces: dict[Cell, str], rules: BoardRules, start: float
) -> Mapping[Cell, Motion]:
    """Take from `pieces` those that are carried. Returns the motion of each, by where it ends."""
    bit = rules.painted.geometry.bit
    directions = rules.conveyors.directions if rules.conveyors else {}
    moving = {}
    for origin, end in event.moves:
        leaving, arriving = directions[bit(origin)], directions[bit(end)]
        is_next = (origin[0] + leaving[0], origin[1] + leaving[1]) == end
        style = slide if is_next else _wrap(leaving, arriving)
        moving[end] = Motion(Sprite(pieces.pop(origin), *origin), end, start, CONVEYOR_SECONDS, style)
    return moving


def _wrap(leaving: Direction, arriving: Direction) -> Style:
    """Shrink into the end of the belt, and grow out of its start."""

    def style(sprite: Sprite, target: Point, progress: float) -> Sprite:
        if progress < 0.5:
            x, y = sprite.x + leaving[0] * progress, sprite.y + leaving[1] * progress
        else:
            x, y = target[0] - arriving[0] * (1 - progress), target[1] - arriving[1] * (1 - progress)
        return sprite._replace(x=x, y=y, scale=abs(2 * progress - 1))

    return style
