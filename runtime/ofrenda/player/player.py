"""The one object that a platform drives to play a game."""

from collections.abc import Sequence

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.storage import Storage
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.i18n import tr
from ofrenda.player.game_flow import GameFlow
from ofrenda.player.gamepad import Gamepads
from ofrenda.player.menu import Callback, Menu, MenuItem, error_menu
from ofrenda.player.run_screen import RunScreen
from ofrenda.player.screen import KeyEvent, PadEvent, PadState, PointerEvent, Screen
from ofrenda.player.screen_stack import ScreenStack
from ofrenda.player.session import Session
from ofrenda.player.settings import SettingsStore
from ofrenda.player.settings_menu import SettingsMenu
from ofrenda.player.window import Window
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.skin import Skin, use_skin
from ofrenda.view.devices import HAND


class Player(Screen):
    """A game with its menus, as one screen. Call `open_game` or `show_notice` before driving it."""

    def __init__(self, window: Window, storage: Storage) -> None:
        super().__init__()
        self.stack = ScreenStack(window, self.size, self._changed)
        self.flow: GameFlow | None = None
        self._window = window
        self._storage = storage
        self._settings = SettingsStore(storage, window)
        self._gamepads = Gamepads()

    def open_game(
        self, project: Project, scene: str, seed: int | None = None, *, whole: bool = False, is_testing: bool = False
    ) -> None:
        """The `whole` game begins at its title screen, and saves as it goes. Otherwise `scene` begins at once.

        Raises `OfrendaError` if `scene` cannot be played.
        """
        self.stack.art = Art.of(project)
        use_skin(Skin.of(project))
        session = Session(project, scene, seed, self._storage, whole=whole, is_testing=is_testing)
        self.flow = GameFlow(session, self.stack, SettingsMenu(self.stack, self._settings))
        self.flow.begin()

    def show_notice(self, heading: str, error: OfrendaError) -> None:
        """Say why there is no game to play."""
        self.stack.open_menu(error_menu(heading, error, MenuItem(tr("Quit"), self._window.close)))

    def close(self) -> None:
        """The window is closing."""
        if self.flow:
            self.flow.close()

    def left_full_screen(self) -> None:
        """The platform has left it, without being asked by the game."""
        self._settings.change(full_screen=False)

    @property
    def game(self) -> RunScreen | None:
        return self.stack.game

    @property
    def menu(self) -> Menu | None:
        return self.stack.menu

    @property
    def _top(self) -> Screen:
        return self.stack.screens[-1]

    def _changed(self) -> None:
        self.on_change()

    @property
    def is_animating(self) -> bool:
        return self._gamepads.is_repeating or any(screen.is_animating for screen in self.stack.screens)

    @property
    def wants_text(self) -> bool:
        return any(screen.wants_text for screen in self.stack.screens)

    def resize(self, size: Vec2) -> None:
        super().resize(size)
        self.stack.resize(size)

    def advance(self, seconds: float) -> None:
        if repeat := self._gamepads.repeat(seconds):
            self.pad(repeat)
        if self._top.is_animating:
            self._top.advance(seconds)

    def paint(self, canvas: Canvas) -> None:
        for screen in self.stack.screens:
            screen.paint(canvas)

    def key(self, event: KeyEvent) -> None:
        if event.is_down:
            HAND.device = "keys"
        shortcut = self._shortcut(event) if event.is_down and not self._top.claims(event) else None
        if shortcut is None:
            self._top.key(event)
        elif not event.is_repeat:
            shortcut()

    def _shortcut(self, event: KeyEvent) -> Callback | None:
        if event.modifiers:
            return self._window.close if event.modifiers == {"ctrl"} and event.key in ("W", "Q") else None
        shortcuts = {
            "Esc": self._escape,
            "F2": self._ask_note,
            "F8": self._window.close,
            "F11": self._toggle_full_screen,
        }
        return shortcuts.get(event.key)

    def _escape(self) -> None:
        if self.menu is None and self.flow:
            self.flow.pause()
        elif self.menu and self.menu.on_back:
            self.menu.on_back()

    def _ask_note(self) -> None:
        if self.menu is None and self.flow:
            self.flow.reports.ask_note()

    def _toggle_full_screen(self) -> None:
        self._settings.change(full_screen=not self._window.is_full_screen())

    def text(self, typed: str) -> None:
        self._top.text(typed)

    def pointer(self, event: PointerEvent) -> None:
        if event.phase == "down":
            HAND.device = "mouse" if event.finger is None else "touch"
        self._top.pointer(event)

    def gamepads(self, pads: Sequence[PadState]) -> None:
        """All that are plugged in. Call it every frame while there is one, even at rest, and when the last has gone."""
        is_unplugged = len(pads) < self._gamepads.count
        for event in self._gamepads.update(pads, diagonals=self._top.takes_diagonals):
            self.pad(event)
        if is_unplugged and HAND.device == "pad" and self.menu is None:
            self._escape()

    def pad(self, event: PadEvent) -> None:
        if event.is_down:
            HAND.device = "pad"
        if event.button != "start":
            self._top.pad(event)
        elif event.is_down:
            self._escape()
        self.on_change()

    def wheel(self, distance: float) -> None:
        self._top.wheel(distance)

    def focus_lost(self) -> None:
        self._top.focus_lost()
