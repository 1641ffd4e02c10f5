"""Which nodes and gifts can bear on the ending. The search leaves all the others out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ofrenda.kinds.world.items.gifts import Gift, all_gifts, can_be_taken
from ofrenda.kinds.world.items.variables import VARIABLES
from ofrenda.kinds.world.nodes.base import Interactable, WorldNode, WorldObject
from ofrenda.kinds.world.nodes.rehearsal import gifts_named
from ofrenda.scene.expressions.parser import parsed_or_none
from ofrenda.scene.expressions.properties import Assignments, Condition
from ofrenda.scene.expressions.tree import Call
from ofrenda.scene.links import named_ids
from ofrenda.scene.node import Node
from ofrenda_editor.kinds.world.proof.graphs import reachable
from ofrenda_editor.kinds.world.proof.progression import Progression
from ofrenda_editor.kinds.world.proof.search.memory import MOST_COUNTED
from ofrenda_editor.kinds.world.proof.survey import Survey

Part = Node | str
"""A node, or a gift's text."""


class Cast:
    """The `wanted` nodes, the ways out of each world, and all on which those depend."""

    def __init__(self, game: Progression, surveys: Iterable[Survey], wanted: Iterable[Node]) -> None:
        self._project = game.project
        self._depends: dict[Part, list[Part]] = defaultdict(list)
        roots: list[Part] = list(wanted)
        for gift, sources in game.sources.items():
            self._depends[gift] += (node for node, _ in sources)
        for survey in surveys:
            for node in survey.nodes.values():
                if not node.only_watches:
                    self._add(node, survey)
                if isinstance(node, Interactable) and node.is_entrance:
                    roots.append(node)
        self._parts = reachable(roots, lambda part: self._depends[part])

    def __contains__(self, part: object) -> bool:
        return part in self._parts

    def _add(self, node: WorldNode, survey: Survey) -> None:
        depends = self._depends
        depends[node] += node.gifts_read(self._project)
        for gift in node.gifts_taken():
            depends[gift].append(node)
        for link in node.links:
            target = str(Gift(VARIABLES, link.variable)) if link.sets_variable else survey.nodes.get(link.target)
            if target:
                depends[target] += [node, *gifts_named(link.when, link.to)]
        for other in _companions(node, survey):
            depends[node].append(other)
            depends[other].append(node)

    def most_held(self) -> dict[str, int]:
        """For each gift: how many of it the search tells apart. It is one, unless they are counted or handed over."""
        expressions = (text for node in self._parts if isinstance(node, Node) for text in _expressions(node))
        parts = (part for parsed in filter(None, map(parsed_or_none, expressions)) for part in parsed.walk())
        counted = {part.argument for part in parts if isinstance(part, Call) and part.function != "has"}
        return {
            text: MOST_COUNTED if text in counted or can_be_taken(row) else 1
            for gift, row in all_gifts(self._project)
            if (text := str(gift)) in self._parts
        }


def _companions(node: WorldNode, survey: Survey) -> Iterator[Node]:
    """Those that it is played with, as a line is with its speaker and with the line that it goes to."""
    if isinstance(node.parent, WorldNode) and not isinstance(node, WorldObject):
        yield node.parent
    for key, value in node.values.items():
        if key != "links" and node.properties[key].names_nodes:
            yield from filter(None, map(survey.nodes.get, named_ids(node.properties[key], value)))


def _expressions(node: Node) -> Iterator[str]:
    for link in node.links:
        yield from (link.when, link.to)
    for key, value in node.values.items():
        if isinstance(node.properties[key], Condition):
            yield value
        elif isinstance(node.properties[key], Assignments):
            yield from value.values()
