"""Drawing the objects that stand in a world."""

import cmath
import math
from functools import partial

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import LARGEST_AREA, Interactable
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.view.layers import Upright, scenery_views, world_area
from ofrenda.kinds.world.view.raised import RaisedScenery
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.sprite import Picture, Sprite
from ofrenda.view.presenter import Drawing

_LARGEST_PICTURE = 1024  # pixels
_BEHIND_ACTORS = -1e9
"""A depth that is over what lies flat, and under all else."""


def rect_of(box: Box) -> Rect:
    return Rect(box.left, box.top, box.right - box.left, box.bottom - box.top)


def depth_of(node: Interactable, box: Box, progress: Progress) -> float:
    """What is deeper is drawn later."""
    if node.is_flat:
        return -math.inf
    return _BEHIND_ACTORS if node.stands_aside(progress) else box.bottom


def draw_picture(
    batch: SpriteBatch, art: Art, picture: Picture, at: Vector, scale: float = 1, opacity: float = 1, angle: float = 0
) -> None:
    """On the tile whose centre is `at`. It turns about that centre."""
    x, y = at
    if isinstance(picture, Sprite):
        shift = complex(*picture.centre) * cmath.rect(batch.size * scale, math.radians(angle))
        x, y = x + shift.real, y + shift.imag
    side = max(1, min(round(batch.side * scale), _LARGEST_PICTURE))
    batch.draw(art.standing(picture, side), x, y, opacity=opacity, angle=angle)


def item_scale(picture: Picture, scale: float) -> float:
    """A sprite is not shrunk to `scale`, so that its pixels are as large as those of the ground."""
    return 1 if isinstance(picture, Sprite) else scale


def draw_object(
    batch: SpriteBatch,
    art: Art,
    node: Interactable,
    box: Box,
    picture: Picture,
    opacity: float = 1,
    lift: float = 0,
) -> None:
    """One that is larger than a tile repeats its picture, or stretches it."""
    if not picture:
        return
    area, angle = rect_of(box).translated((0, -lift)), node.picture_angle
    if not node.repeats_picture:
        size = Vec2(area.height, area.width) if round(angle / 90) % 2 else area.size
        pixels = size / batch.size * batch.side
        excess = max(1, max(pixels) / _LARGEST_PICTURE)
        batch.draw(art.stretched(picture, *(pixels / excess).rounded()), *area.center, excess, opacity, angle)
        return
    columns, rows = (min(LARGEST_AREA, max(1, round(side / batch.size))) for side in area.size)
    scale = item_scale(picture, node.picture_scale)
    for row in range(rows):
        for column in range(columns):
            at = area.x + (column + 0.5) * area.width / columns, area.y + (row + 0.5) * area.height / rows
            draw_picture(batch, art, picture, at, scale, opacity, angle)


def world_drawing(world: World, project: Project) -> Drawing:
    """The layers, and the objects that are there at the start. Starts and spawns are the editor's marks."""
    art, fresh, scenery = Art.of(project), Progress(), scenery_views(world, project).values()
    raised = RaisedScenery(scenery)

    def draw(node: Interactable, batch: SpriteBatch) -> None:
        draw_object(batch, art, node, node.box, node.picture_in(fresh, project))

    present = [Upright(depth_of(n, n.box, fresh), partial(draw, n)) for n in world.find_all(Interactable) if n.present]

    def paint(canvas: Canvas, visible: Rect) -> None:
        for view in scenery:
            if view.node.depth == "below":
                view.paint(canvas, visible)
        raised.paint_with(canvas, visible, world.tile_size, present)

    return Drawing(paint, world_area(world.size, world.tile_size))
