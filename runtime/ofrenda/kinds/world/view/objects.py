"""Drawing the things that stand in a world."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import LARGEST_AREA, Interactable
from ofrenda.kinds.world.nodes.dialogue import Character
from ofrenda.kinds.world.nodes.objects import Chest, Decoration, Gate, Pickup
from ofrenda.kinds.world.nodes.places import Altar, Exit
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.view.layers import scenery_views, world_area
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.view.presenter import Drawing

_CHESTS = {"": "plain", "llave_plata": "silver", "llave_oro": "gold", "llave_diamante": "diamond"}
_PICKUP_SCALE = 0.7


def rect_of(box: Box) -> Rect:
    return Rect(box.left, box.top, box.right - box.left, box.bottom - box.top)


def chest_art(key: str) -> str:
    return f"props/chest_{_CHESTS.get(key, 'silver')}"


def art_of(feature: Interactable, progress: Progress) -> str:
    """Empty for one that the player does not see."""
    match feature:
        case Chest():
            return chest_art(feature.key) + "_open" * feature.is_open(progress)
        case Gate():
            return "props/gate" + "_open" * feature.is_open(progress)
        case Altar():
            return "props/altar" + "_lit" * feature.is_won(progress)
        case Exit():
            return "props/exit"
        case Pickup():
            return f"items/{feature.item}"
        case Character() | Decoration():
            return feature.look
    return ""


def depth_of(feature: Interactable, box: Box) -> float:
    """What is deeper is drawn later. An exit lies flat on the ground."""
    return float("-inf") if isinstance(feature, Exit) else box.bottom


def draw_feature(
    batch: SpriteBatch,
    art: Art,
    feature: Interactable,
    box: Box,
    progress: Progress,
    tile: int,
    opacity: float = 1,
    lift: float = 0,
) -> None:
    """One that is larger than a tile repeats its picture."""
    if not (name := art_of(feature, progress)):
        return
    sprite = art.frame(name, max(1, round(batch.side * (_PICKUP_SCALE if isinstance(feature, Pickup) else 1))))
    width, height = box.right - box.left, box.bottom - box.top
    columns, rows = (min(LARGEST_AREA, max(1, round(side / tile))) for side in (width, height))
    for row in range(rows):
        for column in range(columns):
            x, y = (column + 0.5) * width / columns, (row + 0.5) * height / rows
            batch.draw(sprite, box.left + x, box.top + y - lift, opacity=opacity)


def world_drawing(world: World, project: Project) -> Drawing:
    """The layers, and the features that are there at the start. Starts and spawns are the editor's marks."""
    art, fresh, scenery = Art.of(project), Progress(), scenery_views(world, project)
    features = sorted(((f, f.box) for f in world.find_all(Interactable) if f.present), key=lambda each: depth_of(*each))

    def paint(canvas: Canvas, visible: Rect) -> None:
        for view in scenery.values():
            view.paint(canvas, visible)
        with SpriteBatch(canvas, world.tile_size) as batch:
            for feature, box in features:
                draw_feature(batch, art, feature, box, fresh, world.tile_size)

    return Drawing(paint, world_area(world.size, world.tile_size))
