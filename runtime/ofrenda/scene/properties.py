"""A property is declared once; the reader, the writer, the checks and the Inspector follow from it.

Labels, help and units are English source texts, translated where they are shown.
"""

from __future__ import annotations

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, Literal, Protocol, Self, TypeVar, overload

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import Words, tr
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.toml_writer import to_toml

T = TypeVar("T")

RowRenamer = Callable[[str, str], str]
"""From the name of a table and the id of a row, the id that the row is to have."""
ValuePath = tuple[str | int, ...]
"""The keys and indices that lead to a value in what a file says."""
MergedBy = Literal["value", "entry", "index"]
"""How two edits of a list combine: not at all; by the entries that each adds, removes and moves; or place by place."""

MAX_COORDINATE = 1_000_000
"""No coordinate is larger: the widest world ends well before it."""


def clamp_coordinate(value: float) -> float:
    return float(min(max(value, -MAX_COORDINATE), MAX_COORDINATE))


class BadValue(Exception):
    """An error for a value from a file that does not fit its property. `row` is the line within a multi-line text."""

    def __init__(self, message: str, row: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.row = row


class PropertyOwner(Protocol):
    """An object that stores the values of its properties: a `Record`."""

    values: dict[str, Any]

    def put(self, key: str, value: Any) -> None: ...


class Property(ABC, Generic[T]):
    """A declared attribute of a record: its label, help and default, and how it is read and written."""

    names_nodes = False
    """Whether its values hold ids, which `retargeted` then follows."""
    has_checked_default = False
    """Whether its default names something that a project may lack, such as a built-in row that it has dropped."""
    merged_by: MergedBy = "value"

    def __init__(self, label: str, help: str, default: T, *, unit: str = "", section: str = "") -> None:
        self.name = ""
        self.label = label
        self.help = help
        self.default = default
        self.unit = unit
        self.section = section
        self.empty_label = ""
        self._conditions: tuple[Callable[[Any], object], ...] = ()

    def if_empty(self, label: str) -> Self:
        """Declare what forms call its empty value, if that does not mean "none". The empty value of a number is 0."""
        self.empty_label = label
        return self

    def only_if(self, condition: Callable[[Any], object]) -> Self:
        """Declare that it means something only in a record for which `condition` is true.

        Forms hide it in the others. It is still read, kept and written.
        """
        self._conditions += (condition,)
        return self

    def applies_to(self, record: PropertyOwner) -> bool:
        return all(condition(record) for condition in self._conditions)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...
    @overload
    def __get__(self, record: PropertyOwner, owner: type) -> T: ...
    def __get__(self, record: PropertyOwner | None, owner: type) -> Self | T:
        if record is None:
            return self
        value: T = record.values.get(self.name, self.default)
        return value

    def __set__(self, record: PropertyOwner, value: T) -> None:
        record.put(self.name, value)

    @abstractmethod
    def read(self, raw: Any) -> T:
        """The value that a file's `raw` stands for. Raises `BadValue`."""

    def write(self, value: T) -> object:
        return value

    def first_value(self, project: ProjectFiles) -> T:
        """What it begins as in a record that the editor makes: the default, unless `project` lacks what that names."""
        return self.default

    def is_default(self, value: T) -> bool:
        return bool(value == self.default)

    def copy(self, value: T) -> T:
        """A copy of `value`, if it can be changed in place."""
        return value

    def broken_references(self, value: T, project: ProjectFiles, referrer: str) -> Iterator[str]:
        """A message for each thing that `value` names and `project` lacks."""
        return iter(())

    def files(self, value: T, project: ProjectFiles, referrer: str) -> Iterator[str]:
        """The project's files that `value` names."""
        return iter(())

    def paths_in(self, raw: Any) -> Iterator[tuple[ValuePath, str]]:
        """Each relative path in a file's `raw`, which need not be valid, and where in `raw` it stands."""
        return iter(())

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        """What a file's `raw`, which need not be valid, must become if the rows that it names get new ids."""
        return raw

    def rebased(self, value: T, old_referrer: str, new_referrer: str) -> T:
        """What `value` must become if its file moves."""
        return value

    def retargeted(self, value: T, new_id: Callable[[str], str]) -> T:
        """What `value` must become if the nodes that it names get new ids. An empty id means that one is gone."""
        return value

    def wrong(self, expected: str, raw: object) -> BadValue:
        return BadValue(
            tr(
                "`{key}` must be {expected}, not {found}.",
                key=self.name,
                expected=expected,
                found=excerpt(to_toml(raw)),
            )
        )


def _is_number(raw: object, low: float, high: float) -> bool:
    return isinstance(raw, int | float) and not isinstance(raw, bool) and low <= raw <= high


def _int_if_whole(number: float) -> float:
    return int(number) if number == math.floor(number) else number


class Flag(Property[bool]):
    """A property that is true or false."""

    def read(self, raw: Any) -> bool:
        if not isinstance(raw, bool):
            raise self.wrong(tr("true or false"), raw)
        return raw


class Integer(Property[int]):
    """A property that holds a whole number from `low` to `high`.

    `lowest` is a label for the value `low`, if that has a meaning of its own.
    """

    def __init__(self, label: str, help: str, default: int, low: int, high: int, lowest: str = "", **more: str) -> None:
        super().__init__(label, help, default, **more)
        self.lowest = lowest
        self.low, self.high = low, high

    def read(self, raw: Any) -> int:
        if not _is_number(raw, self.low, self.high) or raw != int(raw):
            raise self.wrong(tr("a whole number from {low} to {high}", low=self.low, high=self.high), raw)
        return int(raw)


class Number(Property[float]):
    """A property that holds a number from `low` to `high`."""

    def __init__(self, label: str, help: str, default: float, low: float, high: float, **more: str) -> None:
        super().__init__(label, help, default, **more)
        self.low, self.high = low, high

    def read(self, raw: Any) -> float:
        if not _is_number(raw, self.low, self.high):
            raise self.wrong(tr("a number from {low} to {high}", low=self.low, high=self.high), raw)
        return float(raw)

    def write(self, value: float) -> object:
        return _int_if_whole(value)


class Point(Property[tuple[float, float]]):
    """A property that holds a position or an offset, as (x, y)."""

    def read(self, raw: Any) -> tuple[float, float]:
        if not (
            isinstance(raw, list) and len(raw) == 2 and all(_is_number(n, -MAX_COORDINATE, MAX_COORDINATE) for n in raw)
        ):
            raise self.wrong(
                tr("two numbers from {low} to {high}, as [x, y]", low=-MAX_COORDINATE, high=MAX_COORDINATE), raw
            )
        return float(raw[0]), float(raw[1])

    def write(self, value: tuple[float, float]) -> object:
        return [_int_if_whole(n) for n in value]


class Size(Property[tuple[int, int]]):
    """A property that holds a pair, across and down, such as a size. Each is a whole number from `low` to `high`."""

    def __init__(self, label: str, help: str, default: tuple[int, int], low: int, high: int, **more: str) -> None:
        super().__init__(label, help, default, **more)
        self.low, self.high = low, high

    def read(self, raw: Any) -> tuple[int, int]:
        pair = isinstance(raw, list) and len(raw) == 2
        if not (pair and all(_is_number(n, self.low, self.high) and n == int(n) for n in raw)):
            expected = tr("two whole numbers from {low} to {high}, as [across, down]", low=self.low, high=self.high)
            raise self.wrong(expected, raw)
        return int(raw[0]), int(raw[1])


class Text(Property[str]):
    """A property that holds a string."""

    def read(self, raw: Any) -> str:
        if not isinstance(raw, str):
            raise self.wrong(tr("a text in quotes"), raw)
        return raw


class Translated(Property[Words]):
    """A property that holds a text that players read: one string, or `{ es = "…", en = "…" }`."""

    def read(self, raw: Any) -> Words:
        if isinstance(raw, str) or (isinstance(raw, dict) and all(isinstance(v, str) for v in raw.values())):
            return raw
        raise self.wrong(tr("a text in quotes, or a table of one text for each language"), raw)


class Data(Property[dict[str, Any]]):
    """A property that holds a TOML table with any contents."""

    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, help, {})

    def read(self, raw: Any) -> dict[str, Any]:
        if not isinstance(raw, dict):
            raise self.wrong(tr("a table in curly brackets"), raw)
        return raw


