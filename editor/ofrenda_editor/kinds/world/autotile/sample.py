"""A small map that shows what a rule set does with every usual shape of wall."""

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ofrenda.graphics.geometry import Rect
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.view.layers import SceneryView, scenery_views
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.scene.project import Project
from ofrenda.scene.scene import Scene
from ofrenda_editor.widgets import theme

_SHAPES = """
.............
.########..#.
.########..#.
.########..#.
.###..###....
.###..###..#.
.########....
.#####.......
.#####..####.
.............
"""
_CELLS = np.array([[mark == "#" for mark in row] for row in _SHAPES.split()], np.uint32)
_TILE = 32


class Sample(QWidget):
    """Draws the sample map, painted with one value."""

    def __init__(self) -> None:
        super().__init__()
        self._view: SceneryView | None = None
        self.setMinimumSize(QSize(*_CELLS.shape[::-1]) * 8)

    def sizeHint(self) -> QSize:
        return QSize(*_CELLS.shape[::-1]) * _TILE

    def show_rules(self, project: Project, path: str, value: int, groups: tuple[str, ...] = ()) -> None:
        """`path` is that of a rule set in `project`."""
        self._world = world = World(size=_CELLS.shape[::-1], tile_size=_TILE)
        self._layer = world.add(AutoLayer("sample", rules=path, groups=groups, tiles=_CELLS * np.uint32(value)))
        Scene(world, "sample")
        self._project, self._view = project, None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._view:
            self._view = scenery_views(self._world, self._project)[self._layer]
        rows, columns = _CELLS.shape
        side = min(self.width() // columns, self.height() // rows)
        with QPainter(self) as painter:
            canvas, area = QtCanvas(painter), Rect(0, 0, columns * _TILE, rows * _TILE)
            canvas.translate((self.width() - side * columns) // 2, (self.height() - side * rows) // 2)
            canvas.scale(side / _TILE)
            canvas.draw_rect(area, theme.FIELD)
            self._view.paint(canvas, area)
