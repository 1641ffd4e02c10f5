"""What each power hits. How it looks is the business of the effects table."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ofrenda.kinds.board.model.bits import Bits, Geometry
from ofrenda.kinds.board.model.board import Board
from ofrenda.scene.grids import Cell

Area = Callable[[Board, Bits, int | None], Bits]
"""(board, where the power fires, the colour that it is aimed at if any) → the cells that it hits."""


class Power(NamedTuple):
    id: str
    area: Area
    converts: bool
    """Whether, in a combination, the plain pieces that it hits become specials like its partner."""


POWERS: dict[str, Power] = {}


def power(id: str, *, converts: bool = False) -> Callable[[Area], Area]:
    """Register an area, for specials and combinations to name."""

    def register(area: Area) -> Area:
        POWERS[id] = Power(id, area, converts)
        return area

    return register


@power("row")
def row(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.rows(at)


@power("column")
def column(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.columns(at)


@power("square")
def square(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.rows(at, 1) & board.geometry.columns(at, 1)


@power("cross")
def cross(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.rows(at) | board.geometry.columns(at)


@power("giant_cross")
def giant_cross(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.rows(at, 1) | board.geometry.columns(at, 1)


@power("convert_color", converts=True)
@power("color")
def one_color(board: Board, at: Bits, color: int | None) -> Bits:
    return max(board.colors, key=int.bit_count) if color is None else board.colors[color]


@power("board")
def whole_board(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.cells


def drawn(offsets: Sequence[Cell], rays: bool) -> Power:
    """The power that hits the cells at `offsets` from it; with `rays`, at every multiple of them too."""

    @lru_cache(maxsize=1024)
    def cells(geometry: Geometry, at: Bits) -> Bits:
        x, y = geometry.cell(at)
        times = range(1, max(geometry.width, geometry.height) if rays else 2)
        reached = ((x + dx * n, y + dy * n) for dx, dy in offsets for n in times)
        return geometry.bits(filter(geometry.contains, reached)) & geometry.cells

    return Power("drawn", lambda board, at, color: cells(board.geometry, at), False)
