"""Reading foreign XML and JSON, and following the paths in them."""

import json
import math
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.file_names import folded
from ofrenda.scene.limits import MAX_DEPTH
from ofrenda.scene.storage import read_bytes
from ofrenda.scene.text import to_text


def read_text(path: Path) -> str:
    return to_text(read_bytes(path), str(path))


def parse_xml(text: str, path: Path) -> Element:
    try:
        return fromstring(re.sub(r"^(\s*)<\?xml[^>]*>", r"\1", text))  # it is decoded already, whatever it declares
    except DefusedXmlException:
        raise OfrendaError.at(path, tr("The file declares XML entities, which are never expanded.")) from None
    except ParseError as error:
        raise OfrendaError.at(path, tr("This is not valid XML: {cause}.", cause=error), error.position[0]) from None


def parse_json(text: str, path: Path) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise OfrendaError.at(
            path, tr("This is not valid JSON: {cause}.", cause=error.msg.removesuffix(" starting at")), error.lineno
        ) from None
    except (RecursionError, ValueError):
        raise too_deep(path) from None


def too_deep(path: Path) -> OfrendaError:
    return OfrendaError.at(path, tr("Values are nested deeper than the limit of {limit}.", limit=MAX_DEPTH))


def locate(referrer: Path, reference: str, suffixes: tuple[str, ...]) -> Path | None:
    """The file that `reference` means, in any letter case and with either slash. Never one of another kind."""
    if not reference.lower().endswith(suffixes) or "\0" in reference:
        return None
    reference = reference.replace("\\", "/")
    # A path from another machine is tried by its name alone, too.
    for parts in (Path(reference).parts, Path(reference).parts[-1:]):
        place = referrer.parent
        with suppress(OSError):
            for part in parts:
                alike = (
                    []
                    if os.path.lexists(place / part)
                    else [p for p in place.iterdir() if folded(p.name) == folded(part)]
                )
                place = min(alike, default=place / part)
            if place.is_file() and place.resolve().name.lower().endswith(suffixes):
                return place
    return None


def storable(value: Any, path: Path, depth: int = 0) -> Any:
    """A JSON value as TOML can hold it: null becomes an empty text."""
    if depth > MAX_DEPTH // 2:
        raise too_deep(path)
    if isinstance(value, dict):
        return {key: storable(item, path, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [storable(item, path, depth + 1) for item in value]
    return "" if value is None else value


class SourceObject:
    """One object of a foreign file. Any key may be absent, and one of the wrong kind is refused by name.

    It remembers which keys were asked for, so that `unread` can report the others. `in` and `data` only peek.
    """

    def __init__(self, data: object, path: Path, where: str = "") -> None:
        self.path = path
        self.where = where
        if not isinstance(data, Mapping):
            raise self.error(tr("An object was expected here, not `{found}`.", found=excerpt(data)))
        self.data: Mapping[str, Any] = data
        self._asked: set[str] = set()
        self._inner: dict[str, list[SourceObject]] = {}

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    def error(self, message: str) -> OfrendaError:
        return OfrendaError.at(self.path, f"{self.where}: {message}" if self.where else message)

    def _wrong(self, key: str, expected: str) -> OfrendaError:
        return self.error(
            tr("`{key}` must be {expected}, not {found}.", key=key, expected=expected, found=excerpt(self.data[key]))
        )

    def value(self, key: str) -> Any:
        """As the file has it; None if it is absent. All that is in it counts as read."""
        self._asked.add(key)
        return self.data.get(key)

    def pass_over(self) -> None:
        """Count all of it as read: the report speaks of it as a whole, or it is known already."""
        self._asked.update(self.data)
        self._inner.clear()

    def unasked(self) -> list[str]:
        return [key for key in self.data if key not in self._asked]

    def inner_objects(self) -> Iterator[tuple[str, "SourceObject"]]:
        """Those that `child` and `children` have given, each with its key."""
        return ((key, inner) for key, objects in self._inner.items() for inner in objects)

    def text(self, key: str, default: str = "") -> str:
        return default if (value := self.value(key)) is None else str(value)

    def number(self, key: str, default: float = 0, low: float = -1e6, high: float = 1e6) -> float:
        if self.value(key) is None:
            return default
        with suppress(TypeError, ValueError, OverflowError):
            if math.isfinite(value := float(self.data[key])) and low <= value <= high:
                return value
        raise self._wrong(key, tr("a number from {low} to {high}", low=int(low), high=int(high)))

    def whole(self, key: str, default: int = 0, low: float = 0, high: float = 1e6) -> int:
        return int(self.number(key, default, low, high))

    def flag(self, key: str, default: bool = False) -> bool:
        return default if (value := self.value(key)) is None else str(value).lower() not in ("0", "false", "")

    def pair(self, key: str) -> tuple[float, float]:
        both = SourceObject(dict(zip(("x", "y"), self.items(key), strict=False)), self.path, f"{self.where} {key}")
        return both.number("x"), both.number("y")

    def items(self, key: str) -> list[Any]:
        if key in self and not isinstance(self.data[key], list):
            raise self._wrong(key, tr("a list"))
        return list(self.value(key) or [])

    def child(self, key: str) -> "SourceObject":
        if key not in self._inner:
            self._inner[key] = [SourceObject(self.value(key) or {}, self.path, self.where)]
        return self._inner[key][0]

    def children(self, key: str, named_by: str = "name") -> Iterator["SourceObject"]:
        if key not in self._inner:
            self._inner[key] = [SourceObject(item, self.path, self.where) for item in self.items(key)]
            for child in self._inner[key]:
                child.where = excerpt(child.data.get(named_by) or "") or self.where
        return iter(self._inner[key])
