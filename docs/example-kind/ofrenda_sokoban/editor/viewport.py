"""A warehouse in the viewport."""

from ofrenda.plugins import Canvas
from ofrenda_editor.plugins.gui import GridEditor
from ofrenda_sokoban.nodes import Sokoban
from ofrenda_sokoban.view import cell_area


class SokobanEditor(GridEditor):
    """Tints the corners where a crate would be stuck, and counts crates and targets."""

    root: Sokoban

    def paint_overlay(self, canvas: Canvas) -> None:
        for cell in self.root.dead_corners():
            canvas.draw_rect(cell_area(cell), "#ff404055")

    def summary(self) -> str:
        return f"Crates: {len(self.root.crates)} · Targets: {len(self.root.targets)}"
