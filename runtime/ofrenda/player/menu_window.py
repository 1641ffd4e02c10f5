"""A window that shows one menu at a time, and the menus of the settings."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QWidget

from ofrenda.i18n import LANGUAGES, language, tr
from ofrenda.player.menu import Choice, Menu
from ofrenda.player.settings import Settings
from ofrenda.problems import OfrendaError, excerpt, printable
from ofrenda.theme.art import Art
from ofrenda.view import bindings

Step = Callable[[], object]

_VOLUME_STEP = 10


class MenuWindow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.art = Art.builtin()
        self.menu: Menu | None = None
        self._trail: dict[str, int] = {}
        """The heading of each menu that led to this one, and the row that was chosen there."""
        self.settings = Settings.load()
        self.setMinimumSize(640, 480)
        self.resize(QSize(1180, 760).boundedTo(self.screen().availableSize() * 0.92))
        self._fill_screen()
        QShortcut(QKeySequence("Esc"), self, self.escape, autoRepeat=False)
        QShortcut(QKeySequence("F11"), self, self._toggle_full_screen)
        for keys in ("Ctrl+W", "Ctrl+Q", "F8"):
            QShortcut(QKeySequence(keys), self, self.close, autoRepeat=False)

    @property
    def has_game(self) -> bool:
        """Whether there is one behind the menus."""
        return False

    def open(self, heading: str, text: str, choices: Sequence[Choice], back: Step | None, row: int = 0) -> Menu:
        """A menu that is returned to opens on the row by which it was left."""
        trail = self._trail | ({self.menu.heading.text(): self.menu.row} if self.menu else {})
        self.close_menu()
        self._trail = dict(takewhile(lambda step: step[0] != heading, trail.items()))
        self.menu = menu = Menu(heading, text, choices, back, dims=self.has_game, art=self.art, parent=self)
        menu.setGeometry(self.rect())
        menu.show()
        menu.choose_row(trail.get(heading, row))
        return menu

    def close_menu(self) -> None:
        self._trail = {}
        if self.menu:
            self.menu.hide()
            self.menu.deleteLater()
            self.menu = None

    def escape(self) -> None:
        if self.menu and self.menu.back:
            self.menu.back()

    def show_error(self, heading: str, error: OfrendaError, way_on: Choice) -> None:
        problem = error.problems[0]
        self.open(
            heading,
            f"{excerpt(printable(problem.message), 300)}\n\n{breakable(problem.place)}",
            [way_on],
            way_on.chosen,
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        for child in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            child.setGeometry(self.rect())

    def _toggle_full_screen(self) -> None:
        self.settings.change(full_screen=not self.isFullScreen())
        self._fill_screen()

    def _fill_screen(self) -> None:
        full = Qt.WindowState.WindowFullScreen
        self.setWindowState(self.windowState() | full if self.settings.full_screen else self.windowState() & ~full)

    def show_settings(self, back: Step, row: int = 0) -> None:
        settings, codes = self.settings, list(LANGUAGES)

        def change(**values: object) -> None:
            settings.change(**values)
            self._fill_screen()
            self.show_settings(back, self.menu.row if self.menu else 0)  # a new language renames the menu

        def volume(key: str) -> Choice:
            now: int = getattr(settings, key)
            return Choice(
                tr(Settings.properties[key].label),
                lambda: change(**{key: 0 if now else 100}),
                f"{now} %",
                lambda way: change(**{key: min(100, max(0, now + way * _VOLUME_STEP))}),
            )

        def switch(key: str) -> Choice:
            now: bool = getattr(settings, key)
            flip = partial(change, **{key: not now})
            return Choice(tr(Settings.properties[key].label), flip, tr("Yes") if now else tr("No"), lambda way: flip())

        def speak(way: int) -> None:
            change(language=codes[(codes.index(language()) + way) % len(codes)])

        choices = [volume("music"), volume("effects"), switch("full_screen"), switch("reduced_motion")]
        choices.append(Choice(tr("Language"), partial(speak, 1), LANGUAGES[language()], speak))
        choices.append(Choice(tr("Keys"), partial(self._show_keys, partial(self.show_settings, back))))
        self.open(tr("Settings"), "", [*choices, Choice(tr("Back"), back)], back, row)

    def _show_keys(self, back: Step) -> None:
        def reset() -> None:
            self.settings.change(keys={})
            self._show_keys(back)

        choices = [
            Choice(tr(label), partial(self._ask_key, button, partial(self._show_keys, back)), bindings.key_name(button))
            for button, label in bindings.BUTTON_LABELS.items()
        ]
        self.open(tr("Keys"), "", [*choices, Choice(tr("Use the usual keys"), reset), Choice(tr("Back"), back)], back)

    def _ask_key(self, button: str, back: Step) -> None:
        def take(key: int) -> None:
            if bindings.is_bindable(key):
                bindings.rebind(button, key)
                self.settings.change(keys=bindings.changed_keys())
            back()

        text = tr("Press the new key, or Esc to keep {key}.", key=bindings.key_name(button))
        self.open(tr(bindings.BUTTON_LABELS[button]), text, [Choice(tr("Cancel"), back)], back).key_wanted = take


def breakable(path: object) -> str:
    """A label wraps only between words, and a path has none."""
    text = printable(str(path))[-240:]
    pieces = (
        part[at : at + 24]
        for part in text.replace("/", "/\0").replace("\\", "\\\0").split("\0")
        for at in range(0, len(part), 24)
    )
    return "\N{ZERO WIDTH SPACE}".join(pieces)


def notice_window(heading: str, error: OfrendaError) -> MenuWindow:
    window = MenuWindow()
    window.show_error(heading, error, Choice(tr("Quit"), window.close))
    return window
