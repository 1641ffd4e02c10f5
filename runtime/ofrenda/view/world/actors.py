"""Drawing the hero and the enemies."""

from ofrenda.rules.level import to_ticks
from ofrenda.view import art
from ofrenda.view.drawing import Stamper
from ofrenda.world.entities import DIRECTIONS, Enemy, Entity, Player

_ROWS = {"down": 0, "up": 1, "right": 2, "left": 2}
_ANGLES = {"right": 0, "down": 90, "left": 180, "up": 270}
_STEPS_PER_SECOND = 7
_SWING_DEGREES = 110
_LIFT = 0.14
"""Sprites are drawn this many tiles above the body, so that the feet are what touches a wall."""


def _column(entity: Entity, time: float) -> int:
    if entity.status == "move":
        return 1 + int(time * _STEPS_PER_SECOND) % 2
    return 3 if entity.status == "attack" else 0


def _opacity(entity: Entity) -> float:
    return 0.3 + 0.7 * entity.wave_value()


def stamp_enemy(stamper: Stamper, enemy: Enemy, player: Player, time: float) -> None:
    mirrored = enemy.status != "idle" and player.x < enemy.x
    sprite = art.frame(f"monsters/{enemy.monster.id}", stamper.side, _column(enemy, time), 0, mirrored)
    stamper.stamp(sprite, enemy.x, enemy.y - _LIFT * enemy.tile, opacity=_opacity(enemy))


def stamp_hero(stamper: Stamper, player: Player, time: float) -> None:
    if player.striking and player.facing == "up":
        _stamp_weapon(stamper, player)
    name = f"heroes/{player.hero.row.id}"
    sprite = art.frame(name, stamper.side, _column(player, time), _ROWS[player.facing], player.facing == "left")
    if player.hero.health:
        stamper.stamp(sprite, player.x, player.y - _LIFT * player.tile, opacity=_opacity(player))
    else:
        stamper.stamp(sprite, player.x, player.y, angle=90)
    if player.striking and player.facing != "up":
        _stamp_weapon(stamper, player)


def _stamp_weapon(stamper: Stamper, player: Player) -> None:
    swung = 0.5 - player.striking / to_ticks(player.weapon.swing)
    dx, dy = DIRECTIONS[player.facing]
    ahead, aside = player.tile * (0.72 - 0.8 * swung**2), player.tile * 0.9 * swung
    x, y = player.x + dx * ahead - dy * aside, player.y + dy * ahead + dx * aside
    sprite = art.frame(f"weapons/{player.weapon.id}", stamper.side)
    stamper.stamp(sprite, x, y, angle=_ANGLES[player.facing] + _SWING_DEGREES * swung)
