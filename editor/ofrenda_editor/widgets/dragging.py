"""Files while they are dragged: the project’s from FileSystem, and any from another program."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QMimeData

PATHS_MIME = "application/x-ofrenda-paths"


def paths_mime_data(paths: Iterable[str]) -> QMimeData:
    data = QMimeData()
    data.setData(PATHS_MIME, "\0".join(paths).encode("utf-8", "surrogateescape"))
    return data


def dragged_paths(data: QMimeData) -> list[str]:
    return list(filter(None, bytes(data.data(PATHS_MIME).data()).decode("utf-8", "surrogateescape").split("\0")))


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
