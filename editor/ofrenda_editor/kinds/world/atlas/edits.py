"""What the World Map changes. Each is one step of the project's history, and is saved as it is made."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ofrenda.i18n import tr, trn
from ofrenda.kinds.world.model.edges import border_between
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.nodes.places import Exit
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.scene.project import Project
from ofrenda.scene.properties import MAX_COORDINATE
from ofrenda.scene.scene import scene_stem
from ofrenda.scene.storage import relative
from ofrenda_editor.document.commands import REVERT
from ofrenda_editor.document.edits import Refused, unique_namer
from ofrenda_editor.document.scene_edits import SceneEdit
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.atlas import words
from ofrenda_editor.kinds.world.atlas.chart import MapWorld, solids_of, world_at
from ofrenda_editor.kinds.world.new_world import new_world

_PLACE = (World.on_map.name, World.map_position.name, World.map_floor.name)


class Spot(NamedTuple):
    """The middle of a tile of a world, in that world's pixels."""

    path: str
    point: Vector


def place(workspace: Workspace, worlds: Sequence[MapWorld], floor: int, others: Iterable[MapWorld]) -> None:
    """Give `worlds` the places at which they lie. Any of `others` that they touch and that has none gets its own."""
    text = trn("Move {n} world", "Move {n} worlds", len(worlds))
    workspace.edits.edit_scenes(_placing([*worlds, *_touched(worlds, others)], floor), text)


def _touched(worlds: Sequence[MapWorld], others: Iterable[MapWorld]) -> list[MapWorld]:
    def is_touched(other: MapWorld) -> bool:
        return any((border := border_between(world.box, other.box)) and not border.gap for world in worlds)

    return [other for other in others if not (other.is_placed or other.is_broken) and is_touched(other)]


def _place_values(world: MapWorld, floor: int) -> dict[str, object]:
    if max(abs(world.box.left), abs(world.box.top)) > MAX_COORDINATE:
        raise Refused(tr("That is beyond the end of the map."))
    return dict(zip(_PLACE, (True, (float(world.box.left), float(world.box.top)), floor), strict=True))


def _placing(worlds: Iterable[MapWorld], floor: int) -> dict[str, SceneEdit]:
    return {world.path: SceneEdit([(None, *each) for each in _place_values(world, floor).items()]) for world in worlds}


def take_off(workspace: Workspace, paths: Sequence[str]) -> None:
    edit = SceneEdit([(None, key, REVERT) for key in _PLACE])
    text = trn("Take {n} world off the map", "Take {n} worlds off the map", len(paths))
    workspace.edits.edit_scenes(dict.fromkeys(paths, edit), text)


def add_world(workspace: Workspace, new: MapWorld, floor: int, others: Iterable[MapWorld]) -> None:
    """A world such as New Scene makes, at the size and in the place of `new`."""
    root = new_world(workspace.project, new.path)
    columns, rows = (round(side / root.tile_size) for side in new.size)
    ground = {n: n.tiles[0, 0] for n in root.find_all(TileLayer) if n.tiles.size and (n.tiles == n.tiles[0, 0]).all()}
    for change in root.resized(0, 0, columns, rows):
        setattr(*change)
    for layer, code in ground.items():
        layer.tiles = np.full((rows, columns), code, np.uint32)
    if (start := root.player_start) and not root.box.holds(start.origin):
        start.position = new.tile_under(new.box.centre)
    root.values |= _place_values(new, floor)
    edits = _placing(_touched([new], others), floor)
    workspace.edits.add_scene(new.path, root, edits, tr("Add {type}", type=new.name))


def free_name(workspace: Workspace, beside: str) -> str:
    """For a new world in the folder of the scene `beside`, without its suffix."""
    taken = {path.partition(".scene.")[0] for path in workspace.paths()}
    names = (
        posixpath.join(posixpath.dirname(beside), tr("world_{number}", number=n + 1)) for n in range(len(taken) + 1)
    )
    return next(name for name in names if name not in taken)


def door_refusal(spot: Spot, project: Project) -> str:
    """Why no door can stand there; empty if one can."""
    world = world_at(spot.path, project)
    if not world:
        return words.of_broken(spot.path)
    if not _exit_at(world, spot) and solids_of(world, project).is_blocked(spot.point):
        return tr("A door cannot stand in a wall, or in anything solid.")
    return ""


def make_door(workspace: Workspace, one: Spot, other: Spot) -> None:
    """An exit at each spot, which leads to the other. An exit that is there already is turned to it."""
    project = workspace.project
    if refusal := door_refusal(one, project) or door_refusal(other, project):
        raise Refused(refusal)
    ends = []
    for here, there in ((one, other), (other, one)):
        world = world_at(here.path, project)
        assert world
        name = unique_namer(world.children)(tr("To {name}", name=scene_stem(there.path)))
        ends.append((here.path, _exit_at(world, here) or Exit.create(name, position=here.point)))
    if ends[0] == ends[1]:
        raise Refused(tr("Drag to another spot: a door has two ends."))
    edits: dict[str, SceneEdit] = defaultdict(SceneEdit)
    for (path, exit), (far_path, far_exit) in (ends, ends[::-1]):
        values = {Exit.to.name: relative(path, far_path), Exit.arrival.name: far_exit.id}
        if exit.parent:
            edit = SceneEdit([(exit.id, *each) for each in values.items()])
        else:
            exit.values |= values
            edit = SceneEdit(added=[exit])
        edits[path] = edits[path].then(edit)
    workspace.edits.edit_scenes(edits, tr("Add a door"))


def _exit_at(world: World, spot: Spot) -> Exit | None:
    return next((exit for exit in world.find_all(Exit) if exit.box.holds(spot.point)), None)
