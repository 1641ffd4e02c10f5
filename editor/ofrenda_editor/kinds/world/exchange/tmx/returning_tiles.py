"""The tiles of a map that comes back from Tiled, counted in the tilesets that their nodes had."""

from collections.abc import Sequence

import numpy as np

from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.scenery import TileScenery
from ofrenda.kinds.world.tiles.codes import GREYBOX, NUMBER_MASK, PICTURE_MASK, SET_SHIFT, with_tilesets_at
from ofrenda.kinds.world.tiles.tilesets import Tileset
from ofrenda.scene.grids import Grid
from ofrenda.scene.storage import rebased
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter, Size, swatches, to_png
from ofrenda_editor.kinds.world.exchange.property_setter import REFERRER
from ofrenda_editor.kinds.world.exchange.tiled.tilesets import TiledTileset


class ReturningTiles:
    """Renumbers the tiles of a returning map for the tilesets that their nodes had.

    In Tiled every layer has all of the map's tilesets, and flat colours are one of them.
    """

    def __init__(self, tilesets: Sequence[TiledTileset], draft: Draft, pictures: PictureImporter) -> None:
        self.by_reference = {tileset.reference: tileset for tileset in tilesets}
        self._by_label = {tileset.label: tileset.reference for tileset in tilesets}
        self._draft = draft
        self._pictures = pictures

    def recount(self, read: TileScenery, had: Sequence[str]) -> None:
        """Give `read` the tilesets that its node `had`, or their copies, and then any others that it uses."""
        labels = (rebased(reference, REFERRER, "") for reference in had)
        wanted = [self._by_label[label] for label in labels if label in self._by_label]
        wanted += [name for name in dict.fromkeys(_used_tilesets(read)) if name not in wanted]
        places = [wanted.index(name) if name in wanted else None for name in read.tilesets]
        read.recode_tiles(lambda codes: with_tilesets_at(np.asarray(codes, np.uint32), places))
        read.tilesets = () if wanted == [""] else tuple(name or self._flat_colours() for name in wanted)

    def natural_size(self, marker: Marker) -> Size:
        """Of its tile in Tiled."""
        tileset = self.by_reference[marker.tilesets[0]]
        return tileset.sizes.get(marker.tile & NUMBER_MASK, tileset.tileset.tile_size)

    def is_plain(self, marker: Marker) -> bool:
        """Whether it shows one of the map's tiles as a loose tile can: neither stretched nor rotated."""
        is_tile = bool(marker.tile) and marker.tilesets[0] in self.by_reference
        return is_tile and not marker.rotation and sorted(marker.size) == sorted(self.natural_size(marker))

    def _flat_colours(self) -> str:
        """A layer cannot have both those and tilesets."""
        image = self._draft.add_art("greybox", ".png", to_png(swatches(GREYBOX, 1)))
        return self._pictures.add_tileset("greybox", Tileset(image=image, size=(len(GREYBOX), 1), tile_size=(1, 1)), {})


def _used_tilesets(node: TileScenery) -> list[str]:
    used: set[int] = set()

    def note(codes: Grid | int) -> Grid:
        grid = np.asarray(codes, np.uint32)
        used.update(np.unique((grid[grid != 0] & PICTURE_MASK) >> SET_SHIFT).tolist())
        return grid

    node.recode_tiles(note)
    return [node.tilesets[index] for index in sorted(used) if index < len(node.tilesets)]


def with_own_numbers(read: Grid, had: Grid) -> Grid:
    """Flat colours repeat, and Tiled has each only once. So a cell whose colour is the same keeps its number."""
    if read.shape != had.shape:
        return read
    numbers = (had.astype(np.int64) & NUMBER_MASK) - 1
    as_written = had.astype(np.int64) & ~PICTURE_MASK | numbers % len(GREYBOX) + 1
    return np.where((had != 0) & (read == as_written), had, read).astype(np.uint32)
