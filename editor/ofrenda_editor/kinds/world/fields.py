"""The editors of the properties that only worlds have."""

from ofrenda.i18n import tr
from ofrenda.kinds.world.items.gifts import MAX_AMOUNT, Gift, GiftId
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.places import ArrivalId, Exit
from ofrenda.theme.art import Art
from ofrenda_editor.fields.choices import ChoiceField
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.fields.numbers import NumberField

_MOST_CHOICES = 500
_AMOUNT_WIDTH = 56


class ArrivalField(ChoiceField):
    """A picker of the exits, markers and starts of the scene that an exit leads to."""

    def __init__(self, declared: ArrivalId, context: FieldContext) -> None:
        super().__init__([])
        self._context = context

    def show_value(self, value: str) -> None:
        """The choices follow the scene that the exit leads to."""
        context, exit, target = self._context, self._context.record, None
        if isinstance(exit, Exit):
            target = context.open_scene(exit.destination) or exit.target(context.project)
        nodes = [node for node in target.root.find_all(WorldObject) if node is not exit] if target else []
        arrivals = [node for node in nodes if node.arrival_rank is not None]
        self.box.clear()
        self.box.addItem(tr("The scene's start"), "")
        for node in sorted(arrivals, key=lambda node: node.arrival_rank or 0)[:_MOST_CHOICES]:
            self.box.addItem(node.name, node.id)
        self.box.view().setMinimumWidth(self.box.view().sizeHintForColumn(0) + 24)
        super().show_value(value)
        if value and target:
            named = target.node(value)  # an id means nothing to the designer
            self.box.setItemText(self.box.currentIndex(), named.name if named else tr("A deleted node"))


class GiftField(ChoiceField):
    """A picker of items, counters, weapons and spells. A counter has its amount beside it."""

    is_wide = True

    def __init__(self, declared: GiftId, context: FieldContext) -> None:
        self._project = project = context.project
        gifts = [(str(gift), gift.title(project), gift.picture(project)) for gift in declared.choices(project)]
        super().__init__(gifts if declared.default else [("", tr("None"), ""), *gifts], Art.of(project))
        self.amount = NumberField(1, MAX_AMOUNT, True)
        self.amount.setFixedWidth(_AMOUNT_WIDTH)
        self.amount.boxes[0].setAccessibleName(tr("Count"))
        self.amount.edited.connect(self._set_amount)
        self.row.addWidget(self.amount)
        self.amount.hide()

    def show_value(self, value: str) -> None:
        gift = Gift.parse(value)
        super().show_value(str(gift.single))
        self.amount.show_value(gift.amount)
        self.amount.setVisible(gift.is_counter)

    def show_mixed(self) -> None:
        super().show_mixed()
        self.amount.hide()

    def words(self, value: str) -> str | None:
        return Gift.parse(value).title(self._project)

    def _set_amount(self, amount: int) -> None:
        self.gesture, self.is_changing = self.amount.gesture, self.amount.is_changing
        self.edited.emit(str(Gift.parse(self.box.currentData())._replace(amount=amount)))
        self.gesture, self.is_changing = None, False
