"""A kind of level is a plug: a root node that starts a `Level`, which turns inputs into events."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Literal, Self

from ofrenda.i18n import N_, localize
from ofrenda.rules.actions import Action
from ofrenda.rules.events import Event
from ofrenda.scene.node import Change, Node
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Translated

TICKS_PER_SECOND = 60
RULES_VERSION = 1

Outcome = Literal["playing", "won", "lost"]


def to_ticks(seconds: float) -> int:
    return max(1, round(seconds * TICKS_PER_SECOND))


class Level(ABC):
    """A level in play. It is a function of its files, its seed and its inputs, and of nothing else."""

    @property
    @abstractmethod
    def outcome(self) -> Outcome: ...

    @property
    def loss_message(self) -> str:
        """Why the level was lost, for the player."""
        return ""

    @property
    def is_busy(self) -> bool:
        """Whether an input has begun something that takes more ticks to finish."""
        return False

    @abstractmethod
    def tick(self, inputs: Sequence[Action]) -> list[Event]: ...

    @abstractmethod
    def copy(self) -> Self:
        """A level that plays on from here exactly as this one would."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """What `ofrenda replay` reports, and a replay's `[expect]` may name."""

    @abstractmethod
    def whole_state(self) -> dict[str, Any]:
        """Everything that play changes and later play depends on, with no names and no art."""

    def hash(self) -> str:
        text = json.dumps(_without_defaults(self.whole_state()), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def _without_defaults(value: Any) -> Any:
    """Zero, false and empty fields are left out, so that a new field changes no old hash."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := _without_defaults(item))}
    if isinstance(value, list | tuple):
        return [_without_defaults(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


class LevelNode(Node, ABC):
    """The root of a scene that can be played."""

    only_root = True
    kind_name: ClassVar[str]
    actions: ClassVar[tuple[type[Action], ...]]
    extent_limits: ClassVar[tuple[int, int]]
    """The fewest and the most cells along a side."""
    extent_key: ClassVar[str] = ""
    """The property, if any, that stores the extent, and that only `resized` may change."""

    title = Translated(N_("Title"), N_("What the player sees as the level's name."), "")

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

    @abstractmethod
    def describe(self, project: Project) -> dict[str, Any]:
        """What `ofrenda inspect` reports that is this kind's own."""

    @abstractmethod
    def describe_in_words(self, project: Project) -> list[str]: ...
