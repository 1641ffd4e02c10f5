"""The Palette: the brushes of the tab in front, in their groups; and its sheets of tiles, if it has any."""

import math
from collections import defaultdict

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSplitter, QToolButton, QWidget

from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda_editor.panels.tile_sheets import TileSheetTabs
from ofrenda_editor.viewport.level_editor import Brush
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets.flow_layout import FlowLayout
from ofrenda_editor.widgets.plain import label, tooltip

_SWATCH = 32
_COLUMNS = 8


class Palette(QSplitter):
    """The brushes and tile sheets of one tab."""

    def __init__(self, page: ScenePage) -> None:
        super().__init__(childrenCollapsible=False)
        self._page = page
        self._toolbox = page.toolbox
        self._shown: list[Brush] | None = None
        self.swatches: dict[object, QToolButton] = {}
        self.sheets = (
            TileSheetTabs(page.toolbox, page.stamps, page.cells.turns if page.cells else []) if page.stamps else None
        )
        self._groups = QScrollArea(widgetResizable=True)
        for widget in filter(None, (self.sheets, self._groups)):
            self.addWidget(widget)
        self.setSizes([440, 560])
        self._toolbox.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        if self._shown is not self._toolbox.brushes:
            self._shown = self._toolbox.brushes
            self._rebuild()
        brush = self._toolbox.brush
        for value, swatch in self.swatches.items():
            swatch.setChecked(brush is not None and value == brush.value)

    def _rebuild(self) -> None:
        groups: dict[str, list[Brush]] = defaultdict(list)
        for brush in self._toolbox.brushes:
            groups[brush.group].append(brush)
        self.swatches = {}
        whole = QWidget()
        whole.setObjectName("panel")
        flow = FlowLayout(whole, QMargins(8, 5, 8, 5), QSize(12, 5))
        for title, brushes in groups.items():
            flow.addWidget(self._group(title, brushes))
        scrolled = self._groups.verticalScrollBar().value()
        self._groups.setWidget(whole)
        self._groups.verticalScrollBar().setValue(scrolled)
        if self.sheets:
            self.sheets.reload()

    def _group(self, title: str, brushes: list[Brush]) -> QWidget:
        group = QWidget()
        grid = QGridLayout(group)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(1)
        grid.addWidget(label(title, "muted"), 0, 0, 1, _COLUMNS + 1)
        grid.setColumnStretch(_COLUMNS, 1)
        columns = math.ceil(len(brushes) / math.ceil(len(brushes) / _COLUMNS))  # rows of even length
        for index, brush in enumerate(brushes):
            grid.addWidget(self._swatch(brush), 1 + index // columns, index % columns)
        return group

    def _swatch(self, brush: Brush) -> QToolButton:
        self.swatches[brush.value] = swatch = QToolButton()
        swatch.setObjectName("swatch")
        swatch.setCheckable(True)
        swatch.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        swatch.setIcon(QIcon(to_qpixmap(brush.picture(round(_SWATCH * self._page.devicePixelRatioF())))))
        swatch.setIconSize(QSize(_SWATCH, _SWATCH))
        swatch.setFixedSize(_SWATCH + 4, _SWATCH + 4)
        swatch.setToolTip(tooltip(brush.title))
        swatch.setAccessibleName(brush.title)
        swatch.clicked.connect(lambda: self._toolbox.use_brush(brush))
        return swatch
