"""The other tools' formats in which one scene can be written."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ofrenda.board.nodes import MatchBoard
from ofrenda.i18n import N_, tr
from ofrenda.problems import OfrendaError
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project
from ofrenda.scene.storage import write_atomically
from ofrenda.world.nodes import World
from ofrenda_editor.exchange.resolved import resolved_json
from ofrenda_editor.exchange.tmx.tilesets import BuiltinSheet
from ofrenda_editor.exchange.tmx.writer import TmxWriter


def board_csv(board: MatchBoard) -> bytes:
    """A spreadsheet would take a bare `@` for a formula, so it is marked as text."""
    return "".join(",".join("'@" if token == "@" else token for token in row) + "\n" for row in board.grid).encode()


class SceneFormat(NamedTuple):
    title: str
    takes: type
    files: Callable[[Any, Project, Path, BuiltinSheet], dict[str, bytes]]


SCENE_FORMATS = {
    ".tmx": SceneFormat(
        N_("Tiled map"), World, lambda node, project, file, sheet: TmxWriter(node, project, file.stem, sheet).files()
    ),
    ".csv": SceneFormat(N_("Spreadsheet"), MatchBoard, lambda node, project, file, sheet: {file.name: board_csv(node)}),
    ".json": SceneFormat(
        N_("Resolved JSON"), LevelNode, lambda node, project, file, sheet: {file.name: resolved_json(node, project)}
    ),
}


def export_scene(node: LevelNode, project: Project, file: Path, builtin_sheet: BuiltinSheet) -> None:
    """In the format that the suffix of `file` names."""
    form = SCENE_FORMATS[file.suffix.lower()]
    if not isinstance(node, form.takes):
        raise OfrendaError.at(
            file, tr("Only a {type} can be written as {suffix}.", type=form.takes.__name__, suffix=file.suffix)
        )
    for path, data in form.files(node, project, file, builtin_sheet).items():
        write_atomically(file.parent / path, data)
