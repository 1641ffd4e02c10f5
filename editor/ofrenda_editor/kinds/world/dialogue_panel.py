"""The Dialogue panel: the selected character's lines and replies, written in place."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import N_, language, localize, tr
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.tables import HEROES
from ofrenda.kinds.world.nodes.dialogue import Character, Line, Reply, Speech
from ofrenda.scene.node import Node
from ofrenda.theme.art import Art
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.plain import label, panel, toolbar

_ID = Qt.ItemDataRole.UserRole


class _OnlyText(QStyledItemDelegate):
    """Lets only the Text column be edited."""

    def createEditor(
        self, parent: QWidget, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QWidget:
        return super().createEditor(parent, option, index) if index.column() == 0 else None  # type: ignore[return-value]


class DialoguePanel(Panel):
    """The panel in which a character's lines and replies are written."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self._document: Document | None = None
        self._rows: dict[str, QTreeWidgetItem] = {}
        self._later = QTimer(self, singleShot=True, interval=0)  # a row is never rebuilt under its own signal
        self._later.timeout.connect(self._show)
        self.hint = label(style="muted", wrap=True)
        self.tree = QTreeWidget()
        self.tree.setHeaderLabels([tr("Text"), tr("Requires"), tr("Gives"), tr("Goes on to")])
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setItemDelegate(_OnlyText(self))
        self.tree.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)
        self.tree.itemSelectionChanged.connect(self._select)
        self.tree.itemChanged.connect(self._write)
        self._commands = {
            name: make_action(f"dialogue.{name}", self, lambda run=run: self._edit(run))  # type: ignore[misc]
            for name, run in {
                "line": self._add_line,
                "reply": self._add_reply,
                "up": lambda document, node: edits.reorder(document, node, -1),
                "down": lambda document, node: edits.reorder(document, node, 1),
                "delete": self._delete,
            }.items()
        }
        bar = toolbar(*self._commands.values())
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(bar)
        column.addWidget(self.tree)
        column.addWidget(panel(self.hint, margin=4))
        tabs.page_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        if old := self._document:
            old.edited.disconnect(self._later.start)
            old.selection_changed.disconnect(self._later.start)
        self._document = document = self.tabs.page.document if self.tabs.page else None
        if document:
            document.edited.connect(self._later.start)
            document.selection_changed.connect(self._later.start)
        self._show()

    @property
    def _chosen(self) -> Character | Speech | None:
        node = self._document.selection[0] if self._document else None
        return node if isinstance(node, Character) or (isinstance(node, Speech) and node.speaker) else None

    def _show(self) -> None:
        self._later.stop()
        chosen = self._chosen
        character = chosen.speaker if isinstance(chosen, Speech) else chosen
        speeches = character.find_all(Speech) if character else []
        self.tree.blockSignals(True)
        shape = [(speech.id, speech.parent and speech.parent.id) for speech in speeches]
        shown = [
            (id, above.data(0, _ID) if (above := row.parent()) else character and character.id)
            for id, row in self._rows.items()
        ]
        if shape != shown:
            self.tree.clear()
            self._rows = {}
            for speech in speeches:
                self._rows[speech.id] = QTreeWidgetItem(
                    self._rows.get(speech.parent.id if speech.parent else "", self.tree)
                )
            self.tree.expandAll()
        for speech in speeches:
            self._fill(self._rows[speech.id], speech)
        if row := self._rows.get(chosen.id if chosen else ""):
            self.tree.setCurrentItem(row)
        else:
            self.tree.clearSelection()
        self.tree.blockSignals(False)
        has_speaker = Need(chosen, N_("Select a character first."))
        is_speech = Need(isinstance(chosen, Speech), N_("Select a line or a reply first."))
        for name, action in self._commands.items():
            needs = [has_speaker] if name == "line" else [has_speaker, is_speech]
            enable_if(action, *needs)
        self.hint.setText(
            tr("Double-click to write. The Inspector sets what the selected row requires and gives.")
            if character
            else tr("Select a character in a world to write what it says. The Palette places one.")
        )

    def _fill(self, row: QTreeWidgetItem, speech: Speech) -> None:
        assert self._document
        project, scene = self._document.project, self._document.scene
        asks = [Gift.parse(text).title(project) for text in (speech.requires, *speech.takes) if text]
        asks += filter(None, (excerpt(speech.when, 30), tr("Once") if speech.once else ""))
        gifts = [Gift.parse(text).title(project) for text in speech.gives]
        gifts += [excerpt(f"{variable} = {value}", 30) for variable, value in speech.sets.items()]
        if hero := project.table(HEROES).get(speech.joins):
            gifts.append(hero.title)
        if target := speech.next and scene.node(speech.next):
            then = f"→ {localize(target.text) if isinstance(target, Speech) else target.name}"
        else:
            then = "" if speech.replies or speech.following(scene.node) else tr("The end")
        for column, words in enumerate((localize(speech.text), ", ".join(asks), ", ".join(gifts), then)):
            row.setText(column, words)
        color = theme.ACCENT if isinstance(speech, Reply) else theme.NODE
        row.setIcon(0, theme.icon(speech.icon, color))
        row.setIcon(
            1, theme.art_icon(Art.of(project), Gift.parse(speech.requires).picture(project) if speech.requires else "")
        )
        row.setForeground(3, QColor(theme.MUTED))
        row.setData(0, _ID, speech.id)
        row.setFlags(row.flags() | Qt.ItemFlag.ItemIsEditable)

    def _node_of(self, row: QTreeWidgetItem) -> Node | None:
        return self._document.scene.node(row.data(0, _ID)) if self._document else None

    def _select(self) -> None:
        if self._document and (nodes := list(filter(None, map(self._node_of, self.tree.selectedItems())))):
            self._document.select(nodes)

    def _write(self, row: QTreeWidgetItem) -> None:
        """Of a text in several languages, it edits the editor's own and keeps the others."""
        if self._document and isinstance(speech := self._node_of(row), Speech) and row.text(0) != localize(speech.text):
            text = row.text(0) if isinstance(speech.text, str) else {**speech.text, language(): row.text(0)}
            edits.set_property(self._document, speech, "text", text)

    def _edit(self, run: Callable[[Document, Node], object]) -> None:
        if self._document and (chosen := self._chosen):
            try:
                run(self._document, chosen)
            except edits.Refused as refusal:
                self.hint.setText(str(refusal))

    def _add_line(self, document: Document, chosen: Node) -> None:
        """After a line, or else under a character or a reply."""
        if isinstance(chosen, Line) and chosen.parent:
            self._add(document, Line.create(), chosen.parent, chosen.parent.children.index(chosen) + 1)
        else:
            self._add(document, Line.create(), chosen)

    def _add_reply(self, document: Document, chosen: Node) -> None:
        self._add(document, Reply.create(), chosen.parent if isinstance(chosen, Reply) and chosen.parent else chosen)

    def _add(self, document: Document, speech: Speech, parent: Node, index: int | None = None) -> None:
        with edits.undo_macro(document, tr("Add {type}", type=speech.type_title())):
            edits.add(document, speech, parent)
            if index is not None and speech.parent is parent and parent.children[index] is not speech:
                edits.reparent(document, [speech], parent, index)
        self._show()
        if row := self._rows.get(speech.id):
            self.tree.setFocus()
            self.tree.editItem(row, 0)

    def _delete(self, document: Document, chosen: Node) -> None:
        above = chosen.parent
        edits.delete(document, [chosen])
        document.select([above or document.root])
