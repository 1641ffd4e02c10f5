"""Importing bubble fields, from Frozen Bubble's level sets and from tables of tokens."""

from pathlib import Path

from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.tokens import HexGrid, normalize_token
from ofrenda.scene.properties import BadValue
from ofrenda_editor.exchange.importing.base import Importer
from ofrenda_editor.exchange.importing.draft import safe_name
from ofrenda_editor.exchange.importing.sheets import Sheet, no_cells
from ofrenda_editor.kinds.bubbles.exchange.formats import BUBBLE_SHEET
from ofrenda_editor.kinds.bubbles.exchange.frozen_bubble import depth_for, is_frozen_bubble, read_frozen_bubble


class BubbleImporter(Importer):
    """Imports each level of a Frozen Bubble set, or one table, as a bubble field that is won by clearing it."""

    def add_text(self, path: Path, text: str) -> bool:
        if not is_frozen_bubble(text):
            return False
        for number, field in enumerate(read_frozen_bubble(text, str(path)), 1):
            self.draft.add_scene(f"bubbles/{safe_name(path.stem)}", f"{number:03}", field)
        return True

    def guess_sheet_type(self, sheet: Sheet) -> str | None:
        """Only a bubble field has every other row one shorter."""
        if not 2 <= len(sheet.rows) <= HexGrid.largest:
            return None
        rows = _rows(sheet)
        is_staggered = all(len(row) == len(rows[0]) - index % 2 for index, row in enumerate(rows))
        return BUBBLE_SHEET if is_staggered and all(normalize_token(cell) for row in rows for cell in row) else None

    def add_sheet(self, path: Path, sheet: Sheet, sheet_type: str) -> bool:
        if sheet_type != BUBBLE_SHEET:
            return False
        if not sheet.rows:
            raise no_cells(path)
        try:
            grid = BubbleField.grid.read("\n".join(" ".join(row).replace("\n", " ") for row in _rows(sheet)))
        except BadValue as bad:
            raise sheet.error(sheet.rows[bad.row or 0], bad.message) from None
        depth = depth_for(grid, BubbleField.rows.default)
        self.draft.add_scene("bubbles", path.stem, BubbleField(grid=grid, rows=depth, row_seconds=0, gems_to_win=0))
        return True


def _rows(sheet: Sheet) -> list[list[str]]:
    """Without the blank cell that ends a short row."""
    rows = (row.cells[:-1] if row.cells[-1:] == [""] else row.cells for row in sheet.rows)
    return [[cell.removeprefix("'") for cell in row] for row in rows]
