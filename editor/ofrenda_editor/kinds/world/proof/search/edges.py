"""What each move does to whole sets of states, learnt by playing it in single ones."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ofrenda.diagnostics import Step
from ofrenda_editor.kinds.world.proof.search.game import Game, Option, Place
from ofrenda_editor.kinds.world.proof.search.memory import Memory, Slot, Write
from ofrenda_editor.kinds.world.proof.search.states import Change, Space, States

_PLAY_COST = 50
"""Playing a move counts as this many operations on sets."""


class Edge(NamedTuple):
    """A move from one place to another, or to the same."""

    origin: Place
    target: Place
    change: Change
    step: Step
    is_told: bool
    """Whether it is more than walking."""


@dataclass(eq=False)
class _Lesson:
    """What is known of one option."""

    option: Option
    unplayed: States
    changes: dict[tuple[Place, frozenset[int]], Change] = field(default_factory=dict)


class Edges:
    """The edges that are known so far. One play stands for every state that agrees on all that the play read."""

    def __init__(self, game: Game, space: Space) -> None:
        self._game, self._space = game, space
        self.out_of: dict[Place, list[Edge]] = defaultdict(list)
        self.into: dict[Place, list[Edge]] = defaultdict(list)
        self._lessons: dict[Place, list[_Lesson]] = {}
        self._touching: dict[Slot, set[_Lesson]] = defaultdict(set)

    def begin(self) -> tuple[Place, States]:
        """Where a new game begins, and in what state."""
        place = self._game.start(memory := Memory())
        return place, self.state({slot: write.value for slot, write in memory.changes.items()})

    def state(self, values: Mapping[Slot, int]) -> States:
        self._make_room({slot: Write(value) for slot, value in values.items()})
        return self._space.where(values)

    def learn(self, place: Place, states: States) -> list[Edge]:
        """All by which those states leave the place."""
        space, age = self._space, self._space.age
        if place not in self._lessons:
            self._lessons[place] = [_Lesson(option, space.all) for option in self._game.options(place)]
        for lesson in self._lessons[place]:
            pending = states & lesson.unplayed
            while (pending := pending & space.unset_since(age)).satisfiable():
                pending &= ~self._play(place, lesson, Memory(space.reader(pending)))
        return self.out_of[place]

    def _play(self, place: Place, lesson: _Lesson, memory: Memory) -> States:
        """Returns the states for which that play stands."""
        space, option = self._space, lesson.option
        space.spend(_PLAY_COST)
        target, values = option.play(memory), memory.changes
        self._make_room(values)
        for slot in (*memory.reads, *values):
            self._touching[slot].add(lesson)
        condition, variables = space.all, space.variables(values)
        case = space.where({slot: write.value for slot, write in values.items() if not write.is_relative}, after=True)
        for slot, reading in memory.reads.items():
            now, pairs = space.span(slot, reading, values.get(slot))
            condition, case = condition & now, case & pairs
        lesson.unplayed &= ~condition
        if variables or target != place:
            if (target, variables) not in lesson.changes:
                change = lesson.changes[target, variables] = Change(space, variables)
                is_told = bool(variables) or not option.is_walk or target.scene != place.scene
                edge = Edge(place, target, change, option.step, is_told)
                self.out_of[place].append(edge)
                self.into[target].append(edge)
            lesson.changes[target, variables].cases |= case
        return condition

    def _make_room(self, values: Mapping[Slot, Write]) -> None:
        """What was learnt of a slot before it had a bit holds only where that bit is 0."""
        for slot, write in values.items():
            age = self._space.age
            if self._space.make_room(slot, write.value):
                unset = self._space.unset_since(age)
                for lesson in self._touching[slot]:
                    lesson.unplayed |= ~unset
                    for change in lesson.changes.values():
                        change.cases &= unset
