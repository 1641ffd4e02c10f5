"""What the search plays in place of a node whose own rules it does not know."""

from collections.abc import Iterator
from functools import partial

from ofrenda.i18n import tr
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import Interactable, WorldNode
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.rehearsal import Move
from ofrenda.scene.project import Project


class StandIn(Interactable):
    """A substitute for a node, which does what that node declares.

    Once used or told to act, it gives, opens, and sends whichever signal is wanted. A node that stands nowhere does
    so at any time.
    """

    def __init__(self, node: WorldNode) -> None:
        self._node = node
        self._object = node if isinstance(node, Interactable) else None
        super().__init__(node.id, node.name, present=not self._object or self._object.present)
        self.parent = node.parent
        vars(self)["accepts"] = node.accepts

    def perform(self, action: str, level: WorldInPlay) -> None:
        super().perform(action, level)
        if action not in Interactable.accepts:
            level.progress.set(self, "told", True)

    def is_solid(self, progress: Progress) -> bool:
        thing = self._object
        return bool(thing and thing.is_solid(Progress()) and not (thing.can_open and progress.get(self, "open")))

    def moves(self, project: Project) -> Iterator[Move]:
        node, words = self._node, tr(self._node.step_words, name=self.name)
        heard = dict.fromkeys(link.signal for link in node.links if link.signal in node.emits)
        for signal in heard or [""]:
            if self._object:
                yield Move("use", words, partial(self._use, signal))
            if not self._object or set(node.accepts) - set(Interactable.accepts):
                yield Move("wait", tr("Wait for {name}", name=self.name), partial(self._answer, signal), "anywhere")

    def _use(self, signal: str, level: WorldInPlay) -> None:
        assert self._object
        if self.is_present(level.progress) and self._object.is_unlocked(level.party):
            level.give(self, self._object.gives)
            self._act(signal, level)

    def _answer(self, signal: str, level: WorldInPlay) -> None:
        if not self._object or level.progress.get(self, "told"):
            self._act(signal, level)

    def _act(self, signal: str, level: WorldInPlay) -> None:
        level.progress.set(self, "open", True)
        if signal:
            level.emit(self._node, signal)
