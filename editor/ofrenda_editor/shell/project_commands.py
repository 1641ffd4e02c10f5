"""Opening, making and setting up projects."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.i18n import tr
from ofrenda.scene.project import PROJECT_FILE
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.storage import Folder
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.exchange.new_project import create_project
from ofrenda_editor.exchange.templates import SAMPLE, ProjectTemplate
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.fields.form import direct_form
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.shell.file_progress import FileProgress
from ofrenda_editor.shell.new_project_dialog import NewProjectDialog
from ofrenda_editor.shell.preferences import Preferences
from ofrenda_editor.shell.scene_commands import SceneCommands
from ofrenda_editor.shell.welcome import WelcomeDialog
from ofrenda_editor.transaction import undo_interrupted
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.availability import enable_if
from ofrenda_editor.widgets.dialogs import tell_error
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import ScrollPane

_SETTINGS_WIDTH, _SETTINGS_HEIGHT = 560, 540
"""The whole form is taller than a laptop's screen."""


def projects_folder() -> Path:
    return platformdirs.user_documents_path() / "Ofrenda"


class ProjectCommands(QObject):
    """The commands that open and create projects, and edit their settings."""

    switched = Signal()
    """Another project is open, with its tabs."""

    def __init__(self, tabs: SceneTabs, scenes: SceneCommands, preferences: Preferences) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._scenes = scenes
        self._preferences = preferences
        self.choose = make_action("project.choose", self, self.welcome)
        self.open_file = make_action("scene.open", self, self._browse)
        self.settings = make_action("project.settings", self, self._edit_settings)
        enable_if(self.settings, tabs.needs_project)
        self._remember_soon = QTimer(self, singleShot=True, interval=500)  # a crash gives no notice
        self._remember_soon.timeout.connect(self.remember)
        for signal in (tabs.page_changed, tabs.page_closed):
            signal.connect(lambda: self._remember_soon.start())

    def welcome(self) -> None:
        self.remember()
        dialog = WelcomeDialog(self._tabs, list(self._preferences.recent()), projects_folder() / "sample")
        dialog.sample_chosen.connect(self._open_sample)
        dialog.new_chosen.connect(self._new)
        dialog.browse_chosen.connect(self._browse)
        dialog.recent_chosen.connect(self.open)
        dialog.open()

    def open(self, path: Path) -> None:
        """A project, or a scene with the project round it."""
        try:
            project, scene = open_path(path.absolute())
            if not isinstance(project.files, Folder):
                raise OfrendaError.at(path, tr("An exported game cannot be edited. Open its project, or play it."))
        except OfrendaError as error:
            tell_error(self._tabs, tr("That cannot be opened"), error)
            return
        self._undo_interrupted(project.files.root)
        current = self._tabs.workspace
        if not current or current.location != project.files.root / (project.lone_scene or ""):
            if not self._scenes.confirm_leaving():
                return
            self._switch(Workspace(project.files.root, project.lone_scene), scene is None)
        if scene:
            self._tabs.open_scene(scene)
        self.remember()

    def _undo_interrupted(self, root: Path) -> None:
        try:
            notices = undo_interrupted(root)
        except OfrendaError as error:
            notices = list(error.problems)
        if notices:
            tell_error(self._tabs, tr("A change was interrupted"), OfrendaError(*notices))

    def remember(self) -> None:
        """Note the open project and its tabs; the one in front comes again at the end."""
        if workspace := self._tabs.workspace:
            pages = filter(None, [*self._tabs.pages(), self._tabs.page])
            self._preferences.remember_project(workspace.location, [page.document.path for page in pages])

    def make_main_scene(self, path: str) -> None:
        try:
            self._change_settings(main_scene=path)
        except OfrendaError as error:
            self._report(error)

    def _switch(self, workspace: Workspace, open_something: bool) -> None:
        self.remember()
        self._tabs.set_workspace(workspace)
        workspace.failed.connect(self._report)
        workspace.progressed.connect(self._show_progress)
        enable_if(self.settings, self._tabs.needs_project)
        main = [workspace.main_scene] if workspace.main_scene and open_something else []
        for path in self._preferences.recent().get(workspace.location) or main:
            with suppress(OfrendaError):  # Problems lists it
                workspace.open(path)
                self._tabs.open_scene(path)
        self.switched.emit()

    @cached_property
    def file_progress(self) -> FileProgress:
        return FileProgress(self._tabs)

    def _show_progress(self, caption: str, done: int, total: int) -> None:
        self.file_progress.follow(caption, done, total)

    def _open_sample(self, folder: Path) -> None:
        try:
            if not (folder / PROJECT_FILE).exists():
                create_project(folder, template=SAMPLE, renames=False)
        except OfrendaError as error:
            tell_error(self._tabs, tr("The sample cannot be copied"), error)
            return
        self.open(folder)

    def _browse(self) -> None:
        start = self._tabs.workspace.folder.root if self._tabs.workspace else projects_folder()
        kinds = f"{tr('Projects and scenes')} ({PROJECT_FILE} *.scene.toml)"
        if file := QFileDialog.getOpenFileName(self._tabs, tr("Open a Project or a Scene"), str(start), kinds)[0]:
            self.open(Path(file))

    def _new(self, template: ProjectTemplate) -> None:
        NewProjectDialog(self._tabs, projects_folder(), template, self.open).open()

    def _edit_settings(self) -> None:
        assert self._tabs.workspace
        project = self._tabs.workspace.project
        try:
            settings = project.settings
        except OfrendaError as error:
            tell_error(self._tabs, tr("That cannot be opened"), error)
            return
        draft = ProjectSettings(**settings.values)
        left_out = ("id", "curve_points")  # those are drawn on the chart, and may be too many for a dialog
        pane = ScrollPane(_SETTINGS_WIDTH)
        pane.setMinimumHeight(_SETTINGS_HEIGHT)
        pane.show_widget(direct_form(draft, FieldContext(project, PROJECT_FILE), left_out))
        rows = [("", pane)]
        FormDialog(
            self._tabs, tr("Project Settings"), rows, tr("Save"), lambda: self._change_settings(**draft.values)
        ).open()

    def _change_settings(self, **values: Any) -> None:
        assert self._tabs.workspace
        self._tabs.workspace.edits.change_settings(tr("Project Settings"), **values)

    def _report(self, error: OfrendaError) -> None:
        tell_error(self._tabs, tr("The file was not changed"), error)
