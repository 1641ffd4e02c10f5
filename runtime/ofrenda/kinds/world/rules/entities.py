"""Movement and collision, which the hero and the enemies share."""

import math
from typing import Annotated, Literal

from ofrenda.i18n import N_
from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.kinds.world.tables import BODY
from ofrenda.rules.labels import Label
from ofrenda.rules.level import TICKS_PER_SECOND, to_ticks
from ofrenda.rules.state import Stateful, computed_field, state_field
from ofrenda.rules.state_codecs import Codec, Count
from ofrenda.rules.state_reader import StateReader

KNOCKBACK_TICKS = 8

DIRECTIONS: dict[str, Vector] = {"down": (0, 1), "up": (0, -1), "left": (-1, 0), "right": (1, 0)}

Status = Literal["idle", "move", "attack"]


VECTOR = Codec(list, StateReader.point)
_STATUS_WORDS = {"idle": N_("idle"), "move": N_("walking"), "attack": N_("attacking")}


class Positioned(Stateful):
    """Anything that is at a point of the world."""

    @property
    @computed_field(N_("Position"))
    def position(self) -> Annotated[Vector, VECTOR]:
        return self.x, self.y

    @position.setter
    def position(self, position: Vector) -> None:
        self.x, self.y = position


class Entity(Positioned):
    """A body that walks the world, collides with it, and can be knocked back."""

    status: Status = state_field(Label(N_("Status"), values=_STATUS_WORDS))

    @property
    @computed_field(N_("Knockback"), key="knockback")
    def _active_knockback(self) -> Annotated[Vector | tuple[()], VECTOR]:
        """A knockback that is over has no effect on later play."""
        return self.knockback if self.knocked else ()

    @_active_knockback.setter
    def _active_knockback(self, knockback: Vector) -> None:
        self.knockback = knockback

    knockback: Vector
    # Each of these counts ticks down to zero.
    knocked: Count = state_field(N_("Knocked back"))
    invulnerable: Count = state_field(N_("Invulnerable"))
    cooldown: Count = state_field(N_("Cooldown"))
    striking: Count = state_field(N_("Striking"))

    def __init__(self, position: Vector, tile: int, speed: float, size: float = 1) -> None:
        self.x, self.y = position
        self.tile = tile
        self.speed = speed
        """In tiles a second."""
        self.half = BODY * tile / 2 * size
        # `Obstacles.step` looks only a tile from the body's centre, so a large body must sweep.
        short_step = max(min(self.half, tile - self.half), 0)
        self._short_step_squared = short_step * short_step
        self.direction: Vector = (0, 0)
        self.status = "idle"
        self.knockback = (0, 0)
        self.knocked = 0
        self.invulnerable = 0
        self.cooldown = 0
        self.striking = 0

    @property
    def box(self) -> Box:
        half = self.half
        return Box(self.x - half, self.y - half, self.x + half, self.y + half)

    def move(self, obstacles: Obstacles) -> None:
        """One tick's travel, at the same speed in every direction."""
        if self.knocked:
            self.knocked -= 1
            self.collide(obstacles, *self.knockback)
        elif self.direction != (0, 0):
            x, y = self.direction  # `scaled`, without the call: every enemy does this at every tick
            stride, size = self.speed * self.tile / TICKS_PER_SECOND, math.sqrt(x * x + y * y) or math.inf
            self.collide(obstacles, x * stride / size, y * stride / size)

    def head_for(self, point: Vector, obstacles: Obstacles) -> None:
        """Turn towards `point`; or step onto it, if `move` would go past it."""
        dx, dy, stride = point[0] - self.x, point[1] - self.y, self.speed * self.tile / TICKS_PER_SECOND
        if dx * dx + dy * dy >= stride * stride or self.knocked:
            self.direction = (dx, dy)
        else:
            self.direction = (0, 0)
            self.collide(obstacles, dx, dy)

    def collide(self, obstacles: Obstacles, dx: float, dy: float) -> None:
        """Travel one axis at a time, so as to slide along walls."""
        if dx * dx + dy * dy < self._short_step_squared:
            self.x, self.y = obstacles.step(self.x, self.y, self.half, dx, dy)
            return
        if dx:
            self.x += obstacles.sweep(self.box, 0, dx)
        if dy:
            self.y += obstacles.sweep(self.box, 1, dy)

    def wave_value(self) -> float:
        """The opacity to draw with: 1, or while invulnerable a near sine between 0 and 1."""
        phase = self.invulnerable % 10 / 10
        return 1 - 4 * phase * (1 - phase)

    def count_down(self) -> None:
        self.invulnerable -= self.invulnerable > 0
        self.cooldown -= self.cooldown > 0
        self.striking -= self.striking > 0

    def recoil(self, attacker: Positioned, tiles: float, seconds_invulnerable: float) -> None:
        self.knock_back((self.x - attacker.x, self.y - attacker.y), tiles, seconds_invulnerable)

    def knock_back(self, direction: Vector, tiles: float, seconds_invulnerable: float) -> None:
        self.knockback = scaled(direction, tiles * self.tile / KNOCKBACK_TICKS)
        self.knocked = KNOCKBACK_TICKS
        self.invulnerable = to_ticks(seconds_invulnerable)


def scaled(vector: Vector, to_length: float) -> Vector:
    x, y = vector
    size = math.sqrt(x * x + y * y)
    return (x * to_length / size, y * to_length / size) if size else (0, 0)


def facing_of(dx: float, dy: float) -> str:
    """The nearest of `DIRECTIONS`, for drawing."""
    if 2 * dx * dx > dy * dy:  # ways round walls run diagonally, and a turn just there would make it jitter
        return "right" if dx > 0 else "left"
    return "down" if dy >= 0 else "up"
