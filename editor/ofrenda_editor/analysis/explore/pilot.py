"""What a kind of level brings to exploring: the bot that plays it as part of a whole game."""

from collections.abc import Callable

from ofrenda.game.run import Leave, Retry
from ofrenda.i18n import tr, trn
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda_editor.analysis.explore.findings import Finding, LevelLostError
from ofrenda_editor.analysis.explore.playthrough import Playthrough
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.analysis.playtest.job import simulator_for
from ofrenda_editor.analysis.playtest.simulator import PlaytestOptions, SeededRun
from ofrenda_editor.editor_kind import EDITOR_KINDS

READING_TICKS = TICKS_PER_SECOND
"""How long a line or a result stays on the screen, for whoever watches the replay."""

_ATTEMPTS = 60


class Pilot:
    """Plays the level that has just begun. This one lets the best bot of the kind's `Simulator` play."""

    def __init__(self, play: Playthrough) -> None:
        self.play = play

    @property
    def has_won(self) -> bool:
        return self.play.run.level.outcome == "won"

    def finish(self) -> None:
        """Play until the level is won, or has led to one of another kind. Else it raises `StuckError`."""
        play, node = self.play, self.play.run.node
        if not (kind := simulator_for(type(node))):
            raise LevelLostError(node, tr("No bot plays {place}: its kind of level has none.", place=place_of(node)))
        bot = "expert" if "expert" in kind.bots else [*kind.bots][-1]
        simulator = kind(node, play.run.project, PlaytestOptions(bot, *kind.move_limits(node)))
        for attempt in range(_ATTEMPTS):
            start = play.now()
            play.perform(simulator.inputs(SeededRun(0, play.run.frames[-1].seed)))
            if self.has_won:
                return
            if attempt < _ATTEMPTS - 1:  # only the last defeat is worth watching
                play.rewind(start)
                play.tick(Retry())
        words = trn(
            "The bot does not win {place} in {n} attempt.",
            "The bot does not win {place} in {n} attempts.",
            _ATTEMPTS,
            place=place_of(node),
        )
        raise LevelLostError(node, f"{words} {play.run.level.loss_message}".strip())

    def try_locks(self) -> Finding | None:
        """Play so as to be refused by whatever is locked. The finding asserts each refusal; None if there is none."""
        return None

    def watch(self) -> Callable[[], None]:
        """The monkey calls this before each tick, and what it gives after. That reports what no input should do."""
        return lambda: None


def pilot_for(play: Playthrough) -> Pilot:
    """That of the level in play."""
    kind = EDITOR_KINDS.for_class(type(play.run.node))
    pilot: type[Pilot] = kind.pilot.load() if kind and kind.pilot else Pilot
    return pilot(play)


def win(play: Playthrough) -> None:
    """Win the level in play, and those to which it leads."""
    while not (pilot := pilot_for(play)).has_won:
        pilot.finish()


def win_visit(play: Playthrough) -> None:
    """Win the level that another has opened, and go back to that one."""
    win(play)
    play.wait(READING_TICKS)
    play.tick(Leave())
