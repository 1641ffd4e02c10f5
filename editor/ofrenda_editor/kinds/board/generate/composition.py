"""How a layout strikes the eye: in clear shapes, and neither bare nor cluttered."""

import numpy as np

from ofrenda_editor.kinds.board.generate.outlines import patches
from ofrenda_editor.kinds.board.generate.sketch import Sketch
from ofrenda_editor.kinds.board.generate.symmetry import Mask

_MOST_PATCHES = 4
_SMALLEST_PATCH = 3
_LEAST_FILLED = (0.14, 0.3)
"""The share of the cells that hold something, on the first board of a campaign and on the last."""
_MOST_FILLED = 0.55


def is_scattered(shape: Mask) -> bool:
    """Whether it would look like noise. A mere pair of cells does not."""
    sizes = [patch.sum() for patch in patches(shape)]
    return sum(sizes) > 2 and (len(sizes) > _MOST_PATCHES or min(sizes) < min(_SMALLEST_PATCH, sum(sizes) // 2))


def blemish(sketch: Sketch, progress: float) -> float:
    """The share of the cells by which it is too bare for a board so far into a campaign, or too cluttered.

    A cell that has something on top of its underlay counts as clutter.
    """
    under, top = (sketch.taken(sits)[sketch.unpinned] for sits in ("under", "cell"))
    if not (under | top).any():
        return 0
    filled, least = (under | top).mean(), np.interp(progress, (0, 1), _LEAST_FILLED)
    most = _MOST_FILLED if top.any() else 1
    return float(max(least - filled, filled - most, 0) + (top & under).mean())
