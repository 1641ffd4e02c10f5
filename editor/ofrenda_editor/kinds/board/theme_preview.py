"""What the Data panel shows beside a row of the theme: its picture, or its sound's wave."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent

from ofrenda.i18n import tr
from ofrenda.scene.project import Project
from ofrenda.sound.speaker import speaker
from ofrenda.sound.synth import RATE
from ofrenda.theme.table import THEME, ThemeRow
from ofrenda.view import art, hud
from ofrenda.view.theme import sound
from ofrenda_editor.fields.previews import RowPreview, row_preview
from ofrenda_editor.widgets import theme

_CAPTION = 22
_LONGEST_HEARD = 8


@row_preview(THEME)
class ThemePreview(RowPreview):
    def __init__(self) -> None:
        super().__init__()
        self._row = ThemeRow()
        self.setMinimumSize(150, 150)

    def sizeHint(self) -> QSize:
        return QSize(240, 240)

    def show_row(self, row: ThemeRow, project: Project) -> None:
        self._row = row
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._row.is_sound:
            speaker().play(sound(self._row.subject)[: _LONGEST_HEARD * RATE])

    def paintEvent(self, event: QPaintEvent) -> None:
        name, area = self._row.subject, QRectF(0, 0, self.width(), min(self.width(), self.height() - _CAPTION))
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(area, QColor(theme.CANVAS))
            if self._row.is_sound:
                caption = tr("Click to hear it")
                self._paint_wave(painter, area)
            elif name in art.names():
                caption = tr("Your own picture") if art.is_replaced(name) else tr("Built in: {name}", name=name)
                drawing, inside = art.renderer(name, theme.ACCENT), area.adjusted(8, 8, -8, -8)
                inside.setSize(QSizeF(drawing.defaultSize()).scaled(inside.size(), Qt.AspectRatioMode.KeepAspectRatio))
                inside.moveCenter(area.center())
                drawing.render(painter, inside)
            else:
                caption = tr("Choose what to replace, and a file")
            hud.label(painter, QRectF(0, area.bottom(), self.width(), _CAPTION), caption, 12, theme.MUTED)

    def _paint_wave(self, painter: QPainter, area: QRectF) -> None:
        middle = area.center().y()
        peaks = (
            np.abs(part).max(initial=0) * middle for part in np.array_split(sound(self._row.subject), self.width())
        )
        painter.setPen(QColor(theme.ACCENT))
        painter.drawLines([QLineF(x, middle - peak, x, middle + peak) for x, peak in enumerate(peaks)])
