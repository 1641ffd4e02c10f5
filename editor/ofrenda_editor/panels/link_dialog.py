"""The dialog that connects a signal to a node's action or to a variable, or changes such a link."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.expressions.vocabulary import GAME, VARIABLE_TABLE
from ofrenda.scene.links import SET, Link
from ofrenda.scene.node import Change, Node
from ofrenda.scene.tables import TABLES
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.fields.choices import node_options
from ofrenda_editor.fields.expressions import ExpressionField
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.search_dialog import SearchEntry, SearchList


class LinkDialog(FormDialog):
    """Adds a link to `source`, or replaces its link `old`."""

    def __init__(self, parent: QWidget, document: Document, source: Node, signal: str, old: Link | None = None) -> None:
        search, signals, actions = SearchList(_targets(document, source, old), parent), QComboBox(), QComboBox()
        value, condition = (
            ExpressionField(GAME, document.project),
            ExpressionField(GAME, document.project, tr("Always")),
        )
        rows: list[tuple[str, QWidget]] = [
            (tr("When"), signals),
            (tr("Node or variable"), search.box),
            (" ", search.chooser),
            (tr("Action"), actions),
            (tr("New value"), value),
            (tr("Only if"), condition),
        ]
        title = tr("Connect a Signal of {name}", name=source.name)
        super().__init__(parent, title, rows, tr("Change") if old else tr("Connect"), self._connect)
        self._document, self._source, self._old = document, source, old
        self.search, self.signal, self.action, self.value, self.condition = search, signals, actions, value, condition
        for word, words in source.emits.items():
            signals.addItem(tr(words), word)
        signals.setCurrentIndex(max(signals.findData(signal), 0))
        search.chooser.currentRowChanged.connect(self._offer_actions)
        search.chooser.setMinimumHeight(200)
        self._offer_actions()
        if old:
            actions.setCurrentIndex(max(actions.findData(old.action), 0))
            condition.show_value(old.when)
        search.box.setFocus(Qt.FocusReason.OtherFocusReason)

    @property
    def _target(self) -> Node | str | None:
        """A node, or the id of a variable."""
        return self.search.chooser.value if self.search.chooser.count() else None

    def _offer_actions(self) -> None:
        target, form = self._target, self.layout()
        assert isinstance(form, QFormLayout)
        self.action.clear()
        if isinstance(target, Node):
            for word, words in target.accepts.items():
                self.action.addItem(tr(words), word)
        elif isinstance(target, str):
            self.value.show_value(self._old.to if self._old and self._old.variable == target else f"{target} + 1")
        form.setRowVisible(self.action, not isinstance(target, str))
        form.setRowVisible(self.value, isinstance(target, str))

    def _checked(self, name: str, field: ExpressionField) -> str:
        if error := GAME.check(field.text, self._document.project):
            raise OfrendaError.at(name, error.message)
        return field.text

    def _connect(self) -> None:
        target, signal = self._target, self.signal.currentData()
        if target is None:
            raise OfrendaError.at(tr("Node"), tr("Choose the node that is to act."))
        when = self.condition.text and self._checked(tr("Only if"), self.condition)
        if isinstance(target, str):
            link = Link(signal, "", SET, when, target, self._checked(tr("New value"), self.value))
        else:
            link = Link(signal, target.id, self.action.currentData(), when)
        before = self._source.links
        links = [link if each == self._old else each for each in before] if self._old else [*before, link]
        text = tr("Change a connection") if self._old else tr("Connect a signal")
        edits.change(self._document, [Change(self._source, "links", tuple(dict.fromkeys(links)))], text)


def _targets(document: Document, source: Node, old: Link | None) -> list[SearchEntry]:
    """First the target of the `old` link, or else the other nodes that are selected; last the `source` itself."""
    nodes = [node for node in source.root.walk() if node.accepts]
    entries: dict[Node | str, SearchEntry] = {
        node: SearchEntry(theme.icon(node.icon, theme.NODE), name, "", node)
        for node, (_, name, _) in zip(nodes, node_options(nodes), strict=True)
    }
    for id in TABLES[VARIABLE_TABLE].load(document.project).rows:
        entries[id] = SearchEntry(theme.icon("variable", theme.ACCENT), tr("Set {property}", property=id), "", id)
    first = {old.variable or document.nodes.get(old.target)} if old else set(document.selection[1:])
    return [entries[each] for each in sorted(entries, key=lambda each: (each not in first, each is source))]
