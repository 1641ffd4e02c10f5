"""Tables of cells, as spreadsheets save them and as people paste them."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.grids import uneven_row
from ofrenda.scene.text import check_padding

_DELIMITERS = "\t;,"
_MOST_ROWS = 100_000
_LARGEST_GRID = 2048
"""Cells along a side. A row may have twice as many, since some may be padding."""
_LONGEST_CELL_WORD = 3
WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,12}(?:[.,]0*)?")


class SheetRow(NamedTuple):
    """The cells of one row, and its line in the source; 0 if that is not known."""

    line: int
    cells: list[str]


class Sheet(NamedTuple):
    """A table of cells, read from a CSV file or from pasted text."""

    label: str
    rows: list[SheetRow]
    """With no title, no empty rows, and no empty columns at either side."""
    as_saved: list[SheetRow]
    """With its rows of bare separators and its empty columns, which may be padding or may be cells."""

    def error(self, row: SheetRow, message: str) -> OfrendaError:
        return OfrendaError.at(self.label, message, row.line or None)

    @property
    def skipped_lines(self) -> list[int]:
        """Rows of bare separators between the others."""
        return [
            r.line
            for r in self.as_saved
            if not any(r.cells) and self.rows and self.rows[0].line < r.line < self.rows[-1].line
        ]

    def with_blanks(self) -> "Sheet":
        """For a table that uses blank cells, whose blank rows and columns are then cells too."""
        width = max((len(row.cells) for row in self.as_saved), default=0)
        same = all(len(row.cells) == width for row in self.as_saved)
        return self._replace(rows=self.as_saved) if same else self

    def rectangle(self) -> list[list[str]]:
        widths = Counter(len(row.cells) for row in self.rows)
        usual = widths.most_common(1)[0][0] if widths else 0
        for index, row in enumerate(self.rows):
            if len(row.cells) != usual:
                raise self.error(row, uneven_row(index, len(row.cells), usual))
        return [row.cells for row in self.rows]


def table_too_large(label: str, limit: int = _LARGEST_GRID) -> OfrendaError:
    return OfrendaError.at(label, tr("The table is larger than the limit of {limit}×{limit}.", limit=limit))


def no_cells(label: object) -> OfrendaError:
    return OfrendaError.at(label, tr("The table has no cells, so there is nothing to import."))


def read_sheet(text: str, label: str) -> Sheet:
    check_padding(text, label)
    declared = re.match(r'"?sep=(.)"?\n', text)
    delimiter = declared[1] if declared else _delimiter(text)
    rows = []
    reader = csv.reader(io.StringIO(text), delimiter=delimiter or "\0", skipinitialspace=delimiter != "\t")
    try:
        for cells in reader:
            cells = (
                [cell.strip().replace("\N{MINUS SIGN}", "-") for cell in cells] if delimiter else "".join(cells).split()
            )
            if (any(cells) or len(cells) > 1) and not (declared and reader.line_num == 1):
                rows.append(SheetRow(reader.line_num, cells))
            if len(rows) > _MOST_ROWS or len(cells) > 2 * _LARGEST_GRID:
                raise table_too_large(label)
    except csv.Error as error:
        raise OfrendaError.at(label, tr("This is not a table: {cause}.", cause=error), reader.line_num) from None
    filled = [row for row in rows if any(row.cells)]
    if not delimiter and filled and len(filled[-1].cells) == 1:
        filled = _letter_by_letter(filled)
    body = _without_title(filled)
    title_end = filled[-len(body) - 1].line if len(body) < len(filled) else 0
    return Sheet(label, _trimmed(body), [row for row in rows if row.line > title_end] if delimiter else body)


def _delimiter(text: str) -> str:
    """The one that parts most lines. Tabs and semicolons win a tie, since a comma may then be a decimal one."""
    lines = [line for line in re.sub(r'"[^"]*"', "x", text[:200_000]).split("\n") if line.strip()]
    parted = {mark: sum(mark in line.strip(" \t") for line in lines) for mark in _DELIMITERS}
    best = max(_DELIMITERS, key=parted.__getitem__)
    return best if lines and parted[best] * 2 >= len(lines) else ""


def _letter_by_letter(rows: list[SheetRow]) -> list[SheetRow]:
    """Plain text with no separators, in which a space is a blank cell. Odd lines above it are its title."""
    lines = [" ".join(row.cells) for row in rows]
    usual = Counter(map(len, lines)).most_common(1)[0][0]
    first = next(index for index, line in enumerate(lines) if len(line) == usual)
    body = zip(rows[first:], lines[first:], strict=True)
    return [SheetRow(row.line, [letter.strip() for letter in line]) for row, line in body]


def _without_title(rows: list[SheetRow]) -> list[SheetRow]:
    def filled(row: SheetRow) -> list[str]:
        return list(filter(None, row.cells))

    body = max((len(filled(row)) for row in rows[1:]), default=0)
    terse = bool(rows) and all(
        len(cell) <= _LONGEST_CELL_WORD or WHOLE_NUMBER.fullmatch(cell) for cell in rows[-1].cells
    )
    for index, row in enumerate(rows[:-1]):
        wordy = any(len(cell) > _LONGEST_CELL_WORD and not WHOLE_NUMBER.fullmatch(cell) for cell in row.cells)
        short = len(filled(row)) < body if terse else len(filled(row)) <= min(2, body - 1)
        if not (wordy and short) or "id" in map(str.lower, row.cells):
            return rows[index:]
    return rows[-1:]


def _trimmed(rows: list[SheetRow]) -> list[SheetRow]:
    left = min((next(n for n, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    right = max(
        (len(row.cells) - next(n for n, cell in enumerate(reversed(row.cells)) if cell) for row in rows), default=0
    )
    return [SheetRow(row.line, row.cells[left:right]) for row in rows]
