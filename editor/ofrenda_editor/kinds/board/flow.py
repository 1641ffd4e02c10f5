"""Where a board's new pieces come from and go. It is the engine's own gravity, pouring into the emptied board."""

from typing import NamedTuple

from ofrenda.kinds.board.model.bits import NO_CELLS
from ofrenda.kinds.board.nodes.checks import unreachable_cells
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
    fixed = board.cell_layers.blocked | board.cell_layers.locked if board.cell_layers else NO_CELLS
    rounds: list[FallRound] = []
    reached = gravity.reachable_cells(board, rounds)
    slides = {(cell(start), cell(end)) for round in rounds if round.is_slide for start, end in round.moves}
    waiting = geometry.cells & ~(reached | fixed | unreachable_cells(rules)) if gravity.sources else NO_CELLS
    return Flow(
        sources=geometry.cells_of(gravity.sources & ~fixed),
        falls=[cell(a) for a, b in gravity.next_cell.items() if a not in gravity.portals and not (a | b) & fixed],
        slides=sorted(slides),
        portals=[(cell(entrance), cell(exit)) for entrance, exit in gravity.portals.items()],
        waiting=geometry.cells_of(waiting),
    )
