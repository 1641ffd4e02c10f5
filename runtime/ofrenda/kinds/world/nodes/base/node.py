"""Any node of a world: how it takes part in play, and in the proof."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import ClassVar, cast

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, Words, localize, tr
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import Fact, ProofResult, ProofRules, Reason
from ofrenda.kinds.world.nodes.rehearsal import Move, gifts_named
from ofrenda.kinds.world.nodes.world_base import WorldBase
from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.expressions.properties import Condition
from ofrenda.scene.node import Change, Node
from ofrenda.scene.project import Project


class WorldNode(Node):
    """Any node of a world."""

    root_type = "World"
    is_sensor: ClassVar[bool] = False
    """Whether its `sense` is called."""
    is_rehearsed: ClassVar[bool] = False
    """Whether the search for soft locks plays its own rules. If not, it is taken to do what it declares."""
    only_signals: ClassVar[bool] = False
    """Whether it is of no use unless a link hears it."""
    only_watches: ClassVar[bool] = False
    """Whether it changes nothing in the game, so that the search for soft locks leaves it out."""
    assumption: ClassVar[str] = ""
    """What the proof takes for granted in a game that has one."""
    step_words: ClassVar[str] = N_("Use {name}")
    """For the player's step that sets it off."""

    @property
    def world(self) -> WorldBase:
        return cast(WorldBase, self.root)

    def named_after(self, text: Words) -> list[Change]:
        """The change that gives it the beginning of `text` for a name. A prefab's node keeps the name that it has."""
        words = " ".join(localize(text).split())
        return [Change(self, "name", excerpt(words, 32))] if words and not self.inheritance else []

    def receives(self, action: str) -> bool:
        """Whether any link in its scene asks `action` of it."""

        def find_all() -> set[tuple[str, str]]:
            return {(link.target, link.action) for node in self.root.walk() for link in node.links}

        return (self.id, action) in self.scene.shared(WorldNode.receives, find_all)

    def perform(self, action: str, level: WorldInPlay) -> None:
        """Carry out one of `accepts`. In play a node never changes: what happens to it is kept by the level."""

    def begin(self, level: WorldInPlay) -> None:
        """The world has been entered, or loaded from a saved game."""

    def hero_arrived(self, level: WorldInPlay) -> None:
        """The hero has come into the world from outside, and not at a checkpoint."""

    def sense(self, level: WorldInPlay) -> bool:
        """Look at the world, at the end of each tick. Returns whether it sent a signal."""
        return False

    def time_up(self, level: WorldInPlay) -> None:
        """Its countdown in `level.progress` has run out."""

    def signal_after(self, action: str) -> str:
        """The signal that it sends when `action` changes it, if any. Loops of rules are followed through it."""
        return ""

    def state_words(self, level: WorldInPlay) -> str:
        """How it stands, to follow "it is" in a replay's report. Without any, the report lists its marks."""
        return ""

    def announcement(self) -> str:
        """What the player is told when it is triggered."""
        return ""

    def lock_words(self, project: Project) -> str:
        """What the player is told that it is, after "Opens:", by an item that it asks for. Empty: it is not named."""
        return ""

    def add_proof_rules(self, proof: ProofRules) -> None:
        """Say what it takes to use it, and to make it send each signal. Whatever is left unsaid is assumed."""

    def proof_warnings(self, can_hold: Callable[[Fact], bool]) -> Iterator[Diagnostic]:
        """What is wrong with it, given which facts can come true in the game."""
        return iter(())

    def why_stuck(self, proof: ProofResult) -> Reason:
        """Why it is never used, or never sends a signal that another node waits for."""
        return Reason(tr("never sends that signal"))

    def gifts_read(self, project: Project) -> Iterator[str]:
        """The items, variables, weapons and spells on which its own rules depend. Its links are not counted."""
        return gifts_named(*(text for key, text in self.values.items() if isinstance(self.properties[key], Condition)))

    def gifts_taken(self) -> Iterator[str]:
        return iter(())

    def moves(self, project: Project) -> Iterator[Move]:
        """What the player may do to it in the search for soft locks, besides stepping on it."""
        return iter(())

    def rehearse_arrival(self, level: WorldInPlay) -> None:
        self.hero_arrived(level)
        self.begin(level)

    def rehearse_presence(self, level: WorldInPlay) -> None:
        """The hero is in its area."""

    def rehearsed_values(self, progress: Progress, enemies: StateReader) -> Iterator[tuple[Node, str, int]]:
        """The marks and numbers that only its `moves` keep, as they stand in a real game. Those of one name add up."""
        return iter(())
