"""Objects that the hero meets, and those that the proof expects the player to get to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, localize, tr
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.looks.look import OwnLook
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import MapMark
from ofrenda.kinds.world.nodes.base.placed import WorldObject
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import Fact, Facts, ProofResult, Reason
from ofrenda.kinds.world.nodes.rehearsal import Blow, Move, gifts_named
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.expressions.parser import holds
from ofrenda.scene.expressions.properties import Condition
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag, Translated
from ofrenda.scene.references import suggestion
from ofrenda.scene.tables import RowId
from ofrenda.theme.library import PICTURES
from ofrenda.theme.table import THEME


def special_item(label: str, help: str) -> RowId:
    return RowId(label, help, "", ITEMS, lambda item: item.is_special)


LOCK_TRIED = CoveragePoint(N_("Locks tried while locked"), tuple(each.type for each in events.Locked.__subclasses__()))
"""Without it, a suite would still pass if the lock were taken off."""


class Interactable(WorldObject):
    """An object that the hero can bump into, use or step on, and that signals can bring and take away."""

    accepts: ClassVar[Mapping[str, str]] = {"appear": N_("Appear"), "vanish": N_("Vanish")}
    closing_actions: ClassVar[tuple[str, ...]] = ("appear",)
    """Those that may put it in the way."""
    can_open: ClassVar[bool] = False
    """Whether it may stop being solid, so that the proof takes it for a door and not for a wall."""
    is_flat: ClassVar[bool] = False
    """Whether its picture lies on the ground, under everyone."""
    floats: ClassVar[bool] = False
    """Whether its picture bobs up and down."""
    picture_scale: ClassVar[float] = 1
    picture_key: ClassVar[str] = ""
    """The property that chooses its picture, if one does. That has a check of its own."""
    is_entrance: ClassVar[bool] = False
    """Whether a hero who arrives on it must step off before it works."""
    is_movable: ClassVar[bool] = False
    """Whether the hero pushes it by walking into it."""
    is_harmful: ClassVar[bool] = False
    """Whether standing on it may hurt, so that the bot walks round it."""

    present = Flag(N_("Present"), N_("Whether it is there from the start. If not, a signal can make it appear."), True)

    @property
    def picture_angle(self) -> float:
        """In degrees, clockwise."""
        return 0

    @property
    def repeats_picture(self) -> bool:
        """Whether each of its tiles shows its picture. If not, one covers its box."""
        return True

    @property
    def needs(self) -> str:
        """The special item that it asks for, if any."""
        return ""

    @property
    def condition(self) -> str:
        """What must hold for it to work, if anything."""
        return ""

    @property
    def gives(self) -> Sequence[str]:
        """The gifts that it gives when it is used. The editor shows the first as a badge."""
        return ()

    @property
    def reacts_to_hero(self) -> bool:
        return True

    @property
    def takes_hero_away(self) -> bool:
        """Whether nobody can walk across it, though it is not solid."""
        return False

    def refusal_words(self) -> str:
        """What the player reads when it is locked; empty for the usual words."""
        return ""

    def prompt_caption(self, progress: Progress, project: Project) -> str:
        """Shown with its verb, while the hero is in reach."""
        return ""

    def map_mark(self, progress: Progress, project: Project) -> MapMark | None:
        """How the player's map shows it while it is present, if it does."""
        return None

    def stands_aside(self, progress: Progress) -> bool:
        """Whether the hero walks through it, and so is drawn in front of it."""
        return False

    @property
    def destination(self) -> str:
        """The path, within the project, of the scene that it leads to; or nothing."""
        return ""

    def ending(self, level: WorldInPlay) -> str | None:
        """What the end screen says, if stepping on it wins the level."""
        return None

    def is_present(self, progress: Progress) -> bool:
        return progress.get(self, "present", self.present)

    def is_solid(self, progress: Progress) -> bool:
        """While it is present."""
        return bool(self.verb)

    def blocks(self, progress: Progress) -> bool:
        return self.is_present(progress) and self.is_solid(progress)

    def responds(self, level: WorldInPlay) -> bool:
        """To Enter."""
        return bool(self.verb)

    def is_unlocked(self, party: Party) -> bool:
        """Whether the party holds what it `needs`, and its `condition` holds."""
        return party.meets_requirement(self.needs) and holds(self.condition, party)

    def state_words(self, level: WorldInPlay) -> str:
        return self.present_state_words(level) if self.is_present(level.progress) else tr("absent")

    def present_state_words(self, level: WorldInPlay) -> str:
        """Its `state_words` while it is present."""
        return tr("present") if self.is_unlocked(level.party) else tr("locked")

    def check_needs(self, level: WorldInPlay, refusal: type[events.Locked] = events.ObjectLocked) -> bool:
        """Whether it `is_unlocked`. If not, the player is told what is missing."""
        if self.is_unlocked(level.party):
            return True
        level.report(refusal(self.id, "" if level.party.meets_requirement(self.needs) else self.needs))
        return False

    def interact(self, level: WorldInPlay) -> None: ...

    def stepped_on(self, level: WorldInPlay) -> None: ...

    def stepped_off(self, level: WorldInPlay) -> None: ...

    def stood_on(self, level: WorldInPlay) -> None:
        """At every tick from `stepped_on` to `stepped_off`."""

    def struck(self, means: str, level: WorldInPlay) -> None:
        """The hero's blow or flame has reached it. `means` is the weapon or the spell, as a gift's text."""

    def offset(self, progress: Progress) -> Cell:
        """How many tiles it has been moved from its place in the scene."""
        return progress.number(self, "across"), progress.number(self, "down")

    def pushed(self, direction: Cell, level: WorldInPlay) -> None:
        """The hero leans on it, and the tile beyond it is free."""

    def visit_won(self, level: WorldInPlay) -> None:
        """The player has won the level that it opened."""

    def perform(self, action: str, level: WorldInPlay) -> None:
        if action in Interactable.accepts and level.mark(self, "present", action == "appear", self.present):
            level.report(events.Appeared(self.id) if action == "appear" else events.Vanished(self.id))

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if (start := self.checked_start) and self.box.holds(start.origin) and self.blocks(Progress()):
            yield Diagnostic(
                tr("{name} is inside {other}. Move it.", name=start.name, other=self.name),
                "position",
                code="blocked-start",
            )
        picture = "" if self.picture_key else self.picture(Progress())
        if picture and picture not in PICTURES and not OwnLook.parse(picture):
            known = [*PICTURES, *(row.subject for row in project.table(THEME).values())]
            if picture not in known:
                message = tr("{name} shows `{picture}`, which is no picture.", name=self.name, picture=excerpt(picture))
                yield Diagnostic(message + suggestion(picture, known), code="unknown-picture")

    def why_stuck(self, proof: ProofResult) -> Reason:
        if not proof.holds(proof.present(self)):
            return proof.waits_for(self, "appear")
        if proof.is_far(self):
            return proof.why_far(self)
        return self.why_refused(proof) or super().why_stuck(proof)

    def why_refused(self, proof: ProofResult) -> Reason | None:
        """Why it does nothing for a hero who stands before it."""
        if reason := proof.lacks(self.needs) or proof.unmet(self.condition):
            return reason
        return proof.waits_for(self, "vanish") if proof.still_bars(self) else None

    def gifts_read(self, project: Project) -> Iterator[str]:
        yield from super().gifts_read(project)
        yield from gifts_named(self.condition)
        yield from filter(None, [self.needs])

    def blows(self, project: Project) -> Mapping[str, Blow]:
        """If it is used by being struck: the weapons and spells that do it, as gifts' texts."""
        return {}

    def bars_way(self, progress: Progress) -> bool:
        """As `blocks`, in the search for soft locks."""
        return self.blocks(progress)

    def moves(self, project: Project) -> Iterator[Move]:
        if self.verb:
            yield Move("use", tr(self.step_words, name=self.full_name), self._rehearse_use)

    def _rehearse_use(self, level: WorldInPlay) -> None:
        if self.is_present(level.progress) and self.responds(level):
            self.interact(level)


