"""The icon of a row of a data table, in lists and pickers."""

from typing import Any

from PySide6.QtGui import QIcon

from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.project import Project
from ofrenda.scene.tables import Row, Table
from ofrenda.theme.art import Art
from ofrenda.theme.table import IllustratedRow
from ofrenda_editor.editor_kind import ROW_PICTURES
from ofrenda_editor.widgets import theme

_SIDE = 48


def row_icon(table: Table[Any], row: Row, project: Project) -> QIcon:
    """Empty for a row that has no picture."""
    if table.name in ROW_PICTURES:
        return QIcon(to_qpixmap(ROW_PICTURES[table.name](row.id, project, _SIDE)))
    picture = row.picture(project) if isinstance(row, IllustratedRow) else getattr(row, "look", "")
    return theme.art_icon(Art.of(project), picture or f"{table.name}/{row.id}")
