"""What blockers give when they are hit or broken: pieces, other blockers, and counts for goals."""

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry, iter_bits
from ofrenda.kinds.board.model.blocker_kind import BlockerGift, total_counts
from ofrenda.kinds.board.model.blocker_set import BlockerSet
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.model.tokens import Piece
from ofrenda.kinds.board.rules.blocker_events import Gave
from ofrenda.kinds.board.rules.damage import Givers
from ofrenda.kinds.board.rules.placing import add_blockers, count_as_added, room_for
from ofrenda.kinds.board.rules.state import BoardState
from ofrenda.rules.events import Event


class GiftRound:
    """The gifts of one step. They come after the step's new specials, and before anything falls."""

    def __init__(
        self, state: BoardState, cell_layers: CellLayers, events: list[Event] | None, *, only_counts: bool
    ) -> None:
        self._state = state
        self._cell_layers = cell_layers
        self._events = events
        self._only_counts = only_counts
        self._taken = NO_CELLS  # no gift replaces another

    def give(self, givers: Givers) -> None:
        for blockers, corners in givers:
            if gift := blockers.kind.gift:
                for corner in iter_bits(corners):
                    self._give(gift, blockers, corner)

    def _give(self, gift: BlockerGift, giver: BlockerSet, corner: Bits) -> None:
        board, area = self._state.board, giver.area(corner)
        blocker_at = self._give_blocker(self._cell_layers.sets[gift.blocker], giver, area) if gift.blocker else None
        cells = [] if self._only_counts else [cell for piece in gift.pieces if (cell := self._give_piece(piece, area))]
        self._state.tally.count(gift.counts_for, gift.amount)
        if self._events is not None:
            cell_of = board.geometry.cell
            pieces = tuple((cell_of(cell), board.token_at(cell)) for cell in cells)
            blocker, place = (gift.blocker, cell_of(blocker_at)) if blocker_at else (None, None)
            self._events.append(Gave(giver.kind.id, cell_of(corner), pieces, blocker, place, gift.amount))

    def _empty(self) -> Bits:
        board = self._state.board
        return board.geometry.cells & ~(board.filled | self._cell_layers.blocked)

    def _give_piece(self, piece: Piece | None, near: Bits) -> Bits:
        state, board = self._state, self._state.board
        if cell := _nearest((board.plain | self._empty()) & ~self._taken, near, board.geometry):
            self._taken |= cell
            board.remove(cell)
            if piece:
                board.put(cell, piece)
            if piece is None or piece.has_random_color:
                state.rules.dealer.refill(board, cell, state.rng)
            state.rules.specials.drop_colors(board)
        return cell

    def _give_blocker(self, blockers: BlockerSet, giver: BlockerSet, near: Bits) -> Bits:
        state, kind = self._state, blockers.kind
        room = NO_CELLS if self._only_counts else room_for(state, blockers, self._empty(), self._taken)
        if corner := _nearest(room, near, state.board.geometry):
            add_blockers(state, blockers, corner)
            if giver.kind.is_endless:
                count_as_added(state, blockers, corner)
        elif not giver.kind.is_endless:  # a goal that asks for all has counted on it
            for id, count in total_counts(kind.id, kind.layers, self._cell_layers.kinds).items():
                state.tally.count(id, count)
        return corner


def _nearest(cells: Bits, start: Bits, geometry: Geometry) -> Bits:
    """The one of `cells` that is fewest steps from `start`; of several, the first in reading order."""
    down = geometry.stride
    while cells and not start & cells:
        start |= (start << 1 | start >> 1 | start << down | start >> down) & geometry.rectangle
    found = start & cells
    return found & -found
