"""The Palette: the brushes of the tab in front, with a search; and its sheets of tiles, if it has any."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QScrollArea, QSplitter, QToolButton, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.panels.swatches import Swatch, SwatchGrid
from ofrenda_editor.panels.tile_sheets import TileSheetTabs
from ofrenda_editor.viewport.level_editor import Brush
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets.plain import panel
from ofrenda_editor.widgets.search import filter_box

_WIDE = 560
"""From this width on, the sheets stand beside the brushes and not above them."""


class Palette(QSplitter):
    """The brushes and tile sheets of one tab. `labels` is the switch, which all tabs share, for the swatches' words."""

    def __init__(self, labels: QAction, page: ScenePage) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._page = page
        self._toolbox = page.toolbox
        self._labels = labels
        self._shown: list[Brush] | None = None
        self._brush: Brush | None = None
        turns = page.cells.turns if page.cells else []
        self.sheets = TileSheetTabs(page.toolbox, page.stamps, turns) if page.stamps else None
        self.search = filter_box(tr("Search brushes"), lambda text: self._filter())
        self.search.returnPressed.connect(self._take_first)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or the swatches would reflow
        for widget in filter(None, (self.sheets, panel(self._search_bar(), self._scroll))):
            self.addWidget(widget)
        self.setSizes([450, 550])
        labels.toggled.connect(self._filter)
        self._toolbox.changed.connect(self._follow)
        self._follow()

    @property
    def swatches(self) -> dict[object, Swatch]:
        return self.grid.swatches

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setOrientation(Qt.Orientation.Horizontal if self.width() >= _WIDE else Qt.Orientation.Vertical)
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc ends a search."""
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
            self._page.setFocus()
        else:
            super().keyPressEvent(event)

    def _search_bar(self) -> QWidget:
        switch = QToolButton()
        switch.setDefaultAction(self._labels)
        switch.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar = QWidget()
        row = QHBoxLayout(bar)
        row.setContentsMargins(3, 3, 3, 0)
        row.setSpacing(3)
        row.addWidget(self.search, stretch=1)
        row.addWidget(switch)
        return bar

    def _filter(self) -> None:
        self.grid.show_only(self.search.text(), self._labels.isChecked())

    def _choose(self, brush: Brush) -> None:
        """The keyboard goes back to the viewport, so that the tools' keys work."""
        self._toolbox.use_brush(brush)
        if self.search.hasFocus():
            self._page.setFocus()

    def _take_first(self) -> None:
        """Enter takes the brush that best answers the search, and ends it."""
        if swatch := self.grid.best:
            self._choose(swatch.brush)
            self.search.clear()
            self.reveal(swatch)

    def _follow(self) -> None:
        is_rebuilt = self._shown is not self._toolbox.brushes
        if is_rebuilt:
            self._shown = self._toolbox.brushes
            self._rebuild()
        brush = self._toolbox.brush
        for value, swatch in self.swatches.items():
            swatch.setChecked(brush is not None and value == brush.value)
            if swatch.isChecked() and brush is not self._brush and not is_rebuilt:
                self.reveal(swatch)  # as after the picker
        self._brush = brush

    def reveal(self, swatch: Swatch) -> None:
        if swatch.isVisible() and not swatch.underMouse():
            self._update_range()
            self._scroll.ensureWidgetVisible(swatch, 0, 0)

    def _update_range(self) -> None:
        """Qt would tell the scroll bar of the swatches' new height only later."""
        QApplication.sendEvent(self._scroll, QEvent(QEvent.Type.LayoutRequest))

    def _rebuild(self) -> None:
        scrolled = self._scroll.verticalScrollBar().value()
        self.grid = SwatchGrid(self._toolbox.brushes, self._choose)
        self._scroll.setWidget(self.grid)
        self._filter()
        self._update_range()
        self._scroll.verticalScrollBar().setValue(scrolled)
        if self.sheets:
            self.sheets.reload()
