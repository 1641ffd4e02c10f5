"""Opening projects and exports, running their levels, and replays.

Importing this package registers the built-in kinds of level.
"""

from ofrenda.kinds.board.nodes import board as _board
from ofrenda.kinds.bubbles import nodes as _bubbles
from ofrenda.kinds.campaign import nodes as _campaign
from ofrenda.kinds.world.nodes import world as _world
