"""A layout that sets its widgets side by side and wraps, which Qt does not provide."""

from PySide6.QtCore import QMargins, QPoint, QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget


class FlowLayout(QLayout):
    """A layout that puts widgets side by side, and wraps."""

    def __init__(self, parent: QWidget, margins: QMargins, gap: QSize) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self._margins = margins
        self._gap = gap

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        places = self._places(QRect(0, 0, width, 0))
        return max((place.bottom() for place in places), default=0) + self._margins.bottom()

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(max((item.sizeHint().width() for item in self._items), default=0), 0).grownBy(self._margins)

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in zip(self._items, self._places(area), strict=True):
            item.setGeometry(place)

    def _places(self, area: QRect) -> list[QRect]:
        area = area.marginsRemoved(self._margins)
        places: list[QRect] = []
        corner = area.topLeft()
        for item in self._items:
            if places and corner.x() + item.sizeHint().width() > area.right() + 1:
                corner = QPoint(area.left(), max(place.bottom() for place in places) + self._gap.height())
            places.append(QRect(corner, item.sizeHint()))
            corner = QPoint(places[-1].right() + self._gap.width(), corner.y())
        return places
