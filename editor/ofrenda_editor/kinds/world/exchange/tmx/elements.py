"""Writing Tiled's XML elements."""

from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement


def add(parent: Element, tag: str, /, **attributes: object) -> Element:
    def spell(value: object) -> str:
        return (
            repr(value).removesuffix(".0")
            if isinstance(value, float)
            else str(int(value) if isinstance(value, bool) else value)
        )

    # XML cannot hold most control characters at all.
    clean = {
        key: "".join(c for c in spell(v) if c >= " " or c in "\n\t") for key, v in attributes.items() if v is not None
    }
    return SubElement(parent, tag, clean)


def add_properties(parent: Element, values: Mapping[str, Any], object_ids: Mapping[str, int]) -> None:
    """`object_ids` gives the object that stands for each node."""
    holder = add(parent, "properties") if values else parent
    for name, value in values.items():
        if isinstance(value, dict) and value.keys() == {"node"}:
            add(holder, "property", name=name, type="object", value=object_ids.get(value["node"], 0))
        elif isinstance(value, dict | list | tuple):
            members = value if isinstance(value, dict) else {str(n): item for n, item in enumerate(value)}
            add_properties(add(holder, "property", name=name, type="class"), members, object_ids)
        else:
            kind = {bool: "bool", int: "int", float: "float"}.get(type(value))
            add(holder, "property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value)
