"""Importing an Aseprite file that is chosen in place of a picture, in one undo step."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ofrenda.i18n import tr
from ofrenda.scene.storage import read_bytes
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.exchange.importing.draft import Draft, ImportOptions
from ofrenda_editor.kinds.world.exchange.aseprite.reader import read_aseprite
from ofrenda_editor.kinds.world.exchange.aseprite.sprite import Sprite
from ofrenda_editor.kinds.world.exchange.aseprite_art import add_sprite_sheet, add_tileset
from ofrenda_editor.kinds.world.new_world import sheet_tile_size
from ofrenda_editor.widgets.dialogs import tell


def import_sprite_sheet(parent: QWidget, workspace: Workspace, file: Path) -> str:
    """Returns its path. Raises `OfrendaError`."""
    sprite = read_aseprite(read_bytes(file), file)
    options = ImportOptions(tile_size=sheet_tile_size(sprite.size, workspace.project))
    return _import(parent, workspace, sprite, options, add_sprite_sheet)


def import_tileset(parent: QWidget, workspace: Workspace, file: Path) -> str:
    """Returns its path. Raises `OfrendaError`."""
    return _import(parent, workspace, read_aseprite(read_bytes(file), file), ImportOptions(), add_tileset)


def _import(
    parent: QWidget, workspace: Workspace, sprite: Sprite, options: ImportOptions, add: Callable[[Sprite, Draft], str]
) -> str:
    draft = Draft(workspace.project, options, {})
    path = add(sprite, draft)
    workspace.edits.rewrite_all(draft.files, tr("Import {name}", name=sprite.path.name))
    if draft.notes:
        tell(parent, tr("The file was imported, with changes"), "\n".join(note.message for note in draft.notes))
    return path
