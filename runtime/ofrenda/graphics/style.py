"""How shapes and text look: colours, gradients, strokes and fonts."""

import colorsys
from typing import Literal, NamedTuple

from ofrenda.graphics.geometry import Vec2

Color = str
"""`#rrggbb`, or `#rrggbbaa` as in CSS."""

GradientStops = tuple[tuple[float, Color], ...]
"""Each colour, and where it stands from 0 to 1."""

Dash = Literal["solid", "dashed", "dotted"]


class LinearGradient(NamedTuple):
    """A fill that changes colour from one point to another."""

    start: Vec2
    end: Vec2
    stops: GradientStops


class RadialGradient(NamedTuple):
    """A fill that changes colour from the centre of a circle to its edge."""

    center: Vec2
    radius: float
    stops: GradientStops


Fill = Color | LinearGradient | RadialGradient


class Stroke(NamedTuple):
    """How a line or an outline is drawn. Corners are round."""

    color: Color
    width: float = 1
    dash: Dash = "solid"
    cap: Literal["square", "flat", "round"] = "square"
    scales: bool = True
    """If not, `width` is in screen pixels at any zoom."""


class Font(NamedTuple):
    """The game's typeface, at a size in pixels."""

    size: int
    is_bold: bool = True


def bold(size: float) -> Font:
    return Font(max(1, round(size)))


def with_opacity(color: Color, opacity: float) -> Color:
    return f"{color[:7]}{round(255 * min(max(opacity, 0), 1)):02x}"


def channels(color: Color) -> tuple[int, int, int, int]:
    """Red, green, blue and alpha, from 0 to 255."""
    red, green, blue, alpha = bytes.fromhex(color[1:].ljust(8, "f"))
    return red, green, blue, alpha


def brightened(color: Color, factor: float) -> Color:
    """A factor below 1 darkens. Past full brightness, the colour pales."""
    hue, saturation, value = colorsys.rgb_to_hsv(*_shares(color))
    value *= factor
    return _from_shares(colorsys.hsv_to_rgb(hue, max(0, saturation - max(0, value - 1)), min(value, 1)))


def halfway_to_white(color: Color) -> Color:
    hue, light, saturation = colorsys.rgb_to_hls(*_shares(color))
    return _from_shares(colorsys.hls_to_rgb(hue, (light + 1) / 2, saturation))


def mixed(one: Color, other: Color, share: float) -> Color:
    """`share` is that of `other`."""
    red, green, blue = (a + (b - a) * share for a, b in zip(_shares(one), _shares(other), strict=True))
    return _from_shares((red, green, blue))


def lightness(color: Color) -> float:
    """As the eye judges it, from 0 to 1."""
    return colorsys.rgb_to_yiq(*_shares(color))[0]


def _shares(color: Color) -> list[float]:
    return [channel / 255 for channel in channels(color)[:3]]


def _from_shares(shares: tuple[float, float, float]) -> Color:
    return "#" + bytes(round(255 * share) for share in shares).hex()
