"""The menus of the settings and the keys."""

from collections.abc import Callable
from functools import partial

from ofrenda.i18n import LANGUAGES, language, tr
from ofrenda.player.menu import Callback, Menu, MenuItem, back_item
from ofrenda.player.screen_stack import ScreenStack
from ofrenda.player.settings import Settings, SettingsStore
from ofrenda.view.bindings import KEY_MAP, Key
from ofrenda.view.devices import HAND

_VOLUME_STEP = 10

_Change = Callable[[str, object], None]
"""Gives the setting of that name a new value."""


class SettingsMenu:
    """Lets the player change the settings, each of which takes hold at once."""

    def __init__(self, stack: ScreenStack, store: SettingsStore) -> None:
        self._stack = stack
        self._store = store

    def show(self, back: Callback, row: int = 0) -> None:
        def change(name: str, value: object) -> None:
            self._store.change(**{name: value})
            self.show(back, self._stack.menu.row if self._stack.menu else 0)  # a new language renames the menu

        items = [self._volume_item("music", change), self._volume_item("effects", change)]
        if self._stack.window.has_full_screen:
            items.append(self._switch_item("full_screen", change))
        items += [self._switch_item("reduced_motion", change), _language_item(change)]
        if HAND.device != "touch":
            items.append(MenuItem(tr("Keys"), partial(self._show_keys, partial(self.show, back))))
        self._stack.open_menu(Menu(tr("Settings"), "", [*items, back_item(back)], back, row=row))

    def _volume_item(self, name: str, change: _Change) -> MenuItem:
        volume: int = getattr(self._store.settings, name)
        return MenuItem(
            tr(Settings.properties[name].label),
            lambda: change(name, 0 if volume else 100),
            f"{volume} %",
            lambda step: change(name, min(100, max(0, volume + step * _VOLUME_STEP))),
        )

    def _switch_item(self, name: str, change: _Change) -> MenuItem:
        is_on: bool = getattr(self._store.settings, name)
        flip = partial(change, name, not is_on)
        return MenuItem(tr(Settings.properties[name].label), flip, tr("Yes") if is_on else tr("No"), lambda _: flip())

    def _show_keys(self, back: Callback) -> None:
        return_here = partial(self._show_keys, back)

        def reset() -> None:
            self._store.change(keys={})
            return_here()

        items = [
            MenuItem(tr(button.label), partial(self._ask_key, name, return_here), KEY_MAP.key_label(name))
            for name, button in KEY_MAP.buttons.items()
        ]
        items += [MenuItem(tr("Use the usual keys"), reset), back_item(back)]
        self._stack.open_menu(Menu(tr("Keys"), "", items, back))

    def _ask_key(self, button: str, back: Callback) -> None:
        def bind(key: Key) -> None:
            if KEY_MAP.rebind(button, key):
                self._store.change(keys=KEY_MAP.changes())
            back()

        heading = tr(KEY_MAP.buttons[button].label)
        text = tr("Press the new key, or Esc to keep {key}.", key=KEY_MAP.key_label(button))
        self._stack.open_menu(Menu(heading, text, [MenuItem(tr("Cancel"), back)], back, on_key=bind))


def _language_item(change: _Change) -> MenuItem:
    def adjust(step: int) -> None:
        codes = list(LANGUAGES)
        change("language", codes[(codes.index(language()) + step) % len(codes)])

    return MenuItem(tr("Language"), partial(adjust, 1), LANGUAGES[language()], adjust)
