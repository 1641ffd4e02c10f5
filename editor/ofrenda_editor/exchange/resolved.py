"""A level as JSON for other engines: every default filled in, every grid an array, every table inline."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from ofrenda.rules.level import LevelNode
from ofrenda.scene import properties
from ofrenda.scene.grids import GridProperty
from ofrenda.scene.limits import FORMAT
from ofrenda.scene.node import NODE_TYPES, Node
from ofrenda.scene.project import Project
from ofrenda.scene.record import Record
from ofrenda.scene.tables import TABLES, RowCounts
from ofrenda_editor.exchange.catalogue import exchange_formats
from ofrenda_editor.exchange_formats import AS_IN_FILES, JsonSchema, JsonSection, Rasterise

_PAIR = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}
_SCHEMAS: dict[type, dict[str, Any]] = {
    properties.Flag: {"type": "boolean"},
    properties.Integer: {"type": "integer"},
    properties.Number: {"type": "number"},
    properties.Point: _PAIR,
    properties.Size: _PAIR,
    properties.Data: {"type": "object"},
    RowCounts: {"type": "object", "additionalProperties": {"type": "integer"}},
    properties.Translated: {"type": ["string", "object"]},
    GridProperty: {"type": "array", "items": {"type": "array", "items": {"type": ["string", "integer"]}}},
    **dict.fromkeys((properties.Text, properties.Choice, properties.Color), {"type": "string"}),  # noqa: RUF024 - never changed
    properties.Property: AS_IN_FILES,
}


@cache
def _class_schema(property_class: type[Any]) -> JsonSchema:
    """That of the nearest base class that has one."""
    schemas = dict(_SCHEMAS)
    for formats in exchange_formats():
        schemas.update(formats.property_schemas)
    return next(schemas[cls] for cls in property_class.__mro__ if cls in schemas)


def _value(declared: properties.Property[Any], value: Any) -> object:
    if isinstance(declared, GridProperty):
        return value.tolist()
    if isinstance(declared, properties.ListOf):
        return [_value(declared.item, entry) for entry in value]
    return declared.write(value) if _class_schema(type(declared)) is AS_IN_FILES else value


def resolved_values(record: Record) -> dict[str, Any]:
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
        "properties": resolved_values(node),
    }


def _sections() -> dict[str, JsonSection]:
    return {name: section for formats in exchange_formats() for name, section in formats.json_sections.items()}


def write_json(root: LevelNode, project: Project, file: Path, rasterise: Rasterise) -> dict[str, bytes]:
    return {file.name: resolved_json(root, project)}


def resolved_json(root: LevelNode, project: Project) -> bytes:
    level = {
        "format": FORMAT,
        "size": root.extent,
        "root": _node(root),
        "nodes": [_node(node) for node in root.walk() if node is not root and node.type_name in NODE_TYPES],
        **{name: section.values(root, project) for name, section in _sections().items()},
        "tables": {
            name: {id: resolved_values(row) for id, row in project.table(table).items()}
            for name, table in sorted(TABLES.items())
        },
    }
    # Custom properties may hold a date or a NaN, which JSON cannot.
    text = json.dumps(json.loads(json.dumps(level, default=str), parse_constant=str), ensure_ascii=False)
    return text.encode() + b"\n"


def _property_schema(declared: properties.Property[Any]) -> dict[str, Any]:
    if isinstance(declared, properties.ListOf):
        return {"type": "array", "items": _property_schema(declared.item)}
    return _class_schema(type(declared)) | {"description": declared.help}


def object_schema(**members: Any) -> dict[str, Any]:
    return {"type": "object", "required": list(members), "properties": members}


def record_schema(record: type[Record]) -> dict[str, Any]:
    return object_schema(**{key: _property_schema(declared) for key, declared in record.properties.items()})


def map_schema(member: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": member}


def schema() -> dict[str, Any]:
    """The JSON Schema of what `resolved_json` writes."""
    text = {"type": "string"}
    common = {"id": text, "name": text, "parent": {"type": ["string", "null"]}, "origin": _PAIR}
    nodes = [
        object_schema(type={"const": name}, **common, properties=record_schema(kind))
        for name, kind in sorted(NODE_TYPES.items())
    ]
    node = {"$ref": "#/$defs/node"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "An Ofrenda level, resolved",
        **object_schema(
            format={"const": FORMAT},
            size=_PAIR,
            root=node,
            nodes={"type": "array", "items": node},
            **{name: section.schema() for name, section in _sections().items()},
            tables=object_schema(
                **{name: map_schema(record_schema(table.row_type)) for name, table in sorted(TABLES.items())}
            ),
        ),
        "$defs": {"node": {"oneOf": nodes}},
    }
