"""The palette of a bubble field."""

from functools import partial

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.i18n import N_, tr
from ofrenda.kinds.bubbles.tokens import BUBBLE_NAMES, COLORS, EMPTY, GEM, GOLDEN_GEM, RANDOM, STONE, gem_of
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, bubble_image, draw_stars, gem_setting
from ofrenda.theme.art import Art
from ofrenda_editor.viewport.level_editor import Brush
from ofrenda_editor.widgets import theme

_CELL_NAMES = {RANDOM: N_("Random bubble"), STONE: N_("Stone: it cannot pop"), EMPTY: N_("Empty cell")}
_GROUPS = {"": N_("Bubbles"), GEM: N_("With a gem"), GOLDEN_GEM: N_("With a golden gem")}


def token_title(token: str) -> str:
    if token in _CELL_NAMES:
        return tr(_CELL_NAMES[token])
    name = tr(BUBBLE_NAMES[token[0]])
    return f"{name} · {tr(_GROUPS[gem_of(token)])}" if gem_of(token) else name


@cached_image
def token_picture(art: Art, token: str, side: int, dealt: str = "") -> Image:
    """A random cell wears a die, over the faint bubble that it was `dealt`, if any."""
    picture = new_image(side, side)
    with picture.canvas() as canvas:
        if token in (RANDOM, EMPTY):
            fill = theme.PANEL if token == RANDOM else None
            canvas.draw_circle(Vec2(side / 2, side / 2), side * 0.46, fill, Stroke(with_opacity(theme.MUTED, 0.5)))
        if token == RANDOM and dealt:
            canvas.set_opacity(0.4)
            canvas.blit(bubble_image(art, dealt, side), 0, 0)
            canvas.set_opacity(1)
        if token == RANDOM:
            size = side // 3 if dealt else side * 2 // 3
            corner = side // 12 if dealt else (side - size) // 2
            canvas.blit(theme.icon_image("dice-5", theme.MUTED, size), corner, corner)
        elif token != EMPTY:
            canvas.blit(bubble_image(art, token, side), 0, 0)
        if gem_of(token):
            canvas.blit(gem_setting(art, token[0], side), 0, 0)
            canvas.scale(side / BUBBLE)
            with SpriteBatch(canvas, BUBBLE) as batch:
                draw_stars(batch, art, token, Vec2(BUBBLE / 2, BUBBLE / 2), 0)
    return picture


def bubble_brushes(art: Art) -> list[Brush]:
    tokens = [(color, _GROUPS[""]) for color in COLORS] + [(token, N_("Cells")) for token in _CELL_NAMES]
    tokens += [(color + gem, _GROUPS[gem]) for gem in (GEM, GOLDEN_GEM) for color in COLORS]
    return [Brush(token, tr(group), token_title(token), partial(token_picture, art, token)) for token, group in tokens]
