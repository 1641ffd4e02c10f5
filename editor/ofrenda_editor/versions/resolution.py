"""A file whose merge has conflicts, while the designer resolves them."""

from collections.abc import Iterable

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder, Overlay, write_atomically, writing
from ofrenda_editor.versions.conflicts import UNDECIDED, Conflict, Side
from ofrenda_editor.versions.git import BASE_STAGE, OURS_STAGE, THEIRS_STAGE, FilesThen, GuardedRepository, Repository
from ofrenda_editor.versions.markers import has_markers, sides_of
from ofrenda_editor.versions.merging import merge_versions
from ofrenda_editor.versions.reading import ProjectFile, is_mergeable


def unmerged_paths(folder: Folder) -> list[str]:
    """The project's files that git holds to be in conflict."""
    return list(filter(is_mergeable, GuardedRepository(folder.root).unmerged()))


def marked_paths(folder: Folder, paths: Iterable[str]) -> list[str]:
    """Those of `paths` that have markers, as after a conflict that was committed as it stood."""
    return [path for path in paths if is_mergeable(path) and has_markers(folder.peek(path) or b"")]


class Resolution:
    """One file's merge, and the designer's picks so far.

    The three versions come from git's index. Where that has none, the two sides come from the file's markers.
    """

    def __init__(self, folder: Folder, lone_scene: str | None, path: str) -> None:
        self.path = path
        self._folder, self._repository = folder, Repository(folder.root)
        self._on_disk = folder.peek(path)
        unmerged = unmerged_paths(folder)
        self.is_in_index = path in unmerged
        # Files with markers in them do not open, so ours stands in for each.
        others = {other: self._repository.staged(OURS_STAGE, other) for other in unmerged}
        file = ProjectFile(Project(Overlay(folder, others), lone_scene), path)
        if self.is_in_index:
            stages = (self._repository.staged(stage, path) for stage in (BASE_STAGE, OURS_STAGE, THEIRS_STAGE))
            base, ours, theirs = (file.version(data, folder=folder) for data in stages)
            self.merge = merge_versions(file, base, ours, theirs)
        else:
            self.merge = merge_versions(file, None, *map(file.version, sides_of(self._on_disk or b"")))
        self.picks: dict[Conflict, Grid] = {conflict: conflict.all_from(UNDECIDED) for conflict in self.merge.conflicts}

    def origin(self, side: Side) -> str:
        """Who last changed that side, and why. In a rebase, ours is the colleague's."""
        files = self.merge.sides[side].files
        return files.describe() if isinstance(files, FilesThen) else ""

    def undecided(self, conflict: Conflict) -> int:
        return int((self.picks[conflict] == UNDECIDED).sum())

    @property
    def is_complete(self) -> bool:
        return not any(map(self.undecided, self.picks))

    @property
    def replaces_other_work(self) -> bool:
        """Whether the file has been resolved by hand, or has changed since it was opened here."""
        now = self._folder.peek(self.path)
        is_as_git_left_it = not now or has_markers(now) or now in (side.data for side in self.merge.sides.values())
        return now != self._on_disk or not is_as_git_left_it

    def result(self) -> bytes:
        return self.merge.result(self.picks)

    def errors(self, result: bytes) -> list[Diagnostic]:
        """Those that neither side had. Raises `OfrendaError` if the result cannot be read."""
        return [problem for problem in self.merge.new_problems(result) if problem.is_error]

    def save(self) -> None:
        """Write the result, and tell git. Raises `OfrendaError`."""
        if not self.is_complete:
            raise OfrendaError.at(self.path, tr("Some conflicts are not decided yet."))
        file = self._folder.root / self.path
        if result := self.result():
            self.merge.new_problems(result)
            write_atomically(file, result)
        else:
            with writing(file):
                file.unlink(missing_ok=True)
        self._on_disk = result or None
        if self.is_in_index:
            self._repository.mark_resolved(self.path)
