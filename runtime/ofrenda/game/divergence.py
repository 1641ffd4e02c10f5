"""Where a run today parts from the run that was recorded."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field

from ofrenda.game.differences import Difference, state_differences
from ofrenda.game.run import Run
from ofrenda.game.tape import Tape
from ofrenda.i18n import tr, trn
from ofrenda.problems import OfrendaError, Problem
from ofrenda.rules.actions import is_move
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project

_SHOWN = 4


@dataclass
class Divergence:
    tick: int
    """After this many ticks the states differ."""
    since: int | None = None
    """If the recorded run cannot be made again: the last tick at which a hash agreed."""
    differences: list[Difference] = field(default_factory=list)
    first_event: int | None = None
    """The first tick in which something else happened."""
    edits: list[Problem] = field(default_factory=list)

    def in_words(self, tape: Tape) -> list[str]:
        if self.since is not None:
            text = tr("The run differs from the recording between ticks {a} and {b}.", a=self.since, b=self.tick)
        elif self.tick:
            text = tr("The run first differs at {moment}.", moment=moment(tape, self.tick - 1))
        else:
            text = tr("The level differs from the start.")
        lines = [text, *map(str, self.differences[:_SHOWN])]
        if (more := len(self.differences) - _SHOWN) > 0:
            lines.append(trn("…and {n} more difference.", "…and {n} more differences.", more))
        if self.first_event not in (None, self.tick - 1):
            lines.append(tr("Play first goes another way at {moment}.", moment=moment(tape, self.first_event or 0)))
        return lines


def moment(tape: Tape, tick: int) -> str:
    """A tick, with the move that was made in it."""
    moves = [(at, action) for at, actions in tape.script.inputs.items() for action in actions if is_move(action)]
    for number, (at, action) in enumerate(moves, 1):
        if at == tick:
            return tr("tick {tick}, move {number}: `{move}`", tick=tick, number=number, move=action)
    return tr("tick {tick}", tick=tick)


def find_divergence(tape: Tape, then: Run | None, now: Project, wrong: int) -> Generator[None, None, Divergence]:
    """The hash at tick `wrong` is the first that `now` misses. The run `then`, in step with it, shows exactly where."""
    agreed = max((tick for tick in tape.script.hashes if tick < wrong), default=0)
    vague = Divergence(wrong, agreed if wrong else None)
    if then is None:
        return vague
    today, found = tape.start(now), None
    first_event = None
    for tick in range(tape.length + 1):
        if found is None and tick >= agreed and then.hash() != today.hash():
            found = Divergence(tick, None, state_differences(then.whole_state(), today.whole_state()))
        if tick == wrong and then.hash() != tape.script.hashes[wrong]:
            return vague
        if tick == tape.length or (tick >= wrong and first_event is not None):
            break
        inputs = tape.script.inputs.get(tick, ())
        try:
            if _told(then.tick(inputs)) != _told(today.tick(inputs)) and first_event is None:
                first_event = tick
        except OfrendaError:  # the copy lacks a scene that the recording never reached
            break
        yield
    if found is None:
        return vague
    found.first_event = first_event
    return found


def _told(events: Sequence[Event]) -> list[object]:
    """Without the paths of scenes, which may have been moved."""
    return [event.to_json(0) | {"scene": ""} for event in events]
