"""Reading plain data back from a saved game, which may have been damaged or edited."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr

T = TypeVar("T")

_LARGEST = 10**15


class StateReader:
    """Reads a table of saved data. A missing key is zero or empty; a value of the wrong type raises `ValueError`."""

    def __init__(self, data: object, key: str = "") -> None:
        self._data: dict[str, object] = _of_type(data, dict, key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def has(self, key: str) -> bool:
        return self._data.get(key) is not None

    def flag(self, key: str) -> bool:
        return _of_type(self._data.get(key, False), bool, key)

    def integer(self, key: str) -> int:
        return _of_type(self.number(key), int, key)

    def count(self, key: str) -> int:
        value = _of_type(self._data.get(key, 0), int, key)
        if not 0 <= value <= _LARGEST:
            raise corrupt_value_error(key)
        return value

    def counts(self, key: str) -> dict[str, int]:
        table = self.table(key)
        return {id: table.count(id) for id in table}

    def number(self, key: str) -> float:
        return _number(self._data.get(key, 0), key)

    def point(self, key: str) -> tuple[float, float]:
        pair = self._list(key) or (0, 0)
        if len(pair) != 2:
            raise corrupt_value_error(key)
        return _number(pair[0], key), _number(pair[1], key)

    def choice(self, key: str, among: Sequence[T]) -> T:
        """The first of `among`, if the key is missing."""
        value = self._data.get(key, among[0])
        if value not in among:
            raise corrupt_value_error(key)
        return next(option for option in among if option == value)

    def text(self, key: str) -> str:
        return _of_type(self._data.get(key, ""), str, key)

    def texts(self, key: str) -> list[str]:
        return [_of_type(value, str, key) for value in self._list(key)]

    def table(self, key: str) -> "StateReader":
        return StateReader(self._data.get(key, {}), key)

    def tables(self, key: str) -> list["StateReader"]:
        return [StateReader(value, key) for value in self._list(key)]

    def items(self, key: str) -> list["StateReader"]:
        """A reader for each item of a list. Each holds its item under the same `key`."""
        return [StateReader({key: value}) for value in self._list(key)]

    def _list(self, key: str) -> list[object]:
        return _of_type(self._data.get(key, []), list, key)


def corrupt_value_error(key: str) -> ValueError:
    return ValueError(tr("`{key}` holds a value that no game could have written.", key=excerpt(key)))


def _of_type(value: object, expected: type[T], key: str) -> T:
    if not isinstance(value, expected):
        raise corrupt_value_error(key)
    return value


def _number(value: object, key: str) -> float:
    if not (isinstance(value, int | float) and -_LARGEST <= value <= _LARGEST):
        raise corrupt_value_error(key)
    return value
