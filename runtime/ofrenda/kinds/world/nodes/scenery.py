"""The nodes that make a world's picture and its walls."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.nodes.appearance import (
    Gizmo,
    Outline,
    PaletteEntry,
)
from ofrenda.kinds.world.nodes.base import WorldNode, WorldObject
from ofrenda.kinds.world.tiles.codes import (
    FLIPS,
    MAX_TILESETS,
    PICTURE_MASK,
    SET_SHIFT,
    LooseTile,
    LooseTiles,
    TileCode,
    TileGrid,
    split_code,
    tile_code,
)
from ofrenda.kinds.world.tiles.tilesets import OpenTileset, TilesetPath, open_tileset
from ofrenda.scene.cell_list import MOST_LISTED, list_cells
from ofrenda.scene.grids import Cell, Grid, window
from ofrenda.scene.images import ImagePath
from ofrenda.scene.node import Change
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Color, Flag, ListOf, Number, Point, Text

ORDERS = {
    "right-down": N_("Right, then down"),
    "right-up": N_("Right, then up"),
    "left-down": N_("Left, then down"),
    "left-up": N_("Left, then up"),
}
SHAPES = {"rectangle": N_("Rectangle"), "ellipse": N_("Ellipse"), "polygon": N_("Polygon"), "polyline": N_("Line")}

_LOOK = N_("Look")
_PX = N_("px")

View = TypeVar("View")
View_co = TypeVar("View_co", covariant=True)


class TileShapes(NamedTuple):
    """Where the pictures of some tilesets' tiles lie. A tileset that cannot be used is None."""

    tilesets: list[OpenTileset | None]
    cell: int

    def box(self, code: int, x: float, y: float) -> Box:
        """Of a tile that stands with its bottom left at (`x`, `y`)."""
        index, number = split_code(code)
        opened = self.tilesets[index] if index < len(self.tilesets) else None
        width = height = self.cell
        if opened and not opened.tileset.fit and (picture := opened.picture(number)):
            width, height = picture[1][2:]
            if code & FLIPS["d"]:
                width, height = height, width
            x, y = x + opened.tileset.offset[0], y + opened.tileset.offset[1]
        return Box(x, y - height, x + width, y)

    @property
    def overhang(self) -> float:
        """No tile reaches farther than this from its cell; 0 if all fill their cells exactly."""
        reaches = [
            max(*opened.tileset.tile_size, *(max(area[2:]) for _, area in opened.own_pictures.values()))
            + max(map(abs, opened.tileset.offset))
            for opened in self.tilesets
            if opened and not opened.tileset.fit
        ]
        return max(reaches, default=0)

    def solid_codes(self) -> list[int]:
        return [
            tile_code(n, index) for index, opened in enumerate(self.tilesets) if opened for n in opened.tileset.solid
        ]


def _with_tilesets_at(codes: Grid, places: list[int | None]) -> Grid:
    """`places` says where each of the layer's tilesets has gone, if anywhere."""
    tilesets, moved = (codes & PICTURE_MASK) >> SET_SHIFT, codes.copy()
    for old, new in enumerate(places):
        own = (tilesets == old) & (codes != 0)
        moved[own] = 0 if new is None else codes[own] ^ np.uint32((old ^ new) << SET_SHIFT)
    return moved


def _is_among(tiles: Grid, codes: list[int]) -> Grid:
    """Which of `tiles`, however they are flipped, are among `codes`."""
    table = np.zeros(max(codes) + 2, bool)
    table[codes] = True
    return table.take(tiles & PICTURE_MASK, mode="clip")


class SceneryViews(Protocol[View_co]):
    """Makes what draws each sort of scenery. A node picks its own, and so needs no drawing code."""

    def tiles(self, layer: TileLayer) -> View_co: ...

    def image(self, layer: ImageLayer) -> View_co: ...

    def single_tile(self, marker: Marker) -> View_co: ...


class Scenery(WorldNode):
    """A node that is part of the world's background picture."""

    visible = Flag(N_("Visible"), N_("Whether the player sees it. Hidden walls still block."), True, section=_LOOK)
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
    )

    def shapes(self, project: Project) -> TileShapes:
        opened: list[OpenTileset | None] = [None] * len(self.tilesets)
        for index, reference in enumerate(self.tilesets):
            with suppress(OfrendaError):  # the node's diagnostics report it
                opened[index] = open_tileset(reference, self.scene.path, project)
        return TileShapes(opened, self.world.tile_size)

    def recode_tiles(self, recoded: Callable[[Grid | int], Grid]) -> None:
        """Replace each tile code that this scene states by what `recoded` gives for it."""


