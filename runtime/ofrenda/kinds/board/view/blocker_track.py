"""The blockers that stay in their cells, over time. Those that fall are among the pieces."""

import math
from collections.abc import Iterable

from ofrenda.kinds.board.view import motions
from ofrenda.kinds.board.view.blocker_tokens import ShownBlocker, parse_blocker
from ofrenda.kinds.board.view.motions import Motion
from ofrenda.kinds.board.view.pieces import Sprite
from ofrenda.scene.grids import Cell

_Place = tuple[str, Cell]
"""A blocker's id, and its top left cell."""


class BlockerTrack:
    """A list of motions for each blocker. It is drawn as the last of them that has begun leaves it."""

    def __init__(self, sprites: Iterable[Sprite]) -> None:
        self._motions: dict[_Place, list[Motion]] = {}
        self.standing: dict[_Place, ShownBlocker] = {}
        """What is on the board at the end of the track."""
        for sprite in sprites:
            self.add(Motion(sprite, (sprite.x, sprite.y), -math.inf, 1, motions.slide))

    def add(self, motion: Motion, *, is_last: bool = False) -> None:
        """The blocker is the one whose place is the motion's target. `is_last` if it is gone by the end."""
        blocker = parse_blocker(motion.sprite.token)
        place = blocker.id, (round(motion.target[0]), round(motion.target[1]))
        self._motions.setdefault(place, []).append(motion)
        if is_last:
            del self.standing[place]
        else:
            self.standing[place] = blocker

    def sprites(self, time: float) -> list[Sprite]:
        sprites = []
        for history in self._motions.values():
            for motion in reversed(history):
                if motion.start <= time:
                    sprites.append(motion.sprite if motion.start == -math.inf else motion.at(time))
                    break
        return [sprite for sprite in sprites if sprite.scale > 0 and sprite.opacity > 0]

    def forget(self, before: float) -> None:
        for place, history in list(self._motions.items()):
            while len(history) > 1 and history[1].start <= before:
                del history[0]
            if place not in self.standing and history[-1].end < before:
                del self._motions[place]
