"""The data table of behaviours. Each row is a state machine."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.behaviours.states import TABLE_PATH, State
from ofrenda.scene.nested import EntryList
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Flag
from ofrenda.scene.references import suggestion
from ofrenda.scene.tables import Row, Table

_CHASING = State(name="chase", move="chase", attack="strike", warning=0.0)


class StateList(EntryList[State]):
    """A property that holds the states of a behaviour."""


class Behaviour(Row):
    """A row of the behaviours table: a state machine that a monster follows."""

    states = StateList(
        N_("States"), N_("What it can be doing. It starts in the first."), State, most=32, default=(_CHASING,)
    )
    boss_bar = Flag(N_("Boss bar"), N_("Whether its name and health are shown across the screen."), False)
    steady = Flag(N_("Steady"), N_("Whether blows neither throw it back nor interrupt its attacks."), False)

    @property
    def only_chases(self) -> bool:
        """Whether it chases, strikes at once and does nothing else, for which an enemy need remember nothing."""
        return self.states == (_CHASING,) and not (self.boss_bar or self.steady)

    @property
    def patrols(self) -> bool:
        return any(state.move == "patrol" for state in self.states)

    @property
    def can_be_harmed(self) -> bool:
        reached = self._reached(with_phases=False)
        return any(not state.shielded for state in self.states if state.name in reached)

    def _reached(self, *, with_phases: bool) -> set[str]:
        exits = {state.name: state.exits for state in self.states}
        reached = [state.name for state in self.states[:1]]
        if with_phases:
            reached += [state.name for state in self.states if state.phase]
        for name in reached:
            reached += [other for other in dict.fromkeys(exits.get(name, ())) if other not in reached]
        return set(reached)

    def warnings(self, project: ProjectFiles) -> Iterator[Diagnostic]:
        if not self.states:
            yield Diagnostic(
                tr("`{id}` has no states. Add one.", id=excerpt(self.id)), "states", "error", code="no-states"
            )
        reached = self._reached(with_phases=True)
        for index, state in enumerate(self.states):
            for problem in (*state.diagnostics(project, TABLE_PATH), *self._state_problems(index, reached)):
                message = tr(
                    "`{id}`, state `{state}`: {problem}",
                    id=excerpt(self.id),
                    state=excerpt(state.name),
                    problem=problem.message,
                )
                yield replace(problem, message=message, key="states", row=index)

    def _state_problems(self, index: int, reached: set[str]) -> Iterator[Diagnostic]:
        state = self.states[index]
        if not state.name:
            yield Diagnostic(tr("It has no name. Give it one."), severity="error", code="state-name")
        elif any(other.name == state.name for other in self.states[:index]):
            yield Diagnostic(tr("An earlier state has this name. Rename one."), severity="error", code="state-name")
        elif state.name not in reached:
            yield Diagnostic(tr("Nothing leads to it. Add a transition to it, or delete it."), code="unreachable-state")
        for name in dict.fromkeys(transition.to for transition in state.transitions):
            if cause := self._unknown_state(name):
                yield Diagnostic(cause, severity="error", code="bad-state")
        if len(self.states) > 1 and not (state.exits or state.final):
            yield Diagnostic(
                tr("It has no way out. Add a transition to another state, or mark it as final."), code="dead-end-state"
            )

    def _unknown_state(self, name: str) -> str:
        names = [state.name for state in self.states]
        if name in names:
            return ""
        message = tr(
            "`to` names `{name}`, which is not a state. Choose one of: {known}.",
            name=excerpt(name),
            known=excerpt(", ".join(names), 160),
        )
        return message + suggestion(name, names)


BEHAVIOURS = Table("behaviours", Behaviour, Path(__file__).parent, N_("Behaviours"), is_traceable=True)
