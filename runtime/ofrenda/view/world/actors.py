"""Drawing the hero and the enemies."""

from PySide6.QtGui import QPixmap

from ofrenda.rules.level import to_ticks
from ofrenda.view import art
from ofrenda.view.drawing import Stamper
from ofrenda.world.enemy import Enemy
from ofrenda.world.entities import DIRECTIONS, Entity
from ofrenda.world.player import Player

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


def enemy_sprite(enemy: Enemy, player: Player, side: int, time: float) -> QPixmap:
    """It faces the hero whom it has noticed. No two of a pack are in step."""
    column = _column(enemy, int(time * _STEPS_PER_SECOND + enemy.number * 0.37))
    return art.frame(enemy.monster.art, side, column, 0, enemy.status != "idle" and player.x < enemy.x)


def stamp_enemy(stamper: Stamper, enemy: Enemy, player: Player, time: float) -> None:
    sprite = enemy_sprite(enemy, player, stamper.side, time)
    stamper.stamp(sprite, enemy.x, enemy.y - _LIFT * enemy.tile, opacity=_opacity(enemy))


def stamp_hero(stamper: Stamper, player: Player, time: float) -> None:
    if player.striking and player.facing == "up":
        _stamp_weapon(stamper, player)
    name, column = f"heroes/{player.hero.row.id}", _column(player, int(time * _STEPS_PER_SECOND))
    sprite = art.frame(name, stamper.side, column, _ROWS[player.facing], player.facing == "left")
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
