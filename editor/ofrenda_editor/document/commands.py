"""The undoable commands. Each stores only what it touched."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QUndoCommand

from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Change, Node
from ofrenda_editor.document.document import Document


def _same(one: Any, other: Any) -> bool:
    return np.array_equal(one, other) if isinstance(one, np.ndarray) else bool(one == other)


class SetValues(QUndoCommand):
    """Sets properties, or names, on any number of nodes. Commands of one `gesture` merge into one step."""

    def __init__(self, document: Document, changes: Sequence[Change], text: str, gesture: object = None) -> None:
        super().__init__(text)
        self._document = document
        self._gesture = gesture
        self._new = {(node, key): value for node, key, value in changes}
        self._old = {(node, key): getattr(node, key) for node, key in self._new}

    @property
    def changes_nothing(self) -> bool:
        return all(_same(value, self._old[target]) for target, value in self._new.items())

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

    def _apply(self, values: dict[tuple[Node, str], Any]) -> None:
        for (node, key), value in values.items():
            setattr(node, key, value)
        self._document.values_changed.emit(list(values))


def write_cells(document: Document, node: Node, key: str, cells: Grid, values: Any) -> None:
    """Put `values` in the node's grid at the flat indices `cells`, and announce it."""
    grid: Grid = getattr(node, key)
    grid.flat[cells] = values
    rows, columns = np.divmod(cells, grid.shape[1])
    left, top = int(columns.min()), int(rows.min())
    document.painted.emit(node, QRect(left, top, int(columns.max()) - left + 1, int(rows.max()) - top + 1))


class PaintCells(QUndoCommand):
    """A finished stroke. It is on the grid already when the command is made."""

    def __init__(self, document: Document, node: Node, key: str, cells: Grid, old: Grid, text: str) -> None:
        super().__init__(text)
        self._target = (document, node, key, cells)
        self._old, self._new = old, getattr(node, key).flat[cells]
        self._is_done = True

    def redo(self) -> None:
        if not self._is_done:
            write_cells(*self._target, self._new)

    def undo(self) -> None:
        self._is_done = False
        write_cells(*self._target, self._old)


class Place(NamedTuple):
    node: Node
    parent: Node | None
    """None takes the node out of the scene."""
    before: Node | None = None
    """The sibling that it is to precede; None for last."""


class PlaceNodes(QUndoCommand):
    """Adds, moves or removes branches, and selects those that it leaves in the scene."""

    def __init__(self, document: Document, places: Sequence[Place], text: str) -> None:
        super().__init__(text)
        self._document = document
        self._places = places
        self._former: list[Place] = []
        self._selection = document.selection

    def redo(self) -> None:
        self._former = [self._put(place) for place in self._places]
        self._finish([place.node for place in self._places if place.parent] or [self._document.root])

    def undo(self) -> None:
        for place in reversed(self._former):
            self._put(place)
        self._finish(self._selection)

    @staticmethod
    def _put(place: Place) -> Place:
        """Returns where the node was."""
        node, parent, before = place
        former = Place(node, None)
        if node.parent:
            siblings = node.parent.children
            index = siblings.index(node)
            del siblings[index]
            former = Place(node, node.parent, siblings[index] if index < len(siblings) else None)
            node.parent = None
        if parent:
            parent.add(node, parent.children.index(before) if before else None)
        return former

    def _finish(self, selection: list[Node]) -> None:
        # Both change before either is announced, so that nobody sees a selected node outside the scene.
        self._document.selection = selection
        self._document.restructured.emit()
        self._document.selection_changed.emit()
