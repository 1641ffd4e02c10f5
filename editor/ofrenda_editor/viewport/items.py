"""Items of a QGraphicsScene that a function paints."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ofrenda.graphics.geometry import Rect
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect


class PaintedItem(QGraphicsItem):
    """An item that a function paints, given a canvas and the area that needs it."""

    def __init__(self, paint: Callable[[QtCanvas, Rect], None], z: float = 0) -> None:
        super().__init__()
        self._paint = paint
        self._bounds = QRectF()
        self.setZValue(z)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def set_bounds(self, bounds: QRectF) -> None:
        if bounds != self._bounds:
            self.prepareGeometryChange()
            self._bounds = bounds

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        try:
            self._paint(QtCanvas(painter), from_qrect(option.exposedRect))
        except Exception as error:  # one that escapes into Qt's painting can crash the process
            sys.excepthook(type(error), error, error.__traceback__)
