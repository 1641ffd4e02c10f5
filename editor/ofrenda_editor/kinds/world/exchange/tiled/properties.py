"""Tiled's custom properties, with the defaults of their owners' classes."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.scene.limits import MAX_DEPTH
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject, storable, too_deep
from ofrenda_editor.kinds.world.exchange.guesses import CLASS, is_one_way
from ofrenda_editor.kinds.world.exchange.tiled.classes import project_classes

LABEL = "ofrenda"
"""The property by which an export of ours says what each part of it was."""

_MOST_DEFAULTS = 10_000
"""Of one class, with those of its members' classes."""


class PropertyReader:
    """Reads the custom properties in one map or tileset, and in the files that it names."""

    def __init__(self, path: Path, draft: Draft, node_id: Callable[[int], str] = str) -> None:
        """`node_id` gives the node that stands for one of the map's objects."""
        self._path = path
        self._draft = draft
        self._node_id = node_id
        self._classes = project_classes(path, draft)
        self._defaults: dict[str, dict[str, Any]] = {}

    def with_class(self, owner: SourceObject, use: str) -> dict[str, Any]:
        """Of a map, a layer or a tileset, whose class has nowhere else to go."""
        name = owner.text("class")
        return ({CLASS: name} if name else {}) | self.defaults(name, use) | self.own(owner)

    def defaults(self, name: str, use: str) -> dict[str, Any]:
        """`use` is Tiled's word for what has the class: `object`, `tile`, `layer` and so on."""
        found = (self._classes or {}).get(name)
        if not found or (found.uses and use not in found.uses):
            return {}
        if name not in self._defaults:
            self._defaults[name] = {}  # for a class that holds itself
            self._defaults[name] = values = {member.text("name"): self._value(member) for member in found.members}
            if _count(values) > _MOST_DEFAULTS:
                raise too_deep(found.members[0].path)
        return self._defaults[name]

    def own(self, owner: SourceObject) -> dict[str, Any]:
        if isinstance(owner.data.get("properties"), dict):  # before Tiled 1.2
            values = dict(storable(owner.value("properties"), owner.path))
        else:
            values = {entry.text("name"): self._value(entry) for entry in owner.children("properties")}
        for key in (key for key, value in values.items() if is_one_way(key, value)):
            message = tr("`{key}` is kept as a custom property: nothing here blocks from one side only.", key=key)
            self._draft.note(owner.path, message)
        return values

    def _value(self, entry: SourceObject) -> Any:
        kind, class_name = entry.text("type"), entry.text("propertytype") or entry.text("propertyType")
        if kind == "list" and isinstance(entry.data.get("value"), list):
            return [self._value(item) for item in entry.children("value")]
        value = entry.value("value")
        if kind == "list":
            return [self._value(item) for item in entry.children("items")]
        if kind == "class":
            members = storable(value, entry.path) if isinstance(value, dict) else self.own(entry)
            return _over(self._class_value(class_name), members)
        if kind == "bool":
            return entry.flag("value")
        with suppress(TypeError, ValueError, OverflowError):
            if kind == "object":
                return {"node": self._node_id(int(str(value))) if int(str(value)) else ""}
            if kind in ("int", "float"):
                return int(str(value)) if kind == "int" else float(str(value))
        return storable(value, entry.path)

    def _class_value(self, name: str) -> dict[str, Any]:
        if name and name not in (self._classes or {}):
            message = tr(
                "No `.tiled-project` beside or above it has the class `{name}`, so its defaults are not read.",
                name=excerpt(name),
            )
            self._draft.note(self._path, message)
        try:
            return self.defaults(name, "property")
        except RecursionError:
            raise too_deep(self._path) from None


def _over(defaults: dict[str, Any], stated: dict[str, Any]) -> dict[str, Any]:
    """At every depth."""
    nested = (key for key in stated if isinstance(stated[key], dict) and isinstance(defaults.get(key), dict))
    return defaults | stated | {key: _over(defaults[key], stated[key]) for key in nested}


def _count(value: object, depth: int = 0) -> int:
    if depth > MAX_DEPTH // 2:
        return _MOST_DEFAULTS
    if not isinstance(value, dict | list):
        return 1
    inner = value.values() if isinstance(value, dict) else value
    return 1 + sum(_count(each, depth + 1) for each in inner)
