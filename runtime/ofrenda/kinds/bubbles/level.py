"""A bubble field in play."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple, Self

from ofrenda.i18n import N_, tr
from ofrenda.kinds.bubbles import events as bubble_events
from ofrenda.kinds.bubbles.goals import BubbleGoal, BubbleTally
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.landing import Landing
from ofrenda.kinds.bubbles.setup import BubbleRules, ShotLesson
from ofrenda.kinds.bubbles.shooter import Round, Shooter
from ofrenda.kinds.bubbles.shot import ShotPath, clamp_angle, trace
from ofrenda.kinds.bubbles.tokens import COLORS, GOLDEN_GEM, gem_of
from ofrenda.rules.actions import Action, BareAction
from ofrenda.rules.events import Event, Lost, Won
from ofrenda.rules.labels import OUTCOME, RANDOM_STATE, Label
from ofrenda.rules.level import TICKS_PER_SECOND, Level, Outcome
from ofrenda.rules.rng import Rng
from ofrenda.rules.second_chances import NO_CHANCES, PlayedOn, PlayOn, SecondChances
from ofrenda.rules.state import computed_field, state_field, transient_field
from ofrenda.scene.grids import Cell

_LOSSES = {"line_crossed": N_("A bubble crossed the line."), "out_of_shots": N_("No shots are left.")}
_QUEUE = Label(N_("Queue"), parts={"left": N_("Remaining"), "scripted": N_("Scripted")})


@dataclass(frozen=True)
class Shoot(Action):
    """The input that fires the loaded bubble."""

    verb = "shoot"
    degrees: float

    @classmethod
    def parse(cls, arguments: str) -> Self:
        number = arguments.removesuffix("°").replace(",", ".")
        if not re.fullmatch(r"[+-]?([0-9]{1,9}\.?[0-9]*|\.[0-9]+)", number):
            raise ValueError(tr("A shot names its angle in degrees, from straight up: `shoot -12.5`."))
        return cls(float(number))


class Switch(BareAction):
    """Exchange the loaded bubble with the next."""

    verb = "switch"


class Flight(NamedTuple):
    """A bubble that has been fired and has not landed yet."""

    color: str
    path: ShotPath
    ticks: int
    flown: int = 0

    def after(self, ticks: int) -> "Flight":
        return Flight(self.color, self.path, self.ticks, self.flown + ticks)


def _dump_flight(flight: Flight | None) -> dict[str, Any] | None:
    return flight and {"color": flight.color, "lands": flight.path.lands, "left": flight.ticks - flight.flown}


class BubbleLevel(Level):
    """A bubble shooter in play."""

    gems: int = state_field(N_("Gems"), summary=True)
    field: BubbleGrid = state_field(N_("Grid"), key="grid", dump=BubbleGrid.tokens, summary=True)
    flight: Flight | None = state_field(Label(N_("Shot in flight"), parts={"left": N_("Remaining")}), dump=_dump_flight)
    popping: int = state_field(N_("Popping"))
    """Ticks until the pop is over. Meanwhile `clock` stands still."""
    clock: int = state_field(N_("Clock"))
    next_gem: int = state_field(N_("Next gem"))
    next_row: int = state_field(N_("Next row"))
    _rng: Rng = state_field(RANDOM_STATE, key="chance", dump=attrgetter("state"))
    _outcome: Outcome = state_field(OUTCOME)
    tally: BubbleTally = transient_field()
    _pending_events: list[Event] = transient_field()
    """What happened as the level was set up. The first tick reports it."""

    def __init__(self, rules: BubbleRules, seed: int, chances: SecondChances = NO_CHANCES) -> None:
        self.rules = rules
        self._chances = chances
        self.chances_taken = 0
        self.lessons_left = len(rules.lessons)
        """While there are any, `clock` stands still."""
        self._rng = Rng(seed)
        self.field = rules.deal(self._rng)
        self.gems = 0
        self.points = 0
        self.tally = BubbleTally()
        self.shots_spent = 0
        """Those that were fired, less those that were gained."""
        self.loss = ""
        self.flight = None
        self.popping = 0
        self.clock = 0
        self.next_gem = rules.gems.first
        self.next_row = rules.row_ticks
        self._shooter = Shooter(rules.queue)
        self._outcome = "playing"
        self.field.drop(self.field.floating())
        self.goals = tuple(goal.at_start(self.field) for goal in rules.goals)
        self._pending_events = [
            event for event in self._after_grid_change() if not isinstance(event, bubble_events.RowPushed)
        ]

    @property
    @computed_field(N_("Loaded"), summary=True)
    def loaded(self) -> str:
        return self._shooter.loaded.token

    @loaded.setter
    def loaded(self, token: str) -> None:
        self._shooter = self._shooter._replace(loaded=Round(token))

    @property
    @computed_field(N_("Next"), summary=True)
    def next(self) -> str:
        return self._shooter.next.token

    @next.setter
    def next(self, token: str) -> None:
        self._shooter = self._shooter._replace(next=Round(token))

    # What follows is part of the state only in the fields that use it.

    @property
    @computed_field(N_("Shots left"), summary=True)
    def shots_left(self) -> int | None:
        return self.rules.shots - self.shots_spent if self.rules.shots else None

    @property
    @computed_field(N_("Goals"), key="goals", summary=True)
    def _goals(self) -> list[int] | None:
        return self.progress() or None

    @property
    @computed_field(N_("Score"), key="score", summary=True)
    def _score(self) -> int | None:
        return self.score if self.rules.is_puzzle else None

    @property
    @computed_field(N_("Stars"), key="stars", summary=True)
    def _graded_stars(self) -> int | None:
        return self.stars if any(self.rules.scoring.stars) else None

    @property
    @computed_field(Label(N_("Removed"), parts=BubbleTally.state_labels()))
    def _removed(self) -> dict[str, Any] | None:
        return self.tally.full_state() if self.goals else None

    @property
    @computed_field(N_("Second chances taken"), key="chances_taken")
    def _chances_taken(self) -> int | None:
        return self.chances_taken or None

    @property
    @computed_field(N_("Tutorial steps left"), key="lessons_left")
    def _lessons_left(self) -> int | None:
        return self.lessons_left or None

    @property
    @computed_field(_QUEUE)
    def _queue(self) -> dict[str, Any] | None:
        queue, loaded, following = self._shooter
        return (
            {"left": len(queue), "scripted": [loaded.is_scripted, following.is_scripted]} if self.rules.queue else None
        )

    @property
    def outcome(self) -> Outcome:
        return self._outcome

    @property
    def loss_message(self) -> str:
        return tr(_LOSSES[self.loss]) if self.loss else ""

    @property
    def score(self) -> int:
        if not self.rules.is_puzzle:
            return self.gems
        return self.rules.scoring.final(self.points, self.shots_left or 0) if self._outcome == "won" else self.points

    @property
    def stars(self) -> int:
        return sum(self.score >= needed for needed in self.rules.scoring.stars) if self._outcome == "won" else 0

    def progress(self) -> list[int]:
        """Of each goal."""
        return [goal.progress(self.field, self.tally) for goal in self.goals]

    def open_goals(self) -> list[BubbleGoal]:
        """Those that are not met yet."""
        return [goal for goal in self.goals if goal.progress(self.field, self.tally) < goal.target]

    @property
    def is_busy(self) -> bool:
        return self._outcome == "playing" and (self.flight is not None or self.popping > 0)

    @property
    def seconds_to_row(self) -> int:
        return math.ceil(max(0, self.next_row - self.clock) / TICKS_PER_SECOND)

    @property
    def lesson(self) -> ShotLesson | None:
        """The tutorial's step for the shot that can be made now."""
        is_due = self.lessons_left and self._outcome == "playing" and not self.is_busy
        return self.rules.lessons[-self.lessons_left] if is_due else None

    @property
    def second_chance(self) -> int:
        """The shots that `PlayOn` would give now."""
        is_offered = self.loss == "out_of_shots" and self.chances_taken < self._chances.per_attempt
        return self._chances.shots if is_offered else 0

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        events, self._pending_events = self._pending_events, []
        if self._outcome != "playing":
            return [*events, *self._play_on()] if PlayOn() in inputs and self.second_chance else events
        for action in inputs:
            if isinstance(action, Shoot):
                events.append(bubble_events.ShotRefused() if self.is_busy else self._fire(action.degrees))
            elif isinstance(action, Switch):
                self._shooter = self._shooter.switched()
                events.append(bubble_events.Switched(self.loaded))
        if self.popping:
            self.popping -= 1
            return events
        if not self.lessons_left:
            events += self._advance_clock()
        if flight := self.flight:
            self.flight = flight.after(1)
            if self.flight.flown >= flight.ticks:
                self.flight = None
                events += self._land(flight.path.lands, flight.color)
        return events

    def skip(self, limit: int) -> int:
        """Skips up to `limit` ticks in which nothing happens and no wait ends. Returns how many it skipped."""
        if self._pending_events or self.lessons_left or self._outcome != "playing":
            return 0
        if self.popping:
            ticks = min(limit, self.popping - 1)
            self.popping -= ticks
            return ticks
        ticks = max(0, min(limit, self.next_gem - self.clock)) if self.rules.has_gems else limit
        if flight := self.flight:
            ticks = min(ticks, flight.ticks - flight.flown - 1)
            self.flight = flight.after(ticks)
        elif self.rules.row_ticks:
            ticks = max(0, min(ticks, self.next_row - self.clock))
        self.clock += ticks
        return ticks

    def _play_on(self) -> Iterator[Event]:
        count = self.second_chance
        self.chances_taken += 1
        self.shots_spent -= count
        self._outcome, self.loss = "playing", ""
        yield PlayedOn(count)
        yield from self._after_grid_change()

    def _fire(self, degrees: float) -> Event:
        path = trace(self.field, degrees)
        self.flight = Flight(self.loaded, path, math.ceil(path.length / self.rules.shot_speed))
        self._shooter = self._shooter.advanced(self._random_shot_color)
        self.shots_spent += 1
        self.lessons_left = max(0, self.lessons_left - 1)
        return bubble_events.ShotFired(clamp_angle(degrees), self.flight.color, path.points, path.lands)

    def _advance_clock(self) -> Iterator[Event]:
        # A row that is due waits for a shot to land: the shot was aimed at the field as it is.
        if self.rules.row_ticks and self.clock >= self.next_row and not self.flight:
            self.next_row += self.rules.row_ticks
            yield self._push_row()
            yield from self._after_grid_change()
        if self.clock >= self.next_gem and self._outcome == "playing" and self.rules.has_gems:
            gems = self.rules.gems
            self.next_gem = gems.next_time(self.clock)
            if cell := gems.spawn(self.field, self._rng):
                token = self.field.bubbles[cell]
                yield bubble_events.GemSpawned(cell, gems.value(token), gem_of(token) == GOLDEN_GEM)
        self.clock += 1

    def _land(self, cell: Cell, token: str) -> Iterator[Event]:
        landing = Landing(self.rules, self.field, self.tally, cell, token)
        self.gems += landing.gems
        self.points += landing.points
        self.shots_spent -= landing.extra_shots
        if landing.had_effect:
            self.popping = self.rules.pop_ticks
        yield from landing.events
        yield from self._after_grid_change()

    def _after_grid_change(self) -> Iterator[Event]:
        """Ends the level, or refills an empty grid, or replaces shots whose colour is no longer in the grid."""
        field, colors = self.field, self.field.colors()
        lacks_gems = self.gems < self.rules.gems.target
        must_be_cleared = not (self.goals or self.rules.gems.target)
        if not (lacks_gems or self.open_goals() or (must_be_cleared and colors)):
            self._outcome = "won"
            yield Won()
        elif field.lowest_row >= field.depth:
            yield self._lose("line_crossed")
        elif self.shots_left == 0:
            yield self._lose("out_of_shots")
        elif lacks_gems and not colors:
            room = field.depth - 1 - field.lowest_row  # stones may be left
            for _ in range(max(1, min(self.rules.fresh_rows, room // 2))):
                yield self._push_row()
            yield from self._after_grid_change()
        else:
            self._shooter = self._shooter.matched_to(self._shot_colors(), self._random_shot_color)

    def _lose(self, reason: str) -> Event:
        self._outcome, self.loss = "lost", reason
        return Lost(reason)

    def _push_row(self) -> Event:
        row = tuple(COLORS[n] for n in self._rng.many_below(self.rules.colors, self.field.row_length(-1)))
        self.field.push(row)
        return bubble_events.RowPushed(row)

    def _shot_colors(self) -> Sequence[str]:
        """Those on the field. Special bubbles may be all that is left of it, and there must still be a shot."""
        return self.field.colors() or list(COLORS[: self.rules.colors])

    def _random_shot_color(self) -> str:
        colors = self._shot_colors()
        return colors[self._rng.below(len(colors))]
