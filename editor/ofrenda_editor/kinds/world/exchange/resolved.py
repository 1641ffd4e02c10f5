"""The tilesets of a world, and the tiles of its auto layers, as sections of resolved JSON."""

from typing import Any

from ofrenda.kinds.world.autotile.rules import PaintValue
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.kinds.world.nodes.scenery import TileScenery
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.tiles.tilesets import OpenTileset, Tile, Tileset
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.resolved import map_schema, object_schema, record_schema, resolved_values
from ofrenda_editor.exchange_formats import JsonSchema
from ofrenda_editor.kinds.world.exchange.baking import baked_layers


def resolved_tilesets(root: LevelNode, project: Project) -> dict[str, Any]:
    used = [zip(node.tilesets, node.shapes(project).tilesets, strict=True) for node in root.find_all(TileScenery)]
    for layer in root.find_all(AutoLayer):
        used.append(zip(layer.tileset_references(project), layer.rule_set(project).tilesets, strict=True))
    return {reference: _resolved_tileset(opened) for pairs in used for reference, opened in pairs if opened}


def _resolved_tileset(opened: OpenTileset) -> dict[str, Any]:
    tiles = {
        str(number): resolved_values(tile) | {"image": opened.own_pictures.get(number, ("",))[0]}
        for number, tile in opened.tiles.items()
    }
    return {"properties": resolved_values(opened.tileset) | {"image": opened.image}, "tiles": tiles}


def tilesets_schema() -> JsonSchema:
    return map_schema(object_schema(properties=record_schema(Tileset), tiles=map_schema(record_schema(Tile))))


def resolved_auto_layers(root: LevelNode, project: Project) -> dict[str, Any]:
    return {
        layer.id: {
            "palette": [resolved_values(value) for value in layer.rule_set(project).rule_set.palette],
            "layers": [resolved_values(baked) for baked in baked_layers(layer, project)],
        }
        for layer in root.find_all(AutoLayer)
    }


def auto_layers_schema() -> JsonSchema:
    palette, layers = ({"type": "array", "items": record_schema(record)} for record in (PaintValue, TileLayer))
    return map_schema(object_schema(palette=palette, layers=layers))
