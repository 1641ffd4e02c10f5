"""Drawing bubbles, gems and the field round them."""

import math
from collections.abc import Iterable, Sequence

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Color, Dash, Stroke, brightened, with_opacity
from ofrenda.i18n import tr
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.layout import ROW_HEIGHT, Point
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.shot import ShotPath, shooter_position
from ofrenda.kinds.bubbles.tokens import GOLDEN_GEM, PART, gem_of
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt, gem_setting
from ofrenda.rules.rng import Rng
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, INK, PIECE_COLORS, PINK
from ofrenda.view.effects import round_glow
from ofrenda.view.hud import outlined_text
from ofrenda.view.presenter import Drawing

BUBBLE = 48
"""A bubble's diameter in the scene."""
CAPTION_SIZE = 13
GOLD = "#ffd700"

_PULSE_SECONDS = 2
_TURN_SECONDS = 10
_MOTE_SECONDS, _MOTES = 1.5, 3
_GLOW_SIZE = 1.7
_GLOW = tuple((at, with_opacity(GOLD, opacity)) for at, opacity in ((0.54, 0), (0.59, 1), (0.67, 0.5), (0.9, 0)))
_GUIDE_STEP = 0.55
_THREE_STARS = ((0.11, -0.16), (-0.18, -0.08), (-0.02, 0.15))


def to_scene(point: Point) -> Vec2:
    return Vec2(point[0] * BUBBLE, point[1] * BUBBLE)


def rows_area(width: int, depth: int) -> Rect:
    """Down to the danger line."""
    return Rect(0, 0, width * BUBBLE, (1 + (depth - 1) * ROW_HEIGHT) * BUBBLE)


def whole_area(width: int, depth: int) -> Rect:
    """With the shooter."""
    return Rect(0, 0, width * BUBBLE, (shooter_position(width, depth)[1] + 1.5) * BUBBLE)


def view_offset(field: BubbleGrid) -> Vec2:
    """How far below the field's top its view begins."""
    return to_scene((0, field.view.start * ROW_HEIGHT))


def shooter_in_scene(field: BubbleGrid) -> Vec2:
    return to_scene(shooter_position(field.width, field.view.stop))


def angle_towards(point: Vec2, field: BubbleGrid) -> float:
    way = point - shooter_in_scene(field)
    return math.degrees(math.atan2(way.x, -way.y))


def draw_stars(batch: SpriteBatch, art: Art, token: str, at: Vec2, time: float, scale: float = 1) -> None:
    golden = gem_of(token) == GOLDEN_GEM
    star = art.image("bubbles/star", max(1, round(batch.side * (0.36 if golden else 0.58))))
    offsets = _THREE_STARS if golden else ((0, 0),)
    for dx, dy in offsets:
        x, y = at.x + dx * BUBBLE * scale, at.y + dy * BUBBLE * scale
        batch.draw(star, x, y, scale, angle=360 * time / _TURN_SECONDS)


def draw_gem(batch: SpriteBatch, art: Art, token: str, at: Vec2, time: float, scale: float = 1) -> None:
    """Its pulsing glow, its turning stars and a few drifting motes, over its bubble."""
    pulse = math.sin(2 * math.pi * time / _PULSE_SECONDS)
    glow = round_glow(_GLOW, round(batch.side * _GLOW_SIZE))
    batch.draw(glow, at.x, at.y, scale * (1 + 0.08 * pulse), 0.75 - 0.25 * pulse)
    batch.draw(gem_setting(art, token[0], batch.side), at.x, at.y, min(scale, 1))
    draw_stars(batch, art, token, at, time, scale)
    mote = art.image("particles/spark", max(1, round(batch.side * 0.24)))
    for index in range(_MOTES):
        birth, age = divmod(time / _MOTE_SECONDS + index / _MOTES, 1)
        way, reach = 2.4 * (birth * _MOTES - index) + at.x, BUBBLE * (0.45 + 0.5 * age) * scale
        x, y = at.x + reach * math.cos(way), at.y + reach * math.sin(way)
        batch.draw(mote, x, y, opacity=0.9 * math.sin(age * math.pi))


