"""Naming the cells that a warning is about."""

from collections.abc import Sequence

from ofrenda.i18n import tr
from ofrenda.scene.grids import Cell, format_cell

MOST_LISTED = 8


def list_cells(cells: Sequence[Cell], total: int | None = None) -> str:
    """All of `cells`, or the first several and how many more. Of very many, pass `MOST_LISTED` and the `total`."""
    listed = cells[:MOST_LISTED]
    text = "; ".join(map(format_cell, listed))
    more = (len(cells) if total is None else total) - len(listed)
    return tr("{cells} and {n} more", cells=text, n=more) if more else text
