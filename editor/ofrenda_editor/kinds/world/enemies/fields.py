"""The editors of a behaviour's states, and of the name of one."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QSizePolicy

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.behaviours.states import State, StateName
from ofrenda.kinds.world.behaviours.table import Behaviour, StateList
from ofrenda.scene.nested import Nested
from ofrenda_editor.fields.choices import ChoiceField
from ofrenda_editor.fields.entries import EntryField
from ofrenda_editor.fields.field import Field, FieldContext
from ofrenda_editor.kinds.world.enemies import state_edits
from ofrenda_editor.kinds.world.enemies.state_edits import States
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.plain import ElidedComboBox, icon_button, label


class StateNameField(ChoiceField):
    """A picker of the states of the behaviour that is being edited."""

    def __init__(self, declared: StateName, context: FieldContext) -> None:
        super().__init__([])
        self._owners = context.owners or context.records

    def show_value(self, value: str) -> None:
        behaviours = [record for record in self._owners() if isinstance(record, Behaviour)]
        self.offer((state.name, state.title, "") for behaviour in behaviours[:1] for state in behaviour.states)
        super().show_value(value)


class StatesField(Field):
    """A chooser of one state, the buttons that add and remove states, and the chosen state's form."""

    is_wide = True
    chosen = Signal()
    """Another state's form is shown."""

    def __init__(self, declared: StateList, context: FieldContext) -> None:
        super().__init__(QBoxLayout.Direction.TopToBottom)
        assert isinstance(declared.item, Nested)
        self.states: States = ()
        self.index = 0
        self._most = declared.most
        self.chooser = ElidedComboBox()
        self.chooser.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.chooser.installEventFilter(self)
        self.chooser.activated.connect(self.choose)
        self.add_button = icon_button("plus", tr("Add a State"), self.add)
        self.duplicate_button = icon_button("content-duplicate", tr("Duplicate the State"), self._duplicate)
        self.first_button = icon_button("flag-variant", tr("Start in This State"), self._make_first)
        self.delete_button = icon_button("trash-can-outline", tr("Delete the State"), self.delete)
        bar = QHBoxLayout()
        bar.addWidget(self.chooser, stretch=1)
        for button in (self.add_button, self.duplicate_button, self.first_button, self.delete_button):
            bar.addWidget(button)
        self.complaint = label(style="error", wrap=True)
        self.state_field = EntryField(declared.item, context, is_framed=False)
        self.state_field.edited.connect(self._change)
        self.row.addLayout(bar)
        self.row.addWidget(self.complaint)
        self.row.addWidget(self.state_field)

    def show_value(self, value: States) -> None:
        self.states = value
        self.index = max(min(self.index, len(value) - 1), 0)
        self.setEnabled(True)
        self.complaint.hide()
        self.chooser.clear()
        self.chooser.addItems([state.title for state in value])
        self.chooser.setCurrentIndex(self.index)
        has_room = Need(len(value) < self._most, N_("A behaviour can have no more states."))
        enable_if(self.add_button, has_room)
        enable_if(self.duplicate_button, has_room, Need(value, N_("Add a state first.")))
        enable_if(self.first_button, Need(self.index > 0, N_("It starts in this state already.")))
        enable_if(self.delete_button, Need(len(value) > 1, N_("The last one cannot be deleted.")))
        self.state_field.setHidden(not value)
        if value:
            self.state_field.show_value(value[self.index])

    def show_mixed(self) -> None:
        self.show_value(())
        self.setEnabled(False)

    def words(self, value: States) -> str:
        return ", ".join(state.title for state in value)

    def choose(self, index: int) -> None:
        self.index = index
        self.show_value(self.states)
        self.chosen.emit()

    def add(self) -> None:
        if len(self.states) < self._most:
            self._report(state_edits.added(self.states), len(self.states))

    def connect_states(self, source: int, target: int) -> None:
        self._report(state_edits.connected(self.states, source, target), source)

    def delete(self) -> None:
        if len(self.states) > 1:
            self._report(state_edits.removed(self.states, self.index), self.index - 1)

    def _duplicate(self) -> None:
        self._report(state_edits.added(self.states, self.states[self.index]), len(self.states))

    def _make_first(self) -> None:
        self._report(state_edits.made_first(self.states, self.index), 0)

    def _change(self, state: State) -> None:
        name, old_name = state.name.strip(), self.states[self.index].name
        if name != old_name and (not name or any(other.name == name for other in self.states)):
            self.show_value(self.states)
            self.complaint.setText(tr("Each state needs a name of its own."))
            self.complaint.show()
            return
        states = state_edits.changed(self.states, self.index, state.replaced(name=name))
        self._report(states, self.index, self.state_field.gesture, is_changing=self.state_field.is_changing)

    def _report(self, states: States, index: int, gesture: Any = None, *, is_changing: bool = False) -> None:
        self.index, self.gesture, self.is_changing = max(index, 0), gesture, is_changing
        self.edited.emit(states)
