"""The Coverage page: what the project's replays never touch."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTreeWidgetItem

from ofrenda.diagnostics import Diagnostic, printable
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.i18n import tr
from ofrenda.replay.checking import CurrentProject
from ofrenda.replay.steps import Steps
from ofrenda.scene.coverage import Bounds
from ofrenda.scene.scene import scene_stem
from ofrenda.scene.tables import TABLES
from ofrenda_editor.analysis.replays.coverage import Coverage, CoverageItem, measure_coverage
from ofrenda_editor.analysis.replays.ticks import replays_in
from ofrenda_editor.analysis.replays.workers import Workers
from ofrenda_editor.exchange.reports import coverage as report
from ofrenda_editor.exchange.spreadsheet import to_csv
from ofrenda_editor.panels.replay.reports.page import ReportPage
from ofrenda_editor.panels.replay.reports.tint_overlay import TintOverlay
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import panel, tooltip
from ofrenda_editor.widgets.study_bar import fill_row, new_list

_INDEX = Qt.ItemDataRole.UserRole
_FEW = 12


class CoveragePage(ReportPage[Coverage]):
    """Lists the points by group, and tints them on a map and in the viewport. A click goes to the thing."""

    file_stem = "coverage"
    row_wanted = Signal(str, str)
    """The name of a table, and an id."""

    def __init__(self, tabs: SceneTabs) -> None:
        self.list = new_list([tr("What"), tr("Where")], 0)
        self.list.setRootIsDecorated(True)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Interactive)
        self.list.setColumnWidth(1, 150)
        self.show_covered = QCheckBox(tr("Also list what is covered"))
        super().__init__(tabs, panel(self.show_covered, self.list, spacing=4), tr("Measure Again"))
        self._places: dict[Bounds, list[CoverageItem]] = {}
        self._overlay = TintOverlay()
        tabs.page_changed.connect(self._tint_viewport)
        tabs.page_closed.connect(self._tint_viewport)
        self.list.currentItemChanged.connect(self._follow)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self.show_covered.toggled.connect(lambda: self.fill(self.result))
        self.map.picture.hovered.connect(self._describe)
        self.map.picture.clicked.connect(self._choose_on_map)
        self.forget()

    def showEvent(self, event: QShowEvent) -> None:
        self._tint_viewport()

    def hideEvent(self, event: QHideEvent) -> None:
        self._overlay.hide()

    def _tint_viewport(self) -> None:
        if self.result and self.isVisible() and (page := self.tabs.page):
            self._overlay.show(page.level_editor, report.tints_of(self.result, page.document.path))
        else:
            self._overlay.hide()

    def begin(self) -> None:
        assert self.tabs.workspace
        current = CurrentProject(self.tabs.workspace.as_edited(), self.tabs.workspace.folder.root)

        def measure(workers: Workers) -> Steps[Coverage]:
            return measure_coverage(current, replays_in(current.root), workers)

        self.read(measure)

    def to_csv(self, result: Coverage) -> bytes:
        return to_csv(report.COLUMNS, (report.item_row(result, item) for item in result.items))

    def to_page(self, result: Coverage) -> Steps[bytes]:
        return report.coverage_page(result)

    def fill(self, result: Coverage | None) -> None:
        self.list.clear()
        self._tint_viewport()
        if not result:
            self.summary.setText(tr("Coverage plays every replay in the project, and lists what none of them touches."))
            return
        self.summary.setText(report.summary(result))
        for problem in result.problems:
            self._add_problem(problem)
        groups = {group: self._add_group(group, items) for group, items in result.by_group().items()}
        for index, item in enumerate(result.items):
            if self.show_covered.isChecked() or not item.is_covered:
                row = QTreeWidgetItem(groups[item.group])
                where = TABLES[item.row[0]].title if item.row else scene_stem(item.scene)
                fill_row(row, printable(item.name), printable(where))
                row.setIcon(0, theme.icon("check", theme.GOOD) if item.is_covered else theme.icon("close", theme.ERROR))
                row.setData(0, _INDEX, index)
        if len(result.items) - result.covered <= _FEW and not self.show_covered.isChecked():
            self.list.expandAll()
        mapped = sorted((item for item in result.items if item.bounds), key=lambda item: item.is_covered)
        if mapped:
            self._show_level(mapped[0].scene)

    def _add_problem(self, problem: Diagnostic) -> None:
        row = QTreeWidgetItem(self.list)
        fill_row(row, printable(f"{Path(problem.place).name}: {problem.message}"))
        row.setIcon(0, theme.severity_icon(is_error=False))
        row.setFirstColumnSpanned(True)

    def _add_group(self, group: str, items: Sequence[CoverageItem]) -> QTreeWidgetItem:
        row, tally = QTreeWidgetItem(self.list), report.tally(items)
        fill_row(row, f"{tr(group)}: {tally.text}")
        row.setFirstColumnSpanned(True)
        row.setIcon(
            0,
            theme.icon("check-circle", theme.GOOD) if tally.share == 1 else theme.icon("circle-slice-4", theme.WARNING),
        )
        return row

    def _item_of(self, row: QTreeWidgetItem | None) -> CoverageItem | None:
        index = row.data(0, _INDEX) if row else None
        return self.result.items[index] if self.result and index is not None else None

    def _follow(self, row: QTreeWidgetItem | None) -> None:
        if (item := self._item_of(row)) and item.scene:
            self._show_level(item.scene)

    def _show_level(self, path: str) -> None:
        assert self.result
        self._places = report.places(self.result, path)
        self.map.show_map(report.coverage_map(self.result, path))

    def _choose(self, row: QTreeWidgetItem) -> None:
        if item := self._item_of(row):
            self._go_to(item)
            self.list.setFocus()
        else:
            row.setExpanded(not row.isExpanded())

    def _go_to(self, item: CoverageItem) -> None:
        if item.row:
            self.row_wanted.emit(*item.row)
        else:
            self.tabs.open_scene(item.scene, item.node)

    def _items_at(self, point: Vec2) -> list[CoverageItem]:
        """Those of the smallest place there, and first the ones that are not covered."""
        places = (items for box, items in reversed(self._places.items()) if Rect.from_edges(*box).contains(point))
        return sorted(next(places, []), key=lambda item: item.is_covered)

    def _describe(self, point: Vec2) -> None:
        lines = (f"{'✓' if item.is_covered else '✗'} {tr(item.group)}: {item.name}" for item in self._items_at(point))
        self.map.picture.setToolTip(tooltip("\n".join(lines)))

    def _choose_on_map(self, point: Vec2) -> None:
        if items := self._items_at(point):
            self._go_to(items[0])
