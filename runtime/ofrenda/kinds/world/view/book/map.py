"""The page that shows the world in play from above."""

from collections.abc import Iterator
from typing import NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.style import Color, Stroke, bold, with_opacity
from ofrenda.graphics.text import elided, text_width
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.nodes.objective import OBJECTIVE_PICTURE
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.view.book.map_picture import LARGEST_PICTURE, WorldMapPicture
from ofrenda.kinds.world.view.book.page import BookPage
from ofrenda.kinds.world.view.objective_plate import marked_area, objective_words
from ofrenda.kinds.world.view.objects import rect_of
from ofrenda.kinds.world.view.widgets import Target, pressing, text_button
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, MARIGOLD
from ofrenda.theme.skin import skin
from ofrenda.theme.sprite import Picture
from ofrenda.view import hud
from ofrenda.view.hud import MARGIN, TARGET

_CLOSE_TILE, _WIDEST_CAPTION = 18, 170
_LEGEND_LINE, _LEGEND_TEXT, _SIDE_LEGEND = 26, 13, 170


class Mark(NamedTuple):
    """Something that the map points out."""

    at: Vec2
    picture: Picture
    legend: str
    caption: str = ""
    rim: Color = ""
    """Of the disc behind it. Without one it is a pin, which stays at the edge when its place is out of view."""


