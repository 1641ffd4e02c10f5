"""Where a board's new pieces come from and go. It is the engine's own gravity, pouring into the emptied board."""

from typing import NamedTuple

from ofrenda.kinds.board.model.bits import NOTHING, each
from ofrenda.kinds.board.nodes.checks import never_filled
from ofrenda.kinds.board.rules.gravity import FallRound
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.scene.grids import Cell


class Flow(NamedTuple):
    """The routes of a board's new pieces, for the flow overlay."""

    sources: tuple[Cell, ...]
    falls: list[Cell]
    """The cells from which pieces fall straight on."""
    slides: list[tuple[Cell, Cell]]
    portals: list[tuple[Cell, Cell]]
    waiting: tuple[Cell, ...]
    """The cells that get no new piece until a blocker or a lock is gone."""


def flow_of(rules: BoardRules) -> Flow:
    board, gravity = rules.painted, rules.gravity
    geometry, cell = board.geometry, board.geometry.cell
    fixed = board.cover.blocked | board.cover.locked if board.cover else NOTHING
    rounds: list[FallRound] = []
    reached = gravity.flood(board, rounds)
    slides = {
        (cell(bit), cell(bit << distance))
        for round in rounds
        for pieces, distance in round.shifts
        if abs(distance - geometry.stride) == 1
        for bit in each(pieces)
        if bit << distance not in gravity.downstream(bit)
    }
    waiting = geometry.cells & ~(reached | fixed | never_filled(rules)) if gravity.sources else NOTHING
    return Flow(
        sources=geometry.cells_of(gravity.sources & ~fixed),
        falls=[cell(a) for a, b in gravity.onward.items() if a not in gravity.portals and not (a | b) & fixed],
        slides=sorted(slides),
        portals=[(cell(entrance), cell(exit)) for entrance, exit in gravity.portals.items()],
        waiting=geometry.cells_of(waiting),
    )
