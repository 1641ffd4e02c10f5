"""A file as plain tables of values, which is the form in which versions are compared."""

import math
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from ofrenda.scene.grids import Grid, GridProperty, window
from ofrenda.scene.toml_reader import KeyPath

Tables = dict[KeyPath, dict[str, Any]]
"""A file's tables by their headers, in order. `()` holds the keys at the top. Grids are `Cells`; the rest is TOML."""

Place = tuple[Any, ...]
"""A table's header, and then any keys that lead to a value in it."""

_ROUNDING = 1e-7
"""What moving a node there and back may leave in its position."""


class NoValue(Enum):
    """What stands where a version has no value."""

    ABSENT = "absent"
    UNKNOWN = "unknown"
    """In a base that is lost. It differs from everything, so each difference between the sides is a conflict."""


ABSENT, UNKNOWN = NoValue.ABSENT, NoValue.UNKNOWN


@dataclass(frozen=True, eq=False)
class Cells:
    """A grid, with the property that writes it."""

    declared: GridProperty
    grid: Grid

    def padded(self, shape: tuple[int, ...]) -> Grid:
        """A layer may leave out its blank last rows, or all of them."""
        height, width = shape
        return self.grid if self.grid.shape == shape else window(self.grid, 0, 0, width, height, self.declared.blank)


def common_grids(*versions: Cells) -> list[Grid]:
    """The grids, all of one shape."""
    shape = tuple(map(max, zip(*(cells.grid.shape for cells in versions), strict=True)))
    return [cells.padded(shape) for cells in versions]


def same(one: Any, other: Any) -> bool:
    match one, other:
        case Cells(), Cells():
            first, second = common_grids(one, other)
            return np.array_equal(first, second)
        case dict(), dict():
            return one.keys() == other.keys() and all(same(value, other[key]) for key, value in one.items())
        case list() | tuple(), list() | tuple():
            return len(one) == len(other) and all(map(same, one, other))
        case (bool(), _) | (_, bool()):
            return one is other
        case (float(), float() | int()) | (int(), float()):
            return one == other or abs(one - other) < _ROUNDING or (math.isnan(one) and math.isnan(other))
    return one is not UNKNOWN and bool(one == other)


def value_at(holder: Any, place: Place) -> Any:
    for key in place:
        if holder is not UNKNOWN:
            holder = holder.get(key, ABSENT) if isinstance(holder, dict) else ABSENT
    return holder


def put(holder: dict[Any, Any], place: Place, value: Any) -> None:
    """Change `holder`, but none of the tables in it, which versions share. Nothing is put into a table that is gone."""
    key, *rest = place
    if rest and isinstance(holder.get(key), dict):
        holder[key] = dict(holder[key])
        put(holder[key], tuple(rest), value)
    elif not rest and value is ABSENT:
        holder.pop(key, None)
    elif not rest:
        holder[key] = value
