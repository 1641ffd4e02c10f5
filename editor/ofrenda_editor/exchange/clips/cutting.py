"""Cutting a stretch out of a replay, as a recording that stands alone."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ofrenda.game.input_log import InputLog
from ofrenda.game.snapshot import serialize_run
from ofrenda.i18n import tr
from ofrenda.replay.assertion_language import SAW
from ofrenda.replay.data import ReplayData
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.recording import Recorder
from ofrenda.replay.steps import Steps
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.clips.stretch import Stretch
from ofrenda_editor.exchange.clips.survey import Cursor, ReplaySurvey
from ofrenda_editor.progress import Progress

_SIGHTING = re.compile(rf"\b{SAW}\s*\(\s*([^\s()]+)\s*\)")


@dataclass(frozen=True)
class Cut:
    """A stretch of a longer run, with its ticks counted from 0."""

    stretch: Stretch
    data: ReplayData
    expect: Mapping[str, Any] = field(default_factory=dict)


def cut_steps(survey: ReplaySurvey, stretch: Stretch, expect: Mapping[str, Any], on_progress: Progress) -> Steps[Cut]:
    """`expect` is the whole replay's, and goes with a stretch that reaches its end.

    The cut begins from a saved game. A plug-in's level may not save all that play depends on, so the cut is played
    beside the original, and begins earlier if they part: with its level, or else with the run.
    """
    entry = max(visit.stretch.start for visit in survey.visits if visit.stretch.start <= stretch.start)
    for start in sorted({stretch.start, entry, 0}, reverse=True):
        original = yield from survey.seek_steps(start)
        data = _data_from(original, stretch.end)
        if start == 0 or (yield from _plays_alike(survey.project, data, original, on_progress)):
            break
    kept = dict(expect) if stretch.end == survey.whole.end else {}
    if type(kept.get("ticks")) is int:
        kept["ticks"] -= start
    return Cut(Stretch(start, stretch.end), data, kept)


def _data_from(cursor: Cursor, end: int) -> ReplayData:
    start, whole = cursor.ticks, cursor.data.input_log.until(end)
    input_log = InputLog(
        inputs={tick - start: actions for tick, actions in whole.inputs.items() if tick >= start},
        notes=[(tick - start, text) for tick, text in whole.notes if tick >= start],
        comments=[(tick - start, text) for tick, text in whole.comments if tick >= start],
        assertions=[
            replace(each, tick=each.tick - start, condition=_with_earlier_sightings(each.condition, cursor.seen))
            for each in whole.assertions
            if each.tick >= start
        ],
    )
    data = replace(cursor.data, input_log=input_log, ticks=end - start)
    if start == 0:
        return data
    return replace(data, scene=cursor.run.scene, party={}, save=serialize_run(cursor.run, follows_edits=True))


def _with_earlier_sightings(condition: str, seen: Mapping[str, int]) -> str:
    """`saw` counts from the start of its replay, so what happened before the cut is added to it."""
    return _SIGHTING.sub(lambda call: f"({call[0]} + {seen[call[1]]})" if seen.get(call[1]) else call[0], condition)


def _plays_alike(project: Project, data: ReplayData, original: Cursor, on_progress: Progress) -> Steps[bool]:
    cut, activity = Cursor(data, data.start(project)), tr("Comparing the cut with the original")
    for tick in range(data.length):
        if tick % TICKS_PER_SECOND == 0:
            on_progress(activity, tick / data.length)
            if cut.run.hash() != original.run.hash():
                return False
        if (happened := _step(original)) != _step(cut):
            return False
        if isinstance(happened, type):
            return True
        yield
    return cut.run.hash() == original.run.hash()


def _step(cursor: Cursor) -> object:
    """The tick's events, or the class of what it raises."""
    try:
        return cursor.step()
    except Exception as error:
        return type(error)


def record_steps(project: Project, cut: Cut, extra_keys: Mapping[str, object], on_progress: Progress) -> Steps[bytes]:
    """The cut's file. It has new hashes, and a copy of only those files that it uses."""
    data, input_log, activity = cut.data, cut.data.input_log, tr("Recording the cut")
    recorder = Recorder(with_file_tracking(project), data)
    for tick in range(data.length):
        try:
            recorder.tick(input_log.inputs.get(tick, ()))
        except Exception:  # the recording ends with the tick that crashes
            break
        on_progress(activity, tick / data.length)
        yield
    recorder.input_log = replace(
        recorder.input_log, notes=input_log.notes, comments=input_log.comments, assertions=input_log.assertions
    )
    return recorder.to_bytes(cut.expect, extra_keys)
