"""The start, chests, gates, pick-ups and decorations."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.arms import Spell, Weapon
from ofrenda.kinds.world.items.gifts import Gift, GiftId, gift_list
from ofrenda.kinds.world.items.tables import HEROES, ITEMS, starting_heroes
from ofrenda.kinds.world.items.variables import Variable
from ofrenda.kinds.world.looks.look import picture_of
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import (
    SIGNAL_PICTURE,
    Gizmo,
    MapMark,
    PaletteEntry,
)
from ofrenda.kinds.world.nodes.base import (
    Interactable,
    LockableObject,
    RequiredObject,
    WorldObject,
    special_item,
)
from ofrenda.kinds.world.nodes.palette import BASICS_GROUP, LOOKS_GROUP, PLACES_GROUP
from ofrenda.kinds.world.nodes.pictured import Pictured, PicturedArea, in_state, look_in, prop_look
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import ProofResult, ProofRules, Reason
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag
from ofrenda.scene.tables import Table
from ofrenda.theme.art import UNKNOWN
from ofrenda.theme.sprite import Picture, Sprite

_CHEST_STYLES = {"": "plain", "llave_plata": "silver", "llave_oro": "gold", "llave_diamante": "diamond"}
_DECORATIONS = {
    "decorations/candles": N_("Candles"),
    "decorations/marigolds": N_("Marigolds"),
    "decorations/papel_picado": N_("Papel picado"),
    "decorations/lantern": N_("Lantern"),
    "decorations/nopal": N_("Nopal"),
    "decorations/boulder": N_("Boulder"),
}
_SOLID_DECORATIONS = {"decorations/lantern", "decorations/nopal", "decorations/boulder"}


def _chest_picture(key: str) -> str:
    return f"props/chest_{_CHEST_STYLES.get(key, 'silver')}"


class PlayerStart(WorldObject):
    """The place where the hero begins."""

    summary = N_("Where the hero begins.")
    icon = "flag-variant"
    is_unique = True
    arrival_rank = 1
    palette_rank = 10

    items = gift_list(N_("Items"), N_("What the party is given if the game begins in this scene."))

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if self is not self.checked_start:
            yield Diagnostic(
                tr("Only the first player start counts. Delete this one, or the other."), code="second-start"
            )
        elif message := self.misplacement(project):
            yield Diagnostic(message, "position", "error", code="misplaced")

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield PaletteEntry(tr(BASICS_GROUP), tr("Player start"), "props/start", tr("Start"))

    def gizmo(self, project: Project) -> Gizmo:
        """It shows a hero who has a look of the project's own."""
        hero = starting_heroes(project)[0].picture(project)
        return Gizmo(tr("Start"), picture=hero) if isinstance(hero, Sprite) else Gizmo(picture="props/start")

    def shown_row(self, project: Project) -> tuple[Table[Any], str]:
        return HEROES, starting_heroes(project)[0].id


class Chest(LockableObject, Pictured):
    """A container of items, which may need a key."""

    summary = N_("Holds items, and may need a key.")
    icon = "treasure-chest"
    is_rehearsed = True
    is_prize = True
    step_words = N_("Open {name}")
    is_essential = True
    has_lock = True
    palette_rank = 12
    coverage = (CoveragePoint(N_("Chests opened"), (events.ChestOpened.type,)),)
    emits: ClassVar[Mapping[str, str]] = {"opened": N_("Opened")}
    verb = N_("Open")

    key = special_item(N_("Key"), N_("The item that opens it. The party keeps it."))
    contents = gift_list(N_("Contents"), N_("The items, counters, weapons and spells inside."))
    look = prop_look(
        "chest", help=N_("While it is shut. Empty: a built-in chest that suits its key."), is_optional=True
    )
    open_look = prop_look(
        "chest",
        N_("Look when open"),
        N_("Empty: the built-in one that goes with its look, or else that look."),
        is_optional=True,
    )

    @property
    def needs(self) -> str:
        return self.key

    def is_open(self, progress: Progress) -> bool:
        return progress.get(self, "given")

    def present_state_words(self, level: WorldInPlay) -> str:
        if self.is_open(level.progress):
            return tr("opened")
        return tr("closed") if self.is_unlocked(level.party) else tr("locked")

    def responds(self, level: WorldInPlay) -> bool:
        return not self.is_open(level.progress) or bool(level.progress.still_holds(self, self.contents))

    def interact(self, level: WorldInPlay) -> None:
        if not self.is_open(level.progress):
            if not self.check_needs(level, events.ChestLocked):
                return
            level.report(events.ChestOpened(self.id))
            level.emit(self, "opened")
        level.give(self, self.contents)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not self.contents and not self.links:
            yield Diagnostic(
                tr("{name} is empty. Add an item to its contents.", name=self.name), "contents", code="empty-chest"
            )

    @property
    def gives(self) -> Sequence[str]:
        return self.contents

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        group = tr(BASICS_GROUP)
        yield PaletteEntry(group, tr("Chest with no key"), _chest_picture(""), tr("Chest"))
        for id, item in project.table(ITEMS).items():
            if item.effect == "key":
                title = tr("Chest that needs: {key}", key=item.title)
                yield PaletteEntry(group, title, _chest_picture(id), tr("Chest"), {"key": id})

    def lock_words(self, project: Project) -> str:
        return tr("a chest in {world}", world=self.world.display_title)

    def picture(self, progress: Progress) -> str:
        shut = self.look or _chest_picture(self.key)
        if self.is_open(progress):
            return self.open_look or in_state(shut, "open", shut)
        return shut


