"""All that changes while a board is played."""

from typing import Literal, Self

from ofrenda.kinds.board.matching.matcher import LegalSwaps
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.rules.goals import Tally
from ofrenda.kinds.board.rules.log import RunStats
from ofrenda.kinds.board.rules.setup import BoardRules, TutorialHint
from ofrenda.kinds.board.rules.supply import RefillScript, fill_from_sources
from ofrenda.rules.level import TICKS_PER_SECOND, Outcome
from ofrenda.rules.rng import Rng

Loss = Literal["out_of_moves", "out_of_time", "no_swaps", "cannot_shuffle", "never_rests", "countdown"]


class BoardState:
    """A board in play, between the phases of a turn. Each phase is a function that changes it."""

    __slots__ = (
        "board",
        "booster_lessons_done",
        "cascades_cut_short",
        "dealt",
        "given",
        "loss",
        "moves_left",
        "moves_made",
        "outcome",
        "rng",
        "rules",
        "stats",
        "swaps",
        "tally",
        "taps",
        "ticks_left",
    )

    def __init__(self, rules: BoardRules, seed: int) -> None:
        self.rules = rules
        self.rng = rules.rng(seed)
        self.dealt = rules.deal(self.rng)
        self.board = self.dealt.copy()
        self.tally = Tally()
        self.given = [0] * len(rules.piece_sources)
        """How many pieces each script and spawner has given."""
        self.moves_left = rules.moves
        self.moves_made = 0
        self.ticks_left = rules.time_limit * TICKS_PER_SECOND
        self.booster_lessons_done = 0
        """The tutorial's steps that took a booster, and so no move."""
        self.cascades_cut_short = 0
        """How many cascades ran past `CUT_SHORT_AFTER_STEPS`."""
        self.stats: RunStats | None = None
        self.outcome: Outcome = "playing"
        self.loss: Loss | None = None
        self.swaps = LegalSwaps(NO_CELLS, NO_CELLS)
        self.taps = NO_CELLS
        """The specials that the player may tap."""

    def copy(self) -> Self:
        clone = object.__new__(type(self))
        for name in BoardState.__slots__:
            setattr(clone, name, getattr(self, name))
        clone.board, clone.rng, clone.tally = self.board.copy(), self.rng.copy(), self.tally.copy()
        clone.given = self.given.copy()
        clone.stats = None
        return clone

    def with_random_refills(self, seed: int) -> Self:
        """A copy for a bot to look ahead with. Its refills are random: neither the real ones nor a script's."""
        clone = self.copy()
        clone.rng = Rng(seed)
        for index, piece_source in enumerate(self.rules.piece_sources):
            if isinstance(piece_source, RefillScript):
                clone.given[index] = len(piece_source.pieces)
        return clone

    @property
    def stars(self) -> int:
        return self.rules.stars(self.tally.score) if self.outcome == "won" else 0

    @property
    def tutorial_hint(self) -> TutorialHint | None:
        """The tutorial's step for the coming move."""
        steps, done = self.rules.tutorial_hints, self.moves_made + self.booster_lessons_done
        return steps[done] if done < len(steps) else None

    def can_swap(self, one: Bits, other: Bits) -> bool:
        if one > other:
            one, other = other, one
        if one << 1 == other:
            return one & self.swaps.across != 0
        return one << self.board.geometry.stride == other and one & self.swaps.down != 0

    def feed(self, board: Board, gaps: Bits, rng: Rng) -> None:
        """Fill `gaps` from scripts and spawners, and the rest at random."""
        rules = self.rules
        uncolored = fill_from_sources(rules.piece_sources, self.given, rules.gravity, board, gaps, rng)
        rules.dealer.refill(board, uncolored, rng)
        rules.specials.drop_colors(board)

    @property
    def has_run_out(self) -> bool:
        """Whether it was lost in a way that more moves, or more time, would undo."""
        return self.loss in ("out_of_moves", "out_of_time")

    def extend(self, count: int) -> None:
        """Play on, with that many more moves; or on a timed board, seconds."""
        if self.rules.time_limit:
            self.ticks_left += count * TICKS_PER_SECOND
        else:
            self.moves_left += count
        self.outcome, self.loss = "playing", None

    def lose(self, loss: Loss) -> None:
        self.outcome, self.loss = "lost", loss
