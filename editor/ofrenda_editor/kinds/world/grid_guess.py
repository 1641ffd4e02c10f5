"""Guessing how a picture is cut into tiles or frames, from its pixels."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from ofrenda.graphics.canvas import Pixels

_USUAL_SIDES = (8, 12, 16, 24, 32, 48, 64, 96, 128, 256)
_SIDES = range(6, 257)
_MOST_SPACING, _MOST_MAGNIFIED = 16, 4
_MOST_LINES = 1024
"""A large picture is judged by this many of its rows, and of its columns."""
_LIKELIHOODS = {**dict.fromkeys(_USUAL_SIDES, 1.5), 8: 1.3, 16: 2, 32: 1.8}
"""How much more the evidence counts for a usual width."""
_SQUARE_BONUS = 1.3
_LEAST_EVIDENCE = 1.0


class SheetGrid(NamedTuple):
    """How a picture is cut."""

    size: tuple[int, int]
    margin: int = 0
    spacing: int = 0


class _Axis:
    """What a picture's columns say about where it is cut."""

    def __init__(self, pixels: Pixels) -> None:
        pixels = np.ascontiguousarray(pixels[:: -(-len(pixels) // _MOST_LINES)])
        self.length = pixels.shape[1]
        self._is_flat = (pixels == pixels[0]).all(axis=0)
        self._colors = pixels[0]
        self._repeats = (pixels[:, 1:] == pixels[:, :-1]).all(axis=0)
        channels = pixels[:, :, np.newaxis].view(np.uint8).astype(np.int16)
        is_drawn = pixels >> 24 > 0
        likeness = np.exp(-np.abs(np.diff(channels, axis=1)).sum(axis=2, dtype=np.float32) / 48)
        joined = (likeness * (is_drawn[:, 1:] & is_drawn[:, :-1])).sum(axis=0)
        breaks = 1 - joined / np.maximum((is_drawn[:, 1:] | is_drawn[:, :-1]).sum(axis=0), 1)
        self._breaks: npt.NDArray[np.float64] = (
            (breaks - breaks.mean()) / (breaks.std() + 1e-6) if len(breaks) else breaks
        )
        """For each column but the first, how little the drawing goes on into it, in standard deviations."""

    def has_gutters(self, side: int, margin: int, spacing: int) -> bool:
        """Whether tiles fill the picture, with lines of one colour between them or with their edges repeated."""
        pitch = side + spacing
        count, spare = divmod(self.length - margin + spacing, pitch)
        if not count or spare not in (0, margin, spacing):
            return False
        starts = margin + pitch * np.arange(1, count)
        gaps = (starts[:, np.newaxis] - 1 - np.arange(spacing)).ravel()
        if self._is_flat[gaps].all():
            return len(set(self._colors[gaps].tolist())) <= 1
        is_extruded = self._repeats[starts - 1].all() and self._repeats[starts - 3].all()
        return spacing == 2 and bool(is_extruded and self._repeats.mean() < 0.4)

    def evidence(self, side: int) -> float:
        """That it is cut at each multiple of `side`. More cuts count for more, so the finest true grid wins."""
        cuts = self._breaks[side - 1 :: side][: self.length // side - 1]
        return float(cuts.sum() / np.sqrt(len(cuts) + 1))

    def sides(self) -> Iterator[int]:
        """Those that leave nothing over; or a line or two, if the side is a usual one."""
        for side in _SIDES:
            if side <= self.length and self.length % side <= (2 if side in _USUAL_SIDES else 0):
                yield side


def guess_grid(pixels: Pixels) -> SheetGrid:
    """Gutters settle it. Without any, the cuts are where the drawing breaks off most regularly."""
    scale = _magnification(pixels)
    across, down = _Axis(pixels[::scale, ::scale]), _Axis(pixels[::scale, ::scale].T)
    (width, height), margin, spacing = _with_gutters(across, down) or SheetGrid(_packed(across, down))
    return SheetGrid((width * scale, height * scale), margin * scale, spacing * scale)


def _magnification(pixels: Pixels) -> int:
    """How many times pixel art has been enlarged. A few flat blocks are not taken for that."""
    changes = [np.flatnonzero((each[1:] != each[:-1]).any(axis=1)) + 1 for each in (pixels, pixels.T)]
    scale = int(np.gcd.reduce(np.concatenate([*changes, pixels.shape])))
    return scale if scale <= _MOST_MAGNIFIED and min(pixels.shape) // scale >= _SIDES[0] else 1


def _with_gutters(across: _Axis, down: _Axis) -> SheetGrid | None:
    """Frames that only have clear room round them are packed, and their pitch is then a usual side."""
    sides = sorted(_SIDES, key=lambda side: side not in _USUAL_SIDES)
    for side, spacing in product(sides, range(1, _MOST_SPACING + 1)):
        pitch = side + spacing
        is_packed = not (across.length % pitch or down.length % pitch) and (
            pitch in _USUAL_SIDES or side not in _USUAL_SIDES or spacing > 2
        )
        if is_packed or spacing > side / 4 or (across.length + spacing) // pitch + (down.length + spacing) // pitch < 4:
            continue
        for margin in sorted({0, spacing // 2, spacing}):
            if across.has_gutters(side, margin, spacing) and down.has_gutters(side, margin, spacing):
                return SheetGrid((side, side), margin, spacing)
    return None


def _packed(across: _Axis, down: _Axis) -> tuple[int, int]:
    widths, heights = ({side: axis.evidence(side) for side in axis.sides()} for axis in (across, down))

    def score(size: tuple[int, int]) -> float:
        bonus = (_SQUARE_BONUS if size[0] == size[1] else 1) * _LIKELIHOODS.get(size[0], 1)
        return (widths[size[0]] + heights[size[1]]) * bonus

    sizes = [size for size in product(widths, heights) if max(size) <= 2 * min(size)]
    best = max(sizes, key=score, default=None)
    if best and score(best) >= _LEAST_EVIDENCE:
        return best
    side = next((n for n in (32, 16, 24, 8) if n in widths and n in heights), min(across.length, down.length, 32))
    return side, side
