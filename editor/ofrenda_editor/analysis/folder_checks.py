"""What is wrong with a project's folder, rather than with what its files say."""

from collections.abc import Iterator
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr
from ofrenda.scene.file_names import unportable_paths
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder
from ofrenda_editor.transaction import unfinished_changes


def folder_problems(project: Project) -> Iterator[Diagnostic]:
    """A change that is half done, names that break a checkout elsewhere, and links that are not followed."""
    if project.lone_scene:
        return
    files, root = project.files, Path(project.files.label(""))
    for work in unfinished_changes(root):
        message = tr("A change to several files is half done. Open the project in the editor, which undoes it.")
        yield Diagnostic.in_file(str(work), message, code="unfinished-change")
    for path, fault in unportable_paths(files.paths()):
        yield Diagnostic.in_file(files.label(path), fault, severity="warning", code="unportable-name")
    for path in Folder(root).unfollowed_links():
        message = tr("This link is not followed: it leads nowhere, above the project, or back into it.")
        yield Diagnostic.in_file(files.label(path), message, severity="warning", code="unfollowed-link")
