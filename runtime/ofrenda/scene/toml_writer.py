"""Writing TOML in one fixed style, so that equal data gives equal bytes and small diffs."""

import datetime
import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

from ofrenda.scene.limits import FORMAT

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


class Block(str):
    """A string that is written between `'''`, which tomllib reads ten times faster than any other form."""

    __slots__ = ()


def dump(top: Mapping[str, object], tables: Iterable[tuple[tuple[str, ...], Mapping[str, object]]] = ()) -> bytes:
    sections = [_pairs({"format": FORMAT, **top})]
    sections += [f"[{'.'.join(map(_key, path))}]\n{_pairs(table)}" for path, table in tables]
    return "\n".join(sections).encode("utf-8", "replace")


def as_read(table: Mapping[str, object]) -> dict[str, Any]:
    """What reading gives for `table`, once it is written."""
    return tomllib.loads(_pairs(table))


def _pairs(table: Mapping[str, object]) -> str:
    return "".join(f"{_key(key)} = {_top_level_value(value)}\n" for key, value in table.items())


def _top_level_value(value: object) -> str:
    """A list of tables has one on each line, so that git can merge changes to two of them."""
    if isinstance(value, list | tuple) and value and isinstance(value[0], Mapping):
        return "[\n" + "".join(f"    {to_toml(entry)},\n" for entry in value) + "]"
    return to_toml(value)


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else to_toml(key)


def to_toml(value: object) -> str:
    """One value as TOML writes it."""
    match value:
        case Block():
            return f"'''\n{value}\n'''"
        case str():
            return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
        case bool():
            return "true" if value else "false"
        case datetime.date() | datetime.time():
            return value.isoformat()
        case list() | tuple():
            return f"[{', '.join(map(to_toml, value))}]"
        case Mapping() if not value:
            return "{}"
        case Mapping():
            return f"{{ {', '.join(f'{_key(key)} = {to_toml(item)}' for key, item in value.items())} }}"
        case int() if value.bit_length() > 64:
            return hex(value) if value.bit_length() > 4096 else repr(value)  # Python refuses such long decimals
        case _:
            return repr(value)
