"""Opening projects and exports, running their levels, and replays.

Importing this package registers the built-in kinds of level.
"""

from ofrenda.board import nodes as _board  # noqa: F401
from ofrenda.bubbles import nodes as _bubbles  # noqa: F401
from ofrenda.campaign import nodes as _campaign  # noqa: F401
from ofrenda.world import nodes as _world  # noqa: F401
