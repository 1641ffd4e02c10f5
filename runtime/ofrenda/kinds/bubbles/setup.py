"""The settings of a bubble level, as its scene gives them."""

from typing import NamedTuple

from ofrenda.i18n import Words
from ofrenda.kinds.bubbles.gems import GemRules
from ofrenda.kinds.bubbles.goals import BubbleGoal
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.tokens import COLORS, RANDOM
from ofrenda.rules.rng import Rng


class BubbleScoring(NamedTuple):
    """The points that a field gives, and the scores that earn its stars."""

    popped: int
    dropped: int
    gem: int
    spare_shot: int
    stars: tuple[int, ...]

    def final(self, points: int, spare_shots: int) -> int:
        """The score of a win."""
        return points + spare_shots * self.spare_shot


class ShotLesson(NamedTuple):
    """A tutorial's step in play."""

    text: Words
    angle: float | None
    """Of the shot that the hand shows; None for no hand."""
    swaps_first: bool


class BubbleRules(NamedTuple):
    """All of a bubble level that play never changes."""

    painted: BubbleGrid
    colors: int
    row_ticks: int
    """Between new rows; 0 for never."""
    fresh_rows: int
    shot_speed: float
    pop_ticks: int
    gems: GemRules
    shots: int
    """0 for no limit."""
    queue: tuple[str, ...]
    scoring: BubbleScoring
    goals: tuple[BubbleGoal, ...] = ()
    lessons: tuple[ShotLesson, ...] = ()

    @property
    def is_puzzle(self) -> bool:
        """Whether its score is points. In any other field the score is the value of the gems."""
        return bool(self.shots or self.goals or any(self.scoring.stars))

    @property
    def has_gems(self) -> bool:
        """Whether gems appear as time passes."""
        return bool(self.gems.target or not self.goals)

    def deal(self, rng: Rng) -> BubbleGrid:
        """One draw for every cell, random or not: painting one then leaves the rest of a deal alone."""
        field = self.painted.copy()
        draws = rng.many_below(self.colors, field.width * field.depth)
        for (x, y), token in self.painted.bubbles.items():
            if token[0] == RANDOM:
                field.put((x, y), COLORS[draws[y * field.width + x]] + token[1:])
        return field
