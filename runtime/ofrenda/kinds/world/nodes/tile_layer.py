"""A grid of tiles, and the walls that it makes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.nodes.scenery import SceneryViews, TileScenery, View
from ofrenda.kinds.world.tiles.coats import StoredTiles, TileSource
from ofrenda.kinds.world.tiles.codes import (
    PICTURE_MASK,
    LooseTile,
    LooseTiles,
    TileGrid,
    tile_code,
    turned,
    with_tilesets_at,
)
from ofrenda.scene.cell_list import MOST_LISTED, list_cells
from ofrenda.scene.grids import Cell, Grid, window
from ofrenda.scene.node import Change
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Flag, Point

ORDERS = {
    "right-down": N_("Right, then down"),
    "right-up": N_("Right, then up"),
    "left-down": N_("Left, then down"),
    "left-up": N_("Left, then up"),
}

_LOOK = N_("Look")
_PX = N_("px")


def _is_among(tiles: Grid, codes: list[int]) -> Grid:
    """Which of `tiles`, however they are flipped, are among `codes`."""
    table = np.zeros(max(codes) + 2, bool)
    table[codes] = True
    return table.take(tiles & PICTURE_MASK, mode="clip")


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

    @property
    def painted(self) -> TileLayer:
        """The layer whose grid it shows, and to which a stroke on it goes."""
        return self

    def tile_source(self, project: Project) -> TileSource:
        return StoredTiles(self.shapes(project), lambda: self.tiles, self.loose)

    @staticmethod
    def turned(cells: Grid, how: str) -> Grid:
        """A block of its cells, turned or flipped."""
        return turned(cells, how)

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
        codes = with_tilesets_at(np.array([tile.code for tile in self.loose], np.uint32), places).tolist()
        loose = tuple(tile._replace(code=code) for tile, code in zip(self.loose, codes, strict=True) if code)
        return [*changes, Change(self, "tiles", with_tilesets_at(self.tiles, places)), Change(self, "loose", loose)]

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        tile = self.world.tile_size
        tiles, loose = window(self.tiles, left, top, width, height, 0), self._loose_moved(-left * tile, -top * tile)
        return [] if self.inheritance else [Change(self, "tiles", tiles), Change(self, "loose", loose)]

    def walls(self, project: Project) -> Grid:
        """Which cells of the world this layer blocks whole. A loose tile blocks those whose centres it covers."""
        shapes, tile = self.shapes(project), self.world.tile_size
        solid, shaped = shapes.solid_codes(), shapes.shaped_codes()
        walls = np.zeros(self.extent[::-1], bool)
        if self.tiles.size and (self.solid or solid):
            walls = self.tiles != 0 if self.solid else _is_among(self.tiles, solid)
            if shaped:
                walls &= ~_is_among(self.tiles, shaped)
        if self.solid and shapes.overhang and self.tiles.size:  # a wide tree blocks all of the row that it stands on
            for code in np.unique(self.tiles[walls]).tolist():
                rows, columns = np.nonzero(self.tiles == code)
                for step in range(1, int(shapes.box(code, 0, 0).right / tile + 0.5)):
                    walls[rows, np.minimum(columns + step, walls.shape[1] - 1)] = True
        blocking, partial = set(solid), set(shaped)
        for x, y, code, _ in self.loose:
            if (self.solid or code & PICTURE_MASK in blocking) and code & PICTURE_MASK not in partial:
                left, top, right, bottom = (max(0, int(n / tile + 0.5)) for n in shapes.box(code, x, y))
                walls[top:bottom, left:right] = True
        return self._in_world(walls)

    def collision_boxes(self, project: Project) -> Iterator[Grid]:
        shapes = self.shapes(project)
        if not (shaped := shapes.shaped_codes()):
            return
        rows, columns = np.nonzero(_is_among(self.tiles, shaped))
        loose = np.array(self.loose, float).reshape(-1, 4)
        corners = np.vstack((np.column_stack((columns, rows + 1)) * shapes.cell, loose[:, :2])) + self.shifted(0, 0)
        codes = np.append(self.tiles[rows, columns], loose[:, 2].astype(np.uint32))
        for code in np.unique(codes).tolist():
            places = np.tile(corners[codes == code], 2)
            yield from (places + box for box in shapes.collision(code))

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
            yield Diagnostic(message, "tiles", "error", code="layer-size")

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if not self.tilesets:
            return
        known = [0]
        for index, opened in enumerate(self.shapes(project).tilesets):
            if opened:
                yield from (
                    Diagnostic(f"{p.place}: {p.message}", "tilesets", code="bad-tileset") for p in opened.warnings
                )
                known += [tile_code(number, index) for number in opened.numbers()]
        unknown = ~_is_among(self.tiles, known)
        if unknown.any():
            cells = [divmod(int(index), unknown.shape[1])[::-1] for index in np.flatnonzero(unknown)[:MOST_LISTED]]
            message = tr(
                "These cells hold a tile that is in none of the tilesets: {cells}. Paint over them.",
                cells=list_cells(cells, int(unknown.sum())),
            )
            yield Diagnostic(message, "tiles", row=cells[0][1], code="unknown-tile")

    def make_view(self, views: SceneryViews[View]) -> View | None:
        return views.tiles(self)

    def recode_tiles(self, recoded: Callable[[Grid | int], Grid]) -> None:
        if self.is_stated("tiles"):
            self.tiles = recoded(self.tiles)
        if self.is_stated("loose"):
            self.loose = tuple(tile._replace(code=code) for tile in self.loose if (code := int(recoded(tile.code))))
