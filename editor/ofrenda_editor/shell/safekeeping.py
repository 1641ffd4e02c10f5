"""Keeping work safe from crashes, and open scenes in step with files that something else changes."""

import traceback
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

from ofrenda import __version__
from ofrenda.cli.common import report_fault
from ofrenda.diagnostics import OfrendaError, excerpt, printable
from ofrenda.i18n import tr
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.text import with_line_ends_of
from ofrenda_editor.document import edits, recovery
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.files import free_path, split_name
from ofrenda_editor.document.recovery import Recovery, RecoveryFile
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.dialogs import ask, tell_error


def _is_outdated(recovery_file: RecoveryFile, workspace: Workspace) -> bool:
    return recovery.digest(workspace.folder.peek(recovery_file.path) or b"") != recovery_file.base


class Safekeeping(QObject):
    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self.recovery: Recovery | None = None
        self._seen: dict[Document, bytes] = {}
        """The outside change that each scene was last asked about."""
        self._faults: set[str] = set()
        self._is_asking = self._has_warned = False
        tabs.workspace_changed.connect(self._follow)

    def shut_down(self) -> None:
        if self.recovery:
            self.recovery.close()
        self.recovery = None

    def _follow(self, workspace: Workspace) -> None:
        self.shut_down()
        self._seen, self.recovery = {}, Recovery(workspace)
        self.recovery.failed.connect(self._warn)
        workspace.refreshed.connect(self._follow_files)

    def _warn(self, error: OfrendaError) -> None:
        if not self._has_warned:
            self._has_warned = True
            tell_error(
                self._tabs, tr("Unsaved edits cannot be kept safe"), error, tr("Save often until this is mended.")
            )

    def offer_leftovers(self) -> None:
        workspace = self._tabs.workspace
        if not (workspace and self.recovery and (recovery_files := self.recovery.recovery_files())):
            return
        lines = [
            tr("{file} (its file has changed since)", file=left.path) if _is_outdated(left, workspace) else left.path
            for left in recovery_files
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
                    self._seen[document] = document.on_disk
                    document.on_disk = with_line_ends_of(document.on_disk, recovery_file.data)
            except OfrendaError:  # the original is gone or broken, or is another kind of scene by now
                path = free_path(workspace.folder, split_name(path)[0] + SCENE_SUFFIX)
                workspace.edits.write(path, recovery_file.data)
        except OfrendaError as error:
            tell_error(self._tabs, tr("The scene was not recovered"), error, str(recovery_file.file))
            return False
        self._tabs.open_scene(path)
        return True

    def _follow_files(self) -> None:
        """A scene with no unsaved edits follows its file at once."""
        for page in self._tabs.pages():
            document = page.document
            if not document.is_modified:
                self._seen.pop(document, None)
            if (data := document.changed_on_disk()) and data != self._seen.get(document):
                if document.is_modified:
                    QTimer.singleShot(0, self, self._ask_about_changes)
                else:
                    self._reload(document, data)

    def _ask_about_changes(self) -> None:
        if self._is_asking:
            return
        self._is_asking = True
        while changed := self._unasked():
            document, self._seen[changed[0]] = changed
            text = tr(
                "{file} has changed on disk, and has unsaved edits here. If you reload it, Undo brings yours back.",
                file=document.path,
            )
            if ask(self._tabs, tr("Reload the scene?"), text, [tr("Reload"), tr("Keep Mine")], default=1) == 0:
                self._reload(document, changed[1], asked=True)
        self._is_asking = False

    def _unasked(self) -> tuple[Document, bytes] | None:
        changed = ((page.document, page.document.changed_on_disk()) for page in self._tabs.pages())
        return next(((d, data) for d, data in changed if data and d.is_modified and data != self._seen.get(d)), None)

    def _reload(self, document: Document, data: bytes, *, asked: bool = False) -> None:
        self._tabs.page_of(document).view.cancel_gesture()
        try:
            if document.is_like(document.read(data, document.path)):
                edits.replace_contents(document, data, tr("Reload"))
                document.on_disk = data
                document.history.setClean()
            else:
                self._tabs.reopen(document)
        except OfrendaError as error:  # half written, or broken: the last good scene stays
            if asked:
                tell_error(self._tabs, tr("The scene cannot be opened"), error, tr("Your edits are still here."))

    def report_fault(self, kind: object, error: BaseException, trace: object) -> None:
        """For `sys.excepthook`. The editor stays up, and each fault is told once."""
        if repr(error) in self._faults:
            return
        self._faults.add(repr(error))
        report_fault(error)
        if self.recovery:
            self.recovery.flush()
        report = f"Ofrenda {__version__}\n{''.join(traceback.format_exception(error))}"
        QTimer.singleShot(0, self, partial(self._show_fault, printable(excerpt(repr(error), 300)), report))

    def _show_fault(self, cause: str, report: str) -> None:
        text = tr("{cause}\n\nYour scenes are still open, and their unsaved edits are kept for recovery.", cause=cause)
        answers = [tr("Copy the Report"), tr("OK")]
        if ask(self._tabs, tr("Something went wrong"), text, answers, "alert-circle", default=1) == 0:
            QGuiApplication.clipboard().setText(report)
