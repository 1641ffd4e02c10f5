"""Writing a bubble field as spreadsheets."""

from pathlib import Path

from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.tokens import to_rows
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.scene_tables import write_tables
from ofrenda_editor.exchange_formats import Rasterise


def write_csv(field: BubbleField, project: Project, file: Path, rasterise: Rasterise) -> dict[str, bytes]:
    """Odd rows are one shorter, and so end in a blank cell."""
    rows = ([*row, ""] if index % 2 else row for index, row in enumerate(to_rows(field.grid)))
    return write_tables(field, file, rows, {})
