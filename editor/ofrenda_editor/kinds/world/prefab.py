"""What a new prefab holds."""

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import DEFAULT_TILESETS, World
from ofrenda.scene.node import Group

_SIZE = (13, 9)


def blank_prefab() -> World:
    """A group with a layer to paint on, in the middle of the world that previews it."""
    preview = World(size=_SIZE)
    group = preview.add(Group.create(position=(_SIZE[0] * preview.tile_size / 2, _SIZE[1] * preview.tile_size / 2)))
    group.add(TileLayer.create(tr("Tiles"), tilesets=DEFAULT_TILESETS))
    return preview
