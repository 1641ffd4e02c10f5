"""The rules: what each input does. They draw nothing, and read no clock."""

from collections.abc import Iterable, Sequence
from typing import Literal

from ofrenda.plugins import Action, Event, Level, Press, Won, state_field

Cell = tuple[int, int]

_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Pushed(Event):
    """The keeper has pushed a crate to this cell."""

    type = "crate_pushed"
    label = "Crate pushed"
    cell: Cell


class SokobanLevel(Level):
    """A warehouse in play."""

    keeper: Cell = state_field("Keeper", summary=True)
    crates: set[Cell] = state_field("Crates", summary=True)
    moves: int = state_field("Moves", summary=True)
    history: list[tuple[Cell, bool]] = state_field("Earlier moves")
    """Where the keeper was before each move, and whether the move pushed a crate."""

    def __init__(
        self, floor: frozenset[Cell], targets: Iterable[Cell], crates: Iterable[Cell], keeper: Cell, par: int
    ) -> None:
        self._floor = floor
        self._targets = frozenset(targets)
        self._par = par
        self.keeper = keeper
        self.crates = set(crates)
        self.moves = 0
        self.history = []

    @property
    def outcome(self) -> Literal["playing", "won"]:
        return "won" if self._targets <= self.crates else "playing"

    @property
    def stars(self) -> int:
        if self.outcome != "won":
            return 0
        return 3 if self.moves <= self._par else 2

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        events: list[Event] = []
        for action in inputs:
            if not isinstance(action, Press):
                continue
            if action.button == "undo":
                self._undo()
            elif action.button in _STEPS:
                events += self._walk(*_STEPS[action.button])
            if self.outcome == "won":
                return [*events, Won()]
        return events

    def _walk(self, dx: int, dy: int) -> list[Event]:
        x, y = self.keeper
        ahead, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        pushes = ahead in self.crates
        if ahead not in self._floor or (pushes and (beyond not in self._floor or beyond in self.crates)):
            return []
        self.history.append((self.keeper, pushes))
        self.keeper = ahead
        self.moves += 1
        if not pushes:
            return []
        self._move_crate(ahead, beyond)
        return [Pushed(beyond)]

    def _undo(self) -> None:
        if not self.history:
            return
        before, pushed = self.history.pop()
        if pushed:
            x, y = self.keeper
            self._move_crate((2 * x - before[0], 2 * y - before[1]), self.keeper)
        self.keeper = before
        self.moves -= 1

    def _move_crate(self, source: Cell, target: Cell) -> None:
        self.crates.remove(source)
        self.crates.add(target)
