"""Edits to several layers at once, worked out on copies, so that one that is refused halfway changes nothing."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from PySide6.QtGui import QUndoCommand

from ofrenda.scene.grids import Grid, window
from ofrenda.scene.node import Change, Node
from ofrenda_editor.document import edits
from ofrenda_editor.document.commands import Placement, PlaceNodes, values_equal
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import PaintStroke, Surface, check_paintable


class Draft:
    """What a scene is to become: working copies of its grids, new values, and new layers."""

    def __init__(self, document: Document, base: "Draft | None" = None) -> None:
        """It starts as `base`. That in turn keeps whatever this draft touches, as it was before."""
        self._document = document
        self._base = base
        self._grids: dict[tuple[Node, str], tuple[Surface, Grid]] = {}
        self._values: dict[tuple[Node, str], Any] = {}
        self._added: list[Placement] = []
        if base:
            self._grids = {key: (surface, grid.copy()) for key, (surface, grid) in base._grids.items()}
            self._values = dict(base._values)

    def grid(self, surface: Surface) -> Grid:
        """The working copy, as large as the level, to be changed in place."""
        key = (surface.node, surface.key)
        if key not in self._grids:
            grid = self._base.grid(surface).copy() if self._base else self._stored(surface)
            self._grids[key] = (Surface(surface.node, surface.key, surface.blank), grid)
        return self._grids[key][1]

    def value(self, node: Node, key: str) -> Any:
        if (node, key) not in self._values:
            self._values[node, key] = self._base.value(node, key) if self._base else getattr(node, key)
        return self._values[node, key]

    def put(self, node: Node, key: str, value: Any) -> None:
        self.value(node, key)  # so that the base keeps the old one
        self._values[node, key] = value

    def add(self, node: Node, before: Node | None = None) -> None:
        """A new layer: ahead of `before`, or else last. Raises `Refused` if the scene cannot take it."""
        document = self._document
        parent = before.parent if before and before.parent else edits.actual_parent(document, document.root)
        edits.check_can_add(document, [node], parent)
        node.name = edits.unique_namer([*parent.children, *(place.node for place in self._added)])(node.name)
        self._added.append(Placement(node, parent, before))

    def changed_cells(self) -> Iterator[tuple[Surface, Grid, Grid]]:
        """For each grid that differs from the scene's: the flat indices that differ, and their new values."""
        for surface, grid in self._grids.values():
            cells = np.flatnonzero(grid != self._stored(surface))
            if len(cells):
                yield surface, cells, grid.flat[cells]

    def commit(self, text: str, also: QUndoCommand | None = None) -> None:
        """Make it so, as one undo step that includes `also`; or as none, if nothing differs. May raise `Refused`."""
        document, painted = self._document, list(self.changed_cells())
        changes = [Change(*key, value) for key, value in self._values.items() if not values_equal(value, getattr(*key))]
        if not (painted or changes):
            return
        for surface, _, _ in painted:
            check_paintable(document, surface.node)
        with edits.undo_macro(document, text):
            if self._added:
                selection = document.selection
                document.history.push(PlaceNodes(document, self._added, text))
                document.select(selection)
            edits.change(document, changes, text)
            for surface, cells, values in painted:
                stroke = PaintStroke(document, surface)
                stroke.paint(cells, values)
                stroke.commit(text)
            if also:
                document.history.push(also)

    def _stored(self, surface: Surface) -> Grid:
        return window(getattr(surface.node, surface.key), 0, 0, *self._document.root.extent, surface.blank)


class DraftPreview:
    """Shows one draft after another on the scene's own grids during a drag, and then puts them back."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._strokes: dict[Node, PaintStroke] = {}

    def show(self, draft: Draft) -> None:
        for surface, cells, values in draft.changed_cells():
            if surface.node.root is self._document.root:
                if surface.node not in self._strokes:
                    self._strokes[surface.node] = PaintStroke(self._document, surface)
                self._strokes[surface.node].paint(cells, values)

    def revert(self) -> None:
        for stroke in self._strokes.values():
            stroke.revert()
        self._strokes = {}
