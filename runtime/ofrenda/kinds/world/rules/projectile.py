"""What monsters shoot, in flight."""

from collections.abc import Iterator
from typing import Annotated

from ofrenda.i18n import N_
from ofrenda.kinds.world.behaviours.projectiles import ProjectileRow
from ofrenda.kinds.world.model.combat_events import ProjectileParried, ProjectileStopped
from ofrenda.kinds.world.model.obstacles import Obstacles, Vector
from ofrenda.kinds.world.rules.entities import VECTOR, Positioned
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.tables import Monster
from ofrenda.rules.events import Event
from ofrenda.rules.level import TICKS_PER_SECOND, to_ticks
from ofrenda.rules.state import computed_field, state_field
from ofrenda.rules.state_codecs import Count


class Projectile(Positioned):
    """A shot that flies straight until it hits the hero or something solid, or its range is spent."""

    @property
    @computed_field(N_("Projectile"), key="projectile")
    def _row_id(self) -> str:
        return self.row.id

    @property
    @computed_field(N_("Monster"), key="monster")
    def _monster_id(self) -> str:
        return self.monster.id

    direction: Annotated[Vector, VECTOR] = state_field(N_("Direction"))
    damage: Count = state_field(N_("Damage"))
    ticks_left: Count = state_field(N_("Ticks left"))

    def __init__(
        self, row: ProjectileRow, monster: Monster, tile: int, position: Vector, direction: Vector, damage: int
    ) -> None:
        self.row = row
        self.monster = monster
        self.x, self.y = position
        self.direction = direction
        self.damage = damage
        self.ticks_left = to_ticks(row.range / row.speed)
        self.half = row.size * tile / 2
        self.invulnerable = int(not row.can_be_parried)
        self._stride = row.speed * tile / TICKS_PER_SECOND

    def fly(self, player: Player, obstacles: Obstacles) -> Event | None:
        """One tick. It passes through a hero who is invulnerable."""
        x, y, (dx, dy) = self.x, self.y, self.direction
        ahead_x, ahead_y = x + dx * self._stride, y + dy * self._stride
        if obstacles.near(x, y) and not obstacles.is_clear((x, y), (ahead_x, ahead_y)):
            self.ticks_left = 0
            return ProjectileStopped(self.row.id, (x, y))
        touch = self.half + player.half
        if abs(ahead_x - player.x) < touch and abs(ahead_y - player.y) < touch and not player.invulnerable:
            self.ticks_left = 0
            return player.take_hit(self, self.monster, self.damage)
        self.x, self.y = ahead_x, ahead_y
        self.ticks_left -= 1
        return None

    def take_hit(self, player: Player, damage: int, knockback: float) -> Iterator[Event]:
        if self.ticks_left:
            self.ticks_left = 0
            yield ProjectileParried(self.row.id, self.position)
