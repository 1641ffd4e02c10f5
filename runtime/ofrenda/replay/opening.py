"""Opening a replay: finding the project that it plays in, and refusing what it cannot mean."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt, refuse_errors
from ofrenda.game.input_log import ActionTypes, InputLog, action_types
from ofrenda.game.opening import find_enclosing_project, find_scene, links_to_other_scenes, open_path
from ofrenda.game.run import Run, load_level_cached
from ofrenda.i18n import tr
from ofrenda.replay.assertion_language import vocabulary_at, widest_vocabulary
from ofrenda.replay.borrowed_art import CopyWithArt
from ofrenda.replay.data import ReplayData, ReplayRecord, read_replay_file
from ofrenda.replay.expectations import observable_state
from ofrenda.replay.project_copy import ProjectCopy, with_file_tracking
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.properties import BadValue
from ofrenda.scene.record import locate
from ofrenda.scene.references import suggestion
from ofrenda.scene.storage import read_bytes


class CurrentProject(NamedTuple):
    """The project to play against wherever the replay lies, and its folder."""

    project: Project
    root: Path


class ReplayFile:
    """A replay's file, opened against the project that it is to be played in.

    Raises `OfrendaError` if the file, or the scene that it names, cannot be used.
    """

    def __init__(self, path: Path, *, recorded: bool = False, current: CurrentProject | None = None) -> None:
        self.path = path
        source, self.is_cut_off = read_replay_file(read_bytes(path), str(path))
        self.source = source
        self.expect: dict[str, Any] = source.data.pop("expect", {})
        if not isinstance(self.expect, dict):
            raise source.error(("expect",), tr("`expect` must be a table: `[expect]`."))
        self.record = record = ReplayRecord.from_file(source)
        self.copy = ProjectCopy(record.copy, source) if record.copy else None
        self.warnings: list[Diagnostic] = []
        self.is_against_copy = False
        self.lacks_art = False
        project, scene = (
            self._find_handwritten_scene(current) if record.scene else self._find_recorded_scene(recorded, current)
        )
        self._untracked_project = project
        self.project = with_file_tracking(project)
        self.leads_elsewhere = links_to_other_scenes(load_level_cached(self.project, scene), self.project)
        """Whether its first scene leads to others."""
        self._may_leave = bool(record.start or record.save) or self.leads_elsewhere
        self.replay_data = self._read_replay_data(scene)
        first_run = self.replay_data.start(self.project)
        self._check_expectations(first_run)
        self._check_assertion_words(first_run)
        self.warnings += [locate(diagnostic, source, ()) for diagnostic in record.diagnostics(project, "")]
        self.warnings += self._truncation_warnings()

    @property
    def length(self) -> int:
        return self.replay_data.length

    def _find_handwritten_scene(self, current: CurrentProject | None) -> tuple[Project, str]:
        scene = Path(os.path.normpath(self.path.parent / self.record.scene.replace("\\", "/")))
        if not os.path.exists(scene):  # noqa: PTH110 - Path.exists raises on an overlong name
            raise self._missing_file_error("scene", self.record.scene)
        target = open_path(scene)
        first = target.first_scene()
        if current and os.path.realpath(target.project.files.label(first)) == os.path.realpath(current.root / first):
            return current.project, first
        return target.project, first

    def _find_recorded_scene(self, recorded: bool, current: CurrentProject | None) -> tuple[Project, str]:
        record = self.record
        if not record.start and "type" in record.unknown:
            raise self.source.error(("type",), tr("This is a scene, not a replay. `ofrenda play` plays it."))
        if not record.start:
            raise self.source.error(("scene",), tr("The replay names no `scene`."))
        if recorded:
            project = self._play_against_copy(self._art_source(current))
        else:
            project = current.project if current else find_enclosing_project(self.path)
            if project and self._is_of_another_game(project):
                message = tr("The replay is of another game, so it plays against its own copy.")
                self.warnings.append(self.source.problem(("game",), message, "warning"))
                project = None
            project = project or self._play_against_copy(None)
        if project and (scene := find_scene(project, record.start, record.start_id)):
            return project, scene
        raise self._missing_file_error("start", record.start)

    def _is_of_another_game(self, project: Project) -> bool:
        return bool(self.copy and self.record.game) and project.settings.id != self.record.game

    def _art_source(self, current: CurrentProject | None) -> Project | None:
        with suppress(OfrendaError):  # the copy plays even if today's project is broken
            if current and not self._is_of_another_game(current.project):
                return current.project
        return None

    def _play_against_copy(self, art_source: Project | None) -> Project | None:
        if not self.copy:
            return None
        self.is_against_copy = True
        self.lacks_art = self.copy.has_placeholders and art_source is None
        return self._copied_project(self.record.start, art_source)

    def _copied_project(self, start: str, today: Project | None) -> Project:
        assert self.copy
        lone_scene = None if PROJECT_FILE in self.copy.texts else start
        return Project(CopyWithArt(self.copy, today) if today else self.copy, lone_scene)

    def _missing_file_error(self, key: str, name: str) -> OfrendaError:
        message = tr("`{file}` is missing. Put it back, or change `{key}`.", file=excerpt(name, 120), key=key)
        return self.source.error((key,), message)

    def _read_replay_data(self, scene: str) -> ReplayData:
        record = self.record
        try:
            input_log = InputLog.parse(record.inputs, self._action_types(scene))
        except BadValue as bad:
            raise self.source.error(("inputs",), bad.message, bad.row) from None
        ticks = record.ticks if "ticks" in record.values else None
        if self.is_cut_off:
            ticks = input_log.span if ticks is None else min(ticks, input_log.span)
        return ReplayData(scene, record.seed, input_log, ticks, record.party, record.save.strip(), str(self.path))

    def _action_types(self, scene: str) -> ActionTypes:
        """A run that cannot leave its scene takes only that kind's actions."""
        node = load_level_cached(self.project, scene)
        return action_types(None if self._may_leave else [type(node)])

    def _check_expectations(self, run: Run) -> None:
        """A misspelt expectation would otherwise pass."""
        for key in self.record.unknown:
            if hint := suggestion(key, ["expect"]):
                raise self.source.error((key,), tr("`expect` must be a table: `[expect]`.") + hint)
        if self._may_leave:  # it may end in a level of another kind
            return
        known = observable_state(run, 0)
        for key in self.expect:
            if key not in known:
                message = tr("`{key}` is not part of this level's state.", key=excerpt(key))
                raise self.source.error(("expect", key), message + suggestion(key, known))

    def _check_assertion_words(self, run: Run) -> None:
        vocabulary = widest_vocabulary(run) if self._may_leave else vocabulary_at(run)
        refuse_errors(
            self.source.problem(("inputs",), error.describe("expect", each.condition), row=each.row)
            for each in self.replay_data.input_log.assertions
            if (error := vocabulary.check(each.condition, self.project))
        )

    def _truncation_warnings(self) -> Iterator[Diagnostic]:
        if self.is_cut_off:
            message = tr("The replay is cut off; it plays as far as tick {tick}.", tick=self.length)
            yield Diagnostic.in_file(self.source.label, message, self.source.text.count("\n"), severity="warning")
        if unplayed := [tick for tick in self.replay_data.input_log.inputs if tick >= self.length]:
            message = tr("The inputs from tick {tick} on were not played, because `ticks` is lower.", tick=unplayed[0])
            yield self.source.problem(("ticks",), message, "warning")

    def recorded_run(self) -> tuple[Project, ReplayData] | None:
        """The recording's own copy of the project and its data, unless the replay is played against that already."""
        if self.copy is None or self.is_against_copy:
            return None
        start = self.record.start or self.replay_data.scene
        return self._copied_project(start, self._untracked_project), replace(self.replay_data, scene=start)