class Color(Property[str]):
    """A property that holds a colour, as `#rrggbb`."""

    def read(self, raw: Any) -> str:
        if not (isinstance(raw, str) and re.fullmatch(r"#[0-9a-fA-F]{6}", raw)):
            raise self.wrong(tr('a colour such as "#ff8c1a"'), raw)
        return raw.lower()


class Choice(Property[str]):
    """A property that holds one of a fixed set of words.

    `options` maps each to its label; `art` is the folder of their pictures.
    """

    def __init__(
        self,
        label: str,
        help: str,
        default: str,
        options: Mapping[str, str] | Callable[[], Mapping[str, str]],
        art: str = "",
        **more: str,
    ) -> None:
        super().__init__(label, help, default, **more)
        self.art = art
        self._options = options

    @property
    def options(self) -> Mapping[str, str]:
        """They may be given as a function, for a set that plug-ins add to."""
        return self._options() if callable(self._options) else self._options

    def read(self, raw: Any) -> str:
        if not isinstance(raw, str) or raw.strip().lower() not in self.options:
            raise self.wrong(tr("one of {options}", options=", ".join(map(to_toml, self.options))), raw)
        return raw.strip().lower()


class ListOf(Property[tuple[T, ...]]):
    """A property that holds a list whose entries are declared by `item`, which also gives its label and help."""

    def __init__(self, item: Property[T], *, most: int = 4096, merged_by: MergedBy = "value") -> None:
        super().__init__(item.label, item.help, (), section=item.section)
        self.item = item
        self.names_nodes = item.names_nodes
        self.most = most
        self.merged_by = merged_by

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = self.item.name = name

    def read(self, raw: Any) -> tuple[T, ...]:
        if not isinstance(raw, list) or len(raw) > self.most:
            raise self.wrong(tr("a list in square brackets, of at most {most} entries", most=self.most), raw)
        return tuple(map(self.item.read, raw))

    def write(self, value: tuple[T, ...]) -> object:
        return [self.item.write(entry) for entry in value]

    def broken_references(self, value: tuple[T, ...], project: ProjectFiles, referrer: str) -> Iterator[str]:
        yield from dict.fromkeys(m for entry in value for m in self.item.broken_references(entry, project, referrer))

    def files(self, value: tuple[T, ...], project: ProjectFiles, referrer: str) -> Iterator[str]:
        for entry in value:
            yield from self.item.files(entry, project, referrer)

    def paths_in(self, raw: Any) -> Iterator[tuple[ValuePath, str]]:
        if not isinstance(raw, list):
            return
        for index, entry in enumerate(raw):
            yield from (((index, *place), path) for place, path in self.item.paths_in(entry))

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        return [self.item.rows_renamed(entry, new_id) for entry in raw] if isinstance(raw, list) else raw

    def rebased(self, value: tuple[T, ...], old_referrer: str, new_referrer: str) -> tuple[T, ...]:
        return tuple(self.item.rebased(entry, old_referrer, new_referrer) for entry in value)

    def retargeted(self, value: tuple[T, ...], new_id: Callable[[str], str]) -> tuple[T, ...]:
        pairs = ((entry, self.item.retargeted(entry, new_id)) for entry in value)
        return tuple(new for old, new in pairs if new or not old)
