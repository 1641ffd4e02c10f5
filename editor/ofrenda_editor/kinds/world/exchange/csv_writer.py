"""A world's tile layers as tables of numbers, in the form that `csv_layers` reads and Tiled writes."""

from pathlib import Path

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import ALL_FLIPS, NUMBER_MASK, PICTURE_MASK, SET_SHIFT
from ofrenda.scene.file_names import safe_stem
from ofrenda.scene.grids import Grid, window
from ofrenda.scene.project import Project
from ofrenda_editor.exchange_formats import Rasterise
from ofrenda_editor.kinds.world.exchange.baking import baked_layers


def write_csv(world: World, project: Project, file: Path, rasterise: Rasterise) -> dict[str, bytes]:
    """`file` gets the lowest layer, and each of the others a file beside it. An auto layer gives values, then tiles."""
    layers: list[TileLayer] = []
    for layer in world.find_all(TileLayer):
        layers += [layer, *baked_layers(layer, project)] if isinstance(layer, AutoLayer) else [layer]
    if not layers:
        raise OfrendaError.at(file, tr("The world has no tile layer to write."))
    names = [f"{file.stem}_{n}-{safe_stem(layer.name, 'layer')}{file.suffix}" for n, layer in enumerate(layers, 1)]
    return {name: _to_csv(_ids(layer, project)) for name, layer in zip([file.name, *names[1:]], layers, strict=True)}


def _ids(layer: TileLayer, project: Project) -> Grid:
    """From 0, on through the layer's tilesets, with Tiled's flip flags; -1 is empty."""
    codes = window(layer.local_values().get("tiles", layer.tiles), 0, 0, *layer.world.size, 0)
    counts = [max(opened.numbers()) if opened else 0 for opened in layer.shapes(project).tilesets]
    firsts = np.cumsum([0, *counts]).take((codes & PICTURE_MASK) >> SET_SHIFT, mode="clip")
    ids = (firsts + (codes & NUMBER_MASK) - 1).astype(np.uint32) | (codes & ALL_FLIPS) << 1
    return np.where(codes != 0, ids.view(np.int32), -1)


def _to_csv(grid: Grid) -> bytes:
    return "".join(",".join(map(str, row)) + "\n" for row in grid.tolist()).encode()
