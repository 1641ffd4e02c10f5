"""The editor of an exit's arrival, which is a node of another scene."""

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.places import ArrivalId, Exit
from ofrenda_editor.fields.choices import ChoiceField
from ofrenda_editor.fields.field import FieldContext

_MOST_CHOICES = 500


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
