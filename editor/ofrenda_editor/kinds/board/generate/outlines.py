"""The outline of a generated board: a rectangle, less a few symmetric cuts."""

from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ofrenda_editor.kinds.board.generate.symmetry import Mask, Symmetry

_LEAST_AREA = 0.72
_TRIES = 60


def draw_outline(width: int, height: int, symmetry: Symmetry, rng: Random, *, is_plain: bool = False) -> Mask:
    """The whole rectangle, if it is too small for any cut. A plain one loses only corners."""
    for _ in range(_TRIES):
        cuts = [_corner(width, height, rng)[::way] for way in (1, -1) if rng.random() < 0.8]
        cuts += [
            cut(width, height, rng) for cut in rng.sample(_FEATURES, 0 if is_plain else rng.choice((0, 1, 1, 1, 2)))
        ]
        if cuts and _is_shapely(cells := ~symmetry.completed(np.any(cuts, axis=0))):
            return cells
    return np.ones((height, width), bool)


def grown(cells: Mask) -> Mask:
    """With their neighbours."""
    more = cells.copy()
    more[1:] |= cells[:-1]
    more[:-1] |= cells[1:]
    more[:, 1:] |= cells[:, :-1]
    more[:, :-1] |= cells[:, 1:]
    return more


def patches(cells: Mask) -> Iterator[Mask]:
    """The parts that hang together by the sides of their cells."""
    while cells.any():
        reached = np.zeros_like(cells)
        reached.flat[cells.argmax()] = True
        while ((more := grown(reached) & cells) != reached).any():
            reached = more
        yield reached
        cells = cells & ~reached


def is_connected(cells: Mask) -> bool:
    return len(list(patches(cells))) == 1


def _is_shapely(cells: Mask) -> bool:
    """It fills its rectangle from side to side, in one piece, and has room to play everywhere."""
    spans = cells.any(axis=0).all() and cells.any(axis=1).all()
    return bool(spans and cells.mean() >= _LEAST_AREA and (_roomy(cells) == cells).all() and is_connected(cells))


def _roomy(cells: Mask) -> Mask:
    """The cells that are in a block of two by three, in which a swap can make a match."""
    roomy = np.zeros_like(cells)
    for rows, columns in ((2, 3), (3, 2)):
        for y, x in np.argwhere(sliding_window_view(cells, (rows, columns)).all(axis=(2, 3))):
            roomy[y : y + rows, x : x + columns] = True
    return roomy


def _corner(width: int, height: int, rng: Random) -> Mask:
    """At the top left: a slope, a step or a curve."""
    y, x = np.indices((height, width))
    across, down = rng.randint(1, max(1, width // 3)), rng.randint(1, max(1, height // 2))
    step = (x < across) & (y < min(down, width // 2 // across))  # a deeper one would leave a bottle's neck
    cuts: list[Mask] = [x + y < across, x + y < across, step, (x + 1) * (y + 1) <= across]
    return rng.choice([*cuts, 2 * x + y < down, x + 2 * y <= across])


def _notch(width: int, height: int, rng: Random) -> Mask:
    """In the middle of the top: a wedge or a slot."""
    y, x = np.indices((height, width))
    aside = abs(2 * x - width + 1) // 2
    cuts: list[Mask] = [aside + y < rng.randint(1, 3), (aside < rng.randint(1, 2)) & (y < rng.randint(1, 3))]
    return rng.choice(cuts)


def _arch(width: int, height: int, rng: Random) -> Mask:
    return _notch(width, height, rng)[::-1]


def _waist(width: int, height: int, rng: Random) -> Mask:
    return _notch(height, width, rng).T


def _window(width: int, height: int, rng: Random) -> Mask:
    y, x = np.indices((height, width))
    aside, off = abs(2 * x - width + 1) // 2, abs(2 * y - height + 1) // 2
    cuts: list[Mask] = [aside + off < 1, aside + off < 2, (aside < 1) & (off < 2), (aside < 2) & (off < 1)]
    return rng.choice(cuts)


def _eyes(width: int, height: int, rng: Random) -> Mask:
    y, x = np.indices((height, width))
    top = rng.randint(2, max(2, height - 4))
    cut: Mask = (x == 2) & (top <= y) & (y < top + rng.randint(1, 2))
    return cut


_FEATURES = (_notch, _arch, _arch, _waist, _window, _eyes)
