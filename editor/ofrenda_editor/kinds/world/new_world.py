"""What new worlds and prefabs hold: the tile size, tilesets, auto layers and camera that the project already uses."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.kinds.world.nodes.scenery import Scenery
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import DEFAULT_TILESETS, World
from ofrenda.kinds.world.tiles.codes import MAX_TILESETS
from ofrenda.kinds.world.tiles.tilesets import OpenTileset, open_tileset, tileset_paths
from ofrenda.scene.images import is_drawing
from ofrenda.scene.node import Group, Node
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.references import BUILTIN
from ofrenda.scene.storage import rebased, relative
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document

_PREFAB_SIZE = (13, 9)
_MOST_TILES = 4
"""A frame that is larger than so many tiles is taken for finer art than the world's, and shrunk to one."""
_SHARED_KEYS = ("tile_size", "zoom", "whole_scale", "music")
_SHARED_LAYER_KEYS = ("solid", "tiles_block", "groups", "source", "depth", "opacity")


def _tileset_settings(opened: OpenTileset) -> dict[str, Any]:
    """What suits a world that is painted with that tileset."""
    is_bitmap = bool(opened.image) and not is_drawing(opened.image)
    return {"tile_size": min(opened.tileset.tile_size[0], World.tile_size.high), "whole_scale": is_bitmap}


def _worlds(project: Project) -> Iterator[World]:
    """The main scene comes first."""
    for path in filter(None, (project.main_scene, *project.level_paths())):
        if (scene := scene_at(path, project)) and isinstance(scene.root, World):
            yield scene.root


def _conventions(project: Project) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The settings of the project's worlds, and their tilesets as named from the top of the project.

    They are those of its first world; but if no world uses the project's own tilesets yet, they come from those.
    """
    own = tileset_paths(project)
    for world in _worlds(project):
        used = (rebased(name, world.scene.path, "") for layer in world.find_all(TileLayer) for name in layer.tilesets)
        tilesets = tuple(dict.fromkeys(used))[:MAX_TILESETS]
        if not own or set(own).intersection(tilesets):
            return {key: getattr(world, key) for key in _SHARED_KEYS}, tilesets or DEFAULT_TILESETS
    for path in own:
        with suppress(OfrendaError):
            return _tileset_settings(open_tileset(path, "", project)), tuple(own[:MAX_TILESETS])
    return {}, DEFAULT_TILESETS


def project_tile_size(project: Project) -> int:
    return World(**_conventions(project)[0]).tile_size


def sheet_tile_size(frame_size: tuple[int, int], project: Project) -> int:
    """The `tile_size` that suits a new sprite sheet: that of the project's worlds, or 0 to span one tile."""
    tile = project_tile_size(project)
    return tile if tile <= max(frame_size) <= _MOST_TILES * tile else 0


def new_world(project: Project, path: str) -> World:
    """Its ground is grass only if its first tileset is the built-in one that has that."""
    world, (settings, tilesets) = World.starter(), _conventions(project)
    for key, value in settings.items():
        for change in world.changes_for(key, value):
            change.node.put(change.key, change.value)
    for layer in world.find_all(TileLayer):
        layer.tilesets = tuple(rebased(name, "", path) for name in tilesets)
        if tilesets[0] != DEFAULT_TILESETS[0]:
            layer.tiles = np.zeros_like(layer.tiles)
    above = first_blank_layer(world)
    for layer in _auto_layers(project, path):
        world.add(layer, world.children.index(above) if above else None)
    return world


def _auto_layers(project: Project, path: str) -> Iterator[AutoLayer]:
    """Those of the project's first world, with nothing painted on them, for the scene at `path`."""
    world = next(_worlds(project), None)
    if not world:
        return
    for layer in world.find_all(AutoLayer):
        if layer.rules and not layer.inheritance:
            shared = {key: value for key, value in layer.values.items() if key in _SHARED_LAYER_KEYS}
            yield AutoLayer(layer.id, layer.name, rules=rebased(layer.rules, layer.scene.path, path), **shared)


def first_blank_layer(parent: Node) -> TileLayer | None:
    """The lowest tile layer above all that is painted. An auto layer goes under it, or its floor would hide it."""
    blank = None
    for node in reversed([child for child in parent.children if any(child.find_all(Scenery))]):
        if type(node) is not TileLayer or node.tiles.any() or node.loose:
            break
        blank = node
    return blank


def new_prefab(project: Project, path: str) -> World:
    """A group with a layer to paint on, in the middle of the world that previews it."""
    settings, tilesets = _conventions(project)
    preview = World(size=_PREFAB_SIZE, tile_size=World(**settings).tile_size)
    group = preview.add(Group.create(position=preview.box.centre))
    group.add(TileLayer.create(tr("Tiles"), tilesets=tuple(rebased(name, "", path) for name in tilesets)))
    return preview


def has_only_own_tilesets(world: World) -> bool:
    names = [name for layer in world.find_all(TileLayer) for name in layer.tilesets]
    return bool(names) and not any(name.startswith(BUILTIN) for name in names)


def has_only_builtin_tilesets(world: World) -> bool:
    return all(name.startswith(BUILTIN) for layer in world.find_all(TileLayer) for name in layer.tilesets)


def adopt_tileset(document: Document, path: str) -> None:
    """A world takes the tile size of a tileset, which replaces the built-in ones on its layers. Their tiles go."""
    world, reference = document.root, relative(document.path, path)
    settings = _tileset_settings(open_tileset(path, "", document.project))
    with edits.undo_macro(document, tr("Set as World’s Tileset")):
        for key, value in settings.items():
            edits.change(document, world.changes_for(key, value), "")
        for layer in [layer for layer in world.find_all(TileLayer) if not layer.inheritance]:
            kept = (name for name in layer.tilesets if not name.startswith(BUILTIN))
            tilesets = tuple(dict.fromkeys([*kept, reference]))[:MAX_TILESETS]
            edits.change(document, layer.changes_for("tilesets", tilesets), "")
