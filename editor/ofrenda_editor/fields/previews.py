"""What the Data panel shows beside a row's properties."""

from typing import Any

from PySide6.QtWidgets import QWidget

from ofrenda.scene.project import Project
from ofrenda_editor.fields.form import RecordForm


class RowPreview(QWidget):
    """The base of the widgets that illustrate a row in the Data panel."""

    def use_form(self, form: RecordForm) -> None:
        """Called before `show_row`, for a preview that also edits the row."""

    def show_row(self, row: Any, project: Project) -> None:
        """Called when a row is chosen, and after each edit to it."""
        raise NotImplementedError