class TileLayer(TileScenery):
    """A grid of tiles."""

    summary = N_("A grid of tiles: ground, walls or decoration.")
    icon = "layers"

    solid = Flag(N_("Solid"), N_("Whether every tile here is a wall, and not only the tileset's solid ones."), False)
    offset = Point(N_("Offset"), N_("Shifts the picture; walls stay put."), (0.0, 0.0), unit=_PX, section=_LOOK)
    order = Choice(N_("Order"), N_("In which tiles larger than a cell are drawn."), "right-down", ORDERS, section=_LOOK)
    tiles = TileGrid(N_("Tiles"), N_("The tiles, one row a line."), np.zeros((0, 0), np.uint32))
    loose = LooseTiles(
        N_("Loose tiles"), N_("Tiles drawn over the grid: x and y of the bottom left, tile, opacity."), (), unit=_PX
    )

    @property
    def drawn_at(self) -> tuple[float, float]:
        return self.shifted(*self.offset)

    @property
    def extent(self) -> Cell:
        """That of the world, or of the prefab that brings the layer."""
        return (self.tiles.shape[1], len(self.tiles)) if self.inheritance and self.tiles.size else self.world.size

    def painted_box(self) -> Box | None:
        rows, columns = np.flatnonzero(self.tiles.any(axis=1)), np.flatnonzero(self.tiles.any(axis=0))
        if not len(rows):
            return None
        tile = self.world.tile_size
        corner = self.shifted(int(columns[0]) * tile, int(rows[0]) * tile)
        return Box(*corner, *self.shifted(int(columns[-1] + 1) * tile, int(rows[-1] + 1) * tile))

    def _in_world(self, grid: Grid) -> Grid:
        return window(grid, -self.shift[0], -self.shift[1], *self.world.size, 0) if self.inheritance else grid

    def _loose_moved(self, dx: float, dy: float) -> tuple[LooseTile, ...]:
        return tuple(tile._replace(x=tile.x + dx, y=tile.y + dy) for tile in self.loose)

    def local_values(self) -> dict[str, Any]:
        return self.values | {"tiles": self._in_world(self.tiles), "loose": self._loose_moved(*self.shifted(0, 0))}

    def changes_for(self, key: str, value: Any) -> list[Change]:
        """A tileset that is taken out takes its tiles with it, and the others' tiles stay what they were."""
        changes = super().changes_for(key, value)
        if key != "tilesets" or self.inheritance or not 0 < len(value) < len(self.tilesets):
            return changes
        places = [value.index(name) if name in value else None for name in self.tilesets]
        codes = _with_tilesets_at(np.array([tile.code for tile in self.loose], np.uint32), places).tolist()
        loose = tuple(tile._replace(code=code) for tile, code in zip(self.loose, codes, strict=True) if code)
        return [*changes, Change(self, "tiles", _with_tilesets_at(self.tiles, places)), Change(self, "loose", loose)]

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        tile = self.world.tile_size
        tiles, loose = window(self.tiles, left, top, width, height, 0), self._loose_moved(-left * tile, -top * tile)
        return [] if self.inheritance else [Change(self, "tiles", tiles), Change(self, "loose", loose)]

    def walls(self, project: Project) -> Grid:
        """Which cells of the world this layer blocks. A loose tile blocks those whose centres it covers."""
        shapes, tile = self.shapes(project), self.world.tile_size
        solid = shapes.solid_codes()
        walls = np.zeros(self.extent[::-1], bool)
        if self.tiles.size and (self.solid or solid):
            walls = self.tiles != 0 if self.solid else _is_among(self.tiles, solid)
        if self.solid and shapes.overhang and self.tiles.size:  # a wide tree blocks all of the row that it stands on
            for code in np.unique(self.tiles[walls]).tolist():
                rows, columns = np.nonzero(self.tiles == code)
                for step in range(1, int(shapes.box(code, 0, 0).right / tile + 0.5)):
                    walls[rows, np.minimum(columns + step, walls.shape[1] - 1)] = True
        blocking = set(solid)
        for x, y, code, _ in self.loose:
            if self.solid or code & PICTURE_MASK in blocking:
                left, top, right, bottom = (max(0, int(n / tile + 0.5)) for n in shapes.box(code, x, y))
                walls[top:bottom, left:right] = True
        return self._in_world(walls)

    def without_loose_in(self, cells: Grid) -> list[Change]:
        """Remove the loose tiles that stand on `cells`, flat indices: they would hide what is painted there."""
        tile, width = self.world.tile_size, self.world.size[0]
        columns, rows = np.array([(t.x / tile + 0.5, t.y / tile - 0.5) for t in self.loose]).reshape(-1, 2).T // 1
        gone = np.isin(rows * width + columns.clip(0, width - 1), cells) if self.loose else np.zeros(0, bool)
        kept = tuple(loose for loose, is_gone in zip(self.loose, gone, strict=True) if not is_gone)
        return [Change(self, "loose", kept)] if gone.any() else []

    def load_errors(self) -> Iterator[Diagnostic]:
        if self.tiles.size and self.tiles.shape[::-1] != self.extent:
            message = tr(
                "The layer is {width}×{height} tiles, but the world's `size` is {size}.",
                width=self.tiles.shape[1],
                height=self.tiles.shape[0],
                size="×".join(map(str, self.world.size)),
            )
            yield Diagnostic(message, "tiles", "error")

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if not self.tilesets:
            return
        known = [0]
        for index, opened in enumerate(self.shapes(project).tilesets):
            if opened:
                yield from (Diagnostic(f"{p.place}: {p.message}", "tilesets") for p in opened.warnings)
                known += [tile_code(number, index) for number in opened.numbers()]
        unknown = ~_is_among(self.tiles, known)
        if unknown.any():
            cells = [divmod(int(index), unknown.shape[1])[::-1] for index in np.flatnonzero(unknown)[:MOST_LISTED]]
            message = tr(
                "These cells hold a tile that is in none of the tilesets: {cells}. Paint over them.",
                cells=list_cells(cells, int(unknown.sum())),
            )
            yield Diagnostic(message, "tiles", row=cells[0][1])

    def make_view(self, views: SceneryViews[View]) -> View | None:
        return views.tiles(self)

    def recode_tiles(self, recoded: Callable[[Grid | int], Grid]) -> None:
        if self.is_stated("tiles"):
            self.tiles = recoded(self.tiles)
        if self.is_stated("loose"):
            self.loose = tuple(tile._replace(code=code) for tile in self.loose if (code := int(recoded(tile.code))))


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


