"""All the replays of the project, run with a click."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from ofrenda.game.replay import Steps, Today
from ofrenda.game.suite import Verdict, judging
from ofrenda.i18n import tr
from ofrenda.problems import printable
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_FILE = Qt.ItemDataRole.UserRole


class SuiteList(QTreeWidget):
    chosen = Signal(object)
    """A replay's path."""

    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setHeaderLabels([tr("Replay"), tr("Result")])
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def running(self, files: list[Path], today: Today) -> Steps[list[Verdict]]:
        self.clear()
        rows = [QTreeWidgetItem(self, [printable(file.relative_to(today.root).as_posix())]) for file in files]
        for row, file in zip(rows, files, strict=True):
            row.setIcon(0, theme.icon("circle-outline", theme.MUTED))
            row.setData(0, _FILE, str(file))
        self.resizeColumnToContents(0)
        verdicts = []
        for row, file in zip(rows, files, strict=True):
            row.setIcon(0, theme.icon("progress-clock", theme.ACCENT))
            verdict = yield from judging(file, today=today)
            verdict.report.pop("events", None)
            verdicts.append(verdict)
            errors = [each.message for each in verdict.problems if each.is_error]
            row.setIcon(0, theme.icon("check-circle", theme.GOOD) if verdict.ok else theme.severity_icon(True))
            row.setText(1, printable(errors[0]) if errors else verdict.summary)
            row.setToolTip(1, tooltip("\n".join(each.message for each in verdict.problems)))
        return verdicts

    def _choose(self, row: QTreeWidgetItem) -> None:
        self.chosen.emit(Path(row.data(0, _FILE)))
