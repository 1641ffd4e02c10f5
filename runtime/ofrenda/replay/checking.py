"""Checking a replay against its assertions, its hashes and its `[expect]`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.faults import describe_crash
from ofrenda.game.run import Run
from ofrenda.i18n import tr
from ofrenda.replay.assertions import AssertionChecker, AssertionResult
from ofrenda.replay.divergence import Divergence, find_by_hashes, find_by_lockstep
from ofrenda.replay.edits import edits_since
from ofrenda.replay.expectations import failed_expectations
from ofrenda.replay.opening import CurrentProject as CurrentProject
from ofrenda.replay.opening import ReplayFile
from ofrenda.replay.sentences import describe_unmet
from ofrenda.replay.setbacks import Setback, find_setback
from ofrenda.replay.steps import Steps, run_to_end
from ofrenda.rules.level import RULES_VERSION, LevelNode

_MAX_EDITS_SHOWN = 8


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
    setback: Setback | None
    """The first sign of trouble in a run that fails, if no hash says which level played differently."""

    @property
    def ok(self) -> bool:
        return not any(problem.is_error for problem in self.problems)

    @property
    def first_level(self) -> LevelNode | None:
        """The first level that played differently, if a hash or a setback tells."""
        clue = self.setback or self.divergence
        return clue.level if clue else None


def crash_problems(error: Exception, tick: int, label: str) -> list[Diagnostic]:
    """Why the replay called `label` stops in that tick."""
    if isinstance(error, OfrendaError):
        return list(error.problems)
    return [Diagnostic.in_file(label, describe_crash(error, tick))]


class Replay(ReplayFile):
    """An open replay that can be played and checked."""

    def run(self, on_progress: Callable[[int], None] = lambda ticks: None) -> ReplayResult:
        """Raises `OfrendaError` if the game crashes, with the assertions that had failed by then."""
        return run_to_end(self._check_steps(), on_progress)

    def _check_steps(self) -> Steps[ReplayResult]:
        replay_data = self.replay_data
        run = replay_data.start(self.project)
        inputs = replay_data.input_log.inputs
        recorded_hashes = replay_data.input_log.hashes
        events: list[dict[str, object]] = []
        hashes = {0: run.hash()} if 0 in recorded_hashes else {}
        checker = AssertionChecker(replay_data.input_log.assertions)
        checker.follow(run, 0)
        played = 0
        for tick in replay_data.ticks_to_play(run):
            try:
                happened = run.tick(inputs.get(tick, ()))
            except Exception as error:
                causes = crash_problems(error, tick, str(self.path))
                raise OfrendaError(*causes, *self.assertion_failures(checker.results)) from error
            if happened:
                events += (event.to_json(tick) for event in happened)
            played = tick + 1
            checker.follow(run, played, happened)
            if played in recorded_hashes:
                hashes[played] = run.hash()
            yield
        return (yield from self.verify_steps(run, played, events, hashes, checker))

    def verify_steps(
        self, run: Run, ticks: int, events: list[dict[str, object]], hashes: dict[int, str], checker: AssertionChecker
    ) -> Steps[ReplayResult]:
        """Checks a run that has been played to its end."""
        mismatch_tick = next(
            (tick for tick, each in hashes.items() if each != self.replay_data.input_log.hashes[tick]), None
        )
        divergence = None if mismatch_tick is None else (yield from self._find_divergence(mismatch_tick))
        errors = [
            self.source.problem(("expect", each.key), describe_unmet(each, run))
            for each in failed_expectations(self.expect, run, ticks)
        ]
        is_outdated = bool(errors or divergence)
        assertions = checker.all_results(ticks)
        in_run = self.assertion_failures(assertions)
        has_levels = self.leads_elsewhere or bool(self.record.save)
        if mismatch_tick is not None and divergence:
            text = divergence.describe(names_level=has_levels)
            in_run.append(self.source.problem(("inputs",), text, row=self.replay_data.input_log.rows[mismatch_tick]))
        errors = [*sorted(in_run, key=lambda problem: problem.line or 0), *errors]
        causes = list(self._likely_causes(divergence)) if errors else []
        setback = (yield from self._find_setback(ticks, divergence, assertions)) if errors and has_levels else None
        if setback:
            row = self.replay_data.input_log.row_near(setback.tick)
            if all(each.holds for each in assertions):
                errors.insert(0, self.source.problem(("inputs",), setback.describe(), row=row))
            else:  # what the tester asserted says more than a guess
                causes.append(self.source.problem(("inputs",), setback.describe(), "warning", row))
        problems = [*self.warnings, *errors, *causes, *self._unknown_id_warnings(checker)]
        return ReplayResult(run, ticks, events, problems, hashes, divergence, assertions, is_outdated, setback)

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
        return (yield from find_by_hashes(replay_data, run, mismatch_tick, is_recording=bool(self.record.start)))

    def _find_setback(
        self, ticks: int, divergence: Divergence | None, assertions: list[AssertionResult]
    ) -> Steps[Setback | None]:
        """Between the last hash that was met and the first thing that failed."""
        if divergence and divergence.level:
            return None
        hashes = self.replay_data.input_log.hashes
        end = min([divergence.tick if divergence else ticks, *(a.assertion.tick for a in assertions if not a.holds)])
        since = max((tick for tick in hashes if tick < end or (tick == end and not divergence)), default=0)
        run = self.replay_data.start(self.project)
        return (yield from find_setback(self.replay_data, run, range(since, min(end, ticks))))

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
        if self.record.has_other_rules and not (divergence and divergence.is_reproduced):
            message = tr(
                "The replay was made under rules {then}; these are rules {now}.",
                then=self.record.rules,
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
