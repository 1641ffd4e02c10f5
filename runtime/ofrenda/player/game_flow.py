"""A game from its title screen to its end."""

from pathlib import Path

from ofrenda.audio.output import audio
from ofrenda.player.bug_reports import BugReports
from ofrenda.player.run_control import RunControl
from ofrenda.player.run_menus import RunMenus
from ofrenda.player.screen_stack import ScreenStack
from ofrenda.player.session import Session
from ofrenda.player.settings_menu import SettingsMenu
from ofrenda.player.start_menus import StartMenus


class GameFlow:
    """Joins a session's runs to the menus round them."""

    def __init__(self, session: Session, stack: ScreenStack, settings: SettingsMenu) -> None:
        self.session = session
        self._stack = stack
        self._suspended_at: object = None
        self._control = control = RunControl(session, stack)
        self.reports = BugReports(stack, control)
        self.start_menus = StartMenus(stack, control, settings, self.pause)
        self._run_menus = RunMenus(stack, control, self.start_menus, self.reports)
        control.on_ended, control.on_failed = self._run_menus.show_end, self._run_menus.show_failure
        control.on_pause, control.on_arrived = self.pause, self._run_menus.show_card

    def begin(self) -> None:
        if self.session.is_whole:
            self.start_menus.show_title()
        else:
            self._control.start(self.session.scene)

    def pause(self) -> None:
        self._run_menus.show_pause()

    def suspend(self) -> None:
        """Pause and save, for a player who has gone elsewhere and may not come back.

        A run that has stood still since the last time is not saved again, over what was played in another tab.
        """
        if game := self._stack.game:
            if self._stack.menu is None:
                self.pause()
            game.pause()  # the music plays behind a level's card
            if self._suspended_at != (moment := (game, game.recorder.ticks)):
                self._suspended_at = moment
                self._control.autosave()

    def close(self) -> None:
        self._control.autosave()
        self.session.end()
        if self._stack.game:
            self._stack.game.pause()
        audio().loop(None)

    def abandon(self) -> Path | None:
        """End a run that has met a fault, and so is not fit to be saved. Returns the file of its replay."""
        recorder = self.session.recorder
        self.session.end()
        return recorder.file if recorder else None
