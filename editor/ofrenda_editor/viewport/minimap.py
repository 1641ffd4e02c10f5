"""The whole level in a corner, while the view shows only a part. A click or a drag goes there."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from ofrenda.graphics.canvas import Image
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda_editor.viewport.camera import CameraView
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action

_LARGEST = QSize(170, 130)


class Minimap(QWidget):
    """A small picture of the whole level, in which a click moves the view."""

    def __init__(self, view: CameraView) -> None:
        super().__init__(view)
        self._view = view
        self._level_editor = view.level_editor
        self._picture: Image | None = None
        self._is_stale = True
        self.switch = make_action("view.minimap", self, self._follow_view, checked=True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hide()
        view.moved.connect(self._follow_view)
        self._level_editor.document.settled.connect(self._follow_edits)

    def _follow_edits(self) -> None:
        self._is_stale = True
        self._follow_view()

    def _follow_view(self) -> None:
        wanted = self.switch.isChecked() and not self._view.visible_area.contains(self._level_editor.bounds)
        if wanted and self._is_stale:
            size = self._level_editor.bounds.size().toSize().scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio)
            self.setFixedSize(size.expandedTo(QSize(12, 12)))
            self._picture = self._level_editor.overview(self.size() * self.devicePixelRatioF())
            self._is_stale = False
        self.setVisible(wanted and self._picture is not None)
        self.update()

    @property
    def _to_map(self) -> QTransform:
        bounds = self._level_editor.bounds
        return QTransform.fromScale(self.width() / bounds.width(), self.height() / bounds.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.FIELD))
            if self._picture:
                painter.drawPixmap(self.rect(), to_qpixmap(self._picture))
            outline(painter, self._to_map.mapRect(self._view.visible_area).adjusted(-1, -1, 1, 1), theme.ACCENT, 2)
            outline(painter, QRectF(self.rect()), theme.MUTED, 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._view.centre_on(self._to_map.inverted()[0].map(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
