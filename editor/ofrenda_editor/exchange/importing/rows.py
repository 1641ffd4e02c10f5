"""Importing the rows of a data table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import LANGUAGES, tr
from ofrenda.scene.ids import id_error
from ofrenda.scene.properties import BadValue, Flag, Integer, Number, Property
from ofrenda.scene.tables import KEPT_KEY, TABLES, Row, Table
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.exchange.catalogue import exchange_formats
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sheets import Sheet, no_cells

_KEYS = {
    "nombre": "name",
    "descripcion": "description",
    "efecto": "effect",
    "valor": "value",
    "tipo": "type",
    "salud": "health",
    "dano": "damage",
    "velocidad": "speed",
    "experiencia": "experience",
    "ataque": "attack",
}
_FOOTERS = ("total", "totals", "totales", "total:", "sum", "suma")
_NUMBER = re.compile(r"[+-]?[0-9]{0,12}[.,]?[0-9]{1,12}([eE][+-]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_FLAGS = dict.fromkeys(("true", "yes", "si", "verdadero", "1", "x"), True) | dict.fromkeys(
    ("false", "no", "falso", "0"), False
)

SourceRow = tuple[int | None, Mapping[str, Any]]
"""A row as it was given, and its line if it has one."""


def without_accents(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))


def normalized(word: str) -> str:
    """In lower case, with no accents, and with underscores between words."""
    return re.sub(r"[\s.-]+", "_", without_accents(word.strip().lower()))


def property_key(heading: str) -> str:
    """The property that a heading names, in English or in Spanish."""
    return _KEYS.get(normalized(heading), normalized(heading))


def has_headings(sheet: Sheet) -> bool:
    return bool(sheet.rows) and "id" in map(property_key, sheet.rows[0].cells)


def add_sheet(sheet: Sheet, path: Path, draft: Draft) -> None:
    if not has_headings(sheet):
        raise OfrendaError.at(path, tr("A data table needs a row of headings, with one called `id`."))
    headings, *rows = sheet.rows
    keys = Counter(map(property_key, filter(None, headings.cells)))
    if repeated := [key for key, count in keys.items() if count > 1]:
        raise sheet.error(headings, tr("The heading `{key}` is there twice.", key=excerpt(repeated[0])))
    if rows and normalized(next(filter(None, rows[-1].cells))) in _FOOTERS:
        draft.note(path, tr("Line {line} is taken for a total, and is skipped.", line=rows.pop().line))
    if not rows:
        raise no_cells(path)
    for row in rows:
        if any(cell and not heading for heading, cell in zip_longest(headings.cells, row.cells)):
            raise sheet.error(row, tr("A cell has no heading. If it is half of a decimal, put the number in quotes."))
    entries: list[SourceRow] = [(row.line, dict(zip(headings.cells, row.cells, strict=False))) for row in rows]
    add_rows(_table_for(path, set(map(property_key, headings.cells)), draft), entries, path, draft)


def best_fitting_tables(keys: set[str]) -> list[str]:
    """The names of the tables whose rows have the most of `keys`."""
    fits = {name: len(keys & table.row_type.properties.keys()) for name, table in TABLES.items()}
    return [name for name, count in fits.items() if count == max(fits.values())]


def _table_for(path: Path, keys: set[str], draft: Draft) -> Table[Any]:
    if named := TABLES.get(draft.options.table or path.stem.lower()):
        return named
    best = best_fitting_tables(keys)
    if len(best) > 1:
        raise OfrendaError.at(
            path, tr("These headings fit several tables: {known}. Say which one.", known=", ".join(best))
        )
    return TABLES[best[0]]


def add_rows(table: Table[Any], entries: list[SourceRow], path: Path, draft: Draft) -> None:
    project = draft.as_project()
    rows: dict[str, dict[str, Any]] = {}
    for line, entry in entries:
        given = {property_key(heading): value for heading, value in entry.items() if value != ""}
        id = str(given.pop("id", ""))
        try:
            if not id or id in rows:
                raise BadValue(tr("Each row needs an `id` of its own."))
            # A row that the project has already can be updated, whatever it is called.
            if (message := id_error(id)) and id not in project.table(table):
                raise BadValue(message)
            rows[id] = _row(table, id, given, path, draft)
        except BadValue as bad:
            raise OfrendaError.at(path, f"{excerpt(id)}: {bad.message}" if id else bad.message, line) from None
    old = project.toml(table.path).data if project.files.exists(table.path) else {}
    top = {KEPT_KEY: old.pop(KEPT_KEY)} if isinstance(old.get(KEPT_KEY), list) else {}
    before, after = (dump(top, [((id,), row) for id, row in each.items()]) for each in (old, old | rows))
    draft.edit(table.path, before, after)
    if rows.keys() & old.keys():
        draft.extended.discard(table.path)
    else:
        draft.extended.add(table.path)


def _row(table: Table[Any], id: str, given: dict[str, Any], path: Path, draft: Draft) -> dict[str, Any]:
    row: Row = table.row_type(id)
    for formats in exchange_formats():
        if adapt := formats.row_adapters.get(table.name):
            given = adapt(id, given, path, draft)
    written: dict[str, Any] = {}
    for key, value in given.items():
        stem, _, language = key.rpartition("_")
        if language in LANGUAGES and property_key(stem) in row.properties:
            earlier = written.get(property_key(stem))
            written[property_key(stem)] = (earlier if isinstance(earlier, dict) else {}) | {language: str(value)}
        elif declared := row.properties.get(key):
            written[key] = declared.write(declared.read(_typed(declared, value)))
        else:
            written[key] = value
            draft.note(
                path,
                tr(
                    "`{key}` means nothing in {file}. It is kept, and has no effect.", key=excerpt(key), file=table.path
                ),
            )
    return written


def _typed(declared: Property[Any], value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if isinstance(declared, Flag):
        return _FLAGS.get(normalized(value), value)
    if not (isinstance(declared, Integer | Number) and _NUMBER.fullmatch(value)):
        return value
    may_be_thousands = _THOUSANDS.fullmatch(value) and float(re.sub("[.,]", "", value)) <= declared.high
    if may_be_thousands and ("," in value or isinstance(declared, Integer)):
        message = tr(
            "`{value}` may be a decimal or thousands. Write it with no thousands separator, or with a fourth decimal.",
            value=value,
        )
        raise BadValue(message)
    return float(value.replace(",", "."))
