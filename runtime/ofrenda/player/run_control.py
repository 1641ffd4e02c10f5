"""Starting, resuming, saving and ending the runs of a session."""

from collections.abc import Callable
from contextlib import suppress

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.saves import SaveFile
from ofrenda.player.run_screen import RunScreen
from ofrenda.player.screen_stack import ScreenStack
from ofrenda.player.session import Session
from ofrenda.replay.recording import FileRecorder
from ofrenda.rules.actions import Action


class RunControl:
    """Puts a session's runs on screen, and saves them. It opens no menu."""

    def __init__(self, session: Session, stack: ScreenStack) -> None:
        self.session = session
        self.on_ended: Callable[[], object] = lambda: None
        self.on_arrived: Callable[[], object] = lambda: None
        self.on_pause: Callable[[], object] = lambda: None
        self.on_failed: Callable[[OfrendaError], object] = lambda error: None
        self._stack = stack

    @property
    def game(self) -> RunScreen:
        assert self._stack.game
        return self._stack.game

    def start(self, scene: str) -> None:
        """Raises `OfrendaError` if `scene` cannot be played."""
        self._show(self.session.begin(scene))
        if not self.session.is_trying_scene:
            self.on_arrived()

    def load(self, save: SaveFile) -> None:
        """Raises `OfrendaError` if `save` cannot be played."""
        self._show(self.session.load(save))
        self.game.release_recorded_buttons()
        self.on_arrived()

    def _show(self, recorder: FileRecorder) -> None:
        self._stack.set_game(None)  # first: its recorder is closed, even if the new run cannot be shown
        game = RunScreen(recorder)
        game.on_ended, game.on_failed, game.on_level_changed = self.on_ended, self.on_failed, self._level_changed
        game.on_pause, game.on_arrived = self.on_pause, self.on_arrived
        self._stack.set_game(game)
        self.resume()

    def resume(self) -> None:
        self._stack.close_menu()
        self.game.resume()
        self._update_title()

    def send(self, action: Action) -> None:
        """Resume, with an input that was chosen from a menu."""
        self.resume()
        self.game.tick([action])

    def end(self) -> None:
        """Close the run's replay, and take it off the screen."""
        self.session.end()
        self._stack.set_game(None)
        self._update_title()

    def save(self) -> None:
        """Raises `OfrendaError` if the save cannot be written."""
        recorder = self.session.recorder
        if recorder and not recorder.has_failed:  # a tick that is half done must not replace the last save
            self.session.saves.save(recorder.run)

    def autosave(self) -> None:
        if self.session.is_whole:
            with suppress(OfrendaError):  # play goes on; saving by hand says what is wrong
                self.save()

    def _level_changed(self) -> None:
        self._update_title()
        self.autosave()

    def _update_title(self) -> None:
        names = (self.game.run.node.display_title if self._stack.game else "", self.session.project.name)
        self._stack.window.set_title(" – ".join(filter(None, dict.fromkeys(names))) or "Ofrenda")
