"""What differs between two states, or two versions of a file: which cell, which entity, which number."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from ofrenda.replay.expectations import grid_rows
from ofrenda.rules.hashing import canonicalize


class Difference(NamedTuple):
    """One value that differs: `then` is as recorded, and `now` as it is today."""

    path: tuple[str, ...]
    then: Any
    now: Any
    """None where there is no such thing."""
    cell: tuple[int, int] | None = None


def differences(then: Any, now: Any, path: tuple[str, ...] = ()) -> Iterator[Difference]:
    if then == now:
        return
    if all(isinstance(text, str) and "\n" in text for text in (then, now)):
        then, now = grid_rows(then), grid_rows(now)
    if _is_grid(then) and _is_grid(now):
        for y, rows in enumerate(zip_longest(then, now, fillvalue=())):
            if rows[0] == rows[1]:
                continue
            for x, (old_cell, new_cell) in enumerate(zip_longest(*rows)):
                if old_cell != new_cell:
                    yield Difference(path, old_cell, new_cell, (x, y))
    elif (old := _children(then)) is not None and (new := _children(now)) is not None:
        for key in {**old, **new}:
            yield from differences(old.get(key), new.get(key), (*path, str(key)))
    else:
        yield Difference(path, then, now)


def state_differences(then: Mapping[str, Any], now: Mapping[str, Any]) -> list[Difference]:
    """Those that change the hash. The random generator comes last, because its state tells a reader nothing."""
    found = (each for each in differences(then, now) if (canonicalize(each.then) or 0) != (canonicalize(each.now) or 0))
    return sorted(found, key=lambda each: each.path[-1] == "chance")


def _is_grid(value: Any) -> bool:
    rows = value if isinstance(value, list) else ()
    return bool(rows) and all(isinstance(row, list) and all(isinstance(each, str) for each in row) for row in rows)


def _children(value: Any) -> Mapping[Any, Any] | None:
    """The entries of a table, or of a list of records, by id if they have one. None for a position or other list."""
    if isinstance(value, list | tuple) and all(isinstance(each, dict) for each in value):
        by_id = {str(each.get("id")): each for each in value if "id" in each}
        return by_id if len(by_id) == len(value) else dict(enumerate(value))
    return value if isinstance(value, dict) else None
