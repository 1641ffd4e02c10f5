"""The overlay that draws the steps to a soft lock over a world."""

from PySide6.QtCore import QObject, Signal

from ofrenda.graphics.geometry import Vec2
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda_editor.document.document import Document
from ofrenda_editor.kinds.world.atlas.steps import paint_steps
from ofrenda_editor.kinds.world.live_proof import LiveProof


class StepsOverlay(QObject):
    """Paints over a world those of the chosen steps that are taken in it."""

    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._live = LiveProof.of(document.parent())
        self._live.steps_chosen.connect(self.changed)

    def paint(self, canvas: QtCanvas, tile: int) -> None:
        if steps := self._live.steps:
            paint_steps(canvas, steps, {self._document.path: Vec2(0, 0)}.get, tile)
