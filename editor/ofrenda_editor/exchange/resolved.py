"""A level as JSON for other engines: every default filled in, every grid an array, every table and tileset inline."""

import json
from typing import Any

from ofrenda.kinds.board.nodes.goals import Count
from ofrenda.kinds.world.nodes.scenery import Tiled
from ofrenda.kinds.world.tiles.codes import LooseTiles, TileCode
from ofrenda.kinds.world.tiles.tilesets import OpenTileset, Tile, Tileset
from ofrenda.rules.level import LevelNode
from ofrenda.scene import properties as kinds
from ofrenda.scene.grids import GridProperty
from ofrenda.scene.limits import FORMAT
from ofrenda.scene.node import NODE_TYPES, Node
from ofrenda.scene.project import Project
from ofrenda.scene.record import Record
from ofrenda.scene.tables import TABLES

_PAIR = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}
_CODE = (
    "0 is empty. Bits 0-19: the tile's number, from 1. Bits 20-27: which of `tilesets`. Bits 30, 29, 28: flips h, v, d."
)
_AS_IN_FILES = {"$comment": "As it is written in a scene or a table."}
_SCHEMAS: dict[type, dict[str, Any]] = {
    kinds.Flag: {"type": "boolean"},
    kinds.Integer: {"type": "integer"},
    Count: _AS_IN_FILES,
    kinds.Number: {"type": "number"},
    kinds.Point: _PAIR,
    kinds.Size: _PAIR,
    kinds.Data: {"type": "object"},
    kinds.Translated: {"type": ["string", "object"]},
    TileCode: {"type": "integer", "$comment": _CODE},
    LooseTiles: {
        "type": "array",
        "items": {"type": "array", "items": {"type": "number"}, "minItems": 4, "maxItems": 4},
    },
    GridProperty: {
        "type": "array",
        "items": {"type": "array", "items": {"type": ["string", "integer"], "$comment": _CODE}},
    },
    **dict.fromkeys((kinds.Text, kinds.Choice, kinds.Color), {"type": "string"}),  # noqa: RUF024 - never changed
    kinds.Property: _AS_IN_FILES,
}


def _own_schema(declared: kinds.Property[Any]) -> dict[str, Any]:
    return next(_SCHEMAS[cls] for cls in type(declared).__mro__ if cls in _SCHEMAS)


def _value(declared: kinds.Property[Any], value: Any) -> object:
    if isinstance(declared, GridProperty):
        return value.tolist()
    if isinstance(declared, kinds.ListOf):
        return [_value(declared.item, entry) for entry in value]
    return declared.write(value) if _own_schema(declared) is _AS_IN_FILES else value


def _values(record: Record) -> dict[str, Any]:
    values = record.local_values() if isinstance(record, Node) else record.values
    return {key: _value(declared, values.get(key, declared.default)) for key, declared in record.properties.items()}


def _node(node: Node) -> dict[str, Any]:
    parent = node.parent.id if node.parent and node.parent.parent else None
    return {
        "id": node.id,
        "type": node.type_name,
        "name": node.name,
        "parent": parent,
        "origin": node.origin,
        "properties": _values(node),
    }


def _tileset(opened: OpenTileset) -> dict[str, Any]:
    tiles = {
        str(n): _values(tile) | {"image": opened.own_pictures.get(n, ("",))[0]} for n, tile in opened.tiles.items()
    }
    return {"properties": _values(opened.tileset) | {"image": opened.image}, "tiles": tiles}


def resolved_json(root: LevelNode, project: Project) -> bytes:
    tilesets = {
        reference: _tileset(opened)
        for node in root.find_all(Tiled)
        for reference, opened in zip(node.tilesets, node.shapes(project).tilesets, strict=True)
        if opened
    }
    level = {
        "format": FORMAT,
        "size": root.extent,
        "root": _node(root),
        "nodes": [_node(node) for node in root.walk() if node is not root and node.type_name in NODE_TYPES],
        "tilesets": tilesets,
        "tables": {
            name: {id: _values(row) for id, row in project.table(table).items()}
            for name, table in sorted(TABLES.items())
        },
    }
    # Custom properties may hold a date or a NaN, which JSON cannot.
    text = json.dumps(json.loads(json.dumps(level, default=str), parse_constant=str), ensure_ascii=False)
    return text.encode() + b"\n"


def _property_schema(declared: kinds.Property[Any]) -> dict[str, Any]:
    if isinstance(declared, kinds.ListOf):
        return {"type": "array", "items": _property_schema(declared.item)}
    return _own_schema(declared) | {"description": declared.help}


def _object(**members: Any) -> dict[str, Any]:
    return {"type": "object", "required": list(members), "properties": members}


def _record_schema(record: type[Record]) -> dict[str, Any]:
    return _object(**{key: _property_schema(declared) for key, declared in record.properties.items()})


def _by_name(member: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": member}


def schema() -> dict[str, Any]:
    """The JSON Schema of what `resolved_json` writes."""
    text = {"type": "string"}
    common = {"id": text, "name": text, "parent": {"type": ["string", "null"]}, "origin": _PAIR}
    nodes = [
        _object(type={"const": name}, **common, properties=_record_schema(kind))
        for name, kind in sorted(NODE_TYPES.items())
    ]
    node = {"$ref": "#/$defs/node"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "An Ofrenda level, resolved",
        **_object(
            format={"const": FORMAT},
            size=_PAIR,
            root=node,
            nodes={"type": "array", "items": node},
            tilesets=_by_name(_object(properties=_record_schema(Tileset), tiles=_by_name(_record_schema(Tile)))),
            tables=_object(
                **{name: _by_name(_record_schema(table.row_type)) for name, table in sorted(TABLES.items())}
            ),
        ),
        "$defs": {"node": {"oneOf": nodes}},
    }
