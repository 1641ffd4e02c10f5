"""Where each placed node of a world is, kept so that thousands can be searched at every move of the pointer."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.platforms.qt.graphics import from_qpoint
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Node, Placed
from ofrenda_editor.document.instances import instance_of


class NodeIndex:
    """The boxes of a world's placed nodes, as arrays that can be searched at once."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.nodes: list[Placed] = []
        """Those that are not hidden, in the tree's order."""
        self.boxes: Grid = np.zeros((0, 4))
        self.locked: Grid = np.zeros(0, bool)
        self._rows: dict[Node, int] = {}
        self._parents: dict[Node, Node | None] = {}

    def rebuild(self, *, remeasure: bool) -> None:
        """Unless `remeasure`, a node that is still under the same parents is taken not to have moved."""
        old_boxes, old_rows = self.boxes, self._rows
        parents = {} if remeasure else self._parents
        self.nodes = []
        self._parents = {}
        moved: list[Placed] = []
        locked: list[bool] = []

        def visit(parent: Node, is_locked: bool, has_moved: bool) -> None:
            for node in parent.children:
                if not node.values.get("hidden"):
                    self._parents[node] = parent
                    locks = is_locked or node.values.get("locked", False)
                    moves = has_moved or parents.get(node) is not parent
                    if isinstance(node, Placed):
                        self.nodes.append(node)
                        locked.append(locks)
                        if moves:
                            moved.append(node)
                    if node.children:
                        visit(node, locks, moves)

        visit(self._world, False, False)
        self._rows, self.locked = dict(zip(self.nodes, range(len(self.nodes)), strict=True)), np.array(locked, bool)
        self.boxes = np.append(old_boxes, np.zeros((1, 4)), axis=0)[[old_rows.get(node, -1) for node in self.nodes]]
        self._measure(moved)

    def update(self, branches: Iterable[Node]) -> None:
        self._measure(self._below(branches))

    def follow_move(self, branches: Iterable[Node]) -> None:
        """Quicker than `update`, since an object that has only moved keeps its size."""
        nodes = self._below(branches)
        self._measure([node for node in nodes if not isinstance(node, WorldObject)])
        if objects := [node for node in nodes if isinstance(node, WorldObject)]:
            rows, middles = self.rows_of(objects), np.array([node.origin for node in objects])
            halves = (self.boxes[rows, 2:] - self.boxes[rows, :2]) / 2
            self.boxes[rows] = np.hstack([middles - halves, middles + halves])

    def _below(self, branches: Iterable[Node]) -> list[Placed]:
        below = (node for branch in branches for node in (branch.walk() if branch.children else (branch,)))
        return [node for node in below if isinstance(node, Placed) and node in self._rows]

    def _measure(self, nodes: list[Placed]) -> None:
        if nodes:
            self.boxes[self.rows_of(nodes)] = [tuple(self._box(node)) for node in nodes]

    def _box(self, node: Placed) -> Box:
        """An instance that brings tiles is as large as they are."""
        if isinstance(node, WorldObject):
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

    def under(self, point: QPointF) -> list[Placed]:
        """The smallest first, since a marker may cover much else; and of equals, the one on top. Lines come last.

        Locked nodes are left out.
        """
        rows = self.touching(QRectF(point, point))[::-1]
        rows = rows[~self.locked[rows]]
        left, top, right, bottom = self.boxes[rows].T
        rows = rows[((right - left) * (bottom - top)).argsort(kind="stable")]
        nodes = (self.nodes[row] for row in rows.tolist())
        return sorted(
            (n for n in nodes if not self._is_in_hollow(n, point)),
            key=lambda node: isinstance(node, WorldObject) and node.is_line,
        )

    def _is_in_hollow(self, node: Placed, point: QPointF) -> bool:
        if not (isinstance(node, WorldObject) and node.is_hollow):
            return False
        at = from_qpoint(point)
        return node.box.grown(-self._world.tile_size / 2).holds(at) and not node.footprint.holds(at)

    def centred_in(self, area: QRectF) -> list[Placed]:
        """Locked nodes are left out."""
        rows = self.touching(area)
        middles = (self.boxes[rows, :2] + self.boxes[rows, 2:]) / 2
        inside = (middles >= (area.left(), area.top())) & (middles <= (area.right(), area.bottom()))
        return [self.nodes[row] for row in rows[inside.all(axis=1) & ~self.locked[rows]].tolist()]

    def rows_of(self, nodes: Iterable[Node]) -> Grid:
        return np.array([self._rows[node] for node in nodes if node in self._rows], np.intp)

    def area(self, rows: Grid) -> QRectF:
        if not len(rows):
            return QRectF()
        (left, top), (right, bottom) = self.boxes[rows, :2].min(axis=0), self.boxes[rows, 2:].max(axis=0)
        return QRectF(left, top, right - left, bottom - top)
