"""The graph of what unlocks what, as cards and arrows that can be panned, zoomed and clicked."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsScene, QWidget

from ofrenda.diagnostics import printable
from ofrenda.i18n import N_, tr
from ofrenda_editor.kinds.world.proof.unlocks import Card, Standing, Unlocks
from ofrenda_editor.kinds.world.unlock_graph.layout import arrange
from ofrenda_editor.viewport.pan_zoom import MARGIN, PanZoomView
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

STANDINGS: dict[Standing, tuple[str, str]] = {
    "needed": (N_("Needed"), theme.ACCENT),
    "optional": (N_("Optional"), theme.GOOD),
    "unreached": (N_("Never reached"), theme.ERROR),
    "": ("", theme.DISABLED),
}

_WIDTH, _HEIGHT, _ACROSS, _DOWN = 200, 60, 244, 72
_BEND = 30
"""The width of the part of a gap in which arrows change rows."""
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def _write(painter: QPainter, area: QRectF, text: str, color: str, size: int, *, bold: bool = False) -> float:
    """Returns the width that it took."""
    font = QFont(painter.font())
    font.setPixelSize(size)
    font.setBold(bold)
    painter.setFont(font)
    painter.setPen(QColor(color))
    text = painter.fontMetrics().elidedText(printable(text), Qt.TextElideMode.ElideRight, int(area.width()))
    painter.drawText(area, _LEFT, text)
    return painter.fontMetrics().horizontalAdvance(text)


class UnlockView(PanZoomView):
    """Shows `Unlocks`. The arrows of the card under the pointer stand out."""

    chosen = Signal(str, str)
    """A scene's path, and the id of a node in it or nothing."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(QGraphicsScene(parent))
        self.unlocks = Unlocks()
        self.areas: list[QRectF] = []
        self._pointed: int | None = None
        self.viewport().setMouseTracking(True)

    @property
    def bounds(self) -> QRectF:
        right, bottom = (max(map(edge, self.areas), default=_WIDTH) for edge in (QRectF.right, QRectF.bottom))
        return QRectF(0, 0, right, bottom)

    @property
    def cell_size(self) -> float:
        return _HEIGHT

    def show_unlocks(self, unlocks: Unlocks) -> None:
        was_empty, self.unlocks, self._pointed = not self.areas, unlocks, None
        self.areas = [QRectF(column * _ACROSS, row * _DOWN, _WIDTH, _HEIGHT) for column, row in arrange(unlocks)]
        if was_empty:
            self._show_contents()
        self.viewport().update()

    def _show_contents(self) -> None:
        """At its natural size, so that it can be read: whole if it fits, and otherwise from its beginning."""
        self.frame(self.bounds)
        if self.zoom > 1:
            self.zoom_by(1 / self.zoom)
        else:
            self._set_view(QPointF(), QPoint(MARGIN, MARGIN) / 2, 1)

    def _card_at(self, position: QPointF) -> int | None:
        point = self.mapToScene(position.toPoint())
        return next((index for index, area in enumerate(self.areas) if area.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A drag that begins beside the cards pans."""
        super().mousePressEvent(event)
        if self.is_panning or event.button() != Qt.MouseButton.LeftButton:
            return
        if (index := self._card_at(event.position())) is None:
            self._pan_from = event.position().toPoint()
        else:
            self.chosen.emit(*self.unlocks.cards[index][:2])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._point_at(self._card_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _point_at(self, index: int | None) -> None:
        if index != self._pointed:
            self._pointed = index
            self.setToolTip("" if index is None else tooltip(self._in_words(index)))
            self.viewport().update()

    def _in_words(self, index: int) -> str:
        cards, card = self.unlocks.cards, self.unlocks.cards[index]
        causes = [
            (cards[cause].title, what) for (cause, effect), what in self.unlocks.arrows.items() if effect == index
        ]
        after = (tr("After {name}", name=f"{name} ({what})" if what else name) for name, what in causes)
        return "\n".join(filter(None, (card.title, card.detail, tr(STANDINGS[card.standing][0]), *after)))

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        visible, areas = QRectF(rect), self.areas
        for (cause, effect), what in sorted(self.unlocks.arrows.items(), key=lambda arrow: self._pointed in arrow[0]):
            if (areas[cause] | areas[effect]).intersects(visible):
                color = theme.TEXT if self._pointed in (cause, effect) else theme.NODE if what else theme.DISABLED
                self._paint_arrow(painter, areas[cause], areas[effect], color)
        carried = {cause: what for (cause, _), what in self.unlocks.arrows.items() if what}
        for index, (card, area) in enumerate(zip(self.unlocks.cards, areas, strict=True)):
            if area.adjusted(-1, -1, 1, 1).intersects(visible):
                self._paint_card(painter, card, area, carried.get(index, ""), index == self._pointed)

    @staticmethod
    def _paint_arrow(painter: QPainter, cause: QRectF, effect: QRectF, color: str) -> None:
        start, tip = QPointF(cause.right(), cause.center().y()), QPointF(effect.left(), effect.center().y())
        end = tip - QPointF(7, 0)
        path, middle = QPainterPath(start), end.x() - _BEND / 2
        path.lineTo(end.x() - _BEND, start.y())
        path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
        painter.strokePath(path, QPen(QColor(color), 1.5))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(color))
        painter.drawPolygon(QPolygonF([tip, end + QPointF(0, 4), end - QPointF(0, 4)]))

    @staticmethod
    def _paint_card(painter: QPainter, card: Card, area: QRectF, gives: str, is_pointed: bool) -> None:
        words, color = STANDINGS[card.standing]
        style = Qt.PenStyle.DashLine if card.standing == "optional" else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(color), 1.5, style))
        painter.setBrush(QColor(theme.HOVER if is_pointed else theme.PANEL if card.node else theme.RAISED))
        painter.drawRoundedRect(area, 6, 6)
        theme.icon(card.icon, theme.NODE).paint(
            painter, QRectF(area.left() + 7, area.center().y() - 10, 20, 20).toRect()
        )
        line = QRectF(area.left() + 33, area.top() + (5 if gives else 13), _WIDTH - 38, 17)
        _write(painter, line, card.title, theme.TEXT, 13, bold=not card.node)
        line.translate(0, 17)
        taken = _write(painter, line, tr(words), color, 12, bold=True)
        _write(painter, line.adjusted(taken and taken + 6, 0, 0, 0), card.detail, theme.MUTED, 12)
        _write(painter, line.translated(0, 17), gives, theme.NODE, 12)
