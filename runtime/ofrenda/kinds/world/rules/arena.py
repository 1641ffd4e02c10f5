"""All that an enemy needs of the world for one tick."""

from dataclasses import dataclass
from typing import Protocol

from ofrenda.kinds.world.model.obstacles import Obstacles
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.rules.flow_field import FlowField
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.rules.projectile import Projectile
from ofrenda.rules.rng import Rng
from ofrenda.scene.grids import Cell

_MOST_FIELDS = 256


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
    to_hero: FlowField
    rng: Rng
    projectiles: list[Projectile]
    fields: dict[Cell, FlowField]
    """The ways to other places, kept from tick to tick."""

    def way_to(self, cell: Cell) -> FlowField:
        if cell not in self.fields:
            if len(self.fields) >= _MOST_FIELDS:
                self.fields.clear()
            self.fields[cell] = FlowField(self.obstacles, cell)
        return self.fields[cell]
