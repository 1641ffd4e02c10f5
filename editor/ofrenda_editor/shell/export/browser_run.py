"""Run in Browser: the game as it would be on the web, served from memory to this machine alone."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import OpenedPath
from ofrenda.game.run import load_level_cached
from ofrenda.i18n import tr
from ofrenda.platforms.qt.render import render_icon
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.export import GameExport
from ofrenda_editor.exchange.web.bytecode import Contents
from ofrenda_editor.exchange.web.server import SiteServer
from ofrenda_editor.exchange.web.writing import build_site
from ofrenda_editor.progress import Progress
from ofrenda_editor.shell.export.job import ExportJob
from ofrenda_editor.widgets.dialogs import tell, tell_error


def _build(project: Project, game: GameExport | None, icon: bytes, progress: Progress) -> Contents:
    """As for Play, only what keeps the first scene from starting raises `OfrendaError`."""
    if game is None:
        whole = OpenedPath(Project(project.files, project.lone_scene), None)  # this thread's own caches
        load_level_cached(whole.project, whole.first_scene())
        game = GameExport(whole, progress)
    return build_site(game, progress, icon=icon)


class BrowserRun(QObject):
    """Keeps one address for as long as the editor is open, so that the browser keeps the game's saves."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._widget = parent
        self.server: SiteServer | None = None

    def start(self, project: Project, game: GameExport | None = None) -> None:
        """The whole project, unless `game` is a part of it."""
        dialog = QProgressDialog(tr("Packing"), tr("Cancel"), 0, 0, QApplication.activeModalWidget() or self._widget)
        dialog.setWindowTitle(tr("Run in Browser"))
        dialog.setWindowModality(Qt.WindowModality.WindowModal)
        dialog.setMinimumWidth(440)
        job = ExportJob(self, partial(_build, project, game, render_icon(project)))
        job.advanced.connect(lambda activity, share: dialog.setLabelText(activity or tr("Packing")))
        job.ended.connect(partial(self._on_built, dialog))
        dialog.canceled.connect(job.abandon)
        dialog.canceled.connect(dialog.deleteLater)
        dialog.show()

    def _on_built(self, dialog: QProgressDialog, outcome: object) -> None:
        dialog.hide()
        dialog.deleteLater()
        if isinstance(outcome, OfrendaError):
            tell_error(self._widget, tr("The game cannot start"), outcome)
        elif isinstance(outcome, dict):
            self._open(outcome)

    def _open(self, files: Contents) -> None:
        if self.server is None:
            self.server = server = SiteServer(files)
            self._widget.destroyed.connect(lambda: server.close())
        self.server.files = files
        if not QDesktopServices.openUrl(QUrl(self.server.url)):
            text = tr("No browser answered. Open this address in one: {address}", address=self.server.url)
            tell(self._widget, tr("The game is ready"), text)
