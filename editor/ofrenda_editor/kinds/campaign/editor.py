"""A campaign's map in the viewport."""

import math
from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import product

from PySide6.QtCore import QObject, QPointF, QRectF, QTimer

from ofrenda.graphics.canvas import Image
from ofrenda.graphics.chunks import CellWindow, ChunkedDrawing
from ofrenda.graphics.geometry import Bezier, Rect, Vec2
from ofrenda.i18n import tr, trn
from ofrenda.kinds.campaign.level import MAX_STARS
from ofrenda.kinds.campaign.nodes import CELL, LANDMARKS, STOP_RADIUS, Campaign, Landmark, LevelStop
from ofrenda.kinds.campaign.view.land import landmark_area
from ofrenda.kinds.campaign.view.stops import MapPicture, stop_area
from ofrenda.kinds.campaign.view.trail import points_along
from ofrenda.platforms.qt.graphics import QtCanvas, QtImage, from_qpoint
from ofrenda.scene.grids import Cell
from ofrenda.scene.node import Node, Placed
from ofrenda.scene.project import Project
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.kinds.campaign.layout import stop_for
from ofrenda_editor.viewport.items import PaintedItem
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.level_editor import Brush, LevelEditor, Tool, is_hidden, is_hidden_or_locked
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, outline
from ofrenda_editor.viewport.select_tool import SelectTool
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.thumbnails import thumbnail_of_file

_MARGIN = 4096
_LEVELS_OFFERED = 32
_ON_THE_TRAIL = 30
_MANY_STOPS = 100
"""With more stops than this, a change is drawn one patch at a time, between the window's events."""
_PATCH = 360
_SMALLEST_NAMED = 0.4
"""At this zoom or less, the stops' names would cover each other."""


