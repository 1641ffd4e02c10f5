"""Pathfinding over whole cells. One search serves every enemy, and goes only as far as one has asked."""

from collections import deque
from math import floor

from ofrenda.kinds.world.model.obstacles import Obstacles, Vector
from ofrenda.scene.grids import Cell

MAX_PATH_TILES = 48
"""In tiles. This bounds a tick's cost, whatever the map's size."""

_STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


class FlowField:
    """A breadth-first search outwards from the goal's cell, which tells enemies which way to walk.

    Its answers depend on the obstacles and the goal alone, and not on what it was asked before.
    """

    def __init__(self, obstacles: Obstacles, goal: Cell) -> None:
        self._goal = goal
        self._obstacles = obstacles
        self._tile = obstacles.tile
        self._steps: dict[Cell, int | None] = {goal: 0}  # None where something solid is
        self._in_the_open = {goal}  # cells with nothing in the rectangle between them and the goal
        self._frontier = deque([(goal, 0)])
        self._waypoints: dict[tuple[Cell, int], Vector | None] = {}

    def waypoint(self, x: float, y: float, max_steps: int) -> Vector | None:
        """Where to head from a point. None for straight at the goal: in the open, or with no path in `max_steps`."""
        cell = (floor(x / self._tile), floor(y / self._tile))
        try:
            return self._waypoints[cell, max_steps]
        except KeyError:
            self._search(cell, max_steps)
        steps = self._steps.get(cell)
        straight = steps is None or steps > max_steps or cell in self._in_the_open
        waypoint = self._waypoints[cell, max_steps] = None if straight else self._centre(self._next(cell, steps or 0))
        return waypoint

    def leads_from(self, x: float, y: float) -> bool:
        """Whether there is a path from a point, of no more than `MAX_PATH_TILES`."""
        cell = (floor(x / self._tile), floor(y / self._tile))
        self._search(cell, MAX_PATH_TILES)
        return self._steps.get(cell) is not None

    def _search(self, wanted: Cell, max_steps: int) -> None:
        steps, frontier, is_open = self._steps, self._frontier, self._obstacles.is_open
        goal_x, goal_y = self._goal
        in_the_open = self._in_the_open
        while frontier and wanted not in steps and frontier[0][1] < max_steps:
            here, count = frontier.popleft()
            for dx, dy in _STEPS:
                column, row = cell = (here[0] + dx, here[1] + dy)
                if cell in steps:
                    continue
                if not is_open(cell):
                    steps[cell] = None
                else:
                    steps[cell] = count + 1
                    frontier.append((cell, count + 1))
                    across, down = (goal_x > column) - (goal_x < column), (goal_y > row) - (goal_y < row)
                    if (not across or (column + across, row) in in_the_open) and (
                        not down or (column, row + down) in in_the_open
                    ):
                        in_the_open.add(cell)

    def _next(self, cell: Cell, steps: int) -> Cell:
        """A neighbour that is a step nearer; or where two are, the corner between them."""
        (x, y), known = cell, self._steps
        nearer = [(dx, dy) for dx, dy in _STEPS if known.get((x + dx, y + dy)) == steps - 1]
        corner = (x + nearer[0][0], y + nearer[-1][1])
        return corner if known.get(corner) == steps - 2 else (x + nearer[0][0], y + nearer[0][1])

    def _centre(self, cell: Cell) -> Vector:
        return (cell[0] + 0.5) * self._tile, (cell[1] + 0.5) * self._tile
