"""Which worlds and prizes the ending cannot be reached without."""

from collections.abc import Iterator

from ofrenda.kinds.world.nodes.base import RequiredObject
from ofrenda.scene.node import Node
from ofrenda_editor.kinds.world.proof.search.explorer import Explorer
from ofrenda_editor.kinds.world.proof.search.game import END, Game


def needs(game: Game, explorer: Explorer) -> Iterator[tuple[Node, bool]]:
    """Each, and whether it is needed. Those that take another search come last, as that may pass the bounds."""
    space, won = explorer.space, explorer.reached[END]
    space.allow()
    doubtful = []
    for path, survey in game.surveys.items():
        for node in survey.nodes.values():
            if isinstance(node, RequiredObject) and node.is_prize:
                yield node, not (won & space.where({game.progress.slot(node, "given"): 0})).satisfiable()
        untouched = won & space.where({slot: slot.first for slot in game.progress.slots_in(path)})
        if untouched.satisfiable() and not _is_on_every_way(explorer, path):
            doubtful.append(path)
        else:
            yield survey.world, True
    are_all_optional = bool(doubtful) and explorer.is_won_without(doubtful)
    for path in doubtful:
        yield game.surveys[path].world, not (are_all_optional or explorer.is_won_without([path]))


def _is_on_every_way(explorer: Explorer, path: str) -> bool:
    """Though every lock were open."""
    found, pending = {explorer.start}, [explorer.start]
    while pending:
        if (place := pending.pop()).scene != path:
            more = {edge.target for edge in explorer.edges.out_of[place]} - found
            found |= more
            pending += more
    return END not in found
