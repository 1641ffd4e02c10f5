"""The Problems dock: what `ofrenda check` would say of the project as it stands, unsaved edits too."""

from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from ofrenda.diagnostics import Diagnostic, Step, printable
from ofrenda.i18n import tr
from ofrenda.scene.name_order import by_name
from ofrenda.scene.project import Project
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.analysis.checks import file_problems, project_problems, unreadable_tables
from ofrenda_editor.background import BackgroundTask, Pause, TaskSteps
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.live_checks import live_checks
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_MOST_ROWS = 500
_PADDING = 20
_TARGET = Qt.ItemDataRole.UserRole


class _WrappingDelegate(QStyledItemDelegate):
    """Makes a row as tall as its wrapped text. A tree would give it one line."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        size, metrics = super().sizeHint(option, index), self._tree.fontMetrics()
        room = QRect(0, 0, max(self._tree.columnWidth(index.column()) - _PADDING, 80), 0)
        text = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, index.data() or " ")
        return QSize(size.width(), size.height() + text.height() - metrics.height())


class ProblemList(QTreeWidget):
    """The list of a workspace's problems, errors first."""

    counted = Signal(int)
    chosen = Signal(str, str)
    """A scene's path, and the id of a node in it or nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._workspace: Workspace | None = None
        self._general: list[Diagnostic] = []
        self._on_disk: dict[str, list[Diagnostic]] = {}
        """Of the scenes that have no tab; one that has checks itself."""
        self._project_wide: dict[str, list[Diagnostic]] = {}
        self._shown: object = None
        self._drawn: tuple[Step, ...] = ()
        self._steps: dict[QTreeWidgetItem, tuple[Step, ...]] = {}
        self._task = BackgroundTask(self)
        self.ensurePolished()
        self.setHeaderLabels([tr("Where"), tr("Problem")])
        self.setRootIsDecorated(False)
        self.setWordWrap(True)
        self.setItemDelegateForColumn(1, _WrappingDelegate(self))
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.header().sectionResized.connect(self.scheduleDelayedItemsLayout)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.header().setMaximumSectionSize(4000)
        self.itemClicked.connect(self._go)
        self.itemActivated.connect(self._go)
        self.itemCollapsed.connect(lambda: self._show_steps(()))

    @property
    def is_busy(self) -> bool:
        return self._task.is_busy

    def show_workspace(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._general, self._on_disk, self._project_wide = [], {}, {}
        workspace.refreshed.connect(self._recheck)
        workspace.opened.connect(self._follow)
        workspace.scenes_edited.connect(self._recheck)
        for check in live_checks(workspace):
            check.changed.connect(self._take_live_checks)
        self._recheck()

    def _follow(self, document: Document) -> None:
        document.problems_changed.connect(self._show)
        self._show()

    def _take_live_checks(self) -> None:
        assert self._workspace
        found: dict[str, list[Diagnostic]] = {}
        for check in live_checks(self._workspace):
            for path, problems in check.problems.items():
                if problems:
                    found.setdefault(path, []).extend(problems)
        if found != self._project_wide:
            self._project_wide = found
            self._show()

    def _recheck(self) -> None:
        """The project has forgotten the problems that a change may have altered."""
        workspace = self._workspace
        assert workspace
        project, with_tabs = workspace.project, {document.path for document in workspace.documents}
        closed = [path for path in project.scene_paths() if path not in with_tabs]
        self._on_disk = {path: self._on_disk[path] for path in closed if path in self._on_disk}
        unchecked = [path for path in closed if path not in self._on_disk or (file_problems, path) not in project.cache]
        self._task.start(self._check_files(project, unchecked))

    def _check_files(self, project: Project, paths: list[str]) -> TaskSteps[None]:
        for path in paths:
            self._on_disk[path] = project.remember((file_problems, path), partial(file_problems, project, path))
            yield Pause.FOR_EVENTS
        self._general = project.remember(project_problems, partial(project_problems, project))
        self._show()

    def _show(self) -> None:
        workspace = self._workspace
        assert workspace
        by_scene = {path: problems for path, problems in self._on_disk.items() if problems}
        by_scene |= {document.path: document.problems for document in workspace.documents}
        rows = [("", problem) for problem in self._general]
        for found in (by_scene, self._project_wide):
            rows += [(path, problem) for path in by_name(found) for problem in found[path]]
        rows = [("", error) for error in unreadable_tables(workspace.project)] or rows
        rows.sort(key=lambda row: not row[1].is_error)
        items = [self._item(workspace, *row) for row in rows[:_MOST_ROWS]]
        shown = rows, [item.text(0) for item in items]
        if shown == self._shown:  # new rows would lose the selection, and a click that is under way
            return
        self._shown = shown
        self.clear()
        self.addTopLevelItems(items)
        self._steps = {item: problem.steps for item, (_, problem) in zip(items, rows, strict=False) if problem.steps}
        self.setRootIsDecorated(bool(self._steps))
        for item, steps in self._steps.items():
            item.setExpanded(steps[-1:] == self._drawn[-1:])
        if not rows:
            fine = QTreeWidgetItem(self, ["", tr("No problems.")])
            fine.setIcon(1, theme.icon("check-circle", theme.GOOD))
            fine.setForeground(1, QColor(theme.MUTED))
        self.counted.emit(len(rows))

    @staticmethod
    def _item(workspace: Workspace, path: str, problem: Diagnostic) -> QTreeWidgetItem:
        where = problem.place.removeprefix(workspace.folder.label("")).lstrip("/\\")
        if document := workspace.document(path):
            node = document.scene.node(problem.node) if problem.node else None
            where = f"{scene_stem(path)} / {node.name}" if node else scene_stem(path)
        message = workspace.message_of(problem)
        item = QTreeWidgetItem([printable(where), printable(message)])
        item.setIcon(0, theme.severity_icon(problem.is_error))
        item.setToolTip(1, tooltip(message))
        item.setData(0, _TARGET, path)
        item.setData(1, _TARGET, problem.node or "")
        for number, step in enumerate(problem.steps, 1):
            row = QTreeWidgetItem(item, [printable(scene_stem(step.scene)), printable(f"{number}. {step.words}")])
            row.setForeground(0, QColor(theme.MUTED))
            row.setData(0, _TARGET, step.scene)
            row.setData(1, _TARGET, step.node)
        return item

    def _go(self, item: QTreeWidgetItem) -> None:
        item.setExpanded(True)
        self._show_steps(self._steps.get(item.parent() or item, ()))
        if path := item.data(0, _TARGET):
            self.chosen.emit(path, item.data(1, _TARGET))

    def _show_steps(self, steps: tuple[Step, ...]) -> None:
        self._drawn = steps
        if self._workspace:
            for check in live_checks(self._workspace):
                check.show_steps(steps)
