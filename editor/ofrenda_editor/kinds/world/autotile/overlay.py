"""What the viewport draws over the auto layer that is being painted."""

from collections.abc import Callable

import numpy as np

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image, Pixels
from ofrenda.graphics.chunks import CellWindow, ChunkedGrid, mosaic
from ofrenda.graphics.geometry import Rect
from ofrenda.kinds.world.autotile.matching import values_of
from ofrenda.kinds.world.autotile.patterns import MAX_VALUE
from ofrenda.kinds.world.autotile.rule_sets import RuleSet
from ofrenda.kinds.world.autotile.rules import TileRule
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.scene.project import Project
from ofrenda.theme.palette import PINK
from ofrenda_editor.widgets import theme

_MATCHED = MAX_VALUE + 1
_OPACITY = 0.85
_SMALLEST_FRAME = 12


def value_pixels(rule_set: RuleSet) -> Callable[[int, int], Pixels]:
    """Gives the flat square of a value, for `mosaic`."""
    colors = {0: None} | {value.number: value.color for value in rule_set.palette}
    return lambda number, side: new_image(side, side, colors.get(number, theme.ERROR)).pixels()


def _frame(side: int) -> Pixels:
    """Bright between dark lines, to be seen on any tile. A cell that is too small for that is filled."""
    if side < _SMALLEST_FRAME:
        return new_image(side, side, PINK).pixels()
    pixels, width = new_image(side, side, theme.FIELD).pixels(), max(side // 10, 2)
    for inset, color in ((1, PINK), (1 + width, theme.FIELD), (2 + width, None)):
        pixels[inset:-inset, inset:-inset] = new_image(1, 1, color).pixels()
    return pixels


class ValueOverlay:
    """Colours the painted cells that no rule matches, or all of them; and frames those that `framed` rules match."""

    def __init__(self, layer: AutoLayer, project: Project, framed: list[TileRule], *, shows_all: bool) -> None:
        self._layer, self.dresser, self._shows_all = layer, layer.dresser(project), shows_all
        self._framed = set(map(id, framed))
        self._colors = value_pixels(layer.rule_set(project).rule_set)
        self._chunks = ChunkedGrid(layer.extent, layer.world.tile_size, self._draw)

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        x, y = self._layer.drawn_at
        with canvas.saved():
            canvas.translate(x, y)
            canvas.set_opacity(_OPACITY)
            self._chunks.paint(canvas, visible.translated((-x, -y)))

    def repaint_cells(self, cells: CellWindow) -> None:
        self._chunks.invalidate(cells.grown(self.dresser.reach))

    def _draw(self, window: CellWindow, side: int) -> Image | None:
        layer = self._layer
        marks = values_of(window.cut(layer.cells))
        if layer.painted is not layer and not self._shows_all:
            marks[:] = 0  # they are the other layer's to dress
        for rule, _, columns, rows in self.dresser.matches(layer.cells, window):
            cells = rows - window.top, columns - window.left
            if id(rule) in self._framed:
                marks[cells] = _MATCHED
            elif not self._shows_all:
                marks[cells] = np.where(marks[cells] == _MATCHED, _MATCHED, 0)
        return mosaic(marks, side, lambda mark, n: _frame(n) if mark == _MATCHED else self._colors(mark, n))
