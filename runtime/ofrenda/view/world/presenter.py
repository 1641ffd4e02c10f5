"""A world as the player sees it."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import cast

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QTransform

from ofrenda.i18n import N_, tr
from ofrenda.rules.actions import Press, Release
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project
from ofrenda.view import hud
from ofrenda.view.bindings import BUTTON_LABELS, key_name
from ofrenda.view.drawing import CREAM, MARIGOLD, PINK, PaintedItem, Stamper, outlined_text
from ofrenda.view.effects import paint_effects
from ofrenda.view.presenter import Presenter
from ofrenda.view.theme import play, sound
from ofrenda.view.world import status
from ofrenda.view.world.actors import stamp_enemies, stamp_hero
from ofrenda.view.world.bursts import Bursts
from ofrenda.view.world.ground import Ground
from ofrenda.view.world.inventory import InventoryPage
from ofrenda.view.world.layers import world_area
from ofrenda.view.world.messages import caption_for, message_for
from ofrenda.view.world.things import depth_of, stamp_feature
from ofrenda.world.base import Feature
from ofrenda.world.cues import cues_for
from ofrenda.world.enemy import Enemy
from ofrenda.world.level import WorldLevel
from ofrenda.world.nodes import World
from ofrenda.world.obstacles import Box
from ofrenda.world.player import Player
from ofrenda.world.things import Pickup

_TILES_IN_VIEW = 13
_MESSAGE_SECONDS = 3.5
_MOST_HEALTH_BARS = 40

_WALKING_KEYS = N_(
    "Arrows or WASD: move · {attack}: attack · {magic}: spell · {interact}: use · "
    "{next_hero}: hero · {inventory}: inventory"
)
_INVENTORY_KEYS = N_("Arrows: choose · {interact}: use or give · D: details · {next_hero}: hero · {inventory}: close")
_TALKING_KEYS = N_("Arrows: choose · {interact}: go on")


class WorldPresenter(Presenter):
    is_hectic = True

    def __init__(self, world: World, level: WorldLevel, project: Project) -> None:
        super().__init__()
        self._level, self._project = level, project
        self.ambience = sound(world.music)
        self._tile = tile = world.tile_size
        self._area = world_area(world.size, tile)
        self._time = self._time_in_play = 0.0
        self._bursts = Bursts()
        self.message = "" if level.player.travelled or level.is_paused else world.display_title
        self._message_until = _MESSAGE_SECONDS
        self._corners = status.Corners()
        self._had_menu = level.is_paused
        self._ground = Ground(world, project)
        things = PaintedItem(self._paint, self._area.adjusted(-tile, -tile, tile, tile))
        self.items = [PaintedItem(self._ground.paint, self._area), things]

    @property
    def is_settled(self) -> bool:
        return not self._bursts.effects

    @property
    def shows_menu(self) -> bool:
        return self._level.is_paused

    def controls(self) -> str:
        level = self._level
        keys = _TALKING_KEYS if level.talk.line else _INVENTORY_KEYS if level.inventory else _WALKING_KEYS
        return tr(keys, **{button: key_name(button) for button in BUTTON_LABELS})

    def summary(self) -> str:
        return tr("Experience: {points}", points=self._level.party.experience)

    def button(self, name: str, down: bool) -> None:
        self._inputs.append(Press(name) if down else Release(name))
        if down and self._level.inventory:
            self.message = ""

    def advance(self, seconds: float) -> None:
        self._time += seconds
        self._time_in_play += seconds * (not self._level.is_paused)
        self._ground.show_time(self._time)
        self._bursts.drop_spent(self._time)
        opened_inventory, self._had_menu = self._level.inventory and not self._had_menu, self.shows_menu
        if self._time > self._message_until or opened_inventory:
            self.message = ""

    def show(self, events: Sequence[Event]) -> None:
        if message := message_for(events, self._level):
            self.message, self._message_until = message, self._time + max(_MESSAGE_SECONDS, len(message) / 14)
        self._bursts.add(events, self._level, self._time)
        for name, volume in cues_for(events, self._project).items():
            play(name, volume)

    def camera(self, window: QSizeF) -> QTransform:
        zoom = max(1, round(window.height() / _TILES_IN_VIEW)) / self._tile  # whole pixels a tile

        def offset(hero: float, world: float, view: float) -> int:
            spare = view - world * zoom
            return round(spare / 2 if spare > 0 else min(0, max(spare, view / 2 - hero * zoom)))

        player = self._level.player
        left = offset(player.x, self._area.width(), window.width())
        return QTransform(zoom, 0, 0, zoom, left, offset(player.y, self._area.height(), window.height()))

    def in_view(self, view: Box) -> list[Feature | Enemy | Player]:
        """From the back to the front."""
        level, (left, top, right, bottom) = self._level, view
        features = level.layout.features.within(view).items()
        found: list[tuple[float, Feature | Enemy | Player]] = [
            (depth_of(feature, box), feature) for feature, box in features if feature.is_present(level.progress)
        ]
        found += [(e.y + e.half, e) for e in level.enemies if left < e.x < right and top < e.y < bottom]
        found.append((level.player.y + level.player.half, level.player))
        return [thing for _, thing in sorted(found, key=itemgetter(0))]

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        level, tile, time = self._level, self._tile, self._time_in_play
        things = self.in_view(Box(exposed.left(), exposed.top(), exposed.right(), exposed.bottom()).grown(tile))
        with Stamper(painter, tile) as stamper:
            for kind, alike in groupby(things, type):
                if kind is Enemy:
                    stamp_enemies(painter, stamper, cast(Iterable[Enemy], alike), level.player, time)
                elif kind is Player:
                    stamp_hero(stamper, level.player, time)
                else:
                    lift = tile * 0.05 * (1 + math.sin(time * 3)) if kind is Pickup else 0
                    for feature in cast(Iterable[Feature], alike):
                        stamp_feature(stamper, feature, level.layout.boxes[feature], level.progress, tile, lift=lift)
        for enemy in [e for e in things if isinstance(e, Enemy) and e.health < e.monster.health][-_MOST_HEALTH_BARS:]:
            area = QRectF(enemy.x - tile * 0.35, enemy.y - tile * 0.78, tile * 0.7, tile * 0.09)
            hud.bar(painter, area, enemy.health / enemy.monster.health, PINK)
        paint_effects(painter, self._bursts.effects, self._time)
        if not level.is_paused and (near := level.feature_in_reach()):
            self._paint_prompt(painter, near)

    def _paint_prompt(self, painter: QPainter, near: Feature) -> None:
        """Over the thing; or under it, where it would hide the hero or leave the world."""
        level, tile = self._level, self._tile
        box = level.layout.boxes[near]
        is_under = box.top < tile or (level.player.y < box.top and box.bottom < self._area.height() - tile)
        painter.translate(box.centre[0], box.bottom + tile * 0.2 if is_under else box.top - tile * 0.15)
        painter.scale(tile / 128, tile / 128)
        outlined_text(painter, QPointF(), f"{key_name('interact')}: {tr(near.verb)}", 32, MARIGOLD)
        if caption := caption_for(near, level, self._project):
            outlined_text(painter, QPointF(0, 42 if is_under else -42), caption, 30, CREAM)

    def paint_backdrop(self, painter: QPainter, window: QRectF) -> None:
        if not self.camera(window.size()).mapRect(self._area).contains(window):
            painter.fillRect(window, QColor("#150b24"))

    def paint_hud(self, painter: QPainter, area: QRectF) -> None:
        level, bottom = self._level, area.bottom() - 60
        if level.inventory:
            InventoryPage(painter, area, level.inventory, level.party).paint(self.message)
            return
        self._corners.paint(painter, area, level.player, hands=not level.talk.line)
        if level.talk.line:
            bottom = status.paint_talk(painter, area, level.talk, level.party) - 10
        if self.message:
            status.paint_message(painter, area, self.message, bottom)
