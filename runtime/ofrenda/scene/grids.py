"""Grids of tokens, one row a line, as boards and tile layers store them."""

import re
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr, trn
from ofrenda.scene.properties import BadValue, Property
from ofrenda.scene.toml_writer import Block

Grid = npt.NDArray[Any]
"""Cells by [row, column]."""

Cell = tuple[int, int]
"""(column, row), from 0 at the top left."""

_MAX_COUNTED_VALUE = 1 << 16
_NON_BLANK = re.compile(r"\S")
_TOKEN = re.compile(r"^([ \t]*[0-9]+[ \t]*:)|\S+", re.MULTILINE)
_ROW_NUMBER = re.compile(r"\s*([0-9]{1,9})\s*:")


def uneven_row(row: int, cells: int, usual: int) -> str:
    return trn(
        "Row {row} has {n} cell, but the others have {usual}.",
        "Row {row} has {n} cells, but the others have {usual}.",
        cells,
        row=row,
        usual=usual,
    )


class GridRow(NamedTuple):
    """The text of one row of a grid, and its line within the grid's text."""

    line: int
    text: str


class GridProperty(Property[Grid]):
    """A property that holds a rectangle of cells. Painting changes it in place, so a default is copied first."""

    smallest: int
    largest: int
    blank: object = "."
    """What a cell holds until it is painted."""

    @abstractmethod
    def read_row(self, row: GridRow, index: int) -> Grid: ...

    @abstractmethod
    def write_rows(self, value: Grid) -> list[str]: ...

    def read(self, raw: Any) -> Grid:
        if not isinstance(raw, str):
            raise self.wrong(tr("rows of text between ''' and '''"), raw)
        rows = self._split(raw)
        return self.assemble(self.read_rows(rows), rows)

    def read_rows(self, rows: list[GridRow]) -> list[Grid]:
        return [self.read_row(row, index) for index, row in enumerate(rows)]

    def assemble(self, cells: list[Grid], rows: list[GridRow]) -> Grid:
        """One array from the `cells` of each of `rows`."""
        widths = [len(row) for row in cells]
        # The odd row out is the one to name, even when it is the first.
        usual = max(dict.fromkeys(widths), key=widths.count, default=0)
        for index, width in enumerate(widths):
            if width != usual:
                message = uneven_row(index, width, usual)
                raise BadValue(message, rows[index].line)
        if min(usual, len(rows)) < self.smallest:
            message = tr(
                "`{key}` is {width}×{height}; the smallest is {limit}×{limit}.",
                key=self.name,
                width=usual,
                height=len(rows),
                limit=self.smallest,
            )
            raise BadValue(message)
        return np.stack(cells)

    def write(self, value: Grid) -> object:
        # Two edits to unnumbered rows may merge into a grid that neither made; numbered ones conflict.
        rows = self.write_rows(value)
        width = len(str(len(rows) - 1))
        return Block("\n".join(f"{index:>{width}}: {row}" for index, row in enumerate(rows)))

    def is_default(self, value: Grid) -> bool:
        return np.array_equal(value, self.default)

    def copy(self, value: Grid) -> Grid:
        return value.copy()

    def tokens(self, row: GridRow) -> list[str]:
        tokens = row.text.split(maxsplit=self.largest)
        if len(tokens) > self.largest:
            raise self._too_large(row.line)
        return tokens

    def unknown_token(self, token: str, row: GridRow, cell: Cell, hint: str) -> BadValue:
        message = tr("Unknown token `{token}` at {column},{row}.", token=excerpt(token), column=cell[0], row=cell[1])
        return BadValue(f"{message} {hint}", row.line)

    def _split(self, text: str) -> list[GridRow]:
        rows: list[GridRow] = []
        line = end = 0
        while found := _NON_BLANK.search(text, end):
            line += text.count("\n", end, found.start())
            end = text.find("\n", found.start())
            end = len(text) if end < 0 else end
            content = text[found.start() : end]
            if len(rows) == self.largest:
                raise self._too_large(line)
            if number := _ROW_NUMBER.match(content):
                if int(number[1]) != len(rows):
                    message = tr(
                        "Row {found} stands where row {expected} should: a row is missing, doubled or out of order.",
                        found=number[1],
                        expected=len(rows),
                    )
                    raise BadValue(message, line)
                content = content[number.end() :]
            rows.append(GridRow(line, content))
        return rows

    def _too_large(self, line: int) -> BadValue:
        return BadValue(
            tr("`{key}` is larger than the limit of {limit}×{limit}.", key=self.name, limit=self.largest), line
        )


def tokens_replaced(raw: Any, replace: Callable[[str], str]) -> Any:
    """A file's grid, or its list of tokens, with each token replaced. Its spaces and the numbers of its rows stay."""
    return _TOKEN.sub(lambda found: found[1] or replace(found[0]), raw) if isinstance(raw, str) else raw


def window(grid: Grid, left: int, top: int, width: int, height: int, fill: object) -> Grid:
    """The `width`×`height` window onto `grid` whose corner is its cell (`left`, `top`), padded with `fill`."""
    result = np.full((height, width), fill, dtype=grid.dtype)
    kept = grid[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    row, column = max(-top, 0), max(-left, 0)
    result[row : row + kept.shape[0], column : column + kept.shape[1]] = kept
    return result


def distinct(grid: Grid) -> tuple[Grid, Grid]:
    """The values in a grid of whole numbers, sorted; and for each cell, which of them it has."""
    if not grid.size or grid.max() >= _MAX_COUNTED_VALUE:
        values, places = np.unique(grid, return_inverse=True)
        return values, places.reshape(grid.shape)
    cells = grid.astype(np.intp)
    present = np.bincount(cells.ravel()) > 0  # ten times as fast as sorting
    return np.flatnonzero(present), (present.cumsum() - 1).take(cells)


def format_cell(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
