"""A heat map, drawn over the level in its viewport."""

from collections.abc import Mapping

from ofrenda.graphics.style import Color, channels
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.scene.grids import Cell
from ofrenda.view.hud import outlined_text
from ofrenda_editor.viewport.level_editor import LevelEditor
from ofrenda_editor.viewport.overlay import LevelOverlay

_RAMP = [channels(color) for color in ("#2b3fb0b9", "#9b2faeb9", "#f0512eb9", "#ffe14db9")]


def _color(warmth: float) -> Color:
    index = min(int(warmth * (len(_RAMP) - 1)), len(_RAMP) - 2)
    share = warmth * (len(_RAMP) - 1) - index
    pairs = zip(_RAMP[index], _RAMP[index + 1], strict=True)
    return "#" + bytes(round(cold + (warm - cold) * share) for cold, warm in pairs).hex()


class HeatMap(LevelOverlay):
    """An overlay that colours each cell of a level by a number."""

    def __init__(self) -> None:
        super().__init__()
        self.values: Mapping[Cell, float] = {}
        self._number_format = ""

    def show(self, level_editor: LevelEditor, values: Mapping[Cell, float], number_format: str) -> None:
        """`number_format` is the format of the figure in each cell."""
        self.attach(level_editor)
        self.values, self._number_format = values, number_format

    def hide(self) -> None:
        super().hide()
        self.values = {}

    def paint(self, canvas: QtCanvas, level_editor: LevelEditor) -> None:
        lattice, highest = level_editor.lattice, max(self.values.values(), default=1)
        inset, is_legible = lattice.size * 0.06, lattice.size * canvas.screen_zoom > 22
        for cell, value in self.values.items():
            if lattice.contains(cell):
                area = from_qrect(lattice.cell_area(cell)).grown(-inset)
                canvas.draw_rect(area, _color(value / highest), radius=3 * inset)
                if is_legible:
                    outlined_text(
                        canvas, area.center, format(value, self._number_format), lattice.size * 0.3, "#ffffff"
                    )
