"""How a level asks for another scene, and what passes between scenes. `ofrenda.game.run` does the travelling."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ofrenda.i18n import N_
from ofrenda.rules.events import Event

PlainData = dict[str, Any]
"""What JSON can hold, with ids and no names. Once handed over, it is changed by neither side."""

Transcript = tuple[tuple[str, str], ...]
"""What has been said in a run, the latest last: for each `Said`, the key of its scene and the id of its node."""


class Departed(Event):
    """The level ends here, and play goes on in `scene`, a path within the project."""

    type = "departed"
    label = N_("Left by an exit")
    scene: str
    at: str = ""
    """Where to arrive: the id of a node, or a spot on a world's edge; empty for the scene's own start."""


class Visited(Event):
    """The level waits while `scene`, a path within the project, is played; then it is told the `VisitResult`."""

    type = "visited"
    label = N_("Level opened")
    scene: str


class VisitResult(NamedTuple):
    """How a visited level ended."""

    won: bool
    stars: int = 0
    score: int = 0


@dataclass(frozen=True)
class Arrival:
    """What a scene is given as it is entered. Its field names are keys in saved games."""

    at: str = ""
    party: PlainData = field(default_factory=dict)
    """The latest `Level.party_state`; empty for a new party."""
    memory: PlainData = field(default_factory=dict)
    """The scene's `Level.persistent_state` when it was last left; empty the first time."""
    boosters: dict[str, int] = field(default_factory=dict)
    """The stock that the player has kept from earlier levels."""
