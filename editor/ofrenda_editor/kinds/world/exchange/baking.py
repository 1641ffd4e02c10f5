"""Auto layers as ordinary tile layers, for the tools and engines that know nothing of rules."""

from collections.abc import Iterator

import numpy as np

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.scene import scene_of


def baked_layers(layer: AutoLayer, project: Project) -> Iterator[TileLayer]:
    """From the bottom up: one for each thickness of its tiles, and a hidden one for its walls."""
    yield from layer.coat_layers(project)
    if (walls := layer.walls(project)).any():
        name = tr("{name} walls", name=layer.name)
        hidden = TileLayer(f"{layer.id}-walls", name, solid=True, visible=False, tiles=walls.astype(np.uint32))
        hidden.parent = layer.parent
        yield hidden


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
