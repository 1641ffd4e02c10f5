"""What a board asks of the player."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, iter_bits, union
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import COLORS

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
    """Each kind of blocker, lock or underlay wholly removed, `offering`s delivered and webs `grown`."""
    fired: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    """By the id of the special."""

    def copy(self) -> "Tally":
        return Tally(self.score, self.collected.copy(), self.counts.copy(), self.fired.copy())


@dataclass(frozen=True)
class Goal(ABC):
    """The base class of a board's objectives in play. A `GoalNode` makes one."""

    target: int
    title: str
    picture: str
    """The name of the art that stands for it on screen."""

    cells_move_with_swap: ClassVar[bool] = False
    """Whether `cells` are pieces to be hit, which a swap carries along."""
    cells_must_fall: ClassVar[bool] = False
    """Whether it is met by clearing the cells below its `cells`."""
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
    """An objective: remove blockers, locks or underlay."""

    kinds: tuple[str, ...]
    """Such as `clay`, `lock` or `underlay`."""
    leaves_none: bool
    """Whether a web that grows sets the goal back."""

    maps_cells_left = True

    def progress(self, tally: Tally) -> int:
        grown = tally.counts["grown"] if self.leaves_none and "web" in self.kinds else 0
        return sum(map(tally.counts.__getitem__, self.kinds)) - grown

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
