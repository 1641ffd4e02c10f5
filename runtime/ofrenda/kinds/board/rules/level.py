"""A board in play: it takes swaps, and reports events."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ofrenda.i18n import N_, localize, tr
from ofrenda.kinds.board.booster_table import BoosterRow
from ofrenda.kinds.board.model.tokens import COLORS
from ofrenda.kinds.board.rules.booster_events import Boosted, BoostRefused
from ofrenda.kinds.board.rules.booster_supply import BoosterSupply
from ofrenda.kinds.board.rules.booster_targets import booster_area
from ofrenda.kinds.board.rules.boosting import boost, can_boost, is_allowed, special_made
from ofrenda.kinds.board.rules.engine import BoardEngine
from ofrenda.kinds.board.rules.events import SpecialMade, Swapped, SwapRefused, Tapped, TapRefused, events_from_log
from ofrenda.kinds.board.rules.goals import FireObjective
from ofrenda.kinds.board.rules.inputs import Boost, Swap, Tap
from ofrenda.kinds.board.rules.log import BoardLog
from ofrenda.kinds.board.rules.outcome import decide_outcome
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.rules.state import Loss
from ofrenda.kinds.board.rules.tutorial import booster_lesson
from ofrenda.rules.actions import Action
from ofrenda.rules.events import Event, Lost, Won
from ofrenda.rules.labels import OUTCOME, RANDOM_STATE, Label
from ofrenda.rules.level import TICKS_PER_SECOND, Level, Outcome
from ofrenda.rules.second_chances import NO_CHANCES, PlayedOn, PlayOn, SecondChances
from ofrenda.rules.state import computed_field, state_field, transient_field
from ofrenda.scene.grids import Cell

_LOSSES: dict[Loss | None, str] = {
    "out_of_moves": N_("You ran out of moves."),
    "out_of_time": N_("You ran out of time."),
    "no_swaps": N_("No swap is left."),
    "cannot_shuffle": N_("These pieces cannot be shuffled into a legal swap."),
    "countdown": N_("A countdown ran out."),
    "never_rests": N_("The board never comes to rest: its pieces match however they are dealt."),
}
_FIRST_TO_GROW = "web"
"""Stored hashes have its growth as `grown` among the counts."""
_REMOVED = {
    "clay": N_("Clay pots"),
    "stone": N_("Gravestones"),
    "web": N_("Cobwebs"),
    "grown": N_("Cobwebs grown"),
    "lock": N_("Locks"),
    "underlay": N_("Underlay"),
    "offering": N_("Offerings"),
}


class BoardLevel(Level):
    """A match-3 board in play. The engine holds its state in the form that is fastest for bots."""

    engine: BoardEngine = transient_field()
    boosters: BoosterSupply = state_field(N_("Booster supply"), key="supply")

    def __init__(self, rules: BoardRules, seed: int, chances: SecondChances = NO_CHANCES) -> None:
        self._chances = chances
        self.chances_taken = 0
        self.boosters = BoosterSupply(rules.granted_boosters)
        self._opening: BoardLog = []
        self.engine = BoardEngine(rules, seed, self._opening)
        self._end_reported = False

    @property
    @computed_field(OUTCOME)
    def outcome(self) -> Outcome:
        return self.engine.outcome

    @property
    @computed_field(N_("Grid"), summary=True)
    def _grid(self) -> list[Any]:
        return self.engine.board.tokens()

    @property
    @computed_field(N_("Score"), summary=True)
    def score(self) -> int:
        return self.engine.tally.score

    @property
    def stars(self) -> int:
        return self.engine.stars

    @property
    def loss_message(self) -> str:
        cell_layers = self.engine.board.cell_layers
        if self.engine.loss == "countdown" and cell_layers:
            for id, _, moves_left in cell_layers.countdowns():
                if not moves_left:
                    name = localize(self.engine.rules.blocker_names[id]) or id
                    return tr("{name} was still on the board when its countdown ran out.", name=name)
        return tr(_LOSSES[self.engine.loss]) if self.engine.loss else ""

    def add_stock(self, stock: Mapping[str, int]) -> None:
        """Bring the boosters that the player has kept from earlier levels."""
        self.boosters.stock = {id: count for id, count in stock.items() if count and id in self.engine.rules.boosters}

    def opening(self) -> list[Event]:
        """How the deal settled before the first move. It is no part of the run."""
        return events_from_log(self._opening, self.engine.rules)

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        events: list[Event] = []
        for action in inputs:
            if isinstance(action, Swap):
                events += self._swap(action.start, action.end)
            elif isinstance(action, Tap):
                events += self._tap(action.at)
            elif isinstance(action, Boost):
                events += self._boost(action)
            elif isinstance(action, PlayOn) and self.second_chance:
                events += self._play_on()
        if self.engine.ticks_left:
            self._run_clock()
        if self.outcome != "playing" and not self._end_reported:
            self._end_reported = True
            events.append(Lost(self.engine.loss) if self.engine.loss else Won())
        return events

    def _swap(self, start: Cell, end: Cell) -> list[Event]:
        engine, geometry = self.engine, self.engine.board.geometry
        log: BoardLog = []
        inside = geometry.contains(start) and geometry.contains(end)
        if not (inside and engine.swap(geometry.bit(start), geometry.bit(end), log)):
            return [SwapRefused(start, end)]
        return [Swapped(start, end, self._moves_left or 0), *self._finish(log)]

    def _tap(self, at: Cell) -> list[Event]:
        engine, geometry = self.engine, self.engine.board.geometry
        log: BoardLog = []
        if not (geometry.contains(at) and engine.tap(geometry.bit(at), log)):
            return [TapRefused(at)]
        return [Tapped(at, self._moves_left or 0), *self._finish(log)]

    def may_choose(self, booster: BoosterRow) -> bool:
        """Whether the player has `booster`, and the tutorial allows it."""
        is_at_hand = self.boosters.count(booster.id) > 0 or booster_lesson(self.engine) is not None
        return is_at_hand and is_allowed(self.engine, booster)

    def _boost(self, action: Boost) -> list[Event]:
        engine, geometry = self.engine, self.engine.board.geometry
        booster, lesson = engine.rules.boosters.get(action.booster), booster_lesson(engine)
        is_lent = lesson is not None and lesson.booster is booster
        if booster is None or not (is_lent or self.boosters.count(booster.id)):
            return [BoostRefused(action.booster, "none_left")]
        targets = tuple(geometry.bit(cell) for cell in action.cells if geometry.contains(cell))
        if len(targets) != len(action.cells) or not can_boost(engine, booster, targets):
            return [BoostRefused(booster.id, "no_effect")]
        from_stock = not is_lent and self.boosters.spend(booster.id)
        hit = geometry.cells_of(booster_area(booster, engine.board, targets[0])) if booster.action == "hit" else ()
        made: list[Event] = []
        if booster.action == "special":
            made.append(SpecialMade(booster.makes, action.cells[0], special_made(engine, booster, targets[0]).token))
        if engine.outcome == "lost":
            self._end_reported = False
        log: BoardLog = []
        boost(engine, booster, targets, log)
        return [Boosted(booster.id, from_stock, action.cells, hit, self._moves_left or 0), *made, *self._finish(log)]

    @property
    def second_chance(self) -> int:
        """The moves, or on a timed board the seconds, that `PlayOn` would give now."""
        if not self.engine.has_run_out or self.chances_taken >= self._chances.per_attempt:
            return 0
        return self._chances.seconds if self.engine.rules.time_limit else self._chances.moves

    def _play_on(self) -> list[Event]:
        count = self.second_chance
        self.chances_taken += 1
        self._end_reported = False
        log: BoardLog = []
        self.engine.extend(count)
        decide_outcome(self.engine, False, log)
        return [PlayedOn(count), *events_from_log(log, self.engine.rules)]

    def _run_clock(self) -> None:
        """The clock stands still during a tutorial's steps."""
        engine = self.engine
        if engine.outcome == "playing" and not engine.tutorial_hint:
            engine.ticks_left -= 1
            if not engine.ticks_left:
                engine.lose("out_of_time")

    def _finish(self, log: BoardLog) -> list[Event]:
        """The events of a move, with those of the finale if it has won the level."""
        if not self._end_reported:
            self.engine.finale(log)
        return events_from_log(log, self.engine.rules)

    def fire(self, cell: Cell) -> list[Event]:
        """Set off the special in `cell`, as a designer trying the board does."""
        log: BoardLog = []
        self.engine.fire(self.engine.board.geometry.bit(cell), log)
        return events_from_log(log, self.engine.rules)

    @property
    @computed_field(N_("Moves left"), summary=True)
    def _moves_left(self) -> int | None:
        return None if self.engine.rules.time_limit else self.engine.moves_left

    @property
    @computed_field(N_("Seconds left"), summary=True)
    def seconds_left(self) -> int | None:
        return math.ceil(self.engine.ticks_left / TICKS_PER_SECOND) if self.engine.rules.time_limit else None

    @property
    @computed_field(N_("Ticks left"))
    def _ticks_left(self) -> int | None:
        return self.engine.ticks_left or None

    @property
    @computed_field(Label(N_("Boosters"), keyed_by_id=True), key="boosters", summary=True)
    def _booster_counts(self) -> dict[str, int] | None:
        return self.boosters.counts() or None

    @property
    @computed_field(N_("Second chances taken"), key="chances_taken")
    def _chances_taken(self) -> int | None:
        return self.chances_taken or None

    @property
    @computed_field(N_("Booster lessons done"))
    def _booster_lessons_done(self) -> int | None:
        return self.engine.booster_lessons_done or None

    @property
    @computed_field(N_("Layers"), key="cover", summary=True)
    def _layers(self) -> list[Any] | None:
        board = self.engine.board
        if not board.cell_layers:
            return None
        return [[kind, *board.geometry.cell(cell), count] for kind, cell, count in board.cell_layers.entries()]

    @property
    @computed_field(N_("Stars"), key="stars", summary=True)
    def _graded_stars(self) -> int | None:
        return self.stars if any(self.engine.rules.star_scores) else None

    @property
    @computed_field(N_("Pieces collected"))
    def _collected(self) -> dict[str, int]:
        return dict(zip(COLORS, self.engine.tally.collected, strict=True))

    @property
    @computed_field(Label(N_("Removed"), parts=_REMOVED))
    def _counts(self) -> dict[str, int]:
        tally = self.engine.tally
        return {**tally.counts, "grown": tally.added.get(_FIRST_TO_GROW, 0)} if tally.added else tally.counts

    @property
    @computed_field(Label(N_("Blockers added"), keyed_by_id=True))
    def _added(self) -> dict[str, int]:
        return {id: count for id, count in self.engine.tally.added.items() if count and id != _FIRST_TO_GROW}

    @property
    @computed_field(N_("Countdowns"), summary=True)
    def _countdowns(self) -> list[Any] | None:
        board = self.engine.board
        countdowns = board.cell_layers.countdowns() if board.cell_layers else ()
        return [[id, *board.geometry.cell(corner), left] for id, corner, left in countdowns] or None

    @property
    @computed_field(Label(N_("Specials fired"), keyed_by_id=True))
    def _fired(self) -> dict[str, int]:
        """Only a goal makes later play depend on these."""
        return (
            self.engine.tally.fired if any(isinstance(goal, FireObjective) for goal in self.engine.rules.goals) else {}
        )

    @property
    @computed_field(N_("Spawned"))
    def _given(self) -> list[int]:
        return self.engine.given

    @property
    @computed_field(RANDOM_STATE, key="chance")
    def _rng_state(self) -> int:
        return self.engine.rng.state
