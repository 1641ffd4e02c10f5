"""Objectives: what the player is told to do next. They watch the game, and change nothing in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, localize, tr
from ofrenda.kinds.world.items.party import ObjectiveState, Party
from ofrenda.kinds.world.model.logic_events import ObjectiveBegan, ObjectiveDone
from ofrenda.kinds.world.nodes.appearance import YELLOW, Gizmo, PaletteEntry, Route
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.palette import PLACES_GROUP
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import Fact, ProofRules
from ofrenda.kinds.world.nodes.rules import UnseenObject
from ofrenda.scene.expressions.parser import holds
from ofrenda.scene.expressions.properties import Condition
from ofrenda.scene.links import NodeRef
from ofrenda.scene.node import Change, Node
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag, Translated

OBJECTIVE_PICTURE = "props/objective"
_BEGINS, _DONE = N_("Beginning"), N_("Completion")


def _is_place(node: Node) -> bool:
    return isinstance(node, WorldObject) and not isinstance(node, UnseenObject)


class Objective(UnseenObject):
    """A task that the heads-up display and the journal show, and that the map marks."""

    summary = N_("Tells the player what to do next, and marks where on the map.")
    icon = "flag-checkered"
    is_rehearsed = True
    only_watches = True
    palette_rank = 24
    accepts: ClassVar[Mapping[str, str]] = {"begin": N_("Begin objective"), "complete": N_("Complete objective")}

    text = Translated(N_("Text"), N_("What the player is to do, in one short sentence."), "")
    target = NodeRef(N_("Target"), N_("What the map marks while it is open."), _is_place)
    optional = Flag(N_("Optional"), N_("A side quest. It is shown in play only while no other is open."), False)
    after = NodeRef(
        N_("After"), N_("It waits until that objective is done."), lambda n: isinstance(n, Objective), section=_BEGINS
    )
    when = Condition(
        N_("When"), N_("It waits until this holds. A signal connected to its Begin is waited for too."), section=_BEGINS
    )
    done_when = Condition(
        N_("Done when"), N_("It is done once this holds. Empty: a signal or its target completes it."), section=_DONE
    )
    done_at_target = Flag(
        N_("Done at target"), N_("It is done once the hero gets to its target, unlocked."), False, section=_DONE
    ).only_if(lambda objective: objective.target or objective.done_at_target)

    @property
    def words(self) -> str:
        return localize(self.text) or self.name

    @property
    def target_node(self) -> WorldObject | None:
        node = self.scene.node(self.target) if self.target else None
        return node if isinstance(node, WorldObject) else None

    def changes_for(self, key: str, value: Any) -> list[Change]:
        """Its name follows its text, so that trees and lists show what it asks."""
        changes = super().changes_for(key, value)
        return [*changes, *self.named_after(value)] if key == "text" else changes

    # In play. The party keeps its state, so that it goes on in other worlds.

    def state_in(self, party: Party) -> ObjectiveState | None:
        """None until the party has been in its world."""
        return party.objective_state(self.scene.key, self.id)

    def _set_state(self, state: ObjectiveState, level: WorldInPlay) -> None:
        world = self.scene.key
        level.party.set_objective_state(world, self.id, state)
        if state == "open":
            level.report(ObjectiveBegan(self.id, world))
        elif state == "done":
            level.report(ObjectiveDone(self.id, world))

    def begin(self, level: WorldInPlay) -> None:
        state, awaits_signal = self.state_in(level.party), self.receives("begin")
        if state is None or (state == "unsignalled" and not awaits_signal):
            self._set_state("unsignalled" if awaits_signal else "waiting", level)
        self.advance(level)

    def perform(self, action: str, level: WorldInPlay) -> None:
        state = self.state_in(level.party)
        if action == "complete" and state != "done":
            self._set_state("done", level)
        elif action == "begin" and state == "unsignalled":
            self._set_state("waiting", level)
            self.advance(level)

    def advance(self, level: WorldInPlay) -> bool:
        """Begins it or completes it, if its conditions say so. Returns whether they did."""
        party, state = level.party, self.state_in(level.party)
        is_next = not self.after or party.objective_state(self.scene.key, self.after) == "done"
        if state == "waiting" and is_next and holds(self.when, party):
            self._set_state("open", level)
        elif state == "open" and self.done_when and holds(self.done_when, party):
            self._set_state("done", level)
        else:
            return False
        return True

    def state_words(self, level: WorldInPlay) -> str:
        state = self.state_in(level.party)
        if state == "done":
            return tr("completed")
        return tr("under way") if state == "open" else tr("not begun")

    # In the editor.

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield PaletteEntry(tr(PLACES_GROUP), tr("Objective"), OBJECTIVE_PICTURE)

    def gizmo(self, project: Project) -> Gizmo:
        target = self.target_node
        routes = [Route([(self.origin, target.origin)], YELLOW, is_one_way=True)] if target else []
        return Gizmo(picture=OBJECTIVE_PICTURE, routes=routes)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not localize(self.text).strip():
            message = tr("{name} has no text. Write what the player is to do.", name=self.name)
            yield Diagnostic(message, "text", code="empty-objective")
        if self.done_at_target and not self.target:
            message = tr("{name} is done at its target, but has none. Choose one.", name=self.name)
            yield Diagnostic(message, "done_at_target", code="empty-objective")

    def add_proof_rules(self, proof: ProofRules) -> None:
        """Its target is taken to be within reach, since that has a check of its own."""
        begun, done = ("begun", self), ("done", self)
        earlier = ("done", proof.find_node(self.after)) if self.after else None
        signalled = proof.told(self, "begin") if self.receives("begin") else None
        proof.rule(begun, proof.entered(self), earlier, signalled, proof.allows(self.when))
        proof.rule(done, proof.told(self, "complete"))
        if self.done_when:
            proof.rule(done, begun, proof.allows(self.done_when))
        if self.done_at_target:
            proof.rule(done, begun)

    def proof_warnings(self, can_hold: Callable[[Fact], bool]) -> Iterator[Diagnostic]:
        earlier = self.scene.node(self.after) if self.after else None
        if earlier and can_hold(("begun", earlier)) and not can_hold(("done", earlier)):
            return  # that one has the warning
        if not can_hold(("begun", self)):
            message = tr("{name} can never begin. Check what it waits for.", name=self.name)
            yield Diagnostic(message, code="stuck-objective")
        elif not can_hold(("done", self)):
            message = tr(
                "{name} can never be done. Give it a condition that can hold, a signal or a target to get to.",
                name=self.name,
            )
            yield Diagnostic(message, code="stuck-objective")
