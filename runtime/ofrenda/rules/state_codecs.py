"""How a value of each type is copied, written as plain data, and read back. `ofrenda.rules.state` picks by type."""

from collections.abc import Callable
from operator import methodcaller
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from ofrenda.rules.rng import Rng
from ofrenda.rules.state_reader import StateReader, corrupt_value_error


def unchanged(value: Any) -> Any:
    return value


class Codec(NamedTuple):
    """The three things that can be done to a value of one type. None for what cannot be done."""

    dump: Callable[[Any], Any] | None = unchanged
    load: Callable[[StateReader, str], Any] | None = None
    """Reads the value under a key. Raises `ValueError` if it is damaged."""
    copy: Callable[[Any], Any] = unchanged


Count = Annotated[int, Codec(load=StateReader.count)]
"""A whole number that is never negative."""
Bit = Annotated[bool, Codec(int, lambda reader, key: bool(reader.count(key)))]
"""A flag that is written as 0 or 1."""


def _load_rng(reader: StateReader, key: str) -> Rng:
    rng = Rng(0)
    try:
        rng.state = int(reader.text(key), 16)
    except ValueError:
        raise corrupt_value_error(key) from None
    return rng


_SIMPLE: dict[Any, Codec] = {
    bool: Codec(load=StateReader.flag),
    int: Codec(load=StateReader.integer),
    float: Codec(load=StateReader.number),
    str: Codec(load=StateReader.text),
    Any: Codec(),
    # In hexadecimal, as the number is too large for some readers of JSON and TOML.
    Rng: Codec(lambda rng: f"{rng.state:x}", _load_rng, Rng.copy),
}


def codec_for(annotation: Any) -> Codec:
    """An object of any other class is copied by its `copy` and written by its `full_state`, if it has them."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return next((each for each in arguments if isinstance(each, Codec)), None) or codec_for(arguments[0])
    if origin is Literal:
        return Codec(load=lambda reader, key: reader.choice(key, arguments))
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        return _optional(codec_for(next(each for each in arguments if each is not NoneType)))
    if origin is tuple and ... not in arguments:
        return _fixed_tuple([codec_for(each) for each in arguments])
    if origin in (list, tuple, set, frozenset):
        return _collection(origin, codec_for(arguments[0]))
    if origin is dict:
        return _table(codec_for(arguments[1]), has_text_keys=arguments[0] is str)
    if annotation in _SIMPLE:
        return _SIMPLE[annotation]
    return Codec(
        dump=methodcaller("full_state") if hasattr(annotation, "full_state") else None,
        copy=methodcaller("copy") if hasattr(annotation, "copy") else unchanged,
    )


def _optional(inner: Codec) -> Codec:
    dump, load, copy = inner
    return Codec(
        dump and (lambda value: None if value is None else dump(value)),
        load and (lambda reader, key: load(reader, key) if reader.has(key) else None),
        unchanged if copy is unchanged else lambda value: None if value is None else copy(value),
    )


def _fixed_tuple(parts: list[Codec]) -> Codec:
    dumps = [part.dump for part in parts if part.dump]
    loads = [part.load for part in parts if part.load]

    def dump(value: tuple[Any, ...]) -> list[Any]:
        return [dump_part(item) for dump_part, item in zip(dumps, value, strict=True)]

    def load(reader: StateReader, key: str) -> tuple[Any, ...]:
        items = reader.items(key)
        if len(items) != len(loads):
            raise corrupt_value_error(key)
        return tuple(load_part(item, key) for load_part, item in zip(loads, items, strict=True))

    def copy(value: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(part.copy(item) for part, item in zip(parts, value, strict=True))

    return Codec(
        dump if len(dumps) == len(parts) else None,
        load if len(loads) == len(parts) else None,
        unchanged if all(part.copy is unchanged for part in parts) else copy,
    )


def _collection(container: type[Any], item: Codec) -> Codec:
    dump, load, copy = item
    to_list: Callable[[Any], list[Any]] = sorted if container in (set, frozenset) else list  # a set's order varies
    return Codec(
        to_list if dump is unchanged else dump and (lambda values: to_list(map(dump, values))),
        load and (lambda reader, key: container(load(each, key) for each in reader.items(key))),
        container if copy is unchanged else lambda values: container(map(copy, values)),
    )


def _table(item: Codec, *, has_text_keys: bool) -> Codec:
    dump_item, load_item, copy_item = item

    def copy(table: dict[Any, Any]) -> dict[Any, Any]:
        return {key: copy_item(value) for key, value in table.items()}

    def load(reader: StateReader, key: str) -> dict[str, Any]:
        assert load_item
        table = reader.table(key)
        return {id: load_item(table, id) for id in table}

    copy_table = dict if copy_item is unchanged else copy
    if not (dump_item and has_text_keys):  # JSON has no other keys
        return Codec(None, None, copy_table)
    return Codec(
        dict if dump_item is unchanged else lambda table: {id: dump_item(value) for id, value in table.items()},
        load if load_item else None,
        copy_table,
    )
