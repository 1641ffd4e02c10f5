"""All that an enemy needs of the world for one tick."""

from dataclasses import dataclass
from typing import Protocol

from ofrenda.kinds.world.model.obstacles import Obstacles
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.rules.pathfinder import Pathfinder, PathsToGoal
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.rules.projectile import Projectile
from ofrenda.rules.rng import Rng


class Battlefield(WorldInPlay, Protocol):
    """A world in play, as its enemies see it."""

    @property
    def player(self) -> Player: ...

    @property
    def obstacles(self) -> Obstacles: ...


@dataclass(slots=True)
class Arena:
    """An enemy's surroundings during one tick."""

    level: Battlefield
    player: Player
    obstacles: Obstacles
    to_hero: PathsToGoal
    rng: Rng
    projectiles: list[Projectile]
    pathfinder: Pathfinder
