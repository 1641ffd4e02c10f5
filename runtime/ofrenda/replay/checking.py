"""Opening a replay, and checking it against its assertions, its hashes and its `[expect]`."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt, refuse_errors
from ofrenda.game.input_log import ActionTypes, InputLog, action_types
from ofrenda.game.opening import find_enclosing_project, find_scene, links_to_other_scenes, open_path
from ofrenda.game.run import Run, load_level_cached
from ofrenda.i18n import tr
from ofrenda.replay.assertion_language import vocabulary_at, widest_vocabulary
from ofrenda.replay.assertions import AssertionChecker, AssertionResult
from ofrenda.replay.data import ReplayData, ReplayRecord, read_replay_file
from ofrenda.replay.divergence import Divergence, find_by_hashes, find_by_lockstep
from ofrenda.replay.edits import edits_since
from ofrenda.replay.expectations import failed_expectations, observable_state
from ofrenda.replay.project_copy import ProjectCopy, with_file_tracking
from ofrenda.replay.steps import Steps, run_to_end
from ofrenda.rules.level import RULES_VERSION
from ofrenda.scene.project import Project
from ofrenda.scene.properties import BadValue
from ofrenda.scene.record import locate
from ofrenda.scene.references import suggestion
from ofrenda.scene.storage import read_bytes

_MAX_EDITS_SHOWN = 8


class CurrentProject(NamedTuple):
    """The project to play against wherever the replay lies, and its folder."""

    project: Project
    root: Path


@dataclass(frozen=True)
class ReplayResult:
    """What came of playing a replay and checking it."""

    final_run: Run
    ticks: int
    events: list[dict[str, object]]
    problems: list[Diagnostic]
    """Each mismatch as an error, and any warnings."""
    hashes: dict[int, str]
    """As they are now, at the ticks for which the replay has one."""
    divergence: Divergence | None
    assertions: list[AssertionResult]
    is_outdated: bool
    """Whether a hash or `[expect]` is missed. An update mends those, and never an assertion."""

    @property
    def ok(self) -> bool:
        return not any(problem.is_error for problem in self.problems)


class Replay:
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
        self.file = file = ReplayRecord.from_file(source)
        self.copy = ProjectCopy(file.copy, source) if file.copy else None
        self.warnings: list[Diagnostic] = []
        project, scene = (
            self._find_handwritten_scene(current) if file.scene else self._find_recorded_scene(recorded, current)
        )
        self.is_against_copy = project.files is self.copy
        self.project = with_file_tracking(project)
        self._may_leave = bool(file.start or file.save) or links_to_other_scenes(
            load_level_cached(self.project, scene), self.project
        )
        self.replay_data = self._read_replay_data(scene)
        first_run = self.replay_data.start(self.project)
        self._check_expectations(first_run)
        self._check_assertion_words(first_run)
        self.warnings += [locate(diagnostic, source, ()) for diagnostic in file.diagnostics(project, "")]
        self.warnings += self._truncation_warnings()

    @property
    def length(self) -> int:
        return self.replay_data.length

    def _find_handwritten_scene(self, current: CurrentProject | None) -> tuple[Project, str]:
        scene = Path(os.path.normpath(self.path.parent / self.file.scene.replace("\\", "/")))
        if not os.path.exists(scene):  # noqa: PTH110 - Path.exists raises on an overlong name
            raise self._missing_file_error("scene", self.file.scene)
        target = open_path(scene)
        first = target.first_scene()
        if current and os.path.realpath(target.project.files.label(first)) == os.path.realpath(current.root / first):
            return current.project, first
        return target.project, first

    def _find_recorded_scene(self, recorded: bool, current: CurrentProject | None) -> tuple[Project, str]:
        file = self.file
        if not file.start and "type" in file.unknown:
            raise self.source.error(("type",), tr("This is a scene, not a replay. `ofrenda play` plays it."))
        if not file.start:
            raise self.source.error(("scene",), tr("The replay names no `scene`."))
        if recorded:
            project = None
        elif current:
            project = current.project
        else:
            project = find_enclosing_project(self.path)
        if project and self.copy and project.settings.id != file.game and file.game:
            message = tr("The replay is of another game, so it plays against its own copy.")
            self.warnings.append(self.source.problem(("game",), message, "warning"))
            project = None
        if self.copy and not project:
            project = self.copy.project(file.start)
        if project and (scene := find_scene(project, file.start, file.start_id)):
            return project, scene
        raise self._missing_file_error("start", file.start)

    def _missing_file_error(self, key: str, name: str) -> OfrendaError:
        message = tr("`{file}` is missing. Put it back, or change `{key}`.", file=excerpt(name, 120), key=key)
        return self.source.error((key,), message)

    def _read_replay_data(self, scene: str) -> ReplayData:
        file = self.file
        try:
            input_log = InputLog.parse(file.inputs, self._action_types(scene))
        except BadValue as bad:
            raise self.source.error(("inputs",), bad.message, bad.row) from None
        ticks = file.ticks if "ticks" in file.values else None
        if self.is_cut_off:
            ticks = input_log.span if ticks is None else min(ticks, input_log.span)
        return ReplayData(scene, file.seed, input_log, ticks, file.party, file.save.strip(), str(self.path))

    def _action_types(self, scene: str) -> ActionTypes:
        """A run that cannot leave its scene takes only that kind's actions."""
        node = load_level_cached(self.project, scene)
        return action_types(None if self._may_leave else [type(node)])

    def _check_expectations(self, run: Run) -> None:
        """A misspelt expectation would otherwise pass."""
        for key in self.file.unknown:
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
        start = self.file.start or self.replay_data.scene
        return self.copy.project(start), replace(self.replay_data, scene=start)

    def run(self, on_progress: Callable[[int], None] = lambda ticks: None) -> ReplayResult:
        return run_to_end(self._check_steps(), on_progress)

    def _check_steps(self) -> Steps[ReplayResult]:
        replay_data = self.replay_data
        run = replay_data.start(self.project)
        inputs = replay_data.input_log.inputs
        recorded_hashes = replay_data.input_log.hashes
        length = replay_data.length
        events: list[dict[str, object]] = []
        hashes = {0: run.hash()} if 0 in recorded_hashes else {}
        checker = AssertionChecker(replay_data.input_log.assertions)
        checker.follow(run, 0)
        tick = 0
        while tick < length or replay_data.needs_extra_tick(run, tick - length):
            if happened := run.tick(inputs.get(tick, ())):
                events += (event.to_json(tick) for event in happened)
            tick += 1
            checker.follow(run, tick, happened)
            if tick in recorded_hashes:
                hashes[tick] = run.hash()
            yield
        return (yield from self.verify_steps(run, tick, events, hashes, checker))

    def verify_steps(
        self, run: Run, ticks: int, events: list[dict[str, object]], hashes: dict[int, str], checker: AssertionChecker
    ) -> Steps[ReplayResult]:
        """Checks a run that has been played to its end."""
        mismatch_tick = next(
            (tick for tick, each in hashes.items() if each != self.replay_data.input_log.hashes[tick]), None
        )
        divergence = None if mismatch_tick is None else (yield from self._find_divergence(mismatch_tick))
        errors = [
            self.source.problem(("expect", key), text) for key, text in failed_expectations(self.expect, run, ticks)
        ]
        is_outdated = bool(errors or divergence)
        assertions = checker.all_results(ticks)
        in_run = self.assertion_failures(assertions)
        if mismatch_tick is not None and divergence:
            row = self.replay_data.input_log.rows[mismatch_tick]
            in_run.append(self.source.problem(("inputs",), divergence.describe(), row=row))
        errors = [*sorted(in_run, key=lambda problem: problem.line or 0), *errors]
        causes = list(self._likely_causes(divergence)) if errors else []
        problems = [*self.warnings, *errors, *causes, *self._unknown_id_warnings(checker)]
        return ReplayResult(run, ticks, events, problems, hashes, divergence, assertions, is_outdated)

    def assertion_failures(self, results: Iterable[AssertionResult]) -> list[Diagnostic]:
        return [
            self.source.problem(("inputs",), each.describe(), row=each.assertion.row, code="failed-assertion")
            for each in results
            if not each.holds
        ]

    def _unknown_id_warnings(self, checker: AssertionChecker) -> Iterator[Diagnostic]:
        for assertion, id in checker.unknown_ids(self.project):
            message = tr("`{id}` is no node of the scenes played, and no row of a table.", id=excerpt(id))
            yield self.source.problem(("inputs",), message, "warning", assertion.row)

    def _find_divergence(self, mismatch_tick: int) -> Steps[Divergence]:
        """Runs the recording's own copy beside the project if it can, and otherwise goes by the hashes alone."""
        replay_data = self.replay_data
        if self.copy and (recorded := self._start_recorded_run()):
            divergence = yield from find_by_lockstep(
                replay_data, recorded, replay_data.start(self.project), mismatch_tick
            )
            if divergence:
                divergence.edits = edits_since(self.copy, self.project)
                return divergence
        run = replay_data.start(self.project)
        return (yield from find_by_hashes(replay_data, run, mismatch_tick, is_recording=bool(self.file.start)))

    def _start_recorded_run(self) -> Run | None:
        try:
            if recorded := self.recorded_run():
                project, replay_data = recorded
                return replay_data.start(project)
        except OfrendaError:  # today's checks refuse the copy
            pass
        return None

    def _likely_causes(self, divergence: Divergence | None) -> Iterator[Diagnostic]:
        # If the copy still plays as it was recorded, an edit is to blame, and not the rules.
        if self.file.has_other_rules and not (divergence and divergence.is_reproduced):
            message = tr(
                "The replay was made under rules {then}; these are rules {now}.",
                then=self.file.rules,
                now=RULES_VERSION,
            )
            yield self.source.problem(("rules",), message, "warning")
        elif divergence and self.copy and not divergence.is_reproduced:
            message = tr("Its own copy does not play as recorded: the file was edited, or the engine has changed.")
            yield self.source.problem(("engine",), message, "warning")
        if not divergence:
            return
        for edit in divergence.edits[:_MAX_EDITS_SHOWN]:
            message = tr("Edited since the recording: {edit}", edit=edit.message)
            yield Diagnostic.in_file(edit.file, message, edit.line, edit.node, "warning")
