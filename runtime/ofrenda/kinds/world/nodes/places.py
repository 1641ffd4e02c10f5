"""Triggers, exits and altars: the nodes that make something happen elsewhere."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import Area, Interactable, RequiredObject, WorldObject, special_item
from ofrenda.kinds.world.nodes.objects import PlayerStart, item_list
from ofrenda.kinds.world.nodes.scenery import Marker
from ofrenda.rules.events import Won
from ofrenda.rules.travel import Departed, Visited
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.properties import Flag, Integer, Text, Translated
from ofrenda.scene.references import FilePath
from ofrenda.scene.scene import SCENE_SUFFIX, Scene, scene_of
from ofrenda.scene.storage import resolve

if TYPE_CHECKING:
    from ofrenda.kinds.world.rules.level import WorldLevel


class ArrivalId(Text):
    """The id of a node in the scene that its exit leads to."""


class Trigger(Area, Interactable):
    summary = N_("An unseen area that sends a signal when the hero steps in.")
    icon = "vector-square"
    is_unseen = True
    emits: ClassVar[Mapping[str, str]] = {"entered": N_("Entered"), "left": N_("Walked out")}

    requires = special_item(N_("Requires"), N_("It ignores a party that lacks this item."))
    once = Flag(N_("Once"), N_("Whether it works only the first time."), True)
    message = Translated(N_("Message"), N_("Shown to the player who steps in."), "")

    @property
    def needs(self) -> str:
        return self.requires

    def stepped_on(self, level: WorldLevel) -> None:
        if level.party.passes(self.requires) and not (self.once and level.progress.get(self, "entered")):
            level.progress.set(self, "entered", True)
            level.progress.set(self, "occupied", True)
            level.report(events.Triggered(self.id))
            level.emit(self, "entered")

    def stepped_off(self, level: WorldLevel) -> None:
        if level.mark(self, "occupied", False):
            level.emit(self, "left")

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not self.links and not self.message:
            yield Diagnostic(tr("{name} does nothing. Connect a signal, or write a message.", name=self.name))


class Doorway(RequiredObject):
    """A feature that leads to another scene."""

    requires = special_item(N_("Requires"), N_("The item that opens it. The party keeps it."))

    @property
    def needs(self) -> str:
        return self.requires

    @property
    def destination(self) -> str:
        """The path, within the project, of the scene that it leads to; or nothing."""
        reference = self.values.get("to", "")
        return (reference and resolve(self.scene.path, reference)) or ""

    def target(self, project: Project) -> Scene | None:
        return scene_of(self) if self.destination == self.scene.path else scene_at(self.destination, project)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if (target := self.target(project)) and target.is_prefab:
            yield Diagnostic(
                tr("{name} leads to a prefab, which cannot be played. Choose a level.", name=self.name), "to", "error"
            )


class Exit(Area, Doorway):
    summary = N_("Takes the party that steps on it to another scene, or ends the level.")
    icon = "exit-run"

    to = FilePath(N_("Leads to"), N_("The scene beyond. With none, stepping on it wins the level."), SCENE_SUFFIX)
    arrival = ArrivalId(N_("Arrival"), N_("The exit or marker there at which the hero appears; else the start."), "")
    message = Translated(N_("Last words"), N_("What the end screen says, if this exit wins."), "")

    def stepped_on(self, level: WorldLevel) -> None:
        if not level.party.passes(self.requires):
            level.report(events.ExitLocked(self.id, self.requires))
        elif self.to:
            level.travel(Departed(self.destination, self.arrival))
        else:
            level.travel(Won())

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if self.arrival and (target := self.target(project)):
            there = target.node(self.arrival)
            if not (isinstance(there, WorldObject) and is_arrival(there)):
                message = tr(
                    "`{file}` has no exit or marker `{id}`. "
                    "Choose another arrival, or save that scene if it is new there.",
                    file=self.to,
                    id=excerpt(self.arrival),
                )
                yield Diagnostic(message, "arrival", "error")
            elif misplaced := there.misplacement(project):
                yield Diagnostic(tr("The hero cannot arrive there: {cause}", cause=misplaced), "arrival", "error")


def is_arrival(node: Node) -> bool:
    return isinstance(node, Exit | Marker | PlayerStart)


class Altar(Doorway):
    summary = N_("Opens a board or a bubble field, and gives a reward for winning it.")
    icon = "candelabra-fire"
    emits: ClassVar[Mapping[str, str]] = {"won": N_("Won")}
    verb = N_("Make an offering")

    to = FilePath(N_("Level"), N_("The board or bubble field that it opens."), SCENE_SUFFIX)
    reward = item_list(N_("Reward"), N_("The items that the first win gives."))
    experience = Integer(N_("Experience"), N_("What the first win gives the party."), 0, 0, 1_000_000)

    def is_won(self, progress: Progress) -> bool:
        return progress.get(self, "given")

    def responds(self, level: WorldLevel) -> bool:
        return bool(self.to)

    def interact(self, level: WorldLevel) -> None:
        if not level.party.passes(self.requires):
            level.report(events.AltarLocked(self.id, self.requires))
        elif self.is_won(level.progress) and level.progress.still_holds(self, self.reward):
            level.give(self, self.reward)
        else:
            level.visiting = self.id
            level.travel(Visited(self.destination))

    def win(self, level: WorldLevel) -> None:
        if not self.is_won(level.progress):
            level.party.experience += self.experience
            level.report(events.AltarWon(self.id))
            level.give(self, self.reward)
            level.emit(self, "won")

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not self.to:
            yield Diagnostic(tr("{name} opens no level. Choose a board or a bubble field.", name=self.name), "to")
        elif (target := self.target(project)) and isinstance(target.root, type(self.world)):
            message = tr(
                "{name} cannot open a world. Choose a board or a bubble field, or use an Exit.", name=self.name
            )
            yield Diagnostic(message, "to", "error")
