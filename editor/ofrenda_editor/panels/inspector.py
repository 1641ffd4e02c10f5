"""The Inspector: the properties that the selected nodes share."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from ofrenda.i18n import tr, trn
from ofrenda.scene.node import Change, Node
from ofrenda.theme.art import Art
from ofrenda_editor.document import edits
from ofrenda_editor.document.commands import REVERT
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.instances import instance_of
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.fields.basic import TextField
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.fields.form import FormEdit, RecordForm
from ofrenda_editor.fields.numbers import size_field
from ofrenda_editor.panels.node_commands import NodeCommands
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedLabel, ScrollPane, label, panel, toolbar, tooltip
from ofrenda_editor.widgets.search import filter_box

_MOST_UPDATED_AT_ONCE = 200
"""With more nodes than this, the form catches up only when the edits pause."""
_EDITED_ELSEWHERE = ("hidden", "locked", "links")
"""The Scene and Signals docks edit these."""


class Inspector(QWidget):
    """Edits the properties of the selected nodes.

    Widgets are slow to make, so a form is kept for the next selection of the same shape.
    """

    def __init__(self, commands: NodeCommands, go_to_scene: Callable[[str], object], page: ScenePage) -> None:
        super().__init__()
        self._go_to_scene = go_to_scene
        self._document = document = page.document
        self.filter = filter_box(tr("Filter properties"), lambda text: self.form.set_filter(text))
        self._heading = _Heading(commands)
        self._holder = panel()
        scroll = ScrollPane(250)
        self._forms: dict[object, NodeForm] = {}
        self._usage = document.project.cache.new_usage()
        self._refresh_timer = QTimer(self, singleShot=True, interval=200)
        self._refresh_timer.timeout.connect(self._show_values)
        scroll.show_widget(self._heading, self._holder)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(panel(panel(self.filter, margin=4), scroll))
        document.selection_changed.connect(self._show_selection)
        document.project_changed.connect(self._follow_project)
        document.values_changed.connect(self._follow_values)
        self._show_selection()

    def _follow_project(self) -> None:
        """The pickers offer what the project has, so the forms are made again if that has changed."""
        if not self._usage.is_stale:
            self._follow_values()
            return
        self._usage = self._document.project.cache.new_usage()
        self._finish_typing()
        for form in self._forms.values():
            form.hide()
            form.deleteLater()
        self._forms = {}
        self._show_selection()

    def _finish_typing(self) -> None:
        """What was typed belongs to the nodes that were shown."""
        if typed_in := self._holder.focusWidget():
            typed_in.clearFocus()

    def _show_selection(self) -> None:
        self._finish_typing()
        project = self._document.project
        with project.cache.recording(self._usage.inputs):
            Art.of(project)  # for the pickers' icons
            self._show_form()
        self._heading.show_selection(self._document)

    def _show_form(self) -> None:
        nodes = self._document.selection
        shape = frozenset(map(type, nodes)), _has_own_name(nodes)
        if shape not in self._forms:
            self._forms[shape] = NodeForm(self._document, self._go_to_scene)
        self.form: NodeForm = self._forms[shape]
        for other in self._forms.values():
            if other is not self.form:
                other.hide()
        self.form.show_records(nodes)
        self.form.set_filter(self.filter.text())
        if not self.form.parent() and (layout := self._holder.layout()):
            layout.addWidget(self.form)
        self.form.show()

    def _follow_values(self) -> None:
        if len(self.form.records) > _MOST_UPDATED_AT_ONCE:
            self._refresh_timer.start()
        else:
            self._show_values()

    def _show_values(self) -> None:
        with self._document.project.cache.recording(self._usage.inputs):
            self.form.show_values()


def _has_own_name(nodes: Sequence[Node]) -> bool:
    return len(nodes) == 1 and not nodes[0].is_inner


class _Heading(QWidget):
    """What the selection is, and the prefab that it comes from."""

    def __init__(self, commands: NodeCommands) -> None:
        super().__init__()
        self._icon = QLabel()
        self._title = ElidedLabel(style="type")
        self._summary = label(style="muted", wrap=True)
        self._source = ElidedLabel(style="muted")
        self._source.setSizePolicy(QSizePolicy.Policy.MinimumExpanding, QSizePolicy.Policy.Preferred)
        self._source.setMinimumWidth(40)
        self._prefab = toolbar(
            self._source, *(commands.actions[f"prefab.{n}"] for n in ("open", "revert", "make_local"))
        )
        self._prefab.setObjectName("prefab")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        row = QHBoxLayout()
        column = QVBoxLayout(self)
        row.addWidget(self._icon)
        row.addWidget(self._title, stretch=1)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(row)
        column.addWidget(self._summary)
        column.addWidget(self._prefab)

    def show_selection(self, document: Document) -> None:
        first = document.selection[0]
        count = len(document.selection)
        alike = len(set(map(type, document.selection))) == 1
        self._icon.setPixmap(theme.icon(first.icon if alike else "select-multiple", theme.NODE).pixmap(22))
        several = f"{count} × {first.type_title()}" if alike else trn("{n} node", "{n} nodes", count)
        self._title.setText(several if count > 1 else first.type_title())
        self._title.setToolTip(tooltip(tr("In files: {type}", type=first.type_name)) if alike else "")
        if first is document.scene.top or first.parent:
            self._summary.setText(tr(first.summary))
        else:
            self._summary.setText(tr("The level in which this prefab is shown. It is no part of an instance."))
        self._summary.setVisible(count == 1)
        instance = instance_of(first) if count == 1 else None
        self._prefab.setVisible(instance is not None)
        if instance and instance.inheritance:
            self._source.setText(instance.inheritance.reference.rpartition("/")[2])
            self._source.setToolTip(tooltip(tr("Instance of {file}", file=instance.inheritance.reference)))


class NodeForm(RecordForm):
    """The Inspector's form for the selected nodes, whose edits go on the undo stack."""

    records: Sequence[Node]

    def __init__(self, document: Document, go_to_scene: Callable[[str], object]) -> None:
        nodes = document.selection
        workspace = document.parent()
        assert isinstance(workspace, Workspace)
        context = FieldContext(
            document.project,
            document.path,
            open_scene=workspace.open_scene,
            go_to_scene=go_to_scene,
            workspace=workspace,
        )
        super().__init__(nodes, context)
        self._document = document
        is_root = nodes == [document.root]
        if _has_own_name(nodes):
            self.add_row("name", tr("Name"), tr("What the editor calls this node."), name := TextField())
            name.edited.connect(self._rename)
        if is_root:
            self.add_row(
                "extent", tr("Size"), tr("Cells across and down."), size := size_field(*document.root.extent_limits)
            )
            size.edited.connect(self._resize)
        left_out = (*_EDITED_ELSEWHERE, document.root.extent_key if is_root else "")
        self.add_properties(
            [p for p in self.shared_properties() if p.name not in left_out], {"custom": Node.custom.label}
        )
        self.edited.connect(self._set)
        self.reverted.connect(self._revert)

    @property
    def _is_in_scene(self) -> bool:
        """A field that loses the focus reports its text, even when its node has just been deleted."""
        return self.records[0].root is self._document.root

    def _set(self, edit: FormEdit) -> None:
        if self._is_in_scene:
            edits.set_properties(self._document, edit.key, edit.values, edit.gesture)

    def _revert(self, key: str) -> None:
        changes = [
            change
            for node in self.records
            for change in (
                [Change(node, key, REVERT)] if node.inheritance else node.changes_for(key, node.fallback(key))
            )
        ]
        edits.change(self._document, changes, edits.text_for_setting(self.records[0].properties[key]))

    def _rename(self, name: str) -> None:
        if self._is_in_scene:
            edits.rename(self._document, self.records[0], name)
            self.show_values()

    def _resize(self, extent: tuple[int, int]) -> None:
        if not self.fields["extent"].is_changing:  # a size that is only passed on the way would crop the level
            edits.resize(self._document, 0, 0, *extent)
