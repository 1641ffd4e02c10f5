"""Reading one of Ofrenda's TOML files, and finding the line on which each key stands."""

import re
import tomllib
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError, Severity, excerpt
from ofrenda.i18n import N_, tr
from ofrenda.scene.limits import FORMAT, MAX_DEPTH, MAX_NODES, MAX_TEXT
from ofrenda.scene.text import decode
from ofrenda.scene.toml_grids import put_grids_back, set_grids_aside
from ofrenda.scene.toml_lists import entry_lines

KeyPath = tuple[str, ...]

_PART = r"""(?:[A-Za-z0-9_-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_KEY = rf"{_PART}(?:[ \t]*\.[ \t]*{_PART})*"
_TOKEN = re.compile(
    rf"""^[ \t]*\[\[?[ \t]*(?P<table>{_KEY})[ \t]*\]\]?(?=[ \t]*(?:\#|$))
       | ^[ \t]*(?P<key>{_KEY})[ \t]*=[ \t]*(?=(?P<block>(?:'''|\"\"\")\n)?)
       | (?P<comment>\#[^\n]*)
       | '''(?:[^']++|'(?!''))*+'{{3,5}}
       | \"\"\"(?s:\\.|[^\\])*?"{{3,5}} | '[^'\n]*' | "(?:[^"\\\n]|\\.)*" """,
    re.MULTILINE | re.VERBOSE,
)
_MERGE_MARKER = re.compile(r"\n(?:<{7}|>{7}|={7})(?=[ \n]|$)")
_NODE_HEADER = re.compile(r"\[ ?nodes ?\.")
# tomllib takes quadratic time over a key with thousands of dots.
_DEEP_KEY = re.compile(rf"\n[ \t\[]*+(?:{_PART}[ \t]*\.[ \t]*){{{MAX_DEPTH}}}")
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")

_CAUSES = {
    "Invalid value": N_("a value is missing or misspelt; text needs straight quotes, and decimals a point"),
    "Invalid statement": N_("a line should read `key = value`"),
    "Expected '='": N_("a line should read `key = value`"),
    "Cannot overwrite": N_("the key is given twice"),
    "Cannot declare": N_("the table is given twice"),
    "Expected newline": N_("something follows the value; decimals take a point"),
    "Unclosed array": N_("a list lacks a comma or its closing bracket"),
    "Illegal character '\\n'": N_("a text lacks its closing quote"),
    "Found invalid character '\\n'": N_("a text lacks its closing quote"),
    "Unescaped '\\'": N_("a backslash stands in double quotes; use / in paths"),
}


class _Layout(NamedTuple):
    """Where each key stands in a file's text."""

    lines: dict[KeyPath, int]
    blocks: set[KeyPath]  # keys whose text starts on the line below them
    has_comments: bool


class TomlFile:
    """A parsed file of a format that this version can read. `data` lacks the key `format`."""

    def __init__(self, data: bytes, label: str) -> None:
        self.label = label
        self.text = decode(data, label)
        self._outline, grids = set_grids_aside(self.text)
        self._check_before_parsing()
        self.data = self._parse_without_grids(grids) or self._parse()
        self._check_format(self.data.pop("format", None))

    @property
    def has_comments(self) -> bool:
        return self._layout.has_comments

    def line(self, path: KeyPath, row: int | None = None) -> int:
        """The line of the key `path`, or of its text's line or its list's entry `row`; else of the table around it."""
        layout = self._layout
        if row is not None and path in layout.blocks:
            return layout.lines[path] + 1 + row
        if row is not None and path in layout.lines and self._holds_tables(path):
            entries = entry_lines(self._outline, layout.lines[path])
            return entries[row] if row < len(entries) else layout.lines[path]
        while path and path not in layout.lines:
            path, row = path[:-1], None
        return layout.lines.get(path, 1) + (row or 0)

    def _holds_tables(self, path: KeyPath) -> bool:
        value: Any = self.data
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        return isinstance(value, list) and any(isinstance(entry, dict) for entry in value)

    def problem(
        self, path: KeyPath, message: str, severity: Severity = "error", row: int | None = None, code: str = "bad-value"
    ) -> Diagnostic:
        node = path[1] if len(path) > 1 and path[0] == "nodes" else None
        return Diagnostic.in_file(self.label, message, self.line(path, row), node, severity, code)

    def error(self, path: KeyPath, message: str, row: int | None = None, code: str = "bad-value") -> OfrendaError:
        return OfrendaError(self.problem(path, message, row=row, code=code))

    def _check_before_parsing(self) -> None:
        if len(self._outline) > MAX_TEXT:
            message = tr(
                "Apart from its tiles, the file has more text than the limit of {limit} MB.", limit=MAX_TEXT >> 20
            )
            raise OfrendaError.at(self.label, message)
        text = "\n" + self._outline

        def refuse(found: re.Match[str], message: str) -> OfrendaError:
            return OfrendaError.at(self.label, message, text.count("\n", 0, found.start() + 1))

        if "\n<<<<<<<" in text or "\n>>>>>>>" in text or "\n=======\n" in text:
            marker = _MERGE_MARKER.search(text)
            if marker:
                message = tr(
                    "A merge conflict is unresolved here. Use Project > Resolve Conflicts, or keep one side by hand."
                )
                raise refuse(marker, message)
        if deep := _DEEP_KEY.search(text):
            raise refuse(deep, _too_deep())
        for count, header in enumerate(_NODE_HEADER.finditer(text)):
            if count == MAX_NODES:
                raise refuse(header, too_many_nodes())

    def _parse_without_grids(self, grids: dict[str, str]) -> dict[str, Any] | None:
        with suppress(ValueError, RecursionError):  # the whole text is then read, and says why
            if grids and put_grids_back(data := tomllib.loads(self._outline), grids):
                return data
        return None

    def _parse(self) -> dict[str, Any]:
        self._outline = self.text
        try:
            return tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            if _NO_BREAK_SPACE in self.text:  # pasted from a web page, or typed with Option held
                self.text = self.text.replace(_NO_BREAK_SPACE, " ")
                return self._parse()
            raise self._explain(str(error)) from None
        except RecursionError:
            raise OfrendaError.at(self.label, _too_deep(), self._longest_line()) from None
        except ValueError:
            raise OfrendaError.at(self.label, tr("A number is far too long."), self._longest_line()) from None

    def _longest_line(self) -> int:
        lengths = [len(line) for line in self.text.split("\n")]
        return lengths.index(max(lengths)) + 1

    def _explain(self, parser_message: str) -> OfrendaError:
        position = _POSITION.search(parser_message)
        if position is None or position[1] is None:
            message = tr("The file ends in the middle of a value: it is cut off, or a closing quote is missing.")
            unclosed = self.text.rindex("'''") if self.text.count("'''") % 2 else len(self.text.rstrip("\n"))
            return OfrendaError.at(self.label, message, self.text.count("\n", 0, unclosed) + 1, code="bad-toml")
        known = (tr(cause) for start, cause in _CAUSES.items() if parser_message.startswith(start))
        cause = next(known, excerpt(parser_message[: position.start()], 100))
        return OfrendaError.at(
            self.label, tr("This is not valid TOML: {cause}.", cause=cause), int(position[1]), code="bad-toml"
        )

    def _check_format(self, version: object) -> None:
        if version is None and not self.data:
            message = tr("The file is empty.")
        elif version is None:
            message = tr("The file does not state its format. Begin it with `format = {n}`.", n=FORMAT)
        elif type(version) is not int or version < 1:
            message = tr("`format` must be a whole number, such as {n}.", n=FORMAT)
        elif version > FORMAT:
            message = tr(
                "The file has format {version}, from a newer Ofrenda; this one reads format {n}. Update Ofrenda.",
                version=excerpt(version),
                n=FORMAT,
            )
        else:
            return
        raise self.error(("format",), message)

    @cached_property
    def _layout(self) -> _Layout:
        lines: dict[KeyPath, int] = {}
        blocks: set[KeyPath] = set()
        table: KeyPath = ()
        line, counted, has_comments = 1, 0, False
        for token in _TOKEN.finditer(self._outline):
            has_comments |= token["comment"] is not None
            if name := token["table"] or token["key"]:
                line += self._outline.count("\n", counted, token.start())
                counted = token.start()
                path = tuple(part.strip("\"'") for part in re.findall(_PART, name))
                if token["table"]:
                    table = path
                else:
                    path = table + path
                for length in range(1, len(path) + 1):
                    lines.setdefault(path[:length], line)
                if token["block"]:
                    blocks.add(path)
        return _Layout(lines, blocks, has_comments)


def too_many_nodes() -> str:
    return tr("The scene has more nodes than the limit of {limit}.", limit=f"{MAX_NODES:,}")


def _too_deep() -> str:
    return tr("Values are nested deeper than the limit of {limit}.", limit=MAX_DEPTH)
