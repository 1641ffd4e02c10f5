"""Carrying out links, and letting rules and plates answer, within one tick."""

from collections import deque
from collections.abc import Iterable

from ofrenda.kinds.world.nodes.base import WorldNode
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.scene.expressions.parser import holds, parse
from ofrenda.scene.link_checks import require_signal
from ofrenda.scene.links import Link
from ofrenda.scene.node import Node


class SignalQueue:
    """The signals of one tick. A node sends each of its signals once a tick, which ends any loop."""

    def __init__(self) -> None:
        self._pending: deque[tuple[Node, str]] = deque()
        self._sent: set[tuple[Node, str]] = set()

    def emit(self, node: Node, signal: str) -> None:
        require_signal(node, signal)
        if node.links and not self.has_sent(node, signal):
            self._sent.add((node, signal))
            self._pending.append((node, signal))

    def has_sent(self, node: Node, signal: str) -> bool:
        return (node, signal) in self._sent

    def carry_out(self, level: WorldInPlay) -> None:
        """Links go in order, so each one's condition sees what the earlier ones did."""
        while self._pending:
            node, signal = self._pending.popleft()
            for link in node.links:
                if link.signal == signal and holds(link.when, level.party):
                    _follow(link, level)

    def finish_tick(self, level: WorldInPlay, sensors: Iterable[WorldNode] = ()) -> None:
        """Carry out the links, and go round the `sensors` until none has anything more to send."""
        self.carry_out(level)
        is_settled = False
        while not is_settled:
            is_settled = True
            for sensor in sensors:
                if sensor.sense(level):
                    self.carry_out(level)
                    is_settled = False
        self._sent.clear()


def _follow(link: Link, level: WorldInPlay) -> None:
    if link.sets_variable:
        level.set_variable(link.variable, parse(link.to).evaluate(level.party))
    elif isinstance(target := level.nodes.get(link.target), WorldNode) and link.action in target.accepts:
        target.perform(link.action, level)
