"""What the editor draws over a world's ground. Where objects are too many to draw in time, they are dots."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from PySide6.QtCore import QObject, QRectF

from ofrenda.faults import reporting_faults
from ofrenda.graphics.chunks import ChunkedGrid
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.kinds.world.nodes.appearance import Gizmo, Route
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.view.raised import RaisedScenery
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Node
from ofrenda.scene.prefabs import Missing
from ofrenda.theme.art import UNKNOWN
from ofrenda_editor.document.document import Document
from ofrenda_editor.kinds.world import gizmos
from ofrenda_editor.kinds.world.enemies.routes import paint_routes
from ofrenda_editor.kinds.world.node_index import NodeIndex
from ofrenda_editor.kinds.world.progression import ProgressionOverlay
from ofrenda_editor.kinds.world.steps import StepsOverlay
from ofrenda_editor.viewport.level_editor import LevelEditor
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, cased, frame, paint_dots, screen_stroke
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action

_MOST_DRAWN, _MOST_RADII, _MOST_GROUPS = 600, 40, 50
_MOST_SORTED = 3000
"""A sorted layer that shows more tiles than this is drawn below the objects."""
_USUAL_RADIUS = 12
"""In tiles. A node this far out of sight still shows its circles."""


class WorldMarks(QObject):
    """Paints the overlays, the gizmos and the selection of a world in the viewport."""

    def __init__(self, level_editor: LevelEditor, world: World, node_index: NodeIndex) -> None:
        super().__init__(level_editor)
        self._level_editor, self._world, self._node_index = level_editor, world, node_index
        self._document: Document = level_editor.document
        self._walls: ChunkedGrid | None = None  # made when it is first shown
        self.raised = RaisedScenery(())
        """The scenery that is drawn with the objects."""
        self._selected: Grid | None = None
        self._gizmos: dict[WorldObject, Gizmo] = {}
        self._lines: list[WorldObject] | None = None
        self._grid, self._show_walls, self._radii = [
            make_action(f"world.{name}", self, level_editor.canvas.update, checked=name != "walls")
            for name in ("grid", "walls", "radii")
        ]
        self.progression = ProgressionOverlay(self._document, self)
        self.progression.changed.connect(level_editor.canvas.update)
        self.steps = StepsOverlay(self._document, self)
        self.steps.changed.connect(level_editor.canvas.update)
        self.switches = [self._grid, self._show_walls, self._radii, self.progression.action]
        self._document.edited.connect(self._forget)
        self._document.project_changed.connect(self._forget)
        self._document.selection_changed.connect(self._forget_selection)

    def _forget(self) -> None:
        self._walls = None
        self._gizmos.clear()
        self._lines = None
        self._forget_selection()

    def _forget_selection(self) -> None:
        self._selected = None

    def paint(self, canvas: QtCanvas, visible: Rect) -> None:
        tile, bounds = self._world.tile_size, from_qrect(self._level_editor.bounds)
        rows = self._node_index.touching(QRectF(*visible.grown(tile)))  # captions and badges lie outside a box
        nodes = [self._node_index.nodes[row] for row in rows.tolist()] if len(rows) <= _MOST_DRAWN else []
        objects = {node: self._gizmo(node) for node in nodes if isinstance(node, WorldObject)}
        pictures = gizmos.pictures(objects, tile, self._document.project)
        if chosen := self._chosen:  # on the ground, so that no picture is tinted
            gizmos.tint_circles(canvas, chosen, self._gizmo(chosen).circles)
        self.raised.paint_with(canvas, visible, tile, pictures, _MOST_SORTED)
        self.progression.paint(canvas, visible)
        if self._show_walls.isChecked():
            self._walls = self._walls or gizmos.wall_marks(self._world, self._document.project)
            self._walls.paint(canvas, visible)
        if self._grid.isChecked():
            gizmos.paint_grid(canvas, visible.intersection(bounds), tile)
        canvas.draw_rect(bounds, None, screen_stroke(theme.HOVER))
        if self._selected is None:
            self._selected = self._node_index.rows_of(self._document.selection)
        self._paint_radii(canvas, visible)
        self._paint_routes(canvas)
        selected = np.intersect1d(rows, self._selected, assume_unique=True)
        if len(rows) > _MOST_DRAWN:
            self._paint_dots(canvas, rows, theme.NODE)
            self._paint_dots(canvas, selected, theme.ACCENT, 2)
        else:
            gizmos.paint_objects(canvas, objects, tile, self._document.project)
            self._paint_other_nodes(canvas, nodes)
            self._paint_selection(canvas, [self._node_index.nodes[row] for row in selected.tolist()])
        self.progression.paint_tags(canvas)
        self.steps.paint(canvas, tile)

    def _gizmo(self, node: WorldObject) -> Gizmo:
        if node not in self._gizmos:
            self._gizmos[node] = Gizmo(node.name, area_color=theme.ERROR)  # it stays if a plug-in's code fails
            with reporting_faults():
                self._gizmos[node] = node.gizmo(self._document.project)
        return self._gizmos[node]

    @property
    def _chosen(self) -> WorldObject | None:
        """The object that is selected alone."""
        selection = self._document.selection
        return selection[0] if len(selection) == 1 and isinstance(selection[0], WorldObject) else None

    def _paint_radii(self, canvas: QtCanvas, visible: Rect) -> None:
        """Those of a node that is selected alone are always shown, and labelled."""
        chosen = self._chosen
        rows = self._node_index.touching(QRectF(*visible.grown(_USUAL_RADIUS * self._world.tile_size)))
        if self._radii.isChecked() and len(rows) <= _MOST_DRAWN:
            near = (self._node_index.nodes[row] for row in rows.tolist())
            circled = [n for n in near if isinstance(n, WorldObject) and n is not chosen and self._gizmo(n).circles]
            if len(circled) <= _MOST_RADII:
                for node in circled:
                    gizmos.paint_circles(canvas, node, self._gizmo(node).circles, None)
        if chosen:
            gizmos.paint_circles(canvas, chosen, self._gizmo(chosen).circles, CaptionPainter(canvas))

    @property
    def lines(self) -> dict[WorldObject, Sequence[Route]]:
        """The routes of each line that is not hidden. One may cross the view though its start is far outside."""
        if self._lines is None:
            self._lines = [node for node in self._node_index.nodes if isinstance(node, WorldObject) and node.is_line]
        return {node: self._gizmo(node).routes for node in self._lines}

    def _paint_routes(self, canvas: QtCanvas) -> None:
        """Every line; and over them, the routes of a node that is selected alone."""
        for routes in islice(self.lines.values(), _MOST_DRAWN):
            paint_routes(canvas, routes, self._world.tile_size, is_chosen=False)
        if chosen := self._chosen:
            paint_routes(canvas, self._gizmo(chosen).routes, self._world.tile_size, is_chosen=True)

    def _paint_dots(self, canvas: QtCanvas, rows: Grid, color: str, more: int = 0) -> None:
        left, top, right, bottom = self._node_index.boxes[rows].T
        side = max(2, round(self._world.tile_size * canvas.screen_zoom * 0.6))
        paint_dots(canvas, (left + right) / 2, (top + bottom) / 2, side + more, color)

    def _paint_other_nodes(self, canvas: QtCanvas, nodes: Sequence[Node]) -> None:
        for node in nodes:
            if isinstance(node, Missing) and node.is_instance:
                with SpriteBatch(canvas, self._world.tile_size) as batch:
                    batch.draw(self._level_editor.art.image(UNKNOWN, batch.side), *node.origin)
                CaptionPainter(canvas).add(
                    node.name, theme.ERROR, (Vec2(*node.origin) - Vec2(0, self._world.tile_size / 2), ABOVE)
                )
            elif not isinstance(node, WorldObject | Missing):
                self._paint_cross(canvas, Vec2(*node.origin))

    def _paint_cross(self, canvas: QtCanvas, at: Vec2) -> None:
        arms = Vec2(self._world.tile_size / 5, 0), Vec2(0, self._world.tile_size / 5)
        for stroke in cased(theme.NODE, 1.5):
            canvas.draw_lines([(at - arm, at + arm) for arm in arms], stroke)

    def _paint_selection(self, canvas: QtCanvas, nodes: Sequence[Node]) -> None:
        gizmos.paint_selection(canvas, [node for node in nodes if isinstance(node, WorldObject)])
        groups = [
            node
            for node in self._document.selection[:_MOST_GROUPS]
            if node.parent and (node.children or node.is_instance)
        ]
        for group in groups:
            if not (area := self._level_editor.area_of([group])).isNull():
                frame(canvas, from_qrect(area).grown(2), theme.ACCENT, 1.5, is_dashed=True)
