"""A bubble field as the player sees it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from ofrenda.bubbles.level import BubbleLevel
from ofrenda.bubbles.nodes import BubbleField
from ofrenda.bubbles.tokens import color_of
from ofrenda.i18n import tr
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project
from ofrenda.view import art, hud
from ofrenda.view.bubbles.pieces import BUBBLE, GOLD, whole_area
from ofrenda.view.bubbles.show import FieldShow
from ofrenda.view.drawing import CREAM, MARIGOLD, PINK, PaintedItem, shade
from ofrenda.view.presenter import Presenter, hud_scale

_PANEL_HEIGHT = 270
_TOP, _BOTTOM = 20, 54


class BubblePresenter(Presenter):
    is_hectic = True

    def __init__(self, node: BubbleField, level: BubbleLevel, project: Project) -> None:
        super().__init__()
        self._title = node.display_title
        self._arena = node.arena
        self._level = level
        self._area = whole_area(*node.extent)
        self.field_show = FieldShow(level, node.arena)
        self.ambience = self.field_show.music
        self.items = [PaintedItem(self._paint, self._area.adjusted(-BUBBLE, -BUBBLE, BUBBLE, BUBBLE))]

    @property
    def is_settled(self) -> bool:
        return not self.field_show.effects

    def controls(self) -> str:
        return tr("Mouse or ← →: aim · Click or Space: shoot · Right click or ↓: swap bubbles")

    def summary(self) -> str:
        return tr("Gems: {gems}", gems=self._level.gems)

    def show(self, events: Sequence[Event]) -> None:
        self.field_show.show(events)

    def advance(self, seconds: float) -> None:
        self.field_show.advance(seconds)

    def button(self, name: str, down: bool) -> None:
        self._inputs += self.field_show.button(name, down)

    def pointer_down(self, point: QPointF, *, secondary: bool) -> None:
        self._inputs.append(self.field_show.click(point, secondary=secondary))

    def pointer_moved(self, point: QPointF, *, dragging: bool) -> None:
        self.field_show.aim_at(point)

    def _layout(self, area: QSizeF) -> tuple[QRectF, QRectF]:
        return hud.panel_beside(area, _PANEL_HEIGHT, self._area.size(), _TOP, _BOTTOM)

    def camera(self, window: QSizeF) -> QTransform:
        scale = hud_scale(window)
        _, place = self._layout(window / scale)
        zoom = place.width() * scale / self._area.width()
        return QTransform(zoom, 0, 0, zoom, round(place.x() * scale), round(place.y() * scale))

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(self._area, shade("#0b0716", 0.6))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("#b8741f"), 5))
        painter.drawRoundedRect(self._area.adjusted(-2.5, -2.5, 2.5, 2.5), 6, 6)
        self.field_show.paint(painter)

    def paint_backdrop(self, painter: QPainter, window: QRectF) -> None:
        hud.backdrop(painter, window, f"arenas/{self._arena}")

    def paint_hud(self, painter: QPainter, area: QRectF) -> None:
        level, show = self._level, self.field_show
        panel, place = self._layout(area.size())
        hud.panel(painter, panel)
        x, y, width = panel.x() + 18, panel.y(), panel.width() - 36
        hud.label(painter, QRectF(x, y + 14, width, 34), self._title, 21, MARIGOLD)
        star, target = QRectF(x, y + 84, 56, 56), level.rules.gems.target
        hud.label(painter, QRectF(x, y + 58, width, 20), tr("Gems"), 15, hud.FAINT)
        hud.icon(painter, star, art.pixmap("bubbles/star", hud.ICON_PIXELS))
        count = f"{show.gems_counted} / {target}" if target else str(show.gems_counted)
        hud.label(painter, QRectF(x + 62, y + 84, width - 62, 56), count, 36, CREAM)
        if target:
            hud.bar(painter, QRectF(x, y + 150, width, 12), show.gems_counted / target, GOLD)
        else:
            left = sum(color_of(token) is not None for token in level.field.bubbles.values())
            hud.label(painter, QRectF(x, y + 144, width, 24), tr("Left to clear: {n}", n=left), 16)
        self._paint_row_clock(painter, QRectF(x, y + 190, width, 20))

        # Gems fly from the field to the star, so they are drawn over the panel.
        zoom = place.width() / self._area.width()
        show.counter = (star.center() - place.topLeft()) / zoom
        painter.save()
        painter.translate(place.topLeft())
        painter.scale(zoom, zoom)
        show.paint_effects(painter)
        painter.restore()

    def _paint_row_clock(self, painter: QPainter, line: QRectF) -> None:
        period, left = self._level.rules.row_ticks, max(0, self._level.next_row - self._level.clock)
        seconds = self._level.seconds_to_row
        hud.label(painter, line, tr("New row in {n} s", n=seconds) if period else tr("No new rows"), 15, hud.FAINT)
        if period:
            hud.bar(painter, QRectF(line.x(), line.y() + 30, line.width(), 12), left / period, PINK)
