"""What the Coverage and Players pages share: reading in the background, a map, and saving."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSplitter, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError, printable
from ofrenda.i18n import tr
from ofrenda.process_pool import cpu_count
from ofrenda.replay.steps import Steps
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.analysis.replays.workers import Workers
from ofrenda_editor.background import BackgroundTask
from ofrenda_editor.panels.replay.reports.map_view import MapView
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.dialogs import choose_file_to_write, tell_error
from ofrenda_editor.widgets.plain import label
from ofrenda_editor.widgets.study_bar import StudyBar

T = TypeVar("T")

_MAX_WORKERS = 6


class ReportPage(QWidget, Generic[T]):
    """A subclass's lists on the left and a map on the right, over a summary and a bar."""

    file_stem: str
    """Of the files that it offers to write."""

    def __init__(self, tabs: SceneTabs, lists: QWidget, verb: str) -> None:
        super().__init__()
        self.tabs = tabs
        self.result: T | None = None
        self.task = BackgroundTask(self)
        self.map = MapView()
        self.summary = label(style="muted", wrap=True)
        self.save_csv, self.save_page = QPushButton(tr("Save as CSV…")), QPushButton(tr("Save as a Web Page…"))
        self.bar = StudyBar(verb, self.save_csv, self.save_page)
        self._split = split = QSplitter(childrenCollapsible=False)
        split.addWidget(lists)
        split.addWidget(self.map)
        split.setSizes([560, 440])
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 0, 6, 5)
        column.setSpacing(4)
        column.addWidget(split, stretch=1)
        column.addWidget(self.summary)
        column.addWidget(self.bar)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.bar.start.clicked.connect(self.begin)
        self.bar.cancel.clicked.connect(self._cancel)
        self.save_csv.clicked.connect(self._save_csv)
        self.save_page.clicked.connect(self._save_page)

    def begin(self) -> None:
        """What the bar's first button does."""
        raise NotImplementedError

    def fill(self, result: T | None) -> None:
        """Show `result` in the lists and the summary."""
        raise NotImplementedError

    def to_csv(self, result: T) -> bytes:
        raise NotImplementedError

    def to_page(self, result: T) -> Steps[bytes]:
        raise NotImplementedError

    def widen_lists(self, width: int) -> None:
        """At the map's expense."""
        lists, scene_map = self._split.sizes()
        if width > lists:
            self._split.setSizes([width, max(1, lists + scene_map - width)])

    def forget(self) -> None:
        self.task.stop()
        self._show(None)

    def read(self, work: Callable[[Workers], Steps[T]]) -> None:
        """The workers end with the steps, which the task drops if it is stopped."""

        def steps() -> Steps[T]:
            with closing(Workers(min(cpu_count(), _MAX_WORKERS), self._show_progress)) as workers:
                return (yield from work(workers))

        self.task.start(steps(), self._show, self._refuse)
        self._show_busy(tr("Reading the project"))

    def _show_progress(self, activity: str, done: int, total: int) -> None:
        self._show_busy(f"{activity}: {done} / {total}", done, total)

    def _show_busy(self, status: str, done: int = 0, total: int = 0) -> None:
        self.bar.show_busy(status, done, total)
        for button in (self.save_csv, self.save_page):
            button.setEnabled(False)

    def _show_idle(self, status: str = "") -> None:
        self.bar.show_idle(printable(status))
        self.bar.start.setEnabled(self.tabs.workspace is not None)
        for button in (self.save_csv, self.save_page):
            button.setEnabled(self.result is not None)

    def _show(self, result: T | None) -> None:
        self.result = result
        self.map.show_map(None)
        self.fill(result)
        self._show_idle()

    def _refuse(self, error: OfrendaError) -> None:
        self._show_idle(error.problems[0].message)

    def _cancel(self) -> None:
        self.task.stop()
        self._show_idle(tr("Cancelled"))

    def _save_csv(self) -> None:
        if (file := self._choose_file(tr("Spreadsheet"), ".csv")) and self.result is not None:
            self._write(file, self.to_csv(self.result))

    def _save_page(self) -> None:
        if (file := self._choose_file(tr("Web page"), ".html")) and self.result is not None:
            self.task.start(self.to_page(self.result), partial(self._write, file), self._refuse)
            self._show_busy(tr("Drawing the maps"))

    def _choose_file(self, kind: str, suffix: str) -> Path | None:
        assert self.tabs.workspace
        suggested = self.tabs.workspace.folder.root.parent / f"{self.file_stem}{suffix}"
        return choose_file_to_write(self, tr("Save the Report"), suggested, kind, suffix)

    def _write(self, file: Path, data: bytes) -> None:
        try:
            write_atomically(file, data)
        except OfrendaError as error:
            self._show_idle()
            tell_error(self, tr("The report was not saved"), error)
        else:
            self._show_idle(tr("Wrote {file}", file=file))
