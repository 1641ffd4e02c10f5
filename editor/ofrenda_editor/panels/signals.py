"""The Signals dock: what the selected node sets off, and what sets it off."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.links import Link
from ofrenda.scene.node import Change, Node
from ofrenda_editor.document import edits
from ofrenda_editor.fields.choices import node_options
from ofrenda_editor.viewport.arrows import link_words
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import claim_keys, make_action
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import label, labelled_button, panel, toolbar, tooltip
from ofrenda_editor.widgets.search_dialog import SearchEntry, SearchList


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
        self._disconnect = make_action("signal.disconnect", self, self._remove)
        self.tree = QTreeWidget()
        self._hint = label(style="muted", wrap=True)
        self.tree.ensurePolished()
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(14)
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.itemActivated.connect(self._activated)
        self.tree.currentItemChanged.connect(self._enable)
        claim_keys(self.tree, [self._disconnect])
        self._hint.setMargin(8)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(
            panel(toolbar(labelled_button(self._connect), labelled_button(self._disconnect)), self.tree, self._hint)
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
                target = nodes.get(link.target)
                self._add_row(
                    heading,
                    node,
                    link,
                    target,
                    f"{target.name if target else link.target}: {link_words(node, link, target)[1]}",
                )
        if incoming := [
            (other, link) for other in self._document.linked for link in other.links if link.target == node.id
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
        row.setIcon(0, theme.icon(other.icon, theme.NODE) if other else theme.severity_icon(True))
        row.setToolTip(0, tooltip(text))
        if not source.is_stated("links"):  # its prefab has it
            row.setForeground(0, QColor(theme.MUTED))

    @property
    def _row(self) -> _Row:
        return row if isinstance(row := self.tree.currentItem(), _Row) else _Row()

    def _enable(self) -> None:
        self._connect.setEnabled(bool(self._node.emits))
        self._disconnect.setEnabled(self._row.link is not None)

    def _activated(self, row: _Row) -> None:
        if row.other:
            self._document.select([row.other])
        elif not row.link and row.signal in self._node.emits:
            self._ask()

    def _remove(self) -> None:
        if source := self._row.source:
            kept = tuple(link for link in source.links if link != self._row.link)
            edits.change(self._document, [Change(source, "links", kept)], tr("Disconnect"))

    def _ask(self) -> None:
        """With two nodes selected, the second is offered first."""
        source = self._node
        selection = set(self._document.selection[1:])
        targets = sorted((n for n in source.root.walk() if n.accepts), key=lambda n: (n not in selection, n is source))
        names = (words for _, words, _ in node_options(targets))
        search = SearchList(
            [SearchEntry(theme.icon(n.icon, theme.NODE), name, "", n) for n, name in zip(targets, names, strict=True)],
            self,
        )
        signal = QComboBox()
        action = QComboBox()
        for word, words in source.emits.items():
            signal.addItem(tr(words), word)
        signal.setCurrentIndex(max(signal.findData(self._row.signal), 0))

        def offer_actions() -> None:
            action.clear()
            accepted = search.chooser.value.accepts if search.chooser.count() else {}
            for word, words in accepted.items():
                action.addItem(tr(words), word)

        def connect() -> None:
            if not action.count():
                raise OfrendaError.at(tr("Node"), tr("Choose the node that is to act."))
            link = Link(signal.currentData(), search.chooser.value.id, action.currentData())
            edits.change(
                self._document,
                [Change(source, "links", tuple(dict.fromkeys([*source.links, link])))],
                tr("Connect a signal"),
            )

        search.chooser.currentRowChanged.connect(offer_actions)
        search.chooser.setMinimumHeight(200)
        offer_actions()
        rows = [(tr("When"), signal), (tr("Node"), search.box), (" ", search.chooser), (tr("Action"), action)]
        FormDialog(self, tr("Connect a Signal of {name}", name=source.name), rows, tr("Connect"), connect).open()
        search.box.setFocus(Qt.FocusReason.OtherFocusReason)
