"""The menus for testers: a note in the replay, and a replay for a bug report."""

from functools import partial
from pathlib import Path

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.player.menu import Callback, Menu, MenuItem, back_item, error_menu, path_text
from ofrenda.player.run_control import RunControl
from ofrenda.player.screen_stack import ScreenStack
from ofrenda.player.text_entry import TextEntry


class BugReports:
    """Lets a tester mark a moment of the run, and keep its replay."""

    def __init__(self, stack: ScreenStack, control: RunControl) -> None:
        self._stack = stack
        self._control = control

    def ask_note(self, back: Callback | None = None) -> None:
        """Afterwards it goes `back`, or else play goes on."""
        done = back or self._control.resume

        def keep(text: str) -> None:
            self._control.game.recorder.note(text)
            done()

        entry = TextEntry(keep)
        items = [MenuItem(tr("Keep the note"), lambda: keep(entry.text)), MenuItem(tr("Cancel"), done)]
        text = tr("What happened? The note goes into the replay.")
        self._stack.open_menu(Menu(tr("Mark this moment"), text, items, done, entry=entry))

    def item(self, back: Callback, *, is_link: bool = False) -> MenuItem:
        return MenuItem(tr("Save a replay for a bug report"), partial(self._save_report, back), is_link=is_link)

    def _save_report(self, back: Callback) -> None:
        try:
            file = self._control.session.report()
        except OfrendaError as error:
            self._stack.open_menu(error_menu(tr("The replay was not saved"), error, back_item(back)))
            return
        if self._stack.window.download(file):
            text = tr("It is among your downloads: {name}", name=file.name)
            self._stack.open_menu(Menu(tr("The replay is saved"), text, [back_item(back)], back))
        else:
            self._show_report(file, back, tr("Copy its path"))

    def _show_report(self, file: Path, back: Callback, copy_text: str) -> None:
        window = self._stack.window

        def copy() -> None:
            window.set_clipboard(str(file))
            self._show_report(file, back, tr("The path is copied"))

        items = [
            back_item(back),
            MenuItem(copy_text, copy),
            MenuItem(tr("Open its folder"), partial(window.open_folder, file.parent)),
        ]
        self._stack.open_menu(Menu(tr("The replay is saved"), path_text(file), items, back))
