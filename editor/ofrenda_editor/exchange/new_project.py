"""Starting a project, from nothing or from the sample game."""

from pathlib import Path

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.scene.node import new_id
from ofrenda.scene.project import PROJECT_FILE, Project, ProjectSettings
from ofrenda.scene.storage import Folder, write_atomically
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.shipped import shipped_folder


def create_project(folder: Path, name: str = "", *, sample: bool = False) -> None:
    """Raises `OfrendaError`, and writes nothing, if `folder` already holds anything but hidden files."""
    try:
        taken = folder.exists() and (not folder.is_dir() or any(p.name[0] != "." for p in folder.iterdir()))
    except OSError as error:
        raise OfrendaError.at(folder, tr("The file cannot be written: {cause}.", cause=error.strerror)) from None
    if taken:
        raise OfrendaError.at(folder, tr("Something is there already. Choose a new or an empty folder."))
    settings = ProjectSettings(name=name or folder.resolve().name)
    if sample:
        source = Folder(shipped_folder("levels"))
        settings = Project(source).settings
        for path in source.paths():
            if path != PROJECT_FILE:
                write_atomically(folder / path, source.read(path))
    settings.id = new_id("project")
    write_atomically(folder / PROJECT_FILE, dump(settings.write()))  # last, so that half a copy is no project
