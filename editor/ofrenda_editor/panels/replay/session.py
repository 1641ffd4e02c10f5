"""What the panel shows: a run played through, with its verdict, and the recorded run if the two part."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import tr
from ofrenda.replay.checking import CurrentProject, Replay, ReplayResult, Steps
from ofrenda.replay.data import ReplayData
from ofrenda.replay.divergence import Divergence
from ofrenda.replay.playback import Playback
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.scene.project import Project


@dataclass
class ReplaySession:
    title: str
    now: Playback
    then: Playback | None = None
    replay: Replay | None = None
    result: ReplayResult | None = None
    problems: list[Diagnostic] = field(default_factory=list)

    @property
    def divergence(self) -> Divergence | None:
        return self.result.divergence if self.result else None

    @property
    def divergence_tick(self) -> int | None:
        """The tick to look at first: the one in which play goes another way."""
        if not (parted := self.divergence):
            return None
        return max(0, parted.tick - 1) if parted.tick or parted.first_event is None else parted.first_event


def load_run(project: Project, replay_data: ReplayData, title: str) -> Steps[ReplaySession]:
    now = Playback(with_file_tracking(project), replay_data)
    yield from now.load_steps()
    return ReplaySession(title, now, problems=_failure(now, title))


def load_file(
    file: Path, current: CurrentProject | None, recorded: bool, sized: Callable[[int], None]
) -> Steps[ReplaySession]:
    """A recording that today's files cannot play is still worth watching, so it falls back on its copy."""
    problems: list[Diagnostic] = []
    try:
        replay = Replay(file, recorded=recorded, current=current)
    except OfrendaError as error:
        replay, problems = Replay(file, recorded=True), list(error.problems)
    sized(replay.length)
    now = Playback(replay.project, replay.replay_data)
    yield from now.load_steps()
    if now.failure:
        return ReplaySession(file.name, now, None, replay, None, [*problems, *_failure(now, file), *replay.warnings])
    result = yield from replay.verify_steps(now.recorder.run, now.length, [], now.hashes)
    session = ReplaySession(file.name, now, None, replay, result, problems + result.problems)
    if result.divergence and result.divergence.is_reproduced and (recording := replay.recorded_run()):
        session.then = Playback(with_file_tracking(recording[0]), recording[1])
        yield from session.then.load_steps()
    return session


def _failure(playback: Playback, label: object) -> list[Diagnostic]:
    failure = playback.failure
    if failure is None:
        return []
    if isinstance(failure, OfrendaError):
        return list(failure.problems)
    message = tr("The game crashes at tick {tick}: {cause}", tick=playback.length, cause=repr(failure))
    return [Diagnostic.in_file(str(label), message)]
