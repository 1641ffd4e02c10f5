"""Memoization for the engine's hottest paths."""

from array import array
from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

MAX_CACHE_ENTRIES = 8000
_RECENT_MISSES = 1021


class MemoCache(dict[K, V]):
    """A bounded cache. `memo[key]` is `compute(key)`, at less cost than `functools.lru_cache`.

    Where they are many, keys should be tuples: a set of cells hashes alike with the same set 61 bits on.
    """

    __slots__ = ("_compute",)

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= MAX_CACHE_ENTRIES:
            self.clear()
        self[key] = value = self._compute(key)
        return value


class RepeatCache(MemoCache[K, V]):
    """A cache for keys of which most never recur. It keeps a result only if that is soon asked for again.

    Keeping the others would cost more, in memory and in the time that it takes to reach it, than it saves.
    """

    __slots__ = ("_missed",)

    def __init__(self, compute: Callable[[K], V]) -> None:
        super().__init__(compute)
        self._missed = array("q", [0]) * _RECENT_MISSES

    def __missing__(self, key: K) -> V:
        key_hash = hash(key)
        slot = key_hash % _RECENT_MISSES
        if self._missed[slot] == key_hash:
            return super().__missing__(key)
        self._missed[slot] = key_hash
        return self._compute(key)
