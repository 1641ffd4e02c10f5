"""Picking tiles from the sheets of a rule set."""

from collections.abc import Collection

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QScrollArea, QTabBar, QVBoxLayout, QWidget

from ofrenda.kinds.world.autotile.patterns import Stamp
from ofrenda.kinds.world.tiles.codes import PICTURE_MASK, split_code
from ofrenda.kinds.world.tiles.tilesets import tileset_title
from ofrenda.kinds.world.view.tile_art import TileArt
from ofrenda.scene.grids import Grid
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile
from ofrenda_editor.kinds.world.autotile.pictures import paint_stamp, tiles_pixmap
from ofrenda_editor.kinds.world.tile_kit import sheet_of
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import caption
from ofrenda_editor.widgets.wheel import zoomed_side

_USUAL_SIDE, _SIDES = 32, (16, 96)
_STRIP_SIDE = 36


class PickerSheet(QWidget):
    """One sheet of tiles, which reports the block that is clicked or dragged over."""

    picked = Signal(object, object)
    """A grid of codes, and the keyboard's modifiers."""

    def __init__(self) -> None:
        super().__init__()
        self.grid: Grid = np.zeros((0, 0), np.uint32)
        self.marked: list[int] = []
        self._art: TileArt | None = None
        self._side = _USUAL_SIDE
        self._corners: tuple[QPoint, QPoint] | None = None

    def show_sheet(self, grid: Grid, art: TileArt | None) -> None:
        self.grid, self._art = grid, art
        self.setFixedSize(QSize(*grid.shape[::-1]) * self._side)
        self.update()

    def area(self, cells: QRect) -> QRect:
        return QRect(cells.topLeft() * self._side, cells.size() * self._side)

    def _cell(self, at: QPoint) -> QPoint:
        rows, columns = self.grid.shape
        return QPoint(min(max(at.x() // self._side, 0), columns - 1), min(max(at.y() // self._side, 0), rows - 1))

    def _block(self, cells: QRect) -> Grid:
        return self.grid[cells.top() : cells.bottom() + 1, cells.left() : cells.right() + 1]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            cell = self._cell(event.position().toPoint())
            self._corners = cell, cell
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._corners:
            self._corners = self._corners[0], self._cell(event.position().toPoint())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        corners, self._corners = self._corners, None
        if corners and (block := self._block(QRect.span(*corners))).any():
            self.picked.emit(block, event.modifiers())
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if side := zoomed_side(event, self._side, _SIDES):
            self._side = round(side)
            self.show_sheet(self.grid, self._art)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._art:
            return
        cells = QRect.span(self._cell(event.rect().topLeft()), self._cell(event.rect().bottomRight()))
        block = self._block(cells)
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.FIELD))
            pixmap = tiles_pixmap(self._art, block, round(self._side * self.devicePixelRatioF()))
            painter.drawPixmap(self.area(cells), pixmap)
            places = np.argwhere(np.isin(block, self.marked)).tolist()
            marked = [QRect(cells.left() + column, cells.top() + row, 1, 1) for row, column in places]
            framed = [QRect.span(*self._corners)] if self._corners else marked
            for each in framed:
                outline(painter, QRectF(self.area(each)).adjusted(1, 1, -1, -1), theme.ACCENT)


class TilePicker(QWidget):
    """The sheets of a rule set's tilesets, one to a tab."""

    def __init__(self) -> None:
        super().__init__()
        self.tabs, self.sheet, self._scroll = QTabBar(expanding=False), PickerSheet(), QScrollArea()
        self._file: RuleSetFile | None = None
        self.tabs.setObjectName("sheets")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.currentChanged.connect(self._show_sheet)
        self._scroll.setWidget(self.sheet)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.tabs)
        column.addWidget(self._scroll, stretch=1)

    def show_file(self, file: RuleSetFile) -> None:
        self._file = file
        titles = [caption(tileset_title(reference)) for reference in file.rule_set.tilesets]
        if titles != list(map(self.tabs.tabText, range(self.tabs.count()))):
            while self.tabs.count():
                self.tabs.removeTab(0)
            for title in titles:
                self.tabs.addTab(title)
        self.tabs.setVisible(len(titles) > 1)
        self._show_sheet()

    def mark(self, codes: Collection[int]) -> None:
        self.sheet.marked = [code & PICTURE_MASK for code in codes]
        self.sheet.update()

    def reveal(self, code: int) -> None:
        self.tabs.setCurrentIndex(split_code(code)[0])
        for row, column in np.argwhere(self.sheet.grid == code & PICTURE_MASK).tolist():
            middle = self.sheet.area(QRect(column, row, 1, 1)).center()
            self._scroll.ensureVisible(middle.x(), middle.y())

    def _show_sheet(self) -> None:
        index = self.tabs.currentIndex()
        if self._file and 0 <= index < len(self._file.tilesets) and (opened := self._file.tilesets[index]):
            self.sheet.show_sheet(sheet_of(opened, index), self._file.art)
        else:
            self.sheet.show_sheet(np.zeros((0, 0), np.uint32), None)


class StampStrip(QWidget):
    """A rule's stamps in a row. A click takes one out."""

    removed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._stamps: tuple[Stamp, ...] = ()
        self._art: TileArt | None = None
        self.setFixedHeight(_STRIP_SIDE + 4)

    def show_stamps(self, stamps: tuple[Stamp, ...], art: TileArt) -> None:
        self._stamps, self._art = stamps, art
        self.update()

    def area(self, index: int) -> QRectF:
        pitch = min(_STRIP_SIDE + 2, self.width() / len(self._stamps))
        return QRectF(index * pitch, 2, max(pitch - 2, 1), _STRIP_SIDE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit = [index for index in range(len(self._stamps)) if self.area(index).contains(event.position())]
        if hit:
            self.removed.emit(hit[0])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, stamp in enumerate(self._stamps):
                assert self._art
                painter.fillRect(self.area(index), QColor(theme.FIELD))
                paint_stamp(painter, self._art, stamp, self.area(index))
