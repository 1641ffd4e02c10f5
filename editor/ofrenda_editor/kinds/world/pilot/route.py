"""What the bot is to do in the worlds, as the proof tells it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ofrenda.game.run import Run
from ofrenda.kinds.world.model.obstacles import Vector


class Task(NamedTuple):
    """One thing to do with one node."""

    scene: str
    node: str
    action: str
    """That of one of the node's `moves`; or `enter`, `leave` or `pass`, for walking."""
    replies: tuple[str, ...] = ()
    """The ids of those to choose, in the talk that it begins."""
    ends_in: Callable[[Vector], bool] | None = None
    """Whether a point is where the hero should be by its end."""
    is_optional: bool = False
    """Whether the ending can be reached just as well without it."""


@dataclass
class Stakes:
    """What the bot must not disturb on its own."""

    delicate: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By scene: the ids of the nodes on which a route depends."""
    untouched: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By scene: the ids of the spawns whose enemies it must run past, as their deaths would change the route."""
    is_spare: Callable[[str], bool] = lambda gift: True
    """Whether no route depends on a gift, which is given as its text."""


class Route(NamedTuple):
    """Tasks, in order."""

    tasks: Sequence[Task]
    stakes: Stakes
    first_replies: tuple[str, ...] = ()
    """For a talk with which the game begins."""
    afresh: Callable[[Run], Sequence[Task] | None] = lambda run: None
    """The tasks from where a run now is, for when it has gone otherwise than the proof assumed; None for no others."""
