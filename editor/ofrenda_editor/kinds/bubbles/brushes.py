"""The palette of a bubble field."""

from collections.abc import Iterator
from functools import partial

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.bubbles.specials import Special, Specials
from ofrenda.kinds.bubbles.tokens import (
    BUBBLE_NAMES,
    COLORS,
    EMPTY,
    GEM,
    GOLDEN_GEM,
    NO_COLOR,
    RANDOM,
    Bubble,
    gem_of,
    parse_bubble,
)
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt, bubble_image, gem_setting
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, draw_stars
from ofrenda.scene.ids import id_error
from ofrenda.theme.art import Art
from ofrenda_editor.viewport.level_editor import Brush
from ofrenda_editor.widgets import theme

_CELL_NAMES = {RANDOM: N_("Random bubble"), EMPTY: N_("Empty cell")}
_GEMS = {GEM: N_("With a gem"), GOLDEN_GEM: N_("With a golden gem")}


def token_title(token: str, specials: Specials) -> str:
    color = parse_bubble(token).color
    names = [tr((BUBBLE_NAMES | _CELL_NAMES)[color])] if color != NO_COLOR else []
    if special := specials.in_token(token):
        names.insert(0, special.row.title)
        if (layers := specials.layers_of(token)) > 1 or special.layers > 1:
            names.append(trn("{n} layer", "{n} layers", layers))
    if gem_of(token):
        names.append(tr(_GEMS[gem_of(token)]))
    return " · ".join(names)


@cached_image
def die_picture(side: int) -> Image:
    """The mark of a random colour, in the corner of a bubble."""
    picture = new_image(side, side)
    with picture.canvas() as canvas:
        canvas.draw_circle(Vec2(side * 0.76, side * 0.24), side * 0.23, theme.PANEL)
        canvas.blit(theme.icon_image("dice-5", theme.TEXT, side // 3), round(side * 0.6), round(side * 0.08))
    return picture


@cached_image
def plain_picture(art: Art, token: str, side: int, dealt: str = "") -> Image:
    """Of any token but a special bubble's. A random cell wears a die, over the faint bubble that it was `dealt`."""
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


def token_picture(art: BubbleArt, token: str, side: int) -> Image:
    if not art.specials.in_token(token):
        return plain_picture(art.art, token, side)
    picture = art.icon(token, side)
    if token[0] == RANDOM:
        picture = picture.copy()
        with picture.canvas() as canvas:
            canvas.blit(die_picture(side), 0, 0)
    return picture


def bubble_brushes(art: BubbleArt) -> list[Brush]:
    def brush(token: str, group: str, label: str | None = None, is_own: bool = False) -> Brush:
        title, picture = token_title(token, art.specials), partial(token_picture, art, token)
        return Brush(token, group, title, picture, label=label, is_own=is_own)

    brushes = [brush(color, tr("Bubbles")) for color in COLORS] + [brush(token, tr("Cells")) for token in _CELL_NAMES]
    paintable = [special for id, special in art.specials.known.items() if not id_error(id)]
    for special in sorted(paintable, key=lambda special: special.sits != "cell"):
        row = special.row
        for token in _tokens_of(special):
            name = f"{row.title} {art.specials.layers_of(token)}" if special.layers > 1 else row.title
            group, label = (tr("Special bubbles"), name) if special.sits == "cell" else (name, "")
            brushes.append(brush(token, group, label, row.builtin is None))
    return brushes + [brush(color + gem, tr(group), "") for gem, group in _GEMS.items() for color in COLORS]


def _tokens_of(special: Special) -> Iterator[str]:
    """With all its layers and then with fewer, in each colour that it can have."""
    colors = NO_COLOR if special.sits == "cell" else COLORS + RANDOM
    for layers in (0, *range(special.layers - 1, 0, -1)):
        for color in colors:
            yield Bubble(color, special.row.id, layers).token