class RequiredObject(Interactable):
    """An object that the progression proof expects the player to get to."""

    is_essential: ClassVar[bool] = False
    """Whether it is an error, and not only a warning, that the player cannot."""
    is_prize: ClassVar[bool] = False
    """Whether it gives once, so that the Progression view marks it as needed or optional."""
    has_lock: ClassVar[bool] = False
    """Whether the proof's messages speak of opening it, and not of using it."""

    unreachable = Flag(
        N_("Unreachable"), N_("It cannot be reached or opened on purpose, so that is no problem."), False
    )

    def coverage_points(self, project: Project) -> Iterator[CoveragePoint]:
        if not self.unreachable:
            yield from self.coverage
            if self.is_lockable:
                yield LOCK_TRIED

    @property
    def is_lockable(self) -> bool:
        return bool(self.needs or self.condition)

    def proof_goal(self, proof: Facts) -> Fact:
        """What must be able to come true."""
        return proof.used(self)

    def proof_prize(self, proof: Facts) -> Fact:
        """If it `is_prize`: what is true once it has given."""
        return self.proof_goal(proof)


class LockableObject(RequiredObject):
    """An object that works only while a condition holds."""

    when = Condition(
        N_("When"), N_("It works only while this holds, such as `keys > 0`. Empty: always."), section=N_("Condition")
    )
    refusal = (
        Translated(
            N_("Refusal"),
            N_("What the player reads when it is locked. Empty: what is missing."),
            "",
            section=N_("Condition"),
        )
        .only_if(lambda node: node.when or node.needs)
        .if_empty(N_("What is missing"))
    )

    @property
    def condition(self) -> str:
        return self.when

    def refusal_words(self) -> str:
        return localize(self.refusal)
