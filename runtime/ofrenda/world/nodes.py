"""The node types of a world."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

import numpy as np

from ofrenda.i18n import N_, tr, trn
from ofrenda.items.party import Party
from ofrenda.items.tables import HEROES, ITEMS
from ofrenda.problems import OfrendaError
from ofrenda.rules.actions import Press, Release
from ofrenda.rules.chance import Chance
from ofrenda.rules.level import LevelNode
from ofrenda.scene.grids import Grid, window
from ofrenda.scene.node import Change, Node, Placed, node_type, outermost
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Color, Flag, Integer, ListOf, Number, Point, Size
from ofrenda.scene.record import Finding
from ofrenda.scene.references import BUILTIN, RowId
from ofrenda.world.entities import Enemy, Player
from ofrenda.world.fixtures import ChestFixture, Fixture, GateFixture
from ofrenda.world.level import WorldLevel
from ofrenda.world.obstacles import Box, Obstacles, Vector
from ofrenda.world.tables import MONSTERS, WEAPONS
from ofrenda.world.tiles import LARGEST_WORLD, MAX_TILESETS, PICTURE_MASK, TileGrid, tile_code
from ofrenda.world.tilesets import BUILTIN_TILESETS, OpenTileset, TilesetPath, open_tileset

MAX_ENEMIES = 20_000
LARGEST_GATE = 128

_LOOK = N_("Look")
_GRASS = 1
DEFAULT_TILESETS = (BUILTIN + BUILTIN_TILESETS[0],)


@node_type
class World(LevelNode):
    summary = N_("A map that the hero walks, with enemies and chests.")
    icon = "map"
    kind_name = N_("World")
    actions = (Press, Release)
    extent_limits = (1, LARGEST_WORLD)
    extent_key = "size"

    size = Size(N_("Size"), N_("How many tiles across and down."), (20, 15), 1, LARGEST_WORLD, unit=N_("tiles"))
    tile_size = Integer(N_("Tile size"), N_("The side of a tile."), 32, 1, 256, unit=N_("px"))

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
        moved = [n.moved_by(-left * self.tile_size, -top * self.tile_size) for n in outermost(self.find_all(Thing))]
        return [Change(self, "size", (width, height)), *layers, *moved]

    def changes_for(self, key: str, value: Any) -> list[Change]:
        changes = super().changes_for(key, value)
        if key == "tile_size":  # things stay on their tiles
            growth = value / self.tile_size - 1
            changes += [n.moved_by(n.position[0] * growth, n.position[1] * growth) for n in self.find_all(Thing)]
        return changes

    def obstacles(self, project: Project) -> Obstacles:
        """The walls alone."""
        walls = np.zeros(self.size[::-1], dtype=bool)
        for layer in self.find_all(TileLayer):
            if layer.tiles.size:
                walls |= layer.walls(layer.tiles, project)
        return Obstacles(walls, self.tile_size)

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
        layers = [{"name": n.name, "tiles": int(np.count_nonzero(n.tiles))} for n in self.find_all(TileLayer)]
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


class InWorld(Node):
    root_type = World

    @property
    def world(self) -> World:
        world = self.root
        assert isinstance(world, World)
        return world


@node_type
class TileLayer(InWorld):
    summary = N_("A grid of tiles: ground, walls or decoration.")
    icon = "layers"

    tilesets = ListOf(
        TilesetPath(N_("Tilesets"), N_("The pictures of its tiles. With none, tiles are flat colours.")),
        most=MAX_TILESETS,
    )
    solid = Flag(N_("Solid"), N_("Whether every tile here is a wall, and not only the tileset's solid ones."), False)
    visible = Flag(N_("Visible"), N_("Whether the player sees it. Hidden walls still block."), True, section=_LOOK)
    opacity = Number(N_("Opacity"), N_("From 0, clear, to 1."), 1, 0, 1, section=_LOOK)
    tint = Color(N_("Tint"), N_("Multiplies the colours of its tiles."), "#ffffff", section=_LOOK)
    offset = Point(N_("Offset"), N_("Shifts the picture; walls stay put."), (0.0, 0.0), unit=N_("px"), section=_LOOK)
    tiles = TileGrid(N_("Tiles"), N_("The tiles, one row a line."), np.zeros((0, 0), np.uint32))

    def open_tilesets(self, project: Project) -> list[OpenTileset | None]:
        """The layer's tilesets, with None for each that cannot be used."""
        opened: list[OpenTileset | None] = [None] * len(self.tilesets)
        for index, reference in enumerate(self.tilesets):
            with suppress(OfrendaError):  # the layer's findings report it
                opened[index] = open_tileset(reference, self.scene.path, project)
        return opened

    def walls(self, tiles: Grid, project: Project) -> Grid:
        """Which of `tiles`, some part of this layer, are walls."""
        if self.solid:
            return np.not_equal(tiles, 0)
        sets = enumerate(self.open_tilesets(project))
        solid = [tile_code(number, index) for index, opened in sets if opened for number in opened.tileset.solid]
        return np.isin(tiles & PICTURE_MASK, solid)

    def faults(self) -> Iterator[Finding]:
        if self.tiles.size and self.tiles.shape[::-1] != self.world.size:
            message = tr(
                "The layer is {width}×{height} tiles, but the world's `size` is {size}.",
                width=self.tiles.shape[1],
                height=self.tiles.shape[0],
                size="×".join(map(str, self.world.size)),
            )
            yield Finding(message, "tiles", "error")

    def warnings(self, project: Project) -> Iterator[Finding]:
        if not self.tilesets:
            return
        pictures = self.tiles & PICTURE_MASK
        unknown = pictures != 0
        for index, opened in enumerate(self.open_tilesets(project)):
            if opened:
                yield from (Finding(f"{p.place}: {p.message}", "tilesets") for p in opened.warnings)
                unknown &= (pictures < tile_code(1, index)) | (pictures > tile_code(opened.tileset.count, index))
        if unknown.any():
            row, column = divmod(int(unknown.argmax()), unknown.shape[1])
            message = tr(
                "The tile at {column},{row} is in none of the tilesets. Paint over it.", column=column, row=row
            )
            yield Finding(message, "tiles", row=row)


