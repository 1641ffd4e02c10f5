"""The Inspector: the properties that the selected nodes share."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from ofrenda.i18n import tr, trn
from ofrenda.scene.node import Change, Node
from ofrenda_editor.docks.node_commands import NodeCommands
from ofrenda_editor.document import edits
from ofrenda_editor.document.commands import REVERT
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.instances import instance_of
from ofrenda_editor.fields.basic import TextField
from ofrenda_editor.fields.field import Context
from ofrenda_editor.fields.form import Edit, RecordForm
from ofrenda_editor.fields.numbers import size_field
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedLabel, Scroller, label, panel, toolbar, tooltip
from ofrenda_editor.widgets.search import filter_box

_MANY = 200
"""With more nodes than this, the form catches up only when the edits pause."""
_ELSEWHERE = ("hidden", "locked", "links")
"""The Scene and Signals docks edit these."""


class Inspector(QWidget):
    def __init__(self, commands: NodeCommands, page: ScenePage) -> None:
        super().__init__()
        self._commands, self._document = commands, page.document
        self.filter = filter_box(tr("Filter properties"), lambda text: self.form.set_filter(text))
        self._scroll = Scroller(250)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(panel(panel(self.filter, margin=4), self._scroll))
        self._document.selection_changed.connect(self._rebuild)
        self._document.project_changed.connect(self._rebuild)
        self._rebuild()

    def _rebuild(self) -> None:
        if self._scroll.widget():
            self.form.retire()
        nodes = self._document.selection
        self.form: NodeForm = NodeForm(self._document, nodes)
        self._scroll.show_widget(*self._heading(nodes), self.form)
        self.form.set_filter(self.filter.text())

    def _heading(self, nodes: Sequence[Node]) -> list[QWidget]:
        first, alike = nodes[0], len({type(node) for node in nodes}) == 1
        icon, title = QLabel(), QWidget()
        icon.setPixmap(theme.icon(first.icon if alike else "select-multiple", theme.NODE).pixmap(22))
        row = QHBoxLayout(title)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(icon)
        if len(nodes) > 1:
            words = f"{len(nodes)} × {first.type_name}" if alike else trn("{n} node", "{n} nodes", len(nodes))
            row.addWidget(ElidedLabel(words, "type"), stretch=1)
            return [title]
        row.addWidget(ElidedLabel(first.type_name, "type"), stretch=1)
        is_preview = first is not self._document.scene.top and not first.parent
        summary = (
            tr("The level in which this prefab is shown. It is no part of an instance.")
            if is_preview
            else tr(first.summary)
        )
        return [title, label(summary, "muted", wrap=True), *self._prefab_bar(first)]

    def _prefab_bar(self, node: Node) -> list[QWidget]:
        if not ((instance := instance_of(node)) and instance.inheritance):
            return []
        reference = instance.inheritance.reference
        source = ElidedLabel(reference.rpartition("/")[2], "muted")
        source.setToolTip(tooltip(tr("Instance of {file}", file=reference)))
        source.setSizePolicy(QSizePolicy.Policy.MinimumExpanding, QSizePolicy.Policy.Preferred)
        source.setMinimumWidth(40)
        bar = toolbar(source, *(self._commands.actions[f"prefab.{name}"] for name in ("open", "revert", "make_local")))
        bar.setObjectName("prefab")
        return [bar]


class NodeForm(RecordForm):
    def __init__(self, document: Document, nodes: Sequence[Node]) -> None:
        super().__init__(nodes, Context(document.project, document.path))
        self._document, self._nodes = document, nodes
        self._catch_up = QTimer(self, singleShot=True, interval=200)
        self._catch_up.timeout.connect(self.show_values)
        is_root = list(nodes) == [document.root]
        if len(nodes) == 1 and not nodes[0].is_inner:
            self.add_row("name", tr("Name"), tr("What the editor calls this node."), name := TextField())
            name.edited.connect(self._rename)
        if is_root:
            self.add_row(
                "extent", tr("Size"), tr("Cells across and down."), size := size_field(*document.root.extent_limits)
            )
            size.edited.connect(self._resize)
        left_out = (*_ELSEWHERE, document.root.extent_key if is_root else "")
        self.add_properties(
            [p for p in self.shared_properties() if p.name not in left_out], {"custom": Node.custom.label}
        )
        self.edited.connect(self._set)
        self.reverted.connect(self._revert)
        document.values_changed.connect(self._follow)

    def retire(self) -> None:
        self._document.values_changed.disconnect(self._follow)

    def _follow(self) -> None:
        if len(self._nodes) > _MANY:
            self._catch_up.start()
        else:
            self.show_values()

    @property
    def _is_in_scene(self) -> bool:
        """A field that loses the focus reports its text, even when its node has just been deleted."""
        return self._nodes[0].root is self._document.root

    def _set(self, edit: Edit) -> None:
        if self._is_in_scene:
            edits.set_properties(self._document, edit.key, edit.values, edit.gesture)

    def _revert(self, key: str) -> None:
        changes = [
            change
            for node in self._nodes
            for change in (
                [Change(node, key, REVERT)] if node.inheritance else node.changes_for(key, node.fallback(key))
            )
        ]
        edits.change(self._document, changes, tr("Set {property}", property=tr(self._nodes[0].properties[key].label)))

    def _rename(self, name: str) -> None:
        if self._is_in_scene:
            edits.rename(self._document, self._nodes[0], name)
            self.show_values()

    def _resize(self, extent: tuple[int, int]) -> None:
        if not self.fields["extent"].is_changing:  # a size that is only passed on the way would crop the level
            edits.resize(self._document, 0, 0, *extent)