class CampaignEditor(LevelEditor):
    """Edits a campaign's map in the viewport."""

    paints_cells = False

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document, parent)
        assert isinstance(document.root, Campaign)
        self._campaign = document.root
        self._offered: list[str] = []
        self._picture = MapPicture(self._campaign, self.art, is_hidden)
        self._land_cache = ChunkedDrawing(lambda canvas, area: self._picture.paint(canvas, area))
        self._stale_patches: dict[Cell, Rect] = {}
        self._patch_timer = QTimer(self)
        self._patch_timer.timeout.connect(self._redraw_next_patch)
        self._map = PaintedItem(self._land_cache.paint)
        self._marks = PaintedItem(self._paint_marks, z=1)
        self.canvas.addItem(self._map)
        self.canvas.addItem(self._marks)
        document.edited.connect(self._rebuild)
        document.project_changed.connect(self._rebuild)
        document.selection_changed.connect(self._marks.update)
        self._rebuild()

    @property
    def lattice(self) -> Lattice:
        return Lattice(self._campaign.size, CELL)

    def tools(self, brush: Callable[[], Brush | None]) -> dict[str, Tool]:
        return {"select": SelectTool(self)}

    def brushes(self) -> list[Brush]:
        """The levels that are not on the map yet, so that each click puts down the next; and the landmarks."""
        project = self.document.project
        levels = [
            Brush(
                path,
                tr("Levels not on the map"),
                path,
                partial(_thumbnail, project, path),
                partial(stop_for, path, self.document.path),
                label=scene_stem(path),
            )
            for path in self._offered
        ]
        return levels + [
            Brush(
                name,
                tr("Landmarks"),
                tr(title),
                partial(self.art.image, f"campaign/{name}"),
                partial(Landmark.create, tr(title), art=name),
            )
            for name, title in LANDMARKS.items()
        ]

    def surface(self) -> None:
        return None

    def node_at(self, point: QPointF) -> Placed | None:
        """Stops are drawn over landmarks."""
        nodes: list[Placed] = [*self._campaign.find_all(Landmark), *self._campaign.stops]
        return next(
            (node for node in reversed(nodes) if _area(node).contains(point) and not is_hidden_or_locked(node)),
            None,
        )

    def erasable_at(self, point: QPointF) -> Placed | None:
        return self.node_at(point)

    def new_node(self, kind: type[Node], parent: Node, near: QPointF) -> Node:
        node = kind.create()
        if isinstance(node, Placed):
            node.position = self._position(near, parent)
        return node

    def area_of(self, nodes: Sequence[Node]) -> QRectF:
        return reduce(QRectF.united, (_area(node) for branch in nodes for node in branch.find_all(Placed)), QRectF())

    def place(self, make: Callable[[], Placed], cells: Sequence[Cell]) -> None:
        """One node, where the drag ended: nodes on a map are larger than its squares."""
        if cells:
            node, point = make(), self.lattice.cell_area(cells[-1]).center()
            node.position = self._position(point, self._campaign)
            self.add_dropped([node], self._campaign, point)

    def node_for_file(self, path: str, parent: Node, point: QPointF) -> Node:
        if path == self.document.path:
            raise edits.Refused(tr("A campaign cannot be one of its own levels."))
        if path not in self._levels():
            return super().node_for_file(path, parent, point)
        stop = stop_for(path, self.document.path)
        stop.position = self._position(point, parent)
        return stop

    def add_dropped(self, nodes: Sequence[Node], parent: Node, point: QPointF) -> None:
        """Stops that are put on the trail go between their neighbours there; any others go last."""
        stops, occupant = [node for node in nodes if isinstance(node, LevelStop)], self.node_at(point)
        follower = None
        if stops and isinstance(occupant, LevelStop):
            if len(nodes) == 1:
                self.document.select([occupant])
                return
        elif stops:
            legs = zip(self._picture.land.trail.legs, self._campaign.stops[1:], strict=True)
            follower = next((stop for leg, stop in legs if _passes(leg, point) and not stop.is_inner), None)
        with edits.undo_macro(self.document, edits.text_for_adding(nodes)):
            super().add_dropped(nodes, parent, point)
            if follower and follower.parent:
                edits.reparent(self.document, stops, follower.parent, follower.parent.children.index(follower))

    def occupied_areas(self, dropped: Sequence[Node]) -> list[QRectF]:
        return [_area(stop) for stop in self._campaign.stops if stop not in dropped]

    def hover(self, point: QPointF | None) -> str:
        node = None if point is None else self.node_at(point)
        if isinstance(node, LevelStop):
            return f"{node.name}   {node.path or ''}"
        return node.name if node else ""

    def notice(self) -> str:
        return "" if self._campaign.stops else tr("Drag levels here from FileSystem, or place them from the Palette")

    def summary(self) -> str:
        count = len(self._campaign.stops)
        return f"{trn('{n} level', '{n} levels', count)} · {trn('{n} star', '{n} stars', MAX_STARS * count)}"

    def _levels(self) -> list[str]:
        project = self.document.project
        return [path for path in project.remember(CampaignEditor, project.level_paths) if path != self.document.path]

    def _position(self, point: QPointF, parent: Node) -> tuple[float, float]:
        """The middle of the nearest square of the map."""
        x, y = self.lattice.nearest_cell(point)
        return (x + 0.5) * CELL - parent.origin[0], (y + 0.5) * CELL - parent.origin[1]

    def _rebuild(self) -> None:
        stops = self._campaign.stops
        before, self._picture = self._picture, MapPicture(self._campaign, self.art, is_hidden)
        changed = self._picture.changed_areas(before)
        if changed is None:
            self._land_cache.clear()
        elif changed and len(stops) > _MANY_STOPS:
            self._queue_patches(reduce(Rect.union, changed))
        elif changed:
            self._land_cache.invalidate(reduce(Rect.union, changed))
        for item in (self._map, self._marks):
            item.set_bounds(self.bounds.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
            item.update()
        placed = {stop.path for stop in stops}
        offered = [path for path in self._levels() if path not in placed][:_LEVELS_OFFERED]
        if offered != self._offered:
            self._offered = offered
            self.brushes_changed.emit()
        self.status_changed.emit()

    def _queue_patches(self, area: Rect) -> None:
        area = area.intersection(self._picture.land.bounds.grown(_MARGIN))
        left, top, right, bottom = CellWindow.covering(area, _PATCH)
        for key in product(range(left, right), range(top, bottom)):
            part = area.intersection(Rect(*key, 1, 1).scaled(_PATCH))
            self._stale_patches[key] = part.union(self._stale_patches.get(key, part))
        self._patch_timer.start()

    def _redraw_next_patch(self) -> None:
        if self._stale_patches:
            self._land_cache.invalidate(self._stale_patches.pop(next(iter(self._stale_patches))))
            self._map.update()
        else:
            self._patch_timer.stop()

    def _paint_marks(self, canvas: QtCanvas, visible: Rect) -> None:
        for node in self.document.selection:
            if isinstance(node, LevelStop | Landmark):
                outline(canvas.painter, _area(node), theme.ACCENT)
        if canvas.screen_zoom <= _SMALLEST_NAMED:
            return
        tags = CaptionPainter(canvas)
        for stop in self._campaign.stops:
            if visible.contains(top := Vec2(*stop.origin) - (0, STOP_RADIUS + 4)) and not is_hidden(stop):
                tags.add(stop.name[:24], theme.HOVER if stop.level else theme.ERROR, (top, ABOVE))


def _thumbnail(project: Project, path: str, side: int) -> Image:
    return QtImage(thumbnail_of_file(project, path, side))


def _area(node: Placed) -> QRectF:
    return QRectF(*landmark_area(node) if isinstance(node, Landmark) else stop_area(Vec2(*node.origin)))


def _passes(leg: Bezier, point: QPointF) -> bool:
    return any(math.dist(from_qpoint(point), on) < _ON_THE_TRAIL for on in points_along(leg, 12))
