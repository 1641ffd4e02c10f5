"""Where a run through several levels first went wrong, when no hash can tell.

Only its inputs say what was meant to happen. So it looks for the first level that is lost or left unwon for good, or
that is given an input meant for a level of another kind.
"""

from typing import NamedTuple

from ofrenda.game.run import Leave, Retried, Returned, Run
from ofrenda.i18n import N_, tr
from ofrenda.replay.data import ReplayData
from ofrenda.replay.sentences import describe_tick, level_name
from ofrenda.replay.steps import Steps
from ofrenda.rules.actions import Action, Release
from ofrenda.rules.events import Lost, Won
from ofrenda.rules.level import LevelNode

_LOST = N_("It is lost at {moment}.")
_LEFT_UNWON = N_("It is left without a win at {moment}.")
_STRAY_INPUT = N_("It is still in play at {moment}, where `{action}` is meant for another level.")


class Setback(NamedTuple):
    """The first sign that a run does not go as its inputs meant."""

    tick: int
    level: LevelNode
    text: str
    action: Action | None = None

    def describe(self) -> str:
        moment = describe_tick(self.tick)
        opening = tr("The first level that seems to play differently is {level}.", level=level_name(self.level))
        return f"{opening} {tr(self.text, moment=moment, action=self.action)}"


def find_setback(replay_data: ReplayData, run: Run, ticks: range) -> Steps[Setback | None]:
    """Plays `run` from its start. Only what happens within `ticks` counts."""
    unresolved: dict[LevelNode, Setback] = {}  # until a retry or a win makes up for each
    won: set[LevelNode] = set()
    for tick in range(ticks.stop):
        inputs, level = replay_data.input_log.inputs.get(tick, ()), run.node
        if tick in ticks and (stray := next((each for each in inputs if _is_stray(each, run)), None)):
            unresolved.setdefault(level, Setback(tick, level, _STRAY_INPUT, stray))
            break
        for event in run.tick(inputs):
            if isinstance(event, Won | Retried) and level is run.node:
                unresolved.pop(level, None)
                if isinstance(event, Won):
                    won.add(level)
            elif tick in ticks and level not in won and isinstance(event, Lost):
                unresolved.setdefault(level, Setback(tick, level, _LOST))
            elif tick in ticks and level not in won and isinstance(event, Returned) and not event.won:
                unresolved.setdefault(level, Setback(tick, level, _LEFT_UNWON))
        yield
    return min(unresolved.values(), key=lambda each: each.tick, default=None)


def _is_stray(action: Action, run: Run) -> bool:
    """A button may well be let go after the level in which it was pressed."""
    if isinstance(action, Leave):
        return not run.is_visiting
    return not isinstance(action, (Release, *Run.actions, *run.node.actions))
