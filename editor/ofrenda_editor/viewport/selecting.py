"""Selecting nodes in the viewport, and dragging them."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication

from ofrenda.i18n import tr
from ofrenda.scene.node import Placed, outermost
from ofrenda_editor.document import edits
from ofrenda_editor.viewport.stage import Stage, Tool


class Select(Tool):
    """Shift adds to the selection. A drag moves by whole cells, or with Ctrl by pixels."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._grabbed = QPointF()
        self._moved = QPointF()
        self._gesture: object = None

    def press(self, point: QPointF, *, secondary: bool) -> None:
        document, thing = self._stage.document, self._stage.thing_at(point)
        if thing is None:
            document.select([document.root])
            return
        if QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            others = [node for node in document.selection if node not in (thing, document.root)]
            document.select(others if thing in document.selection else [*others, thing])
        elif thing not in document.selection:
            document.select([thing])
        if not secondary:
            self._grabbed, self._moved, self._gesture = point, QPointF(), object()

    def drag(self, point: QPointF) -> None:
        if self._gesture:
            freely = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
            unit = 1 if freely else self._stage.lattice.size
            self._move_to(QPointF(((point - self._grabbed) / unit).toPoint()) * unit)

    def release(self) -> None:
        self._gesture = None

    def cancel(self) -> None:
        if self._gesture:
            self._move_to(QPointF())
        self.release()

    def _move_to(self, offset: QPointF) -> None:
        document = self._stage.document
        step, self._moved = offset - self._moved, offset
        things = outermost(node for node in document.selection if isinstance(node, Placed))
        edits.change(document, [thing.moved_by(step.x(), step.y()) for thing in things], tr("Move"), self._gesture)
