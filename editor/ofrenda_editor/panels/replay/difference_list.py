"""Why a replay fails: its problems, and what differs between then and now at the tick on screen."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from ofrenda.diagnostics import Diagnostic, printable
from ofrenda.i18n import tr, trn
from ofrenda.replay.sentences import compare_runs
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda_editor.panels.replay.playback_view import PlaybackView
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_MAX_DIFFERENCES = 30
_ICON_AND_PADDING = 42
_ROW_GAP = 8


class _WrappingDelegate(QStyledItemDelegate):
    """Measures wrapped rows. Qt leaves out the style sheet's padding, and so may clip the last line."""

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        view = self.parent()
        assert isinstance(view, QListWidget)
        width = view.viewport().width()
        area = QRect(0, 0, width - _ICON_AND_PADDING, 0)
        height = view.fontMetrics().boundingRect(area, Qt.TextFlag.TextWordWrap, index.data()).height()
        return QSize(width, height + _ROW_GAP)


class WrappingList(QListWidget):
    """A list whose rows wrap, and never scroll sideways."""

    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(_WrappingDelegate(self))
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)


class DifferenceList(WrappingList):
    """The Differences tab: a replay's diagnostics, and how its two runs differ."""

    def __init__(self, tabs: SceneTabs, playback_view: PlaybackView) -> None:
        super().__init__()
        self._tabs = tabs
        self._playback_view = playback_view
        self._problems: list[Diagnostic] = []
        self.itemClicked.connect(self._choose)
        playback_view.moved.connect(self._compare)

    def clear_problems(self) -> None:
        """Until there is a verdict."""
        self._problems = []
        self.clear()

    def show_problems(self, problems: list[Diagnostic]) -> None:
        self._problems = problems
        self.clear()
        for problem in problems:
            item = QListWidgetItem(theme.severity_icon(problem.is_error), printable(problem.message), self)
            item.setToolTip(tooltip(problem.place))
        if not problems:
            QListWidgetItem(theme.icon("check-circle", theme.GOOD), tr("Nothing differs."), self)
        self._compare()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._compare()

    def _compare(self) -> None:
        if len(self._playback_view.screens) < 2 or self.isHidden():
            return
        (then, now), ticks = (screen.run for screen in self._playback_view.screens), self._playback_view.ticks
        while self.count() > len(self._problems):
            self.takeItem(self.count() - 1)
        found = compare_runs(then, now)
        heading = trn(
            "After tick {tick}: {n} difference", "After tick {tick}: {n} differences", len(found), tick=ticks - 1
        )
        QListWidgetItem(theme.icon("compare-horizontal"), heading if ticks else tr("At the start"), self)
        self.addItems([printable(each) for each in found[:_MAX_DIFFERENCES]])

    def _choose(self, item: QListWidgetItem) -> None:
        """Opens the scene that a problem lies in."""
        workspace = self._tabs.workspace
        if not workspace or self.row(item) >= len(self._problems):
            return
        problem = self._problems[self.row(item)]
        if problem.file.lower().endswith(SCENE_SUFFIX):
            with suppress(ValueError):  # a file of the replay's own copy
                path = Path(problem.file).relative_to(workspace.folder.root).as_posix()
                if workspace.folder.exists(path):
                    self._tabs.open_scene(path, problem.node or "")
