"""Drawing a board's layers as they are painted."""

from collections import defaultdict
from collections.abc import Sequence

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.i18n import tr
from ofrenda.kinds.board.model.directions import DOWN, Direction
from ofrenda.kinds.board.nodes.layers import BoardLayer
from ofrenda.kinds.board.nodes.spawners import Refills
from ofrenda.kinds.board.nodes.tutorial import TutorialStep
from ofrenda.kinds.board.rules.gravity import Gravity
from ofrenda.kinds.board.view.pieces import CELL, centre
from ofrenda.scene.grids import Cell
from ofrenda.theme.art import Art
from ofrenda.view.hud import outlined_text
from ofrenda_editor.kinds.board.brushes import mark_picture, token_picture
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter
from ofrenda_editor.widgets import theme

_REFILLS_SHOWN = 3
_REFILL = CELL * 0.42


def paint_marks(canvas: Canvas, art: Art, layer: BoardLayer, gravity: Gravity | None = None) -> None:
    """A mark that lies on its cell's edge is turned the way that `gravity` pulls there."""
    with SpriteBatch(canvas, CELL) as batch:
        for (x, y), mark in layer.marked().items():
            mark_art = layer.mark_art(mark)
            ahead = mark_art.y - 0.5
            dx, dy = direction = gravity.direction_at((x, y)) if gravity and ahead else DOWN
            batch.draw(mark_picture(art, mark_art, batch.side, direction), *centre((x + dx * ahead, y + dy * ahead)))


def paint_step(canvas: Canvas, art: Art, step: TutorialStep, number: int, tags: CaptionPainter) -> None:
    paint_marks(canvas, art, step)
    if cells := list(step.marked()):
        tags.add(tr("Step {n}", n=number), theme.NODE, (centre(cells[0]) - Vec2(0, CELL / 2), ABOVE))


def _waiting(scripts: Sequence[Refills]) -> dict[Cell, list[str]]:
    queues: dict[Cell, list[str]] = defaultdict(list)
    for script in scripts:
        queues[script.entrance] += script.pieces.split()
    return queues


def refills_margins(scripts: Sequence[Refills], direction: Direction) -> tuple[float, float, float, float]:
    """How far `paint_refills` draws beyond the board's left, top, right and bottom edges."""
    length = _REFILL * min(max(map(len, _waiting(scripts).values()), default=0), _REFILLS_SHOWN + 1)
    dx, dy = direction[0] * length, direction[1] * length
    return max(dx, 0), max(dy, 0), max(-dx, 0), max(-dy, 0)


def paint_refills(canvas: Canvas, art: Art, scripts: Sequence[Refills], direction: Direction) -> None:
    """Outside each column or row, the pieces that wait to enter it: the first is nearest."""
    back = Vec2(*direction) * -1
    for entrance, tokens in _waiting(scripts).items():
        shown = len(tokens) if len(tokens) <= _REFILLS_SHOWN + 1 else _REFILLS_SHOWN
        first = centre(entrance) + back * (CELL + _REFILL) / 2
        with SpriteBatch(canvas, _REFILL) as batch:
            for index, token in enumerate(tokens[:shown]):
                batch.draw(token_picture(art, token, batch.side), *(first + back * _REFILL * index))
        if more := len(tokens) - shown:
            outlined_text(canvas, first + back * _REFILL * shown, f"+{more}", _REFILL * 0.7, theme.TEXT)
