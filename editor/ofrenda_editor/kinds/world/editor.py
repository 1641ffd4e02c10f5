"""A world in the viewport."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QComboBox, QWidget

from ofrenda.graphics.canvas import Image
from ofrenda.graphics.chunks import CellWindow
from ofrenda.graphics.geometry import Rect
from ofrenda.i18n import tr, trn
from ofrenda.kinds.world.autotile.rule_sets import DEFAULT_RULES
from ofrenda.kinds.world.looks.look import Look
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.objects import PlayerStart
from ofrenda.kinds.world.nodes.paths import Path
from ofrenda.kinds.world.nodes.rooms import Room
from ofrenda.kinds.world.nodes.scenery import Scenery
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import DEFAULT_TILESETS, World
from ofrenda.kinds.world.tiles.tilesets import TILESET_SUFFIX, tileset_title
from ofrenda.kinds.world.view.layers import SceneryView, TileLayerView, overview, scenery_views
from ofrenda.kinds.world.view.objects import rect_of
from ofrenda.kinds.world.view.raised import RaisedScenery
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint, from_qrect
from ofrenda.scene.grids import Cell, format_cell
from ofrenda.scene.node import Change, Node, Placed
from ofrenda.scene.record import Record
from ofrenda.scene.scene import Scene
from ofrenda.scene.storage import relative
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.instances import Window
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.kinds.world.atlas.surroundings import Surroundings
from ofrenda_editor.kinds.world.autotile.painting import ValuePainting
from ofrenda_editor.kinds.world.brushes import look_brushes, object_brushes
from ofrenda_editor.kinds.world.cell_kit import WorldCellKit
from ofrenda_editor.kinds.world.dropped_files import node_showing
from ofrenda_editor.kinds.world.enemies.path_tool import PathTool
from ofrenda_editor.kinds.world.enemies.routes import line_near
from ofrenda_editor.kinds.world.looks.dropping import give_look, takes_look
from ofrenda_editor.kinds.world.marks import WorldMarks
from ofrenda_editor.kinds.world.node_index import NodeIndex
from ofrenda_editor.kinds.world.room_tool import RoomTool
from ofrenda_editor.kinds.world.tile_kit import TileKit
from ofrenda_editor.viewport.items import PaintedItem
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.level_editor import Brush, LevelEditor, Tool, is_hidden
from ofrenda_editor.viewport.select_tool import SelectTool
from ofrenda_editor.widgets import theme

_MARGIN = 4096
"""Objects, and their radii, are still drawn this far outside the world."""
_PREFAB_MARGIN = 3


class _StartOptions(Record):
    """What the hero is given, besides the start's own items, when play begins at a chosen point."""

    items = PlayerStart.items


def _painting_priority(layer: TileLayer) -> tuple[bool, bool]:
    """Painting begins on a layer that is seen, and on an auto layer before any other."""
    return layer.visible, isinstance(layer, AutoLayer)


