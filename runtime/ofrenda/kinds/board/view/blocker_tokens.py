"""Blockers as the view holds them. Each has a token, so that it can be a sprite and move as a piece does."""

from functools import lru_cache
from typing import NamedTuple

from ofrenda.kinds.board.model.board import Board
from ofrenda.scene.grids import Cell

_PREFIX = "&"
"""No piece's token begins with it."""


class ShownBlocker(NamedTuple):
    """One blocker at one moment."""

    id: str
    layers: int
    countdown: int | None = None

    @property
    def token(self) -> str:
        return f"{_PREFIX}{self.layers},{'' if self.countdown is None else self.countdown},{self.id}"


def is_blocker(token: str) -> bool:
    return token.startswith(_PREFIX)


@lru_cache(maxsize=1024)
def parse_blocker(token: str) -> ShownBlocker:
    layers, countdown, id = token.removeprefix(_PREFIX).split(",", 2)
    return ShownBlocker(id, int(layers), int(countdown) if countdown else None)


def blockers_on(board: Board, *, falling: bool) -> list[tuple[ShownBlocker, Cell]]:
    """Those that fall as pieces do, or else all the others; each with its top left cell."""
    if not (cell_layers := board.cell_layers):
        return []
    countdowns = {(id, corner): moves for id, corner, moves in cell_layers.countdowns()}
    return [
        (ShownBlocker(id, layers, countdowns.get((id, corner))), board.geometry.cell(corner))
        for id, corner, layers in cell_layers.entries()
        if (cell_layers.kinds[id].sits == "piece") == falling
    ]
