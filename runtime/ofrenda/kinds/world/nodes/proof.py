"""The words in which a node says what it means to the progression proof. The editor does the proving."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from ofrenda.scene.link_checks import require_action, require_signal
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project

Fact = tuple[Hashable, ...]
"""Something that may come true in a game, and then stays true. It begins with its kind."""

NEVER: Fact = ("never",)


class Facts(ABC):
    """Names the facts that the proof reasons about."""

    project: Project

    def entered(self, node: Node) -> Fact:
        """The party gets into the node's scene."""
        return "in", node.scene.path

    def present(self, node: Node) -> Fact:
        return "present", node

    def near(self, node: Node) -> Fact:
        """The hero gets to where the node can be used."""
        return "near", node

    def strikes(self, node: Node, means: str) -> Fact:
        """The hero gets to where one of the node's `blows` would reach it."""
        return "strikes", node, means

    def used(self, node: Node) -> Fact:
        """It is opened, taken, stepped on, talked to, said or chosen."""
        return "used", node

    def gone(self, node: Node) -> Fact:
        """It no longer bars the way."""
        return "gone", node

    def sends(self, node: Node, signal: str) -> Fact:
        require_signal(node, signal)
        return "sends", node, signal

    def told(self, node: Node, action: str) -> Fact:
        """A link asks that action of it."""
        require_action(node, action)
        return "told", node, action

    @abstractmethod
    def has(self, item: str) -> Fact | None:
        """The party holds that special item, weapon or spell. None, which is no condition, for any other text."""

    @abstractmethod
    def allows(self, condition: str) -> Fact | None:
        """That condition may hold at some time. None for an empty one, or one with a mistake."""

    @abstractmethod
    def is_winnable(self, path: str) -> bool:
        """Whether the level in that scene can be won at all."""


class ProofRules(Facts):
    """Takes the rules that a node adds to the proof."""

    @abstractmethod
    def rule(self, fact: Fact, *conditions: Fact | None, cost: int = 0) -> None:
        """`fact` comes true once all of `conditions` have. With a `cost`, what follows counts as a later area."""

    @abstractmethod
    def give(self, node: Node, items: Iterable[str], *conditions: Fact | None) -> None:
        """The party gets `items`, which may be any gifts, from `node`. A variable among them changes in any way."""

    @abstractmethod
    def lead_to(self, node: Node, path: str, arrival: str, condition: Fact) -> None:
        """`node` takes the party to another scene, and there to the node whose id is `arrival`."""

    @abstractmethod
    def end_at(self, node: Node) -> None:
        """Once `node` is used, the game is won, or has left its worlds for good."""

    @abstractmethod
    def walks_to(self, node: Node) -> list[Fact]:
        """Any one of these means that the hero can walk to where `node` stands."""

    @abstractmethod
    def find_node(self, id: str) -> Node | None:
        """In the scene whose rules are being added."""


class Reason(NamedTuple):
    """Why a node never does its part."""

    words: str
    """They go on from the node's name: "needs Gold key"."""
    cause: Node | str | None = None
    """What stands in the way in its turn: a node, a gift's text, or nothing more."""


class ProofResult(Facts):
    """A finished proof, as a node sees it when it is asked to explain itself."""

    @abstractmethod
    def holds(self, fact: Fact) -> bool: ...

    @abstractmethod
    def title(self, node: Node) -> str:
        """The node's name, after that of its scene."""

    @abstractmethod
    def is_far(self, node: Node) -> bool:
        """Whether the hero should get to it, and never does."""

    @abstractmethod
    def still_bars(self, node: Node) -> bool:
        """Whether it is a barrier that could give way, and never does."""

    @abstractmethod
    def why_far(self, node: Node) -> Reason: ...

    @abstractmethod
    def waits_for(self, node: Node, action: str) -> Reason: ...

    @abstractmethod
    def lacks(self, item: str) -> Reason | None:
        """None if the party can get it."""

    @abstractmethod
    def unmet(self, condition: str) -> Reason | None:
        """None if the condition may hold."""
