"""Starting Qt."""

import ctypes
import os
import signal
import sys
from pathlib import Path
from zlib import crc32

import PySide6
from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QtMsgType, QTranslator, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from ofrenda.audio.output import use_audio
from ofrenda.extensions import register_builtins
from ofrenda.graphics.backend import use_backend
from ofrenda.i18n import language
from ofrenda.platforms.qt.display import dead_display
from ofrenda.platforms.qt.graphics import QtGraphics, to_qpixmap
from ofrenda.platforms.qt.keys import QtKeyNames
from ofrenda.platforms.qt.speaker import speaker
from ofrenda.theme.art import Art
from ofrenda.view.bindings import KEY_MAP


def use_desktop() -> None:
    """Draw, sound and name keys as the desktop does."""
    use_backend(QtGraphics())
    use_audio(speaker())
    KEY_MAP.names = QtKeyNames(is_mac=sys.platform == "darwin")


def application(*, windowless: bool = False) -> QApplication:
    """The process's QApplication. Call `display.require_display` first, or `require_qt` if `windowless`."""
    use_desktop()
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    QApplication.addLibraryPath(_qt_folder(QLibraryInfo.LibraryPath.PluginsPath, "plugins"))
    previous = qInstallMessageHandler(_while_connecting)
    app = QApplication(["ofrenda", "-platform", "offscreen"] if windowless else ["ofrenda"])
    qInstallMessageHandler(previous)
    app.setApplicationName("Ofrenda")
    _tell_the_desktop_apart_from_python()
    app.setStyle("Fusion")
    register_builtins()  # the icon is one of the built-in pictures
    show_logo_as_icon(Art.builtin())
    translator = QTranslator(app)
    if translator.load(f"qtbase_{language()}", _qt_folder(QLibraryInfo.LibraryPath.TranslationsPath, "translations")):
        app.installTranslator(translator)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for the next event
    return app


def _qt_folder(kind: QLibraryInfo.LibraryPath, name: str) -> str:
    """Qt loses its own folders when there is a comma in their path, as there may be in a game's name."""
    package = Path(PySide6.__file__).parent
    places = (Path(QLibraryInfo.path(kind)), package / "Qt" / name, package / name)
    return str(next((place for place in places if place.is_absolute() and place.is_dir()), package))


def _tell_the_desktop_apart_from_python() -> None:
    """Or Wayland and Windows' taskbar would show Python's name and icon. Each standalone game has its own Python."""
    QApplication.setDesktopFileName("ofrenda")
    if sys.platform == "win32":
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(f"Ofrenda.{crc32(os.fsencode(sys.prefix)):x}")


def show_logo_as_icon(art: Art) -> None:
    QApplication.setWindowIcon(QIcon(to_qpixmap(art.image("logo", 256))))


def _while_connecting(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        # Qt aborts as soon as this returns, and no exception can stop it.
        print(dead_display(), file=sys.stderr, flush=True)
        os._exit(2)
