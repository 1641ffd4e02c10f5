"""Scenes that a merge has left out of step with another file. Git runs no driver for a file that one side changed."""

from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder
from ofrenda_editor.editor_kind import EDITOR_KINDS
from ofrenda_editor.versions.git import GuardedRepository


class OutdatedScene(NamedTuple):
    """A scene whose numbers count by what another file used to be."""

    path: str
    cause: str
    updated: bytes
    """The file as it should be."""

    def problem(self, project: Project) -> Diagnostic:
        advice = tr("Open the project in the editor, and press Renumber Tiles in its bar before you edit this scene.")
        label = project.files.label(self.path)
        return Diagnostic.in_file(label, f"{self.cause} {advice}", severity="warning", code="outdated-tiles")


def outdated_scenes(project: Project) -> list[OutdatedScene]:
    """None, unless the project is a folder in a git repository."""
    if not (isinstance(project.files, Folder) and (repository := GuardedRepository(project.files.root)).exists):
        return []
    return [scene for kind in EDITOR_KINDS.values() if kind.outdated for scene in kind.outdated(project, repository)]