class Thing(InWorld, Placed):
    """A node that stands somewhere in a world."""

    @property
    def box(self) -> Box:
        return Box.around(self.origin, self.world.tile_size, self.world.tile_size)

    def misplacement(self, project: Project) -> str | None:
        world = self.world
        x, y = self.origin
        if not (0 <= x < world.size[0] * world.tile_size and 0 <= y < world.size[1] * world.tile_size):
            return tr("{name} is outside the world. Move it in.", name=self.name)
        if self.scene.shared(Obstacles, lambda: world.obstacles(project)).is_wall_at(self.origin):
            return tr("{name} is inside a wall. Move it, or erase the wall.", name=self.name)
        return None

    def warnings(self, project: Project) -> Iterator[Finding]:
        if message := self.misplacement(project):
            yield Finding(message, "position")


@node_type
class PlayerStart(Thing):
    summary = N_("Where the hero begins.")
    icon = "flag-variant"

    def warnings(self, project: Project) -> Iterator[Finding]:
        if self is not self.scene.shared(PlayerStart, lambda: self.root.find_all(PlayerStart)[0]):
            yield Finding(tr("Only the first PlayerStart counts. Delete this one, or the other."))
        elif message := self.misplacement(project):
            yield Finding(message, "position", "error")
        elif any(n.box.nearest_to(self.origin) == self.origin for n in self.root.walk() if isinstance(n, FixtureNode)):
            yield Finding(tr("{name} is inside a chest or a gate. Move it.", name=self.name), "position")


@node_type
class EnemySpawn(Thing):
    summary = N_("Puts enemies of one kind into the world.")
    icon = "skull"

    monster = RowId(N_("Monster"), N_("The kind of enemy."), "calaca", MONSTERS)
    count = Integer(N_("Count"), N_("How many enemies."), 1, 1, 5000)
    spread = Number(N_("Spread"), N_("How far from here all but the first may stand."), 1.5, 0, 256, unit=N_("tiles"))

    def enemies(self, project: Project, obstacles: Obstacles, chance: Chance) -> Iterator[Enemy]:
        reach = int(self.spread * obstacles.tile)
        for index in range(self.count):
            enemy = Enemy(self.origin, obstacles.tile, project.table(MONSTERS)[self.monster])
            if index:
                # It walks to its place, so it never lands in or beyond a wall.
                dx, dy = (draw - reach for draw in chance.many_below(2 * reach + 1, 2))
                enemy.collide(obstacles, dx, dy)
            yield enemy


class FixtureNode(Thing, ABC):
    @abstractmethod
    def fixture(self) -> Fixture: ...


@node_type
class Chest(FixtureNode):
    summary = N_("Holds items, and may need a key.")
    icon = "treasure-chest"

    key = RowId(N_("Key"), N_("The item that opens it. The party keeps it."), "", ITEMS, lambda item: item.is_special)
    contents = ListOf(RowId(N_("Contents"), N_("The items inside."), "pan_de_muerto", ITEMS))

    def fixture(self) -> Fixture:
        return ChestFixture(self.id, self.box, self.key, self.contents)

    def warnings(self, project: Project) -> Iterator[Finding]:
        yield from super().warnings(project)
        if not self.contents:
            yield Finding(tr("{name} is empty. Add an item to its contents.", name=self.name), "contents")


@node_type
class Gate(FixtureNode):
    summary = N_("Bars the way until a party that may pass opens it.")
    icon = "gate"

    requires = RowId(
        N_("Requires"), N_("The item that opens it. The party keeps it."), "", ITEMS, lambda i: i.is_special
    )
    size = Size(N_("Size"), N_("Its width and height; 0 means one tile."), (0, 0), 0, 4096, unit=N_("px"))

    @property
    def box(self) -> Box:
        tile = self.world.tile_size
        return Box.around(self.origin, self.size[0] or tile, self.size[1] or tile)

    def fixture(self) -> Fixture:
        return GateFixture(self.id, self.box, self.requires)

    def warnings(self, project: Project) -> Iterator[Finding]:
        yield from super().warnings(project)
        if max(self.size) > LARGEST_GATE * self.world.tile_size:
            message = tr("The gate is larger than the limit of {limit} tiles a side. Shrink it.", limit=LARGEST_GATE)
            yield Finding(message, "size", "error")
