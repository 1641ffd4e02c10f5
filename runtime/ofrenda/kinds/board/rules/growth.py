"""The growth phase of a turn: each kind of blocker that grows, and went unharmed, puts one more beside it."""

from ofrenda.kinds.board.model.bits import iter_bits
from ofrenda.kinds.board.model.blocker_set import BlockerSet
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.rules.blocker_events import Grew
from ofrenda.kinds.board.rules.log import BoardLog
from ofrenda.kinds.board.rules.placing import add_blockers, count_as_added, room_for
from ofrenda.kinds.board.rules.state import BoardState


def begin_watching_harm(cell_layers: CellLayers) -> None:
    """A move begins. What a booster harmed before it does not stop growth."""
    for id in cell_layers.roles.growing:
        cell_layers.sets[id].was_harmed = False


def grow(state: BoardState, cell_layers: CellLayers, log: BoardLog | None) -> None:
    for id in cell_layers.roles.growing:
        blockers = cell_layers.sets[id]
        if blockers.cells and not blockers.was_harmed:
            _grow_one(state, blockers, log)


def _grow_one(state: BoardState, blockers: BlockerSet, log: BoardLog | None) -> None:
    geometry = state.board.geometry
    places = list(iter_bits(room_for(state, blockers) & blockers.reaching(geometry.neighbours(blockers.cells))))
    if not places:
        return
    corner = places[state.rng.below(len(places))]
    parents = blockers.corners & blockers.reaching(geometry.neighbours(blockers.area(corner)))
    add_blockers(state, blockers, corner)
    count_as_added(state, blockers, corner)
    if log is not None:
        kind, goals = blockers.kind, tuple(goal.progress(state.tally) for goal in state.rules.goals)
        log.append(Grew(geometry.cell(corner), goals, kind.id, geometry.cell(parents & -parents), kind.layers))
