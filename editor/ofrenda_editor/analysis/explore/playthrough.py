"""A run that a bot plays, with the inputs so far. It can go back to any moment, to try something else."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ofrenda.faults import describe_fault
from ofrenda.game.input_log import MAX_TICKS, InputLog
from ofrenda.game.run import Run
from ofrenda.i18n import tr
from ofrenda.replay.expectations import default_expectations
from ofrenda.rules.actions import Action
from ofrenda.rules.events import Event
from ofrenda.scene.node import Node
from ofrenda_editor.analysis.explore.findings import CrashError, Finding, FindingKind, PlayError, StuckError
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.progress import Progress, ignore_progress


class _Inputs(NamedTuple):
    """Those of one tick, and all before them. Moments share what they have in common."""

    earlier: _Inputs | None
    tick: int
    actions: tuple[Action, ...]


class Moment(NamedTuple):
    """A point of a playthrough, to come back to."""

    run: Run
    ticks: int
    inputs: _Inputs | None


class Playthrough:
    """A run, its inputs and what was found on the way. `run` is another object after each `rewind`."""

    def __init__(self, run: Run, on_progress: Progress = ignore_progress) -> None:
        self.run = run
        self.ticks = 0
        self.on_progress = on_progress
        self.findings: list[Finding] = []
        self._inputs: _Inputs | None = None
        self.stops: dict[str, list[Moment]] = {}
        """By scene: moments at which the bot stood there, in the order of play. The monkey sets out from them."""
        self.keep_stop()

    def tick(self, *actions: Action) -> list[Event]:
        """Raises `CrashError` if the game raises anything. The run is then of no use until it is rewound."""
        node = self.run.node
        if self.ticks >= MAX_TICKS:
            raise StuckError(node, tr("The bot is still in {place} after six hours of play.", place=place_of(node)))
        if actions:
            self._inputs = _Inputs(self._inputs, self.ticks, actions)
        self.ticks += 1
        try:
            events = self.run.tick(actions)
        except Exception as error:
            words = tr("The game crashes in {place}: {cause}", place=place_of(node), cause=describe_fault(error))
            raise CrashError(node, words) from error
        if self.run.node is not node and self.run.scene not in self.stops:
            self.keep_stop()
        return events

    def wait(self, ticks: int) -> None:
        for _ in range(ticks):
            self.tick()

    def perform(self, inputs: Iterable[tuple[int, Action]]) -> None:
        """Play inputs whose ticks count from now, and wait until the level is at rest."""
        log = InputLog.of(inputs)
        for tick in range(log.span):
            self.tick(*log.inputs.get(tick, ()))
        while self.run.is_busy:
            self.tick()

    def now(self) -> Moment:
        return Moment(self.run.copy(), self.ticks, self._inputs)

    def keep_stop(self) -> None:
        self.stops.setdefault(self.run.scene, []).append(self.now())

    def rewind(self, moment: Moment) -> None:
        """It may be a moment of a line of play that was given up."""
        self.run, self.ticks, self._inputs = moment.run.copy(), moment.ticks, moment.inputs

    @contextmanager
    def aside(self, start: Moment) -> Iterator[None]:
        """Play from `start`, and then come back. If that ends in a crash, it is reported."""
        back = self.now()
        self.rewind(start)
        try:
            yield
        except CrashError as error:
            self.report_error(error)
        self.rewind(back)

    def inputs(self) -> tuple[tuple[int, Action], ...]:
        """Those that lead from the start to now."""
        inputs, link = [], self._inputs
        while link:
            inputs += [(link.tick, action) for action in reversed(link.actions)]
            link = link.earlier
        return tuple(reversed(inputs))

    def finding(self, kind: FindingKind, node: Node, message: str) -> Finding:
        """Its replay ends now."""
        expected = default_expectations(self.run) if kind == "win" else {}
        return Finding(kind, message, node.scene.path, node.id, self.inputs(), self.ticks, expected)

    def report(self, kind: FindingKind, node: Node, message: str) -> None:
        """Of one kind at one node, only the first is kept."""
        if (kind, node.scene.path, node.id) not in [(each.kind, each.scene, each.node) for each in self.findings]:
            self.findings.append(self.finding(kind, node, message))

    def report_error(self, error: PlayError) -> None:
        self.report(error.kind, error.node, str(error))
