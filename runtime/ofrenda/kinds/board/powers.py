"""What each power hits. How it looks is the business of the effects table."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ofrenda.i18n import N_
from ofrenda.kinds.board.model.bits import Bits, Geometry
from ofrenda.kinds.board.model.board import Board
from ofrenda.registry import Registry
from ofrenda.scene.grids import Cell

AreaFunction = Callable[[Board, Bits, int | None], Bits]
"""(board, where the power fires, the colour that it is aimed at if any) → the cells that it hits."""


class Power(NamedTuple):
    """What a special hits when it fires."""

    id: str
    area: AreaFunction
    converts: bool
    """Whether, in a combination, the plain pieces that it hits become specials like its partner."""
    is_traceable: bool = False
    """Whether the checks can tell its reach from a board that is full of one colour. If not, it may hit any cell."""


POWERS: Registry[str, Power] = Registry(N_("Powers"))


def power(id: str, *, converts: bool = False) -> Callable[[AreaFunction], AreaFunction]:
    """Register an area, for specials and combinations to name."""

    def register(area: AreaFunction) -> AreaFunction:
        POWERS.add(id, Power(id, area, converts))
        return area

    return register


def own_cell(board: Board, at: Bits, color: int | None) -> Bits:
    return at


def row(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.rows(at)


def column(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.columns(at)


def square(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.rows(at, 1) & board.geometry.columns(at, 1)


def cross(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.rows(at) | board.geometry.columns(at)


def giant_cross(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.rows(at, 1) | board.geometry.columns(at, 1)


def one_color(board: Board, at: Bits, color: int | None) -> Bits:
    return max(board.colors, key=int.bit_count) if color is None else board.colors[color]


def whole_board(board: Board, at: Bits, color: int | None) -> Bits:
    return board.geometry.cells


_AREAS = {"cell": own_cell, "row": row, "column": column, "square": square, "cross": cross, "giant_cross": giant_cross}
BUILTIN_POWERS = {
    **{id: Power(id, area, converts=False, is_traceable=True) for id, area in _AREAS.items()},
    "color": Power("color", one_color, converts=False, is_traceable=True),
    "convert_color": Power("convert_color", one_color, converts=True, is_traceable=True),
    "board": Power("board", whole_board, converts=False, is_traceable=True),
}


def mask_power(offsets: Sequence[Cell], rays: bool) -> Power:
    """The power that hits the cells at `offsets` from it; with `rays`, at every multiple of them too."""

    @lru_cache(maxsize=1024)
    def cells(geometry: Geometry, at: Bits) -> Bits:
        x, y = geometry.cell(at)
        times = range(1, max(geometry.width, geometry.height) if rays else 2)
        reached = ((x + dx * n, y + dy * n) for dx, dy in offsets for n in times)
        return geometry.bits(filter(geometry.contains, reached)) & geometry.cells

    return Power("drawn", lambda board, at, color: cells(board.geometry, at), False, is_traceable=True)
