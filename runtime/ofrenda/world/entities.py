"""The things that walk: `Entity`, and its subclasses `Player` and `Enemy`."""

from collections.abc import Set
from typing import Any, Literal

from ofrenda.items.party import Hero
from ofrenda.rules.level import TICKS_PER_SECOND, to_ticks
from ofrenda.world.obstacles import Box, Obstacles, Vector, length
from ofrenda.world.tables import Monster, Weapon

BODY = 0.625
"""The side of a body, in tiles: it passes a gap of one tile without careful aim."""
KNOCKBACK_TICKS = 8
ENEMY_STRIKE_TICKS = 15

DIRECTIONS: dict[str, Vector] = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

Status = Literal["idle", "move", "attack"]


class Entity:
    def __init__(self, position: Vector, tile: int, speed: float) -> None:
        """`speed` is in tiles a second."""
        self.x, self.y = position
        self.tile = tile
        self.speed = speed * tile / TICKS_PER_SECOND
        self.direction: Vector = (0, 0)
        self.status: Status = "idle"
        self.knockback: Vector = (0, 0)
        # Each of these counts ticks down to zero.
        self.knocked = 0
        self.invulnerable = 0
        self.cooldown = 0
        self.striking = 0

    @property
    def position(self) -> Vector:
        return self.x, self.y

    @property
    def box(self) -> Box:
        half = BODY * self.tile / 2
        return Box(self.x - half, self.y - half, self.x + half, self.y + half)

    def move(self, obstacles: Obstacles) -> None:
        """One tick's travel, at the same speed in every direction."""
        dx, dy = self.knockback if self.knocked else _scaled(self.direction, self.speed)
        self.collide(obstacles, dx, dy)

    def collide(self, obstacles: Obstacles, dx: float, dy: float) -> None:
        """Travel one axis at a time, so as to slide along walls."""
        if dx:
            self.x += obstacles.sweep(self.box, 0, dx)
        if dy:
            self.y += obstacles.sweep(self.box, 1, dy)

    def wave_value(self) -> float:
        """The opacity to draw with: 1, or while invulnerable a near sine between 0 and 1."""
        phase = self.invulnerable % 10 / 10
        return 1 - 4 * phase * (1 - phase)

    def count_down(self) -> None:
        self.knocked -= self.knocked > 0
        self.invulnerable -= self.invulnerable > 0
        self.cooldown -= self.cooldown > 0
        self.striking -= self.striking > 0

    def recoil(self, attacker: "Entity", tiles: float, seconds_invulnerable: float) -> None:
        away = (self.x - attacker.x, self.y - attacker.y)
        self.knockback = _scaled(away, tiles * self.tile / KNOCKBACK_TICKS)
        self.knocked = KNOCKBACK_TICKS
        self.invulnerable = to_ticks(seconds_invulnerable)

    def whole_state(self) -> dict[str, Any]:
        return {
            "position": self.position,
            "knockback": self.knockback if self.knocked else None,
            "knocked": self.knocked,
            "invulnerable": self.invulnerable,
            "cooldown": self.cooldown,
            "striking": self.striking,
        }


def _scaled(vector: Vector, to_length: float) -> Vector:
    size = length(*vector)
    return (vector[0] * to_length / size, vector[1] * to_length / size) if size else (0, 0)


class Player(Entity):
    def __init__(self, position: Vector, tile: int, hero: Hero, weapon: Weapon) -> None:
        super().__init__(position, tile, hero.row.speed)
        self.hero = hero
        self.weapon = weapon
        self.facing = "down"

    @property
    def damage(self) -> int:
        return self.hero.row.attack + self.weapon.damage

    @property
    def blow(self) -> Box:
        """What the weapon covers: from the hero's centre forwards, and as wide as it is long."""
        reach = self.weapon.reach * self.tile
        dx, dy = DIRECTIONS[self.facing]
        return Box.around((self.x + dx * reach / 2, self.y + dy * reach / 2), reach, reach)

    def steer(self, buttons: Set[str]) -> bool:
        """Act on the buttons that are down. True if a blow begins."""
        dx, dy = ("right" in buttons) - ("left" in buttons), ("down" in buttons) - ("up" in buttons)
        heading = [name for name, (x, y) in DIRECTIONS.items() if x * dx + y * dy > 0]
        if heading and self.facing not in heading and not self.striking:
            self.facing = heading[0]
        begins = "attack" in buttons and not self.cooldown and not self.striking
        if begins:
            self.striking, self.cooldown = to_ticks(self.weapon.swing), to_ticks(self.weapon.cooldown)
        self.direction = (0, 0) if self.striking else (dx, dy)
        self.status = "attack" if self.striking else "move" if heading else "idle"
        return begins

    def take_hit(self, enemy: "Enemy") -> None:
        self.hero.health = max(self.hero.health - enemy.monster.damage, 0)
        self.recoil(enemy, enemy.monster.knockback, self.hero.row.invulnerable)

    def whole_state(self) -> dict[str, Any]:
        return super().whole_state() | {"facing": self.facing}


class Enemy(Entity):
    def __init__(self, position: Vector, tile: int, monster: Monster) -> None:
        super().__init__(position, tile, monster.speed)
        self.monster = monster
        self.health = monster.health
        self._notice = monster.notice_radius * tile
        self._reach = monster.attack_radius * tile

    def think(self, player: Player, obstacles: Obstacles) -> bool:
        """Choose what to do in this tick. True if an attack begins."""
        dx, dy = player.x - self.x, player.y - self.y
        squared = dx * dx + dy * dy
        self.direction = (0, 0)
        if squared > self._notice * self._notice:
            self.status = "idle"
            return False
        in_reach = squared <= self._reach * self._reach and obstacles.is_clear(self.position, player.position)
        begins = in_reach and not self.cooldown and not self.knocked
        if begins:
            self.striking, self.cooldown = ENEMY_STRIKE_TICKS, to_ticks(self.monster.cooldown)
        if not in_reach and not self.striking:
            self.direction = (dx, dy)
        self.status = "attack" if self.striking else "move"
        return begins

    def keep_apart(self, other: "Enemy", obstacles: Obstacles) -> None:
        """Edge away from a neighbour, so that a pack does not merge into one sprite."""
        away = (self.x - other.x, self.y - other.y)
        if length(*away) < BODY * self.tile:
            self.collide(obstacles, *_scaled(away if any(away) else (1, 0), self.speed / 2))

    def take_hit(self, player: Player) -> None:
        self.health = max(self.health - player.damage, 0)
        self.recoil(player, player.weapon.knockback, self.monster.invulnerable)

    def whole_state(self) -> dict[str, Any]:
        return super().whole_state() | {"monster": self.monster.id, "health": self.health}
