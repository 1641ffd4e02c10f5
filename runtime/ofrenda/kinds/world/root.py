"""The root node of a world."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.kinds.world.nodes.objects import EnemySpawn, PlayerStart
from ofrenda.kinds.world.nodes.scenery import Scenery, TileLayer
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.scaling import anchor_offset, scale_below, scale_inherited
from ofrenda.kinds.world.tiles.codes import LARGEST_WORLD
from ofrenda.kinds.world.tiles.tilesets import BUILTIN_TILESETS
from ofrenda.rules.actions import Press, Release
from ofrenda.rules.level import LevelNode
from ofrenda.rules.travel import Arrival
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Change, InstanceFit, Node, Placed, outermost
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.properties import Integer, Size
from ofrenda.scene.references import BUILTIN
from ofrenda.scene.storage import resolve
from ofrenda.theme.table import SoundName

MAX_ENEMIES = 20_000
DEFAULT_TILESETS = tuple(BUILTIN + name for name in BUILTIN_TILESETS)

_GRASS = 1


class World(LevelNode):
    summary = N_("A map that the hero walks, with enemies and chests.")
    icon = "map"
    kind_name = N_("World")
    actions = (Press, Release)
    extent_limits = (1, LARGEST_WORLD)
    extent_key = "size"

    size = Size(N_("Size"), N_("How many tiles across and down."), (20, 15), 1, LARGEST_WORLD, unit=N_("tiles"))
    tile_size = Integer(N_("Tile size"), N_("The side of a tile."), 32, 1, 1024, unit=N_("px"))
    music = SoundName(
        N_("Music"), N_("What is heard here: a built-in sound, or one that the theme adds."), "world/music"
    )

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
        layers = [change for node in self.find_all(Scenery) for change in node.resized(left, top, width, height)]
        dx, dy = -left * self.tile_size, -top * self.tile_size
        moved = [node.moved_by(dx, dy) for node in outermost(self.find_all(Placed))]
        return [Change(self, "size", (width, height)), *layers, *moved]

    def changes_for(self, key: str, value: Any) -> list[Change]:
        changes = super().changes_for(key, value)
        if key == "tile_size":
            changes += scale_below(self, value / self.tile_size)
        return changes

    def fit_instance(self, instance: Node, made_in: Node) -> InstanceFit:
        factor = self.tile_size / made_in.tile_size if isinstance(made_in, World) else 1
        return InstanceFit(scale_inherited(instance, factor), factor, anchor_offset(instance, factor))

    def fit_pasted(self, source: Node) -> list[Change]:
        return source.changes_for("tile_size", self.tile_size) if isinstance(source, World) else []

    def instance_warnings(self, instance: Node, project: Project) -> Iterator[Diagnostic]:
        reference = instance.inheritance.reference if instance.inheritance else ""
        prefab = scene_at(resolve(self.scene.path, reference) or "", project)
        if not (prefab and isinstance(prefab.root, World) and prefab.root.tile_size != self.tile_size):
            return
        unscaled = scale_inherited(instance, self.tile_size / prefab.root.tile_size)
        if any(not node.is_stated(key) for node, key, _ in unscaled):
            message = tr(
                "{name} was made for tiles of {made_for} px, and this world’s are {here} px. "
                "Select it and choose Edit > Scale to the World’s Tiles.",
                name=instance.name,
                made_for=prefab.root.tile_size,
                here=self.tile_size,
            )
            yield Diagnostic(message, "instance")

    def obstacles(self, project: Project) -> Obstacles:
        """The walls alone."""
        return Obstacles(self.walls(project), self.tile_size)

    def walls(self, project: Project) -> Grid:
        walls = np.zeros(self.size[::-1], dtype=bool)
        for layer in self.find_all(TileLayer):
            walls |= layer.walls(project)
        return walls

    @property
    def box(self) -> Box:
        return Box(0, 0, self.size[0] * self.tile_size, self.size[1] * self.tile_size)

    def start(self, project: Project, seed: int) -> WorldLevel:
        return self.enter(project, seed, Arrival())

    def enter(self, project: Project, seed: int, arrival: Arrival) -> WorldLevel:
        return WorldLevel(self, project, seed, arrival)

    @property
    def player_start(self) -> PlayerStart | None:
        return next((node for node in self.walk() if isinstance(node, PlayerStart)), None)

    @property
    def starting_items(self) -> tuple[str, ...]:
        return start.items if (start := self.player_start) else ()

    def arrival_point(self, at: str, obstacles: Obstacles) -> Vector:
        """Where the hero appears: at the node whose id is `at`, else at the start, else on the first free tile."""
        if node := (self.scene.node(at) if at else None) or self.player_start:
            return node.origin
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

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if not self.player_start:
            yield Diagnostic(tr("The world has no PlayerStart, so the hero begins on the first free tile. Place one."))
        if sum(spawn.count for spawn in self.find_all(EnemySpawn)) > MAX_ENEMIES:
            message = tr(
                "The spawns hold more enemies than the limit of {limit}. Lower their counts.", limit=MAX_ENEMIES
            )
            yield Diagnostic(message, severity="error")
