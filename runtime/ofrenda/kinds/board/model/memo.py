"""Remembering what was worked out, in the engine's hottest paths."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

MOST = 4000
_ON_PROBATION = 3000


class Memo(dict[K, V]):
    """`memo[key]` is `work_out(key)`, at less cost than `functools.lru_cache`.

    Keys should be tuples: a set of cells hashes badly by itself, and alike with the same set 61 bits on.
    """

    __slots__ = ("_seen", "_work_out")

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out
        self._seen: set[int] = set()

    def __missing__(self, key: K) -> V:
        # Most misses never recur. Keeping them would cost more, in memory and in its collection, than it saves.
        value, mark = self._work_out(key), hash(key)
        if mark not in self._seen:
            if len(self._seen) >= _ON_PROBATION:
                self._seen.clear()
            self._seen.add(mark)
        else:
            if len(self) >= MOST:
                self.clear()
            self[key] = value
        return value
