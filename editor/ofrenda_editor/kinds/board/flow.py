"""Where a board's new pieces come from and go. It is the engine's own gravity, pouring into the emptied board."""

from typing import NamedTuple

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, iter_bits, union
from ofrenda.kinds.board.model.directions import Direction
from ofrenda.kinds.board.nodes.checks import refilled_cells, unreachable_cells
from ofrenda.kinds.board.rules.gravity import FallRound, held_cells
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.scene.grids import Cell

FlowArrow = tuple[Cell, Direction]
"""A cell, and the way that pieces move there. That of a slide is diagonal."""


class Jump(NamedTuple):
    """A portal, and the directions in which pieces fall at its ends."""

    start: Cell
    leaving: Direction
    end: Cell
    arriving: Direction


class Flow(NamedTuple):
    """The routes of a board's pieces, for the flow overlay."""

    sources: list[FlowArrow]
    falls: list[FlowArrow]
    joins: list[FlowArrow]
    """Falls into another stream, which happen only when that leaves a gap."""
    slides: list[FlowArrow]
    portals: list[Jump]
    waiting: tuple[Cell, ...]
    """The cells that get no new piece until a blocker or a lock is gone."""
    carried: list[FlowArrow]
    """The conveyors that run."""
    jammed: tuple[Cell, ...]
    """The conveyors that stand still until a blocker or a lock is gone."""


def flow_of(rules: BoardRules) -> Flow:
    board, gravity, conveyors = rules.painted, rules.gravity, rules.conveyors
    geometry, held = board.geometry, held_cells(board)
    rounds: list[FallRound] = []
    reached = refilled_cells(rules, board, rounds)
    waiting = geometry.cells & ~(reached | held | unreachable_cells(rules)) if gravity.sources else NO_CELLS

    def arrows(cells: Bits) -> list[FlowArrow]:
        return [(geometry.cell(cell), gravity.directions[cell]) for cell in iter_bits(cells)]

    slid = {tuple(map(geometry.cell, move)) for round in rounds if round.is_slide for move in round.moves}
    falling = union(
        cell for cell, to in gravity.next_cell.items() if not (cell in gravity.portals or (cell | to) & held)
    )
    joining = union(cells for _, cells in gravity.joins)
    belts = union(belt.mask for belt in conveyors.belts) if conveyors else NO_CELLS
    running = [cell for belt in conveyors.running(held) for cell in belt.cells] if conveyors else []
    return Flow(
        sources=arrows(gravity.sources & ~held),
        falls=arrows(falling & ~joining),
        joins=arrows(falling & joining),
        slides=[(start, (end[0] - start[0], end[1] - start[1])) for start, end in sorted(slid)],
        portals=[Jump(*arrows(entrance)[0], *arrows(exit)[0]) for entrance, exit in gravity.portals.items()],
        waiting=geometry.cells_of(waiting),
        carried=[(geometry.cell(cell), conveyors.directions[cell]) for cell in running] if conveyors else [],
        jammed=geometry.cells_of(belts & ~union(running)),
    )
