"""The ways in which a block of cells can be turned or flipped."""

from enum import StrEnum
from typing import TypeVar

from ofrenda.scene.grids import Cell, Grid

N = TypeVar("N", int, float)

_ARROWS = {"v": (0, 1), "^": (0, -1), "<": (-1, 0), ">": (1, 0)}
_ARROW_OF = {step: arrow for arrow, step in _ARROWS.items()}


class Turn(StrEnum):
    """A quarter turn, or a flip."""

    LEFT = "left"
    RIGHT = "right"
    ACROSS = "across"
    """Left and right change places."""
    DOWN = "down"
    """Top and bottom change places."""

    @property
    def is_quarter(self) -> bool:
        return self in (Turn.LEFT, Turn.RIGHT)

    def step(self, step: Cell) -> Cell:
        """What becomes of a direction, or of an offset."""
        x, y = step
        return {Turn.LEFT: (y, -x), Turn.RIGHT: (-y, x), Turn.ACROSS: (-x, y), Turn.DOWN: (x, -y)}[self]

    def arrow(self, arrow: str) -> str:
        """What becomes of one of `v ^ < >`."""
        return _ARROW_OF[self.step(_ARROWS[arrow])]

    def size(self, size: Cell) -> Cell:
        return (size[1], size[0]) if self.is_quarter else size

    def corner(self, corner: tuple[N, N], size: Cell, block: Cell) -> tuple[N, N]:
        """The new top left cell of something of `size` that had its own at `corner`, in a block of size `block`."""
        x, y = corner
        from_right, from_bottom = block[0] - x - size[0], block[1] - y - size[1]
        return {
            Turn.LEFT: (y, from_right),
            Turn.RIGHT: (from_bottom, x),
            Turn.ACROSS: (from_right, y),
            Turn.DOWN: (x, from_bottom),
        }[self]

    def grid(self, grid: Grid) -> Grid:
        """The cells in their new places. What they hold is not turned."""
        grid = grid.T if self.is_quarter else grid
        return (grid[:, ::-1] if self in (Turn.RIGHT, Turn.ACROSS) else grid[::-1]).copy()
