"""Switching the Replay panel between the replay that is watched and the reports."""

from functools import partial
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget, QWidget

from ofrenda_editor.panels.data.panel import DataPanel
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.replay.reports.coverage_page import CoveragePage
from ofrenda_editor.panels.replay.reports.page import ReportPage
from ofrenda_editor.panels.replay.reports.players_page import PlayersPage
from ofrenda_editor.widgets.actions import make_action


class ReportPages(QStackedWidget):
    """Shows `watching`, or the report whose toggle is on."""

    def __init__(self, panel: Panel, watching: QWidget) -> None:
        super().__init__()
        self._panel, self._watching = panel, watching
        self.coverage, self.players = CoveragePage(panel.tabs), PlayersPage(panel.tabs)
        self.addWidget(watching)
        self.toggles: dict[ReportPage[Any], QAction] = {}
        for name, page in (("replay.coverage", self.coverage), ("replay.players", self.players)):
            self.addWidget(page)
            self.toggles[page] = make_action(name, panel, partial(self._toggle, page), checked=False)
        self.coverage.row_wanted.connect(self._show_row)
        self.players.replay_wanted.connect(panel.open_file)
        panel.tabs.workspace_changed.connect(self.forget)
        self.forget()

    def show_replay(self) -> None:
        self._show(self._watching)

    def forget(self) -> None:
        for page, toggle in self.toggles.items():
            page.forget()
            toggle.setEnabled(self._panel.tabs.workspace is not None)
        self.show_replay()

    def _toggle(self, page: ReportPage[Any]) -> None:
        if self.currentWidget() is page:
            self.show_replay()
            return
        self._show(page)
        if page.result is None and not page.task.is_busy:
            page.begin()

    def _show(self, widget: QWidget) -> None:
        self.setCurrentWidget(widget)
        for page, toggle in self.toggles.items():
            toggle.setChecked(page is widget)

    def _show_row(self, table: str, id: str) -> None:
        data = self._panel.bring_up("data")
        assert isinstance(data, DataPanel)
        data.show_row(table, id)
