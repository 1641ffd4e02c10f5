"""The Signals dock: what the selected node sets off, and what sets it off."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from ofrenda.i18n import N_, tr
from ofrenda.scene.links import Link
from ofrenda.scene.node import Change, Node
from ofrenda_editor.document import edits
from ofrenda_editor.panels.link_dialog import LinkDialog
from ofrenda_editor.viewport.arrows import link_words, with_condition
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import claim_keys, make_action
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.plain import label, labelled_button, panel, toolbar, tooltip


class _Row(QTreeWidgetItem):
    signal = ""
    source: Node | None = None
    link: Link | None = None
    other: Node | None = None


class SignalsPanel(QWidget):
    """Lists and edits the signal connections of the selected node."""

    def __init__(self, page: ScenePage) -> None:
        super().__init__()
        self._document = page.document
        self._connect = make_action("signal.connect", self, self._ask)
        self._change = make_action("signal.edit", self, self._ask_change)
        self._disconnect = make_action("signal.disconnect", self, self._remove)
        self.tree = QTreeWidget()
        self._hint = label(style="muted", wrap=True)
        self.tree.ensurePolished()
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(14)
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.itemActivated.connect(self._activated)
        self.tree.currentItemChanged.connect(self._enable)
        claim_keys(self.tree, [self._change, self._disconnect])
        self._hint.setMargin(8)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(
            panel(
                toolbar(labelled_button(self._connect), labelled_button(self._disconnect), self._change),
                self.tree,
                self._hint,
            )
        )
        self._document.selection_changed.connect(self._show)
        self._document.values_changed.connect(self._follow)
        self._show()

    @property
    def _node(self) -> Node:
        return self._document.selection[0]

    def _follow(self, changed: list[tuple[Node, str]]) -> None:
        if any(key in ("links", "name") for _, key in changed):
            self._show()

    def _show(self) -> None:
        node = self._node
        nodes = self._document.nodes
        self.tree.clear()
        for signal in dict.fromkeys([*node.emits, *(link.signal for link in node.links)]):
            heading = self._heading(tr(node.emits.get(signal, signal)), "access-point")
            heading.signal = signal
            for link in (link for link in node.links if link.signal == signal):
                target = link.target_in(nodes)
                does = f"{target.name if target else link.target}: {link_words(node, link, target)[1]}"
                if link.sets_variable:
                    does = with_condition(f"{link.variable} = {link.to}", link)
                self._add_row(heading, node, link, target, does)
        if incoming := [
            (other, link) for other in self._document.linked for link in other.links if link.target_in(nodes) is node
        ]:
            heading = self._heading(tr("Set off by"), "import")
            for other, link in incoming:
                self._add_row(heading, other, link, other, f"{other.name}: {' → '.join(link_words(other, link, node))}")
        self.tree.expandAll()
        usage = tr("Double-click a signal to connect it, or a connection to go to its other end.")
        self._hint.setText(
            usage
            if node.emits
            else tr("{name} has no signals. Chests, gates and spawns do, among others.", name=node.name)
        )
        self._enable()

    def _heading(self, text: str, icon: str) -> _Row:
        row = _Row(self.tree, [text])
        row.setIcon(0, theme.icon(icon, theme.GOOD))
        return row

    def _add_row(self, heading: _Row, source: Node, link: Link, other: Node | None, text: str) -> None:
        row = _Row(heading, [text])
        row.signal = heading.signal
        row.source = source
        row.link = link
        row.other = other
        if link.sets_variable:
            row.setIcon(0, theme.icon("variable", theme.ACCENT))
        else:
            row.setIcon(0, theme.icon(other.icon, theme.NODE) if other else theme.severity_icon(True))
        row.setToolTip(0, tooltip(text))
        if not source.is_stated("links"):  # its prefab has it
            row.setForeground(0, QColor(theme.MUTED))

    @property
    def _row(self) -> _Row:
        return row if isinstance(row := self.tree.currentItem(), _Row) else _Row()

    def _enable(self) -> None:
        choose = N_("Select a connection first.")
        enable_if(self._connect, Need(self._node.emits, N_("This node sends no signals.")))
        enable_if(self._change, Need(self._row.source and self._row.source.emits, choose))
        enable_if(self._disconnect, Need(self._row.link is not None, choose))

    def _activated(self, row: _Row) -> None:
        if row.other:
            self._document.select([row.other])
        elif row.link:
            self._change.trigger()
        elif row.signal in self._node.emits:
            self._ask()

    def _remove(self) -> None:
        if source := self._row.source:
            kept = tuple(link for link in source.links if link != self._row.link)
            edits.change(self._document, [Change(source, "links", kept)], tr("Disconnect"))

    def _ask(self) -> None:
        LinkDialog(self, self._document, self._node, self._row.signal).open()

    def _ask_change(self) -> None:
        if (source := self._row.source) and (link := self._row.link):
            LinkDialog(self, self._document, source, link.signal, link).open()
