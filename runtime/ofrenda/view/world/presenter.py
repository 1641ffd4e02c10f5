"""A world as the player sees it."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QTransform

from ofrenda.i18n import tr
from ofrenda.rules.actions import Press, Release
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project
from ofrenda.view import art, hud
from ofrenda.view.drawing import MARIGOLD, PINK, PaintedItem, Stamper, outlined_text
from ofrenda.view.effects import Effect, FloatingText, Particles, Spray, paint_effects
from ofrenda.view.presenter import Presenter
from ofrenda.view.world.actors import stamp_enemy, stamp_hero
from ofrenda.view.world.layers import TileLayerItem, scenery_items, world_area
from ofrenda.view.world.things import rect_of, stamp_fixture
from ofrenda.world import events as happened
from ofrenda.world.entities import Enemy, Player
from ofrenda.world.fixtures import Fixture
from ofrenda.world.level import WorldLevel
from ofrenda.world.nodes import World
from ofrenda.world.obstacles import Vector

_TILES_IN_VIEW = 13
_MESSAGE_SECONDS = 3.5

_BONES = Spray("bone", count=7, reach=1.1, size=0.36, fall=0.5, seconds=0.7)
_PETALS = Spray("petal", count=12, reach=1.3, size=0.28, fall=0.6, seconds=1.0)
_SPARKS = Spray("spark", count=7, reach=0.8, size=0.3, fall=0, seconds=0.45)


class WorldPresenter(Presenter):
    is_hectic = True

    def __init__(self, world: World, level: WorldLevel, project: Project) -> None:
        super().__init__()
        self._level = level
        self._tile = tile = world.tile_size
        self._area = world_area(world.size, tile)
        self._time = 0.0
        self._effects: list[Effect] = []
        self.message = world.display_title
        self._message_until = _MESSAGE_SECONDS
        floor = PaintedItem(lambda painter, exposed: painter.fillRect(exposed, QColor("#2b2140")), self._area)
        layers = scenery_items(world, project).values()
        self.items = [floor, *layers, PaintedItem(self._paint, self._area.adjusted(-tile, -tile, tile, tile))]

    @property
    def is_settled(self) -> bool:
        return not self._effects

    def controls(self) -> str:
        return tr("Arrows or WASD: move · Space: attack · Enter: open")

    def summary(self) -> str:
        return tr("Experience: {points}", points=self._level.party.experience)

    def button(self, name: str, down: bool) -> None:
        self._inputs.append(Press(name) if down else Release(name))

    def advance(self, seconds: float) -> None:
        self._time += seconds
        for item in self.items:
            if isinstance(item, TileLayerItem):
                item.show_time(self._time)
        self._effects = [effect for effect in self._effects if effect.end > self._time]
        if self._time > self._message_until:
            self.message = ""

    def show(self, events: Sequence[Event]) -> None:
        lines = self._words(events)
        if lines:
            self.message, self._message_until = " · ".join(lines), self._time + _MESSAGE_SECONDS
        for event in events:
            match event:
                case happened.EnemyHit():
                    self._throw(_SPARKS, event.at)
                    self._float(str(event.damage), event.at, MARIGOLD)
                case happened.HeroHurt():
                    self._float(f"-{event.damage}", event.at, PINK)
                case happened.EnemyDied():
                    self._throw(_BONES, event.at)
                    self._throw(_PETALS, event.at)
                case happened.ChestOpened() | happened.GateOpened():
                    middle = next(rect_of(f.box).center() for f in self._level.fixtures if f.node == event.node)
                    self._throw(_PETALS, (middle.x(), middle.y()))
                    self._throw(_SPARKS, (middle.x(), middle.y()))

    def _words(self, events: Sequence[Event]) -> list[str]:
        def names(kind: type[happened.ItemFound | happened.NoRoom]) -> str:
            counts = Counter(items[event.item].title for event in events if isinstance(event, kind))
            return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in counts.items())

        items = self._level.party.items
        lines = [tr("You need: {item}", item=items[e.needs].title) for e in events if isinstance(e, happened.Locked)]
        if found := names(happened.ItemFound):
            lines.append(tr("You found: {items}", items=found))
        if left := names(happened.NoRoom):
            lines.append(tr("No room for: {items}", items=left))
        if not lines and any(isinstance(event, happened.ChestOpened) for event in events):
            lines.append(tr("The chest is empty."))
        return lines

    def _throw(self, spray: Spray, at: Vector) -> None:
        self._effects.append(Particles(spray, [(*at, self._time)], self._tile))

    def _float(self, text: str, at: Vector, color: str) -> None:
        above = QPointF(at[0], at[1] - self._tile * 0.7)
        self._effects.append(FloatingText(self._time, 0.7, above, text, self._tile * 0.36, color))

    def camera(self, window: QSizeF) -> QTransform:
        zoom = max(1, round(window.height() / _TILES_IN_VIEW)) / self._tile  # whole pixels a tile

        def offset(hero: float, world: float, view: float) -> int:
            spare = view - world * zoom
            return round(spare / 2 if spare > 0 else min(0, max(spare, view / 2 - hero * zoom)))

        player = self._level.player
        left = offset(player.x, self._area.width(), window.width())
        return QTransform(zoom, 0, 0, zoom, left, offset(player.y, self._area.height(), window.height()))

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        level, tile = self._level, self._tile
        near = exposed.adjusted(-tile, -tile, tile, tile)
        things: list[Fixture | Enemy | Player] = [*level.fixtures, *level.enemies, level.player]
        visible = sorted((t for t in things if near.intersects(rect_of(t.box))), key=lambda thing: thing.box.bottom)
        with Stamper(painter, tile) as stamper:
            for thing in visible:
                if isinstance(thing, Fixture):
                    stamp_fixture(stamper, thing, tile)
                elif isinstance(thing, Enemy):
                    stamp_enemy(stamper, thing, level.player, self._time)
                else:
                    stamp_hero(stamper, thing, self._time)
        for enemy in visible:
            if isinstance(enemy, Enemy) and enemy.health < enemy.monster.health:
                area = QRectF(enemy.x - tile * 0.35, enemy.y - tile * 0.78, tile * 0.7, tile * 0.09)
                hud.bar(painter, area, enemy.health / enemy.monster.health, PINK)
        paint_effects(painter, self._effects, self._time)
        if fixture := level.fixture_in_reach():
            painter.translate(rect_of(fixture.box).center().x(), fixture.box.top - tile * 0.1)
            painter.scale(tile / 128, tile / 128)
            outlined_text(painter, QPointF(), tr("Enter"), 32, MARIGOLD)

    def paint_backdrop(self, painter: QPainter, window: QRectF) -> None:
        painter.fillRect(window, QColor("#150b24"))

    def paint_hud(self, painter: QPainter, area: QRectF) -> None:
        party = self._level.party
        hero = party.leader
        hud.panel(painter, QRectF(16, 16, 290, 78))
        hud.icon(painter, QRectF(24, 24, 62, 62), art.frame(f"heroes/{hero.row.id}", hud.ICON_PIXELS))
        hud.label(painter, QRectF(92, 22, 120, 24), hero.row.title, 17, MARIGOLD, hud.LEFT)
        hud.label(painter, QRectF(212, 22, 82, 24), f"{hero.health} / {hero.row.health}", 14)
        hud.bar(painter, QRectF(92, 49, 200, 13), hero.health / hero.row.health, "#e5383b")
        hud.label(painter, QRectF(92, 66, 200, 22), self.summary(), 13, hud.FAINT, hud.LEFT)
        held = Counter(party.specials) + Counter(item for member in party.heroes for item in member.carried)
        for index, (item, count) in enumerate(held.items()):
            row, column = divmod(index, 5)
            slot = QRectF(16 + 59 * column, 102 + 59 * row, 53, 53)
            hud.panel(painter, slot)
            hud.icon(painter, slot.adjusted(6, 6, -6, -6), art.pixmap(f"items/{item}", hud.ICON_PIXELS))
            if count > 1:
                outlined_text(painter, slot.bottomRight() - QPointF(13, 11), f"x{count}", 15, MARIGOLD)
        if self.message:
            width = min(hud.text_width(self.message, 22) + 56, area.width() - 40)
            box = QRectF(area.center().x() - width / 2, area.bottom() - 124, width, 56)
            hud.panel(painter, box)
            hud.label(painter, box.adjusted(16, 0, -16, 0), self.message, 22)
