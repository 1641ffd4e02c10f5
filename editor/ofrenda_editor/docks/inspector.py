"""The Inspector: the selected node's properties, laid out from their declarations."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QScrollArea, QToolButton, QWidget

from ofrenda.i18n import tr, trn
from ofrenda.scene.node import Node
from ofrenda.scene.properties import Property
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.fields.basic import TextField, size_field
from ofrenda_editor.fields.field import Context, Field, make_field
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedLabel, label, panel, tooltip


class Inspector(QScrollArea):
    def __init__(self, page: ScenePage) -> None:
        super().__init__(widgetResizable=True)
        self._document = page.document
        self.form: NodeForm | None = None
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._document.selection_changed.connect(self._rebuild)
        self._document.project_changed.connect(self._rebuild)
        self.setMinimumWidth(250)
        self._rebuild()

    def _rebuild(self) -> None:
        selection = self._document.selection
        if old := self.takeWidget():
            old.setParent(self)
            old.hide()
            old.deleteLater()  # one of its fields may be in the middle of a signal
        self.form = NodeForm(self._document, selection[0]) if len(selection) == 1 else None
        several = label(trn("{n} node is selected.", "{n} nodes are selected.", len(selection)), "muted", wrap=True)
        several.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWidget(panel(self.form or several, margin=8))


class NodeForm(QWidget):
    def __init__(self, document: Document, node: Node) -> None:
        super().__init__()
        self._document = document
        self._node = node
        self.fields: dict[str, Field] = {}
        self.reverts: dict[str, QToolButton] = {}
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.setColumnStretch(2, 1)
        grid.setColumnMinimumWidth(1, 20)
        grid.addLayout(self._heading(), 0, 0, 1, 3)
        grid.addWidget(label(tr(node.summary), "muted", wrap=True), 1, 0, 1, 3)
        self._add("name", tr("Name"), tr("What the editor calls this node."), TextField(), self._rename)
        if node is document.root:
            extent = size_field(*document.root.extent_limits)
            self._add("extent", tr("Size"), tr("Cells across and down."), extent, self._resize)
        self._add_properties()
        grid.setRowStretch(grid.rowCount(), 1)
        document.values_changed.connect(self._show_values)
        self._show_values()

    def _heading(self) -> QHBoxLayout:
        icon = QLabel()
        icon.setPixmap(theme.icon(self._node.icon, theme.NODE).pixmap(22))
        row = QHBoxLayout()
        row.addWidget(icon)
        row.addWidget(ElidedLabel(self._node.type_name, "type"), stretch=1)
        return row

    def _add_properties(self) -> None:
        context, section = Context(self._document.project, self._document.path, self._node), ""
        shown = [p for p in self._node.properties.values() if p.name not in Node.properties]
        sections = list(dict.fromkeys(["", *(declared.section for declared in shown)]))
        for declared in sorted(
            shown + [Node.custom] * bool(self._node.custom), key=lambda p: sections.index(p.section)
        ):
            is_extent = self._node is self._document.root and declared.name == self._document.root.extent_key
            if not is_extent and (field := make_field(declared, context)):
                if declared.section != section:
                    section = declared.section
                    self._grid.addWidget(label(tr(section), "section"), self._grid.rowCount(), 0, 1, 3)
                self._add_property(declared, field)

    def _add_property(self, declared: Property[Any], field: Field) -> None:
        key = declared.name
        unit = f" ({tr(declared.unit)})" if declared.unit else ""
        self._add(
            key,
            tr(declared.label),
            f"{key}{unit}\n{tr(declared.help)}",
            field,
            lambda v: self._set(key, v, field.gesture),
        )
        self.reverts[key] = revert = QToolButton()
        revert.setIcon(theme.icon("backup-restore", theme.MUTED))
        revert.setToolTip(tr("Back to the default"))
        revert.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        revert.setFixedSize(20, 26)
        revert.setStyleSheet("padding: 0")
        revert.clicked.connect(lambda: self._set(key, declared.default))
        self._grid.addWidget(revert, self._grid.rowCount() - 1, 1, Qt.AlignmentFlag.AlignTop)

    def _add(self, key: str, words: str, help: str, field: Field, edit: Callable[[Any], None]) -> None:
        name, row = label(words), self._grid.rowCount()
        name.setMinimumHeight(26)
        for widget in (name, field):
            widget.setToolTip(tooltip(help))
        self._grid.addWidget(name, row, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(field, row, 2)
        self.fields[key] = field
        field.edited.connect(edit)

    @property
    def _is_in_scene(self) -> bool:
        """A field that loses the focus reports its text, even when its node has just been deleted."""
        return self._node.root is self._document.root

    def _set(self, key: str, value: Any, gesture: object = None) -> None:
        if self._is_in_scene:
            edits.set_property(self._document, self._node, key, value, gesture)

    def _rename(self, name: str) -> None:
        if self._is_in_scene:
            edits.rename(self._document, self._node, name)
            self._show_values()

    def _resize(self, extent: tuple[int, int]) -> None:
        edits.resize(self._document, 0, 0, *extent)

    def _show_values(self) -> None:
        for key, field in self.fields.items():
            field.show_value(getattr(self._node, key))
        for key, revert in self.reverts.items():
            revert.setVisible(not self._node.properties[key].is_default(getattr(self._node, key)))
