"""Fields that offer the values and the groups of a rule set."""

from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.patterns import NEAREST, NO_MATCH, CellTest, Outside
from ofrenda.kinds.world.autotile.rule_sets import RuleSet
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer, GroupId
from ofrenda_editor.fields.choices import ChoiceField
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.kinds.world.autotile.pictures import icon_of


class OutsideField(ChoiceField):
    """A picker for what a pattern finds beyond the edge of a layer."""

    def __init__(self, declared: Outside, context: FieldContext) -> None:
        super().__init__([])
        rule_set = context.owners()[0] if context.owners else None
        options = [(NEAREST, tr("The nearest cell")), (NO_MATCH, tr("No match")), (0, tr("Empty"))]
        self.offer((str(number), words, "") for number, words in options)
        if isinstance(rule_set, RuleSet):
            for value in rule_set.palette:
                self.box.addItem(icon_of(rule_set, CellTest.of(value.number)), value.title, str(value.number))

    def show_value(self, value: object) -> None:
        super().show_value(str(value))

    def _emit(self) -> None:
        self.edited.emit(int(self.box.currentData()))


class GroupField(ChoiceField):
    """A picker for a group of the layer's rule set."""

    def __init__(self, declared: GroupId, context: FieldContext) -> None:
        super().__init__([])
        self._context = context

    def show_value(self, value: str) -> None:
        layer = self._context.record
        groups = layer.rule_set(self._context.project).rule_set.groups if isinstance(layer, AutoLayer) else ()
        self.offer([("", tr("None"), ""), *((group.id, group.title, "") for group in groups)])
        super().show_value(value)
