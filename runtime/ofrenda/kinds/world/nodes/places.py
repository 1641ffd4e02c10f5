"""Triggers, exits and altars: the nodes that make something happen elsewhere."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, localize, tr
from ofrenda.kinds.world.items.gifts import gift_list
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import (
    BLUE,
    EXIT_PICTURE,
    GREEN,
    SIGNAL_PICTURE,
    Gizmo,
    MapMark,
    PaletteEntry,
)
from ofrenda.kinds.world.nodes.base import Area, Interactable, LockableObject, WorldObject, special_item
from ofrenda.kinds.world.nodes.palette import PLACES_GROUP
from ofrenda.kinds.world.nodes.pictured import Pictured, PicturedArea, in_state, prop_look
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import NEVER, Fact, Facts, ProofResult, ProofRules, Reason
from ofrenda.kinds.world.nodes.world_base import WorldBase
from ofrenda.rules.boosters import booster_counts, grants
from ofrenda.rules.events import Won
from ofrenda.rules.level import LevelNode
from ofrenda.rules.travel import Departed, Visited
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.expressions.properties import Condition
from ofrenda.scene.node import is_generated
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.properties import Flag, Integer, Text, Translated
from ofrenda.scene.references import FilePath
from ofrenda.scene.scene import SCENE_SUFFIX, Scene, scene_of, scene_stem
from ofrenda.scene.storage import resolve


class ArrivalId(Text):
    """The id of a node in the scene that its exit leads to."""


class Trigger(Area, Interactable):
    """An unseen area that sends signals as the hero steps in and out."""

    summary = N_("An unseen area that sends a signal when the hero steps in.")
    icon = "vector-square"
    is_rehearsed = True
    step_words = N_("Step on {name}")
    palette_rank = 23
    is_unseen = True
    coverage = (CoveragePoint(N_("Triggers set off"), (events.Triggered.type,)),)
    emits: ClassVar[Mapping[str, str]] = {"entered": N_("Entered"), "left": N_("Walked out")}

    requires = special_item(N_("Requires"), N_("It ignores a party that lacks this item."))
    when = Condition(N_("When"), N_("It ignores the hero unless this holds. Empty: always."))
    once = Flag(N_("Once"), N_("Whether it works only the first time."), True)
    message = Translated(N_("Message"), N_("Shown to the player who steps in."), "")

    @property
    def needs(self) -> str:
        return self.requires

    @property
    def condition(self) -> str:
        return self.when

    def stepped_on(self, level: WorldInPlay) -> None:
        if self.is_unlocked(level.party) and not (self.once and level.progress.get(self, "entered")):
            level.progress.set(self, "entered", True)
            level.progress.set(self, "occupied", True)
            level.report(events.Triggered(self.id))
            level.emit(self, "entered")

    def stepped_off(self, level: WorldInPlay) -> None:
        if level.mark(self, "occupied", False):
            level.emit(self, "left")

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not self.links and not self.message:
            yield Diagnostic(
                tr("{name} does nothing. Connect a signal, or write a message.", name=self.name), code="idle-trigger"
            )

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield PaletteEntry(tr(PLACES_GROUP), tr("Trigger"), SIGNAL_PICTURE)

    def gizmo(self, project: Project) -> Gizmo:
        return Gizmo(area_color=BLUE)

    def announcement(self) -> str:
        return localize(self.message)


class Doorway(LockableObject):
    """An object that leads to another scene."""

    is_essential = True

    requires = special_item(N_("Requires"), N_("The item that opens it. The party keeps it."))

    @property
    def needs(self) -> str:
        return self.requires

    @property
    def destination(self) -> str:
        reference = self.values.get("to", "")
        return (reference and resolve(self.scene.path, reference)) or ""

    def target(self, project: Project) -> Scene | None:
        return scene_of(self) if self.destination == self.scene.path else scene_at(self.destination, project)

    def target_title(self, project: Project) -> str:
        """Empty if the scene that it leads to has none."""
        scene = self.target(project)
        return localize(scene.root.title) if scene and isinstance(scene.root, LevelNode) else ""

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if (target := self.target(project)) and target.is_prefab:
            yield Diagnostic(
                tr("{name} leads to a prefab, which cannot be played. Choose a level.", name=self.name),
                "to",
                "error",
                code="wrong-destination",
            )

    def gizmo(self, project: Project) -> Gizmo:
        path = self.destination
        return Gizmo(f"→ {excerpt(scene_stem(path), 20)}" if path else "")


class Exit(PicturedArea, Doorway):
    """An area that takes the party to another scene, or wins the level."""

    summary = N_("Takes the party that steps on it to another scene, or ends the level.")
    coverage = (CoveragePoint(N_("Exits taken"), (Departed.type, Won.type)),)
    icon = "exit-run"
    is_rehearsed = True
    step_words = N_("Go through {name}")
    is_flat = True
    is_entrance = True
    arrival_rank = 0
    palette_rank = 21

    to = FilePath(
        N_("Leads to"), N_("The scene beyond. With none, stepping on it wins the level."), SCENE_SUFFIX
    ).if_empty(N_("Wins the level"))
    arrival = ArrivalId(
        N_("Arrival"), N_("The exit or marker there at which the hero appears; else the start."), ""
    ).only_if(lambda exit: exit.to)
    message = Translated(N_("Last words"), N_("What the end screen says, if this exit wins."), "").only_if(
        lambda exit: not exit.to
    )
    look = prop_look("exit")

    def stepped_on(self, level: WorldInPlay) -> None:
        if self.check_needs(level, events.ExitLocked):
            level.travel(Departed(self.destination, self.arrival) if self.to else Won())

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if self.arrival and (target := self.target(project)):
            there = target.node(self.arrival)
            if not there and is_generated(self.arrival):
                message = tr(
                    "The exit or marker at which it arrives has been deleted from `{file}`. Choose another arrival.",
                    file=self.to,
                )
                yield Diagnostic(message, "arrival", "error", code="bad-arrival", deleted_node=self.arrival)
            elif not (isinstance(there, WorldObject) and there.arrival_rank is not None):
                message = tr(
                    "`{file}` has no exit or marker `{id}`. Choose another arrival.",
                    file=self.to,
                    id=excerpt(there.name if there else self.arrival),
                )
                yield Diagnostic(message, "arrival", "error", code="bad-arrival")
            elif misplaced := there.misplacement(project):
                yield Diagnostic(
                    tr("The hero cannot arrive there: {cause}", cause=misplaced), "arrival", "error", code="bad-arrival"
                )

    @property
    def takes_hero_away(self) -> bool:
        """A party that lacks its key walks across it, and so may a quick hero if it is very narrow."""
        left, top, right, bottom = self.box
        return self.present and not self.is_lockable and min(right - left, bottom - top) >= self.world.tile_size / 2

    def ending(self, level: WorldInPlay) -> str | None:
        return localize(self.message) if not self.to and self.is_unlocked(level.party) else None

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield PaletteEntry(tr(PLACES_GROUP), tr("Way out"), "props/exit")

    def picture(self, progress: Progress) -> str:
        return self.look

    def map_mark(self, progress: Progress, project: Project) -> MapMark:
        return MapMark(tr("Way out"), EXIT_PICTURE, self.target_title(project))

    def lock_words(self, project: Project) -> str:
        if title := self.target_title(project):
            return tr("the way to {world}", world=title)
        return tr("a way out of {world}", world=self.world.display_title)

    def gizmo(self, project: Project) -> Gizmo:
        return Gizmo(super().gizmo(project).caption or tr("The end"), area_color=GREEN, picture="")

    def add_proof_rules(self, proof: ProofRules) -> None:
        proof.lead_to(self, self.destination, self.arrival, proof.used(self))
        if not ((target := self.to and self.target(proof.project)) and isinstance(target.root, WorldBase)):
            proof.end_at(self)

    def why_refused(self, proof: ProofResult) -> Reason | None:
        if proof.still_bars(self):
            return proof.lacks(self.needs) or Reason(tr("takes away whoever steps on it"))
        return super().why_refused(proof)


class Altar(Doorway, Pictured):
    """An object that opens a board or a bubble field, and rewards a win."""

    summary = N_("Opens a board or a bubble field, and gives a reward for winning it.")
    icon = "candelabra-fire"
    is_rehearsed = True
    is_prize = True
    step_words = N_("Win the level at {name}")
    assumption = N_("Every level at an altar can be won, unless it is a board with no goal.")
    palette_rank = 22
    coverage = (CoveragePoint(N_("Altars won"), (events.AltarWon.type,)),)
    emits: ClassVar[Mapping[str, str]] = {"won": N_("Won")}
    verb = N_("Make an offering")

    to = FilePath(N_("Level"), N_("The board or bubble field that it opens."), SCENE_SUFFIX)
    reward = gift_list(N_("Reward"), N_("The items that the first win gives."))
    boosters = booster_counts(N_("What the first win gives, to keep for any board."))
    experience = Integer(N_("Experience"), N_("What the first win gives the party."), 0, 0, 1_000_000)
    look = prop_look("altar")
    won_look = prop_look(
        "altar",
        N_("Look when won"),
        N_("Empty: the built-in one that goes with its look, or else that look."),
        is_optional=True,
    )

    def is_won(self, progress: Progress) -> bool:
        return progress.get(self, "given")

    def present_state_words(self, level: WorldInPlay) -> str:
        if self.is_won(level.progress):
            return tr("completed")
        return tr("waiting for an offering") if self.is_unlocked(level.party) else tr("locked")

    def responds(self, level: WorldInPlay) -> bool:
        return bool(self.to)

    def interact(self, level: WorldInPlay) -> None:
        if self.is_won(level.progress) and level.progress.still_holds(self, self.reward):
            level.give(self, self.reward)
        elif self.check_needs(level, events.AltarLocked):
            level.visiting = self.id
            level.travel(Visited(self.destination))

    def visit_won(self, level: WorldInPlay) -> None:
        if not self.is_won(level.progress):
            level.party.experience += self.experience
            level.report(events.AltarWon(self.id), *grants(self.id, self.boosters))
            level.give(self, self.reward)
            level.emit(self, "won")

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not self.to:
            yield Diagnostic(
                tr("{name} opens no level. Choose a board or a bubble field.", name=self.name),
                "to",
                code="no-destination",
            )
        elif (target := self.target(project)) and isinstance(target.root, WorldBase):
            message = tr(
                "{name} cannot open a world. Choose a board or a bubble field, or use an exit.", name=self.name
            )
            yield Diagnostic(message, "to", "error", code="wrong-destination")

    @property
    def gives(self) -> Sequence[str]:
        return self.reward

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield PaletteEntry(tr(PLACES_GROUP), tr("Altar"), "props/altar_lit")

    def picture(self, progress: Progress) -> str:
        if self.is_won(progress):
            return self.won_look or in_state(self.look, "lit", self.look)
        return self.look

    def prompt_caption(self, progress: Progress, project: Project) -> str:
        """The title of its level, and whether that is won."""
        won = tr("Already won") if self.is_won(progress) else ""
        return " · ".join(filter(None, (excerpt(self.target_title(project)), won)))

    def map_mark(self, progress: Progress, project: Project) -> MapMark:
        is_won = self.is_won(progress)
        return MapMark(tr("Lit altar") if is_won else tr("Altar"), self.picture_in(progress, project), is_lit=is_won)

    def lock_words(self, project: Project) -> str:
        if title := self.target_title(project):
            return tr("the altar “{title}”", title=title)
        return tr("an altar in {world}", world=self.world.display_title)

    def _is_winnable(self, proof: Facts) -> bool:
        return bool(self.to) and proof.is_winnable(self.destination)

    def proof_prize(self, proof: Facts) -> Fact:
        return proof.sends(self, "won")

    def add_proof_rules(self, proof: ProofRules) -> None:
        won = proof.used(self) if self._is_winnable(proof) else NEVER
        proof.give(self, self.reward, won)
        proof.rule(proof.sends(self, "won"), won)
        proof.lead_to(self, self.destination, "", proof.used(self))

    def why_refused(self, proof: ProofResult) -> Reason | None:
        if not self._is_winnable(proof):
            return proof.lacks(self.needs) or Reason(tr("opens no level that can be won"))
        return super().why_refused(proof)
