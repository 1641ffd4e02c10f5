"""Every state that play can reach, and those of them from which it can still reach the ending."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from ofrenda_editor.kinds.world.proof.search.agenda import Agenda, WorldTree
from ofrenda_editor.kinds.world.proof.search.edges import Edge, Edges
from ofrenda_editor.kinds.world.proof.search.game import END, Game, Place
from ofrenda_editor.kinds.world.proof.search.memory import Slot
from ofrenda_editor.kinds.world.proof.search.states import Space, States


class Gain(NamedTuple):
    """A place's `states` once they had grown, through an edge from the `source` that its origin had at that time."""

    states: States
    age: int
    edge: Edge | None = None
    source: States | None = None


class Spread:
    """The states that have been found in each place, and how each was first come to."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self.gains: dict[Place, list[Gain]] = {}

    def __getitem__(self, place: Place) -> States:
        if not (gains := self.gains.get(place)):
            return self._space.none
        if gains[-1].age != self._space.age:
            gains[-1] = self.up_to_date(gains[-1])
        return gains[-1].states

    def up_to_date(self, gain: Gain) -> Gain:
        unset = self._space.unset_since(gain.age)
        return Gain(gain.states & unset, self._space.age, gain.edge, gain.source and gain.source & unset)

    def follow(self, edge: Edge, source: States) -> bool:
        return self.add(edge.target, edge.change.after(source), edge, source)

    def add(self, place: Place, states: States, edge: Edge | None = None, source: States | None = None) -> bool:
        """Returns whether any is new."""
        before = self[place]
        if (grown := before | states) != before:
            self.gains.setdefault(place, []).append(Gain(grown, self._space.age, edge, source))
        return grown != before


class Explorer:
    """Searches a game. It raises `OutOfBoundsError` as soon as the game is too much for it."""

    def __init__(self, game: Game) -> None:
        self.space = Space()
        self.edges = Edges(game, self.space)
        self._tree = WorldTree(game.first, game.beyond)
        self.start, first = self.edges.begin()
        self._first = Gain(first, self.space.age)
        self.reached = self.new_game()
        for _ in self._forward(self.reached, self.edges.learn):
            pass

    def new_game(self) -> Spread:
        spread = Spread(self.space)
        spread.gains[self.start] = [self._first]
        return spread

    def onward_from(self, place: Place, values: Mapping[Slot, int]) -> Spread:
        """All that can be reached from one state, which a new game need not lead to."""
        spread = Spread(self.space)
        self.space.allow()
        spread.add(place, self.edges.state(values))
        for _ in self._forward(spread, self.edges.learn):
            pass
        return spread

    def _forward(self, spread: Spread, edges_from: Callable[[Place, States], Iterable[Edge]]) -> Iterator[Place]:
        """Adds all that can be reached along those edges. It gives each place as it gains states."""
        agenda = Agenda(self._tree)
        agenda.add(next(iter(spread.gains)))
        for place in agenda:
            for edge in edges_from(place, spread[place]):
                if spread.follow(edge, spread[place]):
                    agenda.add(edge.target)
                    yield edge.target

    def is_won_without(self, worlds: Container[str]) -> bool:
        out_of = self.edges.out_of
        return END in self._forward(self.new_game(), lambda place, _: () if place.scene in worlds else out_of[place])

    @cached_property
    def winnable(self) -> Spread:
        spread, agenda, reached = Spread(self.space), Agenda(self._tree, is_backward=True), self.reached

        def visit(place: Place) -> None:
            for edge in self.edges.into[place]:
                origin = edge.origin
                is_settled = spread[origin] == reached[origin]
                if not is_settled and spread.add(origin, edge.change.before(spread[place]) & reached[origin]):
                    agenda.add(origin)

        spread.add(END, reached[END])
        visit(END)
        for place in agenda:
            visit(place)
        return spread
