"""The board rules again, cell by cell and sharing no code with the engine, to compare it with.

A board is a dict from (column, row) to token. Holes are absent; empty and blocked cells hold "_", and a blocker that
falls is "&".
"""

from tests.board.naive.blockers import plain
from tests.board.naive.matching import glove_swaps, matches, swaps
from tests.board.naive.model import COLORS, Blocker, Flow, Layers, parse
from tests.board.naive.spawning import Spawner
from tests.board.naive.specials import POWERS, blastable, taps
from tests.board.naive.turn import boost, play

__all__ = [
    "COLORS",
    "POWERS",
    "Blocker",
    "Flow",
    "Layers",
    "Spawner",
    "blastable",
    "boost",
    "glove_swaps",
    "matches",
    "parse",
    "plain",
    "play",
    "swaps",
    "taps",
]
