"""Blocks of a world's tiles, on any number of its layers."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QRect, QRectF

from ofrenda.i18n import tr, trn
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import MAX_TILESETS, PICTURE_MASK, SET_SHIFT, LooseTile, turned
from ofrenda.scene.grids import Cell, Grid, window
from ofrenda.scene.node import Node
from ofrenda.scene.storage import rebased
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.draft import Draft
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.kinds.world.node_index import NodeIndex
from ofrenda_editor.kinds.world.tile_block import LayeredStamp, TileBlock
from ofrenda_editor.kinds.world.tile_kit import TileKit
from ofrenda_editor.viewport.cell_kit import CellKit, check_editable, pack_node, settings_of, slices, unpack_node

_MOST_NAMED = 3


class WorldCellKit(CellKit[TileBlock]):
    """Moves tiles, each on its own layer. An empty cell of a block leaves what it is laid on."""

    def __init__(self, document: Document, tile_kit: TileKit, node_index: NodeIndex) -> None:
        assert isinstance(document.root, World)
        self._document = document
        self._world = document.root
        self._tile_kit = tile_kit
        self._node_index = node_index

    def layers(self) -> list[Surface]:
        return [_surface(layer) for layer in self._own_layers()]

    def lift(self, draft: Draft, area: QRect, layers: Sequence[Surface]) -> TileBlock:
        parts = [self._lift_layer(draft, area, surface) for surface in layers]
        filled = [part for part in parts if part.tiles.any() or part.loose]
        return TileBlock((area.width(), area.height()), filled, len(layers) > 1)

    def _lift_layer(self, draft: Draft, area: QRect, surface: Surface) -> TileLayer:
        layer, grid, side = surface.node, draft.grid(surface), self._world.tile_size
        assert isinstance(layer, TileLayer)
        part = type(layer)(layer.id, layer.name, **settings_of(layer, "tiles", "loose"))
        part.rebase(self._document.path, "")
        part.tiles = grid[slices(area)].copy()
        grid[slices(area)] = 0
        loose = draft.value(layer, "loose")
        inside = [tile for tile in loose if area.contains(*_cell_of(tile, side))]
        part.loose = tuple(
            tile._replace(x=tile.x / side - area.left(), y=tile.y / side - area.top()) for tile in inside
        )
        draft.put(layer, "loose", tuple(tile for tile in loose if not area.contains(*_cell_of(tile, side))))
        return part

    def lay(self, draft: Draft, block: TileBlock, corner: Cell) -> None:
        area, side = QRect(*corner, *block.size), self._world.tile_size
        for part, layer in zip(block.parts, self._targets(draft, block.parts), strict=True):
            places = self._tileset_places(draft, part, layer)
            painted = part.tiles != 0
            draft.grid(_surface(layer))[slices(area)][painted] = _recoded(part.tiles, places)[painted]
            kept = [tile for tile in draft.value(layer, "loose") if not self._is_covered(tile, area, painted)]
            codes = _recoded(np.array([tile.code for tile in part.loose], np.uint32), places).tolist()
            laid = [
                LooseTile((tile.x + area.left()) * side, (tile.y + area.top()) * side, code, tile.opacity)
                for tile, code in zip(part.loose, codes, strict=True)
            ]
            draft.put(layer, "loose", (*kept, *laid))

    def _targets(self, draft: Draft, parts: Sequence[TileLayer]) -> list[TileLayer]:
        """For each part its own layer; or else one of its name; or else a new one, below that of the next part."""
        free = self._own_layers()
        found: dict[TileLayer, TileLayer] = {}
        for key in ("id", "name"):
            for part in (part for part in parts if part not in found):
                alike = (layer for layer in free if getattr(layer, key) == getattr(part, key))
                if layer := next((layer for layer in alike if _can_take(layer, part)), None):
                    check_editable(layer)
                    found[part] = layer
                    free.remove(layer)
        targets = []
        for index, part in enumerate(parts):
            if not (layer := found.get(part)):
                layer = type(part).create(part.name, **settings_of(part, "tiles", "loose"))
                if part.id not in self._document.nodes:
                    layer.id = part.id  # so that the block finds it again when it is moved on
                layer.rebase("", self._document.path)
                draft.add(layer, before=next((found[above] for above in parts[index:] if above in found), None))
            targets.append(layer)
        return targets

    def _tileset_places(self, draft: Draft, part: TileLayer, layer: TileLayer) -> dict[int, int]:
        """Where each tileset that `part` uses is among those of `layer`, which gets any that it lacks."""
        tilesets = list(draft.value(layer, "tilesets"))
        places = {}
        for index, reference in self._used_tilesets(part).items():
            if reference not in tilesets:
                tilesets.append(reference)
            places[index] = tilesets.index(reference)
        if len(tilesets) > MAX_TILESETS:
            raise Refused(tr("A layer has at most {limit} tilesets.", limit=MAX_TILESETS))
        draft.put(layer, "tilesets", tuple(tilesets))
        return places

    def _used_tilesets(self, part: TileLayer) -> dict[int, str]:
        """By their place in `part`, as this scene names them."""
        codes = np.append(part.tiles[part.tiles != 0], np.array([tile.code for tile in part.loose], np.uint32))
        used = np.unique(_tileset_of(codes)).tolist()
        return {n: rebased(part.tilesets[n], "", self._document.path) for n in used if n < len(part.tilesets)}

    def turned(self, block: TileBlock, turn: Turn) -> TileBlock:
        parts = [part.clone() for part in block.parts]
        for part in parts:
            part.tiles = part.turned(part.tiles, turn)
            part.loose = tuple(_turned_loose(tile, turn, block.size) for tile in part.loose)
        return block._replace(size=turn.size(block.size), parts=parts)

    def pack(self, block: TileBlock) -> Any:
        return {"size": block.size, "parts": list(map(pack_node, block.parts)), "is_layered": block.is_layered}

    def unpack(self, packed: Any) -> TileBlock:
        width, height = map(int, packed["size"])
        parts = [unpack_node(part, TileLayer) for part in packed["parts"]]
        if not 0 < min(width, height) <= max(width, height) <= self._world.extent_limits[1]:
            raise ValueError(packed["size"])
        for part in parts:
            if not part.tiles.size:  # it has only loose tiles
                part.tiles = np.zeros((height, width), np.uint32)
            if part.tiles.shape != (height, width):
                raise ValueError(packed["size"])
        return TileBlock((width, height), parts, bool(packed["is_layered"]))

    def as_stamp(self, block: TileBlock) -> Grid | None:
        """Tiles from one layer can be stamped on any. The layer gets whichever tilesets it lacks."""
        if block.is_layered or len(block.parts) != 1 or block.parts[0].loose:
            return None
        (part,) = block.parts
        if (layer := self._tile_kit.layer) and not _can_take(layer, part):
            return None
        self._tile_kit.add_tilesets(list((used := self._used_tilesets(part)).values()))
        return _recoded(part.tiles, {index: self._tile_kit.index_of(reference) for index, reference in used.items()})

    def as_pattern(self, block: TileBlock, painted: Node) -> LayeredStamp | None:
        is_plain = all(part.id == painted.id and not part.loose for part in block.parts)
        return None if is_plain else LayeredStamp(block, self, self._document)

    def left_behind(self, area: QRect, taken: Sequence[Surface]) -> list[str]:
        """The other layers that have tiles there, and the nodes that stand there."""
        lifted, side = {surface.node for surface in taken}, self._world.tile_size
        layers = [
            layer.name for layer in self._world.find_all(TileLayer) if layer not in lifted and _fills(layer, area)
        ]
        inside = QRectF(area.left() * side, area.top() * side, area.width() * side, area.height() * side)
        nodes = (self._node_index.nodes[row] for row in self._node_index.touching(inside).tolist())
        count = sum(not node.is_inner and inside.contains(*node.origin) for node in nodes)
        names = list(dict.fromkeys(layers))
        if len(names) > _MOST_NAMED:
            names = [trn("{n} layer", "{n} layers", len(layers))]
        return [*names, trn("{n} object", "{n} objects", count)] if count else names

    def _own_layers(self) -> list[TileLayer]:
        """A prefab's tiles go with its instance."""
        return [node for node in self._document.nodes.values() if isinstance(node, TileLayer) and not node.inheritance]

    def _is_covered(self, tile: LooseTile, area: QRect, painted: Grid) -> bool:
        """Whether it stands on a cell that is being painted, and would hide it."""
        x, y = _cell_of(tile, self._world.tile_size)
        return area.contains(x, y) and bool(painted[y - area.top(), x - area.left()])


