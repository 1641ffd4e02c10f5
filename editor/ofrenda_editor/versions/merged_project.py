"""The project as it will be after a merge. While git runs a driver, the folder still holds only ours."""

from contextlib import suppress

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Files, Folder
from ofrenda_editor.versions.contents import Version
from ofrenda_editor.versions.git import FilesThen, Repository
from ofrenda_editor.versions.merging import merge_versions
from ofrenda_editor.versions.reading import ProjectFile, is_mergeable


def in_merged_project(file: ProjectFile, ours: Version, theirs: Version) -> ProjectFile:
    """So that the result is checked against the rows and the prefabs that theirs added, changed or deleted."""
    folder = file.project.files
    if not (isinstance(folder, Folder) and isinstance(ours.files, FilesThen) and isinstance(theirs.files, FilesThen)):
        return file
    repository = Repository(folder.root)
    if not (fork := repository.fork(ours.files.commit, theirs.files.commit)):
        return file
    files = _MergedFiles(file.project, repository, fork, theirs.files.commit)
    return ProjectFile(Project(files, file.project.lone_scene), file.path)


class _MergedFiles(Files):
    """The files after the merge. Each that theirs changed is merged when first read, with ours in any conflict."""

    def __init__(self, ours: Project, repository: Repository, fork: str, theirs: str) -> None:
        self._ours, self._repository, self._commits = ours, repository, (fork, theirs)
        self._changed = set(repository.changed(fork, theirs))
        self._merged: dict[str, bytes | None] = {}

    def read(self, path: str) -> bytes:
        if path not in self._changed:
            return self._ours.files.read(path)
        if (data := self._merge(path)) is None:
            raise OfrendaError.at(self.label(path), tr("There is no such file."))
        return data

    def exists(self, path: str) -> bool:
        return self._merge(path) is not None if path in self._changed else self._ours.files.exists(path)

    def paths(self) -> list[str]:
        return self._ours.files.paths()

    def label(self, path: str) -> str:
        return self._ours.files.label(path)

    def _merge(self, path: str) -> bytes | None:
        if path not in self._merged:
            ours = self._ours.files.peek(path)
            base, theirs = (self._repository.read(commit, path) for commit in self._commits)
            self._merged[path] = theirs if ours == base else ours
            if ours and theirs and ours not in (base, theirs) and is_mergeable(path):
                versions = (Version(data or b"", path) for data in (base, ours, theirs))
                with suppress(OfrendaError):
                    self._merged[path] = merge_versions(ProjectFile(self._ours, path), *versions).result({})
        return self._merged[path]
