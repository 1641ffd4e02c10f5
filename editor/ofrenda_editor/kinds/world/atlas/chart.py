"""What the World Map shows of each world: its size, its place, and where its exits lead."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.nodes.passages import Crossing, passages
from ofrenda.kinds.world.nodes.placement import placement_of
from ofrenda.kinds.world.nodes.places import Exit
from ofrenda.kinds.world.root import World
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.scene import scene_stem
from ofrenda.scene.scene_file import read_bare_scene

_SAME_DOOR = 3
"""In tiles. An exit this near to where another arrives is its way back."""


class Route(NamedTuple):
    """An exit, and where it leads. Each point is in its own world's pixels."""

    id: str
    name: str
    start: Vector
    destination: str
    """Empty if it ends the level."""
    end: Vector | None
    """None unless it leads to a spot in a world."""
    fault: str
    """Why it is broken, if it is."""


class MapWorld(NamedTuple):
    """A world, as the map shows it."""

    path: str
    box: Box
    """On the map. Until a world that is not placed has been laid out, only its size counts."""
    tile: int
    floor: int | None
    """None if it has no place yet."""
    routes: tuple[Route, ...] = ()
    is_broken: bool = False
    """Whether its file cannot be read beyond its first lines."""

    @property
    def name(self) -> str:
        return scene_stem(self.path)

    @property
    def is_placed(self) -> bool:
        return self.floor is not None

    @property
    def size(self) -> Vector:
        return self.box.right - self.box.left, self.box.bottom - self.box.top

    def is_on(self, floor: int) -> bool:
        """One that has no place yet is shown with every floor."""
        return self.floor in (None, floor)

    def at(self, corner: Vector) -> "MapWorld":
        return self._replace(box=self.box.moved(corner[0] - self.box.left, corner[1] - self.box.top))

    def to_map(self, point: Vector) -> Vector:
        return self.box.left + point[0], self.box.top + point[1]

    def tile_under(self, point: Vector) -> Vector:
        """The middle, in its own pixels, of the tile under a point of the map."""
        x, y = ((point[axis] - self.box[axis]) // self.tile + 0.5 for axis in (0, 1))
        return x * self.tile, y * self.tile


class Arrow(NamedTuple):
    """A route as it is drawn. Two that are each other's way back make one."""

    kind: Literal["one-way", "two-way", "broken", "away"]
    """One that goes `away` ends the level, or leads to a level that is no world."""
    origin: str
    route: Route


def world_at(path: str, project: Project) -> World | None:
    scene = scene_at(path, project)
    return scene.root if scene and not scene.is_prefab and isinstance(scene.root, World) else None


def chart_world(path: str, project: Project) -> MapWorld | None:
    """None if the scene is no world."""

    def chart() -> MapWorld | None:
        if world := world_at(path, project):
            return _outline(path, world)._replace(routes=tuple(_route(exit, project) for exit in world.find_all(Exit)))
        if not scene_at(path, project):
            with suppress(OfrendaError):
                if isinstance(root := read_bare_scene(project.files.read(path), path, project.files).top, World):
                    return _outline(path, root)._replace(is_broken=True)
        return None

    return project.remember((chart_world, path), chart)


def _outline(path: str, world: World) -> MapWorld:
    place = placement_of(world)
    return MapWorld(path, place.box if place else world.box, world.tile_size, place.floor if place else None)


def _route(exit: Exit, project: Project) -> Route:
    errors = (each for each in exit.diagnostics(project, exit.scene.path) if each.is_error)
    fault = next((error.message for error in errors if error.key in (Exit.to.name, Exit.arrival.name)), "")
    beyond = world_at(exit.destination, project)
    end = beyond.arrival_point(exit.arrival, solids_of(beyond, project)) if beyond and not fault else None
    return Route(exit.id, exit.name, exit.origin, exit.destination, end, fault)


def solids_of(world: World, project: Project) -> Obstacles:
    """The walls and the solid objects, at the start of play, of a world that `world_at` gave."""

    def find() -> Obstacles:
        project.open_scene(world.scene.path)  # so that this is forgotten when the scene changes
        obstacles, fresh = world.obstacles(project), Progress()
        for node in world.find_all(Interactable):
            if node.blocks(fresh):
                obstacles.add(node.box)
        return obstacles

    return project.remember((solids_of, world.scene.path), find)


def crossings_of(path: str, project: Project) -> list[Crossing]:
    def find() -> list[Crossing]:
        world = world_at(path, project)
        return [passage.crossing for passage in passages(world, project)] if world else []

    return project.remember((crossings_of, path), find)


def arrows(worlds: Mapping[str, MapWorld]) -> Iterator[Arrow]:
    paired: set[tuple[str, str]] = set()
    for world in worlds.values():
        for route in world.routes:
            beyond = worlds.get(route.destination)
            if route.fault or (beyond and beyond.is_broken):
                yield Arrow("broken", world.path, route)
            elif not (beyond and route.end):
                yield Arrow("away", world.path, route)
            elif (world.path, route.id) in paired:
                continue
            elif back := next((each for each in beyond.routes if _are_one_door(world, route, beyond, each)), None):
                paired.add((beyond.path, back.id))
                yield Arrow("two-way", world.path, route._replace(end=back.start))
            else:
                yield Arrow("one-way", world.path, route)


def _are_one_door(world: MapWorld, out: Route, beyond: MapWorld, back: Route) -> bool:
    return (
        back is not out
        and back.destination == world.path
        and out.end is not None
        and back.end is not None
        and math.dist(out.end, back.start) <= _SAME_DOOR * beyond.tile
        and math.dist(back.end, out.start) <= _SAME_DOOR * world.tile
    )
