"""Noticing that a project's files have changed on disk."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from ofrenda.audio.files import SOUND_SUFFIXES
from ofrenda.scene.fonts import FONT_SUFFIXES
from ofrenda.scene.images import IMAGE_SUFFIXES
from ofrenda.scene.storage import Folder
from ofrenda_editor.analysis.live_project import Stamp, Stamps, stamp_of

_SETTLE_MS = 200
_WRITTEN_IN_PLACE = (".toml", *IMAGE_SUFFIXES, *SOUND_SUFFIXES, *FONT_SUFFIXES)
"""Other programs may write over these, which a watch on their folder does not notice."""


class _Listing(Folder):
    """A folder that is walked once, for both its files and its folders."""

    @cached_property
    def _walked(self) -> list[tuple[str, list[str]]]:
        return list(super()._walk())

    def _walk(self) -> Iterator[tuple[str, list[str]]]:
        return iter(self._walked)


class FileWatcher(QObject):
    """Lists and watches the files of a project, or one lone scene.

    The system's watch follows a file or a folder, not its name. So a name is watched anew whenever it has come to mean
    something else, and the folders above the project are watched in case the project itself is replaced.
    """

    changed = Signal()
    """Something may have changed, and has been still for a moment since."""

    def __init__(self, folder: Folder, lone_scene: str | None, parent: QObject) -> None:
        super().__init__(parent)
        self.folders: list[str] = []
        """As of the last scan."""
        self._folder = folder
        self._lone_scene = lone_scene
        self._inodes: dict[str, int | None] = {}
        """Of what is watched, by its path in the project. None if the watch may have lapsed."""
        self._paths: dict[str, str] = {}
        """The path in the project of each name that Qt watches."""
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.changed)
        self._inside, self._above = QFileSystemWatcher(self), QFileSystemWatcher(self)
        self._inside.directoryChanged.connect(self._on_change)
        self._inside.fileChanged.connect(self._on_change)
        self._above.directoryChanged.connect(self._on_change_above)
        self._watch_above()

    def scan(self) -> Stamps:
        """The files as they are now. From here on, a change to any of them is noticed."""
        root = self._folder.root
        listing = _Listing(root)
        self.folders, paths = ([], [self._lone_scene]) if self._lone_scene else (listing.folders(), listing.paths())
        stamps = {path: stamp_of(root, path) for path in paths}
        wanted = {folder: stamp_of(root, folder) for folder in ("", *self.folders)}
        wanted |= {path: stamp for path, stamp in stamps.items() if path.lower().endswith(_WRITTEN_IN_PLACE)}
        self._watch({path: stamp for path, stamp in wanted.items() if stamp})
        return stamps

    def release(self, paths: Iterable[str]) -> None:
        """Stop watching these, and all that is in them, until the next scan. Windows cannot move a watched folder."""
        folders = tuple(f"{path}/" for path in paths)
        self._unwatch([path for path in self._inodes if f"{path}/".startswith(folders)])
        self._settle.start()

    def _watch(self, wanted: dict[str, Stamp]) -> None:
        root = self._folder.root
        inodes: dict[str, int | None] = {path: stamp[2] for path, stamp in wanted.items()}
        self._unwatch([path for path, inode in self._inodes.items() if inode is None or inodes.get(path) != inode])
        new = {str(root / path): path for path in inodes.keys() - self._inodes.keys()}
        self._inodes = inodes
        self._paths |= new
        if new:
            self._inside.addPaths(sorted(new))
        if any(stamp_of(root, path) != wanted[path] for path in new.values()):  # between the scan and the watch
            self._settle.start()

    def _unwatch(self, paths: Iterable[str]) -> None:
        for path in paths:
            name = str(self._folder.root / path)
            self._inside.removePath(name)
            del self._inodes[path], self._paths[name]

    def _on_change(self, name: str) -> None:
        # Qt drops the watch on what is deleted, and whatever takes its place may be given the same inode.
        if name in self._paths:
            self._inodes[self._paths[name]] = None
        self._settle.start()

    def _on_change_above(self) -> None:
        stamp = stamp_of(self._folder.root, "")
        if not stamp or stamp[2] != self._inodes.get(""):
            self._watch_above()
            self._settle.start()

    def _watch_above(self) -> None:
        if watched := self._above.directories():
            self._above.removePaths(watched)
        if parents := [str(parent) for parent in filter(Path.is_dir, self._folder.root.parents)]:
            self._above.addPaths(parents)
