"""All that stays the same from one run of a board to the next."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ofrenda.i18n import Words
from ofrenda.kinds.board.booster_table import BoosterRow
from ofrenda.kinds.board.matching.matcher import Matcher
from ofrenda.kinds.board.model.bits import Bits
from ofrenda.kinds.board.model.blocker_kind import BlockerGift
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import Piece, is_offering
from ofrenda.kinds.board.rules.conveyors import Conveyors
from ofrenda.kinds.board.rules.dealer import Dealer
from ofrenda.kinds.board.rules.goals import Goal
from ofrenda.kinds.board.rules.gravity import Gravity
from ofrenda.kinds.board.rules.specials import SpecialFactory
from ofrenda.kinds.board.rules.supply import PieceSource
from ofrenda.rules.rng import Rng

SECONDS_A_MOVE = 3
"""What a move is worth on a timed board: to bots, to the checks and in the finale."""


@dataclass(frozen=True, slots=True)
class Scoring:
    """The points that a board awards."""

    piece: int
    max_multiplier: int
    chain_bonus: int
    max_chain: int
    layer: int
    offering: int
    spare_move: int

    def points(self, removed: int, multiplier: int, fired: int) -> int:
        bonus = self.chain_bonus << min(fired, self.max_chain) if fired >= 2 else 0
        return self.piece * removed * multiplier + bonus


class TutorialHint(NamedTuple):
    """One step of a tutorial, in play."""

    text: Words
    cells: Bits
    """Highlighted, with those of the swap."""
    swap: Bits | None
    """The cells of the only move allowed: two for a swap, one for a tap, or those for its booster."""
    booster: str = ""
    """The id of a booster that it lends, and that takes the place of a move."""


@dataclass(frozen=True, slots=True)
class BoardRules:
    """A board's configuration: all that its nodes decide, and that play never changes."""

    painted: Board
    random_cells: Bits
    """Those that are dealt. A special that is painted on one is dealt its colour."""
    moves: int
    """The limit; or on a timed board, which has none, the moves that its time is worth."""
    time_limit: int
    """In seconds; 0 if the board is not timed."""
    seed: int | None
    """If set, every run has this seed."""
    goals: tuple[Goal, ...]
    scoring: Scoring
    star_scores: tuple[int, int, int]
    finale: bool
    exits: Bits
    spawners: Bits
    piece_sources: tuple[PieceSource, ...]
    tutorial_hints: tuple[TutorialHint, ...]
    matcher: Matcher
    gravity: Gravity
    conveyors: Conveyors | None
    dealer: Dealer
    specials: SpecialFactory
    blocker_names: Mapping[str, Words]
    """For messages. Play reads what it needs of each row from `painted`."""
    boosters: Mapping[str, BoosterRow]
    granted_boosters: Mapping[str, int]

    def rng(self, seed: int) -> Rng:
        return Rng(seed if self.seed is None else self.seed)

    def deal(self, rng: Rng) -> Board:
        board = self.painted.copy()
        self.dealer.deal(board, self.random_cells, rng)
        if self.painted.all_specials & self.random_cells:
            board.specials, board.all_specials = self.painted.specials.copy(), self.painted.all_specials
        return board

    def stars(self, score: int) -> int:
        """The stars that a win with that score earns."""
        return sum(score >= needed for needed in self.star_scores)

    def max_spawned(self, counts: Callable[[Piece], bool], within: int = -1) -> float:
        """How many such pieces scripts and spawners can ever bring to the cells `within`, and blockers give."""
        piece_sources = [
            piece_source for piece_source in self.piece_sources if piece_source.sources & self.gravity.sources & within
        ]
        given = self.max_given(lambda piece: piece is not None and counts(piece))
        return given + sum(piece_source.max_count(counts) for piece_source in piece_sources)

    def gifts(self) -> list[tuple[BlockerGift, float]]:
        """Each gift that blockers can bring, and how many times at most."""
        return list(self.painted.cell_layers.gifts()) if self.painted.cell_layers else []

    def max_given(self, counts: Callable[[Piece | None], bool]) -> float:
        """How many such pieces blockers can ever give. None is a random piece."""
        return sum(times for gift, times in self.gifts() for piece in gift.pieces if counts(piece))

    def max_counted(self, what: str) -> float:
        """How much blockers can ever add to the count of `what`."""
        return sum(times * gift.amount for gift, times in self.gifts() if gift.amount and gift.counts_for == what)

    def has_color(self, color: int) -> bool:
        """Whether a piece of that colour can ever be on the board."""
        is_placed = self.painted.of_color(color) or self.max_spawned(lambda piece: piece.color == color)
        return bool(is_placed) or color in self.dealer.colors

    def max_pieces(self) -> float:
        """How many pieces can ever be dealt or painted."""
        if self.gravity.sources:
            return math.inf
        return (self.painted.filled | self.random_cells).bit_count() + self.max_given(lambda piece: True)

    def score_limit(self) -> float:
        """A score that no run can pass before the finale."""
        scoring, cell_layers = self.scoring, self.painted.cell_layers
        # Half as many again for the specials that matches leave, each of which may fire in the largest chain.
        each_piece = 1.5 * scoring.piece * scoring.max_multiplier + scoring.points(0, 1, scoring.max_chain) / 2
        layers: float = cell_layers.layers_left() if cell_layers else 0
        if cell_layers and any(
            kind.grows != "never" or (kind.gift and kind.gift.blocker) for kind in cell_layers.kinds.values()
        ):
            layers = math.inf
        offerings = self.painted.offerings.bit_count() + self.max_spawned(is_offering)
        parts = ((each_piece, self.max_pieces()), (scoring.layer, layers), (scoring.offering, offerings))
        return sum(points * count for points, count in parts if points)
