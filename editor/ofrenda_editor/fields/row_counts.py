"""A count for some rows of a table, such as the boosters that a level grants."""

from collections.abc import Mapping

from PySide6.QtWidgets import QBoxLayout, QLabel

from ofrenda.i18n import tr
from ofrenda.scene.tables import TABLES, RowCounts
from ofrenda_editor.fields.choices import ChoiceField
from ofrenda_editor.fields.field import MIXED, Field, FieldContext
from ofrenda_editor.fields.numbers import NumberField
from ofrenda_editor.fields.row_icons import row_icon
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedLabel, icon_button

_ICON = 18
_COUNT_WIDTH = 56


class RowCountsField(Field):
    """A line for each row that is counted, and below them a list that adds another."""

    is_wide = True

    def __init__(self, declared: RowCounts, context: FieldContext) -> None:
        super().__init__(QBoxLayout.Direction.TopToBottom)
        self._declared = declared
        rows = declared.rows(context.project)
        self._titles = {id: row.title for id, row in rows.items()}
        self._icons = {id: row_icon(TABLES[declared.table_name], row, context.project) for id, row in rows.items()}
        self._counts: Mapping[str, int] = {}
        self._is_mixed = False
        """Then it shows no lines, and what is added joins what each record has."""
        self.numbers: dict[str, NumberField] = {}
        self.adder = ChoiceField([])
        self.adder.edited.connect(lambda id: self.edited.emit({**self._counts, id: 1}))
        self.row.addWidget(self.adder)

    def show_value(self, value: Mapping[str, int]) -> None:
        self._counts, self._is_mixed = value, False
        for id in [id for id in self.numbers if id not in value]:
            line = self.numbers.pop(id)
            line.hide()
            line.deleteLater()
        for id, count in value.items():
            if id not in self.numbers:
                self.numbers[id] = self._make_line(id)
                self.row.insertWidget(self.row.indexOf(self.adder), self.numbers[id])
            self.numbers[id].show_value(count)
        others = [(id, title, self._icons[id]) for id, title in self._titles.items() if id not in value]
        self.adder.offer(others)
        self.adder.box.setPlaceholderText(tr("Add…"))
        self.adder.box.setCurrentIndex(-1)
        self.adder.setVisible(bool(others))

    def show_mixed(self) -> None:
        self.show_value({})
        self._is_mixed = True
        self.adder.box.setPlaceholderText(MIXED)

    def combine(self, old: Mapping[str, int], new: Mapping[str, int]) -> Mapping[str, int]:
        return {**new, **old} if self._is_mixed else new

    def _make_line(self, id: str) -> NumberField:
        line = NumberField(0, self._declared.most, True)
        title = self._titles.get(id, id)
        icon = self._icons[id] if id in self._titles else theme.severity_icon(True)
        picture = QLabel()
        picture.setPixmap(icon.pixmap(_ICON))
        line.boxes[0].setAccessibleName(title)
        line.boxes[0].setFixedWidth(_COUNT_WIDTH)
        line.row.insertWidget(0, picture)
        line.row.insertWidget(1, ElidedLabel(title), stretch=3)
        line.row.addWidget(icon_button("close", tr("Remove"), lambda: self._remove(id)))
        line.edited.connect(lambda count: self._set(line, id, count))
        return line

    def _set(self, line: NumberField, id: str, count: int) -> None:
        self.gesture, self.is_changing = line.gesture, line.is_changing
        self.edited.emit({**self._counts, id: count})
        self.gesture, self.is_changing = None, False

    def _remove(self, id: str) -> None:
        self.edited.emit({other: count for other, count in self._counts.items() if other != id})
