"""Renumbering a sheet's tiles. They are numbered row by row, so another number of columns changes most numbers."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ofrenda.kinds.world.looks.look import Look, OwnLook
from ofrenda.kinds.world.nodes.scenery import TileScenery
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK, PICTURE_MASK, SET_SHIFT
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Node
from ofrenda.scene.scene import Scene
from ofrenda.scene.storage import resolve
from ofrenda.theme.art import UNKNOWN


class Renumbering(NamedTuple):
    """The new number of each tile, once a sheet has another size.

    Each tile keeps its column and row. One whose column is gone becomes 0.
    """

    old: tuple[int, int]
    new: tuple[int, int]

    def of(self, numbers: Grid) -> Grid:
        rows, columns = np.divmod(numbers.astype(np.int64) - 1, self.old[0])
        in_sheet = np.where(columns < self.new[0], rows * self.new[0] + columns + 1, 0)
        growth = max(0, self.new[0] * self.new[1] - self.old[0] * self.old[1])  # tiles with pictures of their own
        return np.where(rows < self.old[1], in_sheet, numbers + growth).astype(np.uint32)

    def one(self, number: int) -> int:
        return int(self.of(np.array(number)))

    def move_marks(self, tileset: Tileset, tiles: dict[int, Tile]) -> dict[int, Tile]:
        """Walls, names, terrains and animations follow their tiles. Returns what is to replace `tiles`."""
        tileset.solid = tuple(filter(None, map(self.one, tileset.solid)))
        names = {self.one(number): name for number, name in enumerate(tileset.names, 1) if name}
        tileset.names = tuple(names.get(number, "") for number in range(1, max(names, default=0) + 1))
        tileset.tiled = {}  # its terrains go by the old numbers; an export makes them from the marks
        for tile in tiles.values():
            kept = [pair for pair in zip(map(self.one, tile.frames), tile.durations, strict=False) if pair[0]]
            tile.frames, tile.durations = tuple(frame for frame, _ in kept), tuple(time for _, time in kept)
        return {new: tile for number, tile in tiles.items() if (new := self.one(number))}

    def recoded(self, places: list[int], old: Grid | int) -> Grid:
        """`places` are those of the tileset among the ones that the codes count in."""
        codes = np.asarray(old, np.uint32)
        numbers = codes & NUMBER_MASK
        is_in_tileset, new = np.isin((codes & PICTURE_MASK) >> SET_SHIFT, places) & (numbers > 0), self.of(numbers)
        return np.where(is_in_tileset, np.where(new > 0, codes ^ numbers | new, np.uint32(0)), codes)

    def recode_scene(self, scene: Scene, tileset: str) -> None:
        """Renumber the tiles and the looks that `scene` takes from the file `tileset`."""
        for layer in scene.root.find_all(TileScenery):
            layer.recode_tiles(partial(self.recoded, places_of(layer.tilesets, scene.path, tileset)))
        for node, key, look in _tile_looks(scene):
            if resolve(scene.path, look.file) == tileset:
                node.put(key, str(self.of_look(look)))

    def of_look(self, look: OwnLook) -> OwnLook | str:
        return look._replace(tile=number) if (number := self.one(look.tile)) else UNKNOWN


def is_recut(versions: Sequence[Tileset]) -> bool:
    """Whether the columns differ because the sheet is cut otherwise. No tile of one version is then in another."""
    cuts = {(tileset.tile_size, tileset.margin, tileset.spacing) for tileset in versions}
    return len(cuts) > 1 and len({tileset.size[0] for tileset in versions}) > 1


def tilesets_named(scene: Scene) -> set[str]:
    """The paths of the project's own tilesets, of which the scene takes tiles or looks."""
    references = [name for layer in scene.root.find_all(TileScenery) for name in layer.tilesets]
    references += (look.file for _, _, look in _tile_looks(scene))
    return {path for name in references if (path := resolve(scene.path, name))}


def _tile_looks(scene: Scene) -> Iterator[tuple[Node, str, OwnLook]]:
    for node in scene.root.walk():
        for key, value in node.values.items():
            look = OwnLook.parse(value) if isinstance(node.properties[key], Look) and node.is_stated(key) else None
            if look and look.tile:
                yield node, key, look


def places_of(references: Sequence[str], referrer: str, tileset: str) -> list[int]:
    return [index for index, reference in enumerate(references) if resolve(referrer, reference) == tileset]
