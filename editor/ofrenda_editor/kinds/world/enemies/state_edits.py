"""Edits to a behaviour's list of states. Each returns the new list, in which the transitions still fit."""

from itertools import count

from ofrenda.i18n import tr
from ofrenda.kinds.world.behaviours.states import State, Transition

States = tuple[State, ...]


def _free_name(states: States, stem: str) -> str:
    taken = {state.name for state in states}
    return next(name for number in count(2) if (name := f"{stem}_{number}") not in taken)


def added(states: States, like: State | None = None) -> States:
    """With one more at the end: a blank one, or a copy that begins no phase."""
    model = like or State(name=tr("state"))
    return (*states, model.replaced(name=_free_name(states, model.name), phase=0))


def removed(states: States, index: int) -> States:
    """The transitions that led to it go too, unless another state has the same name."""
    name, others = states[index].name, (*states[:index], *states[index + 1 :])
    if any(state.name == name for state in others):
        return others
    return tuple(state.replaced(transitions=tuple(t for t in state.transitions if t.to != name)) for state in others)


def made_first(states: States, index: int) -> States:
    return (states[index], *states[:index], *states[index + 1 :])


def connected(states: States, source: int, target: int) -> States:
    transitions = (*states[source].transitions, Transition(to=states[target].name, after=1.0))
    return changed(states, source, states[source].replaced(transitions=transitions))


def changed(states: States, index: int, new: State) -> States:
    """A new name is followed by every transition, and a transition that leads nowhere is led to the next state."""
    old_name, following = states[index].name, states[(index + 1) % len(states)].name
    transitions = tuple(t if t.to else t.replaced(to=following, after=1.0) for t in new.transitions)
    result = (*states[:index], new.replaced(transitions=transitions), *states[index + 1 :])
    if any(state.name == old_name for state in result):
        return result
    return tuple(_retargeted(state, old_name, new.name) for state in result)


def _retargeted(state: State, old: str, new: str) -> State:
    return state.replaced(transitions=tuple(t.replaced(to=new) if t.to == old else t for t in state.transitions))
