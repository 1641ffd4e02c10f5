"""Where a tutorial's hand points in a bubble field."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.shot import trace
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, GOLD, next_position, ring, to_scene
from ofrenda.theme.art import Art
from ofrenda.view.lessons import paint_hand

_HAND = BUBBLE * 1.7


def paint_taught_shot(canvas: Canvas, art: Art, field: BubbleGrid, angle: float, seconds: float) -> None:
    """A ring where the shot sticks, and a hand that draws its aim as far as the first thing that it meets."""
    path = trace(field, angle)
    shooter, met = map(to_scene, path.points[:2])
    ring(canvas, [to_scene(field.centre(path.lands))], GOLD)
    paint_hand(canvas, art, shooter + (met - shooter) * 0.4, shooter + (met - shooter) * 0.95, _HAND, seconds)


def paint_taught_swap(canvas: Canvas, art: Art, field: BubbleGrid, seconds: float) -> None:
    waiting = next_position(field)
    paint_hand(canvas, art, waiting, waiting, _HAND * 0.7, seconds)
