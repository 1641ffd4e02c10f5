"""Drawing a field as it is painted: its clusters, what hangs from nothing, and the gems' zone."""

import math
from collections.abc import Set

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Stroke, brightened, with_opacity
from ofrenda.i18n import tr, trn
from ofrenda.kinds.bubbles.grid import BubbleGrid, in_reading_order
from ofrenda.kinds.bubbles.tokens import EMPTY, RANDOM, gem_of
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, GOLD, draw_gem, ring, to_scene
from ofrenda.scene.grids import Cell
from ofrenda.theme.art import Art
from ofrenda.theme.palette import PIECE_COLORS
from ofrenda_editor.kinds.bubbles.brushes import token_picture
from ofrenda_editor.viewport.marks import ABOVE, BEFORE, BELOW, CaptionPainter, screen_stroke
from ofrenda_editor.widgets import theme

_CORNER = BUBBLE / math.sqrt(3)
_CORNERS = [Vec2(_CORNER * math.sin(n * math.pi / 3), -_CORNER * math.cos(n * math.pi / 3)) for n in range(7)]
_STEPS = ((0.5, -1), (1, 0), (0.5, 1), (-0.5, 1), (-1, 0), (-0.5, -1))
"""To the neighbour beyond each side of a cell's hexagon, clockwise from the upper right."""


def paint_zone(canvas: Canvas, area: Rect) -> None:
    band = area.adjusted(-BUBBLE * 0.25, 0, BUBBLE * 0.25, 0)
    canvas.draw_rect(band, with_opacity(GOLD, 0.13), screen_stroke(with_opacity(GOLD, 0.5)))


def name_zone(area: Rect, tags: CaptionPainter) -> None:
    tags.add(tr("Gem zone"), GOLD, (area.top_left + Vec2(-BUBBLE * 0.3, BUBBLE / 2), BEFORE))


def paint_cells(canvas: Canvas, art: Art, painted: BubbleGrid, dealt: BubbleGrid) -> None:
    with SpriteBatch(canvas, BUBBLE) as batch:
        for cell in ((x, y) for y in range(painted.depth) for x in range(painted.row_length(y))):
            token, at = painted.bubbles.get(cell, EMPTY)[0], to_scene(painted.centre(cell))
            picture = token_picture(art, token, batch.side, dealt.bubbles[cell] if token == RANDOM else "")
            batch.draw(picture, at.x, at.y)
        for cell, token in painted.bubbles.items():
            if gem_of(token):
                draw_gem(batch, art, token, to_scene(painted.centre(cell)), 0)


def outline_cluster(canvas: Canvas, field: BubbleGrid, cluster: Set[Cell]) -> None:
    places = {(field.centre(cell)[0], cell[1]): to_scene(field.centre(cell)) for cell in cluster}
    sides = [
        (at + _CORNERS[side], at + _CORNERS[side + 1])
        for (x, row), at in places.items()
        for side, (dx, dy) in enumerate(_STEPS)
        if (x + dx, row + dy) not in places
    ]
    color = brightened(PIECE_COLORS[field.bubbles[next(iter(cluster))][0]], 1.45)
    canvas.draw_lines(sides, Stroke(color, 3, cap="round"))


def flag_floating(canvas: Canvas, field: BubbleGrid, floating: Set[Cell], tags: CaptionPainter) -> None:
    centres = [to_scene(field.centre(cell)) for cell in in_reading_order(floating)]
    if centres:
        ring(canvas, centres, theme.ERROR, "dashed")
        text = trn("{n} bubble hangs from nothing", "{n} bubbles hang from nothing", len(floating))
        half = Vec2(0, BUBBLE / 2)
        tags.add(text, theme.ERROR, (centres[-1] + half, BELOW), (centres[0] - half, ABOVE))
