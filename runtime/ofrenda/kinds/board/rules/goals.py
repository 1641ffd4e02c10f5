"""What a board asks of the player."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

from ofrenda.i18n import Words
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, iter_bits, union
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import COLORS, PIECE_NAMES

GOAL_STEP_VALUE = 6
"""What a bot gives for one step towards a goal, where removing a piece that no goal asks for is worth 1."""
_POINTS_A_PIECE = 10

FallPath = Callable[[Bits], Bits]
"""Gives the cells that the pieces in some cells will fall through."""


@dataclass(slots=True)
class Tally:
    """The player's score and counts so far, which goals measure their progress by."""

    score: int = 0
    collected: list[int] = field(default_factory=lambda: [0] * len(COLORS))
    counts: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    """The blockers that have been wholly removed, by id, and the `offering`s that have been delivered."""
    fired: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    """By the id of the special."""

    added: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    """The blockers that have grown, spread, or come from an endless one, by id."""

    def copy(self) -> "Tally":
        return Tally(self.score, self.collected.copy(), self.counts.copy(), self.fired.copy(), self.added.copy())

    def count(self, what: str, many: int) -> None:
        """Add to the count of a colour, by its letter; or else of a blocker, or of `offering`."""
        if what in PIECE_NAMES:
            self.collected[COLORS.index(what)] += many
        else:
            self.counts[what] += many


@dataclass(frozen=True)
class Goal(ABC):
    """The base class of a board's objectives in play. A `GoalNode` makes one."""

    target: int
    title: str
    picture: str
    """The name of the art that stands for it on screen."""
    caption: Words = field(default="", kw_only=True, compare=False)
    """What the player sees as its name, if that is not `title`."""

    cells_move_with_swap: ClassVar[bool] = False
    """Whether `cells` are pieces to be hit, which a swap carries along."""
    cells_must_fall: ClassVar[bool] = False
    """Whether it is met by clearing the cells below its `cells`."""
    cells_must_spread: ClassVar[bool] = False
    """Whether it is met by clearing pieces on its `cells` together with others."""
    counts_fired_specials: ClassVar[bool] = False
    maps_cells_left: ClassVar[bool] = False
    """Whether a playtest maps the `cells` that are left when it is missed."""

    @abstractmethod
    def progress(self, tally: Tally) -> int: ...

    def cells(self, board: Board) -> Bits:
        """Where on `board` the things that it counts are."""
        return NO_CELLS

    def work_left(self, lack: int, board: Board, below: FallPath) -> float:
        """A bot's estimate, in pieces, of what it takes to gain `lack` more. By default a step takes several moves."""
        return 4 * GOAL_STEP_VALUE * lack


@dataclass(frozen=True)
class ScoreObjective(Goal):
    """An objective: reach a score."""

    def progress(self, tally: Tally) -> int:
        return tally.score

    def work_left(self, lack: int, board: Board, below: FallPath) -> float:
        return lack / _POINTS_A_PIECE


@dataclass(frozen=True)
class CollectObjective(Goal):
    """An objective: remove pieces of one colour."""

    color: int

    cells_move_with_swap = True

    def progress(self, tally: Tally) -> int:
        return tally.collected[self.color]

    def cells(self, board: Board) -> Bits:
        return board.of_color(self.color)

    def work_left(self, lack: int, board: Board, below: FallPath) -> float:
        return GOAL_STEP_VALUE * lack


@dataclass(frozen=True)
class RemoveObjective(Goal):
    """An objective: remove blockers."""

    kinds: tuple[str, ...]
    """The ids of those that count."""
    leaves_none: bool
    """Whether one that grows sets the goal back."""
    givers: tuple[str, ...] = ()
    """The ids of other blockers, which give those or a count for them."""

    maps_cells_left = True

    def progress(self, tally: Tally) -> int:
        removed = sum(map(tally.counts.__getitem__, self.kinds))
        return removed - sum(map(tally.added.__getitem__, self.kinds)) if self.leaves_none and tally.added else removed

    def cells(self, board: Board) -> Bits:
        """Of a buried object, only the cells that underlay still covers."""
        if not (cell_layers := board.cell_layers):
            return NO_CELLS
        cells = NO_CELLS
        for id, blockers in cell_layers.sets.items():
            if id in self.kinds or id in self.givers:
                cells |= blockers.cells & cell_layers.underlay if blockers.kind.sits == "buried" else blockers.cells
        return cells

    def work_left(self, lack: int, board: Board, below: FallPath) -> float:
        """Beyond the last hit of each: the other layers, the givers, and the underlay over buried objects."""
        hits = lack
        if cell_layers := board.cell_layers:
            for id, blockers in cell_layers.sets.items():
                if id in self.kinds or id in self.givers:
                    last_hits = blockers.corners.bit_count() if id in self.kinds else 0
                    hits += blockers.layers_in(blockers.corners) - last_hits
                    if blockers.kind.sits == "buried":
                        hits += cell_layers.underlay_on(blockers.cells)
        return GOAL_STEP_VALUE * hits


@dataclass(frozen=True)
class SpreadObjective(Goal):
    """An objective: spread underlay to more cells."""

    kinds: tuple[str, ...]

    cells_must_spread = True

    def progress(self, tally: Tally) -> int:
        return sum(map(tally.added.__getitem__, self.kinds))

    def cells(self, board: Board) -> Bits:
        return board.cell_layers.cells_of(self.kinds) if board.cell_layers else NO_CELLS

    def work_left(self, lack: int, board: Board, below: FallPath) -> float:
        return GOAL_STEP_VALUE * lack


@dataclass(frozen=True)
class DeliverObjective(Goal):
    """An objective: bring offerings to exits."""

    cells_must_fall = True
    maps_cells_left = True

    def progress(self, tally: Tally) -> int:
        return tally.counts["offering"]

    def cells(self, board: Board) -> Bits:
        return board.offerings

    def work_left(self, lack: int, board: Board, below: FallPath) -> float:
        distance = sum(below(cell).bit_count() for cell in iter_bits(board.offerings))
        return GOAL_STEP_VALUE * (distance + lack * board.geometry.height)


@dataclass(frozen=True)
class FireObjective(Goal):
    """An objective: fire certain specials."""

    specials: tuple[str, ...]

    cells_move_with_swap = True
    counts_fired_specials = True

    def progress(self, tally: Tally) -> int:
        return sum(tally.fired[id] for id in self.specials)

    def cells(self, board: Board) -> Bits:
        return union(board.specials.get(id, NO_CELLS) for id in self.specials)
