"""The bases of every kind of level: a root node that starts a `Level`, which turns inputs into events."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal, Self

from ofrenda.i18n import N_, localize
from ofrenda.rules.actions import Action
from ofrenda.rules.events import Event, Won
from ofrenda.rules.hashing import state_hash
from ofrenda.rules.state import Stateful
from ofrenda.rules.state_reader import StateReader
from ofrenda.rules.travel import Arrival, PlainData, VisitResult
from ofrenda.scene.coverage import ENTERED, CoveragePoint
from ofrenda.scene.node import Change, Node
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Integer, ListOf, Text, Translated

TICKS_PER_SECOND = 60
RULES_VERSION = 2
"""Raised by each correction that changes play; docs/compatibility.md lists them."""

Outcome = Literal["playing", "won", "lost"]

STATUSES = {"draft": N_("Draft"), "review": N_("In review"), "rework": N_("Rework"), "done": N_("Finished")}
_PLANNING = N_("Planning")


def to_ticks(seconds: float) -> int:
    return max(1, round(seconds * TICKS_PER_SECOND))


def format_ticks(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


class Level(Stateful, ABC):
    """A level in play. It is a function of its files, its seed and its inputs, and of nothing else.

    It declares what play changes with `state_field`; see `ofrenda.rules.state`.
    """

    saves_state: ClassVar[bool] = False
    """Whether a saved game holds its `full_state`. Otherwise it holds the inputs, and plays them again to load."""
    opening_events: Sequence[Event] = ()
    """What happened as it was entered, which no tick reports."""

    @property
    @abstractmethod
    def outcome(self) -> Outcome: ...

    @property
    def is_complete(self) -> bool:
        """Whether the player has reached its end. A level that can be played on after that is never won."""
        return self.outcome == "won"

    @property
    def hero_cell(self) -> tuple[int, int] | None:
        """Where the player stands, within the `extent` of a level that is walked in."""
        return None

    @property
    def loss_message(self) -> str:
        """Why the level was lost, for the player."""
        return ""

    @property
    def win_message(self) -> str:
        """The designer's message to a player who has won, if there is one."""
        return ""

    @property
    def score(self) -> int:
        return 0

    @property
    def stars(self) -> int:
        """From 0 to 3. A kind of level that does not grade its wins gives them all."""
        return 3 if self.outcome == "won" else 0

    @property
    def is_busy(self) -> bool:
        """Whether an input has begun something that takes more ticks to finish."""
        return False

    @abstractmethod
    def tick(self, inputs: Sequence[Action]) -> list[Event]: ...

    def state(self) -> dict[str, Any]:
        """What `ofrenda replay` reports, and a replay's `[expect]` may name. It is the same in every language.

        It is the fields that are declared with `summary`, or all of them if none is.
        """
        return self.summary() or self.full_state()

    def node_state_words(self, id: str) -> str:
        """How the node with that id stands, such as "opened", in the reader's language. Empty if it has no words."""
        return ""

    def hash(self) -> str:
        return state_hash(self.full_state())

    # A level that is part of a longer game overrides what follows; see `ofrenda.rules.travel`.

    def party_state(self) -> PlainData | None:
        """The party, to be handed to the next scene. None if this level has no use for one."""
        return None

    def persistent_state(self) -> PlainData:
        """What this scene gets back, as `Arrival.memory`, when it is entered again."""
        return {}

    def on_return(self, result: VisitResult) -> list[Event]:
        """Take the result of the visit that this level asked for."""
        return []

    def count_wins(self, win_at: Callable[[str], VisitResult | None]) -> list[Event]:
        """Take what has been won elsewhere in the run, which `win_at` gives for the path of a level."""
        return []

    def retry_arrival(self) -> Arrival | None:
        """How a retry enters the scene; None for just as it was last entered."""
        return None

    def load_state(self, saved: PlainData) -> None:
        """Turn a level that has just been entered into the one whose `full_state` was saved.

        Its files may have been edited since. If it raises, the scene begins anew with the party as it was saved.
        """
        self.load_fields(StateReader(saved))


class LevelNode(Node, ABC):
    """The root of a scene that can be played."""

    only_root = True
    coverage: ClassVar[tuple[CoveragePoint, ...]] = (CoveragePoint(N_("Levels played"), (ENTERED,), field=""),)
    kind_name: ClassVar[str]
    actions: ClassVar[tuple[type[Action], ...]]
    extent_limits: ClassVar[tuple[int, int]]
    """The fewest and the most cells along a side."""
    extent_key: ClassVar[str] = ""
    """The property, if any, that stores the extent, and that only `resized` may change."""

    is_hub: ClassVar[bool] = False
    """Whether it only leads to other levels, so that there is nothing in it to start again."""

    title = Translated(N_("Title"), N_("What the player sees as the level's name."), "")

    @classmethod
    def type_label(cls) -> str:
        return cls.kind_name

    @property
    def display_title(self) -> str:
        return localize(self.title) or self.name

    @classmethod
    @abstractmethod
    def starter(cls) -> Self:
        """What a new scene of this kind holds."""

    @property
    @abstractmethod
    def extent(self) -> tuple[int, int]:
        """Cells across and down."""

    @abstractmethod
    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        """The changes that give the level a new size, with its present cell (`left`, `top`) as the corner."""

    @abstractmethod
    def start(self, project: Project, seed: int) -> Level:
        """Begin play. The scene must be free of errors."""

    def enter(self, project: Project, seed: int, arrival: Arrival) -> Level:
        """Begin play as part of a run. With an empty `arrival`, it is the same as `start`."""
        return self.start(project, seed)

    @abstractmethod
    def describe(self, project: Project) -> dict[str, Any]:
        """What `ofrenda inspect` reports that is this kind's own."""

    @abstractmethod
    def describe_in_words(self, project: Project) -> list[str]: ...


class RatedLevelNode(LevelNode, ABC):
    """The root of a level that bots can play, and that so has a win rate."""

    coverage = (*LevelNode.coverage, CoveragePoint(N_("Levels won"), (Won.type,), field=""))

    target_win_rate = Integer(
        N_("Target win rate"),
        N_("How often it should be won, for Tune and the difficulty curve. 0: as the project's curve says."),
        0,
        0,
        100,
        N_("The project's"),
        unit="%",
        section=N_("Difficulty"),
    )
    status = Choice(N_("Status"), N_("How far the work on it has come."), "draft", STATUSES, section=_PLANNING)
    tags = ListOf(
        Text(N_("Tags"), N_("Words to find it by, in Playtest's table."), "", section=_PLANNING), merged_by="entry"
    )
    notes = Text(N_("Notes"), N_("For its designers. The game does not show them."), "", section=_PLANNING)

    planning_keys: ClassVar[tuple[str, ...]] = ("target_win_rate", "status", "tags", "notes")
    """The properties that play never reads."""
    lenient_properties = ("status", "tags", "notes")
