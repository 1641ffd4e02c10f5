"""What a node offers to the search for soft locks, which plays the nodes' own rules with no hero and no clock."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, Protocol

from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.variables import VARIABLES
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.scene.expressions.parser import parsed_or_none
from ofrenda.scene.expressions.tree import Call, Expression, Name


class WorldInRehearsal(WorldInPlay, Protocol):
    """A world as the search plays it. Every level that it opens is won, if it can be."""

    def is_barred_by(self, node: Any, /) -> bool:
        """Whether an `Interactable` of any world is in the way."""


class Move(NamedTuple):
    """Something that the player may do. Where it is not possible, `play` changes nothing."""

    action: str
    """For programs, such as `use`."""
    words: str
    play: Callable[[WorldInRehearsal], None]
    where: Literal["near", "on", "at", "around", "anywhere"] = "near"
    """The hero is in reach of the node; in its area; where it stands; on the open ground round it; or in its world."""
    means: str = ""
    """The weapon or the spell whose reach counts, as a gift's text."""


class Blow(NamedTuple):
    """How far ahead, and how wide, a weapon or a spell strikes. Both are in tiles."""

    reach: float
    width: float


def gifts_in(expression: Expression) -> Iterator[str]:
    """The variables and the items on which it depends."""
    for part in expression.walk():
        if isinstance(part, Name):
            yield str(Gift(VARIABLES, part.name))
        elif isinstance(part, Call):
            yield part.argument


def gifts_named(*texts: str) -> Iterator[str]:
    """As `gifts_in`, for expressions as they are written. One with a mistake names none."""
    for expression in filter(None, map(parsed_or_none, texts)):
        yield from gifts_in(expression)
