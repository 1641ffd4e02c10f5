"""The Palette: the brushes of the tab in front, in their groups."""

import math
from collections import defaultdict

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QAbstractSpinBox, QGridLayout, QScrollArea, QSpinBox, QToolButton, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.docks.sheet_view import SheetView
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.viewport.stage import Brush
from ofrenda_editor.viewport.stamps import Stamps
from ofrenda_editor.widgets.flow import FlowLayout
from ofrenda_editor.widgets.plain import ElidedLabel, label, panel, tooltip

_SWATCH = 32
_COLUMNS = 8


class Palette(QScrollArea):
    def __init__(self, page: ScenePage) -> None:
        super().__init__(widgetResizable=True)
        self._page = page
        self._toolbox = page.toolbox
        self._shown: list[Brush] | None = None
        self.swatches: dict[object, QToolButton] = {}
        self.sheets: list[SheetView] = []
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
        sheet = QWidget()
        sheet.setObjectName("panel")
        flow = FlowLayout(sheet, QMargins(8, 5, 8, 5), QSize(12, 5))
        self.sheets = []
        if (stamps := self._page.stamps) and (stamping := self._page.stage.stamping):
            flow.addWidget(_stamp_controls(stamps))
            self.sheets = [SheetView(grid, self._toolbox, stamping) for _, grid in self._toolbox.sheets]
        titled = [
            panel(ElidedLabel(s.title, "muted"), view)
            for s, view in zip(self._toolbox.sheets, self.sheets, strict=True)
        ]
        for widget in (*titled[:1], *(self._group(*group) for group in groups.items()), *titled[1:]):
            flow.addWidget(widget)
        scrolled = self.verticalScrollBar().value()
        self.setWidget(sheet)
        self.verticalScrollBar().setValue(scrolled)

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
        swatch.setIcon(QIcon(brush.picture(round(_SWATCH * self._page.devicePixelRatioF()))))
        swatch.setIconSize(QSize(_SWATCH, _SWATCH))
        swatch.setFixedSize(_SWATCH + 4, _SWATCH + 4)
        swatch.setToolTip(tooltip(brush.title))
        swatch.setAccessibleName(brush.title)
        swatch.clicked.connect(lambda: self._toolbox.use_brush(brush))
        return swatch


def _stamp_controls(stamps: Stamps) -> QWidget:
    controls = QWidget()
    grid = QGridLayout(controls)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(1)
    grid.addWidget(label(tr("Stamp"), "muted"), 0, 0, 1, 2)
    for index, action in enumerate([*stamps.turns, stamps.scatter]):
        button = QToolButton()
        button.setIconSize(QSize(20, 20))
        button.setDefaultAction(action)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        grid.addWidget(button, 1 + index // 2, index % 2)
    share = QSpinBox(minimum=1, maximum=100, singleStep=5, suffix=" %", value=stamps.share)
    share.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    share.setToolTip(tr("How many of the cells scattering fills"))
    share.setFixedWidth(60)
    share.setEnabled(stamps.scatter.isChecked())
    share.valueChanged.connect(stamps.set_share)
    share.editingFinished.connect(share.clearFocus)
    stamps.scatter.toggled.connect(share.setEnabled)
    grid.addWidget(share, 4, 0, 1, 2)
    return controls
