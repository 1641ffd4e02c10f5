"""A level that is a grid of tokens, written as CSV tables from which it can come back whole.

`NAME.csv` is its grid alone. `NAME.PART.csv` is the grid of one of its nodes. `NAME.settings.csv` has a row for every
other key of its scene.
"""

import csv
import io
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ofrenda.scene.node import Node
from ofrenda.scene.scene import scene_of
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.toml_writer import to_toml

SETTINGS = "settings"
HEADINGS = ("node", "property", "value")
GRID = "grid"
FOLDER_ROW = "scene folder"
"""The row that says where the scene lay, which its paths count from."""
TABLE_ROW = "grid table"
"""The row that gives the PART of the table with a node's grid."""

_FORMULA = re.compile(r"[@=]|[+-].")
_WORDS = re.compile(r"[^\W\d_]|[0-9]+-[A-Z][a-z]+[A-Z]")
"""How a text begins that no spreadsheet takes for a number, a date or a formula."""
_FLAGS = {"true": True, "verdadero": True, "false": False, "falso": False}
_DECIMAL_COMMA = re.compile(r"-?[0-9]+,[0-9]+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3}|\.[0-9]{2}0)")

Rows = Iterable[Sequence[str]]


def part_path(file: Path, part: str) -> Path:
    return file.with_name(f"{file.stem}.{part}{file.suffix}")


def write_tables(root: Node, file: Path, grid: Rows, parts: Mapping[Node, tuple[str, Rows]]) -> dict[str, bytes]:
    """The contents of each file, by name. `parts` gives the PART and the rows of each node that has a table."""
    files = {file.name: _grid_table(grid)}
    files |= {part_path(file, part).name: _grid_table(rows) for part, rows in parts.values()}
    settings = _settings(root, {node.id: part for node, (part, _) in parts.items()})
    table = _to_csv([HEADINGS, *([to_cell(id) if id else "", *map(to_cell, rest)] for id, *rest in settings)])
    return files | {part_path(file, SETTINGS).name: table.encode("utf-8-sig")}  # or Excel would misread accents


def _settings(root: Node, parts: Mapping[str, str]) -> Iterator[tuple[str, str, object]]:
    scene = scene_of(root)
    top = tomllib.loads(write_scene(scene).decode())
    nodes = top.pop("nodes", {})
    yield "", FOLDER_ROW, scene.path.rpartition("/")[0]
    yield from (("", key, value) for key, value in top.items() if key != GRID)
    for id, table in nodes.items():
        for key, value in table.items():
            yield (id, TABLE_ROW, parts[id]) if key == GRID and id in parts else (id, key, value)


def to_cell(value: object) -> str:
    """As TOML has it, but for plain words, which need no quotes."""
    is_plain = isinstance(value, str) and _WORDS.match(value) and value.isprintable() and value == value.strip()
    cell = str(value) if is_plain and from_cell(str(value)) == value else to_toml(value)
    # Reading a table turns a minus sign into a hyphen.
    return to_toml(value).replace("\N{MINUS SIGN}", r"\u2212") if "\N{MINUS SIGN}" in cell else cell


def from_cell(cell: str) -> object:
    """The inverse of `to_cell`, even after a spreadsheet. What may be thousands or a decimal stays a text."""
    if cell.lower() in _FLAGS:
        return _FLAGS[cell.lower()]
    if _THOUSANDS.fullmatch(cell):
        return cell
    with suppress(ValueError, RecursionError):
        return tomllib.loads(f"value = {cell.replace(',', '.') if _DECIMAL_COMMA.fullmatch(cell) else cell}")["value"]
    return cell


def _grid_table(rows: Rows) -> bytes:
    """A token that a spreadsheet would take for a formula is marked as text."""
    return _to_csv([f"'{token}" if _FORMULA.match(token) else token for token in row] for row in rows).encode()


def _to_csv(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
