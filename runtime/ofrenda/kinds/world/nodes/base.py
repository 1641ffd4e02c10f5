"""What all nodes in a world have in common."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self, cast

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, localize, tr
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.looks.look import OwnLook, picture_of
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.obstacles import Box, Obstacles
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import (
    Gizmo,
    PaletteEntry,
)
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import Fact, Facts, ProofResult, ProofRules, Reason
from ofrenda.kinds.world.nodes.rehearsal import Blow, Move, gifts_named
from ofrenda.kinds.world.nodes.world_base import WorldBase
from ofrenda.scene.expressions.parser import holds
from ofrenda.scene.expressions.properties import Condition
from ofrenda.scene.grids import Cell
from ofrenda.scene.node import Node, Placed
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag, Size, Translated
from ofrenda.scene.references import suggestion
from ofrenda.scene.tables import RowId, Table
from ofrenda.theme.library import PICTURES
from ofrenda.theme.sprite import Picture
from ofrenda.theme.table import THEME

LARGEST_AREA = 128
"""In tiles a side."""


class WorldNode(Node):
    """Any node of a world."""

    root_type = "World"
    is_sensor: ClassVar[bool] = False
    """Whether its `sense` is called."""
    is_rehearsed: ClassVar[bool] = False
    """Whether the search for soft locks plays its own rules. If not, it is taken to do what it declares."""
    only_signals: ClassVar[bool] = False
    """Whether it is of no use unless a link hears it."""
    assumption: ClassVar[str] = ""
    """What the proof takes for granted in a game that has one."""
    step_words: ClassVar[str] = N_("Use {name}")
    """For the player's step that sets it off."""

    @property
    def world(self) -> WorldBase:
        return cast(WorldBase, self.root)

    @property
    def full_name(self) -> str:
        """With that of its instance, if a prefab put it here: every instance has one of the same name."""
        instance = next((node for node in self.ancestors() if not node.is_inner), None)
        return f"{instance.name}/{self.name}" if self.is_inner and instance else self.name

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

    def announcement(self) -> str:
        """What the player is told when it is triggered."""
        return ""

    def add_proof_rules(self, proof: ProofRules) -> None:
        """Say what it takes to use it, and to make it send each signal. Whatever is left unsaid is assumed."""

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


class WorldObject(WorldNode, Placed):
    """A node that stands somewhere in a world."""

    is_unseen: ClassVar[bool] = False
    """Whether its box is only an area of the ground, on which other objects may stand."""
    is_line: ClassVar[bool] = False
    """Whether its gizmo's routes are the thing itself, so that the editor always draws them, and picks it by them."""
    is_hollow: ClassVar[bool] = False
    """Whether the editor shows, and takes clicks on, only its middle and the rim of its box."""
    is_unique: ClassVar[bool] = False
    """Whether placing one from the palette moves the one that there is."""
    is_erasable: ClassVar[bool] = True
    """Whether the eraser removes it. If not, tiles are painted and erased straight through it."""
    arrival_rank: ClassVar[int | None] = None
    """None unless an exit may lead to it. The lowest are offered first."""
    palette_rank: ClassVar[int] = 100
    """The lowest come first in the palette."""
    verb: ClassVar[str] = ""
    """What Enter does to it, for the player. An object with none is stepped on instead."""
    is_used_from_beside: ClassVar[bool] = False
    """Whether the hero works it from next to it, though it has no `verb`."""

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        """Not inherited: a type that defines none gets one entry, with its name and its picture."""
        return iter(())

    @classmethod
    def from_palette(cls, entry: PaletteEntry) -> Self:
        return cls.create(entry.name or entry.title, **entry.values)

    def picture(self, progress: Progress) -> str:
        """The name of the picture that the player sees, or the value of a `Look`; empty for none."""
        return ""

    def picture_in(self, progress: Progress, project: Project) -> Picture:
        """What `picture` stands for. A node whose picture is that of a table's row overrides this."""
        return picture_of(self.picture(progress), self.scene.path, project)

    def shown_row(self, project: Project) -> tuple[Table[Any], str] | None:
        """The table and the id of the row whose look it shows. A picture that is dropped on it goes there."""
        return None

    def gizmo(self, project: Project) -> Gizmo:
        return Gizmo()

    @property
    def reacts_to_hero(self) -> bool:
        """Whether the hero sets it off, by using it or by stepping on it."""
        return False

    @property
    def enemy_count(self) -> int:
        """The most enemies that it has in the world at once."""
        return 0

    @property
    def box(self) -> Box:
        return Box.around(self.origin, self.world.tile_size, self.world.tile_size)

    @property
    def footprint(self) -> Box:
        """The room that it takes up in the editor."""
        return Box.around(self.origin, self.world.tile_size, self.world.tile_size) if self.is_unseen else self.box

    @property
    def checked_start(self) -> Placed | None:
        """The world's start, looked for once in a check."""
        return self.scene.shared("start", lambda: self.world.player_start)

    def misplacement(self, project: Project) -> str | None:
        world = self.world
        if not world.box.holds(self.origin):
            return tr("{name} is outside the world. Move it in.", name=self.name)
        if self.scene.shared(Obstacles, lambda: world.obstacles(project)).is_wall_at(self.origin):
            return tr("{name} is inside a wall. Move it, or erase the wall.", name=self.name)
        return None

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if message := self.misplacement(project):
            yield Diagnostic(message, "position", code="misplaced")


def special_item(label: str, help: str) -> RowId:
    return RowId(label, help, "", ITEMS, lambda item: item.is_special)


class Area(WorldObject):
    """An object whose size is a property."""

    natural_side: ClassVar[int] = 1
    """In tiles."""

    size = Size(N_("Size"), N_("Its width and height; 0 means one tile."), (0, 0), 0, 4096, unit=N_("px"))

    @property
    def box(self) -> Box:
        side = self.natural_side * self.world.tile_size
        return Box.around(self.origin, self.size[0] or side, self.size[1] or side)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if max(self.size) > LARGEST_AREA * self.world.tile_size:
            message = tr("The area is larger than the limit of {limit} tiles a side. Shrink it.", limit=LARGEST_AREA)
            yield Diagnostic(message, "size", "error", code="area-too-large")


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

    def proof_goal(self, proof: Facts) -> Fact:
        """What must be able to come true."""
        return proof.used(self)


class LockableObject(RequiredObject):
    """An object that works only while a condition holds."""

    when = Condition(
        N_("When"), N_("It works only while this holds, such as `keys > 0`. Empty: always."), section=N_("Condition")
    )
    refusal = Translated(
        N_("Refusal"),
        N_("What the player reads when it is locked. Empty: what is missing."),
        "",
        section=N_("Condition"),
    ).only_if(lambda node: node.when or node.needs)

    @property
    def condition(self) -> str:
        return self.when

    def refusal_words(self) -> str:
        return localize(self.refusal)
