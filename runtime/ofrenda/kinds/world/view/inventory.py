"""The inventory on screen."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import with_opacity
from ofrenda.i18n import localize, tr, trn
from ofrenda.kinds.world.items.effects import SPECIAL_EFFECTS
from ofrenda.kinds.world.items.features import Features
from ofrenda.kinds.world.items.inventory import Inventory
from ofrenda.kinds.world.items.party import Hero, Party
from ofrenda.kinds.world.items.tables import ItemRow, UpgradeRow
from ofrenda.kinds.world.view.status import DIM, count_badge, frame, meters, paragraph, picture, visible_range
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, LAVENDER, MARIGOLD, PIECE_COLORS
from ofrenda.view import hud
from ofrenda.view.hud import outlined_text

_WIDTH, _HEIGHT = 950, 620
_SPECIALS_HEIGHT, _UPGRADES_HEIGHT = 76, 80
_ROW, _SLOT, _PITCH = 84, 50, 55
_HEROES_SHOWN, _SLOTS_SHOWN, _UPGRADES_SHOWN, _TAKERS_SHOWN = 3, 12, 5, 5
_GRID = 266
"""Where the slots begin, from the panel's left."""


def effect_of(item: ItemRow, party: Party) -> str:
    """Of a special item, the total of all that the party holds."""
    if item.is_special:
        return SPECIAL_EFFECTS[item.effect].describe(party.effect_strength(item.id))
    gains = []
    if item.health:
        gains.append(tr("+{amount} health", amount=item.health))
    if item.energy:
        gains.append(tr("+{amount} energy", amount=item.energy))
    return ", ".join(gains)


def details_of(item: ItemRow, party: Party) -> list[str]:
    if not item.is_special:
        return [effect_of(item, party), tr("It takes a slot, and can be used or handed over.")]
    count = party.specials[item.id]
    lines = [tr("Effect: {effect}", effect=effect_of(item, party))]
    if item.value:
        lines.append(
            tr("{value} each × {count} = {total}", value=item.value, count=count, total=party.effect_strength(item.id))
        )
    return [*lines, tr("It belongs to the whole party, takes no slot and is never used up.")]


