"""One LDtk level as a world."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import LARGEST_WORLD
from ofrenda.scene.node import Node
from ofrenda_editor.exchange.importing.draft import Draft, stable_id
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.kinds.world.exchange.ldtk.auto_layers import StoredLayer
from ofrenda_editor.kinds.world.exchange.ldtk.background import background_layers
from ofrenda_editor.kinds.world.exchange.ldtk.definitions import Definitions, grid_size
from ofrenda_editor.kinds.world.exchange.ldtk.entities import read_entity, read_fields
from ofrenda_editor.kinds.world.exchange.ldtk.entity_pictures import PicturedEntity
from ofrenda_editor.kinds.world.exchange.ldtk.int_grid import IntGridReader
from ofrenda_editor.kinds.world.exchange.ldtk.rules import has_rules
from ofrenda_editor.kinds.world.exchange.ldtk.tiles import lay_tiles, read_tiles
from ofrenda_editor.kinds.world.exchange.ldtk.tilesets import TilesetReader, TileSheet
from ofrenda_editor.kinds.world.exchange.limits import map_too_large
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter

_MOST_LAYER_CELLS = 2**26
_MISSING_BACKGROUND = (64, 64)


class LevelReader:
    """Reads the levels of one project, and keeps what can be finished only once they are all mapped."""

    def __init__(self, project: SourceObject, draft: Draft, pictures: PictureImporter) -> None:
        self._project = project
        self._draft = draft
        self._pictures = pictures
        self._int_grids = IntGridReader(draft, pictures)
        self.definitions = Definitions(project)
        self.tilesets = TilesetReader(self.definitions, draft, pictures)
        self.stored_layers: list[StoredLayer] = []
        self.pictured_entities: list[PicturedEntity] = []

    def world(self, level: SourceObject) -> World:
        layers = list(level.children("layerInstances", "__identifier"))[::-1]  # LDtk lists the top one first
        world = self._empty_world(level, layers)
        file = level.text("bgRelPath")
        picture = self._pictures.load(self._project.path, file, _MISSING_BACKGROUND) if file else None
        for background in background_layers(level, picture, self._pictures):
            world.add(background)
        has_art = bool(picture) or any(map(_has_tiles, layers))
        top_entities = max((n for n, layer in enumerate(layers) if _holds_entities(layer)), default=len(layers))
        for index, layer in enumerate(layers):
            if _holds_entities(layer):
                world.add(self._entities(layer))
                continue
            for node in self._tile_layers(layer, world, has_art=has_art):
                if index > top_entities:
                    node.depth = "above"
                world.add(node)
        _give_ids(world, level)
        return world

    def _empty_world(self, level: SourceObject, layers: list[SourceObject]) -> World:
        """Its tile size is the commonest of the layers' grids."""
        grids = Counter(grid_size(layer) for layer in layers if not _holds_entities(layer))
        usual = self._project.whole("defaultGridSize", 16, 1, 1024)
        tile = max(grids, key=lambda size: (grids[size], size), default=usual)
        columns, rows = (max(1, math.ceil(level.whole(key, 0, 0, 1e12) / tile)) for key in ("pxWid", "pxHei"))
        if max(columns, rows) > LARGEST_WORLD or columns * rows * len(layers) > _MOST_LAYER_CELLS:
            raise map_too_large(level, (columns, rows))
        place = {key: level.whole(key, 0, -1e9, 1e9) for key in ("worldX", "worldY", "worldDepth")}
        return World(size=(columns, rows), tile_size=tile, custom=read_fields(level) | {"ldtk": place})

    def _entities(self, layer: SourceObject) -> Node:
        group, look = Node(name=layer.text("__identifier")), _look(layer)
        self.definitions.layer(layer.whole("layerDefUid"))  # so that its parallax is reported
        for entity in layer.children("entityInstances", "__identifier"):
            definition = self.definitions.entity(entity.whole("defUid"))
            marker = group.add(read_entity(entity, definition, look["offset"]))
            marker.visible, marker.opacity = look["visible"], look["opacity"]
            if "__tile" in entity:
                self.pictured_entities.append(PicturedEntity(marker, entity, definition))
        return group

    def _tile_layers(self, layer: SourceObject, world: World, *, has_art: bool) -> Iterator[TileLayer]:
        """That of its values, if it is an IntGrid; and that of its tiles, unless it is a bare IntGrid."""
        name, definition = layer.text("__identifier"), self.definitions.layer(layer.whole("layerDefUid"))
        is_int_grid, sheet = layer.text("__type") == "IntGrid", self._sheet(layer, definition, world)
        values = pictures = None
        if is_int_grid:
            values = TileLayer(name=tr("{name} values", name=name) if sheet else name, **_look(layer))
            self._int_grids.fill(values, layer, definition, world)
            if values.visible and has_art and not sheet and (values.tiles.any() or values.loose):
                message = tr("{name}: its colours are hidden, as in the pictures that LDtk exports.", name=name)
                self._draft.note(self._project.path, message)
            values.visible = values.visible and not (has_art or sheet)  # a level may have nothing else to show
            yield values
        if sheet or not is_int_grid:
            pictures = TileLayer(name=name, **_look(layer))
            if sheet:
                self._fill(pictures, layer, definition, sheet, world)
            yield pictures
        self.stored_layers.append(StoredLayer(layer, definition, world, values, pictures, sheet))

    def _sheet(self, layer: SourceObject, definition: SourceObject, world: World) -> TileSheet | None:
        """None if the layer has no tileset, or is an IntGrid that makes no use of it."""
        uid = layer.whole("__tilesetDefUid", -1, -1)
        if "__tilesetDefUid" not in layer.data:  # before LDtk 0.6
            uid = definition.whole("tilesetDefUid", definition.whole("autoTilesetDefUid", -1, -1), -1)
        is_used = layer.text("__type") != "IntGrid" or _has_tiles(layer) or has_rules(definition)
        return self.tilesets.sheet(uid, world.tile_size) if uid >= 0 and is_used else None

    def _fill(
        self, node: TileLayer, layer: SourceObject, definition: SourceObject, sheet: TileSheet, world: World
    ) -> None:
        tiles = list(read_tiles(layer, definition, sheet))
        if not all(tile.code for tile in tiles):
            message = tr("{name}: some tiles lie outside the tileset's picture, and are left out.", name=node.name)
            self._draft.note(self._project.path, message)
        node.tilesets = (sheet.reference,)
        lay_tiles(node, [tile for tile in tiles if tile.code], sheet.tileset.tile_size[0], world)


def _holds_entities(layer: SourceObject) -> bool:
    return layer.text("__type") == "Entities"


def _has_tiles(layer: SourceObject) -> bool:
    """It only peeks, so that tiles which are never read get reported."""
    return bool(layer.data.get("autoLayerTiles") or layer.data.get("gridTiles"))


def _look(layer: SourceObject) -> dict[str, Any]:
    return {
        "visible": layer.flag("visible", True),
        "opacity": layer.number("__opacity", 1, 0, 1),
        "offset": (layer.number("__pxTotalOffsetX"), layer.number("__pxTotalOffsetY")),
    }


def _give_ids(world: World, level: SourceObject) -> None:
    """By name, so that a layer keeps its id when others are added."""
    taken: set[str] = set()
    namesakes: Counter[str] = Counter()
    for node in world.walk():
        if not node.id or node.id in taken:
            namesakes[node.name] += 1
            node.id = stable_id("layer", level.text("iid") or level.where, node.name, namesakes[node.name])
        taken.add(node.id)
