"""Drawing a recording's copy with the art of today's project, since the copy holds only each picture's size."""

from contextlib import suppress

from ofrenda.diagnostics import OfrendaError
from ofrenda.replay.project_copy import ProjectCopy
from ofrenda.scene.fonts import FONT_SUFFIXES
from ofrenda.scene.images import IMAGE_SUFFIXES, image_size
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Files
from ofrenda.theme.table import THEME


class CopyWithArt(Files):
    """A recording's copy, with today's pictures and fonts in place of its placeholders.

    Play may depend on a picture's size, so one that has been resized stays a placeholder. A recording that was made
    with no window never read the theme, so it borrows that too.
    """

    def __init__(self, copy: ProjectCopy, today: Project) -> None:
        self._copy = copy
        self._today = today

    def read(self, path: str) -> bytes:
        return self._borrowed(path) or self._copy.read(path)

    def exists(self, path: str) -> bool:
        return self._copy.exists(path) or self._borrowed(path) is not None

    def paths(self) -> list[str]:
        return self._copy.paths()

    def label(self, path: str) -> str:
        return self._copy.label(path)

    def _borrowed(self, path: str) -> bytes | None:
        today = self._today
        if path in self._copy.texts:
            return None
        if path == THEME.path and not today.table_errors(THEME):
            return today.files.peek(path)
        if path.lower().endswith(FONT_SUFFIXES):
            return today.files.peek(path)
        with suppress(OfrendaError):
            if path.lower().endswith(IMAGE_SUFFIXES):
                size = image_size(path, today)
                return today.files.read(path) if self._copy.sizes.get(path, size) == size else None
        return None