def paint_bubbles(canvas: Canvas, art: BubbleArt, bubbles: Sequence[tuple[str, Vec2]], time: float = 0) -> None:
    with SpriteBatch(canvas, BUBBLE) as batch:
        for token, at in bubbles:
            batch.draw(art.image(token, batch.side), at.x, at.y)
        for token, at in bubbles:
            if gem_of(token):
                draw_gem(batch, art.art, token, at, time)


def bubble_positions(field: BubbleGrid, cells: Iterable[Cell]) -> list[tuple[str, Vec2]]:
    """The token and the place of each bubble in `cells`. A large one is given once."""
    tokens = ((field.bubbles.get(cell, PART), cell) for cell in cells)
    return [(token, to_scene(field.centre(cell))) for token, cell in tokens if token != PART]


def paint_danger_line(canvas: Canvas, field: BubbleGrid, glow: float = 0) -> None:
    area = rows_area(field.width, field.depth)
    stroke = Stroke(with_opacity(PINK, 0.6 + 0.4 * glow), 2.5 + 3 * glow, "dashed")
    canvas.draw_polyline([Vec2(area.x, area.bottom), Vec2(area.right, area.bottom)], stroke)


def paint_shooter(
    canvas: Canvas,
    art: BubbleArt,
    field: BubbleGrid,
    angle: float,
    loaded: str,
    following: str,
    caption_size: float = CAPTION_SIZE,
) -> None:
    at = shooter_in_scene(field)
    with SpriteBatch(canvas, BUBBLE * 2.9) as batch:
        batch.draw(art.icon("bubbles/pedestal", batch.side), at.x, at.y)
        batch.draw(art.icon("bubbles/launcher", batch.side), at.x, at.y, angle=angle)
    with SpriteBatch(canvas, BUBBLE) as batch:
        for token, where, scale in ((loaded, at, 1), (following, next_position(field), 0.72)):
            if token:
                batch.draw(art.image(token, batch.side), where.x, where.y, scale)
    if following:
        paint_caption(canvas, next_position(field), tr("Next"), caption_size)


def paint_caption(canvas: Canvas, beside_shooter: Vec2, text: str, size: float) -> None:
    """Under what stands there, and within the field."""
    below = min(BUBBLE * 0.29 + size, BUBBLE - size * 0.7)
    outlined_text(canvas, beside_shooter + Vec2(0, below), text, size, CREAM)


def next_position(field: BubbleGrid) -> Vec2:
    """Where the next bubble waits."""
    x, y = shooter_position(field.width, field.view.stop)
    return to_scene((min(x + 2.5, field.width - 0.4), y + 0.5))


def paint_guide(canvas: Canvas, field: BubbleGrid, path: ShotPath, color: str, time: float = 0) -> None:
    """Dots along the path, and a ring where the shot would stick."""
    fill, rim = brightened(PIECE_COLORS.get(color, CREAM), 1.25), Stroke(INK)
    travelled, length = 1.5 + time * 1.5 % _GUIDE_STEP, path.length
    while travelled < length:
        canvas.draw_circle(to_scene(path.point_at(travelled)), BUBBLE * 0.09, fill, rim)
        travelled += _GUIDE_STEP
    ring(canvas, [to_scene(field.centre(path.lands))], CREAM, "dotted")


def ring(canvas: Canvas, centres: Iterable[Vec2], color: Color, dash: Dash = "solid") -> None:
    for centre in centres:
        canvas.draw_circle(centre, BUBBLE * 0.46, with_opacity(color, 0.25), Stroke(color, 3, dash))


def field_drawing(node: BubbleField, project: Project) -> Drawing:
    """Random cells show the deal of seed 0."""
    field = node.rules(project).deal(Rng(0))
    art, bubbles = BubbleArt(project), bubble_positions(field, field.bubbles)
    return Drawing(lambda canvas, visible: paint_bubbles(canvas, art, bubbles), rows_area(*node.extent))
