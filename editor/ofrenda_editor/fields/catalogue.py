"""Which class of property is edited with which field."""

from typing import Any

from ofrenda.i18n import tr
from ofrenda.scene.properties import Data, ListOf, Property
from ofrenda.scene.tables import RowCounts
from ofrenda_editor.editor_kind import FIELDS
from ofrenda_editor.fields.basic import BASIC_FIELDS
from ofrenda_editor.fields.choices import CHOICE_FIELDS
from ofrenda_editor.fields.expressions import EXPRESSION_FIELDS
from ofrenda_editor.fields.field import Field, FieldContext, FieldMaker
from ofrenda_editor.fields.lists import DataField, list_field
from ofrenda_editor.fields.numbers import NUMBER_FIELDS
from ofrenda_editor.fields.row_counts import RowCountsField


def make_field(declared: Property[Any], context: FieldContext) -> Field | None:
    """A subclass with no field of its own has its base's. None for a property that is painted and not typed."""
    makers = (FIELDS.get(cls) or _CORE_FIELDS.get(cls) for cls in type(declared).__mro__)
    make = next(filter(None, makers), None)
    field: Field | None = make(declared, context) if make else None
    if field and declared.empty_label:
        field.name_empty(tr(declared.empty_label))
    return field


_CORE_FIELDS: dict[type, FieldMaker] = {
    **BASIC_FIELDS,
    **CHOICE_FIELDS,
    **EXPRESSION_FIELDS,
    **NUMBER_FIELDS,
    ListOf: lambda declared, context: list_field(declared, context, make_field),
    RowCounts: RowCountsField,
    Data: lambda declared, context: DataField(),
}
