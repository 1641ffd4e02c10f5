"""A board behind the interface that every level shares: swaps in, events out."""

import copy
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.model.tokens import COLORS
from ofrenda.kinds.board.rules.engine import Engine, Log, Loss
from ofrenda.kinds.board.rules.events import Swapped, SwapRefused, narrate
from ofrenda.kinds.board.rules.goals import Fire
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.rules.actions import Action
from ofrenda.rules.events import Event, Lost, Won
from ofrenda.rules.level import Level, Outcome
from ofrenda.scene.grids import Cell

_CELL = r"(-?[0-9]{1,6}) ?, ?(-?[0-9]{1,6})"
_LOSSES: dict[Loss | None, str] = {
    "out_of_moves": N_("You ran out of moves."),
    "no_swaps": N_("No swap is left."),
    "cannot_shuffle": N_("These pieces cannot be shuffled into a legal swap."),
    "never_rests": N_("The board never comes to rest: its pieces match however they are dealt."),
}


@dataclass(frozen=True)
class Swap(Action):
    verb = "swap"
    start: Cell
    end: Cell

    @classmethod
    def parse(cls, arguments: str) -> Self:
        found = re.fullmatch(f"{_CELL} {_CELL}", arguments)
        if not found:
            raise ValueError(tr("A swap names two cells, each as column,row: `swap 2,3 3,3`."))
        x1, y1, x2, y2 = map(int, found.groups())
        return cls((x1, y1), (x2, y2))


class BoardLevel(Level):
    def __init__(self, rules: BoardRules, seed: int) -> None:
        self._opening: Log = []
        self.engine = Engine(rules, seed, self._opening)
        self._end_told = False

    @property
    def outcome(self) -> Outcome:
        return self.engine.outcome

    @property
    def score(self) -> int:
        return self.engine.tally.score

    @property
    def stars(self) -> int:
        return self.engine.stars

    @property
    def loss_message(self) -> str:
        return tr(_LOSSES[self.engine.loss]) if self.engine.loss else ""

    def opening(self) -> list[Event]:
        """How the deal settled before the first move. It is no part of the run."""
        return narrate(self._opening, self.engine.rules)

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        events: list[Event] = []
        for action in inputs:
            if isinstance(action, Swap):
                events += self._swap(action.start, action.end)
        if self.outcome != "playing" and not self._end_told:
            self._end_told = True
            events.append(Lost(self.engine.loss) if self.engine.loss else Won())
        return events

    def _swap(self, start: Cell, end: Cell) -> list[Event]:
        engine, geometry = self.engine, self.engine.board.geometry
        log: Log = []
        inside = geometry.contains(start) and geometry.contains(end)
        if not (inside and engine.swap(geometry.bit(start), geometry.bit(end), log)):
            return [SwapRefused(start, end)]
        if not self._end_told:
            engine.finale(log)
        return [Swapped(start, end, engine.moves_left), *narrate(log, engine.rules)]

    def fire(self, cell: Cell) -> list[Event]:
        """Set off the special in `cell`, as a designer trying the board does."""
        log: Log = []
        self.engine.fire(self.engine.board.geometry.bit(cell), log)
        return narrate(log, self.engine.rules)

    def copy(self) -> Self:
        clone = copy.copy(self)
        clone.engine = self.engine.copy()
        return clone

    def state(self) -> dict[str, Any]:
        engine = self.engine
        state = {"grid": engine.board.tokens(), "score": engine.tally.score, "moves_left": engine.moves_left}
        if cover := engine.board.cover:
            state["cover"] = [[kind, *engine.board.geometry.cell(cell), n] for kind, cell, n in cover.layers()]
        if any(engine.rules.star_scores):
            state["stars"] = engine.stars
        return state

    def full_state(self) -> dict[str, Any]:
        engine, tally = self.engine, self.engine.tally
        return self.state() | {
            "collected": dict(zip(COLORS, tally.collected, strict=True)),
            "counts": tally.counts,
            "fired": tally.fired if any(isinstance(goal, Fire) for goal in engine.rules.goals) else {},
            "given": engine.given,
            "chance": engine.rng.state,
            "outcome": self.outcome,
        }
