"""The form that a sort of node has in Tiled: how it is written, and how it takes what was changed there."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar
from xml.etree.ElementTree import Element

from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.kinds.world.exchange.tiled.properties import LABEL
from ofrenda_editor.kinds.world.exchange.tmx.elements import add, add_properties
from ofrenda_editor.kinds.world.exchange.tmx.original import Original
from ofrenda_editor.kinds.world.exchange.tmx.returning_tiles import ReturningTiles
from ofrenda_editor.kinds.world.exchange.tmx.tilesets import TilesetWriter

N = TypeVar("N", bound=Node)

_TOLERANCE = 0.011
"""Tiled saves an opacity with two decimals."""
_DIGITS_KEPT = 1e-5
"""And other numbers with six digits."""


@dataclass
class ExportContext:
    """What the forms share while a map is written."""

    project: Project
    original: Original
    tilesets: TilesetWriter
    object_ids: dict[str, int]
    last_id: int

    def label(self, element: Element, id: str, properties: Mapping[str, Any]) -> None:
        """`id` is that of the node which the element stands for; empty for a layer that only holds objects."""
        add_properties(element, {**properties, LABEL: id}, self.object_ids)


@dataclass
class ImportContext:
    """What the forms share while a map comes back."""

    project: Project
    original: Original
    tiles: ReturningTiles
    source: Path
    draft: Draft
    pieces: dict[str, list[Marker]]
    """By a node's id: the objects that are parts of it."""
    is_order_changed: bool


class Form(Generic[N]):
    """The base of all forms, and that of a node which only holds others."""

    is_object: ClassVar[bool] = False
    is_group: ClassVar[bool] = True
    """Whether its children are written inside it. If not, they follow it."""
    has_pieces: ClassVar[bool] = False
    """Whether some of it is written as objects, which carry its label."""
    read_as: ClassVar[type[Node]] = Node
    """What the map's reader makes of it."""

    def look(self, node: N) -> tuple[float, str]:
        """The opacity and the tint that the layer round an object must have."""
        return 1, "#ffffff"

    def properties(self, node: N) -> dict[str, Any]:
        """Those of its own that are written as custom ones."""
        return {}

    def write(self, node: N, parent: Element, out: ExportContext) -> Element:
        return self.labelled(add(parent, "group", name=node.name), node, out)

    def labelled(self, element: Element, node: N, out: ExportContext) -> Element:
        out.label(element, node.id, node.custom | self.properties(node))
        return element

    def fits(self, node: N, read: Any) -> bool:
        """Whether what was read still stands for `node`."""
        return type(read) is self.read_as

    def restore(self, node: N, read: Any, back: ImportContext) -> None:
        """Take from `read` whatever was changed in Tiled, besides its name and its custom properties."""


def is_same(written: Any, read: Any) -> bool:
    """Whether a value is what was written, but for Tiled's rounding."""
    if isinstance(written, dict) and isinstance(read, dict):
        return written.keys() == read.keys() and all(is_same(value, read[key]) for key, value in written.items())
    if isinstance(written, tuple) and isinstance(read, tuple):
        return len(written) == len(read) and all(map(is_same, written, read))
    if {type(written), type(read)} in ({float}, {int, float}):
        return math.isclose(written, read, rel_tol=_DIGITS_KEPT, abs_tol=_TOLERANCE)
    return type(written) is type(read) and bool(written == read)


def take_changed(node: Node, read: Node, keys: Iterable[str]) -> None:
    for key in keys:
        if not is_same(getattr(node, key), getattr(read, key)):
            node.put(key, getattr(read, key))
