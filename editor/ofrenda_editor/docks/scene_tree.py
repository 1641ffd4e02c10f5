"""The Scene dock: the tree of nodes."""

from collections import defaultdict

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt
from PySide6.QtGui import QDropEvent, QIcon
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from ofrenda.i18n import tr
from ofrenda.problems import Problem
from ofrenda.scene.node import Node, Placed
from ofrenda_editor.docks.node_commands import NodeCommands
from ofrenda_editor.document import edits
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import panel, toolbar, tooltip

_NAME, _WARNING = range(2)


def scene_panel(commands: NodeCommands, page: ScenePage) -> QWidget:
    names = ("node.add", "node.duplicate", "node.up", "node.down", "node.delete")
    return panel(toolbar(*(commands.actions[name] for name in names)), SceneTree(commands, page))


class _Item(QTreeWidgetItem):
    def __init__(self, node: Node) -> None:
        super().__init__([node.name])
        self.node = node
        self.setIcon(_NAME, theme.icon(node.icon, theme.NODE))
        self.setToolTip(_NAME, tooltip(f"{node.type_name}\n{tr(node.summary)}"))
        self.setFlags(self.flags() | Qt.ItemFlag.ItemIsEditable)


class SceneTree(QTreeWidget):
    def __init__(self, commands: NodeCommands, page: ScenePage) -> None:
        super().__init__()
        self._commands = commands
        self._page = page
        self._document = document = page.document
        self.items_by_node: dict[Node, _Item] = {}
        self._following = False  # the widget is being made to agree with the document
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.ensurePolished()  # or the uniform height is measured before the theme applies
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(24)
        self.header().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(_WARNING, 26)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setExpandsOnDoubleClick(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self.itemSelectionChanged.connect(self._select_in_document)
        self.itemChanged.connect(self._renamed)
        self.itemDoubleClicked.connect(self._edit)
        commands.rename_requested.connect(self._begin_renaming)
        document.restructured.connect(self._rebuild)
        document.values_changed.connect(self._show_names)
        document.selection_changed.connect(self._show_selection)
        document.problems_changed.connect(self._show_problems)
        self._rebuild()

    def _rebuild(self) -> None:
        folded = {node for node, item in self.items_by_node.items() if item.childCount() and not item.isExpanded()}
        scrolled = self.verticalScrollBar().value()
        self._following = True
        self.clear()
        self.items_by_node = items = {node: _Item(node) for node in self._document.root.walk()}
        for node, item in items.items():
            item.addChildren([items[child] for child in node.children])
        self.addTopLevelItem(items[self._document.root])
        self.expandAll()
        for node in folded & items.keys():
            items[node].setExpanded(False)
        self.verticalScrollBar().setValue(scrolled)
        self._following = False
        self._show_selection()
        self._show_problems()

    def _show_names(self, changed: list[tuple[Node, str]]) -> None:
        for node, key in changed:
            if key == "name":
                self.items_by_node[node].setText(_NAME, node.name)

    def _show_problems(self) -> None:
        found: dict[str | None, list[Problem]] = defaultdict(list)
        for problem in self._document.problems:
            found[problem.node].append(problem)
        self._following = True
        for node, item in self.items_by_node.items():
            problems = found.get(node.id if node.parent else None, [])
            if problems or item.toolTip(_WARNING):
                item.setIcon(_WARNING, theme.severity_icon(any(p.is_error for p in problems)) if problems else QIcon())
                item.setToolTip(_WARNING, tooltip("\n".join(problem.message for problem in problems)))
        self._following = False

    def _chosen(self) -> list[Node]:
        return [item.node for item in self.selectedItems() if isinstance(item, _Item)]

    def _show_selection(self) -> None:
        if self._chosen() == self._document.selection:
            return
        indexes = [self.indexFromItem(self.items_by_node[node]) for node in self._document.selection]
        selection = QItemSelection()
        for index in indexes:
            selection.select(index, index)
        flags = QItemSelectionModel.SelectionFlag
        self._following = True
        self.selectionModel().setCurrentIndex(indexes[0], flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
        self._following = False
        self.scrollTo(indexes[0])

    def _select_in_document(self) -> None:
        if not self._following and (chosen := self._chosen()):
            self._document.select(chosen)
            if isinstance(chosen[0], Placed):
                self._page.view.reveal(*chosen[0].origin)

    def _edit(self, item: QTreeWidgetItem) -> None:
        self.editItem(item, _NAME)

    def _begin_renaming(self, node: Node) -> None:
        if node in self.items_by_node:
            self._edit(self.items_by_node[node])

    def _renamed(self, item: _Item) -> None:
        if not self._following and item.text(_NAME) != item.node.name:
            edits.rename(self._document, item.node, item.text(_NAME))
            item.setText(_NAME, item.node.name)

    def _show_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(list(self._commands.actions.values()))
        menu.popup(self.viewport().mapToGlobal(at))

    def dropEvent(self, event: QDropEvent) -> None:
        # The document moves the nodes and the tree follows; Qt must not move the rows as well.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        item, place = self.itemAt(event.position().toPoint()), self.dropIndicatorPosition()
        self.setState(QAbstractItemView.State.NoState)
        parent, index = item.node if isinstance(item, _Item) else self._document.root, None
        if (above := parent.parent) and place != QAbstractItemView.DropIndicatorPosition.OnItem:
            below = place == QAbstractItemView.DropIndicatorPosition.BelowItem
            parent, index = above, above.children.index(parent) + below
        self._commands.attempt(lambda: edits.reparent(self._document, self._document.selection, parent, index))
