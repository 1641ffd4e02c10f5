"""A campaign in play. It waits for the player to choose a stop, visits its level, and keeps the best results."""

import copy
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from ofrenda.i18n import tr
from ofrenda.rules.actions import Action
from ofrenda.rules.events import Event
from ofrenda.rules.level import Level, Outcome
from ofrenda.rules.travel import PlainData, Visited, VisitResult

MOST_STARS = 3


@dataclass(frozen=True)
class Visit(Action):
    verb = "visit"
    stop: int
    """Its number on the map, from 1."""

    @classmethod
    def parse(cls, arguments: str) -> Self:
        if not re.fullmatch(r"[0-9]{1,6}", arguments):
            raise ValueError(tr("A visit names a stop by its number on the map: `visit 3`."))
        return cls(int(arguments))


class VisitRefused(Event):
    type = "visit_refused"
    stop: int


class StopUnlocked(Event):
    type = "stop_unlocked"
    stop: int


class CampaignCompleted(Event):
    type = "campaign_completed"


class Stop(NamedTuple):
    id: str
    scene: str
    stars_needed: int
    optional: bool


class Best(NamedTuple):
    stars: int
    score: int


class CampaignLevel(Level):
    """It never ends, so that a player who has won every level can go back for more stars."""

    def __init__(self, stops: Sequence[Stop], memory: PlainData) -> None:
        self.stops = stops
        self.best: dict[str, Best] = {}
        """Of each stop that has been won, by its id."""
        self.visited = ""
        """The id of the stop that was chosen last."""
        self.news: list[Event] = []
        """What the last visit brought about, for a view that is made after it."""
        if memory:
            self.restore(memory)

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
        barring = (index for index, stop in enumerate(self.stops) if not stop.optional and stop.id not in self.best)
        return next(barring, len(self.stops))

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
                    self.visited = stop.id
                    return [*events, Visited(stop.scene)]
                events.append(VisitRefused(action.stop))
        return events

    def on_return(self, result: VisitResult) -> list[Event]:
        before, was_complete = self.unlocked(), self.is_complete
        if result.won:
            old = self.best.get(self.visited, Best(0, 0))
            self.best[self.visited] = Best(max(old.stars, result.stars), max(old.score, result.score))
        self.news = [StopUnlocked(n + 1) for n, is_open in enumerate(self.unlocked()) if is_open and not before[n]]
        if self.is_complete and not was_complete:
            self.news.append(CampaignCompleted())
        return self.news.copy()

    def copy(self) -> Self:
        clone = copy.copy(self)
        clone.best = self.best.copy()
        return clone

    def state(self) -> dict[str, Any]:
        return {
            "stars": self.total_stars,
            "score": self.score,
            "won": [n + 1 for n, stop in enumerate(self.stops) if stop.id in self.best],
            "unlocked": [n + 1 for n, is_open in enumerate(self.unlocked()) if is_open],
            "complete": self.is_complete,
        }

    def full_state(self) -> dict[str, Any]:
        return self.saved()

    def remembered(self) -> PlainData:
        return self.saved()

    def saved(self) -> PlainData:
        return {"best": {id: list(best) for id, best in self.best.items()}, "visited": self.visited}

    def restore(self, saved: PlainData) -> None:
        self.best = {
            id: Best(min(max(int(stars), 0), MOST_STARS), int(score)) for id, (stars, score) in saved["best"].items()
        }
        self.visited = str(saved["visited"])
