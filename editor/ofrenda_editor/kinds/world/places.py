"""Where each placed node of a world is, kept so that thousands can be searched at every move of the pointer."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QRectF

from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Node, Placed
from ofrenda.world.base import Thing
from ofrenda.world.nodes import World
from ofrenda.world.obstacles import Box
from ofrenda.world.scenery import TileLayer
from ofrenda_editor.document.instances import instance_of


class Places:
    def __init__(self, world: World) -> None:
        self._world = world
        self.nodes: list[Placed] = []
        """Those that are not hidden, in the tree's order."""
        self.boxes: Grid = np.zeros((0, 4))
        self.locked: Grid = np.zeros(0, bool)
        self._rows: dict[Node, int] = {}
        self._parents: dict[Node, Node | None] = {}

    def rebuild(self, *, anew: bool) -> None:
        """Unless `anew`, a node that is still under the same parents is taken not to have moved."""
        boxes, rows, parents = self.boxes.tolist(), self._rows, {} if anew else self._parents
        self.nodes, self._parents, found, locks = [], {}, [], []
        pending: list[tuple[Node, bool, bool]] = [(self._world, False, False)]
        while pending:
            node, is_locked, has_moved = pending.pop()
            if node.hidden:
                continue
            is_locked, has_moved = is_locked or node.locked, has_moved or parents.get(node, node) is not node.parent
            self._parents[node] = node.parent
            if isinstance(node, Placed):
                self.nodes.append(node)
                found.append(self._box(node) if has_moved else boxes[rows[node]])
                locks.append(is_locked)
            if node.children:
                pending += [(child, is_locked, has_moved) for child in reversed(node.children)]
        self._rows = {node: row for row, node in enumerate(self.nodes)}
        self.boxes, self.locked = np.array(found, float).reshape(-1, 4), np.array(locks, bool)

    def update(self, branches: Iterable[Node]) -> None:
        for branch in branches:
            for node in branch.walk() if branch.children else (branch,):
                if isinstance(node, Placed) and node in self._rows:
                    self.boxes[self._rows[node]] = self._box(node)

    def _box(self, node: Placed) -> Box:
        """An instance that brings tiles is as large as they are."""
        if isinstance(node, Thing):
            return node.box
        layers = [n for n in node.find_all(TileLayer) if instance_of(n) is node] if node.is_instance else []
        if boxes := [box for layer in layers if (box := layer.painted_box())]:
            lefts, tops, rights, bottoms = zip(*boxes, strict=True)
            return Box(min(lefts), min(tops), max(rights), max(bottoms))
        return Box.around(node.origin, self._world.tile_size / 2, self._world.tile_size / 2)

    def touching(self, area: QRectF) -> Grid:
        """Rows of `nodes`."""
        left, top, right, bottom = self.boxes.T
        return np.flatnonzero(
            (left <= area.right()) & (right >= area.left()) & (top <= area.bottom()) & (bottom >= area.top())
        )

    def rows_of(self, nodes: Iterable[Node]) -> Grid:
        return np.array([self._rows[node] for node in nodes if node in self._rows], np.intp)

    def area(self, rows: Grid) -> QRectF:
        if not len(rows):
            return QRectF()
        (left, top), (right, bottom) = self.boxes[rows, :2].min(axis=0), self.boxes[rows, 2:].max(axis=0)
        return QRectF(left, top, right - left, bottom - top)
