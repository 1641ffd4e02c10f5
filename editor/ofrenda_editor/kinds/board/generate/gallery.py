"""The generated boards side by side, each with its win rate: on the screen, or as one picture."""

import math
from functools import lru_cache

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ofrenda.i18n import tr
from ofrenda_editor.analysis.playtest.designer import MOST_LEVELS
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.kinds.board.generate.batch import Batch
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.thumbnails import thumbnail

SMALLEST_CARD, LARGEST_CARD = 92, 320
_CAPTION, _MARGIN, _TICK = 20, 3, 16
_SHEET_CARD, _SHEET_COLUMNS = 200, 10

_Index = QModelIndex | QPersistentModelIndex


class Gallery(QListWidget):
    """The cards of a batch, as large as lets them all be seen, or as the designer zooms."""

    toggled = Signal(list)
    """The places of cards whose check boxes are to be toggled."""

    def __init__(self) -> None:
        super().__init__()
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(_CardDelegate(self))
        self.batch: Batch | None = None
        self._least_side = SMALLEST_CARD
        self._picture = lru_cache(MOST_LEVELS)(thumbnail)

    def show_batch(self, batch: Batch) -> None:
        self.clear()
        self.batch = batch
        self.addItems([card.commission.order.title for card in batch.cards])
        batch.changed.connect(self._update_card)
        self._fit()

    @property
    def selected_places(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())

    def zoom(self, least_side: int) -> None:
        self._least_side = least_side
        self._fit()

    def sheet(self) -> QImage:
        """All the cards, in rows."""
        card, columns = QSize(_SHEET_CARD, _SHEET_CARD + _CAPTION), min(self.count(), _SHEET_COLUMNS)
        rows = math.ceil(self.count() / columns)
        image = QImage(columns * card.width(), rows * card.height(), QImage.Format.Format_RGB32)
        image.fill(QColor(theme.FIELD))
        with QPainter(image) as painter:
            for place in range(self.count()):
                row, column = divmod(place, columns)
                self.paint_card(painter, QRect(column * card.width(), row * card.height(), *card.toTuple()), place)
        return image

    def paint_card(self, painter: QPainter, area: QRect, place: int, *, is_selected: bool = False) -> None:
        assert self.batch
        card, inner = self.batch.cards[place], area.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        commission, caption = card.commission, _caption_of(area)
        painter.fillRect(area.adjusted(1, 1, -1, -1), QColor(theme.SELECTED if is_selected else theme.CANVAS))
        if card.board:
            painter.setOpacity(1 if card.is_kept else 0.35)
            square = QRect(inner.x(), inner.y(), inner.width(), inner.width())
            side = round(square.width() * painter.device().devicePixelRatioF())
            painter.drawPixmap(square, self._picture(card.board, self.batch.project, side))
            painter.setOpacity(1)
        if not commission.is_done:
            icon, color = "timer-sand", theme.MUTED
        elif card.can_be_kept:
            icon = "checkbox-marked" if card.is_kept else "checkbox-blank-outline"
            color = theme.GOOD if commission.is_met else theme.WARNING
        else:
            icon, color = "alert-circle", theme.ERROR
        theme.icon(icon, color).paint(painter, _tick_of(area))
        painter.setPen(QColor(theme.TEXT))
        painter.drawText(caption.adjusted(_TICK + 3, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, str(place + 1))
        painter.setPen(QColor(color))
        if card.can_be_kept and commission.tuned:
            rate, target = percent(commission.tuned.check.rate), percent(commission.order.target)
            full = tr("{rate}, for {target}", rate=rate, target=target)
            text = full if painter.fontMetrics().horizontalAdvance(full) < caption.width() - 3 * _TICK else rate
            painter.drawText(caption, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.indexAt(point := event.position().toPoint())
        if index.isValid() and _tick_of(self.visualRect(index)).contains(point):
            self.toggled.emit([index.row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.toggled.emit(self.selected_places)
        else:
            super().keyPressEvent(event)

    def _update_card(self, place: int) -> None:
        self.viewport().update(self.visualItemRect(self.item(place)))

    def _fit(self) -> None:
        width, height = self.width() - self.verticalScrollBar().sizeHint().width() - 2, self.height()
        sides = range(LARGEST_CARD, self._least_side, -2)
        fitting = (side for side in sides if (width // side) * (height // (side + _CAPTION)) >= self.count())
        side = next(fitting, self._least_side)
        self.setGridSize(QSize(side, side + _CAPTION))


def _caption_of(card: QRect) -> QRect:
    return QRect(card.x() + 2 * _MARGIN, card.bottom() - _CAPTION - 1, card.width() - 4 * _MARGIN, _CAPTION)


def _tick_of(card: QRect) -> QRect:
    caption = _caption_of(card)
    return QRect(caption.x(), caption.center().y() - _TICK // 2 + 1, _TICK, _TICK)


class _CardDelegate(QStyledItemDelegate):
    """Has the gallery paint its items as cards."""

    def __init__(self, gallery: Gallery) -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self._gallery.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        is_selected = QStyle.StateFlag.State_Selected in option.state
        self._gallery.paint_card(painter, option.rect, index.row(), is_selected=is_selected)
