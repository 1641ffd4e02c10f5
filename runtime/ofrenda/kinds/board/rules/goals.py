"""What a board asks of the player."""

from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass, field

from ofrenda.kinds.board.model.bits import NOTHING, Bits, union
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import COLORS


@dataclass(slots=True)
class Tally:
    """What the player has achieved so far."""

    score: int = 0
    collected: list[int] = field(default_factory=lambda: [0] * len(COLORS))
    counts: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    """Each kind of cover wholly removed, `offering`s delivered and webs `grown`."""
    fired: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    """By the id of the special."""

    def copy(self) -> "Tally":
        return Tally(self.score, self.collected.copy(), self.counts.copy(), self.fired.copy())


@dataclass(frozen=True)
class Goal(ABC):
    target: int
    title: str
    picture: str
    """The name of the art that stands for it on screen."""

    @abstractmethod
    def progress(self, tally: Tally) -> int: ...

    def cells(self, board: Board) -> Bits:
        """Where on `board` the things that it counts are."""
        return NOTHING


@dataclass(frozen=True)
class ReachScore(Goal):
    def progress(self, tally: Tally) -> int:
        return tally.score


@dataclass(frozen=True)
class Collect(Goal):
    color: int

    def progress(self, tally: Tally) -> int:
        return tally.collected[self.color]

    def cells(self, board: Board) -> Bits:
        return board.of_color(self.color)


@dataclass(frozen=True)
class Remove(Goal):
    kinds: tuple[str, ...]
    """Of cover."""
    leaves_none: bool
    """Whether a web that grows sets the goal back."""

    def progress(self, tally: Tally) -> int:
        grown = tally.counts["grown"] if self.leaves_none and "web" in self.kinds else 0
        return sum(map(tally.counts.__getitem__, self.kinds)) - grown

    def cells(self, board: Board) -> Bits:
        return board.cover.cells_of(self.kinds) if board.cover else NOTHING


@dataclass(frozen=True)
class Deliver(Goal):
    def progress(self, tally: Tally) -> int:
        return tally.counts["offering"]

    def cells(self, board: Board) -> Bits:
        return board.offerings


@dataclass(frozen=True)
class Fire(Goal):
    specials: tuple[str, ...]

    def progress(self, tally: Tally) -> int:
        return sum(tally.fired[id] for id in self.specials)

    def cells(self, board: Board) -> Bits:
        return union(board.specials.get(id, NOTHING) for id in self.specials)
