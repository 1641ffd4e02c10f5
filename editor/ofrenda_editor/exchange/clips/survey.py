"""One pass through a replay, in flat memory, to learn what can be cut from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from ofrenda.diagnostics import Diagnostic
from ofrenda.faults import describe_crash
from ofrenda.game.run import Run
from ofrenda.i18n import tr
from ofrenda.replay.assertion_language import EventCounts
from ofrenda.replay.assertions import AssertionChecker
from ofrenda.replay.data import ReplayData
from ofrenda.replay.steps import Steps
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.clips.stretch import Stretch, Visit, list_visits
from ofrenda_editor.progress import Progress

_KEYFRAMES = 48


@dataclass
class Cursor:
    """A run at some tick of a replay."""

    data: ReplayData
    run: Run
    ticks: int = 0
    seen: EventCounts = field(default_factory=EventCounts)

    def step(self) -> list[Event]:
        events = self.run.tick(self.data.input_log.inputs.get(self.ticks, ()))
        self.ticks += 1
        self.seen.add(events)
        return events

    def copy(self) -> Self:
        return type(self)(self.data, self.run.copy(), self.ticks, self.seen.copy())


class ReplaySurvey:
    """A replay's length, its levels and its crash, with a fixed number of keyframes. `survey_steps` fills it in."""

    def __init__(self, project: Project, data: ReplayData) -> None:
        self.project = project
        self.data = data
        self.played = 0
        """How many ticks come to their end."""
        self.crash: Exception | None = None
        """What the tick after those raises."""
        self.first_mismatch: int | None = None
        """The tick of the first hash that is not as it was recorded."""
        self.first_failed_assertion: int | None = None
        """Its tick."""
        self.visits: list[Visit] = []
        self.keyframes: list[Cursor] = []

    @property
    def whole(self) -> Stretch:
        """It includes a tick that crashes."""
        return Stretch(0, self.played + (self.crash is not None))

    def warnings(self, stretch: Stretch) -> Iterator[Diagnostic]:
        """Whether the run has parted from its recording by the end of the stretch, and whether it crashes there."""
        if self.first_mismatch is not None and self.first_mismatch <= stretch.end:
            message = tr(
                "By tick {tick} it no longer plays as recorded, so this is what happens today. "
                "For what happened then, play it against its recorded copy."
            )
            yield self.warning(message.format(tick=self.first_mismatch))
        if self.crash and stretch.end > self.played:
            yield self.warning(describe_crash(self.crash, self.played))

    def warning(self, message: str) -> Diagnostic:
        return Diagnostic.in_file(self.data.label, message, severity="warning")

    def seek_steps(self, ticks: int) -> Steps[Cursor]:
        """A run of its own, after that many ticks."""
        cursor = next(each for each in reversed(self.keyframes) if each.ticks <= ticks).copy()
        while cursor.ticks < min(ticks, self.played):
            cursor.step()
            yield
        return cursor


def survey_steps(project: Project, data: ReplayData, on_progress: Progress) -> Steps[ReplaySurvey]:
    survey, cursor, length = ReplaySurvey(project, data), Cursor(data, data.start(project)), data.length
    scenes, interval, activity = [(0, cursor.run.scene)], length // _KEYFRAMES + 1, tr("Playing it through")
    survey.keyframes.append(cursor.copy())
    checker = AssertionChecker(data.input_log.assertions)
    checker.follow(cursor.run, 0)
    for _ in data.ticks_to_play(cursor.run):
        try:
            events = cursor.step()
        except Exception as error:  # it may be the very crash that the replay was kept for
            survey.crash = error
            break
        checker.follow(cursor.run, cursor.ticks, events)
        if events and cursor.run.scene != scenes[-1][1]:
            scenes.append((cursor.ticks, cursor.run.scene))
        recorded = data.input_log.hashes.get(cursor.ticks)
        if recorded and survey.first_mismatch is None and recorded != cursor.run.hash():
            survey.first_mismatch = cursor.ticks
        if cursor.ticks % interval == 0 and cursor.ticks <= length:
            survey.keyframes.append(cursor.copy())
            on_progress(activity, cursor.ticks / length)
        yield
    survey.played = cursor.ticks
    survey.first_failed_assertion = next((each.assertion.tick for each in checker.results if not each.holds), None)
    survey.visits = list_visits(project, data, scenes, survey.whole.end)
    return survey
