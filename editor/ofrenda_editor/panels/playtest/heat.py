"""A heat map, drawn over the level in its viewport."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ofrenda.scene.grids import Cell
from ofrenda.view.drawing import PaintedItem, outlined_text
from ofrenda_editor.viewport.stage import Stage

_RAMP = [QColor(color) for color in ("#2b3fb0", "#9b2fae", "#f0512e", "#ffe14d")]


def _color(warmth: float) -> QColor:
    index = min(int(warmth * (len(_RAMP) - 1)), len(_RAMP) - 2)
    share = warmth * (len(_RAMP) - 1) - index
    cold, warm = _RAMP[index], _RAMP[index + 1]
    pairs = ((cold.red(), warm.red()), (cold.green(), warm.green()), (cold.blue(), warm.blue()))
    red, green, blue = (round(low + (high - low) * share) for low, high in pairs)
    return QColor(red, green, blue, 185)


class HeatMap:
    def __init__(self) -> None:
        self.values: Mapping[Cell, float] = {}
        self._spelling = ""
        self._stage: Stage | None = None
        self._item = PaintedItem(self._paint, z=5)

    def show(self, stage: Stage, values: Mapping[Cell, float], spelling: str) -> None:
        """`spelling` is the format of the figure in each cell."""
        if stage is not self._stage:
            self.hide()
            self._stage = stage
            stage.canvas.addItem(self._item)
        self.values, self._spelling = values, spelling
        self._item.set_bounds(stage.bounds)
        self._item.update()

    def hide(self) -> None:
        if self._stage:
            self._stage.canvas.removeItem(self._item)
        self._stage, self.values = None, {}

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        if not self._stage or self._stage.takeover:
            return
        lattice, most = self._stage.lattice, max(self.values.values(), default=1)
        inset, is_legible = lattice.size * 0.06, lattice.size * painter.worldTransform().m11() > 22
        for cell, value in self.values.items():
            if lattice.contains(cell):
                area = lattice.cell_area(cell).adjusted(inset, inset, -inset, -inset)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(_color(value / most))
                painter.drawRoundedRect(area, 3 * inset, 3 * inset)
                if is_legible:
                    outlined_text(painter, area.center(), format(value, self._spelling), lattice.size * 0.3, "white")
