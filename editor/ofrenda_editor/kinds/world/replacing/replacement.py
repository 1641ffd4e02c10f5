"""What replacing one tile by another changes in a scene."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.scenery import TileScenery
from ofrenda.kinds.world.tiles.codes import ALL_FLIPS, MAX_TILESETS, PICTURE_MASK, split_code, tile_code
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Change
from ofrenda.scene.storage import rebased
from ofrenda_editor.document.commands import values_equal


class TileName(NamedTuple):
    """A tile, on whatever layer."""

    tileset: str
    """Named from the top of the project; empty for flat colours."""
    number: int

    @classmethod
    def on(cls, node: TileScenery, code: int) -> "TileName":
        index, number = split_code(code)
        return cls(_tilesets_of(node)[index], number)


def _tilesets_of(node: TileScenery) -> list[str]:
    return [rebased(reference, node.scene.path, "") for reference in node.tilesets] or [""]


@dataclass
class Replacement:
    """The changes that replace `old` by `new`, or erase it, gathered node by node. Each tile keeps its flips."""

    old: TileName
    new: TileName | None
    changes: list[Change] = field(default_factory=list)
    count: int = 0
    locked: int = 0
    """How many stay, because their nodes are locked."""

    def add(self, nodes: Iterable[TileScenery]) -> None:
        """What a prefab gives is replaced in the prefab. Raises `OfrendaError` if a node cannot take the new tile."""
        for node in nodes:
            if self.old.tileset in _tilesets_of(node):
                self._add(node)

    def _add(self, node: TileScenery) -> None:
        tilesets, changed, found = _tilesets_of(node), node.clone(), 0
        codes = [tile_code(self.old.number, n) for n, name in enumerate(tilesets) if name == self.old.tileset]
        if self.new and self.new.tileset not in tilesets:
            tilesets.append(self.new.tileset)
            changed.tilesets = (*node.tilesets, rebased(self.new.tileset, "", node.scene.path))
        new_code = tile_code(self.new.number, tilesets.index(self.new.tileset)) if self.new else 0

        def recoded(old: Grid | int) -> Grid:
            nonlocal found
            tiles = np.asarray(old, np.uint32)
            is_old = np.isin(tiles & PICTURE_MASK, codes)
            found += int(is_old.sum())
            return np.where(is_old, (tiles & ALL_FLIPS | new_code) if new_code else np.uint32(0), tiles)

        changed.recode_tiles(recoded)
        if any(each.locked for each in (node, *node.ancestors())):
            self.locked += found
        elif found:
            if len(tilesets) > MAX_TILESETS:
                raise OfrendaError.at(node.name, tr("A layer has at most {limit} tilesets.", limit=MAX_TILESETS))
            values = {key: getattr(changed, key) for key in node.properties}
            self.changes += [Change(node, k, v) for k, v in values.items() if not values_equal(v, getattr(node, k))]
            self.count += found
