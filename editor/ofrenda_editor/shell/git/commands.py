"""The commands for git, and the bar that says when one is needed."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QPushButton, QSizePolicy, QToolBar

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr, trn
from ofrenda.platforms.qt.application import application
from ofrenda.scene.project import Project
from ofrenda_editor.background import BackgroundTask, TaskSteps, run_in_thread, wait_for
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.versions.git import Repository
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.availability import enable_if
from ofrenda_editor.widgets.dialogs import tell, tell_error
from ofrenda_editor.widgets.plain import ElidedLabel, icon_button

if TYPE_CHECKING:
    from ofrenda_editor.versions.outdated import OutdatedScene

_SETTLE_MS = 400
"""Git writes its index after the files."""


class GitCommands(QObject):
    """The commands that set git up, resolve conflicts and show changes.

    What they need is imported when it is first used: most starts of the editor need none of it.
    """

    def __init__(self, window: QMainWindow, tabs: SceneTabs) -> None:
        super().__init__(window)
        self._tabs = tabs
        self.set_up = make_action("git.setup", self, self._set_up)
        self.resolve = make_action("git.resolve", self, self.open_conflicts)
        self.show_changes = make_action("git.changes", self, self._follow_page, checked=False)
        self.bar = _NoticeBar(window)
        self.task = BackgroundTask(self)
        self._outdated: list[OutdatedScene] = []
        self._renumber = QAction(tr("Renumber Tiles"), self)
        self._renumber.triggered.connect(self._update_scenes)
        self._remedy = self.set_up
        self.bar.button.clicked.connect(lambda: self._remedy.trigger())
        self._soon = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._soon.timeout.connect(self.look)
        tabs.workspace_changed.connect(self._follow_workspace)
        tabs.page_changed.connect(self._follow_page)
        tabs.conflict_found.connect(self.open_conflicts)
        application().applicationStateChanged.connect(self._look_soon)  # a commit changes none of the project's files
        self._enable()

    def look(self) -> None:
        """Ask git whether there is anything to tell the designer."""
        self._advise()
        if (workspace := self._tabs.workspace) and Repository(workspace.folder.root).exists:
            self.task.start(
                _find_outdated(Project(workspace.folder, workspace.project.lone_scene)), self._take_outdated
            )
        if self._tabs.page and self._tabs.page.view.changes:
            self._tabs.page.view.changes.refresh()

    def _take_outdated(self, scenes: "list[OutdatedScene]") -> None:
        if scenes != self._outdated:
            self._outdated = scenes
            self._advise()

    def _advise(self) -> None:
        workspace, notice = self._tabs.workspace, ""
        if workspace and Repository(workspace.folder.root).exists:
            from ofrenda_editor.versions.git_setup import clone_needs_setup
            from ofrenda_editor.versions.resolution import unmerged_paths

            if paths := unmerged_paths(workspace.folder):
                self._remedy = self.resolve
                notice = trn(
                    "A merge has left conflicts in {n} file: {files}.",
                    "A merge has left conflicts in {n} files: {files}.",
                    len(paths),
                    files=", ".join(paths),
                )
            elif self._outdated:
                self._remedy = self._renumber
                notice = trn(
                    "{n} scene shows the wrong tiles, as another branch changed the width of its sheet: {files}.",
                    "{n} scenes show the wrong tiles, as another branch changed the width of their sheet: {files}.",
                    len(self._outdated),
                    files=", ".join(scene.path for scene in self._outdated),
                )
            elif clone_needs_setup(workspace.folder.root):
                self._remedy = self.set_up
                notice = tr("This project merges by cell, but git needs setting up for that, once in each clone.")
        self.bar.say(notice, self._remedy.text())

    def open_conflicts(self, first: str = "") -> None:
        from ofrenda_editor.shell.git.conflict_dialog import ConflictDialog
        from ofrenda_editor.versions.resolution import marked_paths, unmerged_paths

        workspace = self._tabs.workspace
        assert workspace
        paths = [*unmerged_paths(workspace.folder), *marked_paths(workspace.folder, [first, *workspace.paths()])]
        if not paths:
            text = tr("No scene, table or tileset of this project has a conflict.")
            tell(self._tabs, tr("Nothing to resolve"), text, "check-circle")
            return
        dialog = ConflictDialog(self._tabs, workspace, list(dict.fromkeys(filter(None, [first, *paths]))))
        dialog.finished.connect(self.look)
        if first:
            dialog.accepted.connect(lambda: workspace.folder.exists(first) and self._tabs.open_scene(first))
        dialog.open()

    def _set_up(self) -> None:
        from ofrenda_editor.versions.git_setup import set_up, setup_report

        assert self._tabs.workspace
        try:
            report = setup_report(set_up(self._tabs.workspace.folder.root))
        except OfrendaError as error:
            tell_error(self._tabs, tr("Git was not set up"), error)
            return
        self.look()
        tell(self._tabs, tr("Git is set up"), report, "check-circle")

    def _update_scenes(self) -> None:
        """They are found again, since one may have been saved after the last look."""
        from ofrenda_editor.versions.outdated import outdated_scenes

        workspace = self._tabs.workspace
        assert workspace
        scenes = outdated_scenes(Project(workspace.folder, workspace.project.lone_scene))
        try:
            for scene in scenes:
                if (document := workspace.document(scene.path)) and document.is_modified:
                    raise OfrendaError.at(scene.path, tr("Undo your edits of this scene first, or reload it."))
            workspace.edits.rewrite_all({scene.path: scene.updated for scene in scenes}, self._renumber.text())
        except OfrendaError as error:
            tell_error(self._tabs, tr("The tiles were not renumbered"), error)
            return
        self.task.stop()
        self._take_outdated([])

    def _follow_workspace(self, workspace: Workspace) -> None:
        self.task.stop()
        self._outdated = []
        workspace.refreshed.connect(self._look_soon)
        self._look_soon()
        self._enable()

    def _look_soon(self) -> None:
        self._soon.start()

    def _follow_page(self) -> None:
        workspace = self._tabs.workspace
        for page in self._tabs.pages():
            is_shown = self.show_changes.isChecked() and page is self._tabs.page
            page.show_changes(workspace.folder if workspace and is_shown else None)
        self._enable()

    def _enable(self) -> None:
        for action in (self.set_up, self.resolve):
            enable_if(action, self._tabs.needs_workspace)
        enable_if(self.show_changes, self._tabs.needs_page)


def _find_outdated(project: Project) -> "TaskSteps[list[OutdatedScene]]":
    """In a thread, since git goes through the whole history."""
    from ofrenda_editor.versions.outdated import outdated_scenes

    future = run_in_thread(partial(outdated_scenes, project))
    yield from wait_for(future)
    return future.result()


class _NoticeBar(QToolBar):
    """A line across the top of the window, with a button. Once it is closed, it stays so until it has news."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(movable=False)
        self.setObjectName("git")
        self.toggleViewAction().setVisible(False)
        self.setStyleSheet(f"#git {{ background: {theme.FIELD}; padding: 3px 8px; spacing: 8px; }}")
        self.words = ElidedLabel()
        self.words.setStyleSheet(f"color: {theme.WARNING};")
        self.words.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.words.setMinimumWidth(1)  # or the bar would fold a long text away
        self.button = QPushButton()
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for widget in (self.button, self.words, icon_button("close", tr("Close"), self.hide)):
            self.addWidget(widget)
        window.addToolBar(self)
        self.hide()

    def say(self, notice: str, verb: str) -> None:
        if notice != self.words.text() or not notice:
            self.words.setText(notice)
            self.button.setText(verb)
            self.setVisible(bool(notice))
