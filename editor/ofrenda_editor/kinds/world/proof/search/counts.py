"""Numbers that note how much of their value has mattered, so that one play stands for a whole range of coins."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import total_ordering


@dataclass(eq=False)
class Reading:
    """A value that a move has read. It would have gone the same way with any from `low` to `high`."""

    value: int
    low: int
    high: int

    def compare(self, other: float) -> float:
        """The sign of the difference, which the range is narrowed to keep."""
        if self.value < other:
            self.high = min(self.high, math.ceil(other) - 1)
        elif self.value > other:
            self.low = max(self.low, math.floor(other) + 1)
        else:
            self.low = self.high = self.value
        return self.value - other


@total_ordering
@dataclass(frozen=True, eq=False)
class Count:
    """A reading with a whole number added. It can be compared and added to; any other use makes the reading exact."""

    reading: Reading
    more: int = 0

    def __int__(self) -> int:
        self.reading.compare(self.reading.value)
        return self.reading.value + self.more

    def __float__(self) -> float:
        return float(int(self))

    def __bool__(self) -> bool:
        return self != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Count | int | float) and not self.reading.compare(float(other) - self.more)

    def __lt__(self, other: Count | float) -> bool:
        return self.reading.compare(float(other) - self.more) < 0

    def __add__(self, other: Count | float) -> Count | float:
        more = float(other)
        return Count(self.reading, self.more + int(more)) if more.is_integer() else int(self) + more

    def __sub__(self, other: Count | float) -> Count | float:
        return self + -other

    def __rsub__(self, other: float) -> float:
        return other - int(self)

    def __mul__(self, other: Count | float) -> float:
        return int(self) * float(other)

    def __neg__(self) -> int:
        return -int(self)

    __index__, __radd__, __rmul__ = __int__, __add__, __mul__
