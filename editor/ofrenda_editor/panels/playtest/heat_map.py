"""A heat map, drawn over the level in its viewport."""

from collections.abc import Mapping

from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.style import Color, channels
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.scene.grids import Cell
from ofrenda.view.hud import outlined_text
from ofrenda_editor.viewport.items import PaintedItem
from ofrenda_editor.viewport.level_editor import LevelEditor

_RAMP = [channels(color) for color in ("#2b3fb0b9", "#9b2faeb9", "#f0512eb9", "#ffe14db9")]


def _color(warmth: float) -> Color:
    index = min(int(warmth * (len(_RAMP) - 1)), len(_RAMP) - 2)
    share = warmth * (len(_RAMP) - 1) - index
    pairs = zip(_RAMP[index], _RAMP[index + 1], strict=True)
    return "#" + bytes(round(cold + (warm - cold) * share) for cold, warm in pairs).hex()


class HeatMap:
    """An overlay that colours each cell of a level by a number."""

    def __init__(self) -> None:
        self.values: Mapping[Cell, float] = {}
        self._number_format = ""
        self._level_editor: LevelEditor | None = None
        self._item = PaintedItem(self._paint, z=5)

    def show(self, level_editor: LevelEditor, values: Mapping[Cell, float], number_format: str) -> None:
        """`number_format` is the format of the figure in each cell."""
        if level_editor is not self._level_editor:
            self.hide()
            self._level_editor = level_editor
            level_editor.canvas.addItem(self._item)
        self.values, self._number_format = values, number_format
        self._item.set_bounds(level_editor.bounds)
        self._item.update()

    def hide(self) -> None:
        if self._level_editor:
            self._level_editor.canvas.removeItem(self._item)
        self._level_editor, self.values = None, {}

    def _paint(self, canvas: QtCanvas, visible: Rect) -> None:
        if not self._level_editor or self._level_editor.takeover:
            return
        lattice, highest = self._level_editor.lattice, max(self.values.values(), default=1)
        inset, is_legible = lattice.size * 0.06, lattice.size * canvas.screen_zoom > 22
        for cell, value in self.values.items():
            if lattice.contains(cell):
                area = from_qrect(lattice.cell_area(cell)).grown(-inset)
                canvas.draw_rect(area, _color(value / highest), radius=3 * inset)
                if is_legible:
                    outlined_text(
                        canvas, area.center, format(value, self._number_format), lattice.size * 0.3, "#ffffff"
                    )
