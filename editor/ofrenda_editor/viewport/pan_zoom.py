"""A view that pans and zooms: the wheel zooms, and the middle button, or Space, drags."""

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from ofrenda_editor.widgets import theme

ZOOM_STEP = 1.25

MARGIN = 30
_SMALLEST_USABLE = 3 * MARGIN
"""A view that is narrower or lower has been squeezed out of the way, as by an enlarged panel."""
_PIXELS_PER_CELL = (0.25, 400)
_LARGEST_FIT = 88


class PanZoomView(QGraphicsView):
    """A view that pans and zooms. A subclass says how large its contents and their cells are."""

    moved = Signal()
    """The view has been panned, zoomed or resized."""

    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(scene)
        self.zoom = 1.0
        self._corner = QPointF()  # the point of the scene at the top left
        self._follows_contents = True  # until the designer pans or zooms
        self._fitted = QRectF()
        self._usable_rect = self.viewport().rect()  # as it last was when it was large enough to work in
        self._space_down = False
        self._pan_from: QPoint | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundBrush(QColor(theme.CANVAS))
        self.viewport().setAutoFillBackground(False)  # the brush covers all, so Qt need not clear it first
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)

    @property
    def bounds(self) -> QRectF:
        """What the view is fitted to."""
        raise NotImplementedError

    @property
    def cell_size(self) -> float:
        """The limits of the zoom follow from it."""
        raise NotImplementedError

    @property
    def middle(self) -> QPointF:
        return self.visible_area.topLeft() + QPointF(self._usable_rect.center()) / self.zoom

    @property
    def is_panning(self) -> bool:
        return self._space_down or self._pan_from is not None

    @property
    def visible_area(self) -> QRectF:
        return QRectF(self.sceneRect().topLeft(), self._usable_rect.size().toSizeF() / self.zoom)

    def fit(self) -> None:
        self._fitted = self.bounds
        self.frame(self._fitted)
        self._follows_contents = True

    def _show_contents(self) -> None:
        """As they are first seen."""
        self.fit()

    def follow_bounds(self) -> None:
        """Fit the contents again, unless the designer has panned or zoomed."""
        if self._follows_contents and self._fitted and self.bounds != self._fitted:
            self.fit()

    def hold_still(self) -> None:
        """Stop following the contents, as after a pan."""
        self._follows_contents = False

    def frame(self, area: QRectF) -> None:
        usable = self._usable_rect.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        zoom = min(
            usable.width() / area.width(),
            usable.height() / area.height(),
            _LARGEST_FIT / self.cell_size,
        )
        self._set_view(area.center(), self._usable_rect.center(), zoom)

    def centre_on(self, point: QPointF) -> None:
        self._set_view(point, self._usable_rect.center(), self.zoom)

    def zoom_by(self, factor: float, around: QPoint | None = None) -> None:
        around = self._usable_rect.center() if around is None else around
        self._set_view(self._corner + QPointF(around) / self.zoom, around, self.zoom * factor)

    def mirror(self, other: "PanZoomView") -> None:
        """Show just what another view does."""
        self.zoom, self._corner, self._follows_contents = other.zoom, other._corner, other._follows_contents
        self._apply()

    def reveal(self, x: float, y: float) -> None:
        point = QPointF(x, y)
        if not self.visible_area.contains(point):
            self.centre_on(point)

    def _set_view(self, point: QPointF, at: QPoint, zoom: float) -> None:
        """Show the scene's `point` at the view's pixel `at`."""
        cell = self.cell_size
        self.zoom = min(max(zoom * cell, _PIXELS_PER_CELL[0]), _PIXELS_PER_CELL[1]) / cell
        self._corner = point - QPointF(at) / self.zoom
        self._follows_contents = False
        self._apply()

    def _apply(self) -> None:
        self.setTransform(QTransform.fromScale(self.zoom, self.zoom))
        corner = QPointF((self._corner * self.zoom).toPoint()) / self.zoom
        self.setSceneRect(QRectF(corner, self.viewport().size().toSizeF() / self.zoom))
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if min(self.viewport().width(), self.viewport().height()) < _SMALLEST_USABLE:
            return
        self._usable_rect = self.viewport().rect()
        if self._follows_contents:
            self._show_contents()
        else:
            self._apply()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.MiddleButton or self._space_down:
            self._pan_from = event.position().toPoint()
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pan_from is not None:
            held = self._corner + QPointF(self._pan_from) / self.zoom
            self._pan_from = event.position().toPoint()
            self._set_view(held, self._pan_from, self.zoom)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pan_from = None
        self._hold_space(self._space_down)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._hold_space(True)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._hold_space(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold_space(False)

    def _hold_space(self, down: bool) -> None:
        self._space_down = down
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if down else Qt.CursorShape.ArrowCursor)
