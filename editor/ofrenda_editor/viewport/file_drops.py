"""A file that is dropped on one node, from FileSystem or from another program."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData

from ofrenda.diagnostics import OfrendaError
from ofrenda.scene.images import IMAGE_SUFFIXES
from ofrenda.scene.node import Node
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.files import copy_picture_into_project
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.viewport.level_editor import LevelEditor
from ofrenda_editor.widgets.dragging import dragged_paths, dropped_files


def is_one_picture(data: QMimeData) -> bool:
    """From another program."""
    return [file.name.lower().endswith(IMAGE_SUFFIXES) for file in dropped_files(data)] == [True]


def drop_on_node(level_editor: LevelEditor, node: Node | None, data: QMimeData) -> Callable[[], None] | None:
    """The edit that dropping `data` on `node` makes, which may raise `Refused`; None if the node does not take it."""
    workspace = level_editor.document.parent()
    assert isinstance(workspace, Workspace)
    files = dropped_files(data) if is_one_picture(data) else [workspace.folder.root / p for p in dragged_paths(data)]
    if not (node and len(files) == 1 and level_editor.takes_file(node, files[0].name)):
        return None

    def give() -> None:
        try:
            path = copy_picture_into_project(workspace.folder, files[0])
        except OfrendaError as error:
            raise Refused(error.summary) from None
        workspace.refresh()
        level_editor.give_file(node, path)

    return give
