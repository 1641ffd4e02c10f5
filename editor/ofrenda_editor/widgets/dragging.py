"""Files of the project, while they are dragged from FileSystem."""

from collections.abc import Iterable

from PySide6.QtCore import QMimeData

PATHS_MIME = "application/x-ofrenda-paths"


def paths_mime_data(paths: Iterable[str]) -> QMimeData:
    data = QMimeData()
    data.setData(PATHS_MIME, "\0".join(paths).encode("utf-8", "surrogateescape"))
    return data


def dragged_paths(data: QMimeData) -> list[str]:
    return list(filter(None, bytes(data.data(PATHS_MIME).data()).decode("utf-8", "surrogateescape").split("\0")))
