"""The editor's marks on a world: its objects' gizmos, the grid and the walls."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from ofrenda.faults import reporting_faults
from ofrenda.graphics.backend import backend, new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.chunks import CellWindow, ChunkedGrid, mosaic
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import with_opacity
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import Circle, Gizmo, Outline
from ofrenda.kinds.world.nodes.base import Interactable, WorldObject
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tables import BODY
from ofrenda.kinds.world.view.layers import Upright
from ofrenda.kinds.world.view.objects import depth_of, draw_object, draw_picture, rect_of
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM
from ofrenda.theme.sprite import Picture
from ofrenda.view.effects import text_image
from ofrenda_editor.viewport.marks import ABOVE, BELOW, CaptionPainter, cased, frame, screen_stroke
from ofrenda_editor.widgets import theme

_SMALLEST_GRID, _SMALLEST_BADGE = 9, 18  # pixels a tile
_FAINT = 0.5
_WALL, _WALL_STRIPE = 0x38381414, 0x88882E2E  # premultiplied
_SHAPE, _SHAPE_RIM = 0x99992A2A, 0xFF5A0C14


def paint_grid(canvas: QtCanvas, visible: Rect, tile: int) -> None:
    """A dark line and a light one side by side, so that one of them shows."""
    if canvas.screen_zoom * tile < _SMALLEST_GRID:
        return
    left, top, right, bottom = visible.x, visible.y, visible.right, visible.bottom
    lines = [(Vec2(x, top), Vec2(x, bottom)) for x in range(int(left // tile + 1) * tile, int(right), tile)]
    lines += [(Vec2(left, y), Vec2(right, y)) for y in range(int(top // tile + 1) * tile, int(bottom), tile)]
    with canvas.saved():
        canvas.set_antialiasing(False)
        canvas.draw_lines(lines, screen_stroke(with_opacity("#000000", 0.22)))
        canvas.translate(1 / canvas.screen_zoom, 1 / canvas.screen_zoom)
        canvas.draw_lines(lines, screen_stroke(with_opacity("#ffffff", 0.14)))


def wall_marks(world: World, project: Project) -> ChunkedGrid:
    """Red hatching over every tile that blocks the way, and red on the collision shapes."""
    walls, boxes, tile = world.walls(project), world.collision_boxes(project), world.tile_size

    def hatching(is_wall: int, side: int) -> Grid:
        stripes = np.add.outer(np.arange(side), np.arange(side)) * 6 // side % 2
        return (np.where(stripes, _WALL, _WALL_STRIPE) * is_wall).astype(np.uint32)

    def draw(window: CellWindow, side: int) -> Image | None:
        image = mosaic(window.cut(walls), side, hatching)
        edges = ((boxes / tile - window[:2] * 2) * side).round().astype(int)
        edges[:, 2:] = np.maximum(edges[:, 2:], edges[:, :2] + 1)
        size = window.columns * side, window.rows * side
        near = edges[(edges[:, :2] < size).all(axis=1) & (edges[:, 2:] > 0).all(axis=1)]
        if not len(near):
            return image
        pixels = (image or new_image(*size)).pixels()
        for color, rectangles in ((_SHAPE_RIM, near), (_SHAPE, near + np.array((1, 1, -1, -1)))):
            for left, top, right, bottom in rectangles.clip(0).tolist():
                pixels[top:bottom, left:right] = color
        return backend().image_from_pixels(pixels)

    return ChunkedGrid(world.size, tile, draw)


def tint_circles(canvas: QtCanvas, node: WorldObject, circles: Sequence[Circle]) -> None:
    for circle in circles:
        canvas.draw_circle(Vec2(*node.origin), circle.radius * node.world.tile_size, with_opacity(circle.color, 0.13))


def paint_circles(canvas: QtCanvas, node: WorldObject, circles: Sequence[Circle], tags: CaptionPainter | None) -> None:
    """With `tags`, the circles are bold and labelled."""
    middle, tile = Vec2(*node.origin), node.world.tile_size
    for circle in circles:
        casing, stroke = cased(circle.color, 2.5 if tags else 1.5, is_dashed=circle.dashed)
        canvas.draw_circle(middle, circle.radius * tile, None, casing)
        canvas.draw_circle(middle, circle.radius * tile, None, stroke)
        if tags and circle.label:
            rim = Vec2(0, max(circle.radius * tile, node.box.bottom - middle.y))  # clear of the selection's frame
            tags.add(circle.label, circle.color, (middle - rim, ABOVE), (middle + rim, BELOW))


def paint_objects(canvas: QtCanvas, gizmos: Mapping[WorldObject, Gizmo], tile: int, project: Project) -> None:
    """All but their pictures. From afar only the outlines are drawn."""
    pixels = canvas.screen_zoom * tile
    if pixels >= _SMALLEST_BADGE:
        with SpriteBatch(canvas, tile) as batch:
            for node, gizmo in gizmos.items():
                _draw_labels(batch, project, node, gizmo, tile)
    for node, gizmo in gizmos.items():
        if gizmo.outline:
            _paint_outline(canvas, node, gizmo.outline)
    if pixels >= _SMALLEST_GRID:
        _paint_areas(canvas, gizmos)


def pictures(gizmos: Mapping[WorldObject, Gizmo], tile: int, project: Project) -> list[Upright]:
    """What is absent at the start is faint. A start or a spawn stands where its actor will."""
    art, at_start = Art.of(project), Progress()

    def depth(node: WorldObject) -> float:
        return (
            depth_of(node, node.box, at_start) if isinstance(node, Interactable) else node.origin[1] + BODY * tile / 2
        )

    def draw(node: WorldObject, gizmo: Gizmo, batch: SpriteBatch) -> None:
        with reporting_faults():
            if isinstance(node, Interactable) and (picture := node.picture_in(at_start, project)):
                draw_object(batch, art, node, node.box, picture, 1 if node.present else _FAINT)
                return
        if gizmo.picture:
            draw_picture(batch, art, gizmo.picture, node.origin, gizmo.picture_scale, _FAINT if gizmo.is_faint else 1)

    return [Upright(depth(node), partial(draw, node, gizmo)) for node, gizmo in gizmos.items()]


def _draw_labels(batch: SpriteBatch, project: Project, node: WorldObject, gizmo: Gizmo, tile: int) -> None:
    """What it needs, at its top left; the first item that it gives, at its top right; and its caption, below."""
    art, (x, y) = Art.of(project), node.origin
    side, corner = round(batch.side * 0.5), tile * 0.4

    def draw_badge(ring: str, picture: Picture, across: float) -> None:
        batch.draw(art.frame(ring, side), x + across, y - corner)
        batch.draw(art.frame(picture, round(side * 0.72)), x + across, y - corner)

    if isinstance(node, Interactable):
        if gizmo.needs_badge or node.needs:
            draw_badge("props/badge_needs", gizmo.needs_badge or Gift.parse(node.needs).picture(project), -corner)
        elif node.condition:
            draw_badge("props/badge_needs", "props/rule", -corner)
        if node.gives:
            draw_badge("props/badge_gives", Gift.parse(node.gives[0]).picture(project), corner)
    if gizmo.caption:
        caption = text_image(gizmo.caption, max(10, batch.side // 4), CREAM)
        batch.draw(caption, x, y + tile / 2 * (1 + caption.height / batch.side))


def _paint_areas(canvas: QtCanvas, gizmos: Mapping[WorldObject, Gizmo]) -> None:
    canvas.set_antialiasing(False)
    for node, gizmo in gizmos.items():
        if color := gizmo.area_color:
            if not node.is_hollow:
                canvas.draw_rect(rect_of(node.box), with_opacity(color, 0.1))
            frame(canvas, rect_of(node.box), color, is_dashed=True)
    canvas.set_antialiasing(True)


def _paint_outline(canvas: QtCanvas, node: WorldObject, outline: Outline) -> None:
    area, points = Rect.around((0, 0), *rect_of(node.box).size), [Vec2(*point) for point in outline.points]
    with canvas.saved():
        canvas.translate(*node.origin)
        canvas.rotate(outline.rotation)
        for fill, stroke in zip((with_opacity(theme.NODE, 0.12), None), cased(theme.NODE, 1.5), strict=True):
            match outline.shape:
                case "polygon":
                    canvas.draw_polygon(points, fill, stroke)
                case "polyline":
                    canvas.draw_polyline(points, stroke)
                case "ellipse":
                    canvas.draw_ellipse(area, fill, stroke)
                case _:
                    canvas.draw_rect(area, fill, stroke)


def paint_selection(canvas: QtCanvas, nodes: Sequence[WorldObject]) -> None:
    for node in nodes:
        frame(canvas, rect_of(node.box), theme.ACCENT, 2)
