"""The root node of a world."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

import numpy as np

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.objects import PlayerStart
from ofrenda.kinds.world.nodes.placement import neighbours, placement_warnings
from ofrenda.kinds.world.nodes.scenery import Scenery
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.nodes.world_base import WorldBase
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.scaling import anchor_offset, scale_below, scale_inherited
from ofrenda.kinds.world.tiles.codes import LARGEST_WORLD
from ofrenda.kinds.world.tiles.tilesets import BUILTIN_TILESETS
from ofrenda.rules.actions import Press, Release, SetVariable
from ofrenda.rules.travel import Arrival
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Change, InstanceFit, Node, Placed, outermost
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.properties import MAX_COORDINATE, Flag, Integer
from ofrenda.scene.references import BUILTIN
from ofrenda.scene.storage import resolve
from ofrenda.theme.table import SoundName

MAX_ENEMIES = 20_000
DEFAULT_TILESETS = tuple(BUILTIN + name for name in BUILTIN_TILESETS)

_GRASS = 1


class World(WorldBase):
    """The root node of a world's scene."""

    summary = N_("A map that the hero walks, with enemies and chests.")
    icon = "map"
    kind_name = N_("World")
    actions = (Press, Release, SetVariable)
    extent_limits = (1, LARGEST_WORLD)
    extent_key = "size"

    music = SoundName(
        N_("Music"), N_("What is heard here: a built-in sound, or one that the theme adds."), "world/music"
    )
    has_map = Flag(N_("Player’s map"), N_("Whether the player can open a map of it. Turn it off for a maze."), True)
    zoom = Integer(
        N_("Zoom"),
        N_("At 100 %, the window’s shorter side shows 13 tiles."),
        100,
        25,
        400,
        unit="%",
        section=N_("Camera"),
    )
    whole_scale = Flag(
        N_("Whole scale"),
        N_("Rounds the zoom, so that each pixel of the art covers the same whole number of the screen’s."),
        False,
        section=N_("Camera"),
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
        placed = [self.moved_on_map(-dx, -dy)] if self.on_map and (dx or dy) else []
        return [Change(self, "size", (width, height)), *layers, *moved, *placed]

    def moved_on_map(self, dx: float, dy: float) -> Change:
        x, y = (
            min(max(n + d, -MAX_COORDINATE), MAX_COORDINATE) for n, d in zip(self.map_position, (dx, dy), strict=True)
        )
        return Change(self, "map_position", (x, y))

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
                "Select it and choose Edit > Scale to World’s Tiles.",
                name=instance.name,
                made_for=prefab.root.tile_size,
                here=self.tile_size,
            )
            yield Diagnostic(message, "instance", code="prefab-tile-size")

    def walls(self, project: Project) -> Grid:
        walls = np.zeros(self.size[::-1], dtype=bool)
        for layer in self.find_all(TileLayer):
            walls |= layer.walls(project)
        return walls

    def files(self, project: Any, referrer: str) -> Iterator[str]:
        """Its neighbours are among them, though it names none. `project` is as in `warnings`."""
        yield from super().files(project, referrer)
        yield from (neighbour.path for neighbour in neighbours(self, project))

    def collision_boxes(self, project: Project) -> Grid:
        scenery = self.find_all(Scenery)
        return np.vstack([np.zeros((0, 4)), *(boxes for node in scenery for boxes in node.collision_boxes(project))])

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

    def describe(self, project: Project) -> dict[str, Any]:
        layers = [
            {"name": n.name, "tiles": int(np.count_nonzero(n.tiles)) + len(n.loose)} for n in self.find_all(TileLayer)
        ]
        return {"layers": layers}

    def describe_in_words(self, project: Project) -> list[str]:
        layers = self.describe(project)["layers"]
        return [trn("{name}: {n} tile", "{name}: {n} tiles", layer["tiles"], name=layer["name"]) for layer in layers]

    def _is_walked_into(self, project: Project) -> bool:
        """Whether the hero comes to it from a neighbour, and so needs no start."""
        with suppress(OfrendaError):  # the settings' own check reports it
            return bool(neighbours(self, project)) and project.main_scene != self.scene.path
        return False

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from placement_warnings(self, project)
        if not (self.player_start or self._is_walked_into(project)):
            yield Diagnostic(
                tr("The world has no player start, so the hero begins on the first free tile. Place one."),
                code="no-start",
            )
        if sum(node.enemy_count for node in self.find_all(WorldObject)) > MAX_ENEMIES:
            message = tr(
                "The spawns hold more enemies than the limit of {limit}. Lower their counts.", limit=MAX_ENEMIES
            )
            yield Diagnostic(message, severity="error", code="too-many-enemies")
