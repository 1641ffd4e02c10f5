"""What dead enemies leave on the ground."""

from dataclasses import dataclass, replace
from typing import Any

from ofrenda.kinds.world.model.combat_events import DropCollected, ItemDropped
from ofrenda.kinds.world.model.events import NoRoom
from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.rules.arena import Battlefield
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.tables import Loot
from ofrenda.rules.rng import Rng
from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.project import Project

_PICK_UP_TILES = 0.6
_SCATTER = ((0, 0), (0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5), (0.4, 0.4), (-0.4, 0.4), (0.4, -0.4), (-0.4, -0.4))
"""Where one enemy's drops land, in tiles from it."""


@dataclass(frozen=True)
class Drop:
    """One gift on the ground. `spawn` is the id of the spawn whose enemy left it."""

    item: str
    position: Vector
    spawn: str
    is_refused: bool = False
    """Whether the hero stands on it, and has been told that there is no room."""

    def full_state(self) -> dict[str, Any]:
        return {"item": self.item, "position": list(self.position), "spawn": self.spawn, "refused": self.is_refused}

    @classmethod
    def load(cls, reader: StateReader) -> "Drop":
        return cls(reader.text("item"), reader.point("position"), reader.text("spawn"), reader.flag("refused"))


def saved_drops(drops: list[Drop]) -> dict[str, Any]:
    """The part of a world's memory that holds them. It is empty for none."""
    return {"drops": [drop.full_state() for drop in drops]} if drops else {}


class Drops:
    """The drops of a world. They lie there until they are taken, however long the party is away."""

    def __init__(self, project: Project, tile: int) -> None:
        self._project, self._tile = project, tile
        self.lying: list[Drop] = []

    def copy(self) -> "Drops":
        clone = Drops(self._project, self._tile)
        clone.lying = list(self.lying)
        return clone

    def leave(self, enemy: Enemy, rng: Rng, level: Battlefield) -> None:
        """They scatter only as far as the hero's body could slide from there, so none lands out of reach."""
        entries = [loot for loot in enemy.monster.drops if loot.chance == 100 or rng.below(100) < loot.chance]
        body = Box.around(enemy.position, 2 * level.player.half, 2 * level.player.half)
        for index, loot in enumerate(entries):
            dx, dy = (tiles * self._tile for tiles in _SCATTER[index % len(_SCATTER)])
            dx = dx and level.obstacles.sweep(body, 0, dx)
            dy = dy and level.obstacles.sweep(body.moved(dx, 0), 1, dy)
            self.lying.append(Drop(loot.item, (enemy.x + dx, enemy.y + dy), enemy.spawn))
            level.report(ItemDropped(enemy.monster.id, loot.item, self.lying[-1].position))

    def collect(self, player: Player, level: Battlefield) -> None:
        """Gives the party what the hero stands on."""
        if not self.lying:
            return
        reach, left = _PICK_UP_TILES * self._tile, []
        for drop in self.lying:
            x, y = drop.position
            if abs(x - player.x) > reach or abs(y - player.y) > reach:
                left.append(replace(drop, is_refused=False) if drop.is_refused else drop)
            elif level.party.add_item(drop.item):
                level.report(DropCollected(drop.spawn, drop.item))
            else:
                left.append(replace(drop, is_refused=True))
                if not drop.is_refused:
                    level.report(NoRoom(drop.spawn, drop.item))
        self.lying = left

    def load(self, reader: StateReader) -> None:
        """Leaves out what the tables no longer have."""
        drops = map(Drop.load, reader.tables("drops"))
        self.lying = [
            drop for drop in drops if drop.item and not any(Loot.item.broken_references(drop.item, self._project, ""))
        ]
