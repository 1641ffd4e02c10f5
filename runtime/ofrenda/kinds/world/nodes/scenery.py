"""What the nodes that make a world's picture share, and the simplest of them: one image."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

from ofrenda.i18n import N_
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.nodes.base import WorldNode
from ofrenda.kinds.world.tiles.codes import (
    MAX_TILESETS,
)
from ofrenda.kinds.world.tiles.shapes import TileShapes
from ofrenda.kinds.world.tiles.tilesets import TilesetPath, usable_tilesets
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.images import ImagePath
from ofrenda.scene.node import Change
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Color, Flag, ListOf, Number, Point

DEPTHS = {"below": N_("Below"), "sorted": N_("Sorted"), "above": N_("Above")}

_LOOK = N_("Look")
_PX = N_("px")

View = TypeVar("View")
View_co = TypeVar("View_co", covariant=True)


class SceneryViews(Protocol[View_co]):
    """Makes what draws each sort of scenery. A node passes itself to its own, and so needs no drawing code."""

    def tiles(self, layer: Any) -> View_co: ...

    def image(self, layer: Any) -> View_co: ...

    def single_tile(self, marker: Any) -> View_co: ...


class Scenery(WorldNode):
    """A node that is part of the world's picture, and does nothing."""

    visible = Flag(N_("Visible"), N_("Whether the player sees it. Hidden walls still block."), True, section=_LOOK)
    depth = Choice(
        N_("Depth"),
        N_("Whether it is drawn below the hero, the enemies and the objects, sorted among them, or above them."),
        "below",
        DEPTHS,
        section=_LOOK,
    )
    opacity = Number(N_("Opacity"), N_("From 0, clear, to 1."), 1, 0, 1, section=_LOOK)
    tint = Color(N_("Tint"), N_("Multiplies its colours."), "#ffffff", section=_LOOK)

    @property
    def shift(self) -> Cell:
        """How many cells from its place in its prefab its instance has put it."""
        if not self.inheritance:
            return 0, 0
        x, y = (
            round((at - home) / self.world.tile_size)
            for at, home in zip(self.origin, self.inheritance.home, strict=True)
        )
        return x, y

    def shifted(self, x: float, y: float) -> tuple[float, float]:
        across, down = self.shift
        return x + across * self.world.tile_size, y + down * self.world.tile_size

    @property
    def drawn_at(self) -> tuple[float, float]:
        """Where its picture counts from."""
        return self.shifted(0, 0)

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        """What must change when its world does. One that a prefab brings goes with its instance."""
        return []

    def make_view(self, views: SceneryViews[View]) -> View | None:
        """None if it shows nothing."""
        return None

    def collision_boxes(self, project: Project) -> Iterator[Grid]:
        """What it blocks of the world, besides whole cells, as arrays with a row of edges for each rectangle."""
        return iter(())

    def painted_box(self) -> Box | None:
        """Round the tiles that are painted on it, if any."""
        return None

    def dragged_by(self, dx: float, dy: float) -> list[Change]:
        """What changes when it is dragged in the editor, other than a position."""
        return []


class TileScenery(Scenery):
    """Scenery that is made of tiles."""

    tilesets = ListOf(
        TilesetPath(N_("Tilesets"), N_("The pictures of its tiles. With none, tiles are flat colours.")),
        most=MAX_TILESETS,
    ).if_empty(N_("Flat colours"))

    @property
    def shows_tiles(self) -> bool:
        return True

    def shapes(self, project: Project) -> TileShapes:
        return TileShapes(usable_tilesets(self.tilesets, self.scene.path, project), self.world.tile_size)

    def recode_tiles(self, recoded: Callable[[Grid | int], Grid]) -> None:
        """Replace each tile code that this scene states by what `recoded` gives for it."""


class ImageLayer(Scenery):
    """One picture in the background."""

    summary = N_("One picture, behind or over the tiles.")
    icon = "image"

    image = ImagePath(N_("Image"), N_("The picture, drawn 1:1."))
    offset = Point(N_("Offset"), N_("Where its top left corner is."), (0.0, 0.0), unit=_PX)
    repeat_x = Flag(N_("Repeat across"), N_("Whether it repeats over the world's width."), False)
    repeat_y = Flag(N_("Repeat down"), N_("Whether it repeats over the world's height."), False)

    def local_values(self) -> dict[str, Any]:
        return self.values | {"offset": self.shifted(*self.offset)}

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        (x, y), tile = self.offset, self.world.tile_size
        return [] if self.inheritance else [Change(self, "offset", (x - left * tile, y - top * tile))]

    def make_view(self, views: SceneryViews[View]) -> View | None:
        return views.image(self)

    def dragged_by(self, dx: float, dy: float) -> list[Change]:
        return [Change(self, "offset", (self.offset[0] + dx, self.offset[1] + dy))]
