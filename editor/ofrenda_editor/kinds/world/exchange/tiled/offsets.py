"""Tile layers that block, and are offset. In Tiled's games their walls move too; here an offset moves only pictures."""

from pathlib import Path

import numpy as np

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.scene.grids import window
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.importing.draft import Draft


def move_walls_with_picture(layer: TileLayer, project: Project, draft: Draft, source: Path) -> None:
    """Its tiles move by the whole cells of its offset, unless some would leave the world."""
    if not any(layer.offset) or not (layer.walls(project).any() or any(map(len, layer.collision_boxes(project)))):
        return
    side, (x, y) = layer.world.tile_size, layer.offset
    across, down = round(x / side), round(y / side)
    moved = window(layer.tiles, -across, -down, *layer.world.size, 0)
    if np.count_nonzero(moved) == np.count_nonzero(layer.tiles) and not layer.loose:
        layer.tiles, layer.offset = moved, (x - across * side, y - down * side)
    if any(layer.offset):
        message = tr(
            "{name}: its picture is offset by {offset} px from its walls, which stay on the grid.",
            name=layer.name,
            offset="{:g}, {:g}".format(*layer.offset),
        )
        draft.note(source, message)
