"""Where a project's worlds lie on the map of all worlds, and which of them touch."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.model.edges import Border, border_between
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.nodes.world_base import WorldBase
from ofrenda.scene.project import Project
from ofrenda.scene.scene import scene_stem
from ofrenda.scene.scene_file import read_bare_scene


class Placement(NamedTuple):
    """A world's place on the map."""

    box: Box
    floor: int
    tile: int


class Neighbour(NamedTuple):
    """A world that another one touches."""

    path: str
    box: Box
    """Where it lies, in the pixels of the other world. So is the border."""
    border: Border


def placement_of(world: WorldBase) -> Placement | None:
    if not world.on_map:
        return None
    return Placement(world.box.moved(*map(round, world.map_position)), world.map_floor, world.tile_size)


def placements(project: Project) -> dict[str, Placement]:
    """Of each world that is on the map, by its path. No scene is loaded for it."""

    def find() -> dict[str, Placement]:
        return {path: placement for path in project.scene_paths() if (placement := _placement_at(path, project))}

    return project.remember(placements, find)


def _placement_at(path: str, project: Project) -> Placement | None:
    def find() -> Placement | None:
        scene = project.open_scene(path)
        if not scene and (data := project.files.skim(path)) and b"on_map" in data.replace(b"\0", b""):  # or UTF-16
            with suppress(OfrendaError):  # the scene's own check reports it
                scene = read_bare_scene(data, path, project.files)
        return placement_of(scene.top) if scene and isinstance(scene.top, WorldBase) else None

    return project.remember((placement_of, path), find, stable=True)


def worlds_near(world: WorldBase, project: Project) -> dict[str, Box]:
    """Where the worlds that come within a tile of it lie, in its own pixels."""
    path, own = world.scene.path, placement_of(world)
    if world.scene.is_prefab or not own:
        return {}
    if own != _placement_at(path, project):  # it is being edited
        return _near(path, own, project)
    return project.remember(
        (worlds_near, path), lambda: _near(path, _placement_at(path, project), project), stable=True
    )


def _near(path: str, own: Placement | None, project: Project) -> dict[str, Box]:
    if not own:
        return {}
    reach = own.box.grown(own.tile)
    return {
        other_path: other.box.moved(-own.box.left, -own.box.top)
        for other_path, other in placements(project).items()
        if other.box.overlaps(reach) and other.floor == own.floor and other_path != path
    }


def neighbours(world: WorldBase, project: Project) -> list[Neighbour]:
    borders = ((path, box, border_between(world.box, box)) for path, box in worlds_near(world, project).items())
    return [Neighbour(path, box, border) for path, box, border in borders if border and not border.gap]


def placement_warnings(world: WorldBase, project: Project) -> Iterator[Diagnostic]:
    for path, box in worlds_near(world, project).items():
        name = excerpt(scene_stem(path))
        if world.box.overlaps(box):
            message = tr("It overlaps {name} on the map, so the two do not join. Move one of them.", name=name)
            yield Diagnostic(message, WorldBase.map_position.name, code="worlds-overlap")
        elif (border := border_between(world.box, box)) and border.gap:
            message = tr(
                "It lies {gap} px from {name} on the map, so the two do not join. Close the gap, or widen it.",
                gap=round(border.gap),
                name=name,
            )
            yield Diagnostic(message, WorldBase.map_position.name, code="worlds-apart")
