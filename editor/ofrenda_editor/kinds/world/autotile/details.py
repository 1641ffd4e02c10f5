"""Beside the rule: the form of whatever is selected, and the sample map."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.rules import TileRule
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.fields.form import FormEdit, RecordForm
from ofrenda_editor.kinds.world.autotile.edits import Place
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile
from ofrenda_editor.kinds.world.autotile.sample import Sample
from ofrenda_editor.widgets.plain import ScrollPane

_NOT_IN_FORMS = ("palette", "groups", "rules", "number", "id", "group", "pattern", "tiles", "enabled")
"""The tree and the rule editor have these, or the editor chooses them."""


class Details(QTabWidget):
    """Tabs with the properties of the selected entry, and a sample map painted with its value."""

    edited = Signal(str, object, object)
    """A key of the entry, its new value, and the gesture that the edit is part of."""

    def __init__(self) -> None:
        super().__init__(documentMode=True)
        self.form: RecordForm | None = None
        self.sample, self._holder = Sample(), ScrollPane(260)
        self._is_editing = False
        self.addTab(self._holder, tr("Properties"))
        self.addTab(self.sample, tr("Sample"))

    def show_place(self, file: RuleSetFile, place: Place, value: int) -> None:
        rule_set, record = file.rule_set, place.record_in(file.rule_set)
        own = record.group if isinstance(record, TileRule) else getattr(record, "id", "")
        groups = tuple(group.id for group in rule_set.groups if group.id == own or not group.optional)
        self.sample.show_rules(file.workspace.project, file.path, value, groups)
        if self._is_editing and self.form:  # the field that is in use keeps the focus
            self.form.show_records([record])
            return
        self.form = RecordForm([record], FieldContext(file.workspace.project, file.path, owners=lambda: [rule_set]))
        self.form.add_properties(p for p in record.properties.values() if p.name not in _NOT_IN_FORMS)
        self.form.edited.connect(self._report)
        self.form.revert_by_editing()
        self.form.setEnabled(not file.is_builtin)
        self._holder.show_widget(self.form, keep_place=True)

    def _report(self, edit: FormEdit) -> None:
        if not edit.is_changing:
            self._is_editing = True
            self.edited.emit(edit.key, *edit.values.values(), edit.gesture)
            self._is_editing = False
