"""LDtk's entities, as markers. `mapping` decides what they then become."""

from typing import Any

from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda_editor.exchange.importing.draft import stable_id
from ofrenda_editor.exchange.importing.sources import SourceObject, storable
from ofrenda_editor.kinds.world.exchange import guesses
from ofrenda_editor.kinds.world.exchange.ldtk.definitions import says_wall


def read_entity(entity: SourceObject, definition: SourceObject, offset: Vector) -> Marker:
    """Its id is empty if LDtk gave it none."""
    (x, y), pivot = entity.pair("px"), entity.pair("__pivot")
    width, height = (entity.number(key, definition.number(key, 0, 0), 0) for key in ("width", "height"))
    marker = Marker(
        stable_id("object", entity.text("iid")) if "iid" in entity else "",
        entity.where,
        kind=entity.where,
        position=(offset[0] + x + (0.5 - pivot[0]) * width, offset[1] + y + (0.5 - pivot[1]) * height),
        size=(width, height),
        custom=read_fields(entity),
    )
    if definition.text("renderMode") == "Ellipse" and "__tile" not in entity:
        marker.shape = "ellipse"
    if tags := [str(tag) for tag in entity.items("__tags")]:
        is_solid = says_wall(tags) and guesses.blocks(marker.custom) is None
        marker.custom = {"tags": tags} | ({"solid": True} if is_solid else {}) | marker.custom
    return marker


def read_fields(owner: SourceObject) -> dict[str, Any]:
    """The values of a level's or an entity's fields, as custom properties. One that is null is left out."""
    values = {field.text("__identifier"): field.value("__value") for field in owner.children("fieldInstances")}
    return {name: _with_node_ids(storable(raw, owner.path)) for name, raw in values.items() if raw is not None}


def _with_node_ids(value: Any) -> Any:
    if isinstance(value, dict) and "entityIid" in value:
        return {"node": stable_id("object", value["entityIid"])}
    return list(map(_with_node_ids, value)) if isinstance(value, list) else value
