"""A level's goals on a menu: a tile for each, with its picture, what is left of it, and its title."""

import math
from typing import NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import with_opacity
from ofrenda.theme.art import Art
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.status_panel import GoalStatus, paint_countdown

_NARROWEST, _WIDEST = 100, 156
TILE_HEIGHT = 132
_COUNT, _TITLE, _GAP = 26, 34, 3
_SHORTEST_TITLED = 96


class TileGrid(NamedTuple):
    """Rows of tiles of one size, each row centred."""

    tiles: int
    across: int
    tile: Vec2

    @staticmethod
    def within(room: Vec2, tiles: int, scale: float) -> "TileGrid":
        """In as few rows as hold them, evenly. If that is too many for `room`, the tiles are smaller."""
        rows = math.ceil(tiles / max(1, room.x // (_NARROWEST * scale)))
        rows = max(1, min(rows, int(room.y // (2.5 * _COUNT * scale))))
        across = max(1, math.ceil(tiles / rows))
        size = Vec2(min(room.x / across, _WIDEST * scale), max(0, min(room.y / rows, TILE_HEIGHT * scale)))
        return TileGrid(tiles, across, size)

    @property
    def height(self) -> int:
        return int(math.ceil(self.tiles / self.across) * self.tile.y)

    def places(self, area: Rect) -> list[Rect]:
        places = []
        for index in range(self.tiles):
            row, column = divmod(index, self.across)
            in_row = min(self.across, self.tiles - row * self.across)
            left = area.center.x + (column - in_row / 2) * self.tile.x
            places.append(Rect(left, area.y + row * self.tile.y, *self.tile))
        return places


def paint_goal_tile(canvas: Canvas, art: Art, place: Rect, goal: GoalStatus, scale: float) -> None:
    """One that is small loses its title."""
    with canvas.saved():
        canvas.translate(*place.top_left)
        canvas.scale(scale)
        tile = Rect(0, 0, *place.size / scale).grown(-_GAP)
        canvas.draw_rect(tile, with_opacity(skin().text, 0.08), radius=14)
        has_title = place.height >= _SHORTEST_TITLED * scale and place.width >= 0.8 * _NARROWEST * scale
        title = tile.adjusted(_GAP, tile.height - _GAP - (_TITLE if has_title else 0), -_GAP, -_GAP)
        count = title._replace(y=title.y - _COUNT, height=_COUNT)
        picture = Rect.from_edges(title.x, tile.y + 2 * _GAP, title.right, count.y)
        canvas.draw_image(goal.picture, picture.fit(Vec2(1, 1)))
        paint_countdown(canvas, art, count, goal, 24, "center")
        if has_title:
            hud.paragraph(canvas, title, goal.title, 14, skin().muted, "center", is_centred=True)
