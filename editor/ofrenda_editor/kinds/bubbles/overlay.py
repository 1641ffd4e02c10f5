"""Drawing a field as it is painted: its clusters, what hangs from nothing, the gems' zone, first view and queue."""

import math
from collections.abc import Sequence, Set
from itertools import count

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Stroke, brightened, with_opacity
from ofrenda.i18n import tr, trn
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.layout import in_reading_order
from ofrenda.kinds.bubbles.shot import trace
from ofrenda.kinds.bubbles.tokens import EMPTY, PART, RANDOM, gem_of
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt
from ofrenda.kinds.bubbles.view.pieces import (
    BUBBLE,
    GOLD,
    draw_gem,
    paint_guide,
    ring,
    rows_area,
    to_scene,
    view_offset,
    whole_area,
)
from ofrenda.kinds.bubbles.view.pointing import paint_taught_shot
from ofrenda.scene.grids import Cell
from ofrenda.theme.art import Art
from ofrenda.theme.palette import PIECE_COLORS
from ofrenda.view.lessons import GESTURE_SECONDS
from ofrenda_editor.kinds.bubbles.brushes import die_picture, plain_picture, token_picture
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


def paint_cells(canvas: Canvas, art: BubbleArt, painted: BubbleGrid, dealt: BubbleGrid, visible: Rect) -> None:
    near = visible.grown(2 * BUBBLE)
    places = ((cell, to_scene(painted.centre(cell))) for cell in painted.layout.bit if cell[1] < painted.depth)
    cells = [(cell, painted.bubbles.get(cell, EMPTY), at) for cell, at in places if near.contains(at)]
    with SpriteBatch(canvas, BUBBLE) as batch:
        for cell, token, at in cells:
            if art.specials.in_token(token):
                batch.draw(art.image(dealt.bubbles[cell], batch.side), at.x, at.y)
                if token[0] == RANDOM:
                    batch.draw(die_picture(batch.side), at.x, at.y)
            elif token != PART:
                color = dealt.bubbles[cell] if token == RANDOM else ""
                batch.draw(plain_picture(art.art, token[0], batch.side, color), at.x, at.y)
        for _, token, at in cells:
            if gem_of(token):
                draw_gem(batch, art.art, token, at, 0)


def outline_view(canvas: Canvas, field: BubbleGrid, tags: CaptionPainter) -> None:
    """The rows that the player sees first, in a field that scrolls."""
    area = rows_area(field.width, field.visible_rows).translated(view_offset(field)).grown(BUBBLE * 0.1)
    canvas.draw_rect(area, None, screen_stroke(theme.NODE, 2, "dashed"))
    tags.add(tr("First view"), theme.NODE, (area.top_left + Vec2(-BUBBLE * 0.2, BUBBLE / 2), BEFORE))


def paint_queue(canvas: Canvas, art: BubbleArt, queue: Sequence[str], field: BubbleGrid, tags: CaptionPainter) -> None:
    """The bubbles that are dealt first, in reading order where the shooter will stand. They shrink until all fit."""
    rows = rows_area(field.width, field.depth)
    room = whole_area(field.width, field.depth).adjusted(0, rows.height, 0, 0).grown(-BUBBLE / 4)
    columns = next(n for n in count(field.width) if math.ceil(len(queue) / n) * room.width / n <= room.height)
    side = room.width / columns
    with SpriteBatch(canvas, side * 0.9) as batch:
        for index, token in enumerate(queue):
            row, column = divmod(index, columns)
            batch.draw(token_picture(art, token, batch.side), *(room.top_left + Vec2(column + 0.5, row + 0.5) * side))
    tags.add(tr("Queue"), theme.MUTED, (room.top_left + Vec2(-BUBBLE * 0.5, side / 2), BEFORE))


def paint_lesson(canvas: Canvas, art: Art, field: BubbleGrid, angle: float) -> None:
    """The shot that a tutorial's step shows, as it would fly in the field as it begins."""
    paint_guide(canvas, field, trace(field, angle), "")
    paint_taught_shot(canvas, art, field, angle, GESTURE_SECONDS * 0.7)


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
    cells = [cell for cell in in_reading_order(floating) if field.bubbles[cell] != PART]
    _flag(canvas, field, cells, trn("{n} bubble hangs from nothing", "{n} bubbles hang from nothing", len(cells)), tags)


def flag_misfits(canvas: Canvas, field: BubbleGrid, tags: CaptionPainter) -> None:
    text = trn("{n} large bubble does not fit", "{n} large bubbles do not fit", len(field.misfits))
    _flag(canvas, field, field.misfits, text, tags)


def _flag(canvas: Canvas, field: BubbleGrid, cells: Sequence[Cell], text: str, tags: CaptionPainter) -> None:
    if centres := [to_scene(field.centre(cell)) for cell in cells]:
        ring(canvas, centres, theme.ERROR, "dashed")
        half = Vec2(0, BUBBLE / 2)
        tags.add(text, theme.ERROR, (centres[-1] + half, BELOW), (centres[0] - half, ABOVE))
