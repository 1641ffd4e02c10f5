"""Writing a board as spreadsheets."""

from pathlib import Path

from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.layers import BoardLayer
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.scene_tables import write_tables
from ofrenda_editor.exchange_formats import Rasterise


def write_csv(board: MatchBoard, project: Project, file: Path, rasterise: Rasterise) -> dict[str, bytes]:
    """Each painted layer has a table. Layers are numbered: a node's name may not suit a file."""
    layers = enumerate((layer for layer in board.find_all(BoardLayer) if layer.marked()), 1)
    return write_tables(
        board, file, board.grid, {layer: (f"{number}-{layer.type_name}", layer.grid) for number, layer in layers}
    )
