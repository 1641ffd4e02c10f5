"""Giving a node the look of a file that is dropped on it."""

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.looks.look import LOOK_SUFFIXES, OwnLook
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.pictured import Pictured
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.storage import relative
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.tables import TableFile
from ofrenda_editor.document.workspace import Workspace


def takes_look(node: Node, file_name: str, project: Project) -> bool:
    if not (isinstance(node, WorldObject) and file_name.lower().endswith(LOOK_SUFFIXES)):
        return False
    return isinstance(node, Pictured) or node.shown_row(project) is not None


def give_look(document: Document, node: Node, path: str) -> None:
    """In one undo step. A spawn, a pick-up or the start passes it on to the row that it shows. Raises `Refused`."""
    workspace, project = document.parent(), document.project
    assert isinstance(workspace, Workspace)
    assert isinstance(node, WorldObject)
    try:
        OwnLook(path).sprite("", project)
        if not (shown := node.shown_row(project)):
            edits.set_property(document, node, "look", relative(document.path, path))
        elif workspace.is_lone_scene:
            raise edits.Refused(tr("A scene on its own has only the built-in tables. Create a project to change them."))
        elif shown[1] in project.table(table := shown[0]):
            TableFile(workspace, table).set("look", {shown[1]: relative(table.path, path)})
    except OfrendaError as error:
        raise edits.Refused(error.summary) from None
    document.select([node])
