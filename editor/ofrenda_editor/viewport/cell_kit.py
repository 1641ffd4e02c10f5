"""What a kind of level provides so that blocks of its cells can be moved, turned, copied and pasted."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtCore import QRect, QRectF

from ofrenda.i18n import tr
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.node import NODE_TYPES, Node
from ofrenda.scene.toml_writer import as_read
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.draft import Draft
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.viewport.brush_patterns import LayeredPattern
from ofrenda_editor.viewport.lattice import Lattice


class CellBlock(Protocol):
    """A block of cells that has been taken out of a level. What it holds is its kit's business."""

    @property
    def size(self) -> Cell: ...


B = TypeVar("B", bound=CellBlock)
N = TypeVar("N", bound=Node)


class CellKit(ABC, Generic[B]):
    """Takes blocks of cells out of a draft of one level, and lays them into it. Any of that may raise `Refused`."""

    @abstractmethod
    def layers(self) -> list[Surface]:
        """All that the level has, even the hidden and the locked."""

    @abstractmethod
    def lift(self, draft: Draft, area: QRect, layers: Sequence[Surface]) -> B:
        """Take what `layers` hold in `area`, and leave it blank."""

    @abstractmethod
    def lay(self, draft: Draft, block: B, corner: Cell) -> None:
        """The block lies within the level. Layers that it needs and the level lacks are added."""

    @abstractmethod
    def turned(self, block: B, turn: Turn) -> B: ...

    @abstractmethod
    def pack(self, block: B) -> Any:
        """For the clipboard, as JSON can hold it."""

    @abstractmethod
    def unpack(self, packed: Any) -> B:
        """What any level of this kind has packed. Raises `BadValue`, or what indexing does, if it is anything else."""

    def erase(self, draft: Draft, area: QRect, layers: Sequence[Surface]) -> None:
        self.lift(draft, area, layers)

    def fitted(self, area: QRect, layers: Sequence[Surface]) -> QRect:
        """What is selected when `area` is dragged out."""
        return area

    def outline(self, area: QRect, lattice: Lattice) -> list[QRectF]:
        """The parts of the scene that a selection covers."""
        return [lattice.span(area.left(), area.top(), area.right() + 1, area.bottom() + 1)]

    def as_stamp(self, block: B) -> Grid | None:
        """The stamp that pasting `block` takes in hand, if it is not to be laid at once."""
        return None

    def as_pattern(self, block: B, painted: Node) -> LayeredPattern | None:
        """What stamps `block` on its own layers; None if a plain stamp on the layer `painted` would do as much."""
        return None

    def left_behind(self, area: QRect, taken: Sequence[Surface]) -> list[str]:
        """In a few words, what is in `area` and would not go with the layers `taken`."""
        return []


def slices(area: QRect) -> tuple[slice, slice]:
    """The index of `area` in a grid."""
    return slice(area.top(), area.bottom() + 1), slice(area.left(), area.right() + 1)


def is_editable(layer: Node) -> bool:
    """Whether the tools may change its cells: it is in sight, not locked, and not a prefab's."""
    return not layer.inheritance and not any(node.hidden or node.locked for node in (layer, *layer.ancestors()))


def check_editable(layer: Node) -> None:
    if not is_editable(layer):
        raise Refused(tr("{name} is hidden or locked. Show it and unlock it in the Scene dock.", name=layer.name))


def settings_of(layer: Node, *left_out: str) -> dict[str, Any]:
    """The values of a layer's own properties, which a copy of it is to have."""
    return {key: getattr(layer, key) for key in layer.properties if key not in (*Node.properties, *left_out)}


def pack_node(node: Node) -> dict[str, Any]:
    return {"type": node.type_name, "id": node.id, "name": node.name, "values": as_read(node.write())}


def unpack_node(packed: Any, base: type[N]) -> N:
    """Raises as `CellKit.unpack` does."""
    node_type = NODE_TYPES[packed["type"]]
    if not issubclass(node_type, base):
        raise TypeError(packed["type"])
    values = {key: node_type.properties[key].read(raw) for key, raw in dict(packed["values"]).items()}
    return node_type(str(packed["id"]), str(packed["name"]), **values)
