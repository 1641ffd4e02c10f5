"""What a drag on the World Map does: it moves worlds, selects them, or makes a door."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda_editor.kinds.world.atlas import edits
from ofrenda_editor.kinds.world.atlas.arrangement import snapped
from ofrenda_editor.kinds.world.atlas.chart import MapWorld
from ofrenda_editor.kinds.world.atlas.edits import Spot
from ofrenda_editor.kinds.world.atlas.painting import area_of, paint_arrow
from ofrenda_editor.kinds.world.atlas.state import MapState
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.widgets import theme

_SNAP_REACH, _SHORTEST_DRAG = 12, 4  # pixels on screen


class Gesture:
    """A drag that is under way. It changes nothing until it is finished."""

    def __init__(self, state: MapState, point: QPointF) -> None:
        self._state = state
        self._from = self._to = point
        self._has_moved = False

    def drag(self, point: QPointF, zoom: float) -> None:
        self._to = point
        self._has_moved |= QLineF(self._from, point).length() * zoom >= _SHORTEST_DRAG

    def finish(self) -> None:
        """May raise `Refused` or `OfrendaError`."""

    def paint(self, painter: QPainter) -> None: ...

    def words(self) -> str:
        """For the status line."""
        return ""


class BoxSelection(Gesture):
    """Adds the worlds that a rectangle touches to the selection."""

    @property
    def _area(self) -> QRectF:
        return QRectF(self._from, self._to).normalized()

    def finish(self) -> None:
        touched = [world.path for world in self._state.shown() if area_of(world.box).intersects(self._area)]
        self._state.select({*self._state.selected, *touched})

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self._area, theme.translucent(theme.ACCENT, 0.12))
        outline(painter, self._area, theme.ACCENT, 1)


class WorldDrag(Gesture):
    """Moves the selected worlds, of which the one that is held snaps. They land on the floor that is shown."""

    def __init__(self, state: MapState, point: QPointF, held: MapWorld) -> None:
        super().__init__(state, point)
        self._held = self._now = held
        self._worlds = state.selection()

    def drag(self, point: QPointF, zoom: float) -> None:
        super().drag(point, zoom)
        state, (left, top), by = self._state, self._held.box[:2], point - self._from
        if not (self._has_moved or self._held.floor not in (None, state.floor)):
            return
        self._now = self._held.at((round(left + by.x()), round(top + by.y())))
        if state.snaps:
            self._now = snapped(self._now, state.unselected(), _SNAP_REACH / zoom)
        dx, dy = self._now.box.left - left, self._now.box.top - top
        state.lifted = {w.path: w._replace(box=w.box.moved(dx, dy), floor=state.floor) for w in self._worlds}

    def finish(self) -> None:
        state = self._state
        if moved := [world for world in self._worlds if state.lifted.get(world.path, world) != world]:
            edits.place(state.workspace, [state.lifted[world.path] for world in moved], state.floor, state.unselected())

    def words(self) -> str:
        return f"{self._now.name}   {self._now.box.left:.0f}, {self._now.box.top:.0f}"


class DoorDrag(Gesture):
    """Makes a two-way door between the tile at which it begins and the tile at which it ends."""

    def __init__(self, state: MapState, point: QPointF, origin: MapWorld) -> None:
        super().__init__(state, point)
        self._origin = origin
        self._start = Spot(origin.path, origin.tile_under((point.x(), point.y())))

    def _end(self) -> tuple[MapWorld, Spot] | None:
        world = self._state.world_under(self._to)
        return (world, Spot(world.path, world.tile_under((self._to.x(), self._to.y())))) if world else None

    def _refusal(self) -> str:
        end = self._end()
        spots = (self._start, end[1]) if end else (self._start,)
        return next(filter(None, (edits.door_refusal(spot, self._state.workspace.project) for spot in spots)), "")

    def finish(self) -> None:
        if (end := self._end()) and end[1] != self._start:
            edits.make_door(self._state.workspace, self._start, end[1])

    def paint(self, painter: QPainter) -> None:
        end = self._end()
        color = theme.ERROR if self._refusal() else theme.NODE if end else theme.MUTED
        line = QLineF(paint_spot(painter, self._origin, self._start, color), self._to)
        if end:
            line.setP2(paint_spot(painter, *end, color))
        paint_arrow(painter, line, color, is_two_way=True)

    def words(self) -> str:
        return self._refusal() or tr("Let go where the door is to lead. Page Up and Page Down change the floor.")


def paint_spot(painter: QPainter, world: MapWorld, spot: Spot, color: str) -> QPointF:
    """Outlines its tile. Returns where it is on the map."""
    centre = world.to_map(spot.point)
    outline(painter, area_of(Box.around(centre, world.tile, world.tile)), color)
    return QPointF(*centre)
