"""What the Data panel shows beside a row of the blockers table."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QShowEvent

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.kinds.board.blocker_table import BlockerRow, blocker_kinds
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from ofrenda.kinds.board.view.gesture import mark_cell
from ofrenda.kinds.board.view.pieces import CELL
from ofrenda.platforms.qt.clock import FrameClock
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.board.blocker_demos import Demo, demos_of
from ofrenda_editor.kinds.board.previews import BoardPicture

_LEAD_IN = 0.8
_PAUSE = 0.9


class BlockerPreview(BoardPicture):
    """Plays a blocker's demos in a loop. A click goes on to the next, with its sound."""

    def __init__(self) -> None:
        super().__init__()
        self.demos: list[Demo] = []
        self.animation: BoardAnimation | None = None
        self.time = 0.0
        self._index = 0
        self._plays_sound = False
        self._clock = FrameClock(self)
        self._clock.frame.connect(self.advance)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_row(self, row: BlockerRow, project: Project) -> None:
        self._project = project
        self.demos = demos_of(blocker_kinds(project)[row.id], project)
        self._begin(0)

    def _begin(self, index: int, *, with_sound: bool = False) -> None:
        self._index = index % len(self.demos)
        demo = self.demos[self._index]
        engine = demo.before.engine
        self.columns = engine.board.geometry.width
        self.animation = BoardAnimation(engine.board, engine.rules, hud_state_of(engine), self._project)
        self.animation.add(demo.events, _LEAD_IN)
        self.caption = demo.caption
        self.time = 0.0
        self._plays_sound = with_sound
        self.update()

    def advance(self, seconds: float) -> None:
        if not self.animation:
            return
        if self._plays_sound:
            self.animation.play_sounds(self.time, self.time + seconds)
        self.time += seconds
        if self.time > self.animation.rest + _PAUSE:
            self._begin(self._index + 1)
        self.update()

    def paint_board(self, canvas: Canvas) -> None:
        if self.animation:
            canvas.clip(Rect(0, 0, self.columns * CELL, self.columns * CELL))
            self.animation.paint(canvas, self.time)
            if self.time < _LEAD_IN:
                swap = self.demos[self._index].swap
                for cell in (swap.start, swap.end):
                    mark_cell(canvas, cell, filled=False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.demos:
            self._begin(self._index + 1, with_sound=True)

    def showEvent(self, event: QShowEvent) -> None:
        self._clock.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock.stop()
