"""The picture of any token: a plain bubble, or a special one with its colour, its layers and its badge."""

from typing import NamedTuple

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.style import RadialGradient, Stroke, bold, brightened, with_opacity
from ofrenda.graphics.text import draw_line, text_width
from ofrenda.kinds.bubbles.specials import Special, Specials
from ofrenda.kinds.bubbles.tokens import color_of
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, INK, PIECE_COLORS
from ofrenda.view.hud import outlined_text

_LARGE_SPAN = 3
_INSIDE = 0.64
"""The width of what is inside a bubble."""
_HIDDEN = "#6f6784"


class _Look(NamedTuple):
    """All that the picture of a special bubble depends on."""

    picture: str
    """Empty if it has none, and wears its initials."""
    initials: str
    tint: str
    sits: str
    shape: str
    color: str | None
    """Of the bubble that it is over or inside, if that can be seen."""
    hides_color: bool
    number: str
    """Its layers, or the shots that it gives."""


class BubbleArt:
    """Draws tokens with a project's pictures and its table of special bubbles."""

    def __init__(self, project: Project, *, shows_hidden: bool = False) -> None:
        """With `shows_hidden`, which is for designers, a colour that the player cannot see is shown in a corner."""
        self.art = Art.of(project)
        self.specials = Specials.of(project)
        self._shows_hidden = shows_hidden
        self._looks: dict[str, _Look] = {}

    def image(self, token: str, side: int) -> Image:
        """`side` is the width of one bubble; the image of a large one is three times that. Gems are not drawn."""
        if not (special := self.specials.in_token(token)):
            return bubble_image(self.art, token, side)
        if token not in self._looks:
            self._looks[token] = self._look(token, special)
        return _special_image(self.art, self._looks[token], side)

    def icon(self, picture: str, side: int) -> Image:
        """A token of any size, or a picture by its name, in an image of that `side`."""
        if "/" in picture:
            return self.art.image(picture, side)
        special = self.specials.in_token(picture)
        return self.image(picture, max(1, side // _LARGE_SPAN) if special and special.shape != "one" else side)

    def _look(self, token: str, special: Special) -> _Look:
        row, layers = special.row, self.specials.layers_of(token)
        number = str(layers) if max(layers, special.layers) > 1 else ""
        return _Look(
            picture=row.look if row.look in self.art.names else "",
            initials=_initials(row.title),
            tint=row.tint,
            sits=special.sits,
            shape=special.shape,
            color=None if special.hides_color and not self._shows_hidden else color_of(token),
            hides_color=special.hides_color,
            number=number or (f"+{row.extra_shots}" if row.extra_shots else ""),
        )


def bubble_image(art: Art, token: str, side: int) -> Image:
    """The plain bubble of a token's colour."""
    return art.image(f"bubbles/{token[0]}", side)


@cached_image
def gem_setting(art: Art, token: str, side: int) -> Image:
    """What lies between a bubble and its gem: plain colour in place of the emblem, and a badge that repeats that."""
    picture = new_image(side, side)
    with picture.canvas() as canvas:
        _cover_emblem(canvas, token, side)
        _paint_color_badge(canvas, art, token, side)
    return picture


def _cover_emblem(canvas: Canvas, color: str, side: int) -> None:
    """With the bubble's own colour, so that what is inside it stands out."""
    if paint := PIECE_COLORS.get(color):
        middle, radius = Vec2(side / 2, side / 2), side * 0.4
        stops = ((0, brightened(paint, 1.15)), (0.85, paint), (1, with_opacity(paint, 0)))
        canvas.draw_circle(middle, radius, RadialGradient(middle, radius, stops))


def _paint_color_badge(canvas: Canvas, art: Art, color: str, side: int) -> None:
    badge = max(1, round(side * 0.38))
    canvas.blit(bubble_image(art, color, badge), side - badge, side - badge)


def _initials(title: str) -> str:
    words = title.replace("_", " ").split() or ["?"]
    return words[0][:2].capitalize() if len(words) == 1 else (words[0][0] + words[-1][0]).upper()


@cached_image
def _special_image(art: Art, look: _Look, side: int) -> Image:
    whole = side if look.shape == "one" else side * _LARGE_SPAN
    image, middle = new_image(whole, whole), Vec2(whole / 2, whole / 2)
    with image.canvas() as canvas:
        if look.color and not look.hides_color:
            canvas.blit(bubble_image(art, look.color, side), 0, 0)
        elif look.sits != "cell":
            canvas.draw_circle(middle, side * 0.44, _HIDDEN)
        if look.sits == "inside" and look.color and not look.hides_color:
            _cover_emblem(canvas, look.color, side)
        area = Rect.around(middle, whole * _INSIDE if look.sits == "inside" else whole)
        if look.picture:
            art.draw(canvas, look.picture, area, look.tint)
        else:
            _paint_initials(canvas, look, area, side)
        if look.color and (look.sits == "inside" or look.hides_color):
            _paint_color_badge(canvas, art, look.color, side)
        if look.number:
            _paint_number(canvas, look.number, middle - Vec2(0.48, 0.48) * side, side)
    return image


def _paint_number(canvas: Canvas, number: str, corner: Vec2, side: int) -> None:
    """It is large enough for a phone that is held upright."""
    font = bold(side * 0.37)
    plate = Rect(*corner, text_width(number, font) + side * 0.16, side * 0.42)
    canvas.draw_rect(plate, INK, Stroke(CREAM, side * 0.025), plate.height / 2)
    draw_line(canvas, plate.grown(side), number, font, CREAM)


def _paint_initials(canvas: Canvas, look: _Look, area: Rect, side: int) -> None:
    """A row with no picture is a plate of its tint and its shape. Over a bubble it is a frame, so the colour shows."""
    plate = Rect.around(area.center, area.width * 0.9, side * 0.9 if look.shape == "wide" else area.height * 0.9)
    radius = plate.height * (0.5 if look.shape == "large" or look.sits == "inside" else 0.28)
    if look.sits == "over" and not look.hides_color:
        frame = plate.grown(-side * 0.04)
        canvas.draw_rect(frame, with_opacity(look.tint, 0.2), Stroke(INK, side * 0.17), radius)
        canvas.draw_rect(frame, None, Stroke(look.tint, side * 0.11), radius)
        outlined_text(canvas, area.center + Vec2(0, side * 0.3), look.initials, side * 0.3, CREAM)
    else:
        canvas.draw_rect(plate, look.tint, Stroke(INK, side * 0.04), radius)
        below_number = Vec2(0, side * 0.08 if look.number else 0)
        outlined_text(canvas, area.center + below_number, look.initials, plate.height * 0.44, CREAM)
