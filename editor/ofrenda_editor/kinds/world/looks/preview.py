"""An animation, playing."""

from PySide6.QtCore import QElapsedTimer, QPoint, QTimer
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.theme.art import Art
from ofrenda.theme.sprite import Animation
from ofrenda_editor.widgets import theme

_SIDE = 128


class AnimationPreview(QWidget):
    """Plays an animation over the outline of the tile on which it stands, for as long as it is in sight."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_SIDE, _SIDE)
        self._art = Art.builtin()
        self.animation: Animation | None = None
        self._clock, self._timer = QElapsedTimer(), QTimer(self, interval=30)
        self._clock.start()
        self._timer.timeout.connect(self.update)

    def play(self, animation: Animation | None) -> None:
        self.animation = animation
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.FIELD))
            if not self.animation:
                return
            frame = self.animation.frame_at(self._clock.elapsed() / 1000)
            zoom = (_SIDE - 16) / max(*frame.area.size, frame.tile)
            tile = round(frame.tile * (int(zoom) or zoom))
            pixmap = to_qpixmap(self._art.standing(frame, tile))
            ground = self.rect().center() - QPoint(*(frame.centre * tile).rounded())
            painter.fillRect(ground.x() - tile // 2, ground.y() - tile // 2, tile, tile, QColor(theme.HOVER))
            painter.drawPixmap(self.rect().center() - pixmap.rect().center(), pixmap)
