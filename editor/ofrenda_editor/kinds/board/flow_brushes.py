"""The palette's walls, gravity and conveyors."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.image_cache import cached_image
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.model.directions import BY_ARROW, RIGHT
from ofrenda.kinds.board.nodes.flow_layers import WALL_SIDES, ConveyorLayer, GravityLayer, WallLayer
from ofrenda.kinds.board.nodes.layers import BoardLayer
from ofrenda.kinds.board.view.fixtures import FixtureLook
from ofrenda.kinds.board.view.pieces import cell_image, look_image
from ofrenda.theme.art import Art
from ofrenda.theme.palette import MARIGOLD
from ofrenda_editor.document.document import Document
from ofrenda_editor.kinds.board.flow_patterns import ArrowPattern, WallPattern
from ofrenda_editor.kinds.board.flow_tools import ArrowTool, LayerTool, WallTool
from ofrenda_editor.viewport.level_editor import Brush, Mirrors
from ofrenda_editor.widgets import theme

_ICONS = {"v": "arrow-down-bold", "^": "arrow-up-bold", "<": "arrow-left-bold", ">": "arrow-right-bold"}

FLOW_LAYERS: dict[type[BoardLayer], tuple[type[LayerTool], str]] = {
    WallLayer: (WallTool, N_("Wall: click an edge, or drag along the grid lines")),
    GravityLayer: (ArrowTool, N_("Gravity: drag the way that pieces fall, or click to turn an arrow")),
    ConveyorLayer: (ArrowTool, N_("Conveyor: drag the way that the belt runs, or click to turn an arrow")),
}
"""The tool that draws each layer freehand, and the title of its brush."""


def flow_brushes(document: Document, kind: type[BoardLayer], by_mark: Mapping[str, Brush]) -> list[Brush]:
    """The brush that draws the layer freehand; then `by_mark`, each with its picture, for lines and rectangles."""
    art, mirrors = Art.of(document.project), Mirrors()
    pattern = WallPattern if kind is WallLayer else ArrowPattern
    brushes = [
        replace(brush, picture=partial(_mark_picture, art, kind, mark), pattern=pattern(mark, mirrors), mirrors=mirrors)
        for mark, brush in by_mark.items()
    ]
    tool, title = FLOW_LAYERS[kind]
    assert brushes[0].surface
    freehand = replace(
        brushes[0],
        value=kind.__name__,
        title=tr(title),
        picture=partial(_freehand_picture, art, kind),
        tool=tool(document, brushes[0].surface, mirrors),
    )
    return [freehand, *brushes]


@cached_image
def _mark_picture(art: Art, kind: type[BoardLayer], mark: str, side: int) -> Image:
    """A cell that bears `mark`."""
    picture = cell_image(art, side, False).copy()
    with picture.canvas() as canvas:
        if kind is WallLayer:
            for direction in map(WALL_SIDES.__getitem__, mark):
                left, top = (round(step * side * 0.4) for step in direction)
                canvas.blit(look_image(art, FixtureLook("flow/wall", direction), side), left, top)
        elif kind is ConveyorLayer:
            canvas.blit(look_image(art, FixtureLook("flow/conveyor", BY_ARROW[mark]), side), 0, 0)
            canvas.blit(theme.icon_image(_ICONS[mark], MARIGOLD, side * 3 // 4), side // 8, side // 8)
        else:
            arrow = look_image(art, FixtureLook("flow/gravity", BY_ARROW[mark]), 2 * side)
            canvas.draw_image(arrow, Rect(-0.5, -0.5, 2, 2).scaled(side))
    return picture


@cached_image
def _freehand_picture(art: Art, kind: type[BoardLayer], side: int) -> Image:
    if kind is GravityLayer:
        picture = _mark_picture(art, kind, "v", side).copy()
    else:
        picture = cell_image(art, side, False).copy()
        look = FixtureLook("flow/wall") if kind is WallLayer else FixtureLook("flow/conveyor_bend", RIGHT)
        with picture.canvas() as canvas:
            canvas.blit(look_image(art, look, side), 0, 0)
    with picture.canvas() as canvas:
        canvas.blit(theme.icon_image("draw", "white", side // 2), side // 2, 0)
    return picture
