"""What all nodes in a world have in common."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar, cast

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.obstacles import Box, Obstacles
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.scene.node import Node, Placed
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag, Size
from ofrenda.scene.tables import RowId
from ofrenda.theme.table import ArtName

if TYPE_CHECKING:
    from ofrenda.kinds.world.nodes.objects import PlayerStart
    from ofrenda.kinds.world.root import World
    from ofrenda.kinds.world.rules.level import WorldLevel

LARGEST_AREA = 128
"""In tiles a side."""


class InWorld(Node):
    root_type = "World"

    @property
    def world(self) -> World:
        return cast("World", self.root)

    def perform(self, action: str, level: WorldLevel) -> None:
        """Carry out one of `accepts`. In play a node never changes: what happens to it is kept by the level."""


class WorldObject(InWorld, Placed):
    """A node that stands somewhere in a world."""

    is_unseen: ClassVar[bool] = False
    """Whether its box is only an area of the ground, on which other things may stand."""

    @property
    def box(self) -> Box:
        return Box.around(self.origin, self.world.tile_size, self.world.tile_size)

    @property
    def footprint(self) -> Box:
        """The room that it takes up in the editor."""
        return Box.around(self.origin, self.world.tile_size, self.world.tile_size) if self.is_unseen else self.box

    @property
    def checked_start(self) -> PlayerStart | None:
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
            yield Diagnostic(message, "position")


def special_item(label: str, help: str) -> RowId:
    return RowId(label, help, "", ITEMS, lambda item: item.is_special)


def look_in(folder: str, default: str) -> ArtName:
    return ArtName(N_("Look"), N_("A built-in picture, or one that the theme adds."), f"{folder}/{default}", folder)


class Area(WorldObject):
    """A thing of any size."""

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
            yield Diagnostic(message, "size", "error")


class Interactable(WorldObject):
    """A thing that the hero can bump into, use or step on, and that signals can bring and take away."""

    accepts: ClassVar[Mapping[str, str]] = {"appear": N_("Appear"), "vanish": N_("Vanish")}
    verb: ClassVar[str] = ""
    """What Enter does to it, for the player. A feature with none is stepped on instead."""

    present = Flag(N_("Present"), N_("Whether it is there from the start. If not, a signal can make it appear."), True)

    @property
    def needs(self) -> str:
        """The special item that it asks for, if any."""
        return ""

    def is_present(self, progress: Progress) -> bool:
        return progress.get(self, "present", self.present)

    def is_solid(self, progress: Progress) -> bool:
        """While it is present."""
        return bool(self.verb)

    def blocks(self, progress: Progress) -> bool:
        return self.is_present(progress) and self.is_solid(progress)

    def responds(self, level: WorldLevel) -> bool:
        """To Enter."""
        return bool(self.verb)

    def interact(self, level: WorldLevel) -> None: ...

    def stepped_on(self, level: WorldLevel) -> None: ...

    def stepped_off(self, level: WorldLevel) -> None: ...

    def perform(self, action: str, level: WorldLevel) -> None:
        if action in Interactable.accepts and level.mark(self, "present", action == "appear", self.present):
            level.report(events.Appeared(self.id) if action == "appear" else events.Vanished(self.id))

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if (start := self.checked_start) and self.box.holds(start.origin) and self.blocks(Progress()):
            yield Diagnostic(tr("{name} is inside {other}. Move it.", name=start.name, other=self.name), "position")


class RequiredObject(Interactable):
    """A feature that the progression proof expects the player to get to."""

    unreachable = Flag(
        N_("Unreachable"), N_("It cannot be reached or opened on purpose, so that is no problem."), False
    )
