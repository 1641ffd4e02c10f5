"""A world's heads-up display: the party, what is in hand, messages and conversations."""

import math
from collections import defaultdict
from collections.abc import Callable

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import CachedDrawing, SpriteBatch
from ofrenda.graphics.style import Stroke, bold, with_opacity
from ofrenda.graphics.text import draw_paragraph, paragraph_size
from ofrenda.i18n import language, localize, tr
from ofrenda.kinds.world.items.features import Features
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.party import Hero, Party
from ofrenda.kinds.world.items.variables import Variable
from ofrenda.kinds.world.nodes.dialogue import Reply
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.rules.player import Player
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, MARIGOLD, PIECE_COLORS
from ofrenda.theme.sprite import Picture
from ofrenda.view import hud
from ofrenda.view.bindings import key_name
from ofrenda.view.hud import outlined_text

HEALTH, ENERGY = PIECE_COLORS["r"], PIECE_COLORS["b"]
DIM = "#a698bd"
CORNER_WIDTH = 340
"""The room that the panels at the top take, from either side."""

_SWITCHES = ("next_weapon", "next_spell")
_SPECIALS_ACROSS, _SPECIALS_SHOWN = 5, 20
_HEROES_SHOWN = 5
_PRICES_SHOWN = 4
_REPLIES_SHOWN = _COUNTERS_SHOWN = 6

_PanelPainter = Callable[[Canvas, Art, Player], None]


def picture(canvas: Canvas, art: Art, area: Rect, shown: Picture) -> None:
    """The first frame, if it is a sprite sheet. It is drawn pixel for pixel, so that pixel art stays crisp."""
    with SpriteBatch(canvas, area.width) as batch:
        batch.draw(art.frame(shown, batch.side), *area.center)


def frame(canvas: Canvas, area: Rect, *, chosen: bool = False) -> None:
    if chosen:
        canvas.draw_rect(area, with_opacity(MARIGOLD, 0.2), Stroke(MARIGOLD, 3), radius=9)
    else:
        canvas.draw_rect(area, with_opacity("#ffffff", 0.05), Stroke(with_opacity("#ffffff", 0.16)), radius=9)


def count_badge(canvas: Canvas, slot: Rect, count: int) -> None:
    if count > 1:
        outlined_text(canvas, Vec2(slot.right - 13, slot.bottom - 11), f"x{count}", 15, MARIGOLD)


def paragraph_height(text: str, width: float, size: float) -> float:
    return paragraph_size(text, bold(size), width).y


def paragraph(canvas: Canvas, area: Rect, text: str, size: float, color: str = CREAM) -> None:
    """Wrapped, and shrunk to fit."""
    while size > 10 and paragraph_height(text, area.width, size) > area.height:
        size -= 1
    draw_paragraph(canvas, area, text, bold(size), color)


