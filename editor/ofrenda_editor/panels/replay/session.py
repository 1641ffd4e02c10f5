"""What the panel shows: a run played through, with its verdict, and the recorded run if the two diverge."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.faults import describe_fault
from ofrenda.i18n import tr
from ofrenda.replay.checking import CurrentProject, Replay, ReplayResult
from ofrenda.replay.data import ReplayData
from ofrenda.replay.divergence import Divergence
from ofrenda.replay.playback import Playback
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.steps import Steps
from ofrenda.scene.project import Project


@dataclass
class ReplaySession:
    """A loaded replay: today's run (`now`), its result, and the recorded run (`then`) if the two diverge."""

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
        if not (divergence := self.divergence):
            return None
        if divergence.tick == 0 and divergence.first_event is not None:
            return divergence.first_event
        return max(0, divergence.tick - 1)


def load_run(project: Project, replay_data: ReplayData, title: str) -> Steps[ReplaySession]:
    now = Playback(with_file_tracking(project), replay_data)
    yield from now.load_steps()
    return ReplaySession(title, now, problems=_failure_diagnostics(now, title))


def load_file(
    file: Path, current: CurrentProject | None, recorded: bool, on_length: Callable[[int], None]
) -> Steps[ReplaySession]:
    """A recording that today's files cannot play is still worth watching, so it falls back on its copy."""
    problems: list[Diagnostic] = []
    try:
        replay = Replay(file, recorded=recorded, current=current)
    except OfrendaError as error:
        replay, problems = Replay(file, recorded=True), list(error.problems)
    on_length(replay.length)
    now = Playback(replay.project, replay.replay_data)
    yield from now.load_steps()
    if now.failure:
        return ReplaySession(
            file.name, now, None, replay, None, [*problems, *_failure_diagnostics(now, file), *replay.warnings]
        )
    result = yield from replay.verify_steps(now.recorder.run, now.length, [], now.hashes, now.checker)
    session = ReplaySession(file.name, now, None, replay, result, problems + result.problems)
    if result.divergence and result.divergence.is_reproduced and (recording := replay.recorded_run()):
        session.then = Playback(with_file_tracking(recording[0]), recording[1])
        yield from session.then.load_steps()
    return session


def _failure_diagnostics(playback: Playback, label: object) -> list[Diagnostic]:
    failure = playback.failure
    if failure is None:
        return []
    if isinstance(failure, OfrendaError):
        return list(failure.problems)
    message = tr("The game crashes at tick {tick}: {cause}", tick=playback.length, cause=describe_fault(failure))
    return [Diagnostic.in_file(str(label), message)]
