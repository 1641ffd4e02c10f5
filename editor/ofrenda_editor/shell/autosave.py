"""Keeping unsaved edits in recovery files, and offering them back after a crash."""

from PySide6.QtCore import QObject

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.text import with_line_ends_of
from ofrenda_editor.document import edits, recovery
from ofrenda_editor.document.files import free_path, split_name
from ofrenda_editor.document.recovery import Recovery, RecoveryFile
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.shell.scene_reloader import SceneReloader
from ofrenda_editor.widgets.dialogs import ask, tell_error


def _is_outdated(recovery_file: RecoveryFile, workspace: Workspace) -> bool:
    return recovery.digest(workspace.folder.peek(recovery_file.path) or b"") != recovery_file.base


class Autosave(QObject):
    """Keeps recovery files for the open project, and offers those that an earlier run left."""

    def __init__(self, tabs: SceneTabs, scene_reloader: SceneReloader) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._scene_reloader = scene_reloader
        self.recovery: Recovery | None = None
        self._has_warned = False
        tabs.workspace_changed.connect(self._set_workspace)

    def flush(self) -> None:
        """Write the recovery files now."""
        if self.recovery:
            self.recovery.flush()

    def shut_down(self) -> None:
        if self.recovery:
            self.recovery.close()
        self.recovery = None

    def _set_workspace(self, workspace: Workspace) -> None:
        self.shut_down()
        self.recovery = Recovery(workspace)
        self.recovery.failed.connect(self._warn)

    def _warn(self, error: OfrendaError) -> None:
        if not self._has_warned:
            self._has_warned = True
            tell_error(
                self._tabs, tr("Unsaved edits cannot be kept safe"), error, tr("Save often until this is fixed.")
            )

    def offer_recovery(self) -> None:
        workspace = self._tabs.workspace
        if not (workspace and self.recovery and (recovery_files := self.recovery.recovery_files())):
            return
        lines = [
            tr("{file} (its file has changed since)", file=file.path) if _is_outdated(file, workspace) else file.path
            for file in recovery_files
        ]
        text = tr(
            "Ofrenda closed before these were saved. Recovering opens them as unsaved edits, and changes no file."
        )
        answers = [tr("Recover"), tr("Discard"), tr("Ask Me Next Time")]
        answer = ask(self._tabs, tr("Recover unsaved work?"), "\n".join([text, "", *lines[:12]]), answers, "lifebuoy")
        for recovery_file in recovery_files:
            if answer == 1 or (answer == 0 and self._recover(workspace, recovery_file)):
                self.recovery.flush()
                recovery.discard(recovery_file)

    def _recover(self, workspace: Workspace, recovery_file: RecoveryFile) -> bool:
        path = recovery_file.path
        try:
            try:
                edits.replace_contents(document := workspace.open(path), recovery_file.data, tr("Recover"))
                if _is_outdated(recovery_file, workspace):  # so that saving asks before it replaces what came since
                    self._scene_reloader.ignore(document, document.on_disk)
                    document.on_disk = with_line_ends_of(document.on_disk, recovery_file.data)
            except OfrendaError:  # the original is gone or broken, or is another kind of scene by now
                path = free_path(workspace.folder, split_name(path)[0] + SCENE_SUFFIX)
                workspace.edits.write(path, recovery_file.data)
        except OfrendaError as error:
            tell_error(self._tabs, tr("The scene was not recovered"), error, str(recovery_file.file))
            return False
        self._tabs.open_scene(path)
        return True
