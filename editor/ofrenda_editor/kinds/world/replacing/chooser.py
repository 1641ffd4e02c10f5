"""A widget in which one tile is chosen from a layer's sheets."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QScrollArea, QVBoxLayout, QWidget

from ofrenda.scene.grids import Grid
from ofrenda_editor.panels.tile_sheets import TileSheetView
from ofrenda_editor.viewport.level_editor import StampSource
from ofrenda_editor.widgets.plain import label

_SIZE = (316, 290)


class TileChooser(QWidget):
    """A heading, and one of the sheets of `source`."""

    changed = Signal()

    def __init__(self, heading: str, source: StampSource, code: int) -> None:
        """`code` is the tile that is chosen at first; 0 for none."""
        super().__init__()
        self.code = code
        self._source, self._sheets = source, source.sheets()
        self.sheet = QComboBox()
        self.sheet.addItems([sheet.title for sheet in self._sheets])
        self.sheet.setCurrentIndex(next((n for n, sheet in enumerate(self._sheets) if code and code in sheet.grid), 0))
        self._scroll = QScrollArea()
        self._scroll.setMinimumSize(*_SIZE)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (label(heading), self.sheet, self._scroll):
            column.addWidget(widget)
        self.sheet.currentIndexChanged.connect(self._show_sheet)
        self._show_sheet()

    @property
    def stamp(self) -> Grid | None:
        return np.array([[self.code]], np.uint32)

    def use_stamp(self, grid: Grid) -> None:
        """Of a block, its first tile."""
        self.code = int(grid[grid != 0][0])
        self.changed.emit()

    def _show_sheet(self) -> None:
        self.view = TileSheetView(self._sheets[self.sheet.currentIndex()].grid, self, self._source)
        self._scroll.setWidget(self.view)