class Gate(PicturedArea, LockableObject):
    """A door that an item or a signal opens."""

    summary = N_("Bars the way until a party that may pass, or a signal, opens it.")
    icon = "gate"
    is_rehearsed = True
    step_words = N_("Open {name}")
    closing_actions = ("close", "appear")
    can_open = True
    is_essential = True
    has_lock = True
    palette_rank = 20
    coverage = (CoveragePoint(N_("Gates opened or closed"), (events.GateOpened.type, events.GateClosed.type)),)
    emits: ClassVar[Mapping[str, str]] = {"opened": N_("Opened"), "closed": N_("Closed")}
    accepts: ClassVar[Mapping[str, str]] = {"open": N_("Open"), "close": N_("Close"), **Interactable.accepts}
    verb = N_("Open")

    requires = special_item(N_("Requires"), N_("The item that opens it. The party keeps it.")).only_if(
        lambda gate: gate.requires or not gate.signal_only
    )
    signal_only = Flag(N_("Signal only"), N_("The hero cannot open it; a signal can."), False)
    starts_open = Flag(N_("Starts open"), N_("It stands open until a signal closes it."), False)
    look = prop_look("gate")
    open_look = prop_look(
        "gate",
        N_("Look when open"),
        N_("Empty: the built-in one that goes with its look, or else nothing."),
        is_optional=True,
    )

    @property
    def needs(self) -> str:
        return self.requires

    @property
    def is_lockable(self) -> bool:
        return super().is_lockable and not self.signal_only

    def is_open(self, progress: Progress) -> bool:
        return progress.get(self, "open", self.starts_open)

    def present_state_words(self, level: WorldInPlay) -> str:
        if self.is_open(level.progress):
            return tr("open")
        return tr("closed") if self.is_unlocked(level.party) else tr("locked")

    def is_solid(self, progress: Progress) -> bool:
        return not self.is_open(progress)

    def responds(self, level: WorldInPlay) -> bool:
        return not self.is_open(level.progress)

    def interact(self, level: WorldInPlay) -> None:
        if self.signal_only:
            level.report(events.GateSealed(self.id))
        elif self.check_needs(level, events.GateLocked):
            self.perform("open", level)

    def perform(self, action: str, level: WorldInPlay) -> None:
        super().perform(action, level)
        opens = action == "open"
        if action in ("open", "close") and level.mark(self, "open", opens, self.starts_open):
            level.report(events.GateOpened(self.id) if opens else events.GateClosed(self.id))
            level.emit(self, "opened" if opens else "closed")

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if self.signal_only and self.requires:
            message = tr("Only a signal opens {name}, so what it requires has no effect. Clear one.", name=self.name)
            yield Diagnostic(message, "requires", code="idle-lock")
        if self.signal_only and self.when:
            message = tr(
                "Only a signal opens {name}, so its condition has no effect. Put it on the link.", name=self.name
            )
            yield Diagnostic(message, "when", code="idle-lock")

    def signal_after(self, action: str) -> str:
        return {"open": "opened", "close": "closed"}.get(action, "")

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield PaletteEntry(tr(PLACES_GROUP), tr("Gate"), "props/gate")

    def picture(self, progress: Progress) -> str:
        if self.is_open(progress):
            return self.open_look or in_state(self.look, "open", "")
        return self.look

    def stands_aside(self, progress: Progress) -> bool:
        return self.is_open(progress)

    def map_mark(self, progress: Progress, project: Project) -> MapMark | None:
        is_shown = self.look and not self.is_open(progress)
        return MapMark(tr("Shut gate"), self.picture_in(progress, project)) if is_shown else None

    def lock_words(self, project: Project) -> str:
        return tr("a gate in {world}", world=self.world.display_title)

    def gizmo(self, project: Project) -> Gizmo:
        """One that stands open with no picture is shown shut, faintly."""
        shut = picture_of(self.look or "props/gate", self.scene.path, project)
        return Gizmo(picture=shut, is_faint=True, needs_badge=SIGNAL_PICTURE if self.signal_only else "")

    def add_proof_rules(self, proof: ProofRules) -> None:
        at_hand = proof.present(self), proof.near(self)
        opened, closed = proof.sends(self, "opened"), proof.sends(self, "closed")
        is_shut, is_open = (closed, None) if self.starts_open else (None, opened)
        if not self.signal_only:
            proof.rule(opened, is_shut, *at_hand, proof.has(self.requires), proof.allows(self.when))
        proof.rule(opened, is_shut, proof.told(self, "open"))
        proof.rule(closed, is_open, proof.told(self, "close"))
        proof.rule(proof.gone(self), opened, cost=1)
        proof.rule(proof.used(self), *at_hand, None if self.starts_open else proof.gone(self))

    def why_refused(self, proof: ProofResult) -> Reason | None:
        return proof.waits_for(self, "open") if self.signal_only else super().why_refused(proof)


