"""Writing Tiled's XML elements."""

import re
from collections.abc import Collection, Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def clean(value: object) -> str:
    """XML cannot hold most control characters at all."""
    return _NOT_IN_XML.sub("", str(value))


def add(parent: Element, tag: str, /, **attributes: object) -> Element:
    def to_text(value: object) -> str:
        if isinstance(value, float):
            return repr(value).removesuffix(".0")
        return clean(int(value) if isinstance(value, bool) else value)

    return SubElement(parent, tag, {key: to_text(value) for key, value in attributes.items() if value is not None})


def as_in_tiled(value: Any) -> Any:
    """What reading gives for a property's value, once it is written."""
    if isinstance(value, list | tuple):
        return {str(n): as_in_tiled(item) for n, item in enumerate(value)}
    if isinstance(value, dict):
        return {clean(key): as_in_tiled(item) for key, item in value.items()}
    return value if type(value) in (bool, int, float) else clean(value)


def add_properties(parent: Element, values: Mapping[str, Any], object_ids: Mapping[str, int]) -> None:
    """`object_ids` gives the object that stands for each node."""
    holder = add(parent, "properties") if values else parent
    for name, value in as_in_tiled(dict(values)).items():
        if names_node(value, object_ids):
            add(holder, "property", name=name, type="object", value=object_ids.get(value["node"], 0))
        elif isinstance(value, dict):
            add_properties(add(holder, "property", name=name, type="class"), value, object_ids)
        else:
            kind = {bool: "bool", int: "int", float: "float"}.get(type(value))
            add(holder, "property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value)


def names_node(value: Any, ids: Collection[str]) -> bool:
    """Whether a custom value is `{ node = ID }`, for one of `ids` or for none."""
    is_reference = isinstance(value, dict) and value.keys() == {"node"} and isinstance(value["node"], str)
    return is_reference and (not value["node"] or value["node"] in ids)
