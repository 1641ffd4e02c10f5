"""Replacing quoted values in a TOML file, even a broken one, without changing any other byte."""

import re
import secrets
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

from ofrenda.diagnostics import OfrendaError
from ofrenda.scene.properties import ValuePath
from ofrenda.scene.text import decode
from ofrenda.scene.toml_writer import to_toml
from ofrenda_editor.toml_edits import STRING

# Comments, headers and quoted keys are matched too, so that no text is found inside one.
_VALUES = re.compile(
    rf"#[^\r\n]*|(?<=[\r\n])[ \t]*\[[^\r\n]*|\.[ \t]*{STRING}|(?P<text>(?>{STRING}))(?P<key>[ \t]*[=.])?"
)
_LONGEST_PATH = 4096
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")

Span = tuple[int, int]


def value_at(data: Any, place: ValuePath) -> Any:
    return reduce(getitem, place, data)


class TomlStrings:
    """The quoted values of a TOML file that could be paths, and where in its text they stand."""

    def __init__(self, data: bytes) -> None:
        # Not `to_text`: it normalises line ends and drops the byte-order mark, and these must come back as they were.
        self._encoding = next((name for name in _ENCODINGS if "format" in data.decode(name, "replace")), "utf-8")
        self._errors = "surrogateescape" if self._encoding == "utf-8" else "replace"
        self._text = data.decode(self._encoding, self._errors)
        quoted = (found for found in _VALUES.finditer(self._text) if found["text"] and not found["key"])
        self.texts: list[tuple[Span, str]] = [(f.span(), text) for f in quoted if (text := _unquoted(f[0]))]

    def replaced(self, texts: Mapping[Span, str]) -> bytes:
        parts, done = [], 0
        for (start, end), text in sorted(texts.items()):
            parts += [self._text[done:start], to_toml(text)]
            done = end
        return "".join([*parts, self._text[done:]]).encode(self._encoding, self._errors)

    def spans_at(self, places: list[ValuePath], among: Mapping[str, str], parse: Callable[[bytes], Any]) -> set[Span]:
        """Where the values at `places` stand. The parser does not say, so each text of `among` is marked for it."""
        if not places:
            return set()
        stamp = secrets.token_hex(8)
        marks = {f"{stamp}{span}": span for span, text in self.texts if text in among}
        marked = parse(self.replaced({span: mark for mark, span in marks.items()}))
        return {marks[mark] for place in places if (mark := value_at(marked, place)) in marks}


def _unquoted(quoted: str) -> str:
    """Nothing if it cannot be a path."""
    if len(quoted) > _LONGEST_PATH:
        return ""
    if quoted.isascii() and "\\" not in quoted and not quoted.startswith(("'''", '"""')):
        return quoted[1:-1]
    with suppress(tomllib.TOMLDecodeError, OfrendaError):
        return str(tomllib.loads(decode(f"text = {quoted}".encode("utf-8", "surrogateescape"), ""))["text"])
    return ""
