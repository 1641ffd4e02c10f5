"""What each power hits. How it looks is the business of `ofrenda.view.board.effects`."""

from collections.abc import Callable
from typing import NamedTuple

from ofrenda.board.bits import Bits
from ofrenda.board.board import Board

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
