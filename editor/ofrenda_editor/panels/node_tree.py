"""Rows that follow a scene's nodes and its selection, and the filter over them."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from ofrenda.scene.node import Node
from ofrenda_editor.document.document import Document
from ofrenda_editor.panels.badges import Index
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.search import folded

_MOST_TAKEN_SINGLY = 30
"""Each row that is taken out alone shifts all the rest."""


class NodeItem(QTreeWidgetItem):
    """The row of one node."""

    def __init__(self, node: Node) -> None:
        super().__init__([node.name])
        self.node = node
        self.below: list[Node] = []
        """The nodes that it has rows for."""
        self.is_open = not node.inheritance
        """The view forgets this of a row that is taken out."""
        self.setIcon(0, theme.icon(node.icon, theme.INHERITED if node.inheritance else theme.NODE))
        if node.is_inner:
            self.setForeground(0, QColor(theme.MUTED))
        else:
            self.setFlags(self.flags() | Qt.ItemFlag.ItemIsEditable)


class NodeTree(QTreeWidget):
    """A tree that mirrors a scene's nodes and selection, and can be filtered."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.items_by_node: dict[Node, NodeItem] = {document.root: NodeItem(document.root)}
        self._filter: list[str] = []
        self._is_following = False
        self.setHeaderHidden(True)
        self.ensurePolished()  # or the uniform height is measured before the theme applies
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        for signal in (self.itemExpanded, self.itemCollapsed):
            signal.connect(lambda item: setattr(item, "is_open", item.isExpanded()))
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
        known = self.items_by_node
        nodes = self._document.nodes.values()
        self.items_by_node = items = {node: known.get(node) or NodeItem(node) for node in (self._document.root, *nodes)}
        self._arrange([known[node] for node in known.keys() - items.keys()])

    def set_filter(self, text: str) -> None:
        self._filter = folded(text).split()
        self._arrange([])
        self._show_selection()

    def _arrange(self, gone: list[NodeItem]) -> None:
        """Only the rows that differ are touched. Those filtered away are taken out, as hiding thousands is slow."""
        items = self.items_by_node
        kept = self._matching() if self._filter else items
        branches = [item for node, item in items.items() if item.below or node.children]
        wanted = {item: list(filter(kept.__contains__, item.node.children)) for item in branches}
        wanted |= {item: [] for item in gone}
        with self._following():
            self.clearSelection()
            gaps = [(item, new, *_take_stale_rows(item, new)) for item, new in wanted.items() if item.below != new]
            for item, new, start, kept_after in gaps:
                item.below = new
                item.insertChildren(start, [items[node] for node in new[start : len(new) - kept_after]])
            for item in branches:
                if item.below and (item.is_open or self._filter):
                    item.setExpanded(True)

    def _matching(self) -> set[Node]:
        """With all above them."""
        found = list(self.items_by_node)
        for word in self._filter:
            kinds = {
                kind
                for kind in {type(node) for node in found}
                if word in folded(f"{kind.type_title()} {kind.__name__}")
            }
            found = [node for node in found if type(node) in kinds or word in folded(node.name)]
        parents = set(filter(None, {node.parent for node in found}))
        return {*found, *parents, *(above for parent in parents for above in parent.ancestors())}

    def _show_names(self, changed: list[tuple[Node, str]]) -> None:
        for node, key in changed:
            if key == "name":
                self.items_by_node[node].setText(0, node.name)
        if any(key != "position" for _, key in changed):
            self.viewport().update()

    def _show_selection(self) -> None:
        if self._is_following:
            return
        chosen = set(self._document.selection)
        selection = QItemSelection()
        current = self.rootIndex()
        for parent in {node.parent for node in chosen}:
            siblings = self.items_by_node[parent].below if parent else [self._document.root]
            above = self.indexFromItem(self.items_by_node[parent]) if parent else self.rootIndex()
            for first, last in _runs([row for row, node in enumerate(siblings) if node in chosen]):
                selection.select(self.model().index(first, 0, above), self.model().index(last, 0, above))
        if (first_item := self.items_by_node[self._document.selection[0]]).treeWidget():
            current = self.indexFromItem(first_item)
        flags = QItemSelectionModel.SelectionFlag
        with self._following():
            self.selectionModel().setCurrentIndex(current, flags.NoUpdate)
            self.selectionModel().select(selection, flags.ClearAndSelect)
        self.scrollTo(current)


def _take_stale_rows(item: NodeItem, new: list[Node]) -> tuple[int, int]:
    """Returns how many rows stay at the start, and at the end."""
    old = item.below
    shortest = min(len(item.below), len(new))
    start = next((n for n in range(shortest) if old[n] is not new[n]), shortest)
    end = next((n for n in range(shortest - start) if old[-1 - n] is not new[-1 - n]), shortest - start)
    if len(old) - start - end > _MOST_TAKEN_SINGLY:
        item.takeChildren()
        return 0, 0
    for row in reversed(range(start, len(old) - end)):
        item.takeChild(row)
    return start, end


def _runs(rows: list[int]) -> Iterator[tuple[int, int]]:
    """The first and the last of each stretch of consecutive numbers."""
    present = set(rows)
    return zip((n for n in rows if n - 1 not in present), (n for n in rows if n + 1 not in present), strict=True)
