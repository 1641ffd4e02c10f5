"""The registry: the one way in which kinds of level and plug-ins add things to Ofrenda."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

_watchers: list[list[tuple[str, str]]] = []


class Registry(dict[K, V]):
    """The things of one sort, such as node types, by name or by class. Only explicit calls fill it."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title
        """What it holds, not yet translated."""

    def add(self, key: K, value: V) -> None:
        """A later entry replaces an earlier one, which `watching_replacements` reports."""
        if self.get(key, value) is not value:
            for replaced in _watchers:
                replaced.append((self.title, key.__name__ if isinstance(key, type) else str(key)))
        self[key] = value

    def add_all(self, entries: Mapping[K, V]) -> None:
        for key, value in entries.items():
            self.add(key, value)

    def for_class(self: "Registry[type[Any], V]", cls: type[Any]) -> V | None:
        """The entry for `cls`, or else for its nearest base class that has one."""
        return next((self[base] for base in cls.__mro__ if base in self), None)


Entries = tuple[Registry[Any, Any], Mapping[Any, Any]]
"""A registry, and what is to be added to it."""


@contextmanager
def watching_replacements() -> Iterator[list[tuple[str, str]]]:
    """Gives a list that gathers the registry's title and the key of each entry that is replaced within the block."""
    _watchers.append([])
    try:
        yield _watchers[-1]
    finally:
        _watchers.pop()
