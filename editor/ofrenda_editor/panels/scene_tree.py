"""The Scene dock: what the pointer and the keys do to the tree of nodes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QDragMoveEvent, QDropEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QToolTip, QWidget

from ofrenda.i18n import tr
from ofrenda.scene.node import Change, Node, Placed
from ofrenda_editor.document import edits
from ofrenda_editor.panels.badges import Badge, Badges
from ofrenda_editor.panels.node_commands import NodeCommands
from ofrenda_editor.panels.node_tree import NodeItem, NodeTree
from ofrenda_editor.viewport.file_drops import drop_on_node
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets.dragging import PATHS_MIME, dragged_paths
from ofrenda_editor.widgets.plain import panel, toolbar, tooltip
from ofrenda_editor.widgets.search import filter_box


def scene_panel(commands: NodeCommands, page: ScenePage) -> QWidget:
    tree = SceneTree(commands, page)
    box = filter_box(tr("Filter nodes"), tree.set_filter)
    box.setToolTip(tr("By name or by type"))
    return panel(toolbar(commands.actions["node.add"], commands.actions["prefab.place"], box), tree)


class SceneTree(NodeTree):
    """The Scene dock's tree, in which nodes are selected, renamed and dragged."""

    def __init__(self, commands: NodeCommands, page: ScenePage) -> None:
        super().__init__(page.document)
        self._commands = commands
        self._page = page
        self.badges = Badges(page.document, self.node_at, self)
        self.setItemDelegate(self.badges)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setExpandsOnDoubleClick(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: commands.show_menu(self.viewport().mapToGlobal(at)))
        self.itemSelectionChanged.connect(self._select_in_document)
        self.itemChanged.connect(self._renamed)
        self.itemDoubleClicked.connect(lambda item: self._begin_renaming(item.node))
        commands.rename_requested.connect(self._begin_renaming)

    def _badge_at(self, point: QPoint) -> tuple[Node | None, Badge | None]:
        index = self.indexAt(point)
        return self.node_at(index), self.badges.badge_at(index, self.visualRect(index), point)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            node, badge = self._badge_at(event.pos())
            words = badge.tip if badge else f"{node.name}\n{node.type_title()}: {tr(node.summary)}" if node else ""
            QToolTip.showText(event.globalPos(), tooltip(words), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        node, badge = self._badge_at(event.position().toPoint())
        if not (node and badge and event.button() == Qt.MouseButton.LeftButton):
            super().mousePressEvent(event)
        elif badge.name in ("hidden", "locked"):
            text = edits.text_for_setting(node.properties[badge.name])
            edits.change(self._document, [Change(node, badge.name, not getattr(node, badge.name))], text)
        else:
            self._document.select([node])
            self._commands.follow_badge(badge.name)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._badge_at(event.position().toPoint())[1]:
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def _select_in_document(self) -> None:
        chosen = [] if self._is_following else [i.node for i in self.selectedItems() if isinstance(i, NodeItem)]
        if chosen:
            with self._following():
                self._document.select(chosen)
            if isinstance(chosen[0], Placed):
                self._page.view.reveal(*chosen[0].origin)

    def _begin_renaming(self, node: Node) -> None:
        item = self.items_by_node.get(node)
        if item and item.treeWidget() and not node.is_inner and self.state() != self.State.EditingState:
            self.editItem(item)

    def _renamed(self, item: NodeItem) -> None:
        if not self._is_following and item.text(0) != item.node.name:
            edits.rename(self._document, item.node, item.text(0))
            item.setText(0, item.node.name)

    def mimeTypes(self) -> list[str]:
        return [*super().mimeTypes(), PATHS_MIME, "text/uri-list"]

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        event.setAccepted(event.source() is self or bool(dragged_paths(event.mimeData()) or self._drop_on_node(event)))

    def _drop_on_node(self, event: QDropEvent) -> Callable[[], None] | None:
        node = self.node_at(self.indexAt(event.position().toPoint()))
        return drop_on_node(self._page.level_editor, node, event.mimeData())

    def dropEvent(self, event: QDropEvent) -> None:
        # The document moves the nodes and the tree follows; Qt must not move the rows as well.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        parent = self.node_at(self.indexAt(event.position().toPoint())) or self._document.root
        place = self.dropIndicatorPosition()
        self.setState(QAbstractItemView.State.NoState)
        index = None
        if (above := parent.parent) and place != QAbstractItemView.DropIndicatorPosition.OnItem:
            parent, index = above, above.children.index(parent)
            if place == QAbstractItemView.DropIndicatorPosition.BelowItem:
                index += 1
        if give := self._drop_on_node(event):
            self._commands.attempt(give)
        elif paths := dragged_paths(event.mimeData()):
            self._commands.attempt(partial(self._page.level_editor.drop_files, paths, self._page.view.middle, parent))
        else:
            self._commands.attempt(partial(edits.reparent, self._document, self._document.selection, parent, index))
