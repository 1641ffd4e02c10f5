"""Merging two edits of a list. Each function gives None if the edits contradict each other."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from itertools import zip_longest
from typing import Any, TypeVar

from ofrenda.scene.toml_writer import Block, to_toml
from ofrenda_editor.versions.values import ABSENT, same

T = TypeVar("T", bound=Hashable)


def merged_order(base: Sequence[T], ours: Sequence[T], theirs: Sequence[T]) -> list[T] | None:
    """All that either side has, with both sides' moves. What only one has stays behind what it follows there."""
    shared = set(ours) & set(theirs)
    old = shared & set(base)
    ranks = [{item: rank for rank, item in enumerate(filter(old.__contains__, each))} for each in (base, ours, theirs)]
    if ranks[1] == ranks[2]:
        moved = ranks[1]
    else:
        moved = {item: ranks[1][item] + ranks[2][item] - rank for item, rank in ranks[0].items()}
    if set(moved.values()) != set(range(len(moved))):
        return None
    return interleaved(sorted(moved, key=moved.__getitem__), ours, theirs)


def interleaved(order: Sequence[T], *others: Sequence[T]) -> list[T]:
    """`order`, with whatever else `others` hold."""
    fixed = set(order)
    followers: defaultdict[T | None, list[T]] = defaultdict(list)
    for other in others:
        leader = None
        for item in other:
            if item in fixed:
                leader = item
            else:
                followers[leader].append(item)
    return list(dict.fromkeys([*followers[None], *(each for item in order for each in (item, *followers[item]))]))


def merged_by_entry(base: Any, ours: Any, theirs: Any) -> Any:
    """For lists, or a text's lines, in which an entry means the same wherever it stands."""
    is_text = isinstance(ours, str) or isinstance(theirs, str)
    lists = [entries_of(value) for value in (base, ours, theirs)]
    old, mine, yours = named = [{to_toml(entry): entry for entry in entries} for entries in lists]
    if list(map(len, named)) != list(map(len, lists)):  # equal entries cannot be told apart
        return None
    # An entry that was changed looks like one that went and another that came.
    if old.keys() - mine.keys() - yours.keys() and mine.keys() - old.keys() != yours.keys() - old.keys():
        return None
    if any(old.keys() - one.keys() and is_reordered(old, other) for one, other in ((mine, yours), (yours, mine))):
        return None
    if (order := merged_order(list(old), list(mine), list(yours))) is None:
        return None
    either = yours | mine
    kept = [either[name] for name in order if name not in old or (name in mine and name in yours)]
    return Block("\n".join(kept)) if is_text else kept


def merged_by_index(base: Any, ours: Any, theirs: Any) -> Any:
    """For lists of texts, in which an entry's place says what it is about."""
    merged = []
    for old, mine, yours in zip_longest(*map(entries_of, (base, ours, theirs)), fillvalue=""):
        if not (same(old, mine) or same(old, yours) or same(mine, yours)):
            return None
        merged.append(yours if same(old, mine) else mine)
    return merged


def entries_of(value: Any) -> list[Any]:
    if value is ABSENT:
        return []
    return value.splitlines() if isinstance(value, str) else list(value)


def is_reordered(old: Collection[T], new: Collection[T]) -> bool:
    is_shared = (set(old) & set(new)).__contains__
    return list(filter(is_shared, old)) != list(filter(is_shared, new))
