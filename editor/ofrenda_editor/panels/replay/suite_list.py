"""All the replays of the project, run with a click."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidgetItem

from ofrenda.game.replay import Steps, Today
from ofrenda.game.suite import Verdict, judging
from ofrenda.game.tape import REPLAY_SUFFIX
from ofrenda.i18n import tr
from ofrenda.problems import excerpt, printable
from ofrenda_editor.panels.replay.findings import WrappingList
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_FILE = Qt.ItemDataRole.UserRole


class SuiteList(WrappingList):
    chosen = Signal(object)
    """A replay's path."""
    run_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.itemClicked.connect(self._choose)

    def forget(self) -> None:
        self.clear()
        QListWidgetItem(theme.icon("playlist-check", theme.ACCENT), tr("Run All Replays"), self)

    def running(self, files: list[Path], today: Today) -> Steps[list[Verdict]]:
        self.clear()
        names = [printable(file.relative_to(today.root).as_posix().removesuffix(REPLAY_SUFFIX)) for file in files]
        rows = [QListWidgetItem(theme.icon("circle-outline", theme.MUTED), name, self) for name in names]
        for row, file in zip(rows, files, strict=True):
            row.setData(_FILE, str(file))
        verdicts = []
        for row, file in zip(rows, files, strict=True):
            row.setIcon(theme.icon("progress-clock", theme.ACCENT))
            verdict = yield from judging(file, today=today)
            verdict.report.pop("events", None)
            verdicts.append(verdict)
            errors = [excerpt(printable(each.message), 160) for each in verdict.problems if each.is_error]
            row.setIcon(theme.icon("check-circle", theme.GOOD) if verdict.ok else theme.severity_icon(True))
            row.setText("\n".join([row.text(), *errors[:1]]))
            row.setToolTip(tooltip("\n".join([verdict.summary, *(each.message for each in verdict.problems)])))
        return verdicts

    def _choose(self, row: QListWidgetItem) -> None:
        if file := row.data(_FILE):
            self.chosen.emit(Path(file))
        else:
            self.run_wanted.emit()
