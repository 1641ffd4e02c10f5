"""Where the piece in each cell would fall and slide to. Play never changes it.

Each cell leads to at most one other, so the cells form streams. Where two lead to the same cell, one stream carries on
and the other joins it.
"""

from collections.abc import Mapping
from functools import cached_property

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry, iter_bits, shifted, union
from ofrenda.kinds.board.model.directions import DIRECTIONS, DOWN, Direction, opposite, sides
from ofrenda.scene.grids import Cell

Routes = list[tuple[int, Bits]]
"""In order of priority: a distance in bits, and the cells from which a piece may move by it."""


class Streams:
    """The lines along which a board's pieces fall, and the routes from one line into another."""

    def __init__(
        self,
        geometry: Geometry,
        direction: Direction,
        own_directions: Mapping[Bits, Direction],
        portals: Mapping[Bits, Bits],
    ) -> None:
        """Pieces fall in `direction`, except from the cells that have one of `own_directions`."""
        self.geometry = geometry
        self.direction = direction
        self.directions = {cell: own_directions.get(cell, direction) for cell in iter_bits(geometry.cells)}
        self._stopped = {
            way: geometry.walled(way) | geometry.beside(geometry.solid_holes, opposite(way)) for way in DIRECTIONS
        }
        self.next_cell = {cell: to for cell, way in self.directions.items() if (to := self._look(cell, way))}
        """The cell that each one falls to."""
        self.portals: dict[Bits, Bits] = {}
        """Entrance to exit. A portal that would send pieces round for ever is left out."""
        for entrance, exit in portals.items():
            self._add_portal(entrance, exit)
        self.loops: list[Bits] = []
        """The cells of each loop that gravity is painted in. Each is cut, so that pieces come to rest."""
        if own_directions:
            self._cut_loops()

        self.previous_cell = self._choose_feeders()
        """The cell that each one takes its pieces from, within its stream."""
        heads = [cell for cell in self.directions if cell not in self.previous_cell]
        self.tops = union(cell for cell in heads if self._look(cell, opposite(self.directions[cell])) == NO_CELLS)
        """The first cells of the streams that begin at the board's edge."""
        self.streams = [self._stream_from(head) for head in heads]
        self.depths = {cell: depth for stream in self.streams for depth, cell in enumerate(stream)}
        """How many cells of its stream lie before each."""
        self.joins = self._find_joins()
        self.slides = self._find_slides(self._count_stages(heads))

    def direction_at(self, cell: Cell) -> Direction:
        """The way that pieces fall there; the board's own for what is no cell."""
        return self.directions.get(self.geometry.bit(cell), self.direction)

    @cached_property
    def lowness(self) -> list[float]:
        """From 0 to 1, by a cell's `bit_length`: how much of the board a gap there sets moving."""
        geometry = self.geometry
        size = geometry.stride * geometry.height
        if set(self.directions.values()) <= {DOWN}:
            return [1 / size * length for length in range(size)]
        lowness, longest = [0.0] * size, max(map(len, self.streams))
        for cell, depth in self.depths.items():
            lowness[cell.bit_length()] = (depth + 1) / longest
        return lowness

    def downstream(self, cell: Bits) -> list[Bits]:
        """`cell` and all that it falls through."""
        cells = [cell]
        while cells[-1] in self.next_cell:
            cells.append(self.next_cell[cells[-1]])
        return cells

    def _look(self, cell: Bits, way: Direction) -> Bits | None:
        """The nearest cell that way, past any holes. It is `NO_CELLS` at the edge, and None if the way is shut."""
        geometry, stopped = self.geometry, self._stopped[way]
        while not cell & stopped:
            cell = geometry.beside(cell, way)
            if cell & geometry.cells or not cell:
                return cell
        return None

    def _add_portal(self, entrance: Bits, exit: Bits) -> None:
        next_cell = {cell: to for cell, to in self.next_cell.items() if to != exit} | {entrance: exit}
        cell, passed = exit, entrance
        while cell in next_cell and not cell & passed:
            cell, passed = next_cell[cell], passed | cell
        if cell != entrance and exit not in self.portals.values():
            self.next_cell, self.portals[entrance] = next_cell, exit

    def _cut_loops(self) -> None:
        """A loop ends at its last cell in reading order. Of two cells that face each other, neither falls."""
        for loop in find_loops(self.next_cell):
            ends = loop if len(loop) == 2 else [max(loop)]
            for cell in ends:
                del self.next_cell[cell]
            if len(loop) > 2 or not all(map(self._ends_a_straight, loop)):
                self.loops.append(union(loop))

    def _ends_a_straight(self, cell: Bits) -> bool:
        """Two such cells that face each other are streams that meet head on, which is no mistake."""
        behind = self._look(cell, opposite(self.directions[cell]))
        return not behind or self.directions[behind] == self.directions[cell]

    def _choose_feeders(self) -> dict[Bits, Bits]:
        """Of several that lead to one cell: one with a gravity of its own, then one in line, then by direction."""

        def rank(cell: Bits) -> tuple[bool, bool, int]:
            way = self.directions[cell]
            return way == self.direction, way != self.directions[self.next_cell[cell]], DIRECTIONS.index(way)

        feeders: dict[Bits, Bits] = {}
        for cell, to in self.next_cell.items():
            if to not in feeders or rank(cell) < rank(feeders[to]):
                feeders[to] = cell
        return feeders

    def _stream_from(self, head: Bits) -> list[Bits]:
        cells = [head]
        while (to := self.next_cell.get(cells[-1])) and self.previous_cell[to] == cells[-1]:
            cells.append(to)
        return cells

    def _find_joins(self) -> Routes:
        """From the end of each stream that runs into another."""
        ends = [stream[-1] for stream in self.streams if stream[-1] in self.next_cell]
        routes: dict[int, Bits] = {}
        for cell in sorted(ends, key=lambda end: DIRECTIONS.index(self.directions[end])):
            distance = self.next_cell[cell].bit_length() - cell.bit_length()
            routes[distance] = routes.get(distance, NO_CELLS) | cell
        return list(routes.items())

    def _count_stages(self, heads: list[Bits]) -> dict[Bits, int]:
        """The most portals and bends that a piece can have fallen through, on its way to each cell."""
        stages = dict.fromkeys(self.directions, 0)
        for head in heads:
            stage = 0
            for cell in self.downstream(head)[:-1]:
                to = self.next_cell[cell]
                if cell in self.portals or self.directions[cell] != self.directions[to]:
                    stage += 1
                if stage > stages[to]:
                    stages[to] = stage
        return stages

    def _find_slides(self, stages: Mapping[Bits, int]) -> Routes:
        """A piece slides to a later stage, or within its own stage and direction. So none can go round for ever."""
        geometry = self.geometry
        groups: dict[tuple[int, Direction], Bits] = {}
        for cell, way in self.directions.items():
            groups[stages[cell], way] = groups.get((stages[cell], way), NO_CELLS) | cell
        routes = []
        for way in DIRECTIONS:
            own_stages = {stage: cells for (stage, other), cells in groups.items() if other == way}
            for side in sides(way):
                distance = geometry.distance(way) + geometry.distance(side)
                allowed = NO_CELLS
                for stage, cells in own_stages.items():
                    later = union(others for (other_stage, _), others in groups.items() if other_stage > stage)
                    allowed |= cells & shifted(cells | later, -distance)
                if allowed := allowed & ~(self._walled_corner(way, side) & self._walled_corner(side, way)):
                    routes.append((distance, allowed))
        return routes

    def _walled_corner(self, first: Direction, second: Direction) -> Bits:
        """The cells from which a wall bars a step in the `first` direction, or the next in the `second`."""
        geometry = self.geometry
        return geometry.walled(first) | geometry.beside(geometry.walled(second), opposite(first))


def find_loops(next_cell: Mapping[Bits, Bits]) -> list[list[Bits]]:
    """Each ring of cells that lead to one another, in the order in which they do."""
    loops, seen = [], NO_CELLS
    for cell in next_cell:
        trail = []
        while cell in next_cell and not cell & seen:
            trail.append(cell)
            seen |= cell
            cell = next_cell[cell]
        if cell in trail:
            loops.append(trail[trail.index(cell) :])
    return loops
