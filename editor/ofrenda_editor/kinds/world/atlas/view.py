"""The World Map's view: it draws the map, and turns the pointer and the keys into gestures."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QGraphicsScene

from ofrenda.diagnostics import OfrendaError
from ofrenda.graphics.geometry import Vec2
from ofrenda.i18n import tr
from ofrenda.kinds.world.root import World
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.kinds.world.atlas import edits, painting, words
from ofrenda_editor.kinds.world.atlas.arrangement import union
from ofrenda_editor.kinds.world.atlas.chart import Arrow, MapWorld, Route
from ofrenda_editor.kinds.world.atlas.gestures import BoxSelection, DoorDrag, Gesture, WorldDrag, paint_spot
from ofrenda_editor.kinds.world.atlas.painting import MARK_RADIUS, area_of
from ofrenda_editor.kinds.world.atlas.state import MapState
from ofrenda_editor.kinds.world.atlas.steps import paint_steps
from ofrenda_editor.kinds.world.live_proof import LiveProof
from ofrenda_editor.viewport.pan_zoom import PanZoomView
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import ARROW_STEPS
from ofrenda_editor.widgets.dialogs import tell_error

_EMPTY = QRectF(0, 0, 1536, 1024)
_MOST_TILES_FITTED = 1000
"""A wider map counts its cells as larger, so that the view can be zoomed out to all of it."""
_MOST_BOLD_ARROWS = 40
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class MapView(PanZoomView):
    """Shows the worlds of one floor, and the outlines of the others."""

    pointed = Signal(str)
    """What is under the pointer, or why an edit was refused."""
    opened = Signal(str, str)
    """The path of a world, and the id of a node to select in it, if any."""
    world_wanted = Signal(QPointF)

    def __init__(self, state: MapState) -> None:
        super().__init__(QGraphicsScene(state))
        self.state = state
        self.makes_doors = False
        self.pointer: QPointF | None = None
        self._clicked: QPointF | None = None
        self._gesture: Gesture | None = None
        self.viewport().setMouseTracking(True)
        for signal in (state.changed, state.chart.drawn):
            signal.connect(self.viewport().update)
        state.chart.charted.connect(self.follow_bounds)
        self._proof = LiveProof.of(state.workspace)
        self._proof.steps_chosen.connect(self.viewport().update)
        self.moved.connect(self._ask_for_pictures)

    @property
    def bounds(self) -> QRectF:
        worlds = self.state.chart.worlds.values()
        return area_of(union(world.box for world in worlds)) if worlds else _EMPTY

    @property
    def cell_size(self) -> float:
        tile = min((world.tile for world in self.state.chart.worlds.values()), default=World.tile_size.default)
        return max(tile, self.bounds.width() / _MOST_TILES_FITTED, self.bounds.height() / _MOST_TILES_FITTED)

    @property
    def here(self) -> QPointF:
        """Where the last click was, if that is in sight; else the middle."""
        return self._clicked if self._clicked is not None and self.visible_area.contains(self._clicked) else self.middle

    def _ask_for_pictures(self) -> None:
        self.state.chart.look_at(self.visible_area, self.zoom * self.devicePixelRatioF())

    def attempt(self, edit: Callable[[], object]) -> None:
        """Make an edit and show it at once, without moving the view; or say why it cannot be made."""
        self.hold_still()
        try:
            edit()
        except Refused as refusal:
            self.pointed.emit(str(refusal))
        except OfrendaError as error:
            tell_error(self, tr("That cannot be done"), error)
        self.state.lifted = {}
        self.state.chart.catch_up()

    # The pointer and the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self.is_panning or event.button() == Qt.MouseButton.MiddleButton:
            return
        if self._gesture:  # another button calls it off
            self._cancel()
            return
        state, point = self.state, self.mapToScene(event.position().toPoint())
        world, is_left = state.world_under(point), event.button() == Qt.MouseButton.LeftButton
        self.pointer = self._clicked = point
        if world and is_left and self.makes_doors:
            state.select([world.path])
            self._gesture = DoorDrag(state, point, world)
            return
        if event.modifiers() & _ADDING:
            state.select(state.selected ^ {world.path} if world else state.selected)
        elif not (world and world.path in state.selected):
            state.select([world.path] if world else [])
        if is_left and not world:
            self._gesture = BoxSelection(state, point)
        elif is_left and world in state.selection():
            self._gesture = WorldDrag(state, point, world)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.pointer = self.mapToScene(event.position().toPoint())
        if self._gesture or self.makes_doors:
            self.follow_pointer()
        else:
            self.pointed.emit(self._hover_words())

    def follow_pointer(self) -> None:
        if self.pointer is not None and self._gesture:
            self._gesture.drag(self.pointer, self.zoom)
        self.pointed.emit(self._gesture.words() if self._gesture else self._hover_words())
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and (gesture := self._gesture):
            self._gesture = None
            self.pointed.emit("")
            self.attempt(gesture.finish)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self.is_panning:
            self.mousePressEvent(event)
            return
        point = self.mapToScene(event.position().toPoint())
        if found := self._exit_near(point):
            self.opened.emit(found[0].path, found[1].id)
        elif world := self.state.world_under(point):
            self.opened.emit(world.path, "")
        else:
            self.world_wanted.emit(point)

    def leaveEvent(self, event: QEvent) -> None:
        if not self._gesture:
            self.pointer = None
            self.follow_pointer()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._cancel()
        elif event.key() in ARROW_STEPS and not self._gesture:
            self.attempt(partial(self._nudge, *ARROW_STEPS[event.key()]))
        else:
            super().keyPressEvent(event)

    def _cancel(self) -> None:
        self._gesture, self.state.lifted = None, {}
        self.follow_pointer()

    def _nudge(self, across: int, down: int) -> None:
        state = self.state
        if worlds := state.selection():
            step = min(world.tile for world in worlds) if state.snaps else 1
            moved = [world._replace(box=world.box.moved(across * step, down * step)) for world in worlds]
            edits.place(state.workspace, moved, state.floor, state.unselected())

    def _exit_near(self, point: QPointF) -> tuple[MapWorld, Route] | None:
        exits = ((world, route) for world in self.state.shown() for route in world.routes)
        distances = [(QLineF(QPointF(*w.to_map(r.start)), point).length(), w, r) for w, r in exits]
        nearest = min(distances, key=lambda each: each[0], default=None)
        return nearest[1:] if nearest and nearest[0] <= max(MARK_RADIUS / self.zoom, nearest[1].tile / 2) else None

    def _hover_words(self) -> str:
        if self.pointer is None:
            return ""
        if found := self._exit_near(self.pointer):
            return words.of_route(found[1], self.state.chart.worlds)
        world = self.state.world_under(self.pointer)
        return words.of_world(world, self.state.workspace.project) if world else ""

    # Drawing

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        state, chart, visible = self.state, self.state.chart, QRectF(rect)
        for world in map(state.world, chart.worlds):
            if not world.is_on(state.floor):
                painting.paint_outline(painter, world, theme.RAISED)
        worlds = [world for world in state.shown() if area_of(world.box).intersects(visible)]
        for world in worlds:
            painting.paint_world(painter, world, chart.picture(world.path))
        painting.paint_overlaps(painter, worlds)
        for world in worlds:
            is_selected = world.path in state.selected
            painting.paint_name(painter, world, theme.ACCENT if is_selected else theme.TEXT)
            if is_selected:
                painting.paint_outline(painter, world, theme.ACCENT, 2)
        crossings = [
            (world.box, crossing)
            for world in worlds
            for crossing in chart.crossings.get(world.path, ())
            if world.path not in state.lifted and crossing.neighbour.path not in state.lifted
        ]
        painting.paint_crossings(painter, crossings)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for arrow in chart.arrows:
            self._paint_arrow(painter, arrow)
        if self._proof.steps:
            corners = {world.path: Vec2(*world.box[:2]) for world in state.shown()}
            paint_steps(QtCanvas(painter), self._proof.steps, corners.get, self.cell_size)
        if self._gesture:
            self._gesture.paint(painter)
        elif self.makes_doors and self.pointer is not None and (under := state.world_under(self.pointer)):
            spot = edits.Spot(under.path, under.tile_under((self.pointer.x(), self.pointer.y())))
            is_refused = edits.door_refusal(spot, state.workspace.project)
            paint_spot(painter, under, spot, theme.ERROR if is_refused else theme.NODE)

    def _paint_arrow(self, painter: QPainter, arrow: Arrow) -> None:
        """An end on another floor is left out, and the other shows stairs. A selection's arrows stand out."""
        state, route = self.state, arrow.route
        origin = state.world(arrow.origin)
        start = QPointF(*origin.to_map(route.start))
        if arrow.kind in ("broken", "away") or not route.end:
            if origin.is_on(state.floor) and arrow.kind == "broken":
                painting.paint_mark(painter, start, "close-thick", theme.ERROR)
            elif origin.is_on(state.floor):
                painting.paint_mark(painter, start, "export" if route.destination else "flag-checkered", theme.TEXT)
            return
        beyond, is_two_way = state.world(route.destination), arrow.kind == "two-way"
        end, color = QPointF(*beyond.to_map(route.end)), theme.NODE if is_two_way else theme.WARNING
        shown = [point for world, point in ((origin, start), (beyond, end)) if world.is_on(state.floor)]
        if len(shown) == 2:
            is_busy = bool(state.selected) or len(state.chart.arrows) > _MOST_BOLD_ARROWS
            is_faint = is_busy and state.selected.isdisjoint((origin.path, beyond.path))
            painting.paint_arrow(painter, QLineF(start, end), color, is_two_way=is_two_way, is_faint=is_faint)
        elif shown:
            painting.paint_mark(painter, shown[0], "stairs", color)
