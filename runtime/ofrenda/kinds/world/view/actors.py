"""Drawing the hero and the enemies."""

from collections.abc import Iterable

from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.rules.entities import DIRECTIONS, Entity
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.tables import Monster
from ofrenda.kinds.world.view.objects import item_scale
from ofrenda.kinds.world.view.poses import Poses, pointing, poses_of
from ofrenda.rules.level import to_ticks
from ofrenda.theme.art import Art

_ANGLES = {"right": 0, "down": 90, "left": 180, "up": 270}
_SWING_DEGREES = 110
_LARGEST_MONSTER = 768
_OUT_OF_STEP = 0.053
"""The seconds by which each enemy's frames are ahead of the one before."""


def _opacity(entity: Entity) -> float:
    return 0.3 + 0.7 * entity.wave_value() if entity.invulnerable else 1


def draw_enemies(batch: SpriteBatch, art: Art, enemies: Iterable[Enemy], player: Player, time: float) -> None:
    """No two of a pack are in step. There may be hundreds, so this blits them itself."""
    (zoom, left, top), blit = batch.to_pixels, batch.canvas.blit
    sheets: dict[Monster, Poses] = {}
    batch.set_opacity(1)
    for enemy in enemies:
        if not (poses := sheets.get(monster := enemy.monster)):
            side = max(1, min(round(batch.side * monster.size), _LARGEST_MONSTER))
            poses = sheets[monster] = poses_of(art, monster.picture(player.party.project), side)
        status = "hurt" if enemy.knocked else enemy.status
        sprite, dx, dy = poses.at(status, enemy.facing(player), time + enemy.number * _OUT_OF_STEP)
        if enemy.invulnerable:
            batch.set_opacity(_opacity(enemy))
        blit(sprite, int(enemy.x * zoom + left + dx), int(enemy.y * zoom + top + dy))
        if enemy.invulnerable:
            batch.set_opacity(1)


def hero_depth(player: Player, enemies: Iterable[Enemy]) -> float:
    """Where the hero's feet are; but no further back than a larger monster whose picture would hide them."""
    hiding = (
        enemy
        for enemy in enemies
        if enemy.half > player.half
        and max(abs(enemy.x - player.x), abs(enemy.y - player.y)) < player.tile * enemy.monster.size / 2
    )
    return max(each.y + each.half for each in (player, *hiding))


def draw_hero(batch: SpriteBatch, art: Art, player: Player, time: float) -> None:
    if player.striking and player.facing == "up":
        _draw_weapon(batch, art, player)
    picture = player.hero.row.picture(player.party.project)
    poses, facing = poses_of(art, picture, batch.side), player.facing
    status = "fall" if not player.hero.health else "hurt" if player.knocked else player.status
    if status == "fall" and not poses.length(status, facing):
        batch.draw(poses.at("idle", facing, 0).image, player.x, player.y, angle=90)
    else:
        image, dx, dy = poses.at(status, facing, _seconds_into(player, poses.length(status, facing), time))
        to_scene = batch.size / batch.side
        x, y = player.x + (dx + image.width / 2) * to_scene, player.y + (dy + image.height / 2) * to_scene
        batch.draw(image, x, y, opacity=_opacity(player) if player.hero.health else 1)
    if player.striking and player.facing != "up":
        _draw_weapon(batch, art, player)


def _seconds_into(player: Player, length: float, time: float) -> float:
    """Of an animation of that `length`. A blow plays it once, and a hero who has fallen stays at its end."""
    if not player.hero.health:
        return length * 0.999
    if player.striking and length:
        return length * (1 - player.striking / to_ticks(player.weapon.swing))
    return time


def _draw_weapon(batch: SpriteBatch, art: Art, player: Player) -> None:
    """A wide weapon sweeps across what it hits, and a narrow one thrusts."""
    weapon, (dx, dy) = player.weapon, DIRECTIONS[player.facing]
    swung = 0.5 - player.striking / to_ticks(weapon.swing)
    sweep = min(1, weapon.width / max(weapon.reach, 0.1)) ** 2
    picture = weapon.picture(player.party.project)
    scale = item_scale(picture, min(max(weapon.reach * 0.8, 0.7), 2.5))
    ahead = player.tile * (weapon.reach - scale / 2) * (1 - (2.4 - 1.3 * sweep) * swung**2)
    aside = player.tile * weapon.width * 0.72 * swung * sweep
    x, y = player.x + dx * ahead - dy * aside, player.y + dy * ahead + dx * aside
    angle = _ANGLES[player.facing] + _SWING_DEGREES * swung * sweep - pointing(art, picture, weapon.points)
    batch.draw(art.frame(picture, round(batch.side * scale)), x, y, angle=angle)
