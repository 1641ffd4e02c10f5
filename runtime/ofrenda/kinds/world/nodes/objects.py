"""The start, spawns, chests, gates, pick-ups and decorations."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import Area, Interactable, RequiredObject, WorldObject, look_in, special_item
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Flag, Integer, ListOf, Number, Size
from ofrenda.scene.tables import RowId

if TYPE_CHECKING:
    from ofrenda.kinds.world.rules.level import WorldLevel

TRIGGERS = {"start": N_("At once"), "enter": N_("When the hero enters its area"), "signal": N_("On a signal")}


def item_list(label: str, help: str) -> ListOf[str]:
    return ListOf(RowId(label, help, "pan_de_muerto", ITEMS))


def is_sent(action: str, node: WorldObject) -> bool:
    """Whether any link in the scene asks `action` of `node`."""
    root = node.root
    sent = node.scene.shared(is_sent, lambda: {(link.target, link.action) for n in root.walk() for link in n.links})
    return (node.id, action) in sent


class PlayerStart(WorldObject):
    summary = N_("Where the hero begins.")
    icon = "flag-variant"

    items = item_list(N_("Items"), N_("What the party is given if the game begins in this scene."))

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if self is not self.checked_start:
            yield Diagnostic(tr("Only the first PlayerStart counts. Delete this one, or the other."))
        elif message := self.misplacement(project):
            yield Diagnostic(message, "position", "error")


class EnemySpawn(Area):
    summary = N_("Puts enemies of one kind into the world.")
    icon = "skull"
    emits: ClassVar[Mapping[str, str]] = {"started": N_("Started"), "cleared": N_("Cleared")}
    accepts: ClassVar[Mapping[str, str]] = {"start": N_("Send its enemies")}
    natural_side = 3
    is_unseen = True

    size = Size(N_("Size"), N_("The area in which enemies stand; 0 means three tiles."), (0, 0), 0, 4096, unit=N_("px"))
    monster = RowId(N_("Monster"), N_("The kind of enemy."), "calaca", MONSTERS)
    count = Integer(N_("Count"), N_("How many enemies each wave has."), 1, 1, 5000)
    trigger = Choice(N_("Trigger"), N_("When the first wave comes."), "start", TRIGGERS)
    waves = Integer(N_("Waves"), N_("Each comes when the one before is dead."), 1, 1, 1000)
    wave_delay = Number(N_("Wave delay"), N_("The pause between waves."), 1.5, 0, 3600, unit=N_("s"))
    respawn = Number(
        N_("Respawn"), N_("How long after it is cleared it starts again; 0: never."), 0, 0, 3600, unit=N_("s")
    )

    def perform(self, action: str, level: WorldLevel) -> None:
        level.enemy_manager.start(self, level)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if self.trigger == "signal" and not is_sent("start", self):
            message = tr(
                "{name} waits for a signal, and none is sent. Connect one, or change its trigger.", name=self.name
            )
            yield Diagnostic(message, "trigger")


class Chest(RequiredObject):
    summary = N_("Holds items, and may need a key.")
    icon = "treasure-chest"
    emits: ClassVar[Mapping[str, str]] = {"opened": N_("Opened")}
    verb = N_("Open")

    key = special_item(N_("Key"), N_("The item that opens it. The party keeps it."))
    contents = item_list(N_("Contents"), N_("The items inside."))

    @property
    def needs(self) -> str:
        return self.key

    def is_open(self, progress: Progress) -> bool:
        return progress.get(self, "given")

    def responds(self, level: WorldLevel) -> bool:
        return not self.is_open(level.progress) or bool(level.progress.still_holds(self, self.contents))

    def interact(self, level: WorldLevel) -> None:
        if not level.party.passes(self.key):
            level.report(events.ChestLocked(self.id, self.key))
            return
        if not self.is_open(level.progress):
            level.report(events.ChestOpened(self.id))
            level.emit(self, "opened")
        level.give(self, self.contents)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not self.contents and not self.links:
            yield Diagnostic(tr("{name} is empty. Add an item to its contents.", name=self.name), "contents")


class Gate(Area, RequiredObject):
    summary = N_("Bars the way until a party that may pass, or a signal, opens it.")
    icon = "gate"
    emits: ClassVar[Mapping[str, str]] = {"opened": N_("Opened"), "closed": N_("Closed")}
    accepts: ClassVar[Mapping[str, str]] = {"open": N_("Open"), "close": N_("Close"), **Interactable.accepts}
    verb = N_("Open")

    requires = special_item(N_("Requires"), N_("The item that opens it. The party keeps it."))
    signal_only = Flag(N_("Signal only"), N_("The hero cannot open it; a signal can."), False)
    starts_open = Flag(N_("Starts open"), N_("It stands open until a signal closes it."), False)

    @property
    def needs(self) -> str:
        return self.requires

    def is_open(self, progress: Progress) -> bool:
        return progress.get(self, "open", self.starts_open)

    def is_solid(self, progress: Progress) -> bool:
        return not self.is_open(progress)

    def responds(self, level: WorldLevel) -> bool:
        return not self.is_open(level.progress)

    def interact(self, level: WorldLevel) -> None:
        if self.signal_only:
            level.report(events.GateSealed(self.id))
        elif level.party.passes(self.requires):
            self.perform("open", level)
        else:
            level.report(events.GateLocked(self.id, self.requires))

    def perform(self, action: str, level: WorldLevel) -> None:
        super().perform(action, level)
        if action in ("open", "close") and level.mark(self, "open", opens := action == "open", self.starts_open):
            level.report(events.GateOpened(self.id) if opens else events.GateClosed(self.id))
            level.emit(self, "opened" if opens else "closed")

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if self.signal_only and self.requires:
            message = tr("Only a signal opens {name}, so what it requires has no effect. Clear one.", name=self.name)
            yield Diagnostic(message, "requires")


class Pickup(RequiredObject):
    summary = N_("An item that lies on the ground until the hero steps on it.")
    icon = "hand-coin"
    emits: ClassVar[Mapping[str, str]] = {"collected": N_("Collected")}

    item = RowId(N_("Item"), N_("What the party gets."), "pan_de_muerto", ITEMS)

    def is_present(self, progress: Progress) -> bool:
        return super().is_present(progress) and bool(progress.still_holds(self, (self.item,)))

    def stepped_on(self, level: WorldLevel) -> None:
        level.give(self, (self.item,))
        if not self.is_present(level.progress):
            level.emit(self, "collected")


class Decoration(Area, Interactable):
    summary = N_("A picture that the hero walks behind and in front of. It may be solid.")
    icon = "flower"

    look = look_in("decorations", "candles")
    solid = Flag(N_("Solid"), N_("Whether it bars the way."), False)

    def is_solid(self, progress: Progress) -> bool:
        return self.solid

    def misplacement(self, project: Project) -> str | None:
        """It may hang on a wall."""
        return None if self.world.box.holds(self.origin) else super().misplacement(project)
