"""Chests and altars whose conditions no order of play meets."""

from contextlib import suppress

from oxidd.util import DDMemoryError

from ofrenda.kinds.world.nodes.base import RequiredObject
from ofrenda_editor.kinds.world.proof.progression import Progression
from ofrenda_editor.kinds.world.proof.search.explorer import Explorer
from ofrenda_editor.kinds.world.proof.search.game import Game
from ofrenda_editor.kinds.world.proof.search.memory import OutOfBoundsError


def never_won(proof: Progression, game: Game, explorer: Explorer) -> list[RequiredObject]:
    """Those that do not bear on the ending take a search of their own, and are let be if that passes the bounds."""
    prizes = [  # what even the kindest view never gives has a problem of its own
        node
        for survey in game.surveys.values()
        for node in survey.nodes.values()
        if isinstance(node, RequiredObject) and node.is_prize and node.condition
        if proof.holds(node.proof_prize(proof))
    ]
    if not all(node in game.cast for node in prizes):
        with suppress(OutOfBoundsError, DDMemoryError):
            wider = Game(proof, prizes)
            game, explorer = wider, Explorer(wider)
    searched = (node for node in prizes if node.is_rehearsed and node in game.cast)
    return [node for node in searched if not explorer.space.variables([game.progress.slot(node, "given")])]
