"""Tables of cells, as spreadsheets save them and as people paste them."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.world.tiles import LARGEST_WORLD

_DELIMITERS = "\t;,"
_MOST_ROWS = 100_000
_LONGEST_CELL_WORD = 3
WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,12}(?:[.,]0*)?")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    label: str
    rows: list[Row]
    """With no title, no empty rows, and no empty columns at either side."""

    def error(self, row: Row, message: str) -> OfrendaError:
        return OfrendaError.at(self.label, message, row.line)

    def rectangle(self) -> list[list[str]]:
        widths = Counter(len(row.cells) for row in self.rows)
        usual = widths.most_common(1)[0][0] if widths else 0
        for index, row in enumerate(self.rows):
            if len(row.cells) != usual:
                message = tr(
                    "Row {row} has {n} cells, but the others have {usual}.", row=index, n=len(row.cells), usual=usual
                )
                raise self.error(row, message)
        return [row.cells for row in self.rows]


def read_sheet(text: str, label: str) -> Sheet:
    declared = re.match(r'"?sep=(.)"?\n', text)
    delimiter = declared[1] if declared else _delimiter(text)
    rows = []
    reader = csv.reader(io.StringIO(text), delimiter=delimiter or "\0", skipinitialspace=delimiter != "\t")
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells] if delimiter else "".join(cells).split()
            if any(cells) and not (declared and reader.line_num == 1):
                rows.append(Row(reader.line_num, cells))
            if len(rows) > _MOST_ROWS or len(cells) > 2 * LARGEST_WORLD:
                raise OfrendaError.at(
                    label, tr("The table is larger than the limit of {limit}×{limit}.", limit=LARGEST_WORLD)
                )
    except csv.Error as error:
        raise OfrendaError.at(label, tr("This is not a table: {cause}.", cause=error), reader.line_num) from None
    if not delimiter and rows and len(rows[-1].cells) == 1:
        rows = _letter_by_letter(rows)
    return Sheet(label, _trimmed(_without_title(rows)))


def _delimiter(text: str) -> str:
    """The one that parts most lines. Tabs and semicolons win a tie, since a comma may then be a decimal one."""
    lines = [line for line in re.sub(r'"[^"]*"', "x", text[:200_000]).split("\n") if line.strip()]
    parted = {mark: sum(mark in line.strip(" \t") for line in lines) for mark in _DELIMITERS}
    best = max(_DELIMITERS, key=parted.__getitem__)
    return best if parted[best] * 2 >= len(lines) > 0 else ""


def _letter_by_letter(rows: list[Row]) -> list[Row]:
    """Plain text with no separators. Lines above it with spaces, or of another length, are its title."""
    first = next(
        n
        for n, row in enumerate(rows)
        if len(row.cells) == 1 and (n or len(rows) == 1 or len(row.cells[0]) == len(rows[1].cells[0]))
    )
    return [Row(row.line, list("".join(row.cells))) for row in rows[first:]]


def _without_title(rows: list[Row]) -> list[Row]:
    def filled(row: Row) -> list[str]:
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


def _trimmed(rows: list[Row]) -> list[Row]:
    left = min((next(n for n, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    right = max(
        (len(row.cells) - next(n for n, cell in enumerate(reversed(row.cells)) if cell) for row in rows), default=0
    )
    return [Row(row.line, row.cells[left:right]) for row in rows]
