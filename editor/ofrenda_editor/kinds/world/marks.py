"""What the editor draws over a world's scenery. Where things are too many to draw in time, they are dots."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Node
from ofrenda.scene.prefabs import Missing
from ofrenda.view import art
from ofrenda.view.drawing import Stamper
from ofrenda.view.world.chunks import ChunkedGrid
from ofrenda.world.base import Thing
from ofrenda.world.nodes import World
from ofrenda.world.things import EnemySpawn
from ofrenda_editor.document.document import Document
from ofrenda_editor.kinds.world import gizmos
from ofrenda_editor.kinds.world.places import Places
from ofrenda_editor.kinds.world.progression import ProgressionOverlay
from ofrenda_editor.viewport.marks import ABOVE, Tags, outline, paint_dots, screen_pen
from ofrenda_editor.viewport.stage import Stage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action

_MOST_DRAWN, _MOST_RADII, _MOST_GROUPS = 600, 40, 50
_USUAL_RADIUS = 12
"""In tiles. A spawn this far out of sight still shows its circles."""


class WorldMarks(QObject):
    def __init__(self, stage: Stage, world: World, places: Places) -> None:
        super().__init__(stage)
        self._stage, self._world, self._places = stage, world, places
        self._document: Document = stage.document
        self._walls: ChunkedGrid | None = None  # made when it is first shown
        self._selected: Grid | None = None
        self._grid, self._show_walls, self._radii = [
            make_action(f"world.{name}", self, stage.canvas.update, checked=name != "walls")
            for name in ("grid", "walls", "radii")
        ]
        self.progression = ProgressionOverlay(self._document, self)
        self.progression.changed.connect(stage.canvas.update)
        self.switches = [self._grid, self._show_walls, self._radii, self.progression.action]
        self._document.edited.connect(self._forget)
        self._document.project_changed.connect(self._forget)
        self._document.selection_changed.connect(self._forget_selection)

    def _forget(self) -> None:
        self._walls = None
        self._forget_selection()

    def _forget_selection(self) -> None:
        self._selected = None

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        tile, bounds = self._world.tile_size, self._stage.bounds
        self.progression.paint(painter, exposed)
        if self._show_walls.isChecked():
            self._walls = self._walls or gizmos.wall_marks(self._world, self._document.project)
            self._walls.paint(painter, exposed)
        if self._grid.isChecked():
            gizmos.paint_grid(painter, exposed & bounds, tile)
        outline(painter, bounds, theme.HOVER, 1)
        if self._selected is None:
            self._selected = self._places.rows_of(self._document.selection)
        self._paint_radii(painter, exposed)
        rows = self._places.touching(exposed)
        selected = np.intersect1d(rows, self._selected, assume_unique=True)
        if len(rows) > _MOST_DRAWN:
            self._paint_dots(painter, rows, theme.NODE)
            self._paint_dots(painter, selected, theme.ACCENT, 2)
        else:
            self._paint_nodes(painter, [self._places.nodes[row] for row in rows.tolist()])
            self._paint_selection(painter, [self._places.nodes[row] for row in selected.tolist()])
        self.progression.paint_tags(painter)

    def _paint_radii(self, painter: QPainter, exposed: QRectF) -> None:
        project, (first, *others) = self._document.project, self._document.selection[:2]
        reach = _USUAL_RADIUS * self._world.tile_size
        rows = self._places.touching(exposed.adjusted(-reach, -reach, reach, reach))
        near = map(self._places.nodes.__getitem__, rows.tolist() if len(rows) <= _MOST_DRAWN else ())
        spawns = [node for node in near if isinstance(node, EnemySpawn) and (others or node is not first)]
        for spawn in spawns if self._radii.isChecked() and len(spawns) <= _MOST_RADII else ():
            gizmos.paint_radii(painter, spawn, project, None)
        if isinstance(first, EnemySpawn) and not others:
            gizmos.paint_radii(painter, first, project, Tags(painter))

    def _paint_dots(self, painter: QPainter, rows: Grid, color: str, more: int = 0) -> None:
        left, top, right, bottom = self._places.boxes[rows].T
        side = max(2, round(self._world.tile_size * painter.worldTransform().m11() * 0.6))
        paint_dots(painter, (left + right) / 2, (top + bottom) / 2, side + more, color)

    def _paint_nodes(self, painter: QPainter, nodes: Sequence[Node]) -> None:
        gizmos.paint_things(
            painter, [node for node in nodes if isinstance(node, Thing)], self._world.tile_size, self._document.project
        )
        for node in nodes:
            if isinstance(node, Missing) and node.is_instance:
                with Stamper(painter, self._world.tile_size) as stamper:
                    stamper.stamp(art.pixmap(art.UNKNOWN, stamper.side), *node.origin)
                Tags(painter).add(
                    node.name, theme.ERROR, (QPointF(*node.origin) - QPointF(0, self._world.tile_size / 2), ABOVE)
                )
            elif not isinstance(node, Thing | Missing):
                self._paint_cross(painter, QPointF(*node.origin))

    def _paint_cross(self, painter: QPainter, at: QPointF) -> None:
        painter.setPen(screen_pen(theme.NODE, 1.5))
        for arm in (QPointF(self._world.tile_size / 5, 0), QPointF(0, self._world.tile_size / 5)):
            painter.drawLine(at - arm, at + arm)

    def _paint_selection(self, painter: QPainter, nodes: Sequence[Node]) -> None:
        gizmos.paint_selection(painter, [node for node in nodes if isinstance(node, Thing)])
        groups = [
            node
            for node in self._document.selection[:_MOST_GROUPS]
            if node.parent and (node.children or node.is_instance)
        ]
        painter.setPen(screen_pen(theme.ACCENT, 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRects(
            [area.adjusted(-2, -2, 2, 2) for n in groups if not (area := self._stage.area_of([n])).isNull()]
        )
