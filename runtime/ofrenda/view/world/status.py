"""A world's heads-up display: the party, what is in hand, messages and conversations."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap, QTransform

from ofrenda.i18n import language, localize, tr
from ofrenda.items.party import Hero, Party
from ofrenda.view import art, hud
from ofrenda.view.bindings import key_name
from ofrenda.view.drawing import CREAM, MARIGOLD, PAINTS, bold, outlined_text, shade
from ofrenda.world.dialogue import Talk
from ofrenda.world.player import Player

HEALTH, ENERGY = PAINTS["r"], PAINTS["b"]
DIM = "#a698bd"

_SWITCHES = ("next_weapon", "next_spell")
_SPECIALS_ACROSS, _SPECIALS_SHOWN = 5, 20
_HEROES_SHOWN = 5
_REPLIES_SHOWN = 6
_WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


def picture(painter: QPainter, area: QRectF, name: str) -> None:
    hud.icon(painter, area, art.frame(name, hud.ICON_PIXELS))


def frame(painter: QPainter, area: QRectF, *, chosen: bool = False) -> None:
    painter.setPen(QPen(QColor(MARIGOLD), 3) if chosen else QPen(shade("#ffffff", 0.16), 1))
    painter.setBrush(shade(MARIGOLD, 0.2) if chosen else shade("#ffffff", 0.05))
    painter.drawRoundedRect(area, 9, 9)


def count_badge(painter: QPainter, slot: QRectF, count: int) -> None:
    if count > 1:
        outlined_text(painter, slot.bottomRight() - QPointF(13, 11), f"x{count}", 15, MARIGOLD)


def paragraph_height(text: str, width: float, size: float) -> float:
    return QFontMetricsF(bold(size)).boundingRect(QRectF(0, 0, width, 10_000), _WRAPPED, text).height()


def paragraph(painter: QPainter, area: QRectF, text: str, size: float, color: str = CREAM) -> None:
    """Wrapped, and shrunk to fit."""
    while size > 10 and paragraph_height(text, area.width(), size) > area.height():
        size -= 1
    painter.setFont(bold(size))
    painter.setPen(QColor(color))
    painter.drawText(area, _WRAPPED, text)


def window_on(count: int, cursor: int, room: int) -> range:
    """Which of `count` entries to show, so that the cursor is among them."""
    first = max(0, min(cursor - room // 2, count - room))
    return range(first, min(count, first + room))


def meters(painter: QPainter, area: QRectF, hero: Hero) -> None:
    """Health over energy, each with its figure at the right."""
    half = area.height() / 2
    rows = ((hero.health, hero.stats.health, HEALTH), (hero.energy, hero.stats.energy, ENERGY))
    for index, (value, most, color) in enumerate(rows):
        top = area.y() + index * half
        hud.bar(painter, QRectF(area.x(), top + half * 0.2, area.width() - 66, half * 0.6), value / max(most, 1), color)
        hud.label(painter, QRectF(area.right() - 62, top, 62, half), f"{int(value)}/{most}", 13, CREAM, hud.LEFT)


class Corners:
    """The party, its holdings, and what is in hand. Each is drawn anew only when what it shows has changed."""

    def __init__(self) -> None:
        self._drawn: dict[object, tuple[object, QPixmap]] = {}

    def paint(self, painter: QPainter, area: QRectF, player: Player, *, hands: bool) -> None:
        party, hero = player.party, player.hero
        vitals = [(each.row, each.health, each.stats) for each in party.heroes], hero.row, int(hero.energy)
        self._blit(painter, QRectF(14, 14, 314, 146), _paint_party, player, vitals)
        holdings = (party.experience, *party.specials.items())
        rows = math.ceil(min(len(party.specials), _SPECIALS_SHOWN) / _SPECIALS_ACROSS)
        self._blit(painter, QRectF(area.right() - 268, 14, 254, 48 + 51 * rows), _paint_holdings, player, holdings)
        if hands:
            in_hand = (player.weapon, player.spell, hero.energy < player.spell.cost, *map(key_name, _SWITCHES))
            self._blit(painter, QRectF(14, area.bottom() - 144, 202, 100), _paint_hands, player, in_hand)

    def _blit(
        self, painter: QPainter, area: QRectF, draw: Callable[[QPainter, Player], None], player: Player, shown: object
    ) -> None:
        ratio, target = painter.device().devicePixelRatioF(), painter.worldTransform().mapRect(area).toAlignedRect()
        key = (shown, target.size(), ratio, language())
        if draw not in self._drawn or self._drawn[draw][0] != key:
            image = art.blank(round(target.width() * ratio), round(target.height() * ratio))
            image.setDevicePixelRatio(ratio)
            with QPainter(image) as own:
                own.setRenderHints(painter.renderHints())
                own.scale(painter.worldTransform().m11(), painter.worldTransform().m22())
                own.translate(2, 2)
                draw(own, player)
            self._drawn[draw] = key, image
        painter.save()
        painter.setWorldTransform(QTransform())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)  # it would only take a slower path
        painter.drawPixmap(target.topLeft(), self._drawn[draw][1])
        painter.restore()


def _paint_party(painter: QPainter, player: Player) -> None:
    party, hero = player.party, player.hero
    hud.panel(painter, QRectF(0, 0, 310, 84))
    picture(painter, QRectF(6, 8, 68, 68), f"heroes/{hero.row.id}")
    hud.label(painter, QRectF(78, 6, 220, 26), hero.row.title, 18, MARIGOLD, hud.LEFT)
    meters(painter, QRectF(78, 34, 226, 42), hero)
    for index, other in enumerate((party.heroes[party.lead + 1 :] + party.heroes[: party.lead])[:_HEROES_SHOWN]):
        slot = QRectF(52 * index, 90, 47, 52)
        hud.panel(painter, slot)
        picture(painter, QRectF(slot.x() + 6, slot.y() + 4, 35, 35), f"heroes/{other.row.id}")
        hud.bar(painter, QRectF(slot.x() + 8, slot.y() + 41, 31, 5), other.health / other.stats.health, HEALTH)


def _paint_hands(painter: QPainter, player: Player) -> None:
    for index, (folder, row) in enumerate((("weapons", player.weapon), ("spells", player.spell))):
        slot = QRectF(102 * index, 0, 96, 96)
        hud.panel(painter, slot)
        painter.setOpacity(0.4 if row is player.spell and player.hero.energy < player.spell.cost else 1)
        picture(painter, slot.adjusted(18, 10, -18, -26), f"{folder}/{row.id}")
        painter.setOpacity(1)
        hud.label(painter, slot.adjusted(6, 70, -6, -4), row.title, 13)
        hud.label(painter, QRectF(slot.x() + 9, 5, 50, 18), key_name(_SWITCHES[index]), 13, MARIGOLD, hud.LEFT)


def _paint_holdings(painter: QPainter, player: Player) -> None:
    party, box = player.party, QRectF(50, 0, 200, 42)
    hud.panel(painter, box)
    hud.label(painter, box.adjusted(10, 0, -10, 0), tr("Experience: {points}", points=party.experience), 16)
    for index, (item, count) in enumerate(list(party.specials.items())[:_SPECIALS_SHOWN]):
        row, column = divmod(index, _SPECIALS_ACROSS)
        slot = QRectF(204 - 51 * column, 48 + 51 * row, 46, 46)
        hud.panel(painter, slot)
        if index == _SPECIALS_SHOWN - 1 and (rest := len(party.specials) - index) > 1:
            hud.label(painter, slot, f"+{rest}", 16, MARIGOLD)
        else:
            picture(painter, slot.adjusted(5, 5, -5, -5), f"items/{item}")
            count_badge(painter, slot, count)


def paint_message(painter: QPainter, area: QRectF, message: str, bottom: float) -> None:
    width = min(hud.text_width(message, 21) + 48, area.width() - 470)
    height = min(paragraph_height(message, width - 40, 21), 150) + 26
    box = QRectF(area.center().x() - width / 2, bottom - height, width, height)
    hud.panel(painter, box)
    painter.setFont(bold(21))
    painter.setPen(QColor(CREAM))
    painter.drawText(box.adjusted(20, 0, -20, 0), hud.CENTRE | Qt.TextFlag.TextWordWrap, message)


def paint_talk(painter: QPainter, area: QRectF, talk: Talk, party: Party) -> float:
    """Returns the top of its panel."""
    assert talk.line
    text, replies, speaker = localize(talk.line.text), talk.line.replies, talk.line.speaker
    shown, width = window_on(len(replies), talk.cursor, _REPLIES_SHOWN), 700
    text_height = min(max(paragraph_height(text, width, 20), 52), 220)
    height = 76 + text_height + 38 * len(shown)
    box = QRectF(area.center().x() - 430, area.bottom() - 46 - height, 860, height)
    hud.panel(painter, box)
    left = box.x() + 134
    if speaker:
        picture(painter, QRectF(box.x() + 14, box.y() + 12, 104, 104), speaker.look)
        hud.label(painter, QRectF(left, box.y() + 12, width, 28), speaker.display_title, 19, MARIGOLD, hud.LEFT)
    paragraph(painter, QRectF(left, box.y() + 44, width, text_height), text, 20)
    for place, index in enumerate(shown):
        reply, row = replies[index], QRectF(left, box.y() + 54 + text_height + 38 * place, width, 33)
        frame(painter, row, chosen=index == talk.cursor)
        words, is_open = localize(reply.text), party.passes(reply.requires)
        if reply.requires:
            picture(painter, QRectF(row.right() - 34, row.y() + 3, 27, 27), f"items/{reply.requires}")
        if not is_open:
            words += f" ({tr('You need: {item}', item=party.items[reply.requires].title)})"
        hud.label(painter, row.adjusted(12, 0, -40, 0), words, 17, CREAM if is_open else DIM, hud.LEFT)
    if not replies:
        hud.label(painter, QRectF(box.right() - 110, box.bottom() - 30, 100, 22), key_name("interact"), 14, MARIGOLD)
    return box.top()
