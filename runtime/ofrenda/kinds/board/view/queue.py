"""The steps of a move that are still to be laid out. Each waits for its turn, so a long cascade stalls no frame."""

from collections import deque
from collections.abc import Sequence

from ofrenda.kinds.board.rules.events import Cleared
from ofrenda.kinds.board.view.animation import BoardAnimation
from ofrenda.rules.events import Event


class AnimationQueue:
    """Feeds events to a `BoardAnimation` one cascade step at a time."""

    def __init__(self, animation: BoardAnimation) -> None:
        self._animation = animation
        self._steps: deque[list[Event]] = deque()

    def __len__(self) -> int:
        return len(self._steps)

    def add(self, events: Sequence[Event], not_before: float) -> None:
        self._animation.add([], not_before)
        self._steps.append([])
        for event in events:
            self._steps[-1].append(event)
            if isinstance(event, Cleared):
                self._steps.append([])

    def lay_out(self, until: float) -> None:
        while self._steps and self._animation.rest <= until:
            self._animation.add(self._steps.popleft())
