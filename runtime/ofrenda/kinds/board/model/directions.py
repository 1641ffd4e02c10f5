"""The four ways in which pieces fall and conveyors run."""

Direction = tuple[int, int]
"""One step, in columns and rows."""

DOWN, UP, RIGHT, LEFT = (0, 1), (0, -1), (1, 0), (-1, 0)
DIRECTIONS = (DOWN, UP, RIGHT, LEFT)
"""Where pieces compete for a gap, they take it in this order."""

BY_NAME = {"down": DOWN, "up": UP, "right": RIGHT, "left": LEFT}
BY_ARROW = {"v": DOWN, "^": UP, ">": RIGHT, "<": LEFT}


def opposite(direction: Direction) -> Direction:
    return -direction[0], -direction[1]


def sides(direction: Direction) -> tuple[Direction, Direction]:
    """The two directions at right angles to one."""
    return (RIGHT, LEFT) if direction in (DOWN, UP) else (DOWN, UP)
