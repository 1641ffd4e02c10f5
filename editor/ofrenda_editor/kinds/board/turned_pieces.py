"""Turning a block of pieces, so that a special that hit a row hits a column."""

from ofrenda.kinds.board.model.tokens import parse_piece
from ofrenda.kinds.board.tables import SPECIALS, SpecialRow, mask_cells
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.project import Project
from ofrenda.scene.turns import Turn

_LINES = {"row": {(-1, 0), (1, 0)}, "column": {(0, -1), (0, 1)}}
"""The directions of the built-in powers that have any."""


def turned_pieces(tokens: Grid, turn: Turn, project: Project) -> Grid:
    """A special becomes the one of its family that hits the turned cells. If there is none, it stays as it is."""
    specials, turned = project.table(SPECIALS), turn.grid(tokens)
    for index, token in enumerate(turned.flat):
        piece = parse_piece(token)
        if piece and piece.special and (row := specials.get(piece.special)):
            wanted = {turn.step(step) for step in _steps(row)}
            twins = (other for other in (row, *specials.values()) if _is_akin(other, row) and _steps(other) == wanted)
            turned.flat[index] = piece._replace(special=next(twins, row).id).token
    return turned


def _steps(row: SpecialRow) -> set[Cell]:
    """From the special to the cells that it hits; none for a power that has no direction."""
    if not row.area:
        return _LINES.get(row.power, set())
    (left, top), *cells = mask_cells(row.area)
    return {(x - left, y - top) for x, y in cells}


def _is_akin(one: SpecialRow, other: SpecialRow) -> bool:
    return (one.family_id, one.colorless, bool(one.area)) == (other.family_id, other.colorless, bool(other.area))
