"""The shapes in which blockers are laid.

A relief gives each cell a height, such as its distance from the middle. Its contours are the shapes: diamonds, rings,
stripes, chevrons. Blockers that are cut from one relief nest in each other, as a designer's do.
"""

from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.typing import NDArray

from ofrenda.scene.grids import Cell
from ofrenda_editor.kinds.board.generate.outlines import grown
from ofrenda_editor.kinds.board.generate.symmetry import Mask, Symmetry

Relief = NDArray[np.int_]


def draw_reliefs(cells: Mask, symmetry: Symmetry, rng: Random) -> list[Relief]:
    """Each is symmetric, and 0 at its lowest cell. They come in a random order."""
    height, width = cells.shape
    y: Relief = np.indices(cells.shape)[0]
    x: Relief = np.indices(cells.shape)[1]
    aside, off, up = abs(2 * x - width + 1) // 2, abs(2 * y - height + 1) // 2, height - 1 - y
    low = abs(y - rng.randint(height // 2, max(height // 2, height - 3)))
    wing = abs(x - rng.randint(1, max(1, width // 2 - 2)))
    reliefs: list[Relief] = [
        *(up, off, aside, x),  # rows and columns
        *(aside + off, np.maximum(aside, off), aside + low, np.maximum(aside, low)),  # diamonds and squares
        *(aside + up, np.maximum(aside, up), x + up, np.maximum(x, up)),  # heaps, in the middle or the corners
        *(np.minimum(aside, off), abs(aside - off), np.minimum(x, up)),  # a cross, an X and a cup
        *(wing + low, np.maximum(wing, low)),  # a pair of diamonds, or of squares
        _depth(cells),
    ]
    rng.shuffle(reliefs)
    symmetric = [np.minimum.reduce(symmetry.images(relief)) for relief in reliefs]
    return [relief - relief[cells].min() for relief in symmetric]


def _depth(cells: Mask) -> Relief:
    """How far each cell is from the outline's innermost ones."""
    outside, depth = np.pad(~cells, 1, constant_values=True), np.zeros(cells.shape, int)
    while not outside.all():
        depth += outside[1:-1, 1:-1]
        outside = grown(outside)
    return depth


def contours(relief: Relief) -> Iterator[Mask]:
    """Solid shapes, outlines one or two cells thick, and stripes."""
    for level in range(int(relief.max())):
        yield relief <= level
        if level:
            yield relief == level
            yield (relief == level) | (relief == level + 1)
        if level > 1:
            yield (relief <= level) & (relief % 2 == level % 2)


def draw_blocks(size: Cell, room: Mask, symmetry: Symmetry, rng: Random) -> list[Cell]:
    """The top left cells of a row, a column or a slope of large blockers, and of its images. Empty if it misfits."""
    (width, height), (rows, columns) = size, room.shape
    if width > columns or height > rows:
        return []
    gap = rng.randint(0, 1)
    across, down = rng.choice(((width + gap, 0), (0, height + gap), (width, height), (width, 1), (width, -1)))
    left, top = rng.randint(0, (columns - width) // 2), rng.randint(0, rows - height)
    corners = set()
    for step in range(rng.randint(1, 3)):
        x, y = left + step * across, top + step * down
        for axes in ((), *symmetry.flips):
            corners.add((columns - width - x if 1 in axes else x, rows - height - y if 0 in axes else y))
    covered = footprint(size, sorted(corners), room) & room
    return sorted(corners) if covered.sum() == len(corners) * width * height else []


def footprint(size: Cell, corners: list[Cell], like: Mask) -> Mask:
    """The cells that blockers of that size cover, on a board like that one."""
    covered = np.zeros_like(like)
    for x, y in corners:
        if x >= 0 and y >= 0:
            covered[y : y + size[1], x : x + size[0]] = True
    return covered
