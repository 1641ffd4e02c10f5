"""Checking a replay's assertions, such as `30 expect health >= 50`, while it is played."""

from bisect import insort
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ofrenda.diagnostics import excerpt
from ofrenda.game.input_log import Assertion
from ofrenda.game.run import Run
from ofrenda.i18n import tr
from ofrenda.replay.assertion_language import SAW, EventCounts, RunScope, UnknownNameError
from ofrenda.replay.sentences import describe_tick, level_name
from ofrenda.rules.events import Event
from ofrenda.rules.level import LevelNode
from ofrenda.scene.expressions.parser import parse
from ofrenda.scene.expressions.tree import Call, Name
from ofrenda.scene.project import Project
from ofrenda.scene.tables import TABLES


@dataclass(frozen=True)
class AssertionResult:
    """What an assertion found at its tick."""

    assertion: Assertion
    holds: bool
    values: dict[str, float] = field(default_factory=dict)
    """Of each name and call in it, as it is written."""
    error_message: str = ""
    """Why it could not be worked out, which fails it."""
    level: str = ""
    """The name of the level in play, once the run has changed scene."""
    node_names: dict[str, str] = field(default_factory=dict)
    """Of the nodes that its calls name, by call."""

    @property
    def finding(self) -> str:
        """The values that it saw, or why it saw none, as a sentence. Empty if it names nothing."""
        if self.error_message or not self.values:
            return self.error_message
        names = {word: f" ({excerpt(name)})" for word, name in self.node_names.items()}
        clauses = (
            tr("{name} is {value}", name=f"`{word}`{names.get(word, '')}", value=f"{value:.15g}")
            for word, value in self.values.items()
        )
        return f"{', '.join(clauses)}."

    def describe(self) -> str:
        """Its failure. The nodes that it names come first, as a list may show only the beginning."""
        moment = describe_tick(self.assertion.tick)
        if self.level:
            moment = tr("{moment}, in {scene}", moment=moment, scene=self.level)
        text = tr("`{condition}` does not hold at {moment}.", condition=self.assertion.condition, moment=moment)
        if names := ", ".join(map(excerpt, dict.fromkeys(self.node_names.values()))):
            text = f"{names}: {text}"
        return f"{text} {self.finding}".rstrip()


class AssertionChecker:
    """Checks assertions as a run is played. Call `follow` once before the first tick, and again after each."""

    def __init__(self, assertions: Iterable[Assertion]) -> None:
        self.results: list[AssertionResult] = []
        self._pending = deque(assertions)
        self._counts = EventCounts()
        self._scenes: dict[LevelNode, None] = {}
        """The roots of those that have been played, the latest last."""

    def follow(self, run: Run, ticks: int, events: Sequence[Event] = ()) -> None:
        """`run` has now played that many `ticks`, and `events` are those of the last."""
        if events or not ticks:
            self._counts.add(events)
            self._scenes.pop(run.node, None)
            self._scenes[run.node] = None
        while self._pending and self._pending[0].tick <= ticks:
            self.results.append(check_assertion(self._pending.popleft(), run, self._counts, self._scenes))

    def add(self, result: AssertionResult) -> None:
        """Of a tick that it has passed."""
        insort(self.results, result, key=lambda each: each.assertion.tick)

    def remove(self, assertion: Assertion) -> None:
        if assertion in self._pending:
            self._pending.remove(assertion)
        else:
            self.results.remove(next(each for each in self.results if each.assertion == assertion))

    def all_results(self, ticks: int) -> list[AssertionResult]:
        """For a run that has ended after that many ticks. An assertion that it never reached has failed."""
        error_message = tr("The run ends before that, at tick {tick}.", tick=ticks)
        return [*self.results, *(AssertionResult(each, False, error_message=error_message) for each in self._pending)]

    def unknown_ids(self, project: Project) -> Iterator[tuple[Assertion, str]]:
        """The ids after `saw`'s colon that seem to name nothing: `not saw(…)` of a misspelt id would always hold."""
        named = {argument.partition(":")[2] for argument in self._counts}
        for result in self.results:
            for id in _ids_in(result.assertion).values():
                is_known = id in named or _node_name(id, self._scenes)
                if not (is_known or any(id in project.table(table) for table in TABLES.values())):
                    yield result.assertion, id


def check_assertion(
    assertion: Assertion, run: Run, counts: EventCounts, scenes: Iterable[LevelNode]
) -> AssertionResult:
    """Against `run` as it stands. Nodes are named from the last of `scenes` that has them."""
    expression, scope = parse(assertion.condition), RunScope(run, counts)
    level = level_name(run.node) if run.entries else ""
    try:
        values = {str(word): word.evaluate(scope) for word in expression.walk() if isinstance(word, Name | Call)}
    except UnknownNameError as error:
        return AssertionResult(assertion, False, error_message=str(error), level=level)
    names = {call: name for call, id in _ids_in(assertion).items() if (name := _node_name(id, scenes))}
    return AssertionResult(assertion, bool(expression.evaluate(scope)), values, level=level, node_names=names)


def _ids_in(assertion: Assertion) -> dict[str, str]:
    """By each call of `saw` that has one."""
    calls = (each for each in parse(assertion.condition).walk() if isinstance(each, Call) and each.function == SAW)
    return {str(call): id for call in calls if (id := call.argument.partition(":")[2])}


def _node_name(id: str, scenes: Iterable[LevelNode]) -> str:
    return next((node.name for root in reversed([*scenes]) if (node := root.scene.node(id))), "")
