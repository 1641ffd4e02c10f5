"""What part of a world the window shows."""

import math

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.nodes.rooms import Room
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.view.objects import rect_of
from ofrenda.theme.skin import skin
from ofrenda.view.effects import MOTION, ease_out

_TILES_IN_VIEW = 13
"""Along the window's shorter side, at a zoom of 100 %."""
_SLIDE_SECONDS = 0.4


class Camera:
    """Follows the hero within the room that holds them, or else within the world. It suits a window of any shape."""

    def __init__(self, world: World, hero: Vector) -> None:
        self._world = world
        self._rooms = {room: rect_of(room.box) for room in world.find_all(Room)}
        self._hero = Vec2(*hero)
        self.room = self._room_before = self._room_at(hero)
        self._slid = 1.0
        """How much of the way from the room before it has come."""

    def _room_at(self, point: Vector) -> Room | None:
        """The smallest, so that a room may lie within another."""
        holding = (room for room, area in self._rooms.items() if area.contains(point))
        return min(holding, key=lambda room: math.prod(self._rooms[room].size), default=None)

    def follow(self, hero: Vector, seconds: float = 0) -> None:
        """Where two rooms share a wall, the hero stays in the one that they came from."""
        self._hero, self._slid = Vec2(*hero), min(1, self._slid + seconds / _SLIDE_SECONDS)
        room, here = self._room_at(hero), self._area(self.room)
        is_still_inside = self.room and room and here.contains(hero) and not here.encloses(self._area(room))
        if room is not self.room and not is_still_inside:
            self._room_before, self.room, self._slid = self.room, room, float(MOTION.reduced)

    def transform(self, window: Vec2, clear: Rect | None = None) -> Transform:
        """From the world to a window of that size. Every tile covers whole pixels, so none has a seam.

        The hero is kept within the `clear` part of the window, even if that shows what lies beyond the edge.
        """
        zoom = self._tile_pixels(window) / self._world.tile_size
        before, now = (self._middle(room, window / zoom) for room in (self._room_before, self.room))
        corner = window / 2 - (now + (before - now) * (1 - ease_out(self._slid))) * zoom
        if clear and not (self.room and self.room.shown_whole):
            corner = _nearest_in(clear, corner + self._hero * zoom) - self._hero * zoom
        return Transform(zoom, *corner.rounded())

    def _tile_pixels(self, window: Vec2) -> int:
        world, tile = self._world, self._world.tile_size
        if self.room and self.room.shown_whole:
            size = self._rooms[self.room].size
            pixels = math.floor(min(window.x / size.x, window.y / size.y) * tile)
            scale = pixels // tile
        else:
            pixels = round(min(window) / _TILES_IN_VIEW * world.zoom / 100)
            scale = round(pixels / tile)
        return scale * tile if world.whole_scale and scale else max(1, pixels)

    def _area(self, room: Room | None) -> Rect:
        return self._rooms[room] if room else rect_of(self._world.box)

    def _middle(self, room: Room | None, view: Vec2) -> Vec2:
        """The point nearest to the hero round which the view stays within the room."""
        area = self._area(room)
        spare = Vec2(max(area.width - view.x, 0), max(area.height - view.y, 0))
        return _nearest_in(Rect(*area.center - spare / 2, *spare), self._hero)

    def paint_mask(self, canvas: Canvas, visible: Rect) -> None:
        """Darken what the room hides. The opening slides with the camera."""
        before, now = (
            self._rooms[room] if room and room.hides_outside else visible for room in (self._room_before, self.room)
        )
        left_over = 1 - ease_out(self._slid)
        shown = Rect(*(new + (old - new) * left_over for old, new in zip(before, now, strict=True)))
        whole = visible.union(shown)
        with canvas.saved():
            canvas.set_antialiasing(False)
            for edges in (
                (whole.x, whole.y, whole.right, shown.y),
                (whole.x, shown.bottom, whole.right, whole.bottom),
                (whole.x, shown.y, shown.x, shown.bottom),
                (shown.right, shown.y, whole.right, shown.bottom),
            ):
                if not (side := Rect.from_edges(*edges)).is_empty:
                    canvas.draw_rect(side, skin().dark)


def _nearest_in(area: Rect, point: Vec2) -> Vec2:
    return Vec2(min(max(point.x, area.x), area.right), min(max(point.y, area.y), area.bottom))
