"""The tilesets of a world, as a section of resolved JSON."""

from typing import Any

from ofrenda.kinds.world.nodes.scenery import TileScenery
from ofrenda.kinds.world.tiles.tilesets import OpenTileset, Tile, Tileset
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.resolved import map_schema, object_schema, record_schema, resolved_values
from ofrenda_editor.exchange_formats import JsonSchema


def resolved_tilesets(root: LevelNode, project: Project) -> dict[str, Any]:
    return {
        reference: _resolved_tileset(opened)
        for node in root.find_all(TileScenery)
        for reference, opened in zip(node.tilesets, node.shapes(project).tilesets, strict=True)
        if opened
    }


def _resolved_tileset(opened: OpenTileset) -> dict[str, Any]:
    tiles = {
        str(number): resolved_values(tile) | {"image": opened.own_pictures.get(number, ("",))[0]}
        for number, tile in opened.tiles.items()
    }
    return {"properties": resolved_values(opened.tileset) | {"image": opened.image}, "tiles": tiles}


def tilesets_schema() -> JsonSchema:
    return map_schema(object_schema(properties=record_schema(Tileset), tiles=map_schema(record_schema(Tile))))