class Pickup(RequiredObject):
    """An item on the ground."""

    summary = N_("An item that lies on the ground until the hero steps on it.")
    icon = "hand-coin"
    is_rehearsed = True
    is_prize = True
    step_words = N_("Pick up {name}")
    picture_key = "item"
    floats = True
    picture_scale = 0.7
    palette_rank = 30
    coverage = (CoveragePoint(N_("Pick-ups collected"), (events.ItemFound.type,)),)
    emits: ClassVar[Mapping[str, str]] = {"collected": N_("Collected")}

    item = GiftId(N_("Item"), N_("What the party gets."), "pan_de_muerto")

    def is_present(self, progress: Progress) -> bool:
        return super().is_present(progress) and bool(progress.still_holds(self, (self.item,)))

    def stepped_on(self, level: WorldInPlay) -> None:
        level.give(self, (self.item,))
        if not self.is_present(level.progress):
            level.emit(self, "collected")

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        for gift in cls.item.choices(project):
            row = gift.row(project)
            is_owned = isinstance(row, Weapon | Spell) and row.starts
            is_hidden = isinstance(row, Variable) and not row.shown
            if not (is_owned or is_hidden):
                yield PaletteEntry(
                    tr("Pick-ups"), gift.title(project), gift.picture(project), values={"item": str(gift)}
                )

    def picture_in(self, progress: Progress, project: Project) -> Picture:
        return Gift.parse(self.item).picture(project)

    def shown_row(self, project: Project) -> tuple[Table[Any], str]:
        gift = Gift.parse(self.item)
        return gift.table, gift.id

    def add_proof_rules(self, proof: ProofRules) -> None:
        """Its item is not in `gives`, since a badge would only repeat its picture."""
        proof.give(self, [self.item], proof.used(self))


class Decoration(PicturedArea):
    """A picture that stands in the world, and may be solid."""

    summary = N_("A picture that the hero walks behind and in front of. It may be solid.")
    icon = "flower"
    is_rehearsed = True
    picture_key = "look"
    palette_rank = 41

    look = look_in("decorations", "candles")
    solid = Flag(N_("Solid"), N_("Whether it bars the way."), False)

    def is_solid(self, progress: Progress) -> bool:
        return self.solid

    def misplacement(self, project: Project) -> str | None:
        """It may hang on a wall."""
        return None if self.world.box.holds(self.origin) else super().misplacement(project)

    @property
    def reacts_to_hero(self) -> bool:
        return False

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        if project.shows_only_own_art:
            yield PaletteEntry(tr(LOOKS_GROUP), tr("Decoration"), UNKNOWN, values={"look": UNKNOWN})
            return
        for look, title in _DECORATIONS.items():
            yield PaletteEntry(tr(LOOKS_GROUP), tr(title), look, values={"look": look})

    @classmethod
    def from_palette(cls, entry: PaletteEntry) -> Self:
        decoration = super().from_palette(entry)
        decoration.solid = decoration.look in _SOLID_DECORATIONS
        return decoration

    def picture(self, progress: Progress) -> str:
        return self.look
