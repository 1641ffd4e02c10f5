"""Auto layers as ordinary tile layers, for the tools and engines that know nothing of rules."""

from collections.abc import Iterator

import numpy as np

from ofrenda.graphics.chunks import CellWindow
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import LooseTile
from ofrenda.scene.grids import window
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.scene import scene_of
from ofrenda.scene.storage import rebased

_OWN_TO_EACH = (*Node.properties, "tiles", "solid")


def tileset_references(layer: AutoLayer, project: Project) -> tuple[str, ...]:
    """Those of its rule set, as its scene would name them."""
    opened = layer.rule_set(project)
    return tuple(rebased(name, opened.path, layer.scene.path) for name in opened.rule_set.tilesets)


def baked_layers(layer: AutoLayer, project: Project) -> Iterator[TileLayer]:
    """From the bottom up: one for each thickness of its tiles, and a hidden one for its walls."""
    side, (across, down) = layer.world.tile_size, layer.shift
    look = {key: getattr(layer, key) for key in TileLayer.properties if key not in _OWN_TO_EACH}
    look["tilesets"] = tileset_references(layer, project)
    for number, coat in enumerate(layer.dresser(project).coats(layer.cells, CellWindow(0, 0, *layer.extent)), 1):
        baked = TileLayer(f"{layer.id}-{number}", layer.name if number == 1 else f"{layer.name} {number}", **look)
        baked.opacity *= coat.opacity
        baked.tiles = window(coat.tiles, -across, -down, *layer.world.size, 0)
        baked.loose = tuple(
            LooseTile(*layer.shifted(x * side, y * side), int(code), opacity)
            for x, y, code, opacity in coat.loose.tolist()
        )
        yield _beside(layer, baked)
    if (walls := layer.walls(project)).any():
        name = tr("{name} walls", name=layer.name)
        yield _beside(
            layer, TileLayer(f"{layer.id}-walls", name, solid=True, visible=False, tiles=walls.astype(np.uint32))
        )


def _beside(layer: AutoLayer, baked: TileLayer) -> TileLayer:
    """It knows its world, which does not list it."""
    baked.parent = layer.parent
    return baked


def baked_world(world: World, project: Project) -> World:
    """A copy in which each auto layer is a group of ordinary ones; `world` itself if it has none."""
    if not world.find_all(AutoLayer):
        return world
    copy = scene_of(world).clone().root
    assert isinstance(copy, World)
    for layer, baked in [(layer, list(baked_layers(layer, project))) for layer in copy.find_all(AutoLayer)]:
        assert layer.parent
        group = Node(layer.id, layer.name, custom=layer.custom)
        layer.parent.add(group, layer.parent.children.index(layer))
        layer.parent.children.remove(layer)
        for child in (*baked, *layer.children):
            group.add(child)
    return copy
