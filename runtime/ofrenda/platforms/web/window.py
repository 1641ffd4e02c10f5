"""The browser's tab, as the game's window."""

from pathlib import Path

from ofrenda.game.storage import Storage
from ofrenda.platforms.web.host import Tab
from ofrenda.player.window import Cursor, Window

_CURSORS: dict[Cursor, str] = {"arrow": "default", "hand": "pointer", "text": "text"}


class TabWindow(Window):
    """The window interface, on a tab."""

    can_close = False

    def __init__(self, tab: Tab, storage: Storage) -> None:
        self._tab = tab
        self._storage = storage
        self.has_full_screen = tab.hasFullScreen()

    def set_title(self, title: str) -> None:
        self._tab.setTitle(title)

    def is_full_screen(self) -> bool:
        return self._tab.isFullScreen()

    def set_full_screen(self, is_on: bool) -> None:
        self._tab.setFullScreen(is_on)

    def set_cursor(self, cursor: Cursor) -> None:
        self._tab.setCursor(_CURSORS[cursor])

    def clipboard(self) -> str:
        """A page may not read it. The browser pastes by itself, and that arrives as typed text."""
        return ""

    def set_clipboard(self, text: str) -> None:
        self._tab.copy(text)

    def download(self, file: Path) -> bool:
        self._tab.download(file.name, self._storage.read(file))
        return True

    def close(self) -> None:
        """Only the player can close a tab."""
