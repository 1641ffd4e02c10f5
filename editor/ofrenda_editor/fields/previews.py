"""What the Data panel shows beside a row's properties."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from ofrenda.scene.project import Project
from ofrenda.scene.tables import Table


class RowPreview(QWidget):
    def show_row(self, row: Any, project: Project) -> None:
        """Called when a row is chosen, and after each edit to it."""
        raise NotImplementedError


P = TypeVar("P", bound=type[RowPreview])
ROW_PREVIEWS: dict[str, type[RowPreview]] = {}


def row_preview(table: Table[Any]) -> Callable[[P], P]:
    def register(preview: P) -> P:
        ROW_PREVIEWS[table.name] = preview
        return preview

    return register
