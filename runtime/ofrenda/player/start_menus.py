"""The menus that start a run: the title screen, the saved game, and the list of levels."""

from functools import partial

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.game.opening import level_node
from ofrenda.game.saves import SaveFile
from ofrenda.i18n import tr
from ofrenda.player.menu import Callback, Menu, MenuItem, back_item, error_menu, path_text
from ofrenda.player.run_control import RunControl
from ofrenda.player.screen_stack import ScreenStack
from ofrenda.player.settings_menu import SettingsMenu
from ofrenda.scene.scene import scene_stem
from ofrenda.theme.sounds import SoundBank
from ofrenda.theme.title_music import TITLE_MUSIC


class StartMenus:
    """Leads the player into a new game, a saved game or a level."""

    def __init__(self, stack: ScreenStack, control: RunControl, settings: SettingsMenu, pause: Callback) -> None:
        self._stack = stack
        self._control = control
        self._session = control.session
        self._settings = settings
        self._pause = pause

    def show_title(self) -> None:
        self._control.end()
        session = self._session
        SoundBank.of(session.project).loop(TITLE_MUSIC)
        if session.saves.files():
            confirm = partial(self.confirm_new_game, self._go_back)
            items = [MenuItem(tr("Continue"), self.load_latest), MenuItem(tr("New game"), confirm)]
        else:
            items = [self._new_game_item()]
        items += [*self.levels_items(), self.settings_item()]
        if self._stack.window.can_close:
            items.append(MenuItem(tr("Quit"), self._stack.window.close))
        self._stack.open_menu(Menu(excerpt(session.project.name or scene_stem(session.scene), 80), "", items, None))

    def _go_back(self) -> None:
        if self._stack.game:
            self._pause()
        else:
            self.show_title()

    def settings_item(self) -> MenuItem:
        return MenuItem(tr("Settings"), partial(self._settings.show, self._go_back))

    # A new game

    def play(self, scene: str) -> None:
        self._start_or_explain(partial(self._control.start, scene))

    def _start_or_explain(self, start: Callback) -> None:
        try:
            start()
        except OfrendaError as error:
            self._stack.open_menu(error_menu(tr("This level is damaged"), error, back_item(self._go_back)))

    def _new_game_item(self) -> MenuItem:
        return MenuItem(tr("New game"), partial(self.play, self._session.scene))

    def confirm_new_game(self, back: Callback) -> None:
        text = tr("It takes the place of your saved game.")
        self._stack.open_menu(Menu(tr("Start a new game?"), text, [back_item(back), self._new_game_item()], back))

    # The saved game

    def load_latest(self) -> None:
        save, damage = self._session.latest_save()
        if save and not damage:
            self._load(save)
            return
        text, items = tr("The file has been kept as it is."), [back_item(self._go_back)]
        if damage:
            text = f"{excerpt(damage[0].message, 200)}\n{path_text(damage[0].file)}\n\n{text}"
        if save:
            items.insert(0, MenuItem(tr("Go on from {time}", time=save.saved_at), partial(self._load, save)))
        self._stack.open_menu(Menu(tr("The save cannot be used"), text, items, self._go_back))

    def _load(self, save: SaveFile) -> None:
        self._start_or_explain(partial(self._control.load, save))

    # The levels

    def levels_items(self) -> list[MenuItem]:
        """The item that lists the levels, if there are several to choose from."""
        return [MenuItem(tr("Levels"), self._show_levels)] if len(self._session.loose_levels) > 1 else []

    def _show_levels(self) -> None:
        levels = [MenuItem(self._level_title(path), partial(self.play, path)) for path in self._session.loose_levels]
        self._stack.open_menu(Menu(tr("Levels"), "", [*levels, back_item(self._go_back)], self._go_back))

    def _level_title(self, path: str) -> str:
        try:
            return level_node(self._session.project.load_scene(path)).display_title
        except OfrendaError:
            return scene_stem(path)  # choosing it shows the error
