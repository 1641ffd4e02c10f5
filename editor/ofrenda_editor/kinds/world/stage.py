"""A world in the viewport."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QPainter
from PySide6.QtWidgets import QComboBox, QWidget

from ofrenda.i18n import tr, trn
from ofrenda.scene.grids import Cell
from ofrenda.scene.node import Node
from ofrenda.view.drawing import PaintedItem
from ofrenda.view.world.chunks import ChunkedGrid
from ofrenda.view.world.layers import TileLayerItem, scenery_items
from ofrenda.view.world.things import rect_of
from ofrenda.world.base import Thing
from ofrenda.world.nodes import DEFAULT_TILESETS, World
from ofrenda.world.scenery import Marker, Scenery, TileLayer
from ofrenda.world.things import EnemySpawn, PlayerStart
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.kinds.world import gizmos
from ofrenda_editor.kinds.world.brushes import thing_brushes, tile_brushes
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.marks import Tags, outline
from ofrenda_editor.viewport.selecting import Select
from ofrenda_editor.viewport.stage import Brush, Stage, Tool
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action

_MARGIN = 4096
"""Things, and their radii, are still drawn this far outside the world."""


class WorldStage(Stage):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document, parent)
        assert isinstance(document.root, World)
        self._world = document.root
        self.layer: TileLayer | None = None
        """The layer that painting goes to: the last one that was selected."""
        self._layers: dict[TileLayer, TileLayerItem] = {}
        self._scenery: dict[Scenery, PaintedItem] = {}
        self._walls: ChunkedGrid | None = None  # made when it is first shown
        self._floor = PaintedItem(lambda painter, exposed: painter.fillRect(exposed, QColor(theme.FIELD)), z=-1)
        self._marks = PaintedItem(self._paint_marks, z=1)
        self.canvas.addItem(self._floor)
        self.canvas.addItem(self._marks)
        self.layer_chooser = QComboBox(minimumContentsLength=8)
        self.layer_chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.layer_chooser.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.layer_chooser.setToolTip(tr("The layer to paint on"))
        self.layer_chooser.activated.connect(self._choose_layer)
        self._show_grid = make_action("world.grid", self, self.canvas.update, checked=True)
        self._show_walls = make_action("world.walls", self, self.canvas.update, checked=False)
        self._show_radii = make_action("world.radii", self, self.canvas.update, checked=True)
        document.painted.connect(self._repaint_cells)
        document.values_changed.connect(self._values_changed)
        document.restructured.connect(self._rebuild)
        document.project_changed.connect(self._rebuild)
        document.selection_changed.connect(self._follow_selection)
        self._rebuild()

    @property
    def lattice(self) -> Lattice:
        return Lattice(self._world.size, self._world.tile_size)

    def tools(self, brush: Callable[[], Brush | None]) -> dict[str, Tool]:
        return {"select": Select(self)}

    def brushes(self) -> list[Brush]:
        project = self.document.project
        tiles = tile_brushes(self.layer, project) if self.layer else ()
        # Walls come first, so the brush in hand at the start suits the top layer, on which painting starts.
        return [*sorted(tiles, key=lambda brush: brush.group != tr("Walls")), *thing_brushes(project, self._place)]

    def surface(self) -> Surface | None:
        return Surface(self.layer, "tiles", 0, self.layer.without_loose_in) if self.layer else None

    def controls(self) -> list[QAction | QWidget]:
        return [self.layer_chooser, self._show_grid, self._show_walls, self._show_radii]

    def thing_at(self, point: QPointF) -> Thing | None:
        """The smallest, since a marker may cover much else."""
        under = [
            (area.width() * area.height(), thing) for thing, area in reversed(self._things) if area.contains(point)
        ]
        return min(under, key=lambda found: found[0])[1] if under else None

    def erasable_at(self, point: QPointF) -> Thing | None:
        """Tiles are painted and erased straight through markers."""
        solid = (
            thing for thing, area in reversed(self._things) if area.contains(point) and not isinstance(thing, Marker)
        )
        return next(solid, None)

    def new_node(self, kind: type[Node], parent: Node, near: QPointF) -> Node:
        node = kind.create()
        if isinstance(node, TileLayer):
            node.tilesets = self.layer.tilesets if self.layer else DEFAULT_TILESETS
        elif isinstance(node, Thing):
            columns, rows = self._world.size
            x, y = self.lattice.cell_at(near)
            node.position = self._position((min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)), parent)
        return node

    def hover(self, point: QPointF | None) -> str:
        if point is None or not self.lattice.contains(self.lattice.cell_at(point)):
            return ""
        (x, y), thing = self.lattice.cell_at(point), self.thing_at(point)
        return f"{x},{y}   {thing.name} ({thing.type_name})" if thing else f"{x},{y}"

    def notice(self) -> str:
        hidden = self.layer and not (self.layer.visible and self.layer.opacity)
        return tr("The layer that you are painting on is hidden") if hidden else ""

    def summary(self) -> str:
        enemies = sum(thing.count for thing, _ in self._things if isinstance(thing, EnemySpawn))
        return f"{self._world.size[0]} × {self._world.size[1]} · {trn('{n} enemy', '{n} enemies', enemies)}"

    def _position(self, cell: Cell, parent: Node) -> tuple[float, float]:
        middle = self.lattice.cell_area(cell).center()
        return middle.x() - parent.origin[0], middle.y() - parent.origin[1]

    def _place(self, thing: Thing, point: QPointF) -> None:
        """Put `thing` on the tile under `point`. An occupied tile is selected instead, and the start is moved."""
        cell, starts = self.lattice.cell_at(point), self._world.find_all(PlayerStart)
        if occupant := self.erasable_at(point):
            self.document.select([occupant])
        elif isinstance(thing, PlayerStart) and starts and starts[0].parent:
            edits.set_property(self.document, starts[0], "position", self._position(cell, starts[0].parent))
            self.document.select(starts[:1])
        else:
            thing.position = self._position(cell, self._world)
            edits.add(self.document, thing, self._world)

    def _choose_layer(self, index: int) -> None:
        self.document.select([list(self._layers)[index]])

    def _follow_selection(self) -> None:
        layer = next((node for node in self.document.selection if isinstance(node, TileLayer)), self.layer)
        if layer and layer is not self.layer:
            self.layer = layer
            self.layer_chooser.setCurrentIndex(list(self._layers).index(layer))
            self.brushes_changed.emit()
        self._redraw()

    def _values_changed(self, changed: list[tuple[Node, str]]) -> None:
        if all(
            isinstance(node, Thing) and not any(n.tile for n in node.find_all(Marker)) and key != "tile"
            for node, key in changed
        ):
            self._find_things()
        else:
            self._rebuild()

    def _rebuild(self) -> None:
        world, project = self._world, self.document.project
        for item in self._scenery.values():
            self.canvas.removeItem(item)
        self._scenery = scenery_items(world, project)
        for item in self._scenery.values():
            self.canvas.addItem(item)
        items = self._scenery.items()
        self._layers = {n: item for n, item in items if isinstance(n, TileLayer) and isinstance(item, TileLayerItem)}
        self.layer_chooser.clear()
        for layer in self._layers:
            self.layer_chooser.addItem(theme.icon(layer.icon, theme.NODE), layer.name)
        if self.layer not in self._layers:
            self.layer = max(reversed(self._layers), key=lambda layer: layer.visible, default=None)
        self.layer_chooser.setCurrentIndex(list(self._layers).index(self.layer) if self.layer else -1)
        self._walls = None
        self._floor.set_bounds(self.bounds)
        self._marks.set_bounds(self.bounds.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
        self._find_things()
        self.brushes_changed.emit()

    def _find_things(self) -> None:
        self._things = [(thing, rect_of(thing.box)) for thing in self._world.find_all(Thing)]
        self._redraw()

    def _redraw(self) -> None:
        self._marks.update()
        self.status_changed.emit()

    def _repaint_cells(self, layer: TileLayer, cells: QRect) -> None:
        self._layers[layer].repaint_cells(cells)
        self._walls = None
        self._marks.update()

    def _paint_marks(self, painter: QPainter, exposed: QRectF) -> None:
        tile, selection = self._world.tile_size, set(self.document.selection)
        if self._show_walls.isChecked():
            self._walls = self._walls or gizmos.wall_marks(self._world, self.document.project)
            self._walls.paint(painter, exposed)
        if self._show_grid.isChecked():
            gizmos.paint_grid(painter, exposed & self.bounds, tile)
        outline(painter, self.bounds, theme.HOVER, 1)
        for thing, _ in self._things:
            named = selection == {thing}
            if isinstance(thing, EnemySpawn) and (named or self._show_radii.isChecked()):
                gizmos.paint_radii(painter, thing, self.document.project, Tags(painter) if named else None)
        visible = [thing for thing, area in self._things if area.intersects(exposed)]
        gizmos.paint_things(painter, visible, tile)
        gizmos.paint_selection(painter, [thing for thing in visible if thing in selection])
