"""The steps from a new game to a state."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from ofrenda.diagnostics import Step
from ofrenda_editor.kinds.world.proof.search.edges import Edge
from ofrenda_editor.kinds.world.proof.search.explorer import Explorer, Spread
from ofrenda_editor.kinds.world.proof.search.game import Place
from ofrenda_editor.kinds.world.proof.search.memory import OutOfBoundsError
from ofrenda_editor.kinds.world.proof.search.states import States

_SHORTEST_BUDGET = 0.02
"""The share of the bounds that goes into looking for the shortest routes."""


class Trap(NamedTuple):
    """From `states`, in which the game can still be won, `edge` leads to ones in which it cannot."""

    edge: Edge
    states: States


def traps(explorer: Explorer) -> Iterator[Trap]:
    for place in list(explorer.reached.gains):
        if (lost := explorer.reached[place] & ~explorer.winnable[place]).satisfiable():
            for edge in explorer.edges.into[place]:
                if (states := edge.change.before(lost) & explorer.winnable[edge.origin]).satisfiable():
                    yield Trap(edge, states)


def trace(spread: Spread, place: Place, states: States) -> list[Edge]:
    """Edges to whichever of `states` the spread came to first, back along the way in which it did."""
    route: list[Edge] = []
    while True:
        gains = spread.gains[place]
        first = bisect_left(gains, True, key=lambda gain: (spread.up_to_date(gain).states & states).satisfiable())
        gained, _, edge, source = spread.up_to_date(gains[first])
        if not (edge and source):
            return route[::-1]
        route.append(edge)
        place, states = edge.origin, edge.change.before(states & gained) & source


def routes_into(explorer: Explorer, groups: Sequence[Sequence[Trap]]) -> list[list[Edge]]:
    """For each group, the edges that end in one of its traps. They are the fewest, unless the budget runs out."""
    nearest: dict[int, tuple[Spread, Trap]] = {}
    explorer.space.allow(_SHORTEST_BUDGET)
    with suppress(OutOfBoundsError):
        for spread in _by_steps(explorer):
            for index, group in enumerate(groups):
                for edge, states in group:
                    if index not in nearest and (found := states & spread[edge.origin]).satisfiable():
                        nearest[index] = spread, Trap(edge, found)
            if len(nearest) == len(groups):
                break
    explorer.space.allow()
    routes = []
    for index, group in enumerate(groups):
        spread, (last, states) = nearest.get(index, (explorer.reached, group[0]))
        routes.append([*trace(spread, last.origin, states), last])
    return routes


def told_steps(edges: Sequence[Edge]) -> tuple[Step, ...]:
    """One can wait anywhere, so the doors that lead to where that loses the game are told too."""
    route, last = edges[:-1], edges[-1].step
    walk = list(takewhile(lambda edge: not edge.is_told, reversed(route))) if last.action == "wait" else []
    doors = dict.fromkeys(edge.step for edge in reversed(walk) if edge.step.action == "pass")
    return *(edge.step for edge in route if edge.is_told), *doors, last


def _by_steps(explorer: Explorer) -> Iterator[Spread]:
    """One spread, as it stands after no step, after one, and so on. Walking is no step."""
    spread, out_of = explorer.new_game(), explorer.edges.out_of
    grown = {explorer.start: None}
    while grown:
        pending = dict(grown)
        while pending:
            del pending[place := next(iter(pending))]
            for edge in out_of[place]:
                if not edge.is_told and spread.follow(edge, spread[place]):
                    pending[edge.target] = grown[edge.target] = None
        yield spread
        sources = [(edge, spread[place]) for place in grown for edge in out_of[place] if edge.is_told]
        grown = {edge.target: None for edge, source in sources if spread.follow(edge, source)}
