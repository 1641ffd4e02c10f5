"""Nodes that stand somewhere in a world."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar, Self

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.looks.look import picture_of
from ofrenda.kinds.world.model.obstacles import Box, Obstacles
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import (
    Gizmo,
    PaletteEntry,
)
from ofrenda.kinds.world.nodes.base.node import WorldNode
from ofrenda.scene.node import Placed
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Size
from ofrenda.scene.tables import Table
from ofrenda.theme.sprite import Picture

LARGEST_AREA = 128
"""In tiles a side."""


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
    def map_bounds(self) -> Box:
        return self.footprint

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


class Area(WorldObject):
    """An object whose size is a property."""

    natural_side: ClassVar[int] = 1
    """In tiles."""

    size = Size(N_("Size"), N_("Its width and height; 0 means one tile."), (0, 0), 0, 4096, unit=N_("px")).if_empty(
        N_("1 tile")
    )

    @property
    def box(self) -> Box:
        side = self.natural_side * self.world.tile_size
        return Box.around(self.origin, self.size[0] or side, self.size[1] or side)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if max(self.size) > LARGEST_AREA * self.world.tile_size:
            message = tr("The area is larger than the limit of {limit} tiles a side. Shrink it.", limit=LARGEST_AREA)
            yield Diagnostic(message, "size", "error", code="area-too-large")
