"""What the panel shows: a run played through, with its verdict, and the recorded run if the two part."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ofrenda.game.divergence import Divergence
from ofrenda.game.playback import Playback
from ofrenda.game.project_copy import noting
from ofrenda.game.replay import Replay, ReplayResult, Steps, Today
from ofrenda.game.tape import Tape
from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError, Problem
from ofrenda.scene.project import Project


@dataclass
class Showing:
    title: str
    now: Playback
    then: Playback | None = None
    replay: Replay | None = None
    result: ReplayResult | None = None
    problems: list[Problem] = field(default_factory=list)

    @property
    def divergence(self) -> Divergence | None:
        return self.result.divergence if self.result else None

    @property
    def turning_point(self) -> int | None:
        """The tick to look at first: the one in which play goes another way."""
        if not (parted := self.divergence):
            return None
        return max(0, parted.tick - 1) if parted.tick or parted.first_event is None else parted.first_event


def load_run(project: Project, tape: Tape, title: str) -> Steps[Showing]:
    now = Playback(noting(project), tape)
    yield from now.loading()
    return Showing(title, now, problems=_failure(now, title))


def load_file(file: Path, today: Today | None, recorded: bool, sized: Callable[[int], None]) -> Steps[Showing]:
    """A recording that today's files cannot play is still worth watching, so it falls back on its copy."""
    problems: list[Problem] = []
    try:
        replay = Replay(file, recorded=recorded, today=today)
    except OfrendaError as error:
        replay, problems = Replay(file, recorded=True), list(error.problems)
    sized(replay.length)
    now = Playback(replay.project, replay.tape)
    yield from now.loading()
    if now.failure:
        return Showing(file.name, now, None, replay, None, [*problems, *_failure(now, file), *replay.warnings])
    result = yield from replay.judging(now.recorder.run, now.length, [], now.hashes)
    showing = Showing(file.name, now, None, replay, result, problems + result.problems)
    if result.divergence and result.divergence.is_reproduced and (recording := replay.recorded_tape()):
        showing.then = Playback(noting(recording[0]), recording[1])
        yield from showing.then.loading()
    return showing


def _failure(playback: Playback, label: object) -> list[Problem]:
    failure = playback.failure
    if failure is None:
        return []
    if isinstance(failure, OfrendaError):
        return list(failure.problems)
    message = tr("The game crashes at tick {tick}: {cause}", tick=playback.length, cause=repr(failure))
    return [Problem(str(label), message)]
