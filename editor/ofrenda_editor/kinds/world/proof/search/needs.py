"""Which worlds and prizes the ending cannot be reached without."""

from collections.abc import Iterator

from ofrenda.kinds.world.nodes.base import RequiredObject
from ofrenda.scene.node import Node
from ofrenda_editor.kinds.world.proof.graphs import reachable
from ofrenda_editor.kinds.world.proof.search.explorer import Explorer
from ofrenda_editor.kinds.world.proof.search.game import END, Game, Place


def needs(game: Game, explorer: Explorer) -> Iterator[tuple[Node, bool]]:
    """Each, and whether it is needed. Those that take another search come last, as that may pass the bounds."""
    space, won = explorer.space, explorer.reached[END]
    space.allow()
    needed = {END.scene}
    for path, survey in game.surveys.items():
        for node in survey.nodes.values():
            if isinstance(node, RequiredObject) and node.is_prize:
                yield node, not (won & space.where({game.progress.slot(node, "given"): 0})).satisfiable()
        if not (won & space.where({slot: slot.first for _, slot in game.progress.slots_by_node(path)})).satisfiable():
            needed.add(path)  # every win has changed something there
    doubtful = [path for path in game.surveys if path not in needed and needed <= _worlds_without(explorer, path)]
    yield from ((survey.world, True) for path, survey in game.surveys.items() if path not in doubtful)
    are_all_optional = bool(doubtful) and explorer.is_won_without(doubtful)
    for path in doubtful:
        yield game.surveys[path].world, not (are_all_optional or explorer.is_won_without([path]))


def _worlds_without(explorer: Explorer, path: str) -> set[str]:
    """Those that can be come to without passing through that one, though every lock were open."""

    def onward(place: Place) -> list[Place]:
        return [] if place.scene == path else [edge.target for edge in explorer.edges.out_of[place]]

    return {place.scene for place in reachable([explorer.start], onward)}
