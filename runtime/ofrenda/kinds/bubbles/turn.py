"""A bubble field as a bot sees it."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from ofrenda.kinds.bubbles.goals import BubbleGoal
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.layout import Bits
from ofrenda.kinds.bubbles.level import BubbleLevel
from ofrenda.kinds.bubbles.sights import AimWindow, sights
from ofrenda.kinds.bubbles.tokens import EMPTY, WITH_GEMS
from ofrenda.scene.grids import Cell

T = TypeVar("T")
BotMemory = dict[Hashable, Any]

_MOST_REMEMBERED = 5000


class Shot(NamedTuple):
    """The shot that a bot chooses."""

    degrees: float
    """From straight up; right is positive."""
    switch: bool = False
    """Whether to exchange the loaded bubble with the next one first."""
    seconds: float = 1.0
    """How long the bot took to aim. The field's clocks run meanwhile."""


class BubbleTurn:
    """A bot's view of a bubble field. It hides later shots, rows and gems, and the shots left."""

    def __init__(self, level: BubbleLevel, random: Callable[[], float], memory: BotMemory | None = None) -> None:
        """Games of one field may share a `memory`. Without one, nothing is remembered."""
        self._memory = memory
        self._level = level
        self.random = random
        """The bot's own stream of numbers from 0 up to 1."""

    @property
    def field(self) -> BubbleGrid:
        """To be read, and not changed."""
        return self._level.field

    @property
    def shots(self) -> tuple[str, str]:
        """The tokens of the loaded bubble and of the next: a colour, unless the queue has dealt a special one."""
        return self._level.loaded, self._level.next

    def worth(self, cell: Cell) -> int:
        """The value of the gem in the bubble at `cell`; 0 if it has none."""
        return self._level.rules.gems.value(self.field.bubbles.get(cell, EMPTY))

    def gems(self) -> list[tuple[Bits, int]]:
        """Each set of bubbles that hold a gem, with the value of one."""
        value, tokens = self._level.rules.gems.value, self.field.cells_by_token
        return [(tokens[token], value(token)) for token in tokens if token in WITH_GEMS]

    def goals(self) -> list[BubbleGoal]:
        """Those that are not met yet."""
        return self._level.open_goals()

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """What `work_out` gives, or gave for `key` when the field, the shots and the open goals were as they are.

        The games of a painted field pass through the same positions, so a bot need weigh each only once.
        """
        if self._memory is None:
            return work_out()
        field, level = self.field, self._level
        met = tuple(progress >= goal.target for goal, progress in zip(level.goals, level.progress(), strict=True))
        position = key, self.shots, met, field.top_shifted, frozenset(field.cells_by_token.items())
        if position not in self._memory:
            if len(self._memory) >= _MOST_REMEMBERED:
                self._memory.clear()
            self._memory[position] = work_out()
        found: T = self._memory[position]
        return found

    def openings(self) -> dict[Cell, AimWindow]:
        """The cells in which a shot can stick."""
        field = self.field
        return sights(field.layout, field.view.stop).openings(field.exposed())
