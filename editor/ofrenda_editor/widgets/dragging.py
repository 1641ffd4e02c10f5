"""Files while they are dragged: the project’s from FileSystem, and any from another program."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QToolTip, QWidget

from ofrenda.i18n import tr

PATHS_MIME = "application/x-ofrenda-paths"


def paths_mime_data(paths: Iterable[str]) -> QMimeData:
    data = QMimeData()
    data.setData(PATHS_MIME, "\0".join(paths).encode("utf-8", "surrogateescape"))
    return data


def dragged_paths(data: QMimeData) -> list[str]:
    return list(filter(None, bytes(data.data(PATHS_MIME).data()).decode("utf-8", "surrogateescape").split("\0")))


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def accept_files(widget: QWidget, event: QDropEvent, is_fitting: bool, suffixes: Iterable[str]) -> None:
    """Accept a drag over `widget`, or say which files it takes."""
    event.setAccepted(is_fitting)
    if not is_fitting:
        advice = tr("It takes only these types of file from FileSystem: {types}", types=", ".join(suffixes))
        QToolTip.showText(widget.mapToGlobal(widget.rect().bottomLeft()), advice, widget)
