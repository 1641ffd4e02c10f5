"""Aseprite's blend modes. All but the last three are those of the W3C's Compositing and Blending."""

from collections.abc import Callable

import numpy as np
import numpy.typing as npt
from PIL import Image

Colors = npt.NDArray[np.floating]
"""By row, column and channel, from 0 to 1."""

NORMAL = 0

_TINY = 1e-6
_ROWS_AT_ONCE = 128


def _screen(below: Colors, above: Colors) -> Colors:
    return below + above - below * above


def _hard_light(below: Colors, above: Colors) -> Colors:
    return np.where(above <= 0.5, below * 2 * above, _screen(below, 2 * above - 1))


def _soft_light(below: Colors, above: Colors) -> Colors:
    lifted = np.where(below <= 0.25, ((16 * below - 12) * below + 4) * below, np.sqrt(below))
    return below + (2 * above - 1) * np.where(above <= 0.5, below * (1 - below), lifted - below)


def _divide(below: Colors, above: Colors) -> Colors:
    return np.minimum(below / np.maximum(above, _TINY), 1)


def _luminosity(colors: Colors) -> Colors:
    return np.asarray(colors @ [[0.3], [0.59], [0.11]])


def _with_luminosity_of(model: Colors, colors: Colors) -> Colors:
    """Channels that would leave their range are drawn towards grey."""
    grey, tint = _luminosity(model), colors - _luminosity(colors)
    room = np.where(tint > 0, 1 - grey, grey) / np.maximum(np.abs(tint), _TINY)
    return np.asarray(grey + tint * np.minimum(room.min(axis=2, keepdims=True), 1))


def _with_saturation_of(model: Colors, colors: Colors) -> Colors:
    spread = np.maximum(np.ptp(colors, axis=2, keepdims=True), _TINY)
    return np.asarray((colors - colors.min(axis=2, keepdims=True)) / spread * np.ptp(model, axis=2, keepdims=True))


BLEND_MODES: dict[int, Callable[[Colors, Colors], Colors]] = {
    1: np.multiply,
    2: _screen,
    3: lambda below, above: _hard_light(above, below),  # overlay
    4: np.minimum,  # darken
    5: np.maximum,  # lighten
    6: lambda below, above: _divide(below, 1 - above),  # colour dodge
    7: lambda below, above: 1 - _divide(1 - below, above),  # colour burn
    8: _hard_light,
    9: _soft_light,
    10: lambda below, above: np.abs(below - above),  # difference
    11: lambda below, above: below + above - 2 * below * above,  # exclusion
    12: lambda below, above: _with_luminosity_of(below, _with_saturation_of(below, above)),  # hue
    13: lambda below, above: _with_luminosity_of(below, _with_saturation_of(above, below)),  # saturation
    14: _with_luminosity_of,  # colour
    15: lambda below, above: _with_luminosity_of(above, below),  # luminosity
    16: lambda below, above: np.minimum(below + above, 1),  # addition
    17: lambda below, above: np.maximum(below - above, 0),  # subtract
    18: _divide,
}
"""By their numbers in a file."""


def draw(canvas: Image.Image, picture: Image.Image, at: tuple[int, int], opacity: float, mode: int) -> None:
    """Draw `picture` on `canvas`, with its top left corner `at`. Both are RGBA."""
    left, top = max(at[0], 0), max(at[1], 0)
    right, bottom = min(at[0] + picture.width, canvas.width), min(at[1] + picture.height, canvas.height)
    if left >= right:
        return
    for row in range(top, bottom, _ROWS_AT_ONCE):
        end = min(row + _ROWS_AT_ONCE, bottom)
        strip = np.array(picture.crop((left - at[0], row - at[1], right - at[0], end - at[1])))
        if mode != NORMAL:
            strip[..., :3] = _mixed(np.asarray(canvas.crop((left, row, right, end))) / 255, strip[..., :3] / 255, mode)
        strip[..., 3] = np.rint(strip[..., 3] * opacity)
        canvas.alpha_composite(Image.fromarray(strip), (left, row))


def _mixed(below: Colors, above: Colors, mode: int) -> Colors:
    """From 0 to 255. Where nothing lies below, a colour stays itself."""
    cover = below[..., 3:]
    return np.rint(255 * np.clip((1 - cover) * above + cover * BLEND_MODES[mode](below[..., :3], above), 0, 1))
