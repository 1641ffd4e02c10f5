"""Writing a board as spreadsheets."""

from pathlib import Path

from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.layers import BoardLayer
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda_editor.exchange_formats import Rasterise


def write_csv(board: MatchBoard, project: Project, file: Path, rasterise: Rasterise) -> dict[str, bytes]:
    """The pieces, and beside them a table for each layer. Layers are numbered: a node's name may not suit a file."""
    files = {file.name: _to_csv(board.grid)}
    layers = [layer for layer in board.find_all(BoardLayer) if layer.marked()]
    for number, layer in enumerate(layers, 1):
        files[f"{file.stem}.{number}-{layer.type_name}{file.suffix}"] = _to_csv(layer.grid)
    return files


def _to_csv(grid: Grid) -> bytes:
    """A spreadsheet would take a leading `@` for a formula, so it is marked as text."""
    return "".join(
        ",".join(f"'{token}" if token.startswith("@") else token for token in row) + "\n" for row in grid
    ).encode()
