"""A caller's sprites as obstacles."""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np
import pygame

from ofrenda.kinds.world.model.obstacles import Box, Obstacles
from ofrenda.scene.grids import Cell


class SpriteObstacles(Obstacles):
    """The sprites that touch `area`, as obstacles on an endless plane with no walls. Make one for each frame."""

    def __init__(self, sprites: Iterable[pygame.sprite.Sprite], area: Box, tile: int) -> None:
        super().__init__(np.zeros((0, 0), bool), tile)
        self._area = area
        rects = [rect for sprite in sprites if (rect := getattr(sprite, "hitbox", sprite.rect))]
        near = pygame.FRect(area.left, area.top, area.right - area.left, area.bottom - area.top)
        for rect in map(rects.__getitem__, near.collidelistall(rects)):
            self.add(Box(rect.left, rect.top, rect.right, rect.bottom))

    def is_wall(self, column: int, row: int) -> bool:
        return False

    def cells_under(self, box: Box) -> Iterator[Cell]:
        corners = *self._area.nearest_to(box[:2]), *self._area.nearest_to(box[2:])
        left, top, right, bottom = (int(edge // self.tile) for edge in corners)
        return product(range(left, right + 1), range(top, bottom + 1))
