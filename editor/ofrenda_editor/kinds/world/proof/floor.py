"""The places where the hero's centre can be, as connected regions.

Growing every solid by half a body shrinks the hero to a point. A tile that no object touches is then one place, joined
to the free tiles beside it. A tile that some object touches is cut along the edges of the grown boxes, so objects off
the grid are treated exactly.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product
from math import floor
from typing import NamedTuple

import numpy as np

from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.tables import BODY
from ofrenda.scene.grids import Cell, Grid

_TOLERANCE = 1e-5
"""In tiles. A gap of exactly a body's width can be passed."""
_ITSELF = 1 << 4
"""Of the bits for the walls in 3×3 tiles."""


class FloorPiece(NamedTuple):
    """A rectangle of floor, and the region that it is in."""

    box: Box
    region: int


_Solid = tuple[float, float, float, float, bool]
"""A grown box, in pixels from a tile's corner and clipped to the tile; and whether it is fixed."""
_Touching = tuple[tuple[_Solid, ...], tuple[int, ...]]
"""The solids that touch a tile, and which of the barriers each is."""
_UNTOUCHED: _Touching = (), ()


@dataclass(eq=False)
class _Cut:
    """A tile, in pixels from its corner. Its parts are connected, and each lies in the same barriers throughout."""

    pieces: list[FloorPiece]
    barriers: list[tuple[int, ...]]
    """Of each part."""
    borders: set[tuple[int, int]]
    """The parts that touch."""
    sides: list[list[tuple[float, float, int]]]
    """Along the left, top, right and bottom: from where to where each piece lies, and its part."""
    middle: int | None = None
    """The part that holds the tile's middle."""

    def add(self, box: Box, part: int, tile: int) -> None:
        left, top, right, bottom = box
        self.pieces.append(FloorPiece(box, part))
        if left <= tile / 2 < right and top <= tile / 2 < bottom:
            self.middle = part
        for side, edge in enumerate((0, 0, tile, tile)):
            if box[side] == edge:
                self.sides[side].append((left, right, part) if side % 2 else (top, bottom, part))


class Floor:
    """A world's walkable area, divided into regions."""

    def __init__(self, walls: Grid, tile: int, fixed: Sequence[Box], barriers: Sequence[Box]) -> None:
        """Nothing ever moves `fixed`. `barriers` may give way, and each region lies wholly in or out of each."""
        self.tile = tile
        self.half = (BODY / 2 - _TOLERANCE) * tile
        padded, (rows, columns) = np.pad(walls, 1, constant_values=True).astype(np.uint16), walls.shape
        self._around: Grid = np.zeros(walls.shape, np.uint16)
        for bit, (y, x) in enumerate(product(range(3), repeat=2)):
            self._around |= padded[y : y + rows, x : x + columns] << bit
        touched = self._touched(fixed, barriers)
        whole = ~walls
        for cell in touched:
            whole[cell[1], cell[0]] = False
        self.labels, count, joins = _runs(whole)
        """The region of each tile's middle; -1 where the hero cannot be."""
        self._cuts: dict[Cell, tuple[_Cut, int]] = {}
        kinds: dict[tuple[int, ...], int] = {(): 0}  # a number for each set of barriers that some part lies in
        kind_of = [0] * count
        for (column, row), (solids, indices) in touched.items():
            cut = _cut_tile(tile, self.half, self._around.item(row, column), solids)
            self._cuts[column, row] = cut, len(kind_of)
            for part in cut.barriers:
                kind_of.append(kinds.setdefault(tuple([indices[n] for n in part]), len(kinds)) if part else 0)

        links, kind = self._links(), np.array(kind_of, np.int64)
        alike = kind[links[:, 0]] == kind[links[:, 1]]
        regions = _components(len(kind), np.concatenate((joins, links[alike])))
        self._region_of: list[int] = regions.tolist()
        by_kind = list(kinds)
        self.barriers = {region: by_kind[n] for region, n in zip(self._region_of, kind_of, strict=True) if n}
        """Of each region that lies in any."""
        self.borders: set[tuple[int, int]] = set(zip(*regions[links[~alike]].T.tolist(), strict=True))
        """The regions that touch."""
        self.labels = np.append(regions, -1)[self.labels]
        for (column, row), (cut, first) in self._cuts.items():
            self.labels[row, column] = -1 if cut.middle is None else self._region_of[first + cut.middle]

    @property
    def size(self) -> int:
        """Every region's number is below this."""
        return len(self._region_of)

    def neighbours(self) -> dict[int, list[int]]:
        """For each region that touches any: those that it touches."""
        touching: dict[int, list[int]] = {}
        for a, b in sorted(self.borders):
            touching.setdefault(a, []).append(b)
            touching.setdefault(b, []).append(a)
        return touching

    def _cells_under(self, box: Box) -> list[Cell]:
        """Those that are no walls."""
        (rows, columns), tile, around = self._around.shape, self.tile, self._around.item
        xs = range(max(floor(box[0] / tile), 0), min(floor(box[2] / tile) + 1, columns))
        ys = range(max(floor(box[1] / tile), 0), min(floor(box[3] / tile) + 1, rows))
        return [(x, y) for y in ys for x in xs if not around(y, x) & _ITSELF]

    def _touched(self, fixed: Sequence[Box], barriers: Sequence[Box]) -> dict[Cell, _Touching]:
        touched: dict[Cell, _Touching] = {}
        tile = self.tile
        for index, box in [*((-1, box) for box in fixed), *enumerate(barriers)]:
            left, top, right, bottom = grown = box.grown(self.half)
            for cell in self._cells_under(grown):
                x, y = cell[0] * tile, cell[1] * tile
                solid = (max(left - x, 0), max(top - y, 0), min(right - x, tile), min(bottom - y, tile), index < 0)
                solids, indices = touched.get(cell, _UNTOUCHED)
                touched[cell] = (*solids, solid), (*indices, index)
        return touched

    def _links(self) -> Grid:
        """Pairs of parts, and of runs of whole tiles, that touch."""
        ends: list[int] = []
        cuts = self._cuts
        for (column, row), (cut, first) in cuts.items():
            for a, b in cut.borders:
                ends += (first + a, first + b)
            for side, other in enumerate(((column - 1, row), (column, row - 1), (column + 1, row), (column, row + 1))):
                if not cut.sides[side]:  # as it is along a wall
                    continue
                if other not in cuts:
                    run = self.labels.item(other[1], other[0])
                    for _, _, part in cut.sides[side]:
                        ends += (first + part, run)
                elif side >= 2:
                    beside, its_first = cuts[other]
                    for low, high, part in cut.sides[side]:
                        for its_low, its_high, its_part in beside.sides[side - 2]:
                            if low < its_high and its_low < high:
                                ends += (first + part, its_first + its_part)
        return np.array(ends, np.int64).reshape(-1, 2)

    def pieces_in(self, area: Box, besides: Container[int] = ()) -> Iterator[FloorPiece]:
        """Rectangles that together cover all of `area` in which the hero's centre can be.

        Those of the regions in `besides`, which may grow meanwhile, are left out.
        """
        for column, row in self._cells_under(area):
            if (column, row) in self._cuts:
                cut, first = self._cuts[column, row]
            elif (first := self.labels.item(row, column)) in besides:
                continue
            else:
                cut = _cut_tile(self.tile, self.half, self._around.item(row, column), ())
            x, y = column * self.tile, row * self.tile
            for (left, top, right, bottom), part in cut.pieces:
                region = self._region_of[first + part]
                if region not in besides and area.overlaps(box := Box(x + left, y + top, x + right, y + bottom)):
                    yield FloorPiece(box, region)

    def regions_in(self, area: Box) -> set[int]:
        found: set[int] = set()
        for piece in self.pieces_in(area, found):
            found.add(piece.region)
        return found

    def regions_at(self, point: Vector) -> set[int]:
        return self.regions_in(Box(*point, *point).grown(_TOLERANCE * self.tile / 2))


