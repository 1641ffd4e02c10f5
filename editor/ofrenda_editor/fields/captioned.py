"""A preview that is a square picture above a few words."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from ofrenda_editor.fields.previews import RowPreview
from ofrenda_editor.widgets import theme

_CAPTION = 40
_WRAPPED = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap


class CaptionedPreview(RowPreview):
    """A row's preview that is a square picture above a caption."""

    caption = ""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(150, 110 + _CAPTION)

    def sizeHint(self) -> QSize:
        return QSize(217, 217 + _CAPTION)

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width(), self.height() - _CAPTION)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(QRectF(2, side + 4, self.width() - 4, self.height() - side), _WRAPPED, self.caption)
            self.paint_picture(painter, QRectF((self.width() - side) // 2, 0, side, side))
