"""The places where the hero's centre can be, as connected regions.

Growing every solid by half a body shrinks the hero to a point. A tile that no thing touches is then one place, joined
to the free tiles beside it. A tile that some thing touches is cut along the edges of the grown boxes, so things off
the grid are treated exactly.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from ofrenda.scene.grids import Cell, Grid
from ofrenda.world.entities import BODY
from ofrenda.world.obstacles import Box, Obstacles, Vector

_PLAY = 1e-5
"""In tiles. A gap of exactly a body's width can be passed."""


class Piece(NamedTuple):
    box: Box
    region: int


class _Cut(NamedTuple):
    """A tile, in pixels from its corner. Its parts are connected, and each lies in the same barriers throughout."""

    pieces: list[Piece]
    barriers: list[tuple[int, ...]]
    """Of each part."""
    borders: set[tuple[int, int]]
    """The parts that touch."""
    sides: list[list[tuple[float, float, int]]]
    """Along the left, top, right and bottom: from where to where each piece lies, and its part."""


class Floor:
    def __init__(self, walls: Grid, tile: int, fixed: Sequence[Box], barriers: Sequence[Box]) -> None:
        """Nothing ever moves `fixed`. `barriers` may give way, and each region lies wholly in or out of each."""
        self.tile = tile
        self.half = (BODY / 2 - _PLAY) * tile
        padded, (rows, columns) = np.pad(walls, 1, constant_values=True).astype(np.uint16), walls.shape
        self._around = np.zeros(walls.shape, np.uint16)
        for bit, (y, x) in enumerate(product(range(3), repeat=2)):
            self._around |= padded[y : y + rows, x : x + columns] << bit
        self._grid = Obstacles(walls, tile)
        touched: dict[Cell, list[tuple[Box, int]]] = defaultdict(list)
        for index, box in [*((-1, box) for box in fixed), *enumerate(barriers)]:
            grown = box.grown(self.half)
            for cell in self._grid.cells_under(grown):
                if not self._grid.is_wall(*cell):
                    touched[cell].append((grown, index))

        whole = ~walls
        for column, row in touched:
            whole[row, column] = False
        self.labels, count, joins = _runs(whole)
        """The region of each tile's middle; -1 where the hero cannot be."""
        self._cuts: dict[Cell, tuple[_Cut, int]] = {}
        inside: dict[int, frozenset[int]] = {}
        for cell, solids in touched.items():
            cut = self._cut(cell, solids)
            self._cuts[cell] = cut, count
            inside |= {count + n: frozenset(solids[i][1] for i in part) for n, part in enumerate(cut.barriers) if part}
            count += len(cut.barriers)

        links = set(self._links())
        alike = np.array([link for link in links if inside.get(link[0]) == inside.get(link[1])], np.int64)
        regions = _components(count, np.concatenate((joins, alike.reshape(-1, 2))))
        self._region_of: list[int] = regions.tolist()
        self.barriers = {self._region_of[part]: barriers for part, barriers in inside.items()}
        """Of each region that lies in any."""
        self.borders = {(self._region_of[a], self._region_of[b]) for a, b in links if inside.get(a) != inside.get(b)}
        """The regions that touch."""
        self.labels = np.append(regions, -1)[self.labels]
        for (column, row), (cut, first) in self._cuts.items():
            middle = (part for box, part in cut.pieces if box[0] <= tile / 2 < box[2] and box[1] <= tile / 2 < box[3])
            self.labels[row, column] = next((self._region_of[first + part] for part in middle), -1)

    @property
    def size(self) -> int:
        """Every region's number is below this."""
        return len(self._region_of)

    def _cut(self, cell: Cell, solids: Sequence[tuple[Box, int]]) -> _Cut:
        (column, row), tile = cell, self.tile
        x, y = column * tile, row * tile
        boxes = tuple(
            (Box(max(left - x, 0), max(top - y, 0), min(right - x, tile), min(bottom - y, tile)), index < 0)
            for (left, top, right, bottom), index in solids
        )
        return _cut_tile(tile, self.half, self._around.item(row, column), boxes)

    def _links(self) -> Iterator[tuple[int, int]]:
        """Pairs of parts, and of runs of whole tiles, that touch."""
        for (column, row), (cut, first) in self._cuts.items():
            yield from ((first + a, first + b) for a, b in cut.borders)
            for side, other in enumerate(((column - 1, row), (column, row - 1), (column + 1, row), (column, row + 1))):
                if self._grid.is_wall(*other) or (side < 2 and other in self._cuts):
                    continue
                if other not in self._cuts:
                    run = self.labels.item(other[1], other[0])
                    yield from [(first + part, run) for _, _, part in cut.sides[side]]
                    continue
                beside, its_first = self._cuts[other]
                for (low, high, part), (its_low, its_high, its_part) in product(
                    cut.sides[side], beside.sides[side - 2]
                ):
                    if low < its_high and its_low < high:
                        yield first + part, its_first + its_part

    def pieces_in(self, area: Box, besides: Container[int] = ()) -> Iterator[Piece]:
        """Rectangles that together cover all of `area` in which the hero's centre can be.

        Those of the regions in `besides`, which may grow meanwhile, are left out.
        """
        for column, row in self._grid.cells_under(area):
            if self._grid.is_wall(column, row):
                continue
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
                    yield Piece(box, region)

    def regions_in(self, area: Box) -> set[int]:
        found: set[int] = set()
        for piece in self.pieces_in(area, found):
            found.add(piece.region)
        return found

    def regions_at(self, point: Vector) -> set[int]:
        return self.regions_in(Box(*point, *point).grown(_PLAY * self.tile / 2))


