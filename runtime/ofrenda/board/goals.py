"""What a board asks of the player."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from ofrenda.board.tokens import COLORS


@dataclass(slots=True)
class Tally:
    """What the player has achieved so far."""

    score: int = 0
    collected: list[int] = field(default_factory=lambda: [0] * len(COLORS))

    def copy(self) -> "Tally":
        return Tally(self.score, self.collected.copy())


@dataclass(frozen=True)
class Goal(ABC):
    target: int

    @abstractmethod
    def progress(self, tally: Tally) -> int: ...

    @property
    def token(self) -> str | None:
        """The piece that stands for this goal on screen."""
        return None


@dataclass(frozen=True)
class ReachScore(Goal):
    def progress(self, tally: Tally) -> int:
        return tally.score


@dataclass(frozen=True)
class Collect(Goal):
    color: int

    def progress(self, tally: Tally) -> int:
        return tally.collected[self.color]

    @property
    def token(self) -> str:
        return COLORS[self.color]
