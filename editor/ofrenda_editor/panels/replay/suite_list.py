"""All the replays of the project, run with a click."""

from concurrent.futures import Future
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidgetItem

from ofrenda.diagnostics import Diagnostic, excerpt, printable
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import tr
from ofrenda.process_pool import ProcessPool, cpu_count
from ofrenda.replay.checking import CurrentProject
from ofrenda.replay.parallel import wait_for_report
from ofrenda.replay.suite import ReplayReport, check_replay, replay_files, summarize
from ofrenda_editor.background import BackgroundTask, Pause, TaskSteps
from ofrenda_editor.panels.replay.difference_list import WrappingList
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_FILE = Qt.ItemDataRole.UserRole


class SuiteList(WrappingList):
    """The Suite tab: runs every replay of the project in worker processes, and lists the outcomes."""

    chosen = Signal(object)
    """A replay's path."""
    finished = Signal(str, str)
    """The outcome in words, and its colour."""

    def __init__(self) -> None:
        super().__init__()
        self._pool: ProcessPool | None = None
        self._task = BackgroundTask(self)
        self.itemClicked.connect(self._choose)

    @property
    def is_busy(self) -> bool:
        return self._task.is_busy

    def stop(self) -> None:
        self._task.stop()
        if self._pool:
            self._pool.shutdown()
            self._pool = None

    def forget(self) -> None:
        self.stop()
        self.clear()

    def run(self, current: CurrentProject) -> None:
        self.forget()
        files = [file for file in replay_files(current.root) if file != current.root]
        if not files:
            self.finished.emit(tr("The project holds no replay. Save one into its folder."), theme.WARNING)
            return
        for file in files:
            name = printable(file.relative_to(current.root).as_posix().removesuffix(REPLAY_SUFFIX))
            QListWidgetItem(theme.icon("progress-clock", theme.MUTED), name, self).setData(_FILE, str(file))
        self._pool = ProcessPool(min(cpu_count(), len(files)))
        futures = [self._pool.submit(_check, current, file) for file in files]
        self._task.start(self._show_as_they_finish(futures), self._finish)

    def _show_as_they_finish(self, futures: list[Future[ReplayReport]]) -> TaskSteps[list[ReplayReport]]:
        reports: dict[int, ReplayReport] = {}
        while len(reports) < len(futures):
            yield Pause.TO_POLL
            for row, future in enumerate(futures):
                if row not in reports and future.done():
                    reports[row] = _show(self.item(row), future)
        return list(reports.values())

    def _finish(self, reports: list[ReplayReport]) -> None:
        self.stop()
        self.finished.emit(summarize(reports), theme.GOOD if all(report.ok for report in reports) else theme.ERROR)

    def _choose(self, row: QListWidgetItem) -> None:
        self.chosen.emit(Path(row.data(_FILE)))


def _check(current: CurrentProject, file: Path) -> ReplayReport:
    report = check_replay(file, current=current)
    report.json.pop("events", None)  # a long suite would fill the memory
    return report


def _show(row: QListWidgetItem, future: Future[ReplayReport]) -> ReplayReport:
    file = Path(row.data(_FILE))
    try:
        report = wait_for_report(file, future)
    except Exception as error:
        report = ReplayReport(file, [Diagnostic.in_file(str(file), tr("The game crashes: {cause}", cause=repr(error)))])
    errors = [excerpt(printable(each.message), 160) for each in report.problems if each.is_error]
    row.setIcon(theme.icon("check-circle", theme.GOOD) if report.ok else theme.severity_icon(True))
    row.setText("\n".join([row.text(), *errors[:1]]))
    row.setToolTip(tooltip("\n".join([report.summary, *(each.message for each in report.problems)])))
    return report
