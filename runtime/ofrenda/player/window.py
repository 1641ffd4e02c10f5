"""The game's window: its title screen, the run in play, and the menus around it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QCloseEvent, QDesktopServices, QGuiApplication, QKeySequence, QShortcut

from ofrenda.game.opening import level_node
from ofrenda.game.recording import Journal
from ofrenda.game.run import Leave
from ofrenda.game.saves import Save
from ofrenda.game.session import Session
from ofrenda.i18n import tr
from ofrenda.player.menu import Choice, Menu
from ofrenda.player.menu_window import MenuWindow, Step, breakable
from ofrenda.player.screen import Screen
from ofrenda.problems import OfrendaError, excerpt
from ofrenda.rules.actions import Action
from ofrenda.scene.project import Project
from ofrenda.scene.scene import scene_stem
from ofrenda.theme.art import Art


class PlayerWindow(MenuWindow):
    """Raises `OfrendaError` if `scene` cannot be played.

    The `whole` game begins at its title screen, and saves as it goes. Otherwise `scene` begins at once.
    """

    def __init__(self, project: Project, scene: str, seed: int | None = None, *, whole: bool = False) -> None:
        super().__init__()
        self.art = Art.of(project)
        self.session = Session(project, scene, seed, whole=whole)
        self.game: Screen | None = None
        QShortcut(QKeySequence("F2"), self, self._ask_note)
        if whole:
            self._show_title()
        else:
            self._show_run(self.session.begin(scene))

    @property
    def has_game(self) -> bool:
        return self.game is not None

    @property
    def _game(self) -> Screen:
        assert self.game
        return self.game

    def open(self, heading: str, text: str, choices: Sequence[Choice], back: Step | None, row: int = 0) -> Menu:
        menu = super().open(heading, text, choices, back, row)
        if self.game:
            self.game.pause()
            self.game.setEnabled(False)
        return menu

    def escape(self) -> None:
        if self.menu:
            super().escape()
        else:
            self._pause()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._save_as_it_goes()
        self.session.end()
        if self.game:
            self.game.pause()

    def play(self, scene: str) -> None:
        self._begin(partial(self.session.begin, scene))

    def _begin(self, record: Callable[[], Journal]) -> bool:
        try:
            self._show_run(record())
        except OfrendaError as error:
            self.show_error(tr("This level is damaged"), error, Choice(tr("Back"), self._home))
            return False
        return True

    def _show_run(self, journal: Journal) -> None:
        self._drop_game()
        self.game = game = Screen(journal, "", self)
        game.ended.connect(self._show_end)
        game.level_changed.connect(self._level_changed)
        game.failed.connect(self._show_failure)
        game.setGeometry(self.rect())
        game.show()
        self._resume()

    def _drop_game(self) -> None:
        if self.game:
            self.game.pause()
            self.game.hide()
            self.game.deleteLater()
            self.game = None

    def _resume(self) -> None:
        self.close_menu()
        self._game.hint = tr("Esc: menu")
        self._game.setEnabled(True)
        self._game.resume()
        self._show_name()

    def _send(self, action: Action) -> None:
        self._resume()
        self._game.tick([action])

    def _level_changed(self) -> None:
        self._show_name()
        self._save_as_it_goes()

    def _show_name(self) -> None:
        names = (self.game.run.node.display_title if self.game else "", self.session.project.name)
        self.setWindowTitle(" – ".join(filter(None, dict.fromkeys(names))) or "Ofrenda")

    def _home(self) -> None:
        if self.game:
            self._pause()
        else:
            self._show_title()

    # The title screen, and saved games

    def _show_title(self) -> None:
        self.session.end()
        self._drop_game()
        self._show_name()
        session = self.session
        has_saves = bool(session.saves.files())
        choices = [Choice(tr("Continue"), self._load)] * has_saves
        begin = partial(self._confirm_new, self._home) if has_saves else partial(self.play, session.scene)
        choices.append(Choice(tr("New game"), begin))
        choices += [*self._levels(), self._settings(), Choice(tr("Quit"), self.close)]
        self.open(excerpt(session.project.name or scene_stem(session.scene), 80), "", choices, None)

    def _confirm_new(self, back: Step) -> None:
        choices = [Choice(tr("Back"), back), Choice(tr("New game"), partial(self.play, self.session.scene))]
        self.open(tr("Start a new game?"), tr("It takes the place of your saved game."), choices, back)

    def _load(self) -> None:
        save, damage = self.session.latest_save()
        if save and not damage:
            self._go_on(save)
            return
        causes = [f"{excerpt(problem.message, 200)}\n{breakable(problem.file)}" for problem in damage[:1]]
        text = "\n\n".join([*causes, tr("The file has been kept as it is.")])
        before = [Choice(tr("Go on from {time}", time=save.saved_at), partial(self._go_on, save))] if save else []
        self.open(tr("The save cannot be used"), text, [*before, Choice(tr("Back"), self._home)], self._home)

    def _go_on(self, save: Save) -> None:
        if self._begin(partial(self.session.go_on, save)):
            self._game.let_go()

    def _save(self, then: Step) -> None:
        try:
            if not self._game.recorder.has_failed:  # a tick that is half done must not replace the last save
                self.session.saves.save(self._game.run)
        except OfrendaError as error:
            self.show_error(tr("The game was not saved"), error, Choice(tr("Back"), self._pause))
        else:
            then()

    def _save_as_it_goes(self) -> None:
        if self.session.is_whole and self.session.journal and not self.session.journal.has_failed:
            with suppress(OfrendaError):  # play goes on; saving by hand says what is wrong
                self.session.saves.save(self.session.journal.run)

    # The menus over a run

    def _pause(self, text: str = "") -> None:
        run = self._game.run
        save = partial(self._save, partial(self._pause, tr("The game is saved.")))
        choices = [Choice(tr("Continue"), self._resume), Choice(tr("Save"), save)]
        if not self.session.is_whole and self.session.saves.files():
            choices.append(Choice(tr("Load the saved game"), self._load))
        choices += [self._start_again()] * (not run.node.is_hub)
        choices += [Choice(tr("Leave this level"), partial(self._send, Leave()))] if run.is_visiting else self._levels()
        choices += [self._settings(), self._report_choice(self._pause), self._quit()]
        self.open(tr("Paused"), text, choices, self._resume)

    def _start_again(self) -> Choice:
        """A board is soon played again. In a world the party's finds are at stake, so it asks first."""
        again = self._retry(tr("Start again"))
        if not self._game.level.carried():
            return again
        text = tr("All that you have won and found since you came into this world will be lost.")
        choices = [Choice(tr("Back"), self._pause), again]
        return Choice(tr("Start again"), partial(self.open, tr("Start this world again?"), text, choices, self._pause))

    def _show_end(self) -> None:
        game = self._game
        level, summary = game.level, game.presenter.summary()
        if game.run.is_visiting:
            onward, rest = [Choice(tr("Continue"), partial(self._send, Leave()))], []
        else:
            following = self.session.level_after(game.run.scene) if level.outcome == "won" else None
            onward = [Choice(tr("Next level"), partial(self.play, following))] if following else []
            rest = [*self._levels(), self._quit()]
        if level.outcome == "lost":
            heading, text = tr("Not this time"), f"{level.loss_message}\n{summary}"
            choices = [self._retry(tr("Try again")), *onward]
        else:
            heading, text = tr("You won!"), excerpt(level.win_message, 400) or summary
            choices = [*onward, self._play_again()]
        menu = self.open(heading, text, [*choices, self._report_choice(self._show_end), *rest], None)
        menu.show_stars(game.presenter.stars())
        if game.presenter.is_hectic:
            menu.hold_back()

    def _play_again(self) -> Choice:
        """At the end of a journey, a retry would only repeat its last few steps."""
        run = self._game.run
        if self.session.is_whole and run.memories and not run.is_visiting:
            return Choice(tr("Play again"), partial(self._confirm_new, self._show_end))
        return self._retry(tr("Play again"))

    def _show_failure(self, error: OfrendaError) -> None:
        self.show_error(tr("This level is damaged"), error, Choice(tr("Back"), self._pause))

    def _retry(self, text: str) -> Choice:
        return Choice(text, partial(self._send, self.session.retry(self._game.run)))

    def _settings(self) -> Choice:
        return Choice(tr("Settings"), partial(self.show_settings, self._home))

    def _quit(self) -> Choice:
        if not self.session.is_whole:
            return Choice(tr("Quit"), self.close)
        return Choice(tr("Save and go to the title"), partial(self._save, self._show_title))

    def _levels(self) -> list[Choice]:
        return [Choice(tr("Levels"), self._show_levels)] * (len(self.session.loose_levels) > 1)

    def _show_levels(self) -> None:
        levels = [Choice(self._title(path), partial(self.play, path)) for path in self.session.loose_levels]
        self.open(tr("Levels"), "", [*levels, Choice(tr("Back"), self._home)], self._home)

    def _title(self, path: str) -> str:
        try:
            return level_node(self.session.project.load_scene(path)).display_title
        except OfrendaError:
            return scene_stem(path)  # choosing it shows the error

    # For testers

    def _ask_note(self) -> None:
        if self.menu or not self.game:
            return

        def keep(text: str) -> None:
            self._game.recorder.note(text)
            self._resume()

        choices = [Choice(tr("Keep the note"), lambda: keep(entry.text())), Choice(tr("Cancel"), self._resume)]
        menu = self.open(
            tr("Mark this moment"), tr("What happened? The note goes into the replay."), choices, self._resume
        )
        entry = menu.add_entry(keep)

    def _report_choice(self, back: Step) -> Choice:
        return Choice(tr("Save a replay for a bug report"), partial(self._report, back))

    def _report(self, back: Step) -> None:
        try:
            file = self.session.report()
        except OfrendaError as error:
            self.show_error(tr("The replay was not saved"), error, Choice(tr("Back"), back))
            return
        self._show_report(file, back, tr("Copy its path"))

    def _show_report(self, file: Path, back: Step, copy_text: str, row: int = 0) -> None:
        def copy() -> None:
            QGuiApplication.clipboard().setText(str(file))
            self._show_report(file, back, tr("The path is copied"), 1)

        choices = [
            Choice(tr("Back"), back),
            Choice(copy_text, copy),
            Choice(tr("Open its folder"), partial(QDesktopServices.openUrl, QUrl.fromLocalFile(file.parent))),
        ]
        self.open(tr("The replay is saved"), breakable(file), choices, back, row)
