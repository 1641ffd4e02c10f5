"""The inventory on screen."""

from collections.abc import Iterator
from copy import copy
from functools import partial

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import with_opacity
from ofrenda.i18n import tr, trn
from ofrenda.kinds.world.items.features import Features
from ofrenda.kinds.world.items.inventory import Inventory, cursor_rows
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.view import widgets
from ofrenda.kinds.world.view.item_card import number_text, paint_card, paint_details
from ofrenda.kinds.world.view.widgets import Page, Target, frame, page_button, pressing, steps
from ofrenda.theme.art import Art
from ofrenda.theme.palette import PIECE_COLORS
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.hud import MARGIN, TARGET

_WIDTH, _TITLE = 950, TARGET + 12
_ROW, _STACKED_ROW = 80, 92
"""The height of a row whose heading is beside its cells, and of one whose heading is above them."""
_HEADING = 236
_SLOT, _UPGRADE, _GAP = Vec2(46, 46), Vec2(124, 66), 4
_NARROWEST_UPGRADE = 96
_LOW_CARD, _TALL_CARD, _SIDE_CARD = 126, 176, 270
_RECIPIENTS_SHOWN = 5
_CHOICES = 230
"""The width of the menu that asks who is to get an item."""


class InventoryPage:
    """Paints the inventory for one frame, and adds what can be chosen in it to `targets`."""

    def __init__(self, canvas: Canvas, art: Art, inventory: Inventory, party: Party, targets: list[Target]) -> None:
        self._canvas, self._art, self._inventory, self._party, self._targets = canvas, art, inventory, party, targets
        self._features = Features.of(party.project)
        self._cursor = Rect()
        self._is_stacked = False

    def paint(self, area: Rect, message: str) -> None:
        canvas, party, inventory, rows = self._canvas, self._party, self._inventory, cursor_rows(self._party)
        self._is_stacked = hud.is_small(area)
        pitch = _STACKED_ROW if self._is_stacked else _ROW
        box, listed, card = _layout(area, len(rows), pitch)
        page = Page.of(len(rows), rows.index(inventory.row), round(listed.height / pitch))
        canvas.draw_rect(area, with_opacity("#0c0516", 0.6))
        hud.panel(canvas, box)
        self._paint_title(box, page, rows[page.next_start])
        for place, index in enumerate(page.shown):
            self._paint_row(rows[index], listed._replace(y=listed.y + place * pitch, height=pitch - _GAP))
        self._targets += paint_card(canvas, self._art, card, inventory, party, message)
        item = inventory.item(party)
        if inventory.choice or (inventory.details and item):
            canvas.draw_rect(box, with_opacity(skin().button, 0.25), radius=14)
            self._targets[:] = [Target(area, pressing("back"), is_lit=False)]
        if inventory.choice:
            self._paint_choices(box)
        elif inventory.details and item:
            details = Rect.around(box.center, min(640, box.width - 2 * MARGIN), 300 if hud.is_portrait(area) else 270)
            hud.panel(canvas, details, is_solid=True)
            paint_details(canvas, self._art, details, item, party)

    def _paint_title(self, box: Rect, page: Page, next_row: int) -> None:
        canvas, button = self._canvas, hud.corner_button(box)
        hud.icon_button(canvas, self._art, button, "hud/close")
        self._targets.append(Target(button, pressing("inventory")))
        if page.number:
            button = hud.corner_button(box, 1)
            page_button(canvas, button, page, Vec2(0, 1))
            self._targets.append(Target(button, partial(self._way_to, next_row, 0)))
        title = Rect.from_edges(box.x + 16, button.y, button.x - MARGIN, button.bottom)
        if self._features.has_upgrades:
            experience = tr("Experience: {points}", points=self._party.experience)
            hud.label(canvas, title.adjusted(0, 26, 0, 0), experience, 14, skin().text, "left")
            title = title._replace(height=26)
        hud.label(canvas, title, tr("Inventory"), 22, skin().accent, "left")

    def _way_to(self, row: int, column: int) -> list[str]:
        """The presses that take the cursor there. Short rows on the way pull it to the left."""
        trial, rows = copy(self._inventory), cursor_rows(self._party)
        way = steps(rows.index(row) - rows.index(trial.row), "up", "down")
        for button in way:
            trial.press(button, self._party)
        return way + steps(column - trial.column, "left", "right")

    def _paint_row(self, row: int, area: Rect) -> None:
        party = self._party
        frame(self._canvas, area)
        if not self._is_stacked:
            heading, cells = area._replace(width=_HEADING).grown(-6), area.adjusted(_HEADING + MARGIN, 0, -MARGIN, 0)
        else:
            heading, cells = area.adjusted(4, 2, -6, 32 - area.height), area.adjusted(5, 31, -5, 0)
        if row < len(party.heroes):
            self._paint_hero(row, area, heading, cells)
        elif row == len(party.heroes):
            self._paint_heading(heading, tr("Special items"), tr("For the whole party"))
            self._paint_slots(row, cells, list(party.specials.items()), max(len(party.specials), 1))
        else:
            self._paint_heading(heading, tr("Upgrades"), tr("For {hero}", hero=party.leader.row.title))
            self._paint_upgrades(row, cells)

    def _paint_heading(self, area: Rect, title: str, remark: str) -> None:
        first, second = _halves(area.adjusted(4, 0, 0, 0), hud.label_width(title, 15))
        hud.label(self._canvas, first, title, 18, skin().accent, "left")
        hud.label(self._canvas, second, remark, 13, skin().muted, "left")

    def _paint_hero(self, row: int, area: Rect, heading: Rect, cells: Rect) -> None:
        canvas, party, hero = self._canvas, self._party, self._party.heroes[row]
        if hero in party.turn_order[1:]:
            self._targets.append(Target(area, pressing(*["next_hero"] * party.turn_order.index(hero))))
        hud.picture(canvas, self._art, heading._replace(width=heading.height), hero.row.picture(party.project))
        name, bars = _halves(heading.adjusted(heading.height + 4, 0, 0, 0), heading.width * 0.4)
        title = f"{hero.row.title} ★" if row == party.lead else hero.row.title
        color = skin().accent if row == party.lead else skin().text if hero.health else skin().dim
        hud.label(canvas, name, title, 17, color, "left")
        widgets.meters(canvas, bars, hero, self._features)
        if not self._features.has_ordinary_items:
            return
        if not self._is_stacked:
            slots = trn("{used} of {n} slot", "{used} of {n} slots", hero.stats.slots, used=len(hero.carried))
            hud.label(canvas, cells._replace(y=cells.y + 3, height=18), slots, 12, skin().muted, "left")
            cells = cells.adjusted(0, 18, 0, 0)
        self._paint_slots(row, cells, [(item, 1) for item in hero.carried], max(hero.stats.slots, len(hero.carried)))

    def _cells(self, row: int, area: Rect, count: int, size: Vec2) -> Iterator[tuple[int, Rect]]:
        """Frames a page of a row's cells, and gives the column and the place of each."""
        inventory, pitch = self._inventory, size.x + _GAP
        fits = count * pitch - _GAP <= area.width
        room = count if fits else int((area.width - TARGET) // pitch)
        page = Page.of(count, inventory.column if inventory.row == row else 0, room)
        for place, column in enumerate(page.shown):
            cell = Rect(area.x + place * pitch, area.center.y - size.y / 2, *size)
            if is_chosen := (row, column) == (inventory.row, inventory.column):
                self._cursor = cell
            frame(self._canvas, cell, chosen=is_chosen)
            is_item = is_chosen and inventory.item(self._party) is not None
            self._targets.append(Target(cell, pressing("interact") if is_item else partial(self._way_to, row, column)))
            yield column, cell
        if page.number:
            button = Rect(area.right - TARGET, area.center.y - TARGET / 2, TARGET, TARGET)
            page_button(self._canvas, button, page, Vec2(1, 0))
            self._targets.append(Target(button, partial(self._way_to, row, page.next_start)))

    def _paint_slots(self, row: int, area: Rect, items: list[tuple[str, int]], count: int) -> None:
        for column, slot in self._cells(row, area, count, _SLOT):
            if column < len(items):
                item, held = self._party.items[items[column][0]], items[column][1]
                hud.picture(self._canvas, self._art, slot.grown(-5), item.picture(self._party.project))
                widgets.count_badge(self._canvas, slot, held)

    def _paint_upgrades(self, row: int, area: Rect) -> None:
        canvas, party, upgrades = self._canvas, self._party, list(self._party.upgrades.values())
        size = Vec2(_upgrade_width(area), 54) if self._is_stacked else _UPGRADE
        for column, card in self._cells(row, area, len(upgrades), size):
            upgrade, line = upgrades[column], card.adjusted(3, 2, -3, 0)._replace(height=(card.height - 4) / 3)
            price = party.price(party.leader, upgrade)
            cost = tr("Maxed out") if price is None else tr("Costs {points}", points=price)
            color = PIECE_COLORS["g"] if price is not None and price <= party.experience else skin().dim
            value = number_text(getattr(party.leader.stats, upgrade.stat))
            hud.label(canvas, line, upgrade.title, 13, skin().muted)
            hud.label(canvas, line.translated((0, line.height)), value, line.height)
            hud.label(canvas, line.translated((0, 2 * line.height)), cost, 12, color)

    def _paint_choices(self, box: Rect) -> None:
        recipients, chosen = self._inventory.recipients(self._party), self._inventory.choice - 1
        page, pitch = Page.of(len(recipients), chosen, _RECIPIENTS_SHOWN), TARGET + _GAP
        size = Vec2(_CHOICES + pitch if page.number else _CHOICES, 2 * MARGIN - _GAP + pitch * len(page.shown))
        menu = Rect(min(self._cursor.right, box.right - size.x), min(self._cursor.bottom, box.bottom - size.y), *size)
        hud.panel(self._canvas, menu, is_solid=True)
        for place, index in enumerate(page.shown):
            row = Rect(menu.x + MARGIN, menu.y + MARGIN + pitch * place, _CHOICES - 2 * MARGIN, TARGET)
            frame(self._canvas, row, chosen=index == chosen)
            words = tr("Give to {hero}", hero=recipients[index].row.title) if index else tr("Use")
            hud.label(self._canvas, row.adjusted(12, 0, -8, 0), words, 16, skin().text, "left")
            self._targets.append(Target(row, pressing(*steps(index - chosen, "up", "down"), "interact")))
        if page.number:
            page_button(self._canvas, hud.corner_button(menu), page, Vec2(0, 1))
            way = steps(page.next_start - chosen, "up", "down")
            self._targets.append(Target(hud.corner_button(menu), pressing(*way)))


def _layout(area: Rect, rows: int, pitch: float) -> tuple[Rect, Rect, Rect]:
    """The panel; the room for as many of its rows as fit; and the card, which is below them or at their side."""
    room = Rect.from_edges(area.x + MARGIN, area.y + MARGIN, area.right - MARGIN, hud.prompt_strip(area).y - _GAP)
    is_at_side = hud.is_small(area) and not hud.is_portrait(area)
    below = 0 if is_at_side else _TALL_CARD if hud.is_small(area) else _LOW_CARD
    listed = pitch * max(1, min(rows, (room.height - _TITLE - below - _GAP) // pitch))
    height = room.height if is_at_side else _TITLE + listed + below + MARGIN
    box = Rect.around(room.center, min(_WIDTH, room.width), height)
    body = box.adjusted(MARGIN, _TITLE, -MARGIN, -MARGIN)
    if is_at_side:
        card = body.adjusted(body.width - _SIDE_CARD, 0, 0, 0)
        return box, body._replace(width=body.width - _SIDE_CARD - MARGIN, height=listed), card
    return box, body._replace(height=listed), body.adjusted(0, listed, 0, 0)


def _halves(area: Rect, first_width: float) -> tuple[Rect, Rect]:
    """One above the other; or, in an area that is one line high, side by side."""
    if area.height > TARGET:
        return area._replace(height=area.height * 0.45), area.adjusted(0, area.height * 0.45, 0, 0)
    return area._replace(width=first_width), area.adjusted(first_width + MARGIN, 0, 0, 0)


def _upgrade_width(area: Rect) -> float:
    """So that a page of them fills a narrow row."""
    room = area.width - TARGET
    return room // max(1, room // _NARROWEST_UPGRADE) - _GAP
