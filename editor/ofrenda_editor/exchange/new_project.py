"""Starting a project, from nothing or from a template."""

from pathlib import Path

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.file_names import composed, require_portable_name
from ofrenda.scene.node import new_id
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.storage import Folder, writing
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.exchange.templates import BLANK, ProjectTemplate
from ofrenda_editor.transaction import file_transaction, undo_interrupted


def create_project(folder: Path, name: str = "", template: ProjectTemplate = BLANK, *, renames: bool = True) -> None:
    """It is called `name`, or after its folder; unless it `renames`, it keeps the template's title.

    Raises `OfrendaError`, and leaves nothing behind, if it fails or `folder` holds anything but hidden files.
    """
    require_portable_name(folder)
    undo_interrupted(folder)
    with writing(folder):
        taken = folder.exists() and (not folder.is_dir() or any(p.name[0] != "." for p in folder.iterdir()))
    if taken:
        raise OfrendaError.at(folder, tr("Something is there already. Choose a new or an empty folder."))
    settings = ProjectSettings(second_chances=1)
    with file_transaction(folder) as transaction:
        if template.folder:
            source = Folder(template.folder)
            settings = Project(source).settings
            for path in source.paths():
                if path != PROJECT_FILE:
                    transaction.write(path, source.read(path))
        if renames:
            settings.name = composed(name or folder.resolve().name)
        settings.id = new_id("project")
        transaction.write(PROJECT_FILE, dump(settings.write()))  # last, so that half a copy is no project
