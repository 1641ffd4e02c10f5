"""What all nodes in a world have in common."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from ofrenda.i18n import tr
from ofrenda.scene.node import Node, Placed
from ofrenda.scene.project import Project
from ofrenda.scene.record import Finding
from ofrenda.world.obstacles import Box, Obstacles

if TYPE_CHECKING:
    from ofrenda.world.nodes import World


class InWorld(Node):
    root_type = "World"

    @property
    def world(self) -> World:
        return cast("World", self.root)


class Thing(InWorld, Placed):
    """A node that stands somewhere in a world."""

    @property
    def box(self) -> Box:
        return Box.around(self.origin, self.world.tile_size, self.world.tile_size)

    def misplacement(self, project: Project) -> str | None:
        world = self.world
        x, y = self.origin
        if not (0 <= x < world.size[0] * world.tile_size and 0 <= y < world.size[1] * world.tile_size):
            return tr("{name} is outside the world. Move it in.", name=self.name)
        if self.scene.shared(Obstacles, lambda: world.obstacles(project)).is_wall_at(self.origin):
            return tr("{name} is inside a wall. Move it, or erase the wall.", name=self.name)
        return None

    def warnings(self, project: Project) -> Iterator[Finding]:
        if message := self.misplacement(project):
            yield Finding(message, "position")
