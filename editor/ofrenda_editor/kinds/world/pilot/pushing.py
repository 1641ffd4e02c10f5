"""Block puzzles: which pushes put blocks on plates, or clear a way. Sets of tiles are the bits of an integer."""

import heapq
import math
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import count, product

from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.rules import contact
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.rules.buttons import DIRECTIONS
from ofrenda.scene.grids import Cell

Pushes = list[tuple[Interactable, Cell]]
_Blocks = tuple[int, ...]
"""The index of each one's tile."""

_MOST_STATES = 30_000


class BlockPuzzle:
    """A world's blocks and free tiles, as they are now."""

    def __init__(self, level: WorldLevel) -> None:
        layout, progress = level.layout, level.progress
        self._nodes = [node for node in layout.movables if node.blocks(progress)]
        boxes, fixed = [layout.box_of(node, progress) for node in self._nodes], level.obstacles.copy()
        for box in boxes:
            fixed.remove(box)
        self._tile = fixed.tile
        self._width: int = fixed.columns + 1
        self._steps = {dx + dy * self._width: (dx, dy) for dx, dy in DIRECTIONS.values()}
        self._start = tuple(self.index(box.centre) for box in boxes)
        self._hero = 1 << self.index(level.player.position)
        self._floor = 0
        self._room: set[int] = set()
        """Where a block may go."""
        exits = [box for node, box in layout.boxes.items() if node.takes_hero_away and node.is_present(progress)]
        for column, row in product(range(fixed.columns), range(fixed.rows)):
            if not fixed.is_wall(column, row):
                centre, side = ((column + 0.5) * self._tile, (row + 0.5) * self._tile), 2 * level.player.half
                if fixed.is_free(*Box.around(centre, side, side)) and not any(box.holds(centre) for box in exits):
                    self._floor |= 1 << self.index(centre)
                if contact.has_room(Box.around(centre, self._tile, self._tile), layout, fixed, ()):
                    self._room.add(self.index(centre))

    def index(self, point: Vector) -> int:
        """A spare row above and a spare column keep each tile's neighbours from wrapping round."""
        return int(point[0] // self._tile) + (int(point[1] // self._tile) + 1) * self._width

    def to_cover(self, points: Iterable[Vector]) -> Pushes | None:
        """So that a block is on each point. None if no way is found."""
        wanted = list(map(self.index, points))
        if len(wanted) > len(self._start):
            return None
        distances = list(map(self._pushes_to, wanted))

        def estimate(blocks: _Blocks) -> float:
            return sum(min(each.get(block, math.inf) for block in blocks) for each in distances)

        return self._solve(lambda blocks, reach: not estimate(blocks), estimate)

    def to_uncover(self, point: Vector, kept: Collection[Vector]) -> Pushes | None:
        """Blocks that are on `kept` are there at the end too."""
        index, held = self.index(point), set(map(self.index, kept)) - {self.index(point)}
        return self._solve(lambda blocks, reach: index not in blocks and held <= set(blocks))

    def to_reach(self, points: Iterable[Vector], kept: Collection[Vector]) -> Pushes | None:
        """So that the hero can walk to, or up against, one of `points`."""
        wanted, held = sum({1 << self.index(point) for point in points}), set(map(self.index, kept))
        wanted |= self._around(wanted & ~self._floor)
        if not wanted & self._reach(self._hero, ()):
            return None
        return self._solve(lambda blocks, reach: bool(reach & wanted) and held <= set(blocks))

    def _solve(
        self, is_solved: Callable[[_Blocks, int], bool], estimate: Callable[[_Blocks], float] = lambda blocks: 0
    ) -> Pushes | None:
        """A best-first search over pushes. Walking between them is free."""
        order, seen = count(), set[tuple[frozenset[int], int]]()
        frontier: list[tuple[float, int, _Blocks, int, Pushes]] = [(0, next(order), self._start, self._hero, [])]
        while frontier and len(seen) < _MOST_STATES:
            _, _, blocks, hero, pushes = heapq.heappop(frontier)
            reach = self._reach(hero, blocks)
            if (state := (frozenset(blocks), reach)) in seen:
                continue
            seen.add(state)
            if is_solved(blocks, reach):
                return pushes
            for number, step in self._possible(blocks, reach):
                after = (*blocks[:number], blocks[number] + step, *blocks[number + 1 :])
                if (rank := len(pushes) + 3 * estimate(after)) < math.inf:
                    longer = [*pushes, (self._nodes[number], self._steps[step])]
                    heapq.heappush(frontier, (rank, next(order), after, 1 << blocks[number], longer))
        return None

    def _possible(self, blocks: _Blocks, reach: int) -> Iterator[tuple[int, int]]:
        for (number, block), step in product(enumerate(blocks), self._steps):
            if reach >> (block - step) & 1 and block + step in self._room and block + step not in blocks:
                yield number, step

    def _around(self, tiles: int) -> int:
        return tiles << 1 | tiles >> 1 | tiles << self._width | tiles >> self._width

    def _reach(self, hero: int, blocks: _Blocks) -> int:
        free = self._floor & ~sum({1 << block for block in blocks})
        while (grown := hero | self._around(hero) & free) != hero:
            hero = grown
        return hero

    def _pushes_to(self, goal: int) -> dict[int, int]:
        """From each tile, for a block that is alone."""
        pushes, pending = {goal: 0}, [goal]
        for tile in pending:
            if tile not in self._room:
                continue
            for step in self._steps:
                origin = tile - step
                if origin not in pushes and origin >= step and self._floor >> (origin - step) & 1:
                    pushes[origin] = pushes[tile] + 1
                    pending.append(origin)
        return pushes
