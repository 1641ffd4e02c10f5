"""The strip above a level, which shows its limits and its goals, and edits them in place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QScrollArea, QWidget

from ofrenda.graphics.canvas import Image
from ofrenda.i18n import tr
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.node import Node
from ofrenda.scene.properties import Integer, Number
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.viewport.goal_chips import ICON_SIDE, Chip, CountField
from ofrenda_editor.viewport.goal_source import GoalEntry, GoalOption, GoalSource, Limit
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.plain import caption, labelled_button

_HEIGHT = 46
_MOST_OFFERS = 2


class GoalStrip(QScrollArea):
    """A row of chips for a level's limits and goals. Its height is fixed, so that the level never shifts under it."""

    refused = Signal(str)
    left = Signal()
    """It has no more use for the keyboard."""

    def __init__(self, document: Document, source: GoalSource) -> None:
        super().__init__(widgetResizable=True)
        self._document = document
        self._source = source
        self.limits: dict[Limit, Chip] = {}
        self.goals: dict[Node, Chip] = {}
        self.offers: dict[str, Chip] = {}
        """By title."""
        self._amounts = {option.title: amount for option, amount in source.offers()}
        """How much there last was of each thing that has no goal. One is offered when more of it is painted."""
        self._offered: list[str] = []
        self.add = make_action("goal.add", self, self._show_add_menu)
        self._adder = labelled_button(self.add)
        self._content = QWidget()
        self._content.setObjectName("strip")
        self._row = QHBoxLayout(self._content)
        self._row.setContentsMargins(6, 0, 6, 0)
        self._row.setSpacing(6)
        self._row.addWidget(self._adder)
        self._row.addStretch()
        self.setWidget(self._content)
        self.setFixedHeight(_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Not `painted`: the counts wait for a pause, and so cost a stroke nothing.
        for signal in (document.values_changed, document.restructured, document.project_changed, document.settled):
            signal.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    # Showing

    def _refresh(self) -> None:
        """Chips that are still wanted are kept, since one may be in the middle of a drag."""
        before, width = self._chips(), self._row.sizeHint().width()
        self._show_limits()
        self._show_goals()
        self._show_offers()
        after = self._chips()
        if after != before:
            for widget in before:
                self._row.removeWidget(widget)
                if widget not in after:
                    self._discard(widget)
            for index, widget in enumerate(after):
                self._row.insertWidget(index, widget, alignment=Qt.AlignmentFlag.AlignVCenter)
                widget.show()
        if after != before or self._row.sizeHint().width() != width:
            self._fit()

    def _discard(self, chip: QWidget) -> None:
        if (focused := chip.focusWidget()) and focused.hasFocus():
            self.left.emit()  # or Qt would hand the focus to the next text box, which keeps Undo for itself
        chip.hide()
        chip.deleteLater()

    def _count_field(self, node: Node, key: str) -> CountField:
        count = CountField(self._document, node, key)
        count.box.returnPressed.connect(self.left)
        return count

    def _chips(self) -> list[QWidget]:
        return [*self.limits.values(), *self.goals.values(), self._adder, *self.offers.values()]

    def _fit(self) -> None:
        """Where room is short, the older offers give way; then the titles of the goals; then that of Add Goal."""
        style = Qt.ToolButtonStyle
        for squeeze in range(4):
            for chip in list(self.offers.values())[1:]:
                chip.setVisible(squeeze < 1)
            for chip in self.goals.values():
                chip.set_compact(squeeze >= 2)
            self._adder.setToolButtonStyle(style.ToolButtonIconOnly if squeeze >= 3 else style.ToolButtonTextBesideIcon)
            if self._row.sizeHint().width() <= self.width():
                break

    def _icon(self, picture: Callable[[int], Image]) -> QIcon:
        return QIcon(to_qpixmap(picture(round(ICON_SIDE * self.devicePixelRatioF()))))

    def _show_limits(self) -> None:
        root = self._document.root
        shown = [limit for limit in self._applicable_limits() if not self._is_off(limit)]
        self.limits = {limit: self.limits.get(limit) or self._limit_chip(limit) for limit in shown}
        for limit, chip in self.limits.items():
            declared = root.properties[limit.key]
            chip.show_title(tr(declared.label), theme.icon(limit.icon, theme.ACCENT), tr(declared.help))
            assert chip.count
            chip.count.refresh()

    def _limit_chip(self, limit: Limit) -> Chip:
        chip, count = Chip(), self._count_field(self._document.root, limit.key)
        chip.add_count(count)
        chip.button.clicked.connect(count.start_typing)
        if limit.usual is not None:
            chip.add_remover(tr("Remove this limit"), partial(count.set_to, count.box.minimum()))
        return chip

    def _applicable_limits(self) -> list[Limit]:
        root = self._document.root
        return [limit for limit in self._source.limits if root.properties[limit.key].applies_to(root)]

    def _is_off(self, limit: Limit) -> bool:
        root = self._document.root
        declared = root.properties[limit.key]
        assert isinstance(declared, Integer | Number)
        return limit.usual is not None and getattr(root, limit.key) == declared.low

    def _show_goals(self) -> None:
        entries = self._source.goals()
        self.goals = {entry.node: self.goals.get(entry.node) or self._goal_chip(entry) for entry in entries}
        for entry in entries:
            chip = self.goals[entry.node]
            chip.show_title(entry.title, self._icon(entry.picture), tr("Click to change what this goal asks for."))
            if chip.count:
                chip.count.refresh(entry.total)

    def _goal_chip(self, entry: GoalEntry) -> Chip:
        chip = Chip()
        chip.button.clicked.connect(lambda: self._show_goal_menu(entry.node))
        if entry.key:
            chip.add_count(self._count_field(entry.node, entry.key))
        chip.add_remover(tr("Remove this goal"), partial(self._attempt, edits.delete, self._document, [entry.node]))
        return chip

    def _show_offers(self) -> None:
        """The newest come first."""
        offers = {option.title: (option, amount) for option, amount in self._source.offers()}
        grown = [title for title, (_, amount) in offers.items() if amount > self._amounts.get(title, 0)]
        self._amounts = {title: amount for title, (_, amount) in offers.items()}
        self._offered = [title for title in dict.fromkeys([*grown, *self._offered]) if title in offers]
        self.offers = {
            title: self.offers.get(title) or self._offer_chip(offers[title][0])
            for title in self._offered[:_MOST_OFFERS]
        }

    def _offer_chip(self, option: GoalOption) -> Chip:
        chip = Chip("offer")
        title = tr("Add goal: {things}", things=option.title)
        chip.show_title(title, self._icon(option.picture), tr("No goal asks for what you have painted."))
        chip.button.clicked.connect(lambda: self._attempt(self._add_goal, option))
        chip.add_remover(tr("Dismiss"), partial(self._dismiss, option.title))
        return chip

    def _dismiss(self, title: str) -> None:
        self._offered.remove(title)
        self._refresh()

    # Menus

    def _show_add_menu(self) -> None:
        menu, root = self._option_menu(self._add_goal), self._document.root
        menu.addSeparator()
        for limit in filter(self._is_off, self._applicable_limits()):
            action = menu.addAction(theme.icon(limit.icon, theme.ACCENT), tr(root.properties[limit.key].label))
            action.triggered.connect(lambda checked, limit=limit: self._add_limit(limit))
        _drop_down(menu, self._adder)

    def _show_goal_menu(self, node: Node) -> None:
        chip = self.goals[node]
        menu = self._option_menu(partial(self._change_goal, node))
        menu.addSeparator()
        total = next(entry.total for entry in self._source.goals() if entry.node is node)
        if (count := chip.count) and count.lowest_label:
            everything = menu.addAction(count.lowest_label)
            everything.setCheckable(True)
            everything.setChecked(count.is_lowest)
            everything.triggered.connect(lambda is_on: count.set_to(count.box.minimum() if is_on else total or 1))
        inspect = menu.addAction(theme.icon("tune-variant"), tr("Show in the Inspector"))
        inspect.triggered.connect(lambda: self._document.select([node]))
        _drop_down(menu, chip)

    def _option_menu(self, choose: Callable[[GoalOption], None]) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        submenus = {"": menu}
        for option in self._source.options():
            icon = self._icon(option.picture)
            if option.group not in submenus:
                submenus[option.group] = QMenu(caption(option.group), menu, icon=icon)
                menu.addMenu(submenus[option.group])
            action = submenus[option.group].addAction(icon, caption(option.title))
            action.triggered.connect(lambda checked, option=option: self._attempt(choose, option))
        return menu

    # Editing

    def _attempt(self, edit: Callable[..., object], *arguments: object) -> None:
        try:
            edit(*arguments)
        except edits.Refused as refusal:
            self.refused.emit(str(refusal))

    def _add_limit(self, limit: Limit) -> None:
        edits.set_property(self._document, self._document.root, limit.key, limit.usual)

    def _add_goal(self, option: GoalOption) -> None:
        node = option.node_type.create(option.title, **option.values)
        edits.add_all(self._document, [node], self._document.root, tr("Add goal: {things}", things=option.title))

    def _change_goal(self, node: Node, option: GoalOption) -> None:
        """A goal of the same type keeps its count. One that was named after what it asked for is renamed."""
        if option.describes(node):
            return
        if node.inheritance:
            raise edits.prefab_refusal(node)
        is_same_type = type(node) is option.node_type
        kept = {key: value for key, value in node.copied_values().items() if is_same_type or key in Node.properties}
        has_own_name = node.name.rstrip("0123456789 ") != self.goals[node].title and not edits.has_type_as_name(node)
        siblings = [sibling for sibling in (node.parent.children if node.parent else []) if sibling is not node]
        name = node.name if has_own_name else edits.unique_namer(siblings)(option.title)
        replacement = option.node_type(node.id, name, **(kept | dict(option.values)))
        replacement.unknown = dict(node.unknown)
        for child in node.children:
            replacement.add(child.clone())
        with edits.undo_macro(self._document, tr("Change the goal to {things}", things=option.title)):
            edits.replace(self._document, [node], replacement)


def _drop_down(menu: QMenu, below: QWidget) -> None:
    menu.popup(below.mapToGlobal(QPoint(0, below.height())))
