"""`trim` as a whole: cutting a stretch out, shrinking it if that is wanted, and writing it."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import tr, trn
from ofrenda.replay.assertions import check_assertion
from ofrenda.replay.checking import Replay
from ofrenda.replay.steps import Steps
from ofrenda.rules.level import format_ticks
from ofrenda.scene.file_names import require_portable_name
from ofrenda_editor.exchange.clips.cutting import Cut, cut_steps, record_steps
from ofrenda_editor.exchange.clips.failures import Failure, first_failure_steps
from ofrenda_editor.exchange.clips.log_edits import count_inputs
from ofrenda_editor.exchange.clips.shrinking import Shrinker
from ofrenda_editor.exchange.clips.stretch import Stretch
from ofrenda_editor.exchange.clips.survey import ReplaySurvey
from ofrenda_editor.progress import Progress


@dataclass
class Trimmed:
    """A replay that has been cut out and is ready to be written."""

    cut: Cut
    contents: bytes = b""
    failure: Failure | None = None
    """What it still shows, if it was shrunk."""
    warnings: list[Diagnostic] = field(default_factory=list)

    @property
    def summary(self) -> str:
        data = self.cut.data
        ticks = trn("{n} tick", "{n} ticks", data.length)
        return f"{format_ticks(data.length)}, {ticks}, {trn('{n} input', '{n} inputs', count_inputs(data))}"


def require_replay_name(file: Path) -> None:
    if not file.name.lower().endswith(REPLAY_SUFFIX):
        raise OfrendaError.at(file, tr("A replay's name must end in {suffix}.", suffix=REPLAY_SUFFIX))
    require_portable_name(file)


def trim_steps(
    survey: ReplaySurvey, stretch: Stretch, replay: Replay | None, on_progress: Progress, *, shrink: bool = False
) -> Steps[Trimmed]:
    """`replay` is the file that the run came from, if there is one."""
    label = survey.data.label
    if not stretch.length:
        raise OfrendaError.at(label, tr("The stretch is empty: it begins and ends at tick {tick}.", tick=stretch.end))
    cut = yield from cut_steps(survey, stretch, replay.expect if replay else {}, on_progress)
    trimmed = (yield from _shrink_steps(survey, cut, on_progress)) if shrink else Trimmed(cut)
    if cut.stretch != stretch:
        message = tr("The level cannot be taken up from a saved game there, so the cut begins at tick {tick}.")
        trimmed.warnings.append(survey.warning(message.format(tick=cut.stretch.start)))
    trimmed.warnings += survey.warnings(stretch)
    extra_keys = replay.record.unknown if replay else {}
    trimmed.contents = yield from record_steps(survey.project, trimmed.cut, extra_keys, on_progress)
    return trimmed


def _shrink_steps(survey: ReplaySurvey, cut: Cut, on_progress: Progress) -> Steps[Trimmed]:
    on_progress(tr("Looking for what fails"), 0)
    failure = yield from first_failure_steps(cut.data.start(survey.project), cut)
    if failure is None:
        message = tr(
            "Nothing fails in this stretch, so there is nothing to shrink towards. Add an assertion that the bug "
            "breaks, such as `{example}`, or cut it without shrinking.",
            example=f"{cut.stretch.end} expect not saw(lost)",
        )
        raise OfrendaError.at(survey.data.label, message)
    shrinker = Shrinker(survey.project, cut, failure)
    if (start := (yield from _latest_start(survey, cut.stretch.start, failure))) > cut.stretch.start:
        later = yield from cut_steps(survey, Stretch(start, cut.stretch.start + failure.ticks), {}, on_progress)
        later = replace(later, expect=shrinker.cut.expect)
        if (again := (yield from first_failure_steps(later.data.start(survey.project), later))) and again == failure:
            shrinker = Shrinker(survey.project, later, again)
    yield from shrinker.steps(on_progress)
    trimmed = Trimmed(shrinker.cut, failure=shrinker.failure)
    if shrinker.is_spent:
        message = tr("Shrinking stopped at its limit. Shrink the result again, or begin with a shorter stretch.")
        trimmed.warnings.append(survey.warning(message))
    if not count_inputs(shrinker.cut.data):
        message = tr(
            "It fails with no input at all. To keep the steps that matter, assert before it that they happen, "
            "as in `expect saw(chest_locked)`."
        )
        trimmed.warnings.append(survey.warning(message))
    return trimmed


def _latest_start(survey: ReplaySurvey, start: int, failure: Failure) -> Steps[int]:
    """The levels before the failure can go at once: all, or those before the last at whose start its assertion held."""
    entries = [start]
    entries += [visit.stretch.start for visit in survey.visits if start < visit.stretch.start < start + failure.ticks]
    if failure.assertion:
        # As it was typed, since a survey counts events from the start of the whole run.
        typed = next(each for each in survey.data.input_log.assertions if each.row == failure.assertion.row)
        for entry in reversed(entries):
            cursor = yield from survey.seek_steps(entry)
            if check_assertion(typed, cursor.run, cursor.seen, ()).holds:
                return entry
    return entries[-1]
