"""The game's window on the desktop."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QCloseEvent, QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QWidget

from ofrenda.platforms.qt.gamepads import GamepadPoller
from ofrenda.platforms.qt.storage import DiskStorage
from ofrenda.platforms.qt.widgets import ScreenWidget
from ofrenda.player.player import Player
from ofrenda.player.window import Cursor, Window
from ofrenda.view.devices import HAND

_UPRIGHT = QSize(495, 880)
_PHONE = QSize(390, 844)
_CURSORS = {
    "arrow": Qt.CursorShape.ArrowCursor,
    "hand": Qt.CursorShape.PointingHandCursor,
    "text": Qt.CursorShape.IBeamCursor,
}


class PlayerWindow(ScreenWidget):
    """A window that hosts a player. Open a game or a notice in `player` before showing it."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(320, 320)
        self.resize(self._within_screen(QSize(1180, 760)))
        self.player = Player(QtWindow(self), DiskStorage())
        self.host(self.player)
        self.setFocus()
        self.gamepads = GamepadPoller(self, self.player)

    def _within_screen(self, size: QSize) -> QSize:
        return size.boundedTo(self.screen().availableSize() * 0.92)

    def stand_upright(self) -> None:
        """Take an upright phone's shape, at a size that suits the desktop."""
        self.resize(_UPRIGHT.scaled(self._within_screen(_UPRIGHT), Qt.AspectRatioMode.KeepAspectRatio))

    def act_as_phone(self, orientation: str) -> None:
        """Take a phone's size, with the mouse for a finger."""
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.resize(_PHONE if orientation == "portrait" else _PHONE.transposed())
        self.mouse_is_finger, HAND.device = True, "touch"

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.close()


class QtWindow(Window):
    """The window interface, on a top-level widget."""

    def __init__(self, widget: QWidget) -> None:
        self._widget = widget

    def set_title(self, title: str) -> None:
        self._widget.setWindowTitle(title)

    def is_full_screen(self) -> bool:
        return self._widget.isFullScreen()

    def set_full_screen(self, is_on: bool) -> None:
        state, full = self._widget.windowState(), Qt.WindowState.WindowFullScreen
        self._widget.setWindowState(state | full if is_on else state & ~full)

    def set_cursor(self, cursor: Cursor) -> None:
        self._widget.setCursor(_CURSORS[cursor])

    def clipboard(self) -> str:
        return QGuiApplication.clipboard().text()

    def set_clipboard(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)

    def open_folder(self, folder: Path) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))

    def close(self) -> None:
        self._widget.close()