class WorldEditor(LevelEditor):
    """Shows a world in the viewport, and finds, places and moves its nodes for the tools."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document, parent)
        assert isinstance(document.root, World)
        self._world = document.root
        self.layer: TileLayer | None = None
        """The layer that painting goes to: the last one that was selected."""
        self.stamp_source = self._kit = TileKit(document, self)
        self._values = ValuePainting(self)
        self.node_index = NodeIndex(self._world)
        self.cell_kit = WorldCellKit(document, self._kit, self.node_index)
        self.start_options = self._start_options = _StartOptions()
        self._scenery: dict[Scenery, SceneryView] = {}
        self._scenery_nodes: list[tuple[Node, Node | None]] = []
        self._above_scenery: set[Node] = set()
        """The scenery nodes and their ancestors."""
        self._enemy_count: int | None = None
        self._look_brushes: list[Brush] = []
        self.marks = WorldMarks(self, self._world, self.node_index)
        self._path_tool, self._room_tool = PathTool(self), RoomTool(self)
        self._surroundings = Surroundings(self, self._world)
        self._floor = PaintedItem(self._paint_scenery, z=-1)
        self._marks = PaintedItem(self.marks.paint, z=1)
        self.canvas.addItem(self._floor)
        self.canvas.addItem(self._marks)
        self.layer_chooser = QComboBox(minimumContentsLength=8)
        self.layer_chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.layer_chooser.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.layer_chooser.setPlaceholderText(tr("No layer"))
        self.layer_chooser.setToolTip(tr("The layer to paint on"))
        self.layer_chooser.activated.connect(self._choose_layer)
        document.painted.connect(self._repaint_cells)
        document.values_changed.connect(self._values_changed)
        document.restructured.connect(self._restructured)
        document.project_changed.connect(self._rebuild)
        document.selection_changed.connect(self._follow_selection)
        self._rebuild()

    @property
    def lattice(self) -> Lattice:
        return Lattice(self._world.size, self._world.tile_size)

    def tools(self, brush: Callable[[], Brush | None]) -> dict[str, Tool]:
        return {"select": SelectTool(self)}

    def brushes(self) -> list[Brush]:
        objects = object_brushes(self.document.project, {Path: self._path_tool, Room: self._room_tool})
        return [*self._values.brushes(), *self._kit.terrain_brushes(), *self._look_brushes, *objects]

    def surface(self) -> Surface | None:
        return Surface(self.layer.painted, "tiles", 0, self.layer.without_loose_in) if self.layer else None

    def controls(self) -> list[QAction | QWidget]:
        return [self.layer_chooser, self._values.switch, *self.marks.switches, self._surroundings.switch]

    def node_at(self, point: QPointF) -> Placed | None:
        return next(iter(self.node_index.under(point)), None) or line_near(
            self.marks.lines, point, self._world.tile_size / 4
        )

    def nodes_in(self, area: QRectF) -> list[Placed]:
        return self.node_index.centred_in(area)

    def area_of(self, nodes: Sequence[Node]) -> QRectF:
        return self.node_index.area(self.node_index.rows_of(below for node in nodes for below in node.walk()))

    def box_of(self, node: Placed) -> QRectF:
        return self.node_index.area(self.node_index.rows_of([node]))

    def covered_by(self, nodes: Sequence[Node]) -> QRectF:
        area = self.area_of(nodes)
        for layer in (layer for node in nodes for layer in node.find_all(Scenery)):
            if (view := self._scenery.get(layer)) and (painted := view.painted_area()):
                area |= QRectF(*painted)
        return area

    def window_around(self, nodes: Sequence[Node]) -> Window:
        area, tile = self.covered_by(nodes), self._world.tile_size
        left, top = (math.floor(n / tile) - _PREFAB_MARGIN for n in (area.left(), area.top()))
        right, bottom = (math.ceil(n / tile) + _PREFAB_MARGIN for n in (area.right(), area.bottom()))
        largest = self._world.extent_limits[1]
        return left, top, min(right - left, largest), min(bottom - top, largest)

    def erasable_at(self, point: QPointF) -> Placed | None:
        """Tiles are painted and erased straight through markers, areas of the ground, and instances."""
        objects = (n for n in self.node_index.under(point) if isinstance(n, WorldObject) and n.is_erasable)
        return next((n for n in objects if not n.is_inner and rect_of(n.footprint).contains(from_qpoint(point))), None)

    def place(self, make: Callable[[], Placed], cells: Sequence[Cell]) -> None:
        """A cell that is taken is passed over, or on its own is selected. A world has one start, which moves."""
        occupants = {cell: self.erasable_at(self.lattice.cell_area(cell).center()) for cell in cells}
        free = [cell for cell, occupant in occupants.items() if not occupant]
        if not free:
            self.document.select(list(filter(None, occupants.values()))[:1] or self.document.selection)
            return
        sample = make()
        if not (isinstance(sample, WorldObject) and sample.is_unique):
            super().place(make, free)
            return
        existing = next((node for node in self.document.nodes.values() if type(node) is type(sample)), None)
        if existing and existing.parent:
            edits.set_property(self.document, existing, "position", self._position(free[-1], existing.parent))
            self.document.select([existing])
        else:
            super().place(make, free[-1:])

    def new_node(self, kind: type[Node], parent: Node, near: QPointF) -> Node:
        node = kind.create().adapt_to(self.document.project)
        if isinstance(node, AutoLayer):
            node.rules = self._values.layer.rules if self._values.layer else DEFAULT_RULES
        elif isinstance(node, TileLayer):
            node.tilesets = self.layer.tilesets if self.layer and not self._values.layer else DEFAULT_TILESETS
        elif isinstance(node, Placed):
            node.position = self._position(self.lattice.nearest_cell(near), parent)
        return node

    def takes_file(self, node: Node, name: str) -> bool:
        return takes_look(node, name, self.document.project)

    def give_file(self, node: Node, path: str) -> None:
        give_look(self.document, node, path)

    def drop_files(self, paths: Sequence[str], point: QPointF, parent: Node | None = None) -> None:
        """Tilesets go to the layer that is being painted."""
        others = [path for path in paths if not path.lower().endswith(TILESET_SUFFIX)]
        tilesets = [relative(self.document.path, path) for path in paths if path not in others]
        if not (tilesets and (missing := self._kit.missing_tilesets(tilesets))):
            super().drop_files(others, point, parent)
            return
        with edits.undo_macro(self.document, tr("Add {type}", type=", ".join(map(tileset_title, missing)))):
            self._kit.add_tilesets(missing)
            super().drop_files(others, point, parent)

    def node_for_file(self, path: str, parent: Node, point: QPointF) -> Node:
        position = self._position(self.lattice.nearest_cell(point), parent)
        corner = self.lattice.cell_area(self.lattice.cell_at(point)).topLeft()
        node = node_showing(path, self.document.path, position, (corner.x(), corner.y()))
        return node or super().node_for_file(path, parent, point)

    def moves_for(self, node: Node, by: QPointF) -> list[Change]:
        if isinstance(node, Scenery) and (changes := node.dragged_by(by.x(), by.y())):
            return changes
        return super().moves_for(node, by)

    def started_at(self, point: QPointF) -> Scene:
        scene = self.document.scene.clone()
        start = next(iter(scene.root.find_all(PlayerStart)), None) or scene.top.add(PlayerStart.create(tr("Start")))
        start.position = self._position(self.lattice.nearest_cell(point), start.parent or scene.top)
        start.items += self._start_options.items
        return scene

    def paint_surroundings(self, painter: QPainter, visible: QRectF) -> None:
        self._surroundings.paint(painter, visible)

    def scene_beside(self, point: QPointF) -> str:
        return self._surroundings.path_at(point)

    def overview(self, size: QSize) -> Image:
        return overview(self._shown_scenery(), from_qrect(self.bounds), size.width(), size.height())

    def _shown_scenery(self) -> list[SceneryView]:
        return [view for node, view in self._scenery.items() if not is_hidden(node)]

    def _paint_scenery(self, canvas: QtCanvas, visible: Rect) -> None:
        canvas.draw_rect(visible.intersection(from_qrect(self.bounds)), theme.FIELD)
        for view in self._shown_scenery():
            if view.node.depth == "below":
                view.paint(canvas, visible)

    def hover(self, point: QPointF | None) -> str:
        if point is None or not self.lattice.contains(self.lattice.cell_at(point)):
            return ""
        cell = self.lattice.cell_at(point)
        if node := self.node_at(point):
            return f"{format_cell(cell)}   {node.name} ({node.type_title()})"
        return f"{format_cell(cell)}   {self._values.explain(cell)}".strip()

    def notice(self) -> str:
        hidden = self.layer and (is_hidden(self.layer) or not (self.layer.visible and self.layer.opacity))
        return tr("The layer that you are painting on is hidden") if hidden else ""

    @property
    def entrance(self) -> QPointF:
        return QPointF(*start.origin) if (start := self._world.player_start) else super().entrance

    def summary(self) -> str:
        if self._enemy_count is None:
            self._enemy_count = sum(node.enemy_count for node in self.node_index.nodes if isinstance(node, WorldObject))
        return f"{self._world.size[0]} × {self._world.size[1]} · {trn('{n} enemy', '{n} enemies', self._enemy_count)}"

    def _position(self, cell: Cell, parent: Node) -> tuple[float, float]:
        middle = self.lattice.cell_area(cell).center()
        return middle.x() - parent.origin[0], middle.y() - parent.origin[1]

    @property
    def _layers(self) -> list[TileLayer]:
        """Those that can be painted here."""
        return [node for node in self._scenery if isinstance(node, TileLayer) and not node.inheritance]

    def _choose_layer(self, index: int) -> None:
        self.document.select([self._layers[index]])

    def _follow_selection(self) -> None:
        first = self.document.selection[0]
        if isinstance(first, TileLayer) and first is not self.layer and first in self._layers:
            self._take_layer(first)
        self._redraw()

    def _take_layer(self, layer: TileLayer | None) -> None:
        self.layer = layer
        self.layer_chooser.setCurrentIndex(self._layers.index(layer) if layer else -1)
        self._kit.take_layer(layer)
        self._values.take_layer(layer)
        self.stamp_source = self._values if self._values.layer else self._kit
        self.brushes_changed.emit()

    def _values_changed(self, changed: list[tuple[Node, str]]) -> None:
        keys, scenic = {key for _, key in changed}, [(n, key) for n, key in changed if n in self._above_scenery]
        if any(
            key != "position" and (isinstance(node, Scenery) or key == "hidden" or not node.parent)
            for node, key in scenic
        ):
            self._rebuild()
            return
        if any(key == "name" or isinstance(node.properties.get(key), Look) for node, key in changed):
            self._follow_looks()
        if keys & {"hidden", "locked"}:
            self.node_index.rebuild(remeasure=True)
        elif keys == {"position"}:
            self.node_index.follow_move({node for node, _ in changed})
        else:
            self.node_index.update({node for node, _ in changed})
        if keys != {"position"}:
            self._enemy_count = None
        self._redraw()

    def _restructured(self) -> None:
        if self._find_scenery() != self._scenery_nodes:
            self._rebuild()
        else:
            self.node_index.rebuild(remeasure=False)
            self._follow_looks()
            self._enemy_count = None
            self._redraw()

    def _follow_looks(self) -> None:
        before = [(brush.value, brush.title) for brush in self._look_brushes]
        self._look_brushes = list(look_brushes(self.document.nodes.values(), self.document.project))
        if before != [(brush.value, brush.title) for brush in self._look_brushes]:
            self.brushes_changed.emit()

    def _find_scenery(self) -> list[tuple[Node, Node | None]]:
        return [(node, node.parent) for node in self.document.nodes.values() if isinstance(node, Scenery)]

    def _rebuild(self) -> None:
        self._scenery, self._scenery_nodes = scenery_views(self._world, self.document.project), self._find_scenery()
        self._above_scenery = {
            self._world,
            *(n for node, _ in self._scenery_nodes for n in (node, *node.ancestors())),
        }
        self.marks.raised = RaisedScenery(self._shown_scenery())
        self.layer_chooser.clear()
        for layer in (layers := self._layers):
            self.layer_chooser.addItem(theme.icon(layer.icon, theme.NODE), layer.name)
        same = (layer for layer in layers if self.layer and layer.id == self.layer.id)
        for item in (self._floor, self._marks):
            item.set_bounds(self.bounds.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
        self.node_index.rebuild(remeasure=True)
        self._enemy_count = None
        self._look_brushes = list(look_brushes(self.document.nodes.values(), self.document.project))
        self._take_layer(next(same, None) or max(reversed(layers), key=_painting_priority, default=None))
        self._redraw()

    def _redraw(self) -> None:
        self._marks.update()
        self.status_changed.emit()

    def _repaint_cells(self, layer: TileLayer, cells: QRect) -> None:
        window = CellWindow(cells.left(), cells.top(), cells.right() + 1, cells.bottom() + 1)
        for node, view in self._scenery.items():
            if isinstance(view, TileLayerView) and isinstance(node, TileLayer) and layer in (node, node.painted):
                view.repaint_cells(window)
        self._values.repaint_cells(window)
        self._marks.update()
