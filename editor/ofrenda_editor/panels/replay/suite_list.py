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
from ofrenda.replay.suite import Verdict, judge, replay_files, tally
from ofrenda_editor.background import BackgroundTask, Pause, TaskSteps
from ofrenda_editor.panels.replay.findings import WrappingList
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_FILE = Qt.ItemDataRole.UserRole


class SuiteList(WrappingList):
    chosen = Signal(object)
    """A replay's path."""
    run_wanted = Signal()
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
        QListWidgetItem(theme.icon("playlist-check", theme.ACCENT), tr("Run All Replays"), self)

    def run(self, today: CurrentProject) -> None:
        self.forget()
        files = [file for file in replay_files(today.root) if file != today.root]
        if not files:
            self.finished.emit(tr("The project holds no replay. Save one into its folder."), theme.WARNING)
            return
        self.clear()
        for file in files:
            name = printable(file.relative_to(today.root).as_posix().removesuffix(REPLAY_SUFFIX))
            QListWidgetItem(theme.icon("progress-clock", theme.MUTED), name, self).setData(_FILE, str(file))
        self._pool = ProcessPool(min(cpu_count(), len(files)))
        futures = [self._pool.submit(_judge, today, file) for file in files]
        self._task.start(self._show_as_they_finish(futures), self._finish)

    def _show_as_they_finish(self, futures: list[Future[Verdict]]) -> TaskSteps[list[Verdict]]:
        reports: dict[int, Verdict] = {}
        while len(reports) < len(futures):
            yield Pause.TO_POLL
            for row, future in enumerate(futures):
                if row not in reports and future.done():
                    reports[row] = _show(self.item(row), future)
        return list(reports.values())

    def _finish(self, reports: list[Verdict]) -> None:
        self.stop()
        self.finished.emit(tally(reports), theme.GOOD if all(report.ok for report in reports) else theme.ERROR)

    def _choose(self, row: QListWidgetItem) -> None:
        if file := row.data(_FILE):
            self.chosen.emit(Path(file))
        else:
            self.run_wanted.emit()


def _judge(today: CurrentProject, file: Path) -> Verdict:
    verdict = judge(file, today=today)
    verdict.report.pop("events", None)  # a long suite would fill the memory
    return verdict


def _show(row: QListWidgetItem, future: Future[Verdict]) -> Verdict:
    file = Path(row.data(_FILE))
    try:
        verdict = wait_for_report(file, future)
    except Exception as error:
        verdict = Verdict(file, [Diagnostic.in_file(str(file), tr("The game crashes: {cause}", cause=repr(error)))])
    errors = [excerpt(printable(each.message), 160) for each in verdict.problems if each.is_error]
    row.setIcon(theme.icon("check-circle", theme.GOOD) if verdict.ok else theme.severity_icon(True))
    row.setText("\n".join([row.text(), *errors[:1]]))
    row.setToolTip(tooltip("\n".join([verdict.summary, *(each.message for each in verdict.problems)])))
    return verdict
