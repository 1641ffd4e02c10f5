"""What replacing one tile by another changes in scenes and rule sets."""

from collections.abc import Iterable, Sequence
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
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile


class TileName(NamedTuple):
    """A tile, on whatever layer."""

    tileset: str
    """Named from the top of the project; empty for flat colours."""
    number: int

    @classmethod
    def on(cls, node: TileScenery, code: int) -> "TileName":
        index, number = split_code(code)
        return cls(_from_the_top(node.tilesets, node.scene.path)[index], number)


def _from_the_top(references: Sequence[str], referrer: str) -> list[str]:
    return [rebased(reference, referrer, "") for reference in references] or [""]


class _Recoder:
    """Replaces a tile in the codes of one node or rule set, and counts it. Each tile keeps its flips."""

    def __init__(self, old: TileName, new: TileName | None, references: Sequence[str], referrer: str) -> None:
        """`references` are the tilesets in which the codes count, as the file `referrer` names them."""
        names = _from_the_top(references, referrer)
        self.found, self.references = 0, tuple(references)
        self._old_codes = [tile_code(old.number, n) for n, name in enumerate(names) if name == old.tileset]
        if new and new.tileset not in names:
            names.append(new.tileset)
            self.references += (rebased(new.tileset, "", referrer),)
        self._new_code = tile_code(new.number, names.index(new.tileset)) if new else 0

    def __call__(self, codes: Grid | int) -> Grid:
        tiles = np.asarray(codes, np.uint32)
        is_old = np.isin(tiles & PICTURE_MASK, self._old_codes)
        self.found += int(is_old.sum())
        return np.where(is_old, (tiles & ALL_FLIPS | self._new_code) if self._new_code else np.uint32(0), tiles)

    def tilesets_for(self, owner: str) -> tuple[str, ...]:
        """With the new tile's. Raises `OfrendaError` if there is no room for it."""
        if len(self.references) > MAX_TILESETS:
            raise OfrendaError.at(owner, tr("A layer has at most {limit} tilesets.", limit=MAX_TILESETS))
        return self.references


@dataclass
class Replacement:
    """The changes that replace `old` by `new`, or erase it, gathered node by node and rule set by rule set."""

    old: TileName
    new: TileName | None
    changes: list[Change] = field(default_factory=list)
    rule_sets: dict[str, bytes] = field(default_factory=dict)
    """The new contents of those that lay the tile, by path."""
    count: int = 0
    locked: int = 0
    """How many stay, because their nodes are locked."""

    def add(self, nodes: Iterable[TileScenery]) -> None:
        """What a prefab gives is replaced in the prefab. Raises `OfrendaError` if a node cannot take the new tile."""
        for node in nodes:
            if self.old.tileset in _from_the_top(node.tilesets, node.scene.path):
                self._add(node)

    def _add(self, node: TileScenery) -> None:
        recoder, changed = _Recoder(self.old, self.new, node.tilesets, node.scene.path), node.clone()
        changed.recode_tiles(recoder)
        if any(each.locked for each in (node, *node.ancestors())):
            self.locked += recoder.found
        elif recoder.found:
            changed.tilesets = recoder.tilesets_for(node.name)
            values = {key: getattr(changed, key) for key in node.properties}
            self.changes += [Change(node, k, v) for k, v in values.items() if not values_equal(v, getattr(node, k))]
            self.count += recoder.found

    def add_rule_set(self, file: RuleSetFile) -> None:
        """It changes `file`, but does not save it."""
        recoder = _Recoder(self.old, self.new, file.rule_set.tilesets, file.path)
        file.rule_set.recode_tiles(lambda code: int(recoder(code)))
        if recoder.found:
            file.rule_set.tilesets = recoder.tilesets_for(file.path)
            self.rule_sets[file.path] = file.to_bytes()
            self.count += recoder.found
