"""What a number of runs came to. It holds counts, so its size does not grow with them unless they are itemised."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal, NamedTuple, Self

from ofrenda.i18n import N_, tr
from ofrenda.scene.grids import Cell

Measure = Literal["won_at", "ending", "fault", "score", "shuffles", "made", "fired", "missed", "seconds", "gems"]
"""`won_at` is the move that won, be it past the limit. The others are taken at the limit; `score` only from wins."""

Z_95 = 1.959964
_GRADES = (
    (0.7, "easy", N_("Easy")),
    (0.45, "medium", N_("Medium")),
    (0.2, "hard", N_("Hard")),
    (0.0, "very_hard", N_("Very hard")),
)


class Bar(NamedTuple):
    """How many times a value was measured, and one run that shows it."""

    total: int
    example: int
    """The first run that counts towards it."""

    def joined(self, other: "Bar | None") -> "Bar":
        return Bar(self.total + other.total, min(self.example, other.example)) if other else self


class Estimate(NamedTuple):
    """A win rate, measured over a number of runs."""

    wins: int
    runs: int

    @property
    def rate(self) -> float:
        return self.wins / self.runs if self.runs else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95 % interval, which holds near 0 and 1 too."""
        wins, runs = self
        if not runs:
            return 0.0, 1.0
        middle = wins + Z_95**2 / 2
        whole = runs + Z_95**2
        half = Z_95 * math.sqrt(wins * (runs - wins) / runs + Z_95**2 / 4)
        low = (middle - half) / whole if wins else 0.0
        high = (middle + half) / whole if wins < runs else 1.0
        return low, high

    @property
    def grade(self) -> int:
        """From 0, easy, to 3, very hard."""
        return next(grade for grade, (least, *_) in enumerate(_GRADES) if self.rate >= least)

    @property
    def difficulty(self) -> str:
        return tr(_GRADES[self.grade][2])

    @property
    def difficulty_id(self) -> str:
        """For programs, in any language."""
        return _GRADES[self.grade][1]

    @property
    def interval_text(self) -> str:
        low, high = map(percent, self.interval)
        return f"{low.removesuffix(' %')}–{high}"

    @property
    def rate_text(self) -> str:
        """With its interval, as in `62 % (59–65 %)`."""
        return f"{percent(self.rate)} ({self.interval_text})"


@dataclass
class Results:
    """The counts from a number of runs.

    Adding results gives the same sum in any order, which is why the number of jobs changes nothing.
    """

    runs: int = 0
    moves_played: int = 0
    bars: dict[Measure, dict[Any, Bar]] = field(default_factory=dict)
    cleared: Counter[Cell] = field(default_factory=Counter)
    """How often each cell was cleared."""
    standing: Counter[Cell] = field(default_factory=Counter)
    """In how many lost runs each goal cell was left."""
    won_in: dict[int, int] = field(default_factory=dict)
    """Only for an itemised job: the move that won each run that was won, by the run's number."""

    def note(self, measure: Measure, value: int | str, run: int, times: int = 1) -> None:
        bars = self.bars.setdefault(measure, {})
        total, example = bars.get(value) or (0, run)
        bars[value] = Bar(total + times, min(example, run))

    def add(self, other: "Results") -> None:
        self.runs += other.runs
        self.moves_played += other.moves_played
        self.cleared.update(other.cleared)
        self.standing.update(other.standing)
        self.won_in.update(other.won_in)
        for measure, bars in other.bars.items():
            for value, bar in bars.items():
                self.note(measure, value, bar.example, bar.total)

    def of(self, measure: Measure) -> dict[Any, Bar]:
        return dict(sorted(self.bars.get(measure, {}).items()))

    def ended(self, *endings: str) -> int:
        return sum(bar.total for ending, bar in self.of("ending").items() if ending in endings)

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.ended("won"), self.runs)

    def curve(self, horizon: int) -> list[Estimate]:
        """The estimate for each move limit from 0 to `horizon`."""
        won = self.bars.get("won_at", {})
        wins = accumulate(won[move].total if move in won else 0 for move in range(horizon + 1))
        return [Estimate(total, self.runs) for total in wins]

    def to_json(self) -> dict[str, Any]:
        return {
            "runs": self.runs,
            "moves_played": self.moves_played,
            "bars": [[measure, value, *bar] for measure, bars in self.bars.items() for value, bar in bars.items()],
            "cleared": [[*cell, total] for cell, total in self.cleared.items()],
            "standing": [[*cell, total] for cell, total in self.standing.items()],
            "won_in": list(self.won_in.items()),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        results = cls(int(data["runs"]), int(data["moves_played"]))
        for measure, value, total, example in data["bars"]:
            results.note(measure, value, int(example), int(total))
        results.cleared.update({(int(x), int(y)): int(total) for x, y, total in data["cleared"]})
        results.standing.update({(int(x), int(y)): int(total) for x, y, total in data["standing"]})
        results.won_in = {int(run): int(move) for run, move in data["won_in"]}
        return results


def rounded_down(number: int, digits: int) -> int:
    """`number` cut to so many significant digits."""
    unit: int = 10 ** max(len(str(number)) - digits, 0)
    return number // unit * unit


def percent(share: float) -> str:
    """Only never is 0 % and only always is 100 %."""
    nearest = round(share * 100)
    if nearest in (0, 100) and 0 < share < 1:
        return f"{min(max(share * 100, 0.1), 99.9):.1f} %"
    return f"{nearest} %"
