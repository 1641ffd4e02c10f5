"""All that is drawn over a world, and where it goes in a window of any shape."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.sprites import CachedDrawing
from ofrenda.graphics.style import Stroke, bold, with_opacity
from ofrenda.graphics.text import paragraph_size, text_width
from ofrenda.i18n import tr
from ofrenda.kinds.world.items.features import Features
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.view import battle
from ofrenda.kinds.world.view.book.book import Book
from ofrenda.kinds.world.view.inventory import InventoryPage
from ofrenda.kinds.world.view.objective_plate import ObjectivePlate
from ofrenda.kinds.world.view.objects import rect_of
from ofrenda.kinds.world.view.status import CornerPanels
from ofrenda.kinds.world.view.talk import paint_talk
from ofrenda.kinds.world.view.touch_buttons import ON_SCREEN
from ofrenda.kinds.world.view.widgets import Target, pressing
from ofrenda.theme.art import Art
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.bindings import key_name, with_key_names
from ofrenda.view.devices import HAND
from ofrenda.view.hud import MARGIN, TARGET
from ofrenda.view.presenter import THUMB_ROOM

_WIDEST_BOSS_BAR, _NARROWEST_BOSS_BAR = 560, 200
_BUTTON_PICTURES = {"inventory": "hud/bag", "map": "hud/map", "journal": "hud/journal"}


class WorldHud:
    """Paints the display, and notes what can be clicked or tapped in it."""

    def __init__(self, art: Art, level: WorldLevel, book: Book) -> None:
        self.targets: list[Target] = []
        """Those of the last frame, from the back to the front."""
        self.pointer: Vec2 | None = None
        """Where the mouse is."""
        self.boss_bars = Rect()
        self.objective = ObjectivePlate(art, level)
        self._art, self._level, self._book = art, level, book
        self._buttons = CachedDrawing()
        self._corners = CornerPanels(art, level.player)
        self._are_boss_bars_low = False

    def target_at(self, point: Vec2) -> Target | None:
        return next((target for target in reversed(self.targets) if target.area.contains(point)), None)

    def paint(self, canvas: Canvas, area: Rect, to_hud: Transform, message: str, book_button: str) -> None:
        """`to_hud` leads from the world to `area`. `book_button` opens the book; it is empty if that has no page."""
        level, self.targets = self._level, []
        if self._book.page:
            self._book.paint(canvas, area, self.targets)
        elif level.inventory:
            InventoryPage(canvas, self._art, level.inventory, level.party, self.targets).paint(area, message)
        else:
            self._paint_over_play(canvas, area, to_hud, message, book_button)
        if self.pointer and (target := self.target_at(self.pointer)) and target.is_lit:
            canvas.draw_rect(
                target.area, with_opacity(skin().text, 0.08), Stroke(with_opacity(skin().text, 0.7), 1.5), radius=9
            )

    def _paint_over_play(self, canvas: Canvas, area: Rect, to_hud: Transform, message: str, book_button: str) -> None:
        level, tile = self._level, self._level.obstacles.tile
        hero = to_hud.map_rect(Rect.around(level.player.position, tile, 1.5 * tile))
        self.objective.paint_pin(canvas, area, to_hud, hero)
        if not level.talk.line and (near := level.interactable_in_reach()):
            self._paint_offer(canvas, area, to_hud, near)
        left, right = self._corners.paint_top(canvas, area, hero)
        if level.talk.line:
            foot = area.grown(-MARGIN)._replace(y=paint_talk(canvas, self._art, area, level, self.targets), height=0)
        else:
            if plate := self.objective.paint(canvas, area, left, hero):
                self.targets.append(Target(plate, pressing("journal")))
                left = left.union(plate)
            self._paint_buttons(canvas, area, book_button)
            foot = self._paint_boss_bars(canvas, left, right, self._paint_controls(canvas, area, hero), hero)
        if message:
            _paint_message(canvas, area, foot, with_key_names(message, ON_SCREEN))

    def _paint_buttons(self, canvas: Canvas, area: Rect, book_button: str) -> None:
        """Those beside the pause button."""
        names = filter(None, ("inventory" if Features.of(self._level.project).has_inventory else "", book_button))
        places = {name: hud.corner_button(area, index) for index, name in enumerate(names, 1)}

        def draw(own: Canvas) -> None:
            for name, place in places.items():
                hud.icon_button(own, self._art, place, _BUTTON_PICTURES[name])

        if places:
            strip = hud.corner_button(area, 1).union(hud.corner_button(area, len(places)))
            self._buttons.paint(canvas, strip.grown(2), draw, list(places))
        self.targets += (Target(place, pressing(name)) for name, place in places.items())

    def _paint_controls(self, canvas: Canvas, area: Rect, hero: Rect) -> Rect:
        """Returns the line above which the middle of the display is free."""
        foot = area.grown(-MARGIN)._replace(y=area.bottom - MARGIN, height=0)
        if HAND.device != "touch":
            foot = foot._replace(y=hud.prompt_strip(area).y - (20 if hud.is_small(area) else 4))
            self._corners.paint_hands(canvas, area, foot.y, hero)
        if hud.is_portrait(area):
            return foot._replace(y=area.bottom - THUMB_ROOM.y - 2 * MARGIN)
        return foot.adjusted(THUMB_ROOM.x, 0, -THUMB_ROOM.x, 0)

    def _paint_boss_bars(self, canvas: Canvas, left: Rect, right: Rect, foot: Rect, hero: Rect) -> Rect:
        """At the top or at the `foot`, changing places when the hero comes near. Returns the foot that is left."""
        bosses = battle.fighting_bosses(self._level)
        height, room = len(bosses) * battle.BOSS_BAR_PITCH, right.x - left.right - 2 * MARGIN
        if room >= _NARROWEST_BOSS_BAR:
            high = Rect.around(((left.right + right.x) / 2, left.y + height / 2), min(room, _WIDEST_BOSS_BAR), height)
        else:
            high = Rect(left.x, max(left.bottom, right.bottom) + MARGIN, right.right - left.x, height)
        low = Rect.around((foot.center.x, foot.y - height / 2), min(foot.width, _WIDEST_BOSS_BAR), height)
        if (low if self._are_boss_bars_low else high.adjusted(0, -high.y, 0, 0)).intersects(hero.grown(hero.width / 2)):
            self._are_boss_bars_low = hero.center.y < (high.center.y + low.center.y) / 2
        self._are_boss_bars_low &= bool(bosses)
        self.boss_bars = low if self._are_boss_bars_low else high
        battle.paint_boss_bars(canvas, self.boss_bars, bosses)
        return foot._replace(y=low.y) if self._are_boss_bars_low else foot

    def _paint_offer(self, canvas: Canvas, area: Rect, to_hud: Transform, near: Interactable) -> None:
        """What can be done with a thing: over it; or under it, where it would hide the hero or leave the window."""
        level = self._level
        thing = to_hud.map_rect(rect_of(level.layout.boxes[near]))
        size = min(max(14, level.obstacles.tile * to_hud.zoom / 4), 22)
        verb = tr(near.verb) if HAND.device == "touch" else f"{key_name('interact')}: {tr(near.verb)}"
        is_hero_above = to_hud.map(level.player.position).y < thing.y
        is_under = thing.y < 4 * size or (is_hero_above and thing.bottom < area.bottom - 4 * size)
        y, step = (thing.bottom + size * 0.8, size * 1.3) if is_under else (thing.y - size * 0.6, -size * 1.3)
        place = Rect.around(thing.center, max(thing.width, TARGET), max(thing.height, TARGET))
        for text, color in ((verb, skin().accent), (near.prompt_caption(level.progress, level.project), skin().text)):
            if text:
                width = text_width(text, bold(size)) + MARGIN
                middle = Vec2(min(max(thing.center.x, width / 2), area.right - width / 2), y)
                hud.outlined_text(canvas, middle, text, size, color)
                place, y = place.union(Rect.around(middle, width, size * 1.3)), y + step
        self.targets.append(Target(place, pressing("interact"), is_lit=False))


def _paint_message(canvas: Canvas, area: Rect, foot: Rect, message: str) -> None:
    size = 15 if hud.is_small(area) else 21
    width = min(hud.label_width(message, size) + 2 * size, foot.width)
    height = min(paragraph_size(message, bold(size), width - 1.5 * size).y + 1, 150) + size
    box = Rect(foot.center.x - width / 2, max(area.y, foot.y - MARGIN - height), width, height)
    hud.panel(canvas, box)
    words = box.adjusted(0.75 * size, size / 2, -0.75 * size, -size / 2)
    hud.paragraph(canvas, words, message, size, skin().text, "center", is_centred=True)
