"""The palette's sheets of cells. A click takes one, a drag a block, and Shift adds to a set for scattering."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, SignalInstance
from PySide6.QtGui import QAction, QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QHBoxLayout,
    QScrollArea,
    QSpinBox,
    QTabBar,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from ofrenda.i18n import N_, tr
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.grids import Grid
from ofrenda_editor.viewport.level_editor import StampSource
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.viewport.stamp_commands import StampCommands
from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.plain import caption, tooltip

_BAND = 4
"""Rows are drawn, and kept, this many at a time."""


class TileSheetTabs(QWidget):
    """The palette's tile sheets, one to a tab, above the buttons for the stamp."""

    def __init__(self, toolbox: Toolbox, stamps: StampCommands, turns: Sequence[QAction]) -> None:
        super().__init__()
        self._toolbox = toolbox
        self._titles: list[str] = []
        self.view: TileSheetView | None = None
        self.tabs = QTabBar(expanding=False)
        self._scroll = QScrollArea()
        self.tabs.setObjectName("sheets")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.currentChanged.connect(self._show)
        buttons = QHBoxLayout()
        for action in (*turns, stamps.scatter):
            button = QToolButton()
            button.setIconSize(QSize(20, 20))
            button.setDefaultAction(action)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            buttons.addWidget(button)
        self.share = _share_box(stamps)
        buttons.addWidget(self.share)
        buttons.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 0, 0, 2)
        column.setSpacing(1)
        column.addWidget(self.tabs)
        column.addWidget(self._scroll, stretch=1)
        column.addLayout(buttons)

    def reload(self) -> None:
        """A sheet that has just been added comes to the front."""
        old = self._titles
        self._titles = [sheet.title for sheet in self._toolbox.sheets]
        front = 0
        if old and self._titles[:-1] == old:
            front = len(old)
        elif self._titles == old:
            front = self.tabs.currentIndex()
        self.tabs.blockSignals(True)
        while self.tabs.count():
            self.tabs.removeTab(0)
        for title in self._titles:
            self.tabs.addTab(caption(title))
        self.tabs.setCurrentIndex(front)
        self.tabs.blockSignals(False)
        self.setVisible(bool(self._titles))
        self._show()

    def _show(self) -> None:
        if self._titles and (stamp_source := self._toolbox.level_editor.stamp_source):
            scrolled = [
                (bar, bar.value()) for bar in (self._scroll.horizontalScrollBar(), self._scroll.verticalScrollBar())
            ]
            self.view = TileSheetView(self._toolbox.sheets[self.tabs.currentIndex()].grid, self._toolbox, stamp_source)
            self._scroll.setWidget(self.view)
            for bar, value in scrolled:
                bar.setValue(value)


def _share_box(stamps: StampCommands) -> QSpinBox:
    share = QSpinBox(minimum=1, maximum=100, singleStep=5, suffix=" %", value=stamps.share)
    share.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    share.setToolTip(tr("How many of the cells scattering fills"))
    share.setFixedWidth(60)

    def follow_switch(is_on: bool) -> None:
        enable_if(share, Need(is_on, N_("Turn scattering on first.")))

    follow_switch(stamps.scatter.isChecked())
    share.valueChanged.connect(stamps.set_share)
    share.editingFinished.connect(share.clearFocus)
    stamps.scatter.toggled.connect(follow_switch)
    return share


class StampHolder(Protocol):
    """What a sheet gives its tiles to."""

    @property
    def changed(self) -> SignalInstance: ...

    @property
    def stamp(self) -> Grid | None: ...

    def use_stamp(self, grid: Grid) -> None: ...


class TileSheetView(QWidget):
    """One tile sheet, from which a click or a drag takes a stamp."""

    def __init__(self, grid: Grid, holder: StampHolder, stamp_source: StampSource) -> None:
        super().__init__()
        self.grid = grid
        self._holder = holder
        self._stamp_source = stamp_source
        self._side = 32 if grid.shape[1] <= 10 else 24
        self._bands: dict[int, QPixmap] = {}
        self._first = QPoint()
        self._dragged: QRect | None = None
        self.setFixedSize(QSize(grid.shape[1], grid.shape[0]) * self._side)
        holder.changed.connect(self.update)

    def cell_area(self, column: int, row: int) -> QRect:
        return QRect(column * self._side, row * self._side, self._side, self._side)

    def _cell(self, at: QPoint) -> QPoint:
        rows, columns = self.grid.shape
        return QPoint(min(max(at.x() // self._side, 0), columns - 1), min(max(at.y() // self._side, 0), rows - 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._first = self._cell(event.position().toPoint())
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._dragged = QRect.span(self._first, self._cell(event.position().toPoint()))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        cells = self._dragged
        self._dragged = None
        if cells is None:
            return
        block = self.grid[cells.top() : cells.bottom() + 1, cells.left() : cells.right() + 1]
        held = self._holder.stamp
        if held is not None and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            block = np.append(held, block)[np.newaxis]
        if block.any():
            self._holder.use_stamp(block)
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            cell = self._cell(event.pos())
            words = self._stamp_source.describe(int(self.grid[cell.y(), cell.x()]))
            QToolTip.showText(event.globalPos(), tooltip(words), self, self.cell_area(cell.x(), cell.y()))
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        height = _BAND * self._side
        ratio = self.devicePixelRatioF()
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.FIELD))
            for band in range(event.rect().top() // height, event.rect().bottom() // height + 1):
                if band not in self._bands:
                    rows = self.grid[band * _BAND : (band + 1) * _BAND]
                    self._bands[band] = to_qpixmap(self._stamp_source.picture(rows, round(self._side * ratio)))
                    self._bands[band].setDevicePixelRatio(ratio)
                painter.drawPixmap(0, band * height, self._bands[band])
            for area in self._marked():
                outline(painter, QRectF(area).adjusted(1, 1, -1, -1), theme.ACCENT)

    def _marked(self) -> list[QRect]:
        if cells := self._dragged:
            return [self.cell_area(cells.left(), cells.top()) | self.cell_area(cells.right(), cells.bottom())]
        held = self._holder.stamp
        places = [] if held is None else np.argwhere(np.isin(self.grid, held) & (self.grid != 0)).tolist()
        return [self.cell_area(column, row) for row, column in places]
