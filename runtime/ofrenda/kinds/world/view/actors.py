"""Drawing the hero and the enemies."""

from collections.abc import Iterable
from functools import lru_cache

from ofrenda.graphics.canvas import Image
from ofrenda.graphics.sprites import SpriteBatch, opaque_area
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.rules.entities import DIRECTIONS, Entity
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.tables import Monster
from ofrenda.rules.level import to_ticks
from ofrenda.theme.art import Art

_ROWS = {"down": 0, "up": 1, "right": 2, "left": 2}
_ANGLES = {"right": 0, "down": 90, "left": 180, "up": 270}
_STEPS_PER_SECOND = 7
_SWING_DEGREES = 110
_LARGEST_MONSTER = 768
_LIFT = 0.14
"""Sprites are drawn this many tiles above the body, so that the feet are what touches a wall."""


def _column(entity: Entity, steps: int) -> int:
    """Of its sheet: at rest, two steps, attacking."""
    if entity.status == "move":
        return 1 + steps % 2
    return 3 if entity.status == "attack" else 0


def _opacity(entity: Entity) -> float:
    return 0.3 + 0.7 * entity.wave_value() if entity.invulnerable else 1


def actor_frame(art: Art, sheet: str, side: int, column: int, facing: str) -> Image:
    return art.frame(sheet, side, column, _ROWS[facing], facing == "left")


class _Frames(dict[tuple[str, int], tuple[Image, float, float]]):
    """A monster's frames at one zoom, by facing and column, each with its corner's offset from the monster."""

    def __init__(self, art: Art, monster: Monster, tile: int) -> None:
        self._art, self._sheet = art, monster.art
        self._side = max(1, min(round(tile * monster.size), _LARGEST_MONSTER))

    def __missing__(self, key: tuple[str, int]) -> tuple[Image, float, float]:
        (facing, column), side = key, self._side
        frame = actor_frame(self._art, self._sheet, side, column, facing)
        left, top, width, height = opaque_area(frame.pixels())
        self[key] = frame.cropped(left, top, width, height), left - side / 2, top - side * (0.5 + _LIFT)
        return self[key]


_frames_of = lru_cache(maxsize=64)(_Frames)


def draw_enemies(batch: SpriteBatch, art: Art, enemies: Iterable[Enemy], player: Player, time: float) -> None:
    """No two of a pack are in step. There may be hundreds, so this blits them itself."""
    (zoom, left, top), steps = batch.to_pixels, time * _STEPS_PER_SECOND
    blit, sheets = batch.canvas.blit, {}
    batch.set_opacity(1)
    for enemy in enemies:
        if enemy.monster not in sheets:
            sheets[enemy.monster] = _frames_of(art, enemy.monster, batch.side)
        column = _column(enemy, int(steps + enemy.number * 0.37))
        sprite, dx, dy = sheets[enemy.monster][enemy.facing(player), column]
        if enemy.invulnerable:
            batch.set_opacity(_opacity(enemy))
        blit(sprite, int(enemy.x * zoom + left + dx), int(enemy.y * zoom + top + dy))
        if enemy.invulnerable:
            batch.set_opacity(1)


def draw_hero(batch: SpriteBatch, art: Art, player: Player, time: float) -> None:
    if player.striking and player.facing == "up":
        _draw_weapon(batch, art, player)
    name, column = f"heroes/{player.hero.row.id}", _column(player, int(time * _STEPS_PER_SECOND))
    sprite = actor_frame(art, name, batch.side, column, player.facing)
    if player.hero.health:
        batch.draw(sprite, player.x, player.y - _LIFT * player.tile, opacity=_opacity(player))
    else:
        batch.draw(sprite, player.x, player.y, angle=90)
    if player.striking and player.facing != "up":
        _draw_weapon(batch, art, player)


def _draw_weapon(batch: SpriteBatch, art: Art, player: Player) -> None:
    """A wide weapon sweeps across what it hits, and a narrow one thrusts."""
    weapon, (dx, dy) = player.weapon, DIRECTIONS[player.facing]
    swung = 0.5 - player.striking / to_ticks(weapon.swing)
    sweep = min(1, weapon.width / max(weapon.reach, 0.1)) ** 2
    scale = min(max(weapon.reach * 0.8, 0.7), 2.5)
    ahead = player.tile * (weapon.reach - scale / 2) * (1 - (2.4 - 1.3 * sweep) * swung**2)
    aside = player.tile * weapon.width * 0.72 * swung * sweep
    x, y = player.x + dx * ahead - dy * aside, player.y + dy * ahead + dx * aside
    sprite = art.frame(f"weapons/{weapon.id}", round(batch.side * scale))
    batch.draw(sprite, x, y, angle=_ANGLES[player.facing] + _SWING_DEGREES * swung * sweep)
