"""The values, groups and rules of a rule set, as a tree in which they are chosen, switched and reordered."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.patterns import CellTest
from ofrenda.kinds.world.autotile.rules import TileRule
from ofrenda_editor.kinds.world.autotile.edits import Place
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile
from ofrenda_editor.kinds.world.autotile.pictures import icon_of, paint_pattern, paint_stamp
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_SIDE = 28
_KEY, _ROW = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_RULE_ICON = QSize(2 * _SIDE + 4, _SIDE)


def _place_at(index: QModelIndex | QPersistentModelIndex) -> Place:
    return Place(index.data(_KEY) or "", index.data(_ROW) or 0)


class _RuleDelegate(QStyledItemDelegate):
    """Gives a rule its pattern and its first tile for an icon, once its row comes into sight."""

    def __init__(self, tree: "RuleTree") -> None:
        super().__init__(tree)
        self._tree = tree

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        if (place := _place_at(index)).key == "rules":
            option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
            option.icon, option.decorationSize = self._tree.rule_icon(place), _RULE_ICON


class RuleTree(QTreeWidget):
    """The rule set at the top with its values, and then each group with its rules."""

    chosen = Signal(object)
    """A `Place`."""
    switched = Signal(object, bool)
    """A `Place`, and whether it is now enabled."""
    moved = Signal(object, object, bool)
    """A `Place`, the one that it was dropped on, and whether it goes after that."""

    def __init__(self) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.items_by_place: dict[Place, QTreeWidgetItem] = {}
        self._file: RuleSetFile | None = None
        self._problems: dict[Place, list[str]] = {}
        self._rules: tuple[TileRule, ...] = ()
        """As they are listed: an edit changes the file's before the tree is rebuilt."""
        self._icons: dict[Place, QIcon] = {}
        self._groups: dict[str, QTreeWidgetItem] = {}
        self.setItemDelegate(_RuleDelegate(self))
        self.currentItemChanged.connect(self._choose)
        self.itemChanged.connect(self._switch)

    def show_file(self, file: RuleSetFile, problems: dict[Place, list[str]], current: Place) -> None:
        scrolled, rule_set = self.verticalScrollBar().value(), file.rule_set
        open_groups = {id for id, item in self._groups.items() if item.isExpanded()}
        is_top_open = not self.items_by_place or self.items_by_place[Place()].isExpanded()
        modes = QAbstractItemView.DragDropMode
        self.setDragDropMode(modes.NoDragDrop if file.is_builtin else modes.InternalMove)
        with QSignalBlocker(self):
            self.clear()
            self._file, self._rules, self._problems = file, rule_set.rules, problems
            self._icons, self.items_by_place = {}, {}
            top = self._add(self, Place(), tr("Tilesets and values"), theme.icon("palette-outline", theme.NODE))
            for row, value in enumerate(rule_set.palette):
                self._add(top, Place("palette", row), value.title, icon_of(rule_set, CellTest.of(value.number)))
            top.setExpanded(is_top_open)
            self._groups = {}
            for row, group in enumerate(rule_set.groups):
                icon = theme.icon("folder-outline", theme.NODE)
                self._groups[group.id] = item = self._add(self, Place("groups", row), group.title, icon, group.enabled)
                item.setExpanded(group.id in open_groups)
            for row, rule in enumerate(rule_set.rules):
                parent = self._groups.get(rule.group)
                words = _summary(rule, parent.childCount() + 1 if parent else row + 1)
                self._add(parent or self, Place("rules", row), words, QIcon(), rule.enabled)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
            self.setCurrentItem(self.items_by_place[current])

    def _add(
        self,
        parent: QTreeWidget | QTreeWidgetItem,
        place: Place,
        text: str,
        icon: QIcon,
        is_enabled: bool | None = None,
    ) -> QTreeWidgetItem:
        assert self._file
        self.items_by_place[place] = item = QTreeWidgetItem(parent, [text])
        item.setData(0, _KEY, place.key)
        item.setData(0, _ROW, place.row)
        item.setIcon(0, theme.severity_icon(False) if place in self._problems else icon)
        item.setToolTip(0, tooltip("\n".join(self._problems.get(place, [text]))))
        if is_enabled is not None:
            item.setCheckState(0, Qt.CheckState.Checked if is_enabled else Qt.CheckState.Unchecked)
        if self._file.is_builtin:
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
        return item

    def rule_icon(self, place: Place) -> QIcon:
        assert self._file
        if place not in self._icons:
            rule, ratio = self._rules[place.row], self.devicePixelRatioF()
            pixmap, right = QPixmap(_RULE_ICON * ratio), QRectF(_SIDE + 4, 0, _SIDE, _SIDE)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                paint_pattern(painter, self._file.rule_set, rule.pattern, QRectF(0, 0, _SIDE, _SIDE))
                if place in self._problems:
                    theme.severity_icon(False).paint(painter, right.adjusted(4, 4, -4, -4).toRect())
                elif rule.tiles:
                    paint_stamp(painter, self._file.art, rule.tiles[0], right)
            self._icons[place] = icon = QIcon(pixmap)
            icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or its colours would be tinted
        return self._icons[place]

    def _choose(self) -> None:
        self.chosen.emit(_place_at(self.currentIndex()))

    def _switch(self, item: QTreeWidgetItem) -> None:
        place, is_on = _place_at(self.indexFromItem(item)), item.checkState(0) == Qt.CheckState.Checked
        QTimer.singleShot(0, self, lambda: self.switched.emit(place, is_on))  # the edit deletes the item

    def dropEvent(self, event: QDropEvent) -> None:
        """The tree moves nothing itself: it is rebuilt from the file."""
        under = self.indexAt(event.position().toPoint())
        source, target = _place_at(self.currentIndex()), _place_at(under)
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QAbstractItemView.State.NoState)
        self.stopAutoScroll()
        if source.key and target.key:
            is_after = source.key == target.key and event.position().y() > self.visualRect(under).center().y()
            QTimer.singleShot(0, self, lambda: self.moved.emit(source, target, is_after))


def _summary(rule: TileRule, number: int) -> str:
    flips = ("↔" if rule.flip_x else "") + ("↕" if rule.flip_y else "")
    notes = [str(number), flips]
    if rule.chance < 100:
        notes.append(f"{rule.chance} %")
    if len(rule.tiles) > 1:
        notes.append(f"×{len(rule.tiles)}")
    return "  ".join(filter(None, notes))
