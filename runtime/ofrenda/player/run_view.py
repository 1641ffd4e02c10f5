"""A run on screen, through the presenter of whichever level it holds. The player and the Replay panel share it."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QWidget

from ofrenda.game.run import Returned, Run
from ofrenda.rules.events import Event
from ofrenda.view.kinds import VIEWS
from ofrenda.view.presenter import hud_scale


class RunView(QGraphicsView):
    def __init__(self, run: Run, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._canvas = QGraphicsScene(self)
        self._canvas.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(self._canvas)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # every backdrop covers it
        self._present(run)

    def _present(self, run: Run) -> None:
        presenter = VIEWS[type(run.node)].presenter(run.node, run.level, run.project)
        self._canvas.clear()
        self.run, self.level, self.presenter = run, run.level, presenter
        for item in presenter.items:
            self._canvas.addItem(item)
        self._aim()

    def follow(self, run: Run, events: Sequence[Event] = ()) -> bool:
        """Show `run`, in which `events` have just happened. Returns whether it holds another level than before."""
        changed = run.level is not self.level
        if changed:
            self._present(run)
        # A level that has just been left told what it had to; one that is returned to tells of its reward.
        if events and (not changed or isinstance(events[0], Returned)):
            self.presenter.show(events[1:] if changed else events)
        return changed

    def animate(self, seconds: float) -> None:
        self.presenter.advance(seconds)
        self._aim()

    def camera(self, window: QSizeF) -> QTransform:
        return self.presenter.camera(window)

    def _aim(self) -> None:
        camera = self.camera(QSizeF(self.viewport().size()))
        self.setTransform(camera.fromScale(camera.m11(), camera.m22()))
        self.setSceneRect(camera.inverted()[0].mapRect(QRectF(self.viewport().rect())))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._aim()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.save()
        painter.resetTransform()
        self.presenter.paint_backdrop(painter, QRectF(self.viewport().rect()))
        painter.restore()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        size = QSizeF(self.viewport().size())
        scale = hud_scale(size)
        painter.save()
        painter.resetTransform()
        painter.scale(scale, scale)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.paint_hud(painter, QRectF(0, 0, size.width() / scale, size.height() / scale))
        painter.restore()

    def paint_hud(self, painter: QPainter, area: QRectF) -> None:
        self.presenter.paint_hud(painter, area)
