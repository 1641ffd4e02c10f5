"""The editor that a kind of level gets if it brings none, and may build on."""

from functools import partial

from PySide6.QtCore import QObject, QPointF

from ofrenda.game.opening import level_node
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.i18n import tr
from ofrenda.level_kind import drawing_of
from ofrenda.rules.grid_level import GridLevelNode, TokenGrid
from ofrenda.scene.grids import format_cell
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.viewport.items import PaintedItem
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.level_editor import Brush, LevelEditor
from ofrenda_editor.viewport.token_kit import TokenKit


class GridEditor(LevelEditor):
    """Shows a level as its kind draws it. A `GridLevelNode` also gets a brush for each of its tokens."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document, parent)
        self.root = level_node(document.scene)
        self._grid: TokenGrid | None = type(self.root).grid if isinstance(self.root, GridLevelNode) else None
        self.cell_kit = TokenKit(surface) if self._grid and (surface := self.surface()) else None
        self._item = PaintedItem(self._paint)
        self.canvas.addItem(self._item)
        document.edited.connect(self._refresh)
        document.project_changed.connect(self._refresh)
        document.project_changed.connect(self.brushes_changed)
        self._refresh()

    def paint_overlay(self, canvas: Canvas) -> None:
        """Draw the editor's own marks over the level."""

    @property
    def lattice(self) -> Lattice:
        return Lattice(self.root.extent, self._cell_size)

    def brushes(self) -> list[Brush]:
        cell_types = self._grid.cell_types if self._grid else {}
        return [
            Brush(token, tr("Cells"), tr(label), partial(self.art.image, picture))
            for token, (label, picture) in cell_types.items()
        ]

    def surface(self) -> Surface | None:
        return Surface(self.root, self._grid.name, self._grid.blank) if self._grid else None

    def hover(self, point: QPointF | None) -> str:
        surface, lattice = self.surface(), self.lattice
        if point is None or not (self._grid and surface and lattice.contains(cell := lattice.cell_at(point))):
            return ""
        return f"{format_cell(cell)}   {tr(self._grid.cell_types[surface.value_at(cell)].label)}"

    def _refresh(self) -> None:
        self._drawing = drawing_of(self.root, self.document.project)
        self._cell_size = self._drawing.bounds.width / self.root.extent[0]
        self._item.set_bounds(self.bounds)
        self._item.update()
        self.status_changed.emit()

    def _paint(self, canvas: Canvas, visible: Rect) -> None:
        with canvas.saved():
            self._drawing.paint(canvas, visible)
        self.paint_overlay(canvas)
