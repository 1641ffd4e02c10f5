"""The Scene dock: the tree of nodes."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, Qt
from PySide6.QtGui import QColor, QDragMoveEvent, QDropEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QToolTip, QTreeWidget, QTreeWidgetItem, QWidget

from ofrenda.i18n import tr
from ofrenda.problems import Problem
from ofrenda.scene.node import Change, Node, Placed
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda_editor.docks.badges import Badge, Badges, Index
from ofrenda_editor.docks.node_commands import NodeCommands
from ofrenda_editor.document import edits
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.dragging import PATHS_MIME, dragged_paths
from ofrenda_editor.widgets.plain import panel, toolbar, tooltip
from ofrenda_editor.widgets.search import filter_box, folded


def scene_panel(commands: NodeCommands, page: ScenePage) -> QWidget:
    tree = SceneTree(commands, page)
    box = filter_box(tr("Filter nodes"), tree.set_filter)
    box.setToolTip(tr("By name or by type"))
    return panel(toolbar(commands.actions["node.add"], commands.actions["prefab.place"], box), tree)


class _Item(QTreeWidgetItem):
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


class SceneTree(QTreeWidget):
    def __init__(self, commands: NodeCommands, page: ScenePage) -> None:
        super().__init__()
        self._commands, self._page = commands, page
        self._document = document = page.document
        self.items_by_node: dict[Node, _Item] = {document.root: _Item(document.root)}
        self._problems: dict[str | None, list[Problem]] = {}
        self._filter: list[str] = []
        self._is_following = self._was_filtered = False
        self.badges = Badges(self._badges, self)
        self.setItemDelegate(self.badges)
        self.setHeaderHidden(True)
        self.ensurePolished()  # or the uniform height is measured before the theme applies
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setExpandsOnDoubleClick(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: commands.show_menu(self.viewport().mapToGlobal(at)))
        self.itemSelectionChanged.connect(self._select_in_document)
        self.itemChanged.connect(self._renamed)
        self.itemDoubleClicked.connect(self.editItem)
        commands.rename_requested.connect(self._begin_renaming)
        document.restructured.connect(self._follow_structure)
        document.values_changed.connect(self._show_names)
        document.selection_changed.connect(self._show_selection)
        document.problems_changed.connect(self._show_problems)
        self.addTopLevelItem(self.items_by_node[document.root])
        self._follow_structure()
        self._show_selection()
        self._show_problems()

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
        self.items_by_node = items = {node: known.get(node) or _Item(node) for node in (self._document.root, *nodes)}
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

    def _take_stale_rows(self, item: _Item) -> tuple[int, int]:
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

    def _show_problems(self) -> None:
        self._problems = defaultdict(list)
        for problem in self._document.problems:
            self._problems[problem.node].append(problem)
            if problem.node and "/" in problem.node:  # its instance is usually folded
                self._problems[problem.node.partition("/")[0]].append(problem)
        self.viewport().update()

    def _node(self, index: Index) -> Node | None:
        item = self.itemFromIndex(index)
        return item.node if isinstance(item, _Item) else None

    def _badges(self, index: Index) -> list[Badge]:
        return self.badges_of(node) if (node := self._node(index)) else []

    def badges_of(self, node: Node) -> list[Badge]:
        badges = []
        if problems := self._problems.get(node.id if node.parent else None):
            icon = theme.severity_icon(any(problem.is_error for problem in problems))
            badges.append(Badge("problems", icon, "\n".join(problem.message for problem in problems[:8])))
        if node.links:
            badges.append(Badge("signals", theme.icon("access-point", theme.GOOD), tr("Its signals are connected")))
        if node.is_instance and node.inheritance:
            tip = tr("Instance of {file}", file=node.inheritance.reference)
            badges.append(Badge("prefab", theme.icon("movie-open-outline", theme.INHERITED), tip))
        elif node.inheritance and node.inheritance.overrides:
            tip = tr("Differs from its prefab in: {keys}", keys=", ".join(sorted(node.inheritance.overrides)))
            badges.append(Badge("overrides", theme.icon("pencil", theme.ACCENT), tip))
        if node.locked:
            badges.append(Badge("locked", theme.icon("lock", theme.MUTED), tr("Locked. Click to unlock it.")))
        if node.parent:
            eye = (
                theme.icon("eye-off-outline", theme.WARNING)
                if node.hidden
                else theme.icon("eye-outline", theme.DISABLED)
            )
            badges.append(Badge("hidden", eye, tr("Hide or show it in the editor. Play is not affected.")))
        return badges

    def _badge_at(self, point: QPoint) -> tuple[Node | None, Badge | None]:
        index = self.indexAt(point)
        return self._node(index), self.badges.badge_at(index, self.visualRect(index), point)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            node, badge = self._badge_at(event.pos())
            words = badge.tip if badge else f"{node.name}\n{node.type_name}: {tr(node.summary)}" if node else ""
            QToolTip.showText(event.globalPos(), tooltip(words), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        node, badge = self._badge_at(event.position().toPoint())
        if not (node and badge and event.button() == Qt.MouseButton.LeftButton):
            super().mousePressEvent(event)
        elif badge.name in ("hidden", "locked"):
            text = tr("Set {property}", property=tr(node.properties[badge.name].label))
            edits.change(self._document, [Change(node, badge.name, not getattr(node, badge.name))], text)
        else:
            self._document.select([node])
            self._commands.follow_badge(badge.name)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._badge_at(event.position().toPoint())[1]:
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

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

    def _select_in_document(self) -> None:
        chosen = [] if self._is_following else [i.node for i in self.selectedItems() if isinstance(i, _Item)]
        if chosen:
            with self._following():
                self._document.select(chosen)
            if isinstance(chosen[0], Placed):
                self._page.view.reveal(*chosen[0].origin)

    def _begin_renaming(self, node: Node) -> None:
        if node in self.items_by_node:
            self.editItem(self.items_by_node[node])

    def _renamed(self, item: _Item) -> None:
        if not self._is_following and item.text(0) != item.node.name:
            edits.rename(self._document, item.node, item.text(0))
            item.setText(0, item.node.name)

    def mimeTypes(self) -> list[str]:
        return [*super().mimeTypes(), PATHS_MIME]

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        event.setAccepted(event.source() is self or bool(_scenes_in(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        # The document moves the nodes and the tree follows; Qt must not move the rows as well.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        parent, place = (
            self._node(self.indexAt(event.position().toPoint())) or self._document.root,
            self.dropIndicatorPosition(),
        )
        self.setState(QAbstractItemView.State.NoState)
        index = None
        if (above := parent.parent) and place != QAbstractItemView.DropIndicatorPosition.OnItem:
            below = place == QAbstractItemView.DropIndicatorPosition.BelowItem
            parent, index = above, above.children.index(parent) + below
        for path in (scenes := _scenes_in(event)):
            self._commands.attempt(partial(self._page.stage.add_instance, path, parent, self._page.view.middle))
        if not scenes:
            self._commands.attempt(partial(edits.reparent, self._document, self._document.selection, parent, index))


def _scenes_in(event: QDropEvent) -> list[str]:
    return [path for path in dragged_paths(event.mimeData()) if path.lower().endswith(SCENE_SUFFIX)]


def _runs(rows: list[int]) -> Iterator[tuple[int, int]]:
    """The first and the last of each stretch of consecutive numbers."""
    present = set(rows)
    return zip((n for n in rows if n - 1 not in present), (n for n in rows if n + 1 not in present), strict=True)
