"""Drawing a room by dragging from one corner to the other."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.appearance import YELLOW
from ofrenda.kinds.world.nodes.rooms import Room
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda_editor.document import edits
from ofrenda_editor.viewport.level_editor import LevelEditor, Tool
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, outline


class RoomTool(Tool):
    """Makes a room of the tiles that a drag spans. A click makes one of the usual size."""

    def __init__(self, level_editor: LevelEditor) -> None:
        self._level_editor = level_editor
        self._first: QRectF | None = None
        self._area = QRectF()

    def _tile_at(self, point: QPointF) -> QRectF:
        lattice = self._level_editor.lattice
        return lattice.cell_area(lattice.nearest_cell(point))

    def press(self, point: QPointF, *, secondary: bool) -> None:
        self._first = None if secondary else self._tile_at(point)
        self.drag(point)

    def drag(self, point: QPointF) -> None:
        if self._first:
            self._area = self._first | self._tile_at(point)

    def release(self) -> None:
        if not self._first:
            return
        document, area = self._level_editor.document, self._area
        room = Room.create(tr("Room"), position=(area.center().x(), area.center().y()))
        if area != self._first:
            room.size = min(round(area.width()), Room.size.high), min(round(area.height()), Room.size.high)
        self._first = None
        edits.add(document, room, document.root)
        document.select([room])

    def cancel(self) -> None:
        self._first = None

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if pointer is None:
            return
        area, tile = self._area if self._first else self._tile_at(pointer), self._level_editor.lattice.size
        outline(painter, area, YELLOW, 2)
        size = f"{round(area.width() / tile)} × {round(area.height() / tile)}"
        hint = size if self._first else tr("Drag from corner to corner")
        CaptionPainter(QtCanvas(painter)).add(
            hint, YELLOW, (from_qpoint(QPointF(area.center().x(), area.top())), ABOVE)
        )
