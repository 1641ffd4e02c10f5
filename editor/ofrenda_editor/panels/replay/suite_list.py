"""All the replays of the project, run with a click."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QListWidgetItem

from ofrenda.diagnostics import Diagnostic, excerpt, printable
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import tr
from ofrenda.replay.checking import CurrentProject
from ofrenda.replay.suite import Verdict, judge, replay_files, tally
from ofrenda.replay.workers import Jury, cores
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
        self._jury: Jury | None = None
        self._verdicts: dict[int, Verdict] = {}
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self._collect)
        self.itemClicked.connect(self._choose)

    @property
    def is_busy(self) -> bool:
        return self._jury is not None

    def stop(self) -> None:
        self._timer.stop()
        if self._jury:
            self._jury.dismiss()
            self._jury = None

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
        self._jury, self._verdicts = Jury(partial(_judge, today), files, cores()), {}
        self._timer.start()

    def _collect(self) -> None:
        assert self._jury
        for row, future in enumerate(self._jury.verdicts):
            if row not in self._verdicts and future.done():
                self._verdicts[row] = _show(self.item(row), future)
        if len(self._verdicts) == self.count():
            self.stop()
            verdicts = list(self._verdicts.values())
            self.finished.emit(tally(verdicts), theme.GOOD if all(each.ok for each in verdicts) else theme.ERROR)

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
    if death := future.exception():
        file = row.data(_FILE)
        verdict = Verdict(Path(file), [Diagnostic.in_file(file, tr("The game crashes: {cause}", cause=repr(death)))])
    else:
        verdict = future.result()
    errors = [excerpt(printable(each.message), 160) for each in verdict.problems if each.is_error]
    row.setIcon(theme.icon("check-circle", theme.GOOD) if verdict.ok else theme.severity_icon(True))
    row.setText("\n".join([row.text(), *errors[:1]]))
    row.setToolTip(tooltip("\n".join([verdict.summary, *(each.message for each in verdict.problems)])))
    return verdict
