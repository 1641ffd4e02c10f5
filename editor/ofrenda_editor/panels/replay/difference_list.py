"""Why a replay fails: its problems, and what differs between then and now at the tick on screen."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from ofrenda.diagnostics import Diagnostic, printable
from ofrenda.game.run import Run
from ofrenda.i18n import tr, trn
from ofrenda.replay.differences import state_differences
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_MAX_DIFFERENCES = 30


class WrappingList(QListWidget):
    """A list whose rows wrap, and never scroll sideways."""

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)


class DifferenceList(WrappingList):
    """The Differences tab: a replay's diagnostics, and how its two runs differ."""

    chosen = Signal(object)
    """A `Diagnostic`."""

    def __init__(self) -> None:
        super().__init__()
        self._problems: list[Diagnostic] = []
        self.itemClicked.connect(self._choose)

    def show_problems(self, problems: list[Diagnostic]) -> None:
        self._problems = problems
        self.clear()
        for problem in problems:
            item = QListWidgetItem(theme.severity_icon(problem.is_error), printable(problem.message), self)
            item.setToolTip(tooltip(problem.place))
        if not problems:
            QListWidgetItem(theme.icon("check-circle", theme.GOOD), tr("Nothing differs."), self)

    def compare(self, then: Run, now: Run, ticks: int) -> None:
        while self.count() > len(self._problems):
            self.takeItem(self.count() - 1)
        found = state_differences(then.full_state(), now.full_state())
        heading = trn(
            "After tick {tick}: {n} difference", "After tick {tick}: {n} differences", len(found), tick=ticks - 1
        )
        QListWidgetItem(theme.icon("compare-horizontal"), heading if ticks else tr("At the start"), self)
        self.addItems([printable(str(each)) for each in found[:_MAX_DIFFERENCES]])

    def _choose(self, item: QListWidgetItem) -> None:
        if self.row(item) < len(self._problems):
            self.chosen.emit(self._problems[self.row(item)])
