"""What the panel shows: a run, with its verdict, and the recorded run if the two diverge."""

from dataclasses import dataclass, field
from pathlib import Path

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.replay.checking import CurrentProject, Replay, ReplayResult, crash_problems
from ofrenda.replay.data import ReplayData
from ofrenda.replay.divergence import Divergence
from ofrenda.replay.playback import Playback
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.steps import Steps
from ofrenda.scene.project import Project


@dataclass
class ReplaySession:
    """An open replay: today's run (`now`), its result, and the recorded run (`then`) if the two diverge.

    `now` can be watched at once. All else waits for `index_steps`.
    """

    title: str
    now: Playback
    replay: Replay | None = None
    problems: list[Diagnostic] = field(default_factory=list)
    then: Playback | None = None
    result: ReplayResult | None = None
    is_complete: bool = False

    @classmethod
    def of_run(cls, project: Project, replay_data: ReplayData, title: str) -> "ReplaySession":
        return cls(title, Playback(with_file_tracking(project), replay_data))

    @classmethod
    def of_file(cls, file: Path, current: CurrentProject | None, *, recorded: bool = False) -> "ReplaySession":
        """A recording that today's files cannot play is still worth watching, so it falls back on its copy."""
        problems: list[Diagnostic] = []
        try:
            replay = Replay(file, recorded=recorded, current=current)
        except OfrendaError as error:
            try:
                replay, problems = Replay(file, recorded=True, current=current), list(error.problems)
            except OfrendaError:
                raise error from None
        return cls(file.name, Playback(replay.project, replay.replay_data), replay, problems)

    def index_steps(self) -> Steps[None]:
        """Plays the run through, and checks it."""
        now, replay = self.now, self.replay
        yield from now.load_steps()
        if now.failure:
            self.problems += self._failure_problems(now.failure)
        elif replay:
            result = yield from replay.verify_steps(now.recorder.run, now.length, [], now.hashes, now.checker)
            if result.divergence and result.divergence.is_reproduced and (recording := replay.recorded_run()):
                then = Playback(with_file_tracking(recording[0]), recording[1])
                yield from then.load_steps()
                self.then = then
            self.result = result
            self.problems += result.problems
        self.is_complete = True

    def _failure_problems(self, failure: Exception) -> list[Diagnostic]:
        replay = self.replay
        causes = crash_problems(failure, self.now.length, str(replay.path) if replay else self.title)
        return [*causes, *replay.assertion_failures(self.now.checker.results), *replay.warnings] if replay else causes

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

    @property
    def first_failed_tick(self) -> int | None:
        """Of an assertion, or else of a setback."""
        setback = self.result.setback.tick if self.result and self.result.setback else None
        return next((each.assertion.tick for each in self.now.checker.results if not each.holds), setback)
