"""Memoization for the engine's hottest paths."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

MAX_CACHE_ENTRIES = 8000
_MAX_SEEN_ONCE = 24_000


class MemoCache(dict[K, V]):
    """A bounded cache that keeps a result only once it has been asked for twice.

    `memo[key]` is `compute(key)`, at less cost than `functools.lru_cache`.

    Keys should be tuples: a set of cells hashes badly by itself, and alike with the same set 61 bits on.
    """

    __slots__ = ("_compute", "_seen")

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute
        self._seen: set[int] = set()

    def __missing__(self, key: K) -> V:
        # Most misses never recur. Keeping them would cost more, in memory and in its collection, than it saves.
        value = self._compute(key)
        key_hash = hash(key)
        if key_hash not in self._seen:
            if len(self._seen) >= _MAX_SEEN_ONCE:
                self._seen.clear()
            self._seen.add(key_hash)
        else:
            if len(self) >= MAX_CACHE_ENTRIES:
                self.clear()
            self[key] = value
        return value
