"""A replay played through, for whoever watches what happens in it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.game.run import LevelFrame, Run
from ofrenda.i18n import tr
from ofrenda.replay.data import ReplayData
from ofrenda.replay.suite import replay_files
from ofrenda.rules.events import Event


class Tick(NamedTuple):
    """One tick that has just been played."""

    played: int
    """How many have been played."""
    frame: LevelFrame
    """The one that reported `events`."""
    events: list[Event]
    ended: LevelFrame | None
    """One that was left or begun again. One that only waits for a visit has not ended."""
    begun: LevelFrame | None


def ticks_of(data: ReplayData, run: Run) -> Iterator[Tick]:
    """`run` is at the start of `data`."""
    for tick in data.ticks_to_play(run):
        before, depth = run.frames[-1], len(run.frames)
        events = run.tick(data.input_log.inputs.get(tick, ()))
        after, count = run.frames[-1], tick + 1
        if after is before:
            yield Tick(count, before, events, None, None)
        elif len(run.frames) < depth:
            yield Tick(count, after, events, before, None)
        else:
            yield Tick(count, before, events, before if len(run.frames) == depth else None, after)


def replays_in(path: Path) -> list[Path]:
    """A replay, or those in a folder and below it. Raises `OfrendaError` if there are none."""
    files = replay_files(path)
    if files == [path] and not path.is_file():
        is_folder = path.is_dir()
        message = tr("The folder holds no {suffix} file.", suffix=REPLAY_SUFFIX)
        raise OfrendaError.at(path, message if is_folder else tr("There is no such file."))
    return files
