"""Drawing the objects that stand in a world."""

from functools import partial

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import LARGEST_AREA, Interactable
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.view.layers import Upright, scenery_views, world_area
from ofrenda.kinds.world.view.raised import RaisedScenery
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.view.presenter import Drawing


def rect_of(box: Box) -> Rect:
    return Rect(box.left, box.top, box.right - box.left, box.bottom - box.top)


def depth_of(node: Interactable, box: Box) -> float:
    """What is deeper is drawn later."""
    return float("-inf") if node.is_flat else box.bottom


def draw_object(
    batch: SpriteBatch,
    art: Art,
    node: Interactable,
    box: Box,
    name: str,
    tile: int,
    opacity: float = 1,
    lift: float = 0,
) -> None:
    """One that is larger than a tile repeats its picture, which is `name`."""
    if not name:
        return
    sprite = art.frame(name, max(1, round(batch.side * node.picture_scale)))
    width, height = box.right - box.left, box.bottom - box.top
    columns, rows = (min(LARGEST_AREA, max(1, round(side / tile))) for side in (width, height))
    for row in range(rows):
        for column in range(columns):
            x, y = (column + 0.5) * width / columns, (row + 0.5) * height / rows
            batch.draw(sprite, box.left + x, box.top + y - lift, opacity=opacity)


def world_drawing(world: World, project: Project) -> Drawing:
    """The layers, and the objects that are there at the start. Starts and spawns are the editor's marks."""
    art, fresh, scenery = Art.of(project), Progress(), scenery_views(world, project).values()
    raised = RaisedScenery(scenery)

    def draw(node: Interactable, batch: SpriteBatch) -> None:
        draw_object(batch, art, node, node.box, node.picture_in(fresh, project), world.tile_size)

    present = [Upright(depth_of(n, n.box), partial(draw, n)) for n in world.find_all(Interactable) if n.present]

    def paint(canvas: Canvas, visible: Rect) -> None:
        for view in scenery:
            if view.node.depth == "below":
                view.paint(canvas, visible)
        raised.paint_with(canvas, visible, world.tile_size, present)

    return Drawing(paint, world_area(world.size, world.tile_size))