def _can_take(layer: TileLayer, part: TileLayer) -> bool:
    """Flat colours are the tiles of a layer that has no tileset, so the two sorts cannot share one."""
    if type(layer) is not type(part):  # nor can tiles and values
        return False
    if part.tilesets and not layer.tilesets:
        return not (layer.tiles.any() or layer.loose)
    return bool(part.tilesets) == bool(layer.tilesets)


def _fills(layer: TileLayer, area: QRect) -> bool:
    """Whether it has any tile in `area` of the world."""
    (across, down), side = layer.shift, layer.world.tile_size
    own = area.translated(-across, -down)
    is_painted = window(layer.tiles, own.left(), own.top(), own.width(), own.height(), 0).any()
    return bool(is_painted) or any(own.contains(*_cell_of(tile, side)) for tile in layer.loose)


def _cell_of(tile: LooseTile, side: int) -> Cell:
    return math.floor(tile.x / side + 0.5), math.floor(tile.y / side - 0.5)


def _surface(layer: TileLayer) -> Surface:
    return Surface(layer, "tiles", 0)


def _tileset_of(codes: Grid) -> Grid:
    indices: Grid = (codes & PICTURE_MASK) >> SET_SHIFT
    return indices


def _recoded(codes: Grid, places: dict[int, int]) -> Grid:
    """The same tiles, with each tileset at its new place."""
    tilesets, moved = _tileset_of(codes), codes.copy()
    for old, new in places.items():
        if old != new:
            moved[(tilesets == old) & (codes != 0)] ^= np.uint32((old ^ new) << SET_SHIFT)
    return moved


def _turned_loose(tile: LooseTile, turn: Turn, size: Cell) -> LooseTile:
    x, y = turn.corner((tile.x, tile.y - 1), (1, 1), size)
    return tile._replace(x=x, y=y + 1, code=turned(np.array([[tile.code]], np.uint32), turn).item())
