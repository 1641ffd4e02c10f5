"""The tool that selects a block of cells, and drags it."""

from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QGuiApplication, QPainter, QPainterPath

from ofrenda.i18n import tr
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda.scene.grids import Cell
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.viewport.cell_selection import CellSelection, Lifted
from ofrenda_editor.viewport.level_editor import LevelEditor, Tool
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, outline
from ofrenda_editor.widgets import theme


@dataclass
class _Move:
    moved: Lifted
    copied: Lifted
    area: QRect
    is_copy: bool = False
    refusal: str = ""
    """Why the block cannot be put down where it is."""

    @property
    def lifted(self) -> Lifted:
        return self.copied if self.is_copy else self.moved


class RegionTool(Tool):
    """Selects a block of cells; a double click selects all. A drag inside the block moves it, and with Ctrl copies."""

    uses_ctrl = True

    def __init__(self, level_editor: LevelEditor, selection: CellSelection) -> None:
        self._level_editor = level_editor
        self._selection = selection
        self._grabbed: Cell | None = None
        self._move: _Move | None = None

    def press(self, point: QPointF, *, secondary: bool) -> None:
        selection, lattice = self._selection, self._level_editor.lattice
        cell = lattice.cell_at(point)
        if not secondary and selection.area.contains(*cell):
            self._move = _Move(selection.lift(), selection.lift(leave_copy=True), selection.area)
        else:
            selection.select(QRect())
        self._grabbed = None if secondary else cell
        if lattice.contains(cell):
            self.drag(point)

    def double_click(self, point: QPointF, *, secondary: bool) -> None:
        """The first click has selected its cell. In a larger block it was the start of a second drag."""
        area = self._selection.area
        if not secondary and area.width() == area.height() == 1:
            self._selection.select_all()
        else:
            self.press(point, secondary=secondary)

    def drag(self, point: QPointF) -> None:
        if not self._grabbed:
            return
        selection, lattice = self._selection, self._level_editor.lattice
        cell = lattice.cell_at(point)
        if self._move:
            self._move_to(self._move, selection.area.topLeft() + QPoint(*cell) - QPoint(*self._grabbed))
        else:
            left, top, right, bottom = lattice.bounds_of(self._grabbed, cell)
            selection.select(selection.kit.fitted(QRect(left, top, right - left, bottom - top), selection.layers))

    def _move_to(self, move: _Move, corner: QPoint) -> None:
        selection = self._selection
        area = selection.placed(move.moved.block.size, corner)
        if area == move.area:
            return
        is_copy = bool(QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier)
        if is_copy != move.is_copy:
            selection.end_preview()  # the other draft must not take the preview for the scene
        move.area, move.is_copy, move.refusal = area, is_copy, ""
        try:
            selection.preview(move.lifted, area)
        except Refused as refusal:
            move.refusal = str(refusal)
            selection.end_preview()

    def release(self) -> None:
        move = self._end_gesture()
        if move and move.area != self._selection.area:
            text = tr("Copy cells") if move.is_copy else tr("Move cells")
            self._selection.put_down(move.lifted, move.area.topLeft(), text)

    def cancel(self) -> None:
        if not self._end_gesture():
            self._selection.select(QRect())

    def _end_gesture(self) -> _Move | None:
        move = self._move
        self._move = self._grabbed = None
        self._selection.end_preview()
        return move

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        area = self._move.area if self._move else self._selection.area
        if area.isEmpty():
            return
        refusal = self._move.refusal if self._move else ""
        color = theme.ERROR if refusal else theme.NODE
        shape = QPainterPath()
        shape.setFillRule(Qt.FillRule.WindingFill)
        for part in self._selection.kit.outline(area, self._level_editor.lattice):
            shape.addRect(part)
        outline(painter, shape.simplified(), theme.TEXT, is_dashed=True, fill=theme.translucent(color, 0.2))
        corner = from_qpoint(QPointF(shape.boundingRect().center().x(), shape.boundingRect().top()))
        CaptionPainter(QtCanvas(painter)).add(refusal or self.caption(), color, (corner, ABOVE))

    def caption(self) -> str:
        return self._selection.caption(self._selection.area, self._selection.layers)
