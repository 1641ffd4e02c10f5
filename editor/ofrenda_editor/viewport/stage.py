"""The interface between a kind of level and the editor."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QAction, QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsScene, QWidget

from ofrenda.scene.node import Node, Placed
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.viewport.lattice import Lattice


@dataclass(frozen=True)
class Brush:
    """An entry of the palette. It paints `value` into cells or, if it has `place`, puts a node down."""

    value: Any
    group: str
    title: str
    picture: Callable[[int], QPixmap]
    place: Callable[[QPointF], None] | None = None


class Tool:
    """Is handed the viewport's pointer, in scene coordinates."""

    uses_brush = False
    """Whether it stays in hand when a brush is chosen."""

    def press(self, point: QPointF, *, secondary: bool) -> None: ...

    def drag(self, point: QPointF) -> None: ...

    def release(self) -> None: ...

    def button(self, name: str, down: bool) -> bool:
        """During a takeover, one of the game's buttons. True if it was used."""
        return False

    def cancel(self) -> None:
        """End the gesture without its effect, if that is still possible."""

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        """Draw over the scene."""


class Stage(QObject):
    """Shows one document on a QGraphicsScene, and tells the shared tools what they may paint and move."""

    brushes_changed = Signal()
    status_changed = Signal()
    """`notice`, `summary` or `takeover` may have changed."""

    seed: int | None = None
    """The seed of what is shown, if the view depends on one."""
    takeover: Tool | None = None
    """While set, it gets the pointer and the editing tools do not."""
    footer: QWidget | None = None
    """Shown below the viewport during a takeover."""
    side_panel: QWidget | None = None

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.canvas = QGraphicsScene(self)
        self.canvas.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)

    @property
    def lattice(self) -> Lattice:
        raise NotImplementedError

    @property
    def bounds(self) -> QRectF:
        """What the view is fitted to."""
        return self.lattice.area

    def tools(self, brush: Callable[[], Brush | None]) -> dict[str, Tool]:
        """This kind's own tools, by the names of their commands. `brush` gives the one that is in hand."""
        return {}

    def brushes(self) -> list[Brush]:
        raise NotImplementedError

    def surface(self) -> Surface | None:
        """The grid that painting goes to now."""
        raise NotImplementedError

    def controls(self) -> list[QAction | QWidget]:
        """This kind's own part of the toolbar."""
        return []

    def thing_at(self, point: QPointF) -> Placed | None:
        return None

    def erasable_at(self, point: QPointF) -> Placed | None:
        """The node that the eraser deletes there, in place of a cell."""
        return None

    def new_node(self, kind: type[Node], parent: Node, near: QPointF) -> Node:
        """A node as "Add Child Node" should make it; `near` is the middle of the view."""
        return kind.create()

    def hover(self, point: QPointF | None) -> str:
        """Note where the pointer is, and say what is under it."""
        return ""

    def notice(self) -> str:
        """Something that the designer must not miss."""
        return ""

    def summary(self) -> str:
        return ""

    def end_takeover(self) -> None: ...

    def pause(self) -> None:
        """Stop anything that runs by itself: the tab is no longer in sight."""
