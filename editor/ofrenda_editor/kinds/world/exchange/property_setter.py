"""Setting a node's properties from the custom ones that it had in another tool."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ofrenda.i18n import tr
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.properties import BadValue, ListOf
from ofrenda_editor.exchange.importing.draft import Draft

REFERRER = "worlds/"
"""Where the references of a world count from, until it has its file."""


class PropertySetter:
    """Sets the properties of nodes from another tool's values.

    A value that does not fit, or that names something which the project lacks, is kept as a custom property.
    """

    def __init__(self, project: Project, source: Path, draft: Draft) -> None:
        self._project = project
        self._source = source
        self._draft = draft

    @staticmethod
    def has_property(node: Node, key: str) -> bool:
        """Whether another tool's custom property may set it."""
        return key in node.properties and key not in ("position", "custom")

    def set(self, node: Node, key: str, raw: Any) -> None:
        declared = node.properties[key]
        is_list_in_text = isinstance(declared, ListOf) and isinstance(raw, str)
        with suppress(BadValue):
            value = declared.read(raw.replace(",", " ").split() if is_list_in_text else _with_lists(raw))
            if self.is_usable(node, key, value):
                node.put(key, value)
                return
        node.custom = node.custom | {key: raw}
        message = tr(
            "{name}: its `{key}` does not fit the type {type}, and is kept as a custom property.",
            name=node.name,
            key=key,
            type=node.type_name,
        )
        self._draft.note(self._source, message)

    def is_usable(self, node: Node, key: str, value: Any) -> bool:
        return not any(node.properties[key].broken_references(value, self._project, REFERRER))


def _with_lists(raw: Any) -> Any:
    """Tiled had no lists before 1.12, so an export writes one as a class whose members are numbered."""
    if not isinstance(raw, dict):
        return raw
    if raw and raw.keys() == set(map(str, range(len(raw)))):
        return [_with_lists(raw[str(n)]) for n in range(len(raw))]
    return {key: _with_lists(value) for key, value in raw.items()}
