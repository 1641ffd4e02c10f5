"""The preview's room, drawn as the game draws a fight."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import with_opacity
from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.nodes.appearance import BLUE, YELLOW
from ofrenda.kinds.world.view import battle
from ofrenda.kinds.world.view.actors import draw_enemies
from ofrenda.kinds.world.view.effects import WorldEffects
from ofrenda.platforms.qt.clock import FrameClock
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.theme.art import Art
from ofrenda.view.effects import paint_effects
from ofrenda_editor.kinds.world.enemies.sparring import COLUMNS, ROWS, TILE, WALLS, Sparring
from ofrenda_editor.viewport.marks import screen_stroke
from ofrenda_editor.widgets import theme

_ROOM = Rect(0, 0, COLUMNS * TILE, ROWS * TILE)
_FLOOR, _WALL = "#3d4658", "#7d869c"


class ArenaView(QWidget):
    """Plays a `Sparring` while it is in sight. A click on the monster hits it, and the dummy goes to any other."""

    played = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sparring: Sparring | None = None
        self._effects = WorldEffects()
        self._is_paused = False
        self.clock = FrameClock(self)
        self.clock.frame.connect(lambda seconds: self.play(self.clock.ticks_in(seconds)))
        self.setMinimumSize(COLUMNS * 12, ROWS * 12)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setToolTip(tr("Click the monster to hit it. Click or drag anywhere else to lead the dummy."))

    def begin(self, sparring: Sparring | None) -> None:
        self.sparring, self._effects = sparring, WorldEffects()
        self._run_if_wanted()
        self.play(0)

    def set_paused(self, is_paused: bool) -> None:
        self._is_paused = is_paused
        self._run_if_wanted()

    def _run_if_wanted(self) -> None:
        if self.sparring and self.isVisible() and not self._is_paused:
            self.clock.start()
        else:
            self.clock.stop()

    def showEvent(self, event: QShowEvent) -> None:
        self._run_if_wanted()

    def hideEvent(self, event: QHideEvent) -> None:
        self.clock.stop()

    def play(self, ticks: int) -> None:
        if sparring := self.sparring:
            for _ in range(ticks):
                self._effects.add(sparring.tick(), sparring.level, sparring.ticks / TICKS_PER_SECOND)
            self._effects.drop_spent(sparring.ticks / TICKS_PER_SECOND)
        self.update()
        self.played.emit()

    @property
    def camera(self) -> Transform:
        side = max(1, min(self.width() // COLUMNS, self.height() // ROWS))  # whole pixels a tile
        return Transform(side / TILE, (self.width() - side * COLUMNS) // 2, (self.height() - side * ROWS) // 2)

    def _in_room(self, point: QPointF) -> Vec2:
        zoom, left, top = self.camera
        return Vec2((point.x() - left) / zoom, (point.y() - top) / zoom)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.sparring:
            return
        at, enemy = self._in_room(event.position()), self.sparring.enemy
        if enemy and enemy.box.grown(TILE / 3).holds(at):
            self.sparring.strike()
            self.play(1)
        else:
            self.sparring.lure = at

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.sparring and self.sparring.lure:
            self.sparring.lure = self._in_room(event.position())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = QtCanvas(painter)
            canvas.draw_rect(Rect(0, 0, self.width(), self.height()), theme.FIELD)
            if self.sparring:
                with canvas.saved():
                    canvas.transform(self.camera)
                    canvas.clip(_ROOM)
                    _paint_room(canvas, self.sparring)
                    self._paint_fight(canvas, self.sparring)
                self._paint_boss_bar(canvas, self.sparring)

    def _paint_fight(self, canvas: Canvas, sparring: Sparring) -> None:
        level, time = sparring.level, sparring.ticks / TICKS_PER_SECOND
        art, dummy = Art.of(level.project), level.player
        battle.paint_under_actors(canvas, art, level, Box(0, 0, _ROOM.width, _ROOM.height), time)
        with SpriteBatch(canvas, TILE) as batch:
            draw_enemies(batch, art, level.enemies, dummy, time)
            opacity = 0.3 + 0.7 * dummy.wave_value()
            batch.draw(art.frame("props/dummy", batch.side), dummy.x, dummy.y - TILE / 8, opacity=opacity)
        battle.paint_over_actors(canvas, art, level, level.enemies, time)
        paint_effects(canvas, art, self._effects.effects, time)

    def _paint_boss_bar(self, canvas: Canvas, sparring: Sparring) -> None:
        canvas.transform(self.camera)
        canvas.scale(0.7)
        battle.paint_boss_bars(canvas, Rect(140, 4, 360, 0), battle.fighting_bosses(sparring.level))


def _paint_room(canvas: Canvas, sparring: Sparring) -> None:
    """With the monster's notice radius, and its path while it patrols."""
    canvas.draw_rect(_ROOM, _FLOOR)
    lines = [(Vec2(x * TILE, 0), Vec2(x * TILE, _ROOM.height)) for x in range(1, COLUMNS)]
    lines += [(Vec2(0, y * TILE), Vec2(_ROOM.width, y * TILE)) for y in range(1, ROWS)]
    canvas.draw_lines(lines, screen_stroke(with_opacity("#000000", 0.15)))
    for column, row in WALLS:
        canvas.draw_rect(Rect(column * TILE, row * TILE, TILE, TILE), _WALL)
    if enemy := sparring.enemy:
        canvas.draw_circle(
            Vec2(*enemy.position), enemy.notice, None, screen_stroke(with_opacity(YELLOW, 0.6), 1, "dashed")
        )
        if route := enemy.patrolled_route:
            canvas.draw_polygon([Vec2(*corner) for corner in route], None, screen_stroke(BLUE))
