"""Playing and exporting. Both take the project as it stands, unsaved edits too, and save nothing."""

from PySide6.QtCore import QObject

from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.game.opening import Target
from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.scene.scene import scene_stem
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.docks.tabs import SceneTabs
from ofrenda_editor.exchange.export import export_game
from ofrenda_editor.shell.runner import GameRunner
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.dialogs import ask, choose_file_to_write, tell, tell_error


class GameCommands(QObject):
    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self.runner = GameRunner(self)
        self.play_project = make_action("run.project", self, lambda: self._play(None))
        self.play_scene = make_action("run.scene", self, lambda: self._play(tabs.page))
        self.stop = make_action("run.stop", self, self.runner.stop)
        self.export = make_action("project.export", self, self._export)
        self.runner.failed.connect(self._report)
        for signal in (tabs.page_changed, tabs.workspace_changed, self.runner.running_changed):
            signal.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self.play_project.setEnabled(self._tabs.workspace is not None)
        self.export.setEnabled(self._tabs.workspace is not None)
        self.play_scene.setEnabled(self._tabs.page is not None)
        self.stop.setEnabled(self.runner.process is not None)

    def _pack(self, scene: str | None) -> bytes:
        assert self._tabs.workspace
        if self._tabs.page:
            self._tabs.page.interrupt()
            self._tabs.page.stage.pause()
        return export_game(Target(self._tabs.workspace.as_edited(), scene))

    def _play(self, page: ScenePage | None) -> None:
        """A scene, with the deal that its tab shows; or else the project."""
        try:
            self.runner.play_bytes(self._pack(page.document.path if page else None), page.stage.seed if page else None)
        except OfrendaError as error:
            tell_error(self._tabs, tr("The game cannot start"), error)

    def _export(self) -> None:
        workspace = self._tabs.workspace
        assert workspace
        suggested = workspace.folder.root / (scene_stem(workspace.location.name) + ARCHIVE_SUFFIX)
        try:
            game = self._pack(None)
            file = choose_file_to_write(self._tabs, tr("Export"), suggested, tr("Ofrenda games"), ARCHIVE_SUFFIX)
            if not file:
                return
            write_atomically(file, game)
        except OfrendaError as error:
            tell_error(self._tabs, tr("The game was not exported"), error)
            return
        text = tr("{file}\n\nPlayers open it with: ofrenda play FILE", file=file)
        if ask(self._tabs, tr("The game is exported"), text, [tr("Play It"), tr("Close")], "check-circle") == 0:
            self.runner.play_file(file)

    def _report(self, said: str) -> None:
        tell(self._tabs, tr("The game stopped unexpectedly"), said)
