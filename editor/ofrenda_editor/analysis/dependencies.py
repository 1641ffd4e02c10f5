"""A cache that knows what each of its values was made from."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar
from weakref import WeakSet

T = TypeVar("T")


class _Entry(NamedTuple):
    value: Any
    inputs: tuple[Hashable, ...]
    remake: Callable[[], Any] | None
    """Only for a stable value."""


class Usage:
    """A record of the cache keys that something outside the cache, such as a widget, was made from."""

    def __init__(self) -> None:
        self.inputs: set[Hashable] = set()
        self.is_stale = False


class DependencyCache:
    """Keeps values by key, and drops each when something that it was made from changes. For one thread.

    A value's inputs are the keys that were passed to `get` or to `note` while it was being made.
    """

    def __init__(self) -> None:
        self._entries: dict[Hashable, _Entry] = {}
        self._dependants: dict[Hashable, set[Hashable]] = {}
        self._recordings: list[set[Hashable]] = []
        self._usages: WeakSet[Usage] = WeakSet()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def note(self, key: Hashable) -> None:
        """Whatever is being made depends on `key`."""
        if self._recordings:
            self._recordings[-1].add(key)

    @contextmanager
    def recording(self, inputs: set[Hashable]) -> Iterator[None]:
        """Add to `inputs` the keys that the block uses."""
        self._recordings.append(inputs)
        try:
            yield
        finally:
            self._recordings.pop()

    def new_usage(self) -> Usage:
        """Record into its `inputs`. It turns stale when one of those changes."""
        self._usages.add(usage := Usage())
        return usage

    def get(self, key: Hashable, make: Callable[[], T], *, stable: bool = False) -> T:
        """A `stable` value is quick to make and seldom differs, so it is made again before its dependants go."""
        self.note(key)
        if key not in self._entries:
            inputs: set[Hashable] = set()
            try:
                with self.recording(inputs):
                    made = make()
            except Exception:
                for each in inputs:  # a caller that catches the error depends on its cause
                    self.note(each)
                raise
            self._entries[key] = _Entry(made, tuple(inputs), make if stable else None)
            for each in inputs:
                self._dependants.setdefault(each, set()).add(key)
        value: T = self._entries[key].value
        return value

    def invalidate(self, keys: Iterable[Hashable]) -> set[Hashable]:
        """Drop all that was made from `keys`. Returns the keys of everything that has changed, these too."""
        changed = set(keys)
        pending = list(changed)
        while pending:
            doubtful: dict[Hashable, _Entry] = {}
            while pending:
                for key in self._dependants.pop(pending.pop(), ()):
                    entry = self._remove(key)
                    if entry.remake:
                        doubtful[key] = entry
                    else:
                        changed.add(key)
                        pending.append(key)
            # Not sooner, or they could be made from values that are about to go.
            for key, entry in doubtful.items():
                if entry.remake and self.get(key, entry.remake, stable=True) != entry.value:
                    changed.add(key)
                    pending.append(key)
        for usage in self._usages:
            usage.is_stale |= not usage.inputs.isdisjoint(changed)
        return changed

    def _remove(self, key: Hashable) -> _Entry:
        entry = self._entries.pop(key)
        for each in entry.inputs:
            if dependants := self._dependants.get(each):
                dependants.discard(key)
        return entry
