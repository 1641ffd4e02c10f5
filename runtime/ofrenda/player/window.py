"""What the player asks of the platform's window."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Literal

Cursor = Literal["arrow", "hand", "text"]


class Window(ABC):
    """The window, or the page, that a game is played in."""

    can_close = True
    """A page cannot close itself, so its menus do not offer to quit."""
    has_full_screen = True

    @abstractmethod
    def set_title(self, title: str) -> None: ...

    @abstractmethod
    def is_full_screen(self) -> bool: ...

    @abstractmethod
    def set_full_screen(self, is_on: bool) -> None: ...

    @abstractmethod
    def set_cursor(self, cursor: Cursor) -> None: ...

    @abstractmethod
    def clipboard(self) -> str: ...

    @abstractmethod
    def set_clipboard(self, text: str) -> None: ...

    def download(self, file: Path) -> bool:
        """Hand over a file of the game's storage, if that is how a player gets one here. Returns whether it is."""
        return False

    def open_folder(self, folder: Path) -> None:
        """Show a folder of the game's storage to the player, where files are not downloaded."""
        return

    @abstractmethod
    def close(self) -> None:
        """Quit. The platform then calls `Player.close`, as it does when the player closes the window."""
