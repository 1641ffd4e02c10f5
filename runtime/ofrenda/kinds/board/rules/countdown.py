"""The countdown phase of a turn."""

from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.rules.blocker_events import CountedDown
from ofrenda.kinds.board.rules.log import BoardLog


def count_down(cell_layers: CellLayers, moves_made: int, log: BoardLog | None) -> None:
    """Run every countdown on by the move that has been made. One that began in this move keeps its full count."""
    cell_layers.moves_made = moves_made
    if log is not None:
        for id, corner, left in cell_layers.countdowns():
            if left < cell_layers.kinds[id].countdown:
                log.append(CountedDown(id, cell_layers.geometry.cell(corner), left))


def has_run_out(cell_layers: CellLayers) -> bool:
    for id in cell_layers.roles.counting_down:
        deadlines = cell_layers.sets[id].deadlines
        if deadlines and min(deadlines) <= cell_layers.moves_made:
            return True
    return False
