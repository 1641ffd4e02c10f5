"""Playing and exporting. Both take the project as it stands, unsaved edits too, and save nothing."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPointF
from PySide6.QtGui import QActionGroup

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import OpenedPath
from ofrenda.i18n import N_, tr
from ofrenda.scene.project import Project
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import Overlay
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.fields.form import direct_form
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.shell.runner import GameRunner
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets.actions import keep_from_text_boxes, make_action
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.dialogs import tell, tell_error
from ofrenda_editor.widgets.form import FormDialog

if TYPE_CHECKING:
    from ofrenda_editor.shell.export.browser_run import BrowserRun


class GameCommands(QObject):
    """The commands that run, pause and export the game."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self.runner = GameRunner(self)
        self.play_project = make_action("run.project", self, lambda: self._play(None))
        self.play_scene = make_action("run.scene", self, lambda: self._play(tabs.page))
        self.play_here = make_action("run.here", self, self._play_here)
        self.play_here_with = make_action("run.here_with", self, self._ask_start)
        self.phones = QActionGroup(self)
        """Switches, of which at most one is on. It holds for every way of playing in a window."""
        self.phones.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        for name, orientation in (("run.upright", "portrait"), ("run.sideways", "landscape")):
            self.phones.addAction(make_action(name, self, lambda: None, checked=False)).setData(orientation)
        self.play_in_browser = make_action("run.browser", self, self._play_in_browser)
        self.pause = make_action("run.pause", self, self._toggle_pause, checked=False)
        self.step = make_action("run.step", self, partial(self.runner.command, "step"))
        self.played: Project | None = None
        """The project as the running game has it."""
        self.runner.reported.connect(lambda report: self.pause.setChecked(report["paused"]))
        self.stop = make_action("run.stop", self, self.runner.stop)
        self.export = make_action("project.export", self, self._export)
        keep_from_text_boxes(self.export)
        self.runner.failed.connect(self._report)
        for signal in (tabs.page_changed, tabs.workspace_changed, self.runner.running_changed):
            signal.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        page = self._tabs.page
        for action in (self.play_project, self.play_in_browser, self.export):
            enable_if(action, self._tabs.needs_workspace)
        enable_if(self.play_scene, self._tabs.needs_page)
        has_places = Need(
            page and page.level_editor.start_options, N_("This kind of scene is always played from its start.")
        )
        for action in (self.play_here, self.play_here_with):
            enable_if(action, self._tabs.needs_page, has_places)
        for action in (self.stop, self.pause, self.step):
            enable_if(action, Need(self.runner.process is not None, N_("The game is not running.")))
        self.pause.setChecked(self.pause.isChecked() and self.runner.process is not None)

    def _toggle_pause(self) -> None:
        self.runner.command("pause" if self.pause.isChecked() else "resume")

    def _as_edited(self) -> Project:
        assert self._tabs.workspace
        if self._tabs.page:
            self._tabs.page.interrupt()
            self._tabs.page.level_editor.pause()
        return self._tabs.workspace.as_edited()

    def _play(self, page: ScenePage | None, start: QPointF | None = None) -> None:
        """A scene, with the deal that its tab shows; or else the project."""
        from ofrenda_editor.exchange.export import pack_for_playing

        project = self._as_edited()
        options = ["--no-title"] if page else []
        if phone := self.phones.checkedAction():
            options += ["--phone", phone.data()]
        if page and page.level_editor.seed is not None:
            options += ["--seed", str(page.level_editor.seed)]
        try:
            if page and start is not None:
                moved = {page.document.path: write_scene(page.level_editor.started_at(start))}
                project = Project(Overlay(project.files, moved), project.lone_scene)
            self.runner.play_bytes(pack_for_playing(OpenedPath(project, page.document.path if page else None)), options)
            self.played = project
        except OfrendaError as error:
            tell_error(self._tabs, tr("The game cannot start"), error)

    def _play_here(self) -> None:
        if page := self._tabs.page:
            self._play(page, page.view.here)

    def _ask_start(self) -> None:
        """The choice is kept for the tab, and holds for Run from Here as well."""
        if (page := self._tabs.page) and (options := page.level_editor.start_options):
            form = direct_form(options, FieldContext(page.document.project, page.document.path))
            here = page.view.here
            FormDialog(
                self._tabs, tr("Run from Here"), [("", form)], tr("Play"), partial(self._play, page, here)
            ).open()

    @cached_property
    def browser(self) -> "BrowserRun":
        from ofrenda_editor.shell.export.browser_run import BrowserRun

        return BrowserRun(self._tabs)

    def _play_in_browser(self) -> None:
        self.browser.start(self._as_edited())

    def _export(self) -> None:
        from ofrenda_editor.shell.export.dialog import ExportDialog

        workspace = self._tabs.workspace
        assert workspace
        project = self._as_edited()
        try:
            dialog = ExportDialog(self._tabs, workspace, project)
        except OfrendaError as error:
            tell_error(self._tabs, tr("That cannot be opened"), error)
            return
        dialog.play_chosen.connect(self.runner.play_file)
        dialog.standalone_chosen.connect(self.runner.play_standalone)
        dialog.web_chosen.connect(lambda game: self.browser.start(project, game))
        dialog.open()

    def _report(self, stderr: str) -> None:
        tell(self._tabs, tr("The game stopped unexpectedly"), stderr)
