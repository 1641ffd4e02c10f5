"""A bubble field in play."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple, Self

from ofrenda.i18n import N_, tr
from ofrenda.kinds.bubbles import events as bubble_events
from ofrenda.kinds.bubbles.gems import GemRules
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.shot import ShotPath, clamp_angle, trace
from ofrenda.kinds.bubbles.tokens import COLORS, GOLDEN_GEM, RANDOM, gem_of
from ofrenda.rules.actions import Action, BareAction
from ofrenda.rules.events import Event, Lost, Won
from ofrenda.rules.labels import OUTCOME, RANDOM_STATE, Label
from ofrenda.rules.level import TICKS_PER_SECOND, Level, Outcome
from ofrenda.rules.rng import Rng
from ofrenda.rules.state import state_field, transient_field
from ofrenda.scene.grids import Cell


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


class BubbleRules(NamedTuple):
    """The settings of a bubble level, as its scene gives them."""

    painted: BubbleGrid
    colors: int
    row_ticks: int
    """Between new rows; 0 for never."""
    fresh_rows: int
    shot_speed: float
    pop_ticks: int
    gems: GemRules

    def deal(self, rng: Rng) -> BubbleGrid:
        """One draw for every cell, random or not: painting one then leaves the rest of a deal alone."""
        field = self.painted.copy()
        draws = rng.many_below(self.colors, field.width * field.depth)
        for (x, y), token in field.bubbles.items():
            if token == RANDOM:
                field.bubbles[x, y] = COLORS[draws[y * field.width + x]]
        return field


class Flight(NamedTuple):
    """A bubble that has been fired and has not landed yet."""

    color: str
    path: ShotPath
    ticks: int
    flown: int = 0


def _dump_flight(flight: Flight | None) -> dict[str, Any] | None:
    return flight and {"color": flight.color, "lands": flight.path.lands, "left": flight.ticks - flight.flown}


class BubbleLevel(Level):
    """A bubble shooter in play."""

    gems: int = state_field(N_("Gems"), summary=True)
    field: BubbleGrid = state_field(N_("Grid"), key="grid", dump=BubbleGrid.tokens, summary=True)
    loaded: str = state_field(N_("Loaded"), summary=True)
    next: str = state_field(N_("Next"), summary=True)
    flight: Flight | None = state_field(Label(N_("Shot in flight"), parts={"left": N_("Remaining")}), dump=_dump_flight)
    popping: int = state_field(N_("Popping"))
    """Ticks until the pop is over. Meanwhile `clock` stands still."""
    clock: int = state_field(N_("Clock"))
    next_gem: int = state_field(N_("Next gem"))
    next_row: int = state_field(N_("Next row"))
    _rng: Rng = state_field(RANDOM_STATE, key="chance", dump=attrgetter("state"))
    _outcome: Outcome = state_field(OUTCOME)
    _pending_events: list[Event] = transient_field()
    """What happened as the level was set up. The first tick reports it."""

    def __init__(self, rules: BubbleRules, seed: int) -> None:
        self.rules = rules
        self._rng = Rng(seed)
        self.field = rules.deal(self._rng)
        self.gems = 0
        self.flight = None
        self.popping = 0
        self.clock = 0
        self.next_gem = rules.gems.first
        self.next_row = rules.row_ticks
        self.loaded = self.next = ""
        self._outcome = "playing"
        self.field.drop(self.field.floating())
        self._pending_events = [
            event for event in self._after_grid_change() if not isinstance(event, bubble_events.RowPushed)
        ]

    @property
    def outcome(self) -> Outcome:
        return self._outcome

    @property
    def loss_message(self) -> str:
        return tr("A bubble crossed the line.")

    @property
    def score(self) -> int:
        return self.gems

    @property
    def is_busy(self) -> bool:
        return self._outcome == "playing" and (self.flight is not None or self.popping > 0)

    @property
    def seconds_to_row(self) -> int:
        return math.ceil(max(0, self.next_row - self.clock) / TICKS_PER_SECOND)

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        events, self._pending_events = self._pending_events, []
        if self._outcome != "playing":
            return events
        for action in inputs:
            if isinstance(action, Shoot):
                events.append(bubble_events.ShotRefused() if self.is_busy else self._fire(action.degrees))
            elif isinstance(action, Switch):
                self.loaded, self.next = self.next, self.loaded
                events.append(bubble_events.Switched(self.loaded))
        if self.popping:
            self.popping -= 1
            return events
        events += self._advance_clock()
        if flight := self.flight:
            self.flight = flight._replace(flown=flight.flown + 1)
            if self.flight.flown >= flight.ticks:
                self.flight = None
                events += self._land(flight.path.lands, flight.color)
        return events

    def skip(self, limit: int) -> int:
        """Skips up to `limit` ticks in which nothing happens and no wait ends. Returns how many it skipped."""
        if self._pending_events or self._outcome != "playing":
            return 0
        if self.popping:
            ticks = min(limit, self.popping - 1)
            self.popping -= ticks
            return ticks
        ticks = max(0, min(limit, self.next_gem - self.clock))
        if flight := self.flight:
            ticks = min(ticks, flight.ticks - flight.flown - 1)
            self.flight = flight._replace(flown=flight.flown + ticks)
        elif self.rules.row_ticks:
            ticks = max(0, min(ticks, self.next_row - self.clock))
        self.clock += ticks
        return ticks

    def _fire(self, degrees: float) -> Event:
        path = trace(self.field, degrees)
        self.flight = Flight(self.loaded, path, math.ceil(path.length / self.rules.shot_speed))
        self.loaded, self.next = self.next, self._random_shot_color()
        return bubble_events.ShotFired(clamp_angle(degrees), self.flight.color, path.points, path.lands)

    def _advance_clock(self) -> Iterator[Event]:
        # A row that is due waits for a shot to land: the shot was aimed at the field as it is.
        if self.rules.row_ticks and self.clock >= self.next_row and not self.flight:
            self.next_row += self.rules.row_ticks
            yield self._push_row()
            yield from self._after_grid_change()
        if self.clock >= self.next_gem and self._outcome == "playing":
            gems = self.rules.gems
            self.next_gem = gems.next_time(self.clock)
            if cell := gems.spawn(self.field, self._rng):
                token = self.field.bubbles[cell]
                yield bubble_events.GemSpawned(cell, gems.value(token), gem_of(token) == GOLDEN_GEM)
        self.clock += 1

    def _land(self, cell: Cell, color: str) -> Iterator[Event]:
        field = self.field
        field.bubbles[cell] = color
        yield bubble_events.BubbleAttached(cell, color)
        for kind, cells in zip(
            (bubble_events.Popped, bubble_events.Dropped), field.aftermath(cell, color), strict=True
        ):
            if removed := field.drop(cells):
                self.popping = self.rules.pop_ticks
                yield kind(removed, field.top_shifted)
            for at, token in removed:
                if value := self.rules.gems.value(token):
                    self.gems += value
                    yield bubble_events.GemCollected(at, value)
        yield from self._after_grid_change()

    def _after_grid_change(self) -> Iterator[Event]:
        """Ends the level, or refills an empty grid, or replaces shots whose colour is no longer in the grid."""
        field, target, colors = self.field, self.rules.gems.target, self.field.colors()
        if self.gems >= target if target else not colors:
            self._outcome = "won"
            yield Won()
        elif field.lowest_row >= field.depth:
            self._outcome = "lost"
            yield Lost("line_crossed")
        elif not colors:
            room = field.depth - 1 - field.lowest_row  # stones may be left
            for _ in range(max(1, min(self.rules.fresh_rows, room // 2))):
                yield self._push_row()
            yield from self._after_grid_change()
        else:
            self.loaded, self.next = (c if c in colors else self._random_shot_color() for c in (self.loaded, self.next))

    def _push_row(self) -> Event:
        row = tuple(COLORS[n] for n in self._rng.many_below(self.rules.colors, self.field.row_length(-1)))
        self.field.push(row)
        return bubble_events.RowPushed(row)

    def _random_shot_color(self) -> str:
        colors = self.field.colors()
        return colors[self._rng.below(len(colors))]
