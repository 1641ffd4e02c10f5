"""Finding the scenes that one branch painted while another changed the width of their sheet."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.tilesets import Tileset, read_tileset, tileset_paths
from ofrenda.scene.project import Project
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.text import with_line_ends_of
from ofrenda.scene.toml_reader import TomlFile
from ofrenda_editor.kinds.world.tileset.renumbering import Renumbering, is_recut
from ofrenda_editor.versions.comments import with_comments
from ofrenda_editor.versions.git import Repository
from ofrenda_editor.versions.outdated import OutdatedScene


def outdated_tiles(project: Project, repository: Repository) -> Iterator[OutdatedScene]:
    history = _SheetHistory(project, repository)
    if not (names := [posixpath.basename(path).encode() for path in history.resizes]):
        return
    scenes = {path: project.files.peek(path) or b"" for path in project.scene_paths()}
    users = [path for path, data in scenes.items() if any(name in data for name in names)]
    for path, commits in repository.commits_that_wrote(users).items():
        with suppress(OfrendaError):  # the checks report a scene that cannot be read
            if (missed := history.missed_by(path, commits)) and (scene := _renumbered(project, path, missed)):
                yield scene


class _SheetHistory:
    """The commits that gave each sheet the columns that it has now."""

    def __init__(self, project: Project, repository: Repository) -> None:
        self._project, self._repository = project, repository
        self._tileset = cache(partial(_tileset_at, project, repository))
        self.resizes = repository.commits_that_edited(tileset_paths(project), "^size")

    def missed_by(self, scene: str, commits: list[str]) -> dict[str, Renumbering]:
        """By tileset. A resize that had the scene as it is now has renumbered it, or has left it so on purpose."""
        missed = {}
        for path, resizes in self.resizes.items():
            then = next(filter(None, (self._since(commit, path) for commit in commits)), None)
            to_now = (commit for commit in resizes if self._tileset(commit, path) and not self._since(commit, path))
            if then and any(self._repository.read(each, scene) != self._project.files.peek(scene) for each in to_now):
                missed[path] = then
        return missed

    def _since(self, commit: str, path: str) -> Renumbering | None:
        old, new = self._tileset(commit, path), self._tileset("", path)
        if old and new and old.size[0] != new.size[0] and not is_recut([old, new]):
            return Renumbering(old.size, new.size)
        return None


def _tileset_at(project: Project, repository: Repository, commit: str, path: str) -> Tileset | None:
    """With no commit, as it is now."""
    with suppress(OfrendaError):
        if data := repository.read(commit, path) if commit else project.files.peek(path):
            return read_tileset(TomlFile(data, path))[0]
    return None


def _renumbered(project: Project, path: str, missed: dict[str, Renumbering]) -> OutdatedScene | None:
    """None if its tiles have the same numbers at either width."""
    scene, old = project.load_scene(path), project.files.read(path)
    before = write_scene(scene)
    for tileset, renumbering in missed.items():
        renumbering.recode_scene(scene, tileset)
    if (after := write_scene(scene)) == before:
        return None
    cause = tr(
        "It was painted while another branch changed the width of {files}, so it shows the wrong tiles.",
        files=", ".join(missed),
    )
    source = TomlFile(old, path)
    return OutdatedScene(path, cause, with_line_ends_of(old, with_comments(after, source, [source, source])))
