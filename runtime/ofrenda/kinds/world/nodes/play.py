"""What a node may ask of the level in which it is played."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.rules.events import Event
from ofrenda.scene.node import Node


class WorldInPlay(Protocol):
    """A world that is being played, as its nodes see it. `WorldLevel` is one, and so is the proof's stand-in."""

    visiting: str
    """The id of the node whose level is being played."""

    @property
    def nodes(self) -> Mapping[str, Node]: ...

    @property
    def party(self) -> Party: ...

    @property
    def progress(self) -> Progress: ...

    @property
    def hero_position(self) -> Vector: ...

    @property
    def hero_heading(self) -> Vector:
        """The way that the player steers, in whole steps; (0, 0) at rest."""

    def report(self, *happened: Event) -> None: ...

    def emit(self, node: Node, signal: str) -> None: ...

    def has_sent(self, node: Node, signal: str) -> bool:
        """In this tick. Sending it again would do nothing."""

    def carry_out_links(self) -> None:
        """Those of the signals sent so far, which would else wait for the end of the tick."""

    def set_variable(self, id: str, value: float) -> None: ...

    def mark(self, node: Any, mark: str, value: bool, at_first: bool = False, /) -> bool:
        """Set a mark of an `Interactable`. False if it was so already."""

    def give(self, node: Node, items: Sequence[str]) -> None: ...

    def move(self, node: Any, across: int, down: int, /) -> None:
        """Put a movable `Interactable` that many tiles from its place in the scene."""

    def is_underfoot(self, node: Any, /) -> bool:
        """Whether the hero stands on it."""

    def is_under_block(self, node: Any, /) -> bool:
        """Whether a movable object covers its centre."""

    def hurt_hero(self, damage: int, knockback: float) -> None:
        """Unless a recent hit still protects the hero."""

    def travel(self, event: Event) -> None: ...

    def begin_talk(self, character: Any) -> None: ...

    def start_spawn(self, spawn: Any) -> None: ...