def visible_range(count: int, cursor: int, room: int) -> range:
    """Which of `count` entries to show, so that the cursor is among them."""
    first = max(0, min(cursor - room // 2, count - room))
    return range(first, min(count, first + room))


def meters(canvas: Canvas, area: Rect, hero: Hero, features: Features) -> None:
    """Health over energy, each with its figure at the right. Only spells take energy."""
    half = area.height / 2
    rows = ((hero.health, hero.stats.health, HEALTH), (hero.energy, hero.stats.energy, ENERGY))
    for index, (value, most, color) in enumerate(rows if features.spells else rows[:1]):
        top = area.y + (index if features.spells else 0.3) * half
        hud.bar(canvas, Rect(area.x, top + half * 0.2, area.width - 66, half * 0.6), value / max(most, 1), color)
        hud.label(canvas, Rect(area.right - 62, top, 62, half), f"{int(value)}/{most}", 13, CREAM, "left")


class CornerPanels:
    """The party, its holdings, and what is in hand. Each is drawn anew only when what it shows has changed."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self._caches: dict[_PanelPainter, CachedDrawing] = defaultdict(CachedDrawing)

    def paint(self, canvas: Canvas, area: Rect, player: Player, *, hands: bool) -> None:
        party, hero = player.party, player.hero
        vitals = [(each.row, each.health, each.stats) for each in party.heroes], hero.row, int(hero.energy)
        self._paint_panel(canvas, Rect(14, 14, 314, 146), _paint_party, player, vitals)
        holdings = (party.experience, *party.specials.items())
        rows = math.ceil(min(len(party.specials), _SPECIALS_SHOWN) / _SPECIALS_ACROSS)
        if height := _experience_height(party) + 51 * rows:
            self._paint_panel(canvas, Rect(area.right - 268, 14, 254, height), _paint_holdings, player, holdings)
        if counters := _counters(party):
            place = Rect(area.right - 148, 14 + height, 134, 46 * len(counters))
            self._paint_panel(canvas, place, _paint_counters, player, counters)
        if hands:
            in_hand = (
                player.weapon,
                player.spell,
                party.found,
                hero.energy < player.spell.cost,
                *map(key_name, _SWITCHES),
            )
            self._paint_panel(canvas, Rect(14, area.bottom - 144, 202, 100), _paint_hands, player, in_hand)

    def _paint_panel(self, canvas: Canvas, area: Rect, paint: _PanelPainter, player: Player, shown: object) -> None:
        def draw(own: Canvas) -> None:
            own.translate(area.x + 2, area.y + 2)
            paint(own, self._art, player)

        self._caches[paint].paint(canvas, area, draw, (shown, language()))


def _paint_party(canvas: Canvas, art: Art, player: Player) -> None:
    party, hero = player.party, player.hero
    hud.panel(canvas, Rect(0, 0, 310, 84))
    picture(canvas, art, Rect(6, 8, 68, 68), hero.row.picture(party.project))
    hud.label(canvas, Rect(78, 6, 220, 26), hero.row.title, 18, MARIGOLD, "left")
    meters(canvas, Rect(78, 34, 226, 42), hero, Features.of(party.project))
    for index, other in enumerate((party.heroes[party.lead + 1 :] + party.heroes[: party.lead])[:_HEROES_SHOWN]):
        slot = Rect(52 * index, 90, 47, 52)
        hud.panel(canvas, slot)
        picture(canvas, art, Rect(slot.x + 6, slot.y + 4, 35, 35), other.row.picture(party.project))
        hud.bar(canvas, Rect(slot.x + 8, slot.y + 41, 31, 5), other.health / other.stats.health, HEALTH)


def _paint_hands(canvas: Canvas, art: Art, player: Player) -> None:
    hands = (
        (player.weapon, player.weapons, "next_weapon"),
        (player.spell, player.spells, "next_spell"),
    )
    for index, (row, owned, switch) in enumerate(hand for hand in hands if hand[0].id in hand[1]):
        slot = Rect(102 * index, 0, 96, 96)
        hud.panel(canvas, slot)
        canvas.set_opacity(0.4 if row is player.spell and player.hero.energy < player.spell.cost else 1)
        picture(canvas, art, slot.adjusted(18, 10, -18, -26), row.picture(player.party.project))
        canvas.set_opacity(1)
        hud.label(canvas, slot.adjusted(6, 70, -6, -4), row.title, 13)
        if len(owned) > 1:
            hud.label(canvas, Rect(slot.x + 9, 5, 50, 18), key_name(switch), 13, MARIGOLD, "left")


def _experience_height(party: Party) -> int:
    return 48 if Features.of(party.project).has_upgrades else 0


def _paint_holdings(canvas: Canvas, art: Art, player: Player) -> None:
    party, box = player.party, Rect(50, 0, 200, 42)
    if top := _experience_height(party):
        hud.panel(canvas, box)
        hud.label(canvas, box.adjusted(10, 0, -10, 0), tr("Experience: {points}", points=party.experience), 16)
    for index, (item, count) in enumerate(list(party.specials.items())[:_SPECIALS_SHOWN]):
        row, column = divmod(index, _SPECIALS_ACROSS)
        slot = Rect(204 - 51 * column, top + 51 * row, 46, 46)
        hud.panel(canvas, slot)
        if index == _SPECIALS_SHOWN - 1 and (rest := len(party.specials) - index) > 1:
            hud.label(canvas, slot, f"+{rest}", 16, MARIGOLD)
        else:
            picture(canvas, art, slot.adjusted(5, 5, -5, -5), party.items[item].picture(party.project))
            count_badge(canvas, slot, count)


def _counters(party: Party) -> list[tuple[Variable, int]]:
    return [(row, party.variables[id]) for id, row in party.variable_rows.items() if row.shown][:_COUNTERS_SHOWN]


def _paint_counters(canvas: Canvas, art: Art, player: Player) -> None:
    for index, (row, value) in enumerate(_counters(player.party)):
        box = Rect(30, 46 * index, 100, 42)
        hud.panel(canvas, box)
        picture(canvas, art, Rect(box.x + 7, box.y + 5, 32, 32), row.picture(player.party.project))
        hud.label(canvas, box.adjusted(42, 0, -8, 0), str(value), 20)


def paint_message(canvas: Canvas, area: Rect, message: str, bottom: float) -> None:
    width = min(hud.label_width(message, 21) + 48, area.width - 470)
    height = min(paragraph_height(message, width - 40, 21), 150) + 26
    box = Rect(area.center.x - width / 2, bottom - height, width, height)
    hud.panel(canvas, box)
    draw_paragraph(canvas, box.adjusted(20, 13, -20, -13), message, bold(21), CREAM, "center")


def paint_talk(canvas: Canvas, art: Art, area: Rect, level: WorldLevel) -> float:
    """Returns the top of its panel."""
    talk = level.talk
    assert talk.line
    text, replies, speaker = localize(talk.line.text), talk.replies(level), talk.line.speaker
    cursor = talk.cursor % max(len(replies), 1)
    shown, width = visible_range(len(replies), cursor, _REPLIES_SHOWN), 700
    text_height = min(max(paragraph_height(text, width, 20), 52), 220)
    height = 76 + text_height + 38 * len(shown)
    box = Rect(area.center.x - 430, area.bottom - 46 - height, 860, height)
    hud.panel(canvas, box)
    left = box.x + 134
    if speaker:
        picture(canvas, art, Rect(box.x + 14, box.y + 12, 104, 104), speaker.picture_in(level.progress, level.project))
        hud.label(canvas, Rect(left, box.y + 12, width, 28), speaker.display_title, 19, MARIGOLD, "left")
    paragraph(canvas, Rect(left, box.y + 44, width, text_height), text, 20)
    for place, index in enumerate(shown):
        reply, row = replies[index], Rect(left, box.y + 54 + text_height + 38 * place, width, 33)
        frame(canvas, row, chosen=index == cursor)
        _paint_reply(canvas, art, row, reply, level.party)
    if not replies:
        hud.label(canvas, Rect(box.right - 110, box.bottom - 30, 100, 22), key_name("interact"), 14, MARIGOLD)
    return box.y


def _paint_reply(canvas: Canvas, art: Art, row: Rect, reply: Reply, party: Party) -> None:
    """With what it requires and takes at the right."""
    words, missing, right = localize(reply.text), reply.missing(party), row.right - 7
    for gift in map(Gift.parse, [*filter(None, [reply.requires]), *reply.takes][:_PRICES_SHOWN]):
        right -= 27
        picture(canvas, art, Rect(right, row.y + 3, 27, 27), gift.picture(party.project))
        if gift.is_counter:
            width = hud.label_width(str(gift.amount), 17) + 10
            right -= width
            hud.label(canvas, Rect(right, row.y, width, row.height), str(gift.amount), 17, MARIGOLD)
    if missing:
        words += f" ({tr('You need: {item}', item=Gift.parse(missing).title(party.project))})"
    hud.label(
        canvas, Rect(row.x + 12, row.y, right - row.x - 18, row.height), words, 17, DIM if missing else CREAM, "left"
    )
