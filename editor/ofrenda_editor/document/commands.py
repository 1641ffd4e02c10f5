"""The undoable commands. Each stores only what it touched.

They know nodes by id: when a prefab changes, its instances are rebuilt, and the history must still apply.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QUndoCommand

from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Change, Node
from ofrenda_editor.document.document import Document, Handle, handle_of

REVERT: Any = object()
"""As the value of a change: whatever the node's prefab gives, or else the default."""


def values_equal(one: Any, other: Any) -> bool:
    arrays = isinstance(one, np.ndarray) or isinstance(other, np.ndarray)
    return np.array_equal(one, other) if arrays else bool(one == other)


def _follows_prefab(node: Node, key: str) -> bool:
    return node.inheritance is not None and key in node.properties


class SetValues(QUndoCommand):
    """A command that sets properties or names on any number of nodes. Those of one `gesture` merge into one step."""

    def __init__(self, document: Document, changes: Sequence[Change], text: str, gesture: object = None) -> None:
        super().__init__(text)
        self._document = document
        self._gesture = gesture
        self._new: dict[tuple[Handle, str], Any] = {}
        self._old: dict[tuple[Handle, str], Any] = {}
        for node, key, value in changes:
            old = getattr(node, key)
            if _follows_prefab(node, key):
                old = old if node.is_stated(key) else REVERT
                value = REVERT if values_equal(value, node.fallback(key)) else value
            elif value is REVERT:
                value = node.properties[key].copy(node.fallback(key))
            self._old[handle_of(node), key], self._new[handle_of(node), key] = old, value

    @property
    def changes_nothing(self) -> bool:
        return all(values_equal(value, self._old[target]) for target, value in self._new.items())

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, SetValues) or other._gesture is not self._gesture:
            return False
        self._old, self._new = other._old | self._old, self._new | other._new
        self.setObsolete(self.changes_nothing)
        return True

    def redo(self) -> None:
        self._apply(self._new)

    def undo(self) -> None:
        self._apply(self._old)

    def _apply(self, values: dict[tuple[Handle, str], Any]) -> None:
        changed = []
        for (handle, key), value in values.items():
            node = self._document.find(handle)
            if node and (key == "name" or key in node.properties):  # else its prefab has dropped it
                if value is REVERT:
                    node.revert(key)
                else:
                    setattr(node, key, value)
                changed.append((node, key))
        self._document.values_changed.emit(changed)


def write_cells(document: Document, node: Node, key: str, cells: Grid, values: Any) -> None:
    """Put `values` in the node's grid at the flat indices `cells`, and announce it."""
    grid: Grid = getattr(node, key)
    grid.flat[cells] = values
    rows, columns = np.divmod(cells, grid.shape[1])
    left, top = int(columns.min()), int(rows.min())
    document.painted.emit(node, QRect(left, top, int(columns.max()) - left + 1, int(rows.max()) - top + 1))


class PaintCells(QUndoCommand):
    """A command for a finished stroke. The stroke is on the grid already when the command is made."""

    def __init__(self, document: Document, node: Node, key: str, cells: Grid, old: Grid, text: str) -> None:
        super().__init__(text)
        self._document = document
        self._handle = handle_of(node)
        self._key = key
        self._cells = cells
        self._old, self._new = old, getattr(node, key).flat[cells]
        self._is_done = True

    def redo(self) -> None:
        if not self._is_done:
            self._write(self._new)

    def undo(self) -> None:
        self._is_done = False
        self._write(self._old)

    def _write(self, values: Grid) -> None:
        if node := self._document.find(self._handle):
            write_cells(self._document, node, self._key, self._cells, values)


class Placement(NamedTuple):
    """A node, and where in the tree it is to go."""

    node: Node
    parent: Node | None
    """None takes the node out of the scene."""
    before: Node | None = None
    """The sibling that it is to precede; None for last."""


class PlaceNodes(QUndoCommand):
    """A command that adds, moves or removes branches, and selects those that it leaves in the scene."""

    def __init__(self, document: Document, places: Sequence[Placement], text: str) -> None:
        super().__init__(text)
        self._document = document
        self._places = list(places)
        """What the next undo or redo is to do. Nodes that are in the scene are looked up again by id."""
        self._selection = list(map(handle_of, document.selection))

    def redo(self) -> None:
        placed: list[Handle] = [place.node.id for place in self._places if place.parent]
        self._apply_and_invert(placed)

    def undo(self) -> None:
        self._apply_and_invert(self._selection)

    def _apply_and_invert(self, selection: list[Handle]) -> None:
        nodes = dict(self._document.nodes)
        self._places = [self._move(place, nodes) for place in self._places][::-1]
        self._document.announce_structure(selection)

    def _move(self, place: Placement, nodes: dict[str, Node]) -> Placement:
        """Move one node. Returns where it was."""
        node = nodes.pop(place.node.id, place.node)
        former = Placement(node, None)
        if node.parent and node.root is self._document.root:
            siblings = node.parent.children
            index = siblings.index(node)
            del siblings[index]
            former = Placement(node, node.parent, siblings[index] if index < len(siblings) else None)
        node.parent = None
        if place.parent:
            parent = self._current_parent(place.parent, nodes)
            before = nodes.get(place.before.id) if place.before else None
            index = parent.children.index(before) if before and before.parent is parent else len(parent.children)
            while index < len(parent.children) and parent.children[index].is_inner and not node.is_inner:
                index += 1  # a file cannot put a node ahead of those that a prefab brings
            parent.add(node, index)
            nodes |= {below.id: below for below in node.walk()}
        else:
            for below in node.walk():
                nodes.pop(below.id, None)
        return former

    def _current_parent(self, parent: Node, nodes: dict[str, Node]) -> Node:
        """`parent` as it now is in the scene; its instance, if its prefab has dropped it."""
        if parent is self._document.root:
            return parent
        return nodes.get(parent.id) or nodes.get(parent.id.partition("/")[0]) or self._document.scene.top


class ReplaceAll(QUndoCommand):
    """A command that swaps the scene's contents with those of another of its kind."""

    def __init__(self, document: Document, other: Node, text: str) -> None:
        super().__init__(text)
        self._document, self._other = document, other

    def redo(self) -> None:
        document, root, other = self._document, self._document.root, self._other
        selection = list(map(handle_of, document.selection))
        for part in ("id", "name", "values", "unknown", "children"):
            own = getattr(root, part)
            setattr(root, part, getattr(other, part))
            setattr(other, part, own)
        for parent in (root, other):
            for child in parent.children:
                child.parent = parent
        document.announce_structure(selection)
        document.values_changed.emit([(root, key) for key in ("name", *root.properties)])

    def undo(self) -> None:
        self.redo()
