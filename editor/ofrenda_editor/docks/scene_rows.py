"""Rows that follow a scene's nodes and its selection, and the filter over them."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from ofrenda.scene.node import Node
from ofrenda_editor.docks.badges import Index
from ofrenda_editor.document.document import Document
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.search import folded


class NodeItem(QTreeWidgetItem):
    def __init__(self, node: Node) -> None:
        super().__init__([node.name])
        self.node = node
        self.below: list[Node] = []
        """The nodes that it has rows for."""
        self.is_filtered = False
        self.setIcon(0, theme.icon(node.icon, theme.INHERITED if node.inheritance else theme.NODE))
        if node.is_inner:
            self.setForeground(0, QColor(theme.MUTED))
        else:
            self.setFlags(self.flags() | Qt.ItemFlag.ItemIsEditable)


class SceneRows(QTreeWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.items_by_node: dict[Node, NodeItem] = {document.root: NodeItem(document.root)}
        self._filter: list[str] = []
        self._is_following = self._was_filtered = False
        self.setHeaderHidden(True)
        self.ensurePolished()  # or the uniform height is measured before the theme applies
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        document.restructured.connect(self._follow_structure)
        document.values_changed.connect(self._show_names)
        document.selection_changed.connect(self._show_selection)
        self.addTopLevelItem(self.items_by_node[document.root])
        self._follow_structure()
        self._show_selection()

    def node_at(self, index: Index) -> Node | None:
        item = self.itemFromIndex(index)
        return item.node if isinstance(item, NodeItem) else None

    @contextmanager
    def _following(self) -> Iterator[None]:
        """The widget is being made to agree with the document."""
        self._is_following = True
        try:
            yield
        finally:
            self._is_following = False

    def _follow_structure(self) -> None:
        """Only the rows that differ are touched."""
        known, nodes = self.items_by_node, self._document.nodes.values()
        self.items_by_node = items = {node: known.get(node) or NodeItem(node) for node in (self._document.root, *nodes)}
        was_open = {item.node for item in known.values() if item.below and item.isExpanded()}
        stale = [item for node, item in items.items() if item.below != node.children]
        stale += [known[node] for node in known.keys() - items.keys() if known[node].below]
        opening = {item.node for item in stale if not item.below and not item.node.inheritance}
        with self._following():
            self.clearSelection()
            gaps = [(item, *self._take_stale_rows(item)) for item in stale]
            for item, start, kept_after in gaps:
                item.below = list(item.node.children) if item.node in items else []
                item.insertChildren(start, [items[node] for node in item.below[start : len(item.below) - kept_after]])
            for node in (was_open | opening) & items.keys():
                items[node].setExpanded(True)
        self._apply_filter()

    def _take_stale_rows(self, item: NodeItem) -> tuple[int, int]:
        """Returns how many rows stay at the start, and at the end."""
        old, new = item.below, item.node.children if item.node in self.items_by_node else []
        shortest = min(len(old), len(new))
        start = next((n for n in range(shortest) if old[n] is not new[n]), shortest)
        end = next((n for n in range(shortest - start) if old[-1 - n] is not new[-1 - n]), shortest - start)
        if len(old) - start - end > 200:  # one at a time, each would shift all the rest
            start = end = 0
            item.takeChildren()
        else:
            for row in reversed(range(start, len(old) - end)):
                item.takeChild(row)
        for node in (below for moved in new[start : len(new) - end] for below in moved.walk()):
            self.items_by_node[node].is_filtered = False  # the view forgets it of a row that is taken out
        return start, end

    def set_filter(self, text: str) -> None:
        self._filter = folded(text).split()
        self._apply_filter()

    def _apply_filter(self) -> None:
        """What matches stays, with all above it."""
        found = list(self.items_by_node) if self._filter else []
        for word in self._filter:
            found = [node for node in found if word in folded(node.name) or word in folded(type(node).__name__)]
        kept, above = set(found), {node.parent for node in found}
        while above := {node for node in above if node and node not in kept}:
            kept |= set(filter(None, above))
            above = {node.parent for node in above if node}
        for node, item in self.items_by_node.items() if self._filter or self._was_filtered else ():
            if item.is_filtered != (is_filtered := bool(self._filter) and node not in kept):
                item.is_filtered = is_filtered
                item.setHidden(is_filtered)
        self._was_filtered = bool(self._filter)
        for node in kept:
            if node.children and not kept.isdisjoint(node.children):
                self.items_by_node[node].setExpanded(True)

    def _show_names(self, changed: list[tuple[Node, str]]) -> None:
        for node, key in changed:
            if key == "name":
                self.items_by_node[node].setText(0, node.name)
        if any(key != "position" for _, key in changed):
            self.viewport().update()

    def _show_selection(self) -> None:
        if self._is_following:
            return
        chosen, selection = set(self._document.selection), QItemSelection()
        for parent in {node.parent for node in chosen}:
            siblings = parent.children if parent else [self._document.root]
            above = self.indexFromItem(self.items_by_node[parent]) if parent else self.rootIndex()
            for first, last in _runs([row for row, node in enumerate(siblings) if node in chosen]):
                selection.select(self.model().index(first, 0, above), self.model().index(last, 0, above))
        current, flags = (
            self.indexFromItem(self.items_by_node[self._document.selection[0]]),
            QItemSelectionModel.SelectionFlag,
        )
        with self._following():
            self.selectionModel().setCurrentIndex(current, flags.NoUpdate)
            self.selectionModel().select(selection, flags.ClearAndSelect)
        self.scrollTo(current)


def _runs(rows: list[int]) -> Iterator[tuple[int, int]]:
    """The first and the last of each stretch of consecutive numbers."""
    present = set(rows)
    return zip((n for n in rows if n - 1 not in present), (n for n in rows if n + 1 not in present), strict=True)
