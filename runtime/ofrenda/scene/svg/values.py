"""The values of an SVG's attributes: lengths, colours, boxes and transforms."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from tinycss2 import color4

_NUMBER = r"[+-]?(?:[0-9]{1,20}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?"
_LENGTH = re.compile(rf"\s*({_NUMBER})\s*([a-z%]*)\s*")
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_ALIGNMENT = {"Min": 0, "Mid": 0.5, "Max": 1}


class SvgRect(NamedTuple):
    """A rectangle, as `viewBox` gives one."""

    x: float
    y: float
    width: float
    height: float

    def attributes(self) -> dict[str, str]:
        return {key: number_text(value) for key, value in zip(self._fields, self, strict=True)}


def number_text(number: float) -> str:
    return f"{number:.8g}"


def parse_length(text: str, whole: float | None = None, font_size: float | None = None) -> float | None:
    """In pixels; a percentage is of `whole`. None if it is no length, or depends on what is not given."""
    found = _LENGTH.fullmatch(text)
    if not found:
        return None
    relative = {"%": None if whole is None else whole / 100, "em": font_size}
    unit = _PIXELS_IN.get(found[2], relative.get(found[2]))
    return None if unit is None else float(found[1]) * unit


def parse_box(text: str) -> SvgRect | None:
    numbers = [parse_length(word) for word in text.replace(",", " ").split()]
    if len(numbers) != 4 or None in numbers:
        return None
    box = SvgRect(*(number or 0 for number in numbers))
    return box if box.width > 0 and box.height > 0 else None


def fit(content: SvgRect, viewport: SvgRect, aspect: str) -> SvgRect:
    """Where `content` lands when it is shown in `viewport` with that `preserveAspectRatio`."""
    if "none" in aspect:
        return viewport
    scale = (max if "slice" in aspect else min)(viewport.width / content.width, viewport.height / content.height)
    found = re.search("x(Min|Mid|Max)Y(Min|Mid|Max)", aspect)
    across, down = (_ALIGNMENT[word] for word in (found.groups() if found else ("Mid", "Mid")))
    width, height = content.width * scale, content.height * scale
    x, y = viewport.x + (viewport.width - width) * across, viewport.y + (viewport.height - height) * down
    return SvgRect(x, y, width, height)


def mapping(source: SvgRect, target: SvgRect) -> str:
    """The transform that lays `source` on `target`."""
    across, down = target.width / source.width, target.height / source.height
    matrix = (across, 0, 0, down, target.x - source.x * across, target.y - source.y * down)
    return f"matrix({' '.join(map(number_text, matrix))})"


@lru_cache(maxsize=1024)
def parse_color(text: str) -> tuple[str, float] | None:
    """As `#rrggbb` and an alpha. None if it is no colour, or is outside sRGB."""
    color = color4.parse_color(text[:200])
    if not isinstance(color, color4.Color) or color.space not in ("srgb", "hsl", "hwb"):
        return None
    channels = [channel or 0 for channel in color.to("srgb").coordinates]
    if not all(map(math.isfinite, channels)):
        return None
    return "#" + "".join(f"{round(min(max(channel, 0), 1) * 255):02x}" for channel in channels), color.alpha
