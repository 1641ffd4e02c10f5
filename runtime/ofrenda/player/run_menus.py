"""The menus over a run: a level's card, the pause menu, and the end of a level."""

from functools import partial

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.game.run import Leave
from ofrenda.i18n import tr, trn
from ofrenda.player.bug_reports import BugReports
from ofrenda.player.menu import Callback, Menu, MenuItem, back_item, error_menu
from ofrenda.player.run_control import RunControl
from ofrenda.player.screen_stack import ScreenStack
from ofrenda.player.start_menus import StartMenus
from ofrenda.view.devices import HAND


class RunMenus:
    """Offers the ways on from a run that is about to begin, paused, won, lost or stopped by a damaged scene."""

    def __init__(self, stack: ScreenStack, control: RunControl, start: StartMenus, reports: BugReports) -> None:
        self._stack = stack
        self._control = control
        self._session = control.session
        self._start = start
        self._reports = reports

    def show_card(self) -> None:
        """What the level asks for. It waits meanwhile, but its music plays. A level with no goals has no card."""
        game = self._control.game
        run, presenter = game.run, game.presenter
        if game.level.outcome != "playing" or not (goals := presenter.goals()):
            return
        items = [MenuItem(tr("Continue") if run.frames[-1].ticks else tr("Start playing"), self._control.resume)]
        if run.is_visiting:
            items.append(self._give_up_item())
        back = items[-1].on_choose if run.is_visiting else self.show_pause
        text = "\n".join([presenter.terms(), trn("Your goal:", "Your goals:", len(goals))]).strip()
        self._stack.open_menu(Menu(excerpt(run.node.display_title, 80), text, items, back, goals=goals))
        presenter.sounds.loop(presenter.music)

    def show_pause(self, text: str = "") -> None:
        run, resume = self._control.game.run, self._control.resume
        save = partial(self._save, then=partial(self.show_pause, tr("The game is saved.")))
        items = [MenuItem(tr("Continue"), resume), MenuItem(tr("Save"), save)]
        if not self._session.is_whole and self._session.saves.files():
            items.append(MenuItem(tr("Load the saved game"), self._start.load_latest))
        if not run.node.is_hub:
            items.append(self._start_again_item())
        if run.is_visiting:
            items.append(self._give_up_item())
        else:
            items += self._start.levels_items()
        items.append(self._start.settings_item())
        if HAND.device == "touch":  # which has no F2
            items.append(MenuItem(tr("Mark this moment"), partial(self._reports.ask_note, self.show_pause)))
        items += [self._reports.item(self.show_pause), self._quit_item()]
        self._stack.open_menu(Menu(tr("Paused"), text, items, resume))

    def show_end(self) -> None:
        game = self._control.game
        level, presenter = game.level, game.presenter
        offers = [
            MenuItem(each.text, partial(self._control.send, each.action), each.value) for each in presenter.offers()
        ]
        goals = presenter.goals() if level.outcome == "lost" else []
        if level.outcome == "lost":
            heading = tr("Play on?") if offers else tr("Not this time")
            text = "\n".join([level.loss_message, tr("Still to go:") if goals else presenter.summary()])
            items = [*offers, self._retry_item(tr("Try again")), *self._onward_items()]
        else:
            heading, text = tr("You won!"), excerpt(level.win_message, 400) or presenter.summary()
            items = [*self._onward_items(), self._play_again_item()]
        if not game.run.is_visiting:
            items += [*self._start.levels_items(), self._quit_item()]
        items.append(self._reports.item(self.show_end, is_link=True))
        holds_back = presenter.is_hectic or bool(offers)  # or a stray click would spend a booster
        menu = Menu(heading, text, items, None, stars=presenter.stars(), goals=goals, holds_back=holds_back)
        self._stack.open_menu(menu)

    def show_failure(self, error: OfrendaError) -> None:
        self._stack.open_menu(error_menu(tr("This level is damaged"), error, back_item(self.show_pause)))

    def _save(self, then: Callback) -> None:
        try:
            self._control.save()
        except OfrendaError as error:
            self._stack.open_menu(error_menu(tr("The game was not saved"), error, back_item(self.show_pause)))
        else:
            then()

    def _onward_items(self) -> list[MenuItem]:
        """The way on from a level that has ended, if there is one."""
        game = self._control.game
        is_won = game.level.outcome == "won"
        if game.run.is_visiting:
            return [self._leave_item(tr("Continue")) if is_won else self._give_up_item()]
        if is_won and (following := self._session.level_after(game.run.scene)):
            return [MenuItem(tr("Next level"), partial(self._start.play, following))]
        return []

    def _start_again_item(self) -> MenuItem:
        """A board is soon played again. In a world the party's finds are at stake, so it asks first."""
        again = self._retry_item(tr("Start again"))
        if not self._control.game.level.party_state():
            return again
        return MenuItem(tr("Start again"), partial(self._confirm_start_again, again))

    def _confirm_start_again(self, again: MenuItem) -> None:
        text = tr("All that you have won and found since you came into this world will be lost.")
        items = [back_item(self.show_pause), again]
        self._stack.open_menu(Menu(tr("Start this world again?"), text, items, self.show_pause))

    def _play_again_item(self) -> MenuItem:
        """At the end of a journey, a retry would only repeat its last few steps."""
        run = self._control.game.run
        if self._session.is_whole and run.memories and not run.is_visiting:
            return MenuItem(tr("Play again"), partial(self._start.confirm_new_game, self.show_end))
        return self._retry_item(tr("Play again"))

    def _retry_item(self, text: str) -> MenuItem:
        return MenuItem(text, partial(self._control.send, self._session.retry(self._control.game.run)))

    def _give_up_item(self) -> MenuItem:
        """Ends a visit that is not won."""
        run = self._control.game.run
        if run.frames[-2].node.is_hub:
            return self._leave_item(tr("Back to the map"))
        return self._leave_item(tr("Leave the map") if run.node.is_hub else tr("Leave this level"))

    def _leave_item(self, text: str) -> MenuItem:
        return MenuItem(text, partial(self._control.send, Leave()))

    def _quit_item(self) -> MenuItem:
        if not self._session.is_whole:
            return MenuItem(tr("Quit"), self._stack.window.close)
        return MenuItem(tr("Save and go to the title"), partial(self._save, then=self._start.show_title))
