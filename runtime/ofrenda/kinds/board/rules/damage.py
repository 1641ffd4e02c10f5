"""What one step of a cascade does to blockers: it harms them, spreads underlay, and uncovers buried objects.

A function that takes `events` appends what happened to it, unless it is None.
"""

from ofrenda.kinds.board.matching.matcher import MatchSet
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, iter_bits, union
from ofrenda.kinds.board.model.blocker_set import BlockerSet
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.rules.blocker_events import Broken, Spread, Uncovered
from ofrenda.kinds.board.rules.chain import ChainReaction
from ofrenda.kinds.board.rules.placing import add_blockers, count_as_added
from ofrenda.kinds.board.rules.state import BoardState
from ofrenda.rules.events import Event

Givers = list[tuple[BlockerSet, Bits]]
"""The corners of the blockers that have something to give, by kind."""


def damage(
    state: BoardState,
    cell_layers: CellLayers,
    matches: MatchSet,
    chain: ChainReaction | None,
    cleared: Bits,
    events: list[Event] | None,
) -> Givers:
    """Play a step out on the blockers as they stood when it began. `cleared` holds the pieces that it removes."""
    givers: Givers = []
    struck = cell_layers.struck(matches.stack, matches.cells, chain.hit if chain else NO_CELLS)
    for id in cell_layers.roles.spreading:
        blockers = cell_layers.sets[id]
        if blockers.cells & cleared and cleared & ~blockers.cells:
            _spread(state, blockers, _cleared_together(matches, chain, cleared), events)
    any_gone = False
    for blockers, corners in struck:
        blockers.was_harmed = True
        gone = NO_CELLS
        if not blockers.kind.is_endless:
            state.tally.score += state.rules.scoring.layer * corners.bit_count()
            if gone := blockers.peel(corners):
                any_gone = True
                state.tally.counts[blockers.kind.id] += gone.bit_count()
                if blockers.kind.sits == "piece":
                    state.board.filled &= ~gone
        if (gift := blockers.kind.gift) and (giving := corners if gift.at_each_hit else gone):
            givers.append((blockers, giving))
        if events is not None:
            events += _broken(cell_layers, blockers, corners)
    if any_gone:
        cell_layers.refresh()
    if cell_layers.buried and cell_layers.buried & ~cell_layers.underlay:
        givers += _uncover(state, cell_layers, events)
    return givers


def loosen_locks(state: BoardState, cell_layers: CellLayers, hit: Bits, events: list[Event] | None) -> None:
    """The opening deal breaks only locks, whatever harms them in play: a locked match would stand for ever.

    These locks count, or "all locks" could not be met.
    """
    for blockers in cell_layers.sets.values():
        if blockers.kind.sits == "over" and (corners := blockers.reaching(hit) & blockers.corners):
            state.tally.counts[blockers.kind.id] += blockers.peel(corners).bit_count()
            if events is not None:
                events += _broken(cell_layers, blockers, corners)
    cell_layers.refresh()


def _broken(cell_layers: CellLayers, blockers: BlockerSet, corners: Bits) -> list[Broken]:
    cell = cell_layers.geometry.cell
    return [Broken(blockers.kind.id, cell(corner), blockers.layers_in(corner)) for corner in iter_bits(corners)]


def _cleared_together(matches: MatchSet, chain: ChainReaction | None, cleared: Bits) -> list[Bits]:
    """The pieces that each match and each blast clears."""
    groups = [match.cells & cleared for match in matches.items]
    if chain:
        groups += [(blast.cells | blast.at) & cleared for blast in chain.blasts]
    return groups


def _spread(state: BoardState, blockers: BlockerSet, groups: list[Bits], events: list[Event] | None) -> None:
    """Cover each group that has a piece on this underlay, and each that shares a piece with a group so covered."""
    reached, before = blockers.cells, NO_CELLS
    while reached != before:
        before = reached
        for group in groups:
            if group & reached:
                reached |= group
    if fresh := reached ^ blockers.cells:
        if events is not None:
            cells_of, sources = state.board.geometry.cells_of, blockers.cells & union(groups)
            events.append(Spread(blockers.kind.id, cells_of(fresh), cells_of(sources), blockers.kind.layers))
        add_blockers(state, blockers, fresh)
        count_as_added(state, blockers, fresh)


def _uncover(state: BoardState, cell_layers: CellLayers, events: list[Event] | None) -> Givers:
    givers: Givers = []
    for blockers in cell_layers.sets.values():
        if blockers.kind.sits == "buried" and (found := blockers.corners & ~blockers.reaching(cell_layers.underlay)):
            blockers.remove(found)
            cell_layers.refresh()
            state.tally.counts[blockers.kind.id] += found.bit_count()
            state.tally.score += state.rules.scoring.layer * found.bit_count()
            if blockers.kind.gift:
                givers.append((blockers, found))
            if events is not None:
                events += [Uncovered(blockers.kind.id, cell) for cell in cell_layers.geometry.cells_of(found)]
    return givers
