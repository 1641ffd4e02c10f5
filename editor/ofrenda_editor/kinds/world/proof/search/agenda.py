"""The order in which the search goes back to places. It changes no answer, only how long that takes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from ofrenda_editor.kinds.world.proof.graphs import reachable
from ofrenda_editor.kinds.world.proof.search.game import END, Place

_LARGEST_SIDE_BRANCH = 6
"""In worlds. Once a larger branch has been left, it waits for the next round."""


class WorldTree:
    """The worlds, each under the one from which it is first come to."""

    def __init__(self, first: str, beyond: Mapping[str, Iterable[str]]) -> None:
        self.parent, found = {first: first}, [first]
        for world in found:
            for other in beyond.get(world, ()):
                if other not in self.parent:
                    self.parent[other] = world
                    found.append(other)
        self.stage = {first: 0}
        """For each world: how many one-way exits lie on the way to it."""
        for world in found[1:]:
            parent = self.parent[world]
            has_way_back = parent in beyond.get(world, ()) or parent in reachable(
                [world], lambda each: beyond.get(each, ())
            )
            self.stage[world] = self.stage[parent] + (0 if has_way_back else 1)
        self.branch: dict[str, list[str]] = {}
        """Each world and all below it, with the smaller branches first."""
        below: dict[str, list[list[str]]] = defaultdict(list)
        for world in reversed(found):
            self.branch[world] = [world, *(each for branch in sorted(below[world], key=len) for each in branch)]
            below[self.parent[world]].append(self.branch[world])


class Agenda:
    """The places that wait for a visit.

    A side branch is finished before the way on is taken, and going back comes last, so that what is found far ahead is
    carried back through the earlier worlds only once. All on one side of a one-way exit is finished before the
    other side is begun.
    """

    def __init__(self, tree: WorldTree, *, is_backward: bool = False) -> None:
        self._tree, self._first_of = tree, max if is_backward else min
        self._waiting: dict[str, dict[Place, None]] = defaultdict(dict)

    def add(self, place: Place) -> None:
        if place != END:
            self._waiting[place.scene][place] = None

    def __iter__(self) -> Iterator[Place]:
        while stages := [self._tree.stage[world] for world, places in self._waiting.items() if places]:
            yield from self._round(self._first_of(stages))

    def _round(self, stage: int) -> Iterator[Place]:
        tree, waiting = self._tree, self._waiting
        world = next(iter(tree.parent))
        put_off = {each for each in tree.stage if tree.stage[each] != stage}
        while True:
            if busy := next((each for each in tree.branch[world] if waiting.get(each) and each not in put_off), None):
                world = busy
                while places := waiting[world]:
                    del places[place := next(iter(places))]
                    yield place
            elif tree.parent[world] != world:
                if len(tree.branch[world]) > _LARGEST_SIDE_BRANCH:
                    put_off.update(tree.branch[world])
                world = tree.parent[world]
            else:
                return
