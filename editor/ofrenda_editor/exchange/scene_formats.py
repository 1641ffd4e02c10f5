"""Writing one scene in another tool's format."""

from pathlib import Path

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.rules.level import LevelNode
from ofrenda.scene.file_names import require_portable_name
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.catalogue import roots_written_as, scene_formats
from ofrenda_editor.exchange_formats import Rasterise
from ofrenda_editor.transaction import write_files


def export_scene(root: LevelNode, project: Project, file: Path, rasterise: Rasterise) -> None:
    """In the format that the suffix of `file` names. If it fails, nothing is left behind."""
    require_portable_name(file)
    scene_format = scene_formats(type(root)).get(file.suffix.lower())
    if scene_format is None:
        types = " / ".join(other.__name__ for other in roots_written_as(file.suffix))
        raise OfrendaError.at(file, tr("Only a {type} can be written as {suffix}.", type=types, suffix=file.suffix))
    write_files(file.parent, scene_format.write(root, project, file, rasterise))
