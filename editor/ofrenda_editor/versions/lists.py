"""Merging two edits of a list. Each function gives None if the edits contradict each other."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from difflib import SequenceMatcher
from itertools import product, zip_longest
from typing import Any, TypeVar

from ofrenda.scene.toml_writer import Block, to_toml
from ofrenda_editor.versions.values import ABSENT, same

T = TypeVar("T", bound=Hashable)


def merged_order(base: Sequence[T], ours: Sequence[T], theirs: Sequence[T]) -> list[T] | None:
    """All that either side has, with both sides' moves. What only one has stays behind what it follows there."""
    is_old = (set(base) & set(ours) & set(theirs)).__contains__
    old, mine, yours = (list(filter(is_old, each)) for each in (base, ours, theirs))
    if mine == old:
        return interleaved(yours, ours, theirs)
    order = mine if yours in (old, mine) else _with_both_moves(old, mine, yours)
    return None if order is None else interleaved(order, ours, theirs)


def _with_both_moves(*orders: list[T]) -> list[T] | None:
    """Of any two items, the other one comes first if either side says so. An item's rank is how many come before it."""
    old, mine, yours = ({item: rank for rank, item in enumerate(order)} for order in orders)
    my_moves, your_moves = (_moved(orders[0], order) for order in orders[1:])
    if my_moves & your_moves:
        return None
    ranks = {item: mine[item] + yours[item] - old[item] for item in old}
    for pair in product(my_moves, your_moves):
        first, second = sorted(pair, key=old.__getitem__)
        if mine[first] > mine[second] and yours[first] > yours[second]:  # this swap has been counted twice
            ranks[first] -= 1
            ranks[second] += 1
    return sorted(ranks, key=ranks.__getitem__) if set(ranks.values()) == set(old.values()) else None


def _moved(old: list[T], new: list[T]) -> set[T]:
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return set(old).difference(*(old[start : start + size] for start, _, size in blocks))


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
