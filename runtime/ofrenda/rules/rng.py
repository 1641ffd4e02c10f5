"""The rules' random generator. Its output is part of the replay format, so it is ours and not Python's."""

from typing import TypeVar

T = TypeVar("T")

MAX_SEED = 2**63 - 1

_MASK = 2**64 - 1
# Knuth's MMIX constants. Only the top 32 bits of the state are used; the low ones have short periods.
_MULTIPLIER = 6364136223846793005
_INCREMENT = 1442695040888963407


class Rng:
    """A 64-bit linear congruential generator, seeded through SplitMix64 so that seeds 1 and 2 are unrelated."""

    __slots__ = ("state",)

    def __init__(self, seed: int) -> None:
        mixed = (seed + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _MASK
        self.state = mixed ^ mixed >> 31

    def copy(self) -> "Rng":
        clone = Rng.__new__(Rng)
        clone.state = self.state
        return clone

    def below(self, bound: int) -> int:
        """One draw: a whole number from 0 to `bound` - 1."""
        self.state = state = (self.state * _MULTIPLIER + _INCREMENT) & _MASK
        return (state >> 32) * bound >> 32

    def many_below(self, bound: int, count: int) -> list[int]:
        """The same as `count` calls of `below`, faster."""
        state = self.state
        draws = []
        for _ in range(count):
            state = (state * _MULTIPLIER + _INCREMENT) & _MASK
            draws.append((state >> 32) * bound >> 32)
        self.state = state
        return draws

    def shuffle(self, items: list[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
