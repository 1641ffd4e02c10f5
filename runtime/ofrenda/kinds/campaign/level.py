"""A campaign in play. It waits for the player to choose a stop, visits its level, and keeps the best results."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, Self

from ofrenda.i18n import N_, tr
from ofrenda.rules.actions import Action
from ofrenda.rules.boosters import BoosterGranted, grants
from ofrenda.rules.events import Event
from ofrenda.rules.labels import Label
from ofrenda.rules.level import Level, Outcome
from ofrenda.rules.state import state_field
from ofrenda.rules.state_codecs import Codec
from ofrenda.rules.state_reader import StateReader, corrupt_value_error
from ofrenda.rules.travel import PlainData, Visited, VisitResult

MAX_STARS = 3


@dataclass(frozen=True)
class Visit(Action):
    """The input that opens the level at a stop."""

    verb = "visit"
    stop: int
    """Its number on the map, from 1."""

    @classmethod
    def parse(cls, arguments: str) -> Self:
        if not re.fullmatch(r"[0-9]{1,6}", arguments):
            raise ValueError(tr("A visit names a stop by its number on the map: `visit 3`."))
        return cls(int(arguments))


class VisitRefused(Event):
    """The player chose a stop that is still locked."""

    type = "visit_refused"
    label = N_("Stop locked")
    stop: int


class StopUnlocked(Event):
    """A stop can now be played."""

    type = "stop_unlocked"
    label = N_("Stop unlocked")
    stop: int


class CampaignCompleted(Event):
    """The player has finished the campaign."""

    type = "campaign_completed"
    label = N_("Campaign completed")


class Stop(NamedTuple):
    """A place on the map, and the level that it opens."""

    id: str
    scene: str
    stars_needed: int
    optional: bool
    boosters: Mapping[str, int] = {}
    """The reward for its first win."""


class BestResult(NamedTuple):
    """The most stars and the highest score that a stop has been won with."""

    stars: int
    score: int


def _load_best(reader: StateReader, id: str) -> BestResult:
    items = reader.items(id)
    if len(items) != 2:
        raise corrupt_value_error(id)
    stars, score = (item.integer(id) for item in items)
    return BestResult(min(max(stars, 0), MAX_STARS), score)


class CampaignLevel(Level):
    """A campaign in play. It never ends, so that a player who has won every level can go back for more stars."""

    saves_state = True

    best: dict[str, Annotated[BestResult, Codec(list, _load_best)]] = state_field(Label(N_("Best"), keyed_by_id=True))
    """Of each stop that has been won, by its id."""
    visited: str = state_field(Label(N_("Last visited"), holds_node_ids=True))
    """The id of the stop that was chosen last."""

    def __init__(self, stops: Sequence[Stop], memory: PlainData, welcome: Sequence[BoosterGranted] = ()) -> None:
        """`welcome` is granted as the first level is opened."""
        self.stops = stops
        self._welcome = welcome
        self.best = {}
        self.visited = ""
        self.last_visit_events: list[Event] = []
        """What the last visit brought about, for a view that is made after it."""
        self.load_state(memory)

    @property
    def outcome(self) -> Outcome:
        return "playing"

    @property
    def total_stars(self) -> int:
        return sum(self.best[stop.id].stars for stop in self.stops if stop.id in self.best)

    @property
    def score(self) -> int:
        return sum(self.best[stop.id].score for stop in self.stops if stop.id in self.best)

    @property
    def reached(self) -> int:
        """The index of the first stop that must still be won; past the last if there is none."""
        unwon = (index for index, stop in enumerate(self.stops) if not stop.optional and stop.id not in self.best)
        return next(unwon, len(self.stops))

    @property
    def is_complete(self) -> bool:
        return bool(self.best) and self.reached == len(self.stops)

    def unlocked(self) -> list[bool]:
        """A stop that was won stays open, whatever the designer has since put before it."""
        reached, stars = self.reached, self.total_stars
        return [
            stop.id in self.best or (index <= reached and stars >= stop.stars_needed)
            for index, stop in enumerate(self.stops)
        ]

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        events: list[Event] = []
        for action in inputs:
            if isinstance(action, Visit):
                if 1 <= action.stop <= len(self.stops) and self.unlocked()[action.stop - 1]:
                    stop = self.stops[action.stop - 1]
                    if not self.visited:
                        events += self._welcome
                    self.visited = stop.id
                    return [*events, Visited(stop.scene)]
                events.append(VisitRefused(action.stop))
        return events

    def on_return(self, result: VisitResult) -> list[Event]:
        self.last_visit_events = self._take_wins({self.visited: result} if result.won else {})
        return self.last_visit_events.copy()

    def count_wins(self, win_at: Callable[[str], VisitResult | None]) -> list[Event]:
        events = self._take_wins({stop.id: win for stop in self.stops if (win := win_at(stop.scene))})
        self.last_visit_events = self.last_visit_events + events
        return events

    def _take_wins(self, wins: Mapping[str, VisitResult]) -> list[Event]:
        """`wins` are by the ids of their stops."""
        before, was_complete = self.unlocked(), self.is_complete
        first_won = [stop for stop in self.stops if stop.id in wins and stop.id not in self.best]
        for id, win in wins.items():
            old = self.best.get(id, BestResult(0, 0))
            self.best[id] = BestResult(max(old.stars, win.stars), max(old.score, win.score))
        events: list[Event] = [
            StopUnlocked(n + 1) for n, is_open in enumerate(self.unlocked()) if is_open and not before[n]
        ]
        for stop in first_won:
            events += grants(stop.id, stop.boosters)
        if self.is_complete and not was_complete:
            events.append(CampaignCompleted())
        return events

    def state(self) -> dict[str, Any]:
        return {
            "stars": self.total_stars,
            "score": self.score,
            "won": [n + 1 for n, stop in enumerate(self.stops) if stop.id in self.best],
            "unlocked": [n + 1 for n, is_open in enumerate(self.unlocked()) if is_open],
            "complete": self.is_complete,
        }

    def persistent_state(self) -> PlainData:
        return self.full_state()
