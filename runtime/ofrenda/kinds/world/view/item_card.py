"""What the inventory says of the item or the upgrade under its cursor, and offers to do with it."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.i18n import localize, tr, trn
from ofrenda.kinds.world.items.effects import SPECIAL_EFFECTS
from ofrenda.kinds.world.items.inventory import Inventory
from ofrenda.kinds.world.items.party import Hero, Party
from ofrenda.kinds.world.items.tables import ItemRow, UpgradeRow
from ofrenda.kinds.world.view.locks import opened_by
from ofrenda.kinds.world.view.widgets import Target, frame, pressing, text_button
from ofrenda.theme.art import Art
from ofrenda.theme.palette import PIECE_COLORS
from ofrenda.theme.skin import skin
from ofrenda.theme.sprite import Picture
from ofrenda.view import hud
from ofrenda.view.hud import MARGIN, TARGET

_WIDE_CARD, _WIDEST_BUTTON = 700, 110
_LOCKS_DETAILED = 3


def _what_it_opens(item: ItemRow, party: Party, most: int) -> str:
    """Empty unless it is an access object that something asks for."""
    locks = opened_by(item.id, party.project) if item.is_special and SPECIAL_EFFECTS[item.effect].names_locks else []
    named = ", ".join(locks[:most])
    if len(locks) > most:
        return trn("Opens {places} and {n} more", "Opens {places} and {n} more", len(locks) - most, places=named)
    return tr("Opens {places}", places=named) if locks else ""


def effect_of(item: ItemRow, party: Party) -> str:
    """Of a special item, the total of all that the party holds."""
    if opens := _what_it_opens(item, party, 1):
        return opens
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
    lines = [_what_it_opens(item, party, _LOCKS_DETAILED) or tr("Effect: {effect}", effect=effect_of(item, party))]
    if item.value:
        lines.append(
            tr("{value} each × {count} = {total}", value=item.value, count=count, total=party.effect_strength(item.id))
        )
    return [*lines, tr("It belongs to the whole party, takes no slot and is never used up.")]


def paint_card(canvas: Canvas, art: Art, area: Rect, inventory: Inventory, party: Party, message: str) -> list[Target]:
    """Returns its buttons. They are at the right of a wide card, and at the foot of another."""
    frame(canvas, area)
    title, words, effect = "", tr("Empty"), ""
    image: Picture = ""
    if item := inventory.item(party):
        count = party.specials.get(item.id, 1)
        title, words = f"{item.title} x{count}" if count > 1 else item.title, localize(item.description)
        effect, image = effect_of(item, party), item.picture(party.project)
    elif upgrade := inventory.upgrade(party):
        title, words = upgrade.title, tr("Spend experience to raise it.")
        effect, image = _gain(party, party.leader, upgrade), party.leader.row.picture(party.project)
    inner, actions = area.grown(-MARGIN), _actions(inventory, party)
    if area.width > _WIDE_CARD:
        side, size = inner.height, 17
        row = Rect(inner.right - 3 * _WIDEST_BUTTON, inner.bottom - TARGET, 3 * _WIDEST_BUTTON, TARGET)
        text = Rect.from_edges(inner.x + side + MARGIN, inner.y + 56, row.x - MARGIN, inner.bottom)
    else:
        side, size = 56, 14
        row = inner.adjusted(0, inner.height - TARGET, 0, 0)
        text = inner.adjusted(2, side + 4, 0, -TARGET - 2)
    head = Rect.from_edges(inner.x + side + MARGIN, inner.y, inner.right, inner.y + 24)
    if image:
        hud.picture(canvas, art, Rect(inner.x, inner.y, side, side), image)
    hud.label(canvas, head, title, size + 3, skin().accent, "left")
    color = skin().accent if message else PIECE_COLORS["g"]
    hud.paragraph(canvas, head._replace(y=head.bottom, height=32), message or effect, size, color, is_centred=True)
    hud.paragraph(canvas, text, words, size, skin().text if title else skin().dim)
    targets, pitch = [], (row.width + 6) / 3
    for index, (label, buttons) in enumerate(actions.items()):
        button = row._replace(x=row.right + 6 - pitch * (len(actions) - index), width=pitch - 6)
        text_button(canvas, button, label)
        targets.append(Target(button, pressing(*buttons)))
    return targets


def _actions(inventory: Inventory, party: Party) -> dict[str, tuple[str, ...]]:
    """The words of each, and the buttons that carry it out."""
    if inventory.upgrade(party):
        return {tr("Buy"): ("interact",)}
    actions: dict[str, tuple[str, ...]] = {}
    if inventory.item(party):
        if inventory.hero(party):
            actions[tr("Use")] = ("interact", "interact")
            if len(party.heroes) > 1:
                actions[tr("Give")] = ("give",)
        actions[tr("Details")] = ("details",)
    return actions


def paint_details(canvas: Canvas, art: Art, card: Rect, item: ItemRow, party: Party) -> None:
    side = min(140, card.width / 5)
    hud.picture(canvas, art, Rect(card.x + 16, card.y + 20, side, side), item.picture(party.project))
    text = card.adjusted(side + 32, 16, -16, -14)
    hud.label(canvas, text._replace(height=36), item.title, 25, skin().accent, "left")
    hud.paragraph(canvas, Rect(text.x, text.y + 44, text.width, 80), localize(item.description), 18)
    hud.paragraph(canvas, text.adjusted(0, 130, 0, 0), "\n".join(details_of(item, party)), 17, skin().muted)


def number_text(value: float) -> str:
    return f"{round(value, 1):g}" if isinstance(value, float) else str(value)


def _gain(party: Party, hero: Hero, upgrade: UpgradeRow) -> str:
    now = getattr(hero.stats, upgrade.stat)
    return "" if party.price(hero, upgrade) is None else f"{number_text(now)} → {number_text(now + upgrade.step)}"
