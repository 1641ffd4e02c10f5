"""The other tools' formats in which one scene can be written."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.layers import Layer
from ofrenda.kinds.world.root import World
from ofrenda.rules.level import LevelNode
from ofrenda.scene.file_names import require_portable_name
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.resolved import resolved_json
from ofrenda_editor.kinds.world.exchange.tmx.tilesets import Rasterise
from ofrenda_editor.kinds.world.exchange.tmx.writer import TmxWriter
from ofrenda_editor.transaction import write_files


def _csv(grid: Grid) -> bytes:
    """A spreadsheet would take a bare `@` for a formula, so it is marked as text."""
    return "".join(",".join("'@" if token == "@" else token for token in row) + "\n" for row in grid).encode()


def _board_tables(board: MatchBoard, file: Path) -> dict[str, bytes]:
    """The pieces, and beside them a table for each layer. A node's own name may be no name for a file."""
    layers = enumerate((layer for layer in board.find_all(Layer) if layer.marked()), 1)
    beside = {f"{file.stem}.{n}-{layer.type_name}{file.suffix}": _csv(layer.grid) for n, layer in layers}
    return {file.name: _csv(board.grid), **beside}


class SceneFormat(NamedTuple):
    title: str
    takes: type
    files: Callable[[Any, Project, Path, Rasterise], dict[str, bytes]]


SCENE_FORMATS = {
    ".tmx": SceneFormat(
        N_("Tiled map"),
        World,
        lambda node, project, file, rasterise: TmxWriter(node, project, file.stem, rasterise).files(),
    ),
    ".csv": SceneFormat(
        N_("Spreadsheet"), MatchBoard, lambda node, project, file, rasterise: _board_tables(node, file)
    ),
    ".json": SceneFormat(
        N_("Resolved JSON"), LevelNode, lambda node, project, file, rasterise: {file.name: resolved_json(node, project)}
    ),
}


def export_scene(node: LevelNode, project: Project, file: Path, rasterise: Rasterise) -> None:
    """In the format that the suffix of `file` names. If it fails, nothing is left behind."""
    require_portable_name(file)
    form = SCENE_FORMATS[file.suffix.lower()]
    if not isinstance(node, form.takes):
        raise OfrendaError.at(
            file, tr("Only a {type} can be written as {suffix}.", type=form.takes.__name__, suffix=file.suffix)
        )
    write_files(file.parent, form.files(node, project, file, rasterise))
