"""The corners of a world's heads-up display: the party, its holdings, and what is in hand."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.sprites import CachedDrawing
from ofrenda.i18n import language, tr
from ofrenda.kinds.world.items.features import Features
from ofrenda.kinds.world.items.party import Hero, Party
from ofrenda.kinds.world.items.variables import Variable
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.view.widgets import HEALTH, count_badge, meters
from ofrenda.theme.art import Art
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.bindings import key_name
from ofrenda.view.hud import MARGIN

_SWITCHES = ("next_weapon", "next_spell")
_HEROES_SHOWN, _COUNTERS_SHOWN = 5, 6
_GAP = 5
OVER_HERO = 0.35
"""The opacity of a panel that the hero has walked under."""


class _Sizes(NamedTuple):
    """The measures of the panels, for one size of window."""

    party_width: int
    party_height: int
    slot: int
    line: int
    """The height of the experience, and of a counter."""
    text: int
    specials_across: int
    specials_shown: int


_LARGE, _SMALL = _Sizes(310, 84, 46, 40, 16, 5, 20), _Sizes(208, 60, 34, 28, 13, 4, 8)


class CornerPanels:
    """Draws the panels in the corners, each anew only when what it shows has changed."""

    def __init__(self, art: Art, player: Player) -> None:
        self._art, self._player = art, player
        self._caches: dict[object, CachedDrawing] = defaultdict(CachedDrawing)
        self._sizes = _LARGE

    def paint_top(self, canvas: Canvas, area: Rect, hero_area: Rect) -> tuple[Rect, Rect]:
        """Returns what the panels take at the left, and at the right."""
        party, hero = self._player.party, self._player.hero
        self._sizes = sizes = _SMALL if hud.is_small(area) else _LARGE
        corner, width = hud.corner_button(area), sizes.specials_across * (sizes.slot + _GAP) - _GAP
        height: float = sizes.party_height
        if _followers(party):
            height += sizes.slot + 2 * _GAP
        left = Rect(area.x + MARGIN, area.y + MARGIN, min(sizes.party_width, area.width - width - 3 * MARGIN), height)
        vitals = [(each.row, each.health, each.stats) for each in party.heroes], hero.row, int(hero.energy)
        self._paint_panel(canvas, left, self._paint_party, vitals, hero_area)

        height = self._counters_top + (sizes.line + _GAP) * math.ceil(len(_counters(party)) / 2)
        right = Rect(corner.right - width, corner.bottom + MARGIN, width, height)
        if height:
            holdings = (party.experience, [*party.specials.items()], _counters(party))
            self._paint_panel(canvas, right, self._paint_holdings, holdings, hero_area)
        return left, right

    def paint_hands(self, canvas: Canvas, area: Rect, bottom: float, hero_area: Rect) -> None:
        player, side = self._player, 76 if hud.is_small(area) else 96
        shown = (player.weapon, player.spell, player.party.found, player.hero.energy < player.spell.cost)
        place = Rect(area.x + MARGIN, bottom - side, 2 * 96 + _GAP, side)
        self._paint_panel(canvas, place, self._paint_hands, (shown, *map(key_name, _SWITCHES)), hero_area)

    def _paint_panel(
        self, canvas: Canvas, area: Rect, paint: Callable[[Canvas, Rect], None], shown: object, hero_area: Rect
    ) -> None:
        with canvas.saved():
            canvas.set_opacity(OVER_HERO if area.intersects(hero_area) else 1)
            self._caches[paint.__name__].paint(canvas, area.grown(2), lambda own: paint(own, area), (shown, language()))

    def _paint_party(self, canvas: Canvas, area: Rect) -> None:
        party, hero, sizes = self._player.party, self._player.hero, self._sizes
        box = area._replace(height=sizes.party_height)
        hud.panel(canvas, box)
        hud.picture(canvas, self._art, box._replace(width=box.height).grown(-7), hero.row.picture(party.project))
        words = box.adjusted(box.height - 4, 4, -8, -6)
        hud.label(
            canvas, words._replace(height=words.height * 0.4), hero.row.title, sizes.text + 2, skin().accent, "left"
        )
        meters(canvas, words.adjusted(0, words.height * 0.4, 0, 0), hero, Features.of(party.project))
        for index, other in enumerate(_followers(party)):
            slot = Rect(box.x + (sizes.slot + _GAP) * index, box.bottom + _GAP, sizes.slot, sizes.slot + _GAP)
            hud.panel(canvas, slot)
            canvas.set_opacity(1 if other.health else 0.3)
            hud.picture(
                canvas, self._art, Rect.around(slot.center - (0, 4), slot.width - 10), other.row.picture(party.project)
            )
            canvas.set_opacity(1)
            hud.bar(canvas, slot.adjusted(8, slot.height - 11, -8, -6), other.health / other.stats.health, HEALTH)

    def _paint_hands(self, canvas: Canvas, area: Rect) -> None:
        player = self._player
        hands = (
            (player.weapon, player.weapons, "next_weapon"),
            (player.spell, player.spells, "next_spell"),
        )
        for index, (row, owned, switch) in enumerate(hand for hand in hands if hand[0].id in hand[1]):
            slot = area._replace(x=area.x + (96 + _GAP) * index, width=96)
            hud.panel(canvas, slot)
            canvas.set_opacity(0.4 if row is player.spell and player.hero.energy < player.spell.cost else 1)
            hud.picture(
                canvas,
                self._art,
                Rect.around(slot.center - (0, 8), slot.height - 36),
                row.picture(player.party.project),
            )
            canvas.set_opacity(1)
            hud.label(canvas, slot.adjusted(4, slot.height - 26, -4, -4), row.title, 13)
            if len(owned) > 1:
                hud.label(canvas, Rect(slot.x + 9, slot.y + 5, 78, 18), key_name(switch), 13, skin().accent, "left")

    @property
    def _specials_top(self) -> float:
        return self._sizes.line + _GAP if Features.of(self._player.party.project).has_upgrades else 0

    @property
    def _counters_top(self) -> float:
        sizes = self._sizes
        rows = math.ceil(min(len(self._player.party.specials), sizes.specials_shown) / sizes.specials_across)
        return self._specials_top + (sizes.slot + _GAP) * rows

    def _paint_holdings(self, canvas: Canvas, area: Rect) -> None:
        party, sizes = self._player.party, self._sizes
        if self._specials_top:
            box = area._replace(height=sizes.line)
            hud.panel(canvas, box)
            hud.label(
                canvas, box.adjusted(6, 0, -6, 0), tr("Experience: {points}", points=party.experience), sizes.text
            )
        pitch = sizes.slot + _GAP
        for index, (item, count) in enumerate(list(party.specials.items())[: sizes.specials_shown]):
            row, column = divmod(index, sizes.specials_across)
            top = area.y + self._specials_top + pitch * row
            slot = Rect(area.right - sizes.slot - pitch * column, top, sizes.slot, sizes.slot)
            hud.panel(canvas, slot)
            if index == sizes.specials_shown - 1 and (rest := len(party.specials) - index) > 1:
                hud.label(canvas, slot, f"+{rest}", sizes.text, skin().accent)
            else:
                hud.picture(canvas, self._art, slot.grown(-4), party.items[item].picture(party.project))
                count_badge(canvas, slot, count)
        width = (area.width - _GAP) / 2
        for index, (variable, value) in enumerate(_counters(party)):
            top = area.y + self._counters_top + (sizes.line + _GAP) * (index // 2)
            box = Rect(area.x if index % 2 else area.right - width, top, width, sizes.line)
            hud.panel(canvas, box)
            hud.picture(
                canvas,
                self._art,
                box._replace(x=box.x + 3, width=box.height).grown(-4),
                variable.picture(party.project),
            )
            hud.label(canvas, box.adjusted(box.height, 0, -4, 0), str(value), sizes.text + 3)


def _followers(party: Party) -> list[Hero]:
    return (party.heroes[party.lead + 1 :] + party.heroes[: party.lead])[:_HEROES_SHOWN]


def _counters(party: Party) -> list[tuple[Variable, int]]:
    return [(row, party.variables[id]) for id, row in party.variable_rows.items() if row.shown][:_COUNTERS_SHOWN]
