"""Drawing the hero and the enemies."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QPainter, QPixmap

from ofrenda.rules.level import to_ticks
from ofrenda.view import art
from ofrenda.view.drawing import Stamper
from ofrenda.world.enemy import Enemy
from ofrenda.world.entities import DIRECTIONS, Entity
from ofrenda.world.player import Player
from ofrenda.world.tables import Monster

_ROWS = {"down": 0, "up": 1, "right": 2, "left": 2}
_ANGLES = {"right": 0, "down": 90, "left": 180, "up": 270}
_STEPS_PER_SECOND = 7
_SWING_DEGREES = 110
_LIFT = 0.14
"""Sprites are drawn this many tiles above the body, so that the feet are what touches a wall."""


def _column(entity: Entity, steps: int) -> int:
    """Of its sheet: at rest, two steps, attacking."""
    if entity.status == "move":
        return 1 + steps % 2
    return 3 if entity.status == "attack" else 0


def _opacity(entity: Entity) -> float:
    return 0.3 + 0.7 * entity.wave_value() if entity.invulnerable else 1


def actor_frame(sheet: str, side: int, column: int, facing: str) -> QPixmap:
    return art.frame(sheet, side, column, _ROWS[facing], facing == "left")


@art.cached(512)
def _trimmed(monster: Monster, side: int, column: int, facing: str) -> tuple[QPixmap, float, float]:
    """A frame without its clear margins, which cost as much to draw as the rest; and its corner, from the middle."""
    frame = actor_frame(monster.art, side, column, facing)
    image = frame.toImage().convertToFormat(QImage.Format.Format_ARGB32)
    rows, columns = np.nonzero(np.frombuffer(image.constBits(), np.uint32).reshape(side, side) >> 24)
    left, top, right, bottom = (
        map(int, (columns.min(), rows.min(), columns.max(), rows.max())) if len(rows) else [0] * 4
    )
    return frame.copy(left, top, right - left + 1, bottom - top + 1), left - side / 2, top - side / 2


def stamp_enemies(painter: QPainter, stamper: Stamper, enemies: Iterable[Enemy], player: Player, time: float) -> None:
    """No two of a pack are in step. There may be hundreds, so this goes round the stamper."""
    zoom, (left, top), side, steps = stamper.zoom, stamper.origin, stamper.side, time * _STEPS_PER_SECOND
    top -= _LIFT * player.tile * zoom
    draw = painter.drawPixmap
    painter.save()
    painter.setOpacity(1)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)  # it would only take a slower path
    for enemy in enemies:
        column = _column(enemy, int(steps + enemy.number * 0.37))
        sprite, dx, dy = _trimmed(enemy.monster, side, column, enemy.facing(player))
        if enemy.invulnerable:
            painter.setOpacity(_opacity(enemy))
        draw(QPoint(int(enemy.x * zoom + left + dx), int(enemy.y * zoom + top + dy)), sprite)
        if enemy.invulnerable:
            painter.setOpacity(1)
    painter.restore()


def stamp_hero(stamper: Stamper, player: Player, time: float) -> None:
    if player.striking and player.facing == "up":
        _stamp_weapon(stamper, player)
    name, column = f"heroes/{player.hero.row.id}", _column(player, int(time * _STEPS_PER_SECOND))
    sprite = actor_frame(name, stamper.side, column, player.facing)
    if player.hero.health:
        stamper.stamp(sprite, player.x, player.y - _LIFT * player.tile, opacity=_opacity(player))
    else:
        stamper.stamp(sprite, player.x, player.y, angle=90)
    if player.striking and player.facing != "up":
        _stamp_weapon(stamper, player)


def _stamp_weapon(stamper: Stamper, player: Player) -> None:
    """A wide weapon sweeps across what it hits, and a narrow one thrusts."""
    weapon, (dx, dy) = player.weapon, DIRECTIONS[player.facing]
    swung = 0.5 - player.striking / to_ticks(weapon.swing)
    sweep = min(1, weapon.width / max(weapon.reach, 0.1)) ** 2
    scale = min(max(weapon.reach * 0.8, 0.7), 2.5)
    ahead = player.tile * (weapon.reach - scale / 2) * (1 - (2.4 - 1.3 * sweep) * swung**2)
    aside = player.tile * weapon.width * 0.72 * swung * sweep
    x, y = player.x + dx * ahead - dy * aside, player.y + dy * ahead + dx * aside
    sprite = art.frame(f"weapons/{weapon.id}", round(stamper.side * scale))
    stamper.stamp(sprite, x, y, angle=_ANGLES[player.facing] + _SWING_DEGREES * swung * sweep)
