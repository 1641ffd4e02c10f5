"""Drawing a board's layers as they are painted, and the way that its pieces flow."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Bezier, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.i18n import tr
from ofrenda.kinds.board.nodes.layers import BoardLayer
from ofrenda.kinds.board.nodes.portals import PORTAL_COLORS
from ofrenda.kinds.board.nodes.spawners import Refills
from ofrenda.kinds.board.nodes.tutorial import TutorialStep
from ofrenda.kinds.board.view.pieces import CELL, centre, square
from ofrenda.scene.grids import Cell
from ofrenda.theme.art import Art
from ofrenda.theme.palette import INK
from ofrenda.view.hud import outlined_text
from ofrenda_editor.kinds.board.brushes import mark_picture, token_picture
from ofrenda_editor.kinds.board.flow import Flow
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, screen_stroke
from ofrenda_editor.widgets import theme

_REFILLS_SHOWN = 3
_REFILL = CELL * 0.42


def paint_marks(canvas: Canvas, art: Art, layer: BoardLayer) -> None:
    with SpriteBatch(canvas, CELL) as batch:
        for (x, y), mark in layer.marked().items():
            mark_art = layer.mark_art(mark)
            batch.draw(mark_picture(art, mark_art, batch.side), (x + 0.5) * CELL, (y + mark_art.y) * CELL)


def paint_step(canvas: Canvas, art: Art, step: TutorialStep, number: int, tags: CaptionPainter) -> None:
    paint_marks(canvas, art, step)
    if cells := list(step.marked()):
        tags.add(tr("Step {n}", n=number), theme.NODE, (centre(cells[0]) - Vec2(0, CELL / 2), ABOVE))


def _waiting(scripts: Sequence[Refills]) -> dict[int, list[str]]:
    columns: dict[int, list[str]] = defaultdict(list)
    for script in scripts:
        columns[script.column] += script.pieces.split()
    return columns


def refills_height(scripts: Sequence[Refills]) -> float:
    """How far above the board `paint_refills` draws."""
    return _REFILL * min(max(map(len, _waiting(scripts).values()), default=0), _REFILLS_SHOWN + 1)


def paint_refills(canvas: Canvas, art: Art, scripts: Sequence[Refills]) -> None:
    """Above each column, the pieces that wait to enter it: the first is lowest."""
    for column, tokens in _waiting(scripts).items():
        x, shown = (column + 0.5) * CELL, len(tokens) if len(tokens) <= _REFILLS_SHOWN + 1 else _REFILLS_SHOWN
        with SpriteBatch(canvas, _REFILL) as batch:
            for index, token in enumerate(tokens[:shown]):
                batch.draw(token_picture(art, token, batch.side), x, -_REFILL * (index + 0.5))
        if more := len(tokens) - shown:
            outlined_text(canvas, Vec2(x, -_REFILL * (shown + 0.5)), f"+{more}", _REFILL * 0.7, theme.TEXT)


@cached_image
def _arrow(side: int, color: str, degrees: int) -> Image:
    picture = new_image(side, side)
    with picture.canvas() as canvas:
        canvas.translate(side / 2, side / 2)
        canvas.scale(side / 36)
        canvas.rotate(degrees)
        half = [(3.5, -13), (3.5, 1), (10, 1)]
        corners = [*half, (0, 14), *((-x, y) for x, y in reversed(half))]
        canvas.draw_polygon([Vec2(*corner) for corner in corners], color, Stroke(INK, 2.5))
    return picture


def hatch(canvas: Canvas, cells: Sequence[Cell], color: str) -> None:
    steps = range(0, CELL, CELL // 8)
    stripes = [(Vec2(0, n), Vec2(n, 0)) for n in steps] + [(Vec2(n, CELL), Vec2(CELL, n)) for n in steps]
    for cell in cells:
        area = square(cell)
        canvas.draw_rect(area, with_opacity(color, 0.25))
        canvas.draw_lines(
            [(area.top_left + start, area.top_left + end) for start, end in stripes], screen_stroke(color)
        )


def paint_unreachable(canvas: Canvas, cells: Sequence[Cell], tags: CaptionPainter) -> None:
    hatch(canvas, cells, theme.ERROR)
    if cells:
        tags.add(tr("Never fills"), theme.ERROR, (centre(cells[0]), ABOVE))


def paint_flow(canvas: Canvas, flow: Flow, tags: CaptionPainter) -> None:
    hatch(canvas, flow.waiting, theme.WARNING)
    for index, (entrance, exit) in enumerate(flow.portals):
        start, end = centre(entrance) + Vec2(0, CELL / 2), centre(exit) - Vec2(0, CELL / 2)
        pull = Vec2(0, CELL * min(1.5, 0.3 * math.dist(entrance, exit) + 0.4))
        curve = Bezier(start, start + pull, end - pull, end).points()
        canvas.draw_polyline(curve, Stroke(with_opacity(INK, 0.8), 6))
        canvas.draw_polyline(curve, Stroke(PORTAL_COLORS[index % len(PORTAL_COLORS)], 3, "dashed"))
    arrows = [(float(x), y + 0.5, theme.NODE, 0) for x, y in flow.falls]
    arrows += [(x, y - 0.5, theme.GOOD, 0) for x, y in flow.sources]
    arrows += [((x + to[0]) / 2, y + 0.5, theme.WARNING, 45 * (x - to[0])) for (x, y), to in flow.slides]
    with SpriteBatch(canvas, CELL * 0.45) as batch:
        for across, down, color, degrees in arrows:
            batch.draw(_arrow(batch.side, color, degrees), (across + 0.5) * CELL, (down + 0.5) * CELL)
    if flow.waiting:
        tags.add(tr("Fills once a blocker or a lock is gone"), theme.WARNING, (centre(flow.waiting[0]), ABOVE))
