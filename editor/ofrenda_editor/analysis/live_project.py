"""A project that lasts while its files change, and forgets only what a change touches."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from ofrenda.scene.project import Project
from ofrenda.scene.scene import Scene
from ofrenda.scene.storage import Folder
from ofrenda_editor.analysis.dependencies import DependencyCache

T = TypeVar("T")

Stamp = tuple[int, int, int]
"""A file's time of change, size and inode. It is a plain tuple because thousands are made and pickled at a time."""
Stamps = Mapping[str, Stamp | None]
"""For each file of a project, in the order of their paths. None for one that cannot be examined."""

_LISTING = "listing"


def stamp_of(root: Path, path: str) -> Stamp | None:
    try:
        status = os.stat(f"{root}/{path}")  # noqa: PTH116 - a Path would take three times as long
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _contents(path: str) -> Hashable:
    return "contents", path


def _existence(path: str) -> Hashable:
    return "existence", path


class OpenScenes(Protocol):
    """The scenes that are open in the editor, which take the place of their files."""

    def open_scene(self, path: str) -> Scene | None: ...

    def unsaved_bytes(self, path: str) -> bytes | None:
        """None if the file says the same."""


class ProjectChange(NamedTuple):
    """What has changed in a project."""

    paths: Set[str]
    """The files that are new, changed or gone."""
    is_listing_changed: bool
    """Whether any came or went."""
    stale: Set[Hashable]
    """The keys, in the project's cache, of all that depended on them."""


class _TrackedFolder(Folder):
    """A folder with its unsaved edits, which tells a cache what is read."""

    def __init__(self, root: Path, stamps: Stamps, scenes: OpenScenes, cache: DependencyCache) -> None:
        super().__init__(root)
        self.stamps = stamps
        self.unlisted: dict[str, Stamp | None] = {}
        """Files that were asked for and are not in `stamps`: missing or hidden ones, and a lone scene's neighbours."""
        self.misread: set[str] = set()
        """Files that did not match their stamps when they were read. They may match again by now."""
        self._scenes = scenes
        self._cache = cache

    def read(self, path: str) -> bytes:
        self._cache.note(_contents(path))
        if (unsaved := self._scenes.unsaved_bytes(path)) is not None:
            return unsaved
        try:
            return super().read(path)
        finally:
            self._compare(path)

    def exists(self, path: str) -> bool:
        self._cache.note(_existence(path))
        self._compare(path)
        return super().exists(path)

    def paths(self) -> list[str]:
        self._cache.note(_LISTING)
        return list(self.stamps)

    def _compare(self, path: str) -> None:
        now = stamp_of(self.root, path)
        if now != (self.stamps[path] if path in self.stamps else self.unlisted.setdefault(path, now)):
            self.misread.add(path)


class LiveProject(Project):
    """A project as it stands in the editor, with unsaved edits. It must be told of each change."""

    files: _TrackedFolder

    def __init__(self, root: Path, lone_scene: str | None, stamps: Stamps, scenes: OpenScenes) -> None:
        self.cache = DependencyCache()
        super().__init__(_TrackedFolder(root, stamps, scenes, self.cache), lone_scene)
        self._scenes = scenes

    @property
    def stamps(self) -> Stamps:
        return self.files.stamps

    @property
    def is_consistent(self) -> bool:
        """Whether every file that was read since the last `update` was as the stamps say."""
        return not self.files.misread

    def remember(self, key: Hashable, make: Callable[[], T], *, stable: bool = False) -> T:
        return self.cache.get(key, make, stable=stable)

    def open_scene(self, path: str) -> Scene | None:
        self.cache.note(_contents(path))
        return self._scenes.open_scene(path)

    def update(self, stamps: Stamps) -> ProjectChange:
        """Follow the files on disk."""
        files, old = self.files, self.files.stamps
        came_or_went = old.keys() ^ stamps.keys()
        uncertain = came_or_went | files.misread
        uncertain |= {path for path, stamp in files.unlisted.items() if stamp_of(files.root, path) != stamp}
        rewritten = {path for path, stamp in stamps.items() if old.get(path) != stamp}
        uncertain |= {path for path in rewritten if not (old.get(path) and stamps[path])}
        files.stamps, files.misread = stamps, set()
        for path in uncertain:
            files.unlisted.pop(path, None)
        paths = uncertain | rewritten
        keys = [*map(_contents, paths), *map(_existence, uncertain)]
        if came_or_went:
            keys.append(_LISTING)
        return ProjectChange(paths, bool(came_or_went), self.cache.invalidate(keys))

    def scenes_edited(self, paths: Iterable[str]) -> ProjectChange:
        """Follow scenes that have been edited, opened or closed."""
        edited = set(paths)
        return ProjectChange(edited, False, self.cache.invalidate(map(_contents, edited)))
