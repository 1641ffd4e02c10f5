"""What is on screen: a run, a menu, or a menu over a run."""

from collections.abc import Callable
from itertools import takewhile

from ofrenda.graphics.geometry import Vec2
from ofrenda.player.menu import Menu
from ofrenda.player.menu_screen import MenuScreen
from ofrenda.player.run_screen import RunScreen
from ofrenda.player.screen import Screen
from ofrenda.player.window import Window
from ofrenda.theme.art import Art


class ScreenStack:
    """The run in play, if any, and the one menu that may cover it."""

    def __init__(self, window: Window, size: Vec2, on_change: Callable[[], object]) -> None:
        self.window = window
        self.art = Art.builtin()
        self.game: RunScreen | None = None
        self.menu_screen: MenuScreen | None = None
        self._size = size
        self._on_change = on_change
        self._history: dict[str, int] = {}
        """The heading of each menu that led to this one, and the row that was chosen there."""

    @property
    def menu(self) -> Menu | None:
        return self.menu_screen.menu if self.menu_screen else None

    @property
    def screens(self) -> list[Screen]:
        """From the bottom up."""
        return [screen for screen in (self.game, self.menu_screen) if screen]

    def resize(self, size: Vec2) -> None:
        self._size = size
        for screen in self.screens:
            screen.resize(size)

    def set_game(self, game: RunScreen | None) -> None:
        if self.game:
            self.game.pause()
        self.game = game
        if game:
            game.on_change = self._on_change
            game.resize(self._size)

    def open_menu(self, menu: Menu) -> None:
        """Replaces any other, and pauses the run. A menu that is returned to opens on the row it was left by."""
        if self.menu:
            self._history[self.menu.heading] = self.menu.row
        menu.row = self._history.get(menu.heading, menu.row) % len(menu.items)
        self._history = dict(takewhile(lambda step: step[0] != menu.heading, self._history.items()))
        before = self.menu_screen
        self.menu_screen = MenuScreen(menu, self.art, self.window, self._size, is_over_game=self.game is not None)
        self.menu_screen.on_change = self._on_change
        if before and menu.on_back and before.menu.on_back is menu.on_back:  # the same list, with a new value in it
            self.menu_screen.layout.scroll_to(before.layout.scroll)
        if self.game:
            self.game.pause()
            self.game.focus_lost()
        self._on_change()

    def close_menu(self) -> None:
        self.menu_screen, self._history = None, {}
        self.window.set_cursor("arrow")
        self._on_change()
