"""The palette of a bubble field."""

from functools import partial

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from ofrenda.bubbles.tokens import BUBBLE_NAMES, COLORS, EMPTY, GEM, GOLDEN_GEM, RANDOM, STONE, gem_of
from ofrenda.i18n import N_, tr
from ofrenda.view import art
from ofrenda.view.bubbles.pieces import BUBBLE, ball, gem_setting, stamp_stars
from ofrenda.view.drawing import Stamper, shade
from ofrenda_editor.viewport.stage import Brush
from ofrenda_editor.widgets import theme

_CELL_NAMES = {RANDOM: N_("Random bubble"), STONE: N_("Stone: it cannot pop"), EMPTY: N_("Empty cell")}
_GROUPS = {"": N_("Bubbles"), GEM: N_("With a gem"), GOLDEN_GEM: N_("With a golden gem")}


def token_title(token: str) -> str:
    if token in _CELL_NAMES:
        return tr(_CELL_NAMES[token])
    name = tr(BUBBLE_NAMES[token[0]])
    return f"{name} · {tr(_GROUPS[gem_of(token)])}" if gem_of(token) else name


@art.cached(256)
def token_picture(token: str, side: int, dealt: str = "") -> QPixmap:
    """A random cell wears a die, over the faint bubble that it was `dealt`, if any."""
    picture = art.blank(side, side)
    with QPainter(picture) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if token in (RANDOM, EMPTY):
            painter.setPen(QPen(shade(theme.MUTED, 0.5), 1))
            painter.setBrush(QColor(theme.PANEL) if token == RANDOM else shade(theme.CANVAS, 0))
            painter.drawEllipse(QPointF(side / 2, side / 2), side * 0.46, side * 0.46)
        if token == RANDOM:
            painter.setOpacity(0.4)
            painter.drawPixmap(0, 0, ball(dealt, side) if dealt else QPixmap())
            painter.setOpacity(1)
            size = side // 3 if dealt else side * 2 // 3
            corner = side // 12 if dealt else (side - size) // 2
            theme.icon("dice-5", theme.MUTED).paint(painter, QRect(corner, corner, size, size))
        elif token != EMPTY:
            painter.drawPixmap(0, 0, ball(token, side))
        if gem_of(token):
            painter.drawPixmap(0, 0, gem_setting(token[0], side))
            painter.scale(side / BUBBLE, side / BUBBLE)
            with Stamper(painter, BUBBLE) as stamper:
                stamp_stars(stamper, token, QPointF(BUBBLE / 2, BUBBLE / 2), 0)
    return picture


def bubble_brushes() -> list[Brush]:
    tokens = [(color, _GROUPS[""]) for color in COLORS] + [(token, N_("Cells")) for token in _CELL_NAMES]
    tokens += [(color + gem, _GROUPS[gem]) for gem in (GEM, GOLDEN_GEM) for color in COLORS]
    return [Brush(token, tr(group), token_title(token), partial(token_picture, token)) for token, group in tokens]
