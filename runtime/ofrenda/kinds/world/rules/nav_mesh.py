"""Where the centre of a square body can be, as rectangles that are joined where their sides meet."""

from functools import lru_cache
from itertools import product
from math import floor

from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.scene.grids import Cell

_CLEARANCE = 1 / 256
"""In tiles, on each side. Nobody is led to a gap of exactly their width, which they could not steer into."""


class NavMesh:
    """The floor for one size of body, cut a cell at a time as it is needed.

    Growing every solid by half the body shrinks the body to a point, whatever its size and however narrow a gap.
    """

    def __init__(self, obstacles: Obstacles, half: float) -> None:
        self.obstacles = obstacles
        self.tile = obstacles.tile
        self._half = half + _CLEARANCE * self.tile
        self._pieces: dict[Cell, list[Box]] = {}
        self._neighbours: dict[Box, list[tuple[Box, float]]] = {}

    def piece_at(self, point: Vector) -> Box | None:
        """The one that holds `point`. Where the body would not fit, the nearest that is close by and in sight."""
        x, y = point
        pieces = self._pieces_of((floor(x / self.tile), floor(y / self.tile)))
        for miss in (0, 2 * _CLEARANCE * self.tile):  # a body that slides along a wall is just outside
            for piece in pieces:
                if piece[0] - miss <= x <= piece[2] + miss and piece[1] - miss <= y <= piece[3] + miss:
                    return piece
        near = self.pieces_in(Box(x, y, x, y).grown(self._half + self.tile / 2))
        near.sort(key=lambda piece: piece.distance_to(point))
        return next((piece for piece in near if self.obstacles.is_clear(piece.nearest_to(point), point)), None)

    def pieces_in(self, area: Box) -> list[Box]:
        left, top, right, bottom = (floor(edge / self.tile) for edge in area)
        cells = product(range(left, right + 1), range(top, bottom + 1))
        return [piece for cell in cells for piece in self._pieces_of(cell) if piece.overlaps(area)]

    def neighbours(self, piece: Box) -> list[tuple[Box, float]]:
        """The pieces that share part of a side with it, and how far their centres are, across and down together."""
        if (found := self._neighbours.get(piece)) is None:
            x, y = piece.centre
            column, row = floor(x / self.tile), floor(y / self.tile)
            cells = (column, row), (column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)
            touching = [other for cell in cells for other in self._pieces_of(cell) if share_a_side(piece, other)]
            found = [(other, abs(other.centre[0] - x) + abs(other.centre[1] - y)) for other in touching]
            self._neighbours[piece] = found
        return found

    def is_free(self, area: Box) -> bool:
        """Whether the body's centre can be anywhere in `area`."""
        return self.obstacles.is_free(*area.grown(self._half - _CLEARANCE * self.tile / 2))

    def _pieces_of(self, cell: Cell) -> list[Box]:
        if (pieces := self._pieces.get(cell)) is None:
            pieces = self._pieces[cell] = [] if self.obstacles.is_wall(*cell) else self._cut(cell)
        return pieces

    def _cut(self, cell: Cell) -> list[Box]:
        tile, half = self.tile, self._half
        x, y = cell[0] * tile, cell[1] * tile
        reach = Box(x, y, x + tile, y + tile).grown(half)
        solids = (box.moved(-x, -y).grown(half) for box in self.obstacles.solids_near(reach) if box.overlaps(reach))
        return [piece.moved(x, y) for piece in _free_pieces(tile, tuple(solids))]


def share_a_side(a: Box, b: Box) -> bool:
    across, down = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    return (across == 0 and down > 0) or (down == 0 and across > 0)


@lru_cache(maxsize=4096)
def _free_pieces(tile: int, solids: tuple[Box, ...]) -> list[Box]:
    """What `solids` leave of a cell. The largest is taken first, so a narrow passage is cut off at its mouth."""
    rooms, pieces = [Box(0, 0, tile, tile)], []
    for solid in solids:
        rooms = _without(rooms, solid)
    while rooms:
        pieces.append(max(rooms, key=lambda room: (room.right - room.left) * (room.bottom - room.top)))
        rooms = _without(rooms, pieces[-1])
    return pieces


def _without(rooms: list[Box], taken: Box) -> list[Box]:
    """The largest rectangles that fit in `rooms` and stay out of `taken`. They overlap each other."""
    parts: list[Box] = []
    for room in rooms:
        left, top, right, bottom = room
        sides = (
            Box(left, top, taken.left, bottom),
            Box(taken.right, top, right, bottom),
            Box(left, top, right, taken.top),
            Box(left, taken.bottom, right, bottom),
        )
        parts += [side for side in sides if side[0] < side[2] and side[1] < side[3]] if room.overlaps(taken) else [room]
    parts = list(dict.fromkeys(parts))
    return [part for part in parts if not any(other != part and other.joined(part) == other for other in parts)]
