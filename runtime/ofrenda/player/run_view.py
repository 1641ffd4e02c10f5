"""A run on screen, through the presenter of whichever level it holds. The player and the Replay panel share it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ofrenda.game.run import Returned, Run
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.rules.events import Event
from ofrenda.view.hud import hud_scale
from ofrenda.view.kinds import VIEWS


class RunView(QWidget):
    """A widget that shows a run."""

    def __init__(self, run: Run, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # every backdrop covers it
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._present(run)

    def _present(self, run: Run) -> None:
        presenter = VIEWS[type(run.node)].presenter(run.node, run.level, run.project)
        self.run, self.level, self.presenter = run, run.level, presenter
        self.update()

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
        self.update()

    def camera(self) -> Transform:
        return self.presenter.camera(Vec2(self.width(), self.height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        window = Vec2(self.width(), self.height())
        scale = hud_scale(window)
        with QPainter(self) as painter:
            canvas = QtCanvas(painter)
            self.paint_scene(canvas, window)
            canvas.scale(scale)
            self.paint_hud(canvas, Rect(0, 0, *window / scale))

    def paint_scene(self, canvas: QtCanvas, window: Vec2) -> None:
        self.presenter.paint_frame(canvas, window, self.camera())

    def paint_hud(self, canvas: QtCanvas, area: Rect) -> None:
        self.presenter.paint_hud(canvas, area)
