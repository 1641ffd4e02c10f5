"""What a kind of level brings to playtesting."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from ofrenda.i18n import trn
from ofrenda.rules.actions import Action
from ofrenda.rules.bots import Bot
from ofrenda.scene.project import Project
from ofrenda_editor.analysis.playtest.adjustments import (
    TRIAL_SHARE,
    Dial,
    Edit,
    Tunable,
    TuningLimits,
    goal_dial,
    nudged,
)
from ofrenda_editor.analysis.playtest.histograms import Histogram
from ofrenda_editor.analysis.playtest.results import Results

Inputs = list[tuple[int, Action]]
"""Each with its tick."""


class SeededRun(NamedTuple):
    """One run of a playtest, and the seed that decides it."""

    number: int
    seed: int


class PlaytestOptions(NamedTuple):
    """How a level is to be played."""

    bot: str = "greedy"
    limit: int = 0
    """The move limit, in a kind that has one."""
    horizon: int = 0
    """The move at which a run that has not ended is given up."""
    detailed: bool = False
    """Whether to count more than how and when runs end."""
    extra_moves: bool = False
    """Whether bots spend the level's own boosters that add moves, in a kind that has them."""
    booster: str = ""
    """One of the kind's `boosters`, which bots are lent, and use as late as they can."""


class Simulator(ABC):
    """Plays one level with one bot, many times over. Playing leaves it unchanged, so it can be used again."""

    bots: ClassVar[Mapping[str, Bot[Any, Any]]]
    has_extra_moves = False
    """Whether its levels can grant boosters that add moves."""
    caveat = ""
    """Why the figures for this level may mislead."""

    @abstractmethod
    def __init__(self, node: Any, project: Project, options: PlaytestOptions) -> None: ...

    @staticmethod
    @abstractmethod
    def move_limits(node: Any) -> tuple[int, int]:
        """The level's own limit, and a horizon that suits it."""

    @staticmethod
    @abstractmethod
    def tunables(node: Any, project: Project) -> dict[str, list[Tunable]]:
        """Under `moves`, `colors`, `goals` and `stars`; a kind leaves out those that it lacks."""

    @classmethod
    def dials(cls, node: Any, project: Project, limits: TuningLimits) -> list[Dial]:
        """What tuning turns, in this order, where the limit alone is too coarse."""
        return [goal_dial(cls.tunables(node, project).get("goals", ()), limits.goals)]

    @classmethod
    def trial_edits(cls, node: Any, project: Project) -> list[Edit]:
        """The small edits that Explain tries, besides another limit. Those that are empty are passed over."""
        tunables = cls.tunables(node, project)
        steps = [(goal, goal.value * TRIAL_SHARE) for goal in tunables.get("goals", ())]
        steps += [(colors, 1) for colors in tunables.get("colors", ())]
        return [nudged(tunable, way * step) for tunable, step in steps for way in (-1, 1)]

    @staticmethod
    def boosters(node: Any, project: Project) -> dict[str, str]:
        """The title of each booster that bots can be lent, by its id."""
        return {}

    @staticmethod
    def moves_in_words(count: int) -> str:
        """What this kind calls so many moves."""
        return trn("{n} move", "{n} moves", count)

    @abstractmethod
    def histograms(self, results: Results) -> list[Histogram]: ...

    @abstractmethod
    def play(self, runs: Iterable[SeededRun]) -> Results: ...

    @abstractmethod
    def inputs(self, run: SeededRun) -> Inputs:
        """What the bot does in that run, up to the limit."""