class MapPage(BookPage):
    """The whole world, or a closer look at it that scrolls, with the hero, the objectives and what the nodes mark."""

    title = N_("Map")
    button = "map"

    def __init__(self, art: Art, level: WorldLevel, picture: WorldMapPicture) -> None:
        super().__init__()
        self._art, self._world, self._level, self._picture = art, level.world, level, picture
        self._area = rect_of(level.world.box)
        self._objective = level.objectives.current(level.party)
        self.marks = list(self._find_marks())
        """From the back to the front."""
        self._is_close = self._can_zoom = self._looks_for_hero = False

    def _find_marks(self) -> Iterator[Mark]:
        level = self._level
        for node in level.layout.boxes:
            if node.is_present(level.progress) and (mark := node.map_mark(level.progress, level.project)):
                rim = MARIGOLD if mark.is_lit else skin().trim
                yield Mark(
                    rect_of(level.layout.box_of(node, level.progress)).center,
                    mark.picture,
                    mark.legend,
                    mark.caption,
                    rim,
                )
        hero = level.player
        yield Mark(Vec2(*hero.position), hero.hero.row.picture(level.project), tr("You"), rim=CREAM)
        if self._objective and (place := marked_area(self._objective, level)):
            yield Mark(place.center, OBJECTIVE_PICTURE, tr("Objective"))

    @property
    def interact_words(self) -> str:
        if not self._can_zoom:
            return ""
        return tr("zoom out") if self._is_close else tr("zoom in")

    def interact(self) -> None:
        self._is_close = self._looks_for_hero = self._can_zoom and not self._is_close

    def paint(self, canvas: Canvas, area: Rect, targets: list[Target]) -> None:
        view = self._paint_legend(canvas, self._paint_heading(canvas, area))
        canvas.draw_rect(view, skin().dark, radius=9)
        with canvas.saved():
            canvas.clip(view)
            to_view = self._place_world(view)
            shown = to_view.map_rect(self._area)
            canvas.draw_image(self._picture.image(shown.size * canvas.to_pixels().zoom), shown)
            canvas.draw_rect(shown, with_opacity(skin().dark, 0.25))
            side = min(max(to_view.zoom * self._world.tile_size * 2, 20), 34)
            for mark in self.marks:
                self._paint_mark(canvas, view, to_view.map(mark.at), side, mark)
            self._paint_captions(canvas, view, to_view, side)
        if self._can_zoom:
            button = Rect(view.right - TARGET - 4, view.bottom - TARGET - 4, TARGET, TARGET)
            text_button(canvas, button, "")
            hud.label(canvas, button, "–" if self._is_close else "+", 28)
            targets.append(Target(button, pressing("interact")))

    def _place_world(self, view: Rect) -> Transform:
        """From the world to the view. A margin keeps the marks on its edge in sight."""
        room, tile = view.grown(-14), self._world.tile_size
        whole = room.fit(self._area.size).width / self._area.width
        close = min(max(_CLOSE_TILE / tile, 2 * whole), LARGEST_PICTURE / max(self._area.size))
        self._can_zoom = whole * tile < _CLOSE_TILE and close > 1.2 * whole
        zoom = close if self._is_close and self._can_zoom else whole
        if self._looks_for_hero:
            self.scroll, self._looks_for_hero = Vec2(*self._level.player.position) * zoom - room.size / 2, False
        size = self._area.size * zoom
        self._fit(size - (0.5, 0.5), room.size)
        return Transform(zoom, *(room.center - (size - self.overflow) / 2 - self.scroll).rounded())

    def _paint_mark(self, canvas: Canvas, view: Rect, at: Vec2, side: float, mark: Mark) -> None:
        if mark.rim:
            canvas.draw_circle(at, side * 0.55, with_opacity(skin().dark, 0.85), Stroke(mark.rim, 2))
            hud.picture(canvas, self._art, Rect.around(at, side * 0.85), mark.picture)
        else:
            room, head = view.grown(-side * 0.6), at - (0, side * 0.85)
            head = Vec2(min(max(head.x, room.x), room.right), min(max(head.y, room.y), room.bottom))
            hud.picture(canvas, self._art, Rect.around(head, side * 1.2), mark.picture)

    def _paint_captions(self, canvas: Canvas, view: Rect, to_view: Transform, side: float) -> None:
        """Under their marks, or else over them. One that has no room is left out."""
        font, taken = bold(hud.SMALLEST_TEXT), [Rect.around(to_view.map(mark.at), side) for mark in self.marks]
        for mark in self.marks:
            if mark.caption and view.contains(at := to_view.map(mark.at)):
                text = elided(mark.caption, font, _WIDEST_CAPTION)
                half = text_width(text, font) / 2 + 4
                x = min(max(at.x, view.x + half), view.right - half)
                for place in (Rect.around((x, at.y + way * (side * 0.6 + 8)), 2 * half, 14) for way in (1, -1)):
                    if view.encloses(place) and not any(map(place.intersects, taken)):
                        hud.outlined_text(canvas, place.center, text, font.size, CREAM)
                        taken.append(place)
                        break

    def _paint_heading(self, canvas: Canvas, area: Rect) -> Rect:
        """The world's title and the current objective: on one line, if it is wide. Returns the room that is left."""
        title, line = self._world.display_title, area.adjusted(4, 0, -4, 0)._replace(height=26)
        hud.label(canvas, line, title, 18, skin().accent, "left")
        if self._objective:
            words = objective_words(self._objective)
            beside = line.adjusted(hud.label_width(title, 18) + 2 * MARGIN, 0, 0, 0)
            if hud.label_width(words, 14) <= beside.width:
                hud.label(canvas, beside, words, 14, align="left")
            else:
                line = line._replace(y=line.bottom, height=38)
                hud.paragraph(canvas, line, words, 14, is_centred=True)
        return area.adjusted(0, line.bottom + 4 - area.y, 0, 0)

    def _paint_legend(self, canvas: Canvas, area: Rect) -> Rect:
        """At the foot; or at the side, where height is scarce. Returns the room that is left."""
        kinds = {mark.legend: mark for mark in self.marks}
        is_at_side = area.width > 2.2 * area.height
        room = area.adjusted(area.width - _SIDE_LEGEND + MARGIN, 0, 0, 0) if is_at_side else area
        places, x, y = {}, 0.0, 0.0
        for legend in reversed(kinds):
            width = room.width if is_at_side else _LEGEND_LINE + hud.label_width(legend, _LEGEND_TEXT) + 2 * MARGIN
            if x and x + width > room.width:
                x, y = 0, y + _LEGEND_LINE
            places[legend], x = Rect(room.x + x, y, width, _LEGEND_LINE), x + width
        top = area.y if is_at_side else area.bottom - y - _LEGEND_LINE
        for legend, place in places.items():
            if (row := place.translated((0, top))).bottom <= area.bottom + 1:
                picture = Rect.around((row.x + _LEGEND_LINE / 2, row.center.y), 22)
                hud.picture(canvas, self._art, picture, kinds[legend].picture)
                hud.label(canvas, row.adjusted(_LEGEND_LINE + 3, 0, 0, 0), legend, _LEGEND_TEXT, skin().muted, "left")
        return area.adjusted(0, 0, -_SIDE_LEGEND, 0) if is_at_side else area._replace(height=top - area.y - 4)
