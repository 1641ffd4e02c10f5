"""The root node of a world."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from ofrenda.i18n import N_, tr, trn
from ofrenda.items.party import Party
from ofrenda.items.tables import HEROES, ITEMS
from ofrenda.rules.actions import Press, Release
from ofrenda.rules.chance import Chance
from ofrenda.rules.level import LevelNode
from ofrenda.scene.grids import Grid, window
from ofrenda.scene.node import Change, node_type, outermost
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Integer, Size
from ofrenda.scene.record import Finding
from ofrenda.scene.references import BUILTIN
from ofrenda.world.base import Thing
from ofrenda.world.entities import Player
from ofrenda.world.level import WorldLevel
from ofrenda.world.obstacles import Obstacles, Vector
from ofrenda.world.scenery import ImageLayer, TileLayer
from ofrenda.world.tables import WEAPONS
from ofrenda.world.things import EnemySpawn, FixtureNode, PlayerStart
from ofrenda.world.tiles import LARGEST_WORLD
from ofrenda.world.tilesets import BUILTIN_TILESETS

MAX_ENEMIES = 20_000
DEFAULT_TILESETS = (BUILTIN + BUILTIN_TILESETS[0],)

_GRASS = 1


@node_type
class World(LevelNode):
    summary = N_("A map that the hero walks, with enemies and chests.")
    icon = "map"
    kind_name = N_("World")
    actions = (Press, Release)
    extent_limits = (1, LARGEST_WORLD)
    extent_key = "size"

    size = Size(N_("Size"), N_("How many tiles across and down."), (20, 15), 1, LARGEST_WORLD, unit=N_("tiles"))
    tile_size = Integer(N_("Tile size"), N_("The side of a tile."), 32, 1, 1024, unit=N_("px"))

    @classmethod
    def starter(cls) -> Self:
        world = cls.create(size=(24, 16))
        world.add(TileLayer.create(tr("Ground"), tilesets=DEFAULT_TILESETS, tiles=np.full((16, 24), _GRASS, np.uint32)))
        world.add(TileLayer.create(tr("Walls"), tilesets=DEFAULT_TILESETS))
        world.add(PlayerStart.create(tr("Start"), position=(112.0, 240.0)))
        return world

    @property
    def extent(self) -> tuple[int, int]:
        return self.size

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        layers = [Change(n, "tiles", window(n.tiles, left, top, width, height, 0)) for n in self.find_all(TileLayer)]
        dx, dy = -left * self.tile_size, -top * self.tile_size
        moved = [n.moved_by(dx, dy) for n in outermost(self.find_all(Thing))]
        moved += [Change(n, "offset", (n.offset[0] + dx, n.offset[1] + dy)) for n in self.find_all(ImageLayer)]
        for layer in self.find_all(TileLayer):
            moved.append(Change(layer, "loose", tuple(t._replace(x=t.x + dx, y=t.y + dy) for t in layer.loose)))
        return [Change(self, "size", (width, height)), *layers, *moved]

    def changes_for(self, key: str, value: Any) -> list[Change]:
        changes = super().changes_for(key, value)
        if key == "tile_size":  # things stay on their tiles
            growth = value / self.tile_size - 1
            changes += [n.moved_by(n.position[0] * growth, n.position[1] * growth) for n in self.find_all(Thing)]
        return changes

    def obstacles(self, project: Project) -> Obstacles:
        """The walls alone."""
        return Obstacles(self.walls(project), self.tile_size)

    def walls(self, project: Project) -> Grid:
        walls = np.zeros(self.size[::-1], dtype=bool)
        for layer in self.find_all(TileLayer):
            walls |= layer.walls(project)
        return walls

    def start(self, project: Project, seed: int) -> WorldLevel:
        obstacles = self.obstacles(project)
        fixtures = [node.fixture() for node in self.walk() if isinstance(node, FixtureNode)]
        for fixture in fixtures:
            obstacles.add(fixture.box)
        party = Party(project.table(HEROES), project.table(ITEMS))
        weapon = next(iter(project.table(WEAPONS).values()))
        player = Player(self._hero_position(obstacles), self.tile_size, party.leader, weapon)
        chance = Chance(seed)
        enemies = [e for spawn in self.find_all(EnemySpawn) for e in spawn.enemies(project, obstacles, chance)]
        return WorldLevel(obstacles, party, player, enemies, fixtures)

    def _hero_position(self, obstacles: Obstacles) -> Vector:
        for start in self.find_all(PlayerStart):
            return start.origin
        tile = self.tile_size
        centres = (((x + 0.5) * tile, (y + 0.5) * tile) for y in range(self.size[1]) for x in range(self.size[0]))
        return next((centre for centre in centres if not obstacles.is_blocked(centre)), (tile / 2, tile / 2))

    def describe(self, project: Project) -> dict[str, Any]:
        layers = [
            {"name": n.name, "tiles": int(np.count_nonzero(n.tiles)) + len(n.loose)} for n in self.find_all(TileLayer)
        ]
        return {"layers": layers}

    def describe_in_words(self, project: Project) -> list[str]:
        layers = self.describe(project)["layers"]
        return [trn("{name}: {n} tile", "{name}: {n} tiles", layer["tiles"], name=layer["name"]) for layer in layers]

    def warnings(self, project: Project) -> Iterator[Finding]:
        if not self.find_all(PlayerStart):
            yield Finding(tr("The world has no PlayerStart, so the hero begins on the first free tile. Place one."))
        if sum(spawn.count for spawn in self.find_all(EnemySpawn)) > MAX_ENEMIES:
            message = tr(
                "The spawns hold more enemies than the limit of {limit}. Lower their counts.", limit=MAX_ENEMIES
            )
            yield Finding(message, severity="error")
