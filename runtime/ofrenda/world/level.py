"""A world in play."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any, Self

from ofrenda.i18n import tr
from ofrenda.items.party import Party
from ofrenda.rules.actions import Action, Press, Release
from ofrenda.rules.events import Event, Lost
from ofrenda.rules.level import Level, Outcome
from ofrenda.scene.grids import Cell
from ofrenda.world.entities import Enemy, Player
from ofrenda.world.events import EnemyDied, EnemyHit, HeroAttacked, HeroHurt
from ofrenda.world.fixtures import Fixture
from ofrenda.world.obstacles import Obstacles, length


class WorldLevel(Level):
    def __init__(
        self, obstacles: Obstacles, party: Party, player: Player, enemies: list[Enemy], fixtures: list[Fixture]
    ) -> None:
        self.obstacles = obstacles
        self.party = party
        self.player = player
        self.enemies = enemies
        self.fixtures = fixtures
        self._held: set[str] = set()

    @property
    def outcome(self) -> Outcome:
        return "playing" if self.player.hero.health else "lost"

    @property
    def loss_message(self) -> str:
        return tr("{hero} has fallen.", hero=self.player.hero.row.title)

    @property
    def is_busy(self) -> bool:
        return self.outcome == "playing" and bool(self.player.striking)

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        if self.outcome != "playing":
            return []
        pressed = self._read(inputs)
        events: list[Event] = []
        player = self.player
        player.count_down()
        # A button pressed and released within one tick still counts for that tick.
        if player.steer(self._held | pressed):
            events.append(HeroAttacked(player.weapon.id))
        player.move(self.obstacles)
        if player.striking:
            events += self._strike()
        if "interact" in pressed and (fixture := self.fixture_in_reach()):
            events += fixture.interact(self.party, self.obstacles)
        events += self._move_enemies()
        if not player.hero.health:
            events.append(Lost("defeated"))
        return events

    def _read(self, inputs: Sequence[Action]) -> set[str]:
        pressed = set()
        for action in inputs:
            if isinstance(action, Press):
                pressed.add(action.button)
                self._held.add(action.button)
            elif isinstance(action, Release):
                self._held.discard(action.button)
        return pressed

    def _strike(self) -> Iterator[Event]:
        player, blow = self.player, self.player.blow
        for enemy in self.enemies:
            if enemy.invulnerable or not blow.overlaps(enemy.box):
                continue
            if self.obstacles.is_clear(player.position, enemy.position):
                enemy.take_hit(player)
                yield EnemyHit(enemy.monster.id, player.damage, enemy.position)
                if not enemy.health:
                    self.party.experience += enemy.monster.experience
                    yield EnemyDied(enemy.monster.id, enemy.monster.experience, enemy.position)
        self.enemies = [enemy for enemy in self.enemies if enemy.health]

    def _move_enemies(self) -> Iterator[Event]:
        player, obstacles = self.player, self.obstacles
        crowd: dict[Cell, Enemy] = {}
        for enemy in self.enemies:
            enemy.count_down()
            if enemy.think(player, obstacles) and not player.invulnerable:
                player.take_hit(enemy)
                yield HeroHurt(enemy.monster.id, enemy.monster.damage, player.position)
            if enemy.status != "idle" or enemy.knocked:
                enemy.move(obstacles)
                cell = (int(enemy.x // obstacles.tile), int(enemy.y // obstacles.tile))
                if neighbour := crowd.get(cell):
                    enemy.keep_apart(neighbour, obstacles)
                crowd[cell] = enemy

    def fixture_in_reach(self) -> Fixture | None:
        """The nearest thing whose edge is within a tile of the hero, with no wall between."""
        x, y = here = self.player.position
        nearest, least = None, float("inf")
        for fixture in self.fixtures:
            edge = fixture.box.nearest_to(here)
            distance = length(edge[0] - x, edge[1] - y)
            near = distance <= self.obstacles.tile and distance < least
            if near and fixture.responds and self.obstacles.is_clear(here, edge, fixture.box):
                nearest, least = fixture, distance
        return nearest

    def copy(self) -> Self:
        return copy.deepcopy(self)

    def state(self) -> dict[str, Any]:
        party = self.party
        return {
            "position": list(self.player.position),
            "health": self.player.hero.health,
            "energy": self.player.hero.energy,
            "experience": party.experience,
            "specials": dict(party.specials),
            "heroes": [{"name": hero.row.title, "slots": party.slots(hero)} for hero in party.heroes],
        }

    def whole_state(self) -> dict[str, Any]:
        party = self.party
        return {
            "player": self.player.whole_state(),
            "held": sorted(self._held),
            "heroes": [{"health": h.health, "energy": h.energy, "carried": h.carried} for h in party.heroes],
            "experience": party.experience,
            "specials": party.specials,
            "enemies": [enemy.whole_state() for enemy in self.enemies],
            "fixtures": {fixture.node: fixture.whole_state() for fixture in self.fixtures},
        }
