"""A pushed block is in its new place at once, and is drawn sliding there."""

from collections.abc import Iterable

from ofrenda.kinds.world.model.logic_events import BlockPushed
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.rules.events import Event

_SECONDS = 0.15


class Slides:
    """The latest push of each block, and when it was."""

    def __init__(self) -> None:
        self._pushes: dict[str, tuple[BlockPushed, float]] = {}

    def add(self, events: Iterable[Event], now: float) -> None:
        self._pushes |= {event.node: (event, now) for event in events if isinstance(event, BlockPushed)}

    def shown_box(self, node: Interactable, level: WorldLevel, now: float) -> Box:
        box = level.layout.box_of(node, level.progress)
        if node.id not in self._pushes:
            return box
        push, began = self._pushes[node.id]
        behind = max(0, 1 - (now - began) / _SECONDS)
        return box.moved((push.at[0] - push.to[0]) * behind, (push.at[1] - push.to[1]) * behind)
