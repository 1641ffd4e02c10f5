"""What the Data panel shows beside a row of the theme: its picture, or its sound's wave."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from ofrenda.audio.output import audio
from ofrenda.audio.synth import RATE
from ofrenda.i18n import tr
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.sounds import SoundBank
from ofrenda.theme.table import ThemeRow
from ofrenda_editor.fields.captioned import CaptionedPreview
from ofrenda_editor.widgets import theme

_LONGEST_HEARD = 8


class ThemePreview(CaptionedPreview):
    """The preview of a row of the theme table."""

    _row = ThemeRow()
    _project: Project | None = None

    def show_row(self, row: ThemeRow, project: Project) -> None:
        self._row = row
        self._project = project
        art = Art.of(project)
        name = row.subject
        if row.is_sound:
            self.caption = tr("Click to hear it")
        elif name in art.names:
            self.caption = tr("Your own picture") if art.is_replaced(name) else tr("Built in: {name}", name=name)
        else:
            self.caption = tr("Choose what to replace, and a file")
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._project and self._row.is_sound:
            audio().play(SoundBank.of(self._project).get(self._row.subject)[: _LONGEST_HEARD * RATE])

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        name = self._row.subject
        middle = area.center().y()
        painter.fillRect(area, QColor(theme.CANVAS))
        if not self._project:
            return
        if self._row.is_sound:
            parts = np.array_split(SoundBank.of(self._project).get(name), int(area.width()))
            peaks = (np.abs(part).max(initial=0) * middle for part in parts)
            painter.setPen(QColor(theme.ACCENT))
            painter.drawLines([QLineF(x, middle - y, x, middle + y) for x, y in enumerate(peaks, int(area.x()))])
        elif name in (art := Art.of(self._project)).names:
            art.draw(QtCanvas(painter), name, from_qrect(area).grown(-8).fit(art.size(name)), theme.ACCENT)
