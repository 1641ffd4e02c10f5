"""The unseen parts of a puzzle: rules that watch a condition, and timers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import ClassVar

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.model.logic_events import RuleMet, RuleUnmet, TimerEnded, TimerStarted
from ofrenda.kinds.world.nodes.appearance import Gizmo, PaletteEntry
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.palette import puzzle_entry
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import NEVER, ProofResult, ProofRules, Reason
from ofrenda.kinds.world.nodes.rehearsal import Move
from ofrenda.kinds.world.nodes.rule_loops import endless_loops
from ofrenda.rules.level import to_ticks
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.expressions.parser import holds
from ofrenda.scene.expressions.properties import Condition
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag, Number


class UnseenObject(WorldObject):
    """A node that stands in the world only so that the designer can see it and its links."""

    def misplacement(self, project: Project) -> str | None:
        return None


class Rule(UnseenObject):
    """Sends a signal whenever its condition comes to hold, or ceases to."""

    summary = N_("Watches a condition, and sends a signal when it comes to hold or ceases to.")
    icon = "source-branch"
    is_rehearsed = True
    only_signals = True
    is_sensor = True
    palette_rank = 55
    coverage = (CoveragePoint(N_("Rules met"), (RuleMet.type,)),)
    emits: ClassVar[Mapping[str, str]] = {"met": N_("Met"), "unmet": N_("Unmet")}

    when = Condition(N_("When"), N_("What it watches, such as `levers >= 3`. Empty: it is met at once."))

    def sense(self, level: WorldInPlay) -> bool:
        is_met = holds(self.when, level.party)
        signal = "met" if is_met else "unmet"
        if is_met == level.progress.get(self, "met") or level.has_sent(self, signal):
            return False
        level.progress.set(self, "met", is_met)
        level.report(RuleMet(self.id) if is_met else RuleUnmet(self.id))
        level.emit(self, signal)
        return True

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        root = self.root
        loops = self.scene.shared(Rule, lambda: endless_loops({r: r.when for r in root.find_all(Rule)}, project))
        if loop := loops.get(self):
            message = tr(
                "A loop of rules never settles when {values}: {names}. Change a condition or a link.",
                values=excerpt(", ".join(f"{name} = {value}" for name, value in loop.values.items()), 80),
                names=excerpt(" → ".join(rule.name for rule in (*loop.rules, self)), 120),
            )
            yield Diagnostic(message, "when", code="rule-loop")

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield puzzle_entry(tr("Rule"), "props/rule")

    def gizmo(self, project: Project) -> Gizmo:
        return Gizmo(excerpt(self.when, 24), picture="props/rule")

    def add_proof_rules(self, proof: ProofRules) -> None:
        proof.rule(proof.sends(self, "met"), proof.entered(self), proof.allows(self.when))
        proof.rule(proof.sends(self, "unmet"), proof.sends(self, "met"))

    def why_stuck(self, proof: ProofResult) -> Reason:
        return proof.unmet(self.when) or super().why_stuck(proof)


class Timer(UnseenObject):
    """Sends a signal some time after it is started."""

    summary = N_("Counts down, and then sends a signal. It may repeat.")
    icon = "timer-sand"
    is_rehearsed = True
    only_signals = True
    assumption = N_("A timer may run out at any moment, and is always long enough.")
    palette_rank = 56
    coverage = (CoveragePoint(N_("Timers run out"), (TimerEnded.type,)),)
    emits: ClassVar[Mapping[str, str]] = {"ended": N_("Ran out")}
    accepts: ClassVar[Mapping[str, str]] = {"start": N_("Start counting"), "stop": N_("Stop counting")}

    seconds = Number(N_("Time"), N_("How long it counts. Starting it again begins anew."), 3, 0.1, 3600, unit=N_("s"))
    starts_running = Flag(N_("Starts running"), N_("It starts when the hero first comes into the world."), False)
    repeats = Flag(N_("Repeats"), N_("It starts again whenever it runs out."), False)

    def begin(self, level: WorldInPlay) -> None:
        if self.starts_running and not level.progress.get(self, "begun"):
            level.progress.set(self, "begun", True)
            self.perform("start", level)

    def perform(self, action: str, level: WorldInPlay) -> None:
        level.progress.set_countdown(self, to_ticks(self.seconds) if action == "start" else 0)
        if action == "start":
            level.report(TimerStarted(self.id))

    def time_up(self, level: WorldInPlay) -> None:
        level.report(TimerEnded(self.id))
        level.emit(self, "ended")
        if self.repeats:
            level.progress.set_countdown(self, to_ticks(self.seconds))

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not (self.starts_running or self.scene.is_prefab or self.receives("start")):
            yield Diagnostic(
                tr("Nothing starts {name}. Connect a signal to it, or let it start running.", name=self.name),
                code="never-started",
            )

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield puzzle_entry(tr("Timer"), "props/timer")

    def gizmo(self, project: Project) -> Gizmo:
        return Gizmo(f"{self.seconds:g} {tr('s')}", picture="props/timer")

    def add_proof_rules(self, proof: ProofRules) -> None:
        proof.rule(proof.sends(self, "ended"), proof.entered(self) if self.starts_running else NEVER)
        proof.rule(proof.sends(self, "ended"), proof.told(self, "start"))

    def why_stuck(self, proof: ProofResult) -> Reason:
        return proof.waits_for(self, "start")

    def moves(self, project: Project) -> Iterator[Move]:
        yield Move("wait", tr("Wait for {name}", name=self.full_name), self._run_out, "anywhere")

    def _run_out(self, level: WorldInPlay) -> None:
        if level.progress.countdown(self):
            level.progress.set_countdown(self, 0)
            self.time_up(level)