class InventoryPage:
    """Paints the inventory, for one frame."""

    def __init__(self, canvas: Canvas, art: Art, area: Rect, inventory: Inventory, party: Party) -> None:
        self._art = art
        self._canvas, self._inventory, self._party = canvas, inventory, party
        self._area = area
        self._features = features = Features.of(party.project)
        height = _HEIGHT - _ROW * max(_HEROES_SHOWN - features.heroes, 0)
        height -= _SPECIALS_HEIGHT * (not features.has_special_items) + _UPGRADES_HEIGHT * (not features.has_upgrades)
        self._box = Rect(area.center.x - _WIDTH / 2, area.center.y - height / 2 - 14, _WIDTH, height)
        self._cursor = Rect()

    def paint(self, message: str) -> None:
        canvas, party, box, inventory = self._canvas, self._party, self._box, self._inventory
        canvas.draw_rect(self._area, with_opacity("#0c0516", 0.6))
        hud.panel(canvas, box)
        hud.label(canvas, Rect(box.x + 24, box.y + 12, 400, 36), tr("Inventory"), 26, MARIGOLD, "left")
        top = box.y + 56
        for index in visible_range(len(party.heroes), inventory.row, _HEROES_SHOWN):
            self._paint_hero(index, top)
            top += _ROW
        top = box.y + 60 + min(self._features.heroes, _HEROES_SHOWN) * _ROW
        if self._features.has_special_items:
            self._heading(top, tr("Special items"), tr("For the whole party"))
            self._paint_slots(len(party.heroes), top + 10, list(party.specials.items()), max(len(party.specials), 1))
            top += _SPECIALS_HEIGHT
        if self._features.has_upgrades:
            experience = tr("Experience: {points}", points=party.experience)
            hud.label(canvas, Rect(box.right - 224, box.y + 12, 200, 36), experience, 18)
            self._paint_upgrades(top)
        self._paint_description(Rect(box.x + 24, box.bottom - 146, _WIDTH - 48, 126), message)
        item = inventory.item(party)
        if inventory.choice:
            self._paint_choices()
        elif inventory.details and item:
            self._paint_details(item)

    def _heading(self, top: float, title: str, remark: str) -> None:
        left = self._box.x + 30
        hud.label(self._canvas, Rect(left, top + 10, _GRID - 44, 28), title, 19, MARIGOLD, "left")
        hud.label(self._canvas, Rect(left, top + 38, _GRID - 44, 20), remark, 13, LAVENDER, "left")

    def _paint_hero(self, index: int, top: float) -> None:
        canvas, hero, left = self._canvas, self._party.heroes[index], self._box.x + 24
        frame(canvas, Rect(left, top, _WIDTH - 48, _ROW - 6))
        picture(canvas, self._art, Rect(left + 2, top + 8, 62, 62), hero.row.picture(self._party.project))
        leads = index == self._party.lead
        name = f"{hero.row.title} ★" if leads else hero.row.title
        hud.label(canvas, Rect(left + 68, top + 5, 166, 26), name, 17, MARIGOLD if leads else CREAM, "left")
        meters(canvas, Rect(left + 68, top + 33, 170, 38), hero, self._features)
        if not self._features.has_ordinary_items:
            return
        slots = trn("{used} of {n} slot", "{used} of {n} slots", hero.stats.slots, used=len(hero.carried))
        hud.label(canvas, Rect(self._box.x + _GRID, top + 2, 300, 18), slots, 12, LAVENDER, "left")
        self._paint_slots(
            index, top + 22, [(item, 1) for item in hero.carried], max(hero.stats.slots, len(hero.carried))
        )

    def _paint_slots(self, row: int, top: float, items: list[tuple[str, int]], count: int) -> None:
        canvas, inventory = self._canvas, self._inventory
        shown = visible_range(count, inventory.column if inventory.row == row else 0, _SLOTS_SHOWN)
        for place, column in enumerate(shown):
            slot = Rect(self._box.x + _GRID + place * _PITCH, top, _SLOT, _SLOT)
            if chosen := (row, column) == (inventory.row, inventory.column):
                self._cursor = slot
            frame(canvas, slot, chosen=chosen)
            if column < len(items):
                picture(
                    canvas,
                    self._art,
                    slot.adjusted(5, 5, -5, -5),
                    self._party.items[items[column][0]].picture(self._party.project),
                )
                count_badge(canvas, slot, items[column][1])
        for is_more, x, sign in ((shown.start, _GRID - 6, "‹"), (shown.stop < count, _WIDTH - 16, "›")):  # noqa: RUF001
            if is_more:
                outlined_text(canvas, Vec2(self._box.x + x, top + _SLOT / 2), sign, 26, MARIGOLD)

    def _paint_upgrades(self, top: float) -> None:
        canvas, party, hero = self._canvas, self._party, self._party.leader
        self._heading(top, tr("Upgrades"), tr("For {hero}", hero=hero.row.title))
        upgrades, current = list(party.upgrades.values()), self._inventory.upgrade(party)
        for place, index in enumerate(
            visible_range(len(upgrades), self._inventory.column if current else 0, _UPGRADES_SHOWN)
        ):
            upgrade, card = upgrades[index], Rect(self._box.x + _GRID + place * 133, top + 2, 127, 70)
            frame(canvas, card, chosen=upgrade is current)
            price = party.price(hero, upgrade)
            cost = tr("At its most") if price is None else tr("Costs {points}", points=price)
            color = PIECE_COLORS["g"] if price is not None and price <= party.experience else DIM
            hud.label(canvas, card.adjusted(6, 4, -6, -46), upgrade.title, 14, LAVENDER)
            hud.label(canvas, card.adjusted(6, 22, -6, -22), _number_text(getattr(hero.stats, upgrade.stat)), 21)
            hud.label(canvas, card.adjusted(6, 47, -6, -4), cost, 13, color)

    def _paint_description(self, area: Rect, message: str) -> None:
        canvas, party = self._canvas, self._party
        frame(canvas, area)
        text = area.adjusted(124, 10, -16, -10)
        title, words, effect = "", tr("Empty"), ""
        if item := self._inventory.item(party):
            count = party.specials.get(item.id, 1)
            title, words = f"{item.title} x{count}" if count > 1 else item.title, localize(item.description)
            effect = effect_of(item, party)
            picture(canvas, self._art, Rect(area.x + 14, area.y + 15, 96, 96), item.picture(party.project))
        elif upgrade := self._inventory.upgrade(party):
            title, words, effect = (
                upgrade.title,
                tr("Spend experience to raise it."),
                _gain(party, party.leader, upgrade),
            )
            picture(canvas, self._art, Rect(area.x + 14, area.y + 15, 96, 96), party.leader.row.picture(party.project))
        hud.label(canvas, Rect(text.x, text.y, text.width, 30), title, 21, MARIGOLD, "left")
        paragraph(canvas, text.adjusted(0, 34, 0, -26), words, 17, CREAM if title else DIM)
        last_line = Rect(text.x, text.bottom - 26, text.width, 26)
        hud.label(canvas, last_line, message or effect, 17, MARIGOLD if message else PIECE_COLORS["g"], "left")

    def _paint_choices(self) -> None:
        recipients, chosen = self._inventory.recipients(self._party), self._inventory.choice - 1
        shown = visible_range(len(recipients), chosen, _TAKERS_SHOWN)
        left = min(self._cursor.right + 6, self._box.right - 230)
        menu = Rect(left, self._cursor.center.y, 220, 14 + 38 * len(shown))
        self._backing(menu)
        for place, index in enumerate(shown):
            row = Rect(menu.x + 9, menu.y + 9 + 38 * place, 202, 34)
            frame(self._canvas, row, chosen=index == chosen)
            words = tr("Give to {hero}", hero=recipients[index].row.title) if index else tr("Use")
            hud.label(self._canvas, row.adjusted(12, 0, -8, 0), words, 16, CREAM, "left")

    def _paint_details(self, item: ItemRow) -> None:
        canvas, card = self._canvas, Rect.around(self._box.center, 640, 270)
        self._backing(card)
        picture(canvas, self._art, Rect(card.x + 20, card.y + 60, 140, 140), item.picture(self._party.project))
        text = card.adjusted(180, 20, -24, -18)
        hud.label(canvas, Rect(text.x, text.y, text.width, 36), item.title, 25, MARIGOLD, "left")
        paragraph(canvas, Rect(text.x, text.y + 44, text.width, 72), localize(item.description), 18)
        paragraph(canvas, text.adjusted(0, 122, 0, 0), "\n".join(details_of(item, self._party)), 17, LAVENDER)

    def _backing(self, area: Rect) -> None:
        hud.panel(self._canvas, area)
        hud.panel(self._canvas, area)  # twice, or the page would show through


def _number_text(value: float) -> str:
    return f"{round(value, 1):g}" if isinstance(value, float) else str(value)


def _gain(party: Party, hero: Hero, upgrade: UpgradeRow) -> str:
    now = getattr(hero.stats, upgrade.stat)
    return "" if party.price(hero, upgrade) is None else f"{_number_text(now)} → {_number_text(now + upgrade.step)}"
