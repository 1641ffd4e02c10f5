"""The order in which names and paths are listed: whatever their case, and with `level 2` before `level 10`."""

import re
from collections.abc import Iterable
from functools import lru_cache

_WIDEST_NUMBER = 20


@lru_cache(2**14)
def name_key(name: str) -> tuple[str, ...]:
    """The key to sort names by. No two names have the same."""
    parts = re.split(r"(\d+)", name.lower())
    return (*(part.zfill(_WIDEST_NUMBER) if part.isdecimal() else part for part in parts), "", name)


def by_name(names: Iterable[str]) -> list[str]:
    return sorted(names, key=name_key)