@lru_cache(maxsize=4096)
def _cut_tile(tile: int, half: float, around: int, solids: tuple[_Solid, ...]) -> _Cut:
    """`around` has a bit for each wall in the 3×3 tiles."""
    spans = ((0, half), (0, tile), (tile - half, tile))
    walls = [(x[0], y[0], x[1], y[1], True) for bit, (y, x) in enumerate(product(spans, spans)) if around >> bit & 1]
    boxes = [*solids, *walls]
    fixed = sum(1 << n for n, box in enumerate(boxes) if box[4])
    columns, rows = (_strips(tile, [(box[axis], box[axis + 2]) for box in boxes]) for axis in (0, 1))
    squares = {
        (i, j): across & down
        for j, (_, _, down) in enumerate(rows)
        for i, (_, _, across) in enumerate(columns)
        if not across & down & fixed
    }

    cut = _Cut([], [], set(), [[], [], [], []])
    parts: dict[Cell, int] = {}
    for seed, inside in squares.items():
        if seed in parts:
            continue
        parts[seed] = part = len(cut.barriers)
        cut.barriers.append(tuple(n for n in range(len(solids)) if inside >> n & 1))
        pending = [seed]
        while pending:
            i, j = pending.pop()
            cut.add(Box(columns[i][0], rows[j][0], columns[i][1], rows[j][1]), part, tile)
            for other in ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)):
                if other not in parts:
                    if squares.get(other) == inside:
                        parts[other] = part
                        pending.append(other)
                elif parts[other] != part:
                    cut.borders.add((parts[other], part))
    return cut


def _strips(tile: int, spans: list[tuple[float, float]]) -> list[tuple[float, float, int]]:
    """A tile's side, cut where any of `spans` ends: each strip, and a bit for each span that covers it."""
    strips = []
    for low, high in pairwise(sorted({0, tile}.union(*spans))):
        covering = 0
        for n, (start, end) in enumerate(spans):
            if start < high and low < end:
                covering |= 1 << n
        strips.append((low, high, covering))
    return strips


def _runs(free: Grid) -> tuple[Grid, int, Grid]:
    """The number of the horizontal run that each free tile is in, how many there are, and the pairs that touch."""
    starts = free.copy()
    starts[:, 1:] &= ~free[:, :-1]
    labels = np.where(free, np.cumsum(starts, dtype=np.int32).reshape(free.shape) - 1, -1)
    meeting = free[:-1] & free[1:] & (starts[:-1] | starts[1:])
    return labels, int(starts.sum()), np.column_stack((labels[:-1][meeting], labels[1:][meeting]))


def _components(count: int, links: Grid) -> Grid:
    """For each of `count` nodes, the lowest that `links` join it to."""
    lowest = np.arange(count, dtype=np.int32)
    while len(links := links[lowest[links[:, 0]] != lowest[links[:, 1]]]):
        ends = lowest[links]
        np.minimum.at(lowest, ends.max(axis=1), ends.min(axis=1))
        while (lowest != (jumped := lowest[lowest])).any():
            lowest = jumped
    return lowest
