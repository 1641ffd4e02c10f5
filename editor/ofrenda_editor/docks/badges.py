"""The small icons at the end of a row of the Scene dock. They are drawn, not stored, so that rows cost little."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

Index = QModelIndex | QPersistentModelIndex
_WIDTH, _ICON = 19, 15


class Badge(NamedTuple):
    name: str
    icon: QIcon
    tip: str


class Badges(QStyledItemDelegate):
    def __init__(self, badges_of: Callable[[Index], list[Badge]], parent: QWidget) -> None:
        super().__init__(parent)
        self._badges_of = badges_of

    def places(self, index: Index, row: QRect) -> list[tuple[Badge, QRect]]:
        """The last badge is at the right."""
        badges = self._badges_of(index)
        left = row.right() - len(badges) * _WIDTH
        return [(badge, QRect(left + n * _WIDTH, row.top(), _WIDTH, row.height())) for n, badge in enumerate(badges)]

    def badge_at(self, index: Index, row: QRect, point: QPoint) -> Badge | None:
        return next((badge for badge, area in self.places(index, row) if area.contains(point)), None)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if option.rect.width():
            room = option.rect.width() - len(self._badges_of(index)) * _WIDTH - 30
            option.text = option.fontMetrics.elidedText(option.text, option.textElideMode, room)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        for badge, area in self.places(index, option.rect):
            square = QRect(0, 0, _ICON, _ICON)
            square.moveCenter(area.center())
            badge.icon.paint(painter, square)