class Marker(TileScenery, WorldObject):
    """A named place or shape that play ignores."""

    summary = N_("A place or an area that play ignores. It may show a tile.")
    icon = "map-marker"
    is_erasable = False
    arrival_rank = 1

    kind = Text(N_("Kind"), N_("What another tool calls its type or class."), "")
    size = Point(N_("Size"), N_("Its width and height; 0 for a point."), (0.0, 0.0), unit=_PX)
    rotation = Number(N_("Rotation"), N_("Clockwise, about its centre."), 0, -360, 360, unit="°")
    shape = Choice(N_("Shape"), N_("How its outline is drawn."), "rectangle", SHAPES)
    points = ListOf(
        Point(N_("Points"), N_("The corners of a polygon or a line, from its position."), (0.0, 0.0), unit=_PX),
        most=100_000,
    ).only_if(lambda marker: marker.shape in ("polygon", "polyline"))
    tile = TileCode(N_("Tile"), N_("The tile that it shows, stretched to its size; 0 for none."), 0)

    @property
    def drawn_at(self) -> tuple[float, float]:
        return self.origin

    @property
    def box(self) -> Box:
        least = self.world.tile_size / 2
        return Box.around(self.origin, max(self.size[0], least), max(self.size[1], least))

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        """It may stand anywhere."""
        return iter(())

    def make_view(self, views: SceneryViews[View]) -> View | None:
        return views.single_tile(self) if self.tile else None

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        """It is added from the Scene dock."""
        return iter(())

    def gizmo(self, project: Project) -> Gizmo:
        if self.points:
            shape = "polygon" if self.shape == "polygon" else "polyline"
        else:
            shape = "ellipse" if self.shape == "ellipse" or not any(self.size) else "rectangle"
        return Gizmo(picture="", outline=None if self.tile else Outline(shape, self.points, self.rotation))

    def recode_tiles(self, recoded: Callable[[Grid | int], Grid]) -> None:
        if self.is_stated("tile"):
            self.tile = int(recoded(self.tile))