@lru_cache(maxsize=4096)
def _cut_tile(tile: int, half: float, around: int, solids: tuple[tuple[Box, bool], ...]) -> _Cut:
    """`around` has a bit for each wall in the 3×3 tiles; each of `solids` is a grown box, and whether it is fixed."""
    spans = ((0, half), (0, tile), (tile - half, tile))
    walls = [Box(x[0], y[0], x[1], y[1]) for bit, (y, x) in enumerate(product(spans, spans)) if around >> bit & 1]
    fixed = walls + [box for box, is_fixed in solids if is_fixed]
    boxes = walls + [box for box, _ in solids]
    xs, ys = (sorted({0, tile, *(box[axis + far] for box in boxes for far in (0, 2))}) for axis in (0, 1))
    squares: dict[Cell, tuple[Box, tuple[int, ...]]] = {}
    for (j, (top, bottom)), (i, (left, right)) in product(enumerate(pairwise(ys)), enumerate(pairwise(xs))):
        square = Box(left, top, right, bottom)
        if not any(map(square.overlaps, fixed)):
            squares[i, j] = square, tuple(n for n, (box, _) in enumerate(solids) if square.overlaps(box))

    cut = _Cut([], [], set(), [])
    parts: dict[Cell, int] = {}
    for seed, (_, barriers) in squares.items():
        if seed in parts:
            continue
        parts[seed], pending = len(cut.barriers), [seed]
        while pending:
            i, j = here = pending.pop()
            cut.pieces.append(Piece(squares[here][0], parts[seed]))
            for other in filter(squares.__contains__, ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1))):
                if other not in parts and squares[other][1] == barriers:
                    parts[other] = parts[seed]
                    pending.append(other)
                elif parts.get(other, parts[seed]) != parts[seed]:
                    cut.borders.add((parts[other], parts[seed]))
        cut.barriers.append(barriers)
    for side, edge in enumerate((0, 0, tile, tile)):
        along = 1 - side % 2
        cut.sides.append([(box[along], box[along + 2], part) for box, part in cut.pieces if box[side] == edge])
    return cut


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
