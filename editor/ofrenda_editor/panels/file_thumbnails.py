"""The icon of each kind of file, and thumbnails of scenes, tilesets and pictures."""

import base64
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPixmap, QRegion

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.graphics.geometry import Rect
from ofrenda.platforms.qt.graphics import to_png, to_qpixmap
from ofrenda.scene.fonts import FONT_SUFFIXES
from ofrenda.scene.images import IMAGE_SUFFIXES, image_size
from ofrenda.scene.node import Group
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.theme.pictures import project_image
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.thumbnails import thumbnail_of_file

_ICONS = {
    SCENE_SUFFIX: "movie-open-outline",
    ".replay.toml": "motion-play-outline",
    ".sprite.toml": "animation-outline",
    ".tileset.toml": "view-grid-outline",
    ".autotile.toml": "auto-fix",
    ARCHIVE_SUFFIX: "package-variant-closed",
    PROJECT_FILE: "cog-outline",
    ".toml": "table",
    **dict.fromkeys(FONT_SUFFIXES, "format-font"),
    **dict.fromkeys(IMAGE_SUFFIXES, "image-outline"),
    **dict.fromkeys((".wav", ".ogg", ".mp3", ".flac"), "music-note"),
}
_SIDE = 160
_LARGEST_SCENE, _LARGEST_PICTURE = 100_000, 2048
"""In bytes and in pixels: a larger one would hold up the window."""


def file_icon(path: str) -> QIcon:
    return theme.icon(
        next((icon for end, icon in _ICONS.items() if path.lower().endswith(end)), "file-outline"), theme.MUTED
    )


def _trimmed(picture: QPixmap) -> QPixmap:
    """A prefab fills only a part of its preview, and one of spawns and triggers shows nothing at all."""
    drawn = QRegion(picture.mask()).boundingRect()
    if drawn.isEmpty():
        return theme.icon(Group.icon, theme.INHERITED).pixmap(_SIDE // 2)
    return picture.copy(drawn).scaled(
        picture.size() / 2, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )


class FileThumbnails:
    """Draws and caches the thumbnails of a project's files."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._cache: dict[str, tuple[object, QPixmap | None]] = {}

    def ready(self, path: str) -> QIcon | None:
        """The last one that was made, even of an older version of the file."""
        picture = self._cache.get(path, (None, None))[1]
        return QIcon(picture) if picture else None

    def make(self, path: str) -> QIcon | None:
        stamp = self._workspace.stamp(path)
        if stamp and self._cache.get(path, (None,))[0] != stamp:
            self._cache[path] = (stamp, None)
            with suppress(OfrendaError):  # Problems reports it
                self._cache[path] = (stamp, self._draw(path, self._workspace.size(path)))
        return self.ready(path)

    def markup(self, path: str) -> str:
        """For a tooltip."""
        picture = self._cache.get(path, (None, None))[1]
        return f'<br><img src="data:image/png;base64,{base64.b64encode(to_png(picture)).decode()}">' if picture else ""

    def _draw(self, path: str, size: int) -> QPixmap | None:
        if path.lower().endswith(SCENE_SUFFIX):
            project = self._workspace.project
            picture = thumbnail_of_file(project, path, _SIDE) if size <= _LARGEST_SCENE else None
            return _trimmed(picture) if picture and project.is_prefab(path) else picture
        uncached_project = Project(self._workspace.folder)  # so that the whole picture is not kept
        if not path.lower().endswith(IMAGE_SUFFIXES) or max(image_size(path, uncached_project)) > _LARGEST_PICTURE:
            return None
        image = project_image(path, uncached_project)
        width, height = Rect(0, 0, _SIDE, _SIDE).fit(image.size).size.rounded()
        return to_qpixmap(image.scaled(max(1, width), max(1, height), smooth=image.width > _SIDE))
