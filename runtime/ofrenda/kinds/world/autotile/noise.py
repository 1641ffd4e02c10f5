"""Random numbers that depend only on a cell and a seed, and so are the same on every machine and in every order."""

import numpy as np

from ofrenda.scene.grids import Grid

_NOISE_STEPS = 1024
_OCTAVE_SEEDS = 7919


def roll(seed: int, columns: Grid, rows: Grid, sides: int) -> Grid:
    """A whole number from 0 up to `sides` for each cell.

    This is the well-known hash that LDtk uses, so imported rules pick the tiles that they picked there. LDtk runs it
    in JavaScript, which rounds the second product to a double.
    """
    mixed = (seed + columns.astype(np.int64) * 374761393 + rows.astype(np.int64) * 668265263).astype(np.int32)
    mixed = ((mixed ^ mixed >> 13) * 1274126177.0).astype(np.int64).astype(np.int32)
    rolled: Grid = (mixed ^ mixed >> 16) % sides
    return rolled


def in_patches(seed: int, columns: Grid, rows: Grid, size: int, octaves: int) -> Grid:
    """True for about half of all cells, in patches some `size` cells across. Each octave adds finer detail."""
    height = np.zeros(len(columns))
    for octave in range(octaves):
        height += _value_noise(seed + octave * _OCTAVE_SEEDS, columns, rows, max(size >> octave, 1)) / 2**octave
    return height > 0


def _value_noise(seed: int, columns: Grid, rows: Grid, size: int) -> Grid:
    """Random heights round 0 at every `size` cells, and smooth slopes between them."""
    (left, across), (top, down) = np.divmod(columns, size), np.divmod(rows, size)
    across, down = _eased(across / size), _eased(down / size)

    def corner(x: int, y: int) -> Grid:
        return roll(seed, left + x, top + y, _NOISE_STEPS) - (_NOISE_STEPS - 1) / 2

    upper, lower = (corner(0, y) * (1 - across) + corner(1, y) * across for y in (0, 1))
    height: Grid = upper * (1 - down) + lower * down
    return height


def _eased(share: Grid) -> Grid:
    eased: Grid = share * share * (3 - 2 * share)
    return eased
