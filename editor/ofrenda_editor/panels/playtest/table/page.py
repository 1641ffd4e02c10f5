"""The Table page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.panels.playtest.overview import ProjectOverview
from ofrenda_editor.panels.playtest.table.filters import FilterBar
from ofrenda_editor.panels.playtest.table.view import LevelTable
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.plain import label


class TablePage(QWidget):
    """The table of levels, under its filters."""

    def __init__(self, tabs: SceneTabs, overview: ProjectOverview) -> None:
        super().__init__()
        self._overview = overview
        self.filters, self.view = FilterBar(), LevelTable(tabs, overview)
        self.view.levels.accepts = self.filters.accepts
        self.empty = label(style="muted")
        QVBoxLayout(self.view.viewport()).addWidget(self.empty, alignment=Qt.AlignmentFlag.AlignCenter)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(self.filters)
        column.addWidget(self.view, stretch=1)
        self.filters.changed.connect(self.view.levels.arrange)
        for signal in (overview.changed, self.view.levels.modelReset):
            signal.connect(self._summarise)
        self._summarise()

    def showEvent(self, event: QShowEvent) -> None:
        self._overview.watch(self, True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._overview.watch(self, False)

    def _summarise(self) -> None:
        entries, shown = self._overview.entries, self.view.levels.rowCount()
        self.filters.show_levels(entries, shown, self._overview.unread_count)
        empty = (
            tr("Reading the levels…") if self._overview.is_listing else tr("There are no levels that bots can play.")
        )
        self.empty.setText(tr("No level passes the filters.") if entries else empty)
        self.empty.setVisible(not shown)
