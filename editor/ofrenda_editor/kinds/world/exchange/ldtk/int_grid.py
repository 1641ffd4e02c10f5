"""An IntGrid's values, as flat tiles of their own colours and names."""

import numpy as np

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import LARGEST_WORLD, LooseTile
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.scene.grids import Grid
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.kinds.world.exchange import guesses
from ofrenda_editor.kinds.world.exchange.guesses import KEEP, WALL
from ofrenda_editor.kinds.world.exchange.ldtk.definitions import grid_size, read_color
from ofrenda_editor.kinds.world.exchange.ldtk.tiles import lay_tiles
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter, swatches, to_png
from ofrenda_editor.kinds.world.exchange.subjects import tile_subject

_MOST_VALUES = 256
_SWATCH = 8


def defined_values(definition: SourceObject) -> dict[int, SourceObject]:
    """By value. Before LDtk 0.8, that was an entry's place in the list."""
    return {entry.whole("value", n): entry for n, entry in enumerate(definition.children("intGridValues"), 1)}


class IntGridReader:
    """Fills the layer that holds an IntGrid's values."""

    def __init__(self, draft: Draft, pictures: PictureImporter) -> None:
        self._draft = draft
        self._pictures = pictures

    def fill(self, node: TileLayer, layer: SourceObject, definition: SourceObject, world: World) -> None:
        values, known, side = _read_values(layer), defined_values(definition), grid_size(layer)
        count = max([1, int(values.max(initial=0)), *known])
        if count > _MOST_VALUES:
            raise layer.error(tr("The layer has more values than the limit of {limit}.", limit=_MOST_VALUES))
        entries = {value: known.get(value, SourceObject({}, layer.path)) for value in range(1, count + 1)}
        tiles = {value: Tile(kind=_kind(entry, definition)) for value, entry in entries.items()}
        walls = self._walls(node, tiles)
        left, top = node.offset if walls else (0, 0)
        if walls:
            node.offset = (0, 0)  # it would move only the picture
        drawn = _SWATCH if side == world.tile_size else side
        if any(length % world.tile_size for length in (side, left, top)):  # these walls are not whole cells
            for value in walls:
                tiles[value].collision = ((0, 0, drawn, drawn),)
        name = f"{definition.path.stem}_{layer.where}"
        colors = [read_color(entry, "color") for entry in entries.values()]
        tileset = Tileset(
            image=self._draft.add_art(name, ".png", to_png(swatches(colors, drawn))),
            size=(count, 1),
            tile_size=(drawn, drawn),
            fit=side == world.tile_size,
            names=tuple(entry.text("identifier") or str(value) for value, entry in entries.items()),
        )
        node.tilesets = (self._pictures.add_tileset(name, tileset, tiles),)
        cells = np.argwhere(values).tolist()
        laid = [LooseTile(left + x * side, top + (y + 1) * side, int(values[y, x])) for y, x in cells]
        lay_tiles(node, laid, side, world)

    def _walls(self, node: TileLayer, tiles: dict[int, Tile]) -> list[int]:
        """The values that the mapping will make walls of. It sees only those that one level uses, so it is told."""
        guessed = {value: guesses.guess_target(tile.kind) for value, tile in tiles.items()}
        is_named = guesses.is_named_for_walls(node) and not guesses.is_picture_of_walls(node.name)
        node.custom = {"solid": is_named and WALL not in guessed.values()}
        chosen = self._draft.mapping
        if chosen.get(f"layer:{node.name}", WALL if node.custom["solid"] else KEEP) == WALL:
            return list(tiles)
        return [value for value, guess in guessed.items() if chosen.get(tile_subject(node, value), guess) == WALL]


def _kind(value: SourceObject, definition: SourceObject) -> str:
    """Its name; or its group's, if only that says that it is a wall."""
    groups = {group.whole("uid"): group.text("identifier") for group in definition.children("intGridValuesGroups")}
    name, group = value.text("identifier"), groups.get(value.whole("groupUid"), "")
    return group if guesses.guess_target(name) == KEEP and guesses.guess_target(group) == WALL else name


def _read_values(layer: SourceObject) -> Grid:
    width, height = layer.whole("__cWid", 0, 0, 2 * LARGEST_WORLD), layer.whole("__cHei", 0, 0, 2 * LARGEST_WORLD)
    try:
        values = np.array(layer.items("intGridCsv") or np.zeros(width * height), np.uint32)
        if not layer.items("intGridCsv"):  # before LDtk 0.8
            for entry in layer.children("intGrid"):
                values[entry.whole("coordId", 0, 0, 1e9)] = entry.whole("v") + 1
        if len(values) != width * height:
            message = tr(
                "The layer has {found} cells, and should have {count}.", found=len(values), count=width * height
            )
            raise layer.error(message)
        return values.reshape(height, width)
    except (ValueError, TypeError, OverflowError, IndexError) as error:
        raise layer.error(tr("The layer's data is damaged: {cause}.", cause=excerpt(error, 80))) from None
