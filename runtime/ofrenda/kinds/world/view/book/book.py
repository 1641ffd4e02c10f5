"""The book itself: its tabs, and what the buttons and the pointer do in it."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import with_opacity
from ofrenda.i18n import tr
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.view.book.journal import JournalPage, ObjectivesPage, TalksPage
from ofrenda.kinds.world.view.book.map import MapPage
from ofrenda.kinds.world.view.book.map_picture import WorldMapPicture
from ofrenda.kinds.world.view.book.page import BookPage
from ofrenda.kinds.world.view.widgets import Target, frame, pressing, steps
from ofrenda.rules.buttons import DIRECTIONS
from ofrenda.rules.travel import Transcript
from ofrenda.theme.art import Art
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.bindings import arrows_name, key_name
from ofrenda.view.devices import HAND
from ofrenda.view.hud import MARGIN, TARGET
from ofrenda.view.prompts import SEPARATOR

BOOK_BUTTONS = ("map", "journal")
"""They open the book. The rules never see them, nor any button that is pressed in it."""

_WIDTH, _TAB = 950, 150
_STEP, _SPEED, _HOLD_SECONDS = 40, 520, 0.2
_TURNS = {"next_weapon": -1, "next_spell": 1, "next_hero": 1}


class Book:
    """The map and the journal. It has only the pages that have something on them, and holds play while it is open."""

    def __init__(self, art: Art, world: World, level: WorldLevel) -> None:
        self._art, self._level = art, level
        self.has_map, self._map_picture = world.has_map, WorldMapPicture(world, level.project)
        self.pages: list[BookPage] = []
        self.page: BookPage | None = None
        """None while it is shut."""
        self._held: dict[str, float] = {}
        """The buttons that went down in it, and for how long they have been."""

    def open(self, button: str, transcript: Transcript) -> None:
        """At the first page of that button, if it has one."""
        art, level = self._art, self._level
        journal: list[JournalPage] = [ObjectivesPage(art, level), TalksPage(art, level, transcript)]
        self.pages = [MapPage(art, level, self._map_picture)] if self.has_map else []
        self.pages += [page for page in journal if any(page.entries())]
        self.page = self._page_of(button)

    def _page_of(self, button: str) -> BookPage | None:
        return next((page for page in self.pages if page.button == button), None)

    def press(self, button: str) -> None:
        assert self.page
        self._held[button] = 0
        dx, dy = DIRECTIONS.get(button, (0, 0))
        if button in ("back", "inventory", self.page.button):
            self.page, self.pages = None, []
        elif button in BOOK_BUTTONS:
            self.page = self._page_of(button) or self.page
        elif button == "interact":
            self.page.interact()
        elif turn := _TURNS.get(button, 0 if self.page.overflow.x else dx):
            self.page = self.pages[(self.pages.index(self.page) + turn) % len(self.pages)]
        else:
            self.page.scroll_by(Vec2(dx, dy) * _STEP)

    def release(self, button: str) -> bool:
        """Whether it went down in the book."""
        return self._held.pop(button, None) is not None

    def advance(self, seconds: float) -> None:
        """A direction that is held scrolls on."""
        for button in self._held.keys() & DIRECTIONS.keys():
            self._held[button] += seconds
            if self.page and self._held[button] > _HOLD_SECONDS:
                self.page.scroll_by(Vec2(*DIRECTIONS[button]) * (_SPEED * seconds))

    def controls(self) -> str:
        assert self.page
        page = self.page
        if HAND.device in ("touch", "mouse"):
            return tr("Drag to scroll") if any(page.overflow) and HAND.device == "mouse" else ""
        parts = [tr("{keys}: scroll", keys=arrows_name(in_menu=True))] if any(page.overflow) else []
        if page.interact_words:
            parts.append(f"{key_name('interact')}: {page.interact_words}")
        if len(self.pages) > 1:
            parts.append(tr("{keys}: page", keys=f"{key_name('next_weapon')}, {key_name('next_spell')}"))
        return SEPARATOR.join([*parts, tr("{inventory}: close", inventory=key_name("back"))])

    def paint(self, canvas: Canvas, area: Rect, targets: list[Target]) -> None:
        assert self.page
        room = area.grown(-MARGIN)
        if HAND.device != "touch":
            room = room._replace(height=hud.prompt_strip(area).y - 4 - room.y)
        box = Rect.around(room.center, min(_WIDTH, room.width), room.height)
        canvas.draw_rect(area, with_opacity(skin().dark, 0.6))
        hud.panel(canvas, box, is_solid=True)
        close = hud.corner_button(box)
        hud.icon_button(canvas, self._art, close, "hud/close")
        targets.append(Target(close, pressing("back")))
        pitch, chosen = min(_TAB, (close.x - box.x - MARGIN) / len(self.pages)), self.pages.index(self.page)
        for index, page in enumerate(self.pages):
            tab = Rect(box.x + MARGIN + pitch * index, close.y, pitch - 6, TARGET)
            frame(canvas, tab, chosen=index == chosen)
            hud.label(canvas, tab.grown(-5), tr(page.title), 17, skin().accent if index == chosen else skin().text)
            targets.append(Target(tab, pressing(*steps(index - chosen, "next_weapon", "next_spell"))))
        self.page.paint(canvas, box.adjusted(MARGIN, TARGET + 2 * MARGIN, -MARGIN, -MARGIN), targets)
