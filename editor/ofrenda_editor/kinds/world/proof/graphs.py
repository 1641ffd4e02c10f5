"""The one graph search that the proof needs."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def reachable(starts: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> set[T]:
    """`starts`, and all that any number of steps to a neighbour lead to."""
    found = set(starts)
    pending = list(found)
    while pending:
        more = set(neighbours(pending.pop())) - found
        found |= more
        pending += more
    return found
