"""What the designer has in hand in one tab: a tool, a brush and the mirrors."""

from PySide6.QtCore import QObject, Signal

from ofrenda.scene.grids import Grid
from ofrenda_editor.viewport.lattice import Cells
from ofrenda_editor.viewport.stage import Brush, Stage, Tool


class Toolbox(QObject):
    changed = Signal()
    said = Signal(str)
    """Why a tool did nothing."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.stage = stage
        self.tools: dict[str, Tool] = {}
        self.tool = "pencil"
        self.brushes = stage.brushes()
        self.brush: Brush | None = next(iter(self.brushes), None)
        self.mirror_columns = False
        self.mirror_rows = False
        stage.brushes_changed.connect(self._restock)

    def use_tool(self, name: str) -> None:
        self.stage.end_takeover()
        self.tool = name
        self.changed.emit()

    def use_brush(self, brush: Brush) -> None:
        self.brush = brush
        self.use_tool(self.tool if self.tools[self.tool].uses_brush and not brush.place else "pencil")

    def set_mirrors(self, columns: bool, rows: bool) -> None:
        self.mirror_columns, self.mirror_rows = columns, rows
        self.changed.emit()

    def mirrored(self, cells: Cells) -> Grid:
        return self.stage.lattice.flat_indices(cells, self.mirror_columns, self.mirror_rows)

    def _restock(self) -> None:
        self.brushes = self.stage.brushes()
        same = (brush for brush in self.brushes if self.brush and brush.value == self.brush.value)
        self.brush = next(same, next(iter(self.brushes), None))
        self.changed.emit()
