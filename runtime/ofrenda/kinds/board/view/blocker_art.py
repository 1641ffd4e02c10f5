"""The image of any blocker: its picture or a stand-in, with badges for its colour, its layers and its countdown.

Lengths are in hundredths of a cell.
"""

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.style import Stroke, bold, with_opacity
from ofrenda.graphics.text import text_width
from ofrenda.kinds.board.view.blocker_look import BlockerLook
from ofrenda.kinds.board.view.stand_ins import paint_stand_in
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, INK, MARIGOLD

URGENT_MOVES = 3
"""A countdown with no more moves than this left is shown in red, and ticks."""
OUTLINE = 0
"""In place of a number of layers: only a line round the blocker's cells."""

_URGENT = "#d81b3c"
_PLATE, _PLATE_RIM = "#241539", Stroke("#6b559a", 3)
"""Behind a large blocker's picture, so that the cells it fills do not look empty."""
_MOST_PIPS = 4
_PIP = 11
_NUMBER = bold(30)
"""Large enough for a board of nine by nine on a phone."""


@cached_image
def blocker_image(art: Art, look: BlockerLook, layers: int, countdown: int | None, side: int) -> Image:
    """A blocker with that many `layers` and moves left, at `side` pixels a cell."""
    width, height = look.size
    image = new_image(width * side, height * side)
    with image.canvas() as canvas:
        canvas.scale(side / 100)
        if layers == OUTLINE:
            for stroke in (Stroke(INK, 8), Stroke(CREAM, 4, "dashed", "round")):
                canvas.draw_rect(Rect(0, 0, 100 * width, 100 * height).grown(-3), None, stroke, radius=12)
            return image
        if look.sits == "cell" and look.size != (1, 1) and look.picture(layers) in art.names:
            canvas.draw_rect(Rect(0, 0, 100 * width, 100 * height).grown(-4), _PLATE, _PLATE_RIM, radius=13)
        _paint(canvas, art, look, layers, countdown, badge_scale=1.3 if min(look.size) > 1 else 1)
    return image


@cached_image
def blocker_icon(art: Art, look: BlockerLook, layers: int, countdown: int | None, side: int) -> Image:
    """The same, fitted into a square of `side` pixels. A stand-in is drawn as one cell, so that it can be read."""
    if look.picture(layers) not in art.names:
        look = look._replace(size=(1, 1))
    cells = max(look.size)
    image = new_image(side, side)
    with image.canvas() as canvas:
        canvas.scale(side / 100 / cells)
        canvas.translate(50 * (cells - look.size[0]), 50 * (cells - look.size[1]))
        _paint(canvas, art, look, layers, countdown, badge_scale=cells if look.size[0] == look.size[1] else 1)
    return image


def _paint(canvas: Canvas, art: Art, look: BlockerLook, layers: int, countdown: int | None, badge_scale: float) -> None:
    area = Rect(0, 0, 100 * look.size[0], 100 * look.size[1])
    name = look.picture(layers)
    emblem = counter = None
    if name in art.names:
        shown = area.fit(art.size(name))
        art.draw(canvas, name, shown, look.tint)
        emblem, counter = _element(art, name, "emblem", shown), _element(art, name, "counter", shown)
    else:
        paint_stand_in(canvas, look, area)
    canvas.scale(badge_scale)
    area = area.scaled(1 / badge_scale)
    if look.color:
        _paint_color(canvas, art, look.color, emblem and emblem.scaled(1 / badge_scale))
    if layers > 1:
        _paint_layers(canvas, layers, look.sits, area)
    if countdown is not None:
        _paint_countdown(canvas, countdown, counter and counter.scaled(1 / badge_scale), area)


def _element(art: Art, name: str, id: str, shown: Rect) -> Rect | None:
    """Where an element of a picture is, when that picture fills `shown`."""
    found = art.element(name, id)
    if found is None:
        return None
    across, down = shown.size / 100
    return Rect(shown.x + found.x * across, shown.y + found.y * down, found.width * across, found.height * down)


def _paint_color(canvas: Canvas, art: Art, letter: str, place: Rect | None) -> None:
    """The piece that harms it, so that the hue is not the only sign."""
    if place is None:
        place = Rect(6, 6, 28, 28)
        canvas.draw_circle(place.center, 18, CREAM, Stroke(INK, 2.5))
    art.draw(canvas, f"pieces/{letter}", place)


def _paint_layers(canvas: Canvas, layers: int, sits: str, area: Rect) -> None:
    """A pip for each layer, or one pip and a number. What shares a cell keeps its pips in different places."""
    pips = layers if layers <= _MOST_PIPS else 1
    size = Vec2(pips * _PIP + 6, 16) if pips == layers else Vec2(_PIP + text_width(str(layers), _NUMBER) + 8, 30)
    left = {"under": 2, "over": area.center.x - size.x / 2}.get(sits, area.right - size.x - 2)
    badge = Rect(left, area.bottom - size.y - 1, *size)
    canvas.draw_rect(badge, INK, Stroke(with_opacity(CREAM, 0.75), 1.5), radius=8)
    for index in range(pips):
        canvas.draw_circle(Vec2(badge.x + 3 + _PIP * (index + 0.5), badge.center.y), 4, MARIGOLD)
    if pips != layers:
        _write_number(canvas, layers, badge.center + Vec2(_PIP / 2, 0), CREAM)


def _paint_countdown(canvas: Canvas, moves: int, place: Rect | None, area: Rect) -> None:
    """On the picture's own dial, if it has a `place` for one and the number fits there."""
    is_urgent = moves <= URGENT_MOVES
    fill, width = _URGENT if is_urgent else CREAM, text_width(str(moves), _NUMBER) + 10
    if place and width <= place.width and _NUMBER.size <= place.height:
        dial = place
        canvas.draw_ellipse(dial, fill)
    else:
        width = max(width, 40)
        dial = Rect.around(place.center, width, 38) if place else Rect(area.right - width - 2, 2, width, 40)
        canvas.draw_rect(dial, fill, Stroke(INK, 2.5), radius=dial.height / 2)
    _write_number(canvas, moves, dial.center, CREAM if is_urgent else INK)


def _write_number(canvas: Canvas, number: int, center: Vec2, color: str) -> None:
    text = str(number)
    canvas.draw_text(text, center + Vec2(-text_width(text, _NUMBER) / 2, _NUMBER.size * 0.36), _NUMBER, color)
