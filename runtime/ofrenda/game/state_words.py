"""The keys and values of state and events, in the reader's words. Each kind of level supplies its own labels."""

from ofrenda.game.run import Run
from ofrenda.i18n import tr
from ofrenda.level_kind import KINDS
from ofrenda.rules.labels import COMMON_LABELS, Label, flatten_labels
from ofrenda.scene.node import Node


class StateWords:
    """Turns keys and values into text, for the scenes with the given `roots`. What has no label is shown as it is."""

    def __init__(self, *roots: Node) -> None:
        self._node_names = {node.id: node.name for root in roots for node in root.walk()}
        own_kinds = filter(None, (KINDS.for_class(type(root)) for root in roots))
        # Two kinds may use one key for different things, so the scenes' own kinds come first. The others follow,
        # as a run carries state from one kind of level into the next.
        self._tables = [kind.all_labels for kind in (*own_kinds, *KINDS.values())]
        self._tables.append(flatten_labels(COMMON_LABELS) | Run.state_labels())

    def has_label(self, key: str) -> bool:
        return any(key in table for table in self._tables)

    def key(self, key: str) -> str:
        return tr(self.label(key).text) if self.has_label(key) else key

    def entry(self, parent_key: str, key: str) -> str:
        """A key in the table `parent_key`. If that is keyed by id, a `#` and a number may follow the id."""
        if not self.label(parent_key).keyed_by_id:
            return self.key(key)
        id, separator, number = key.partition("#")
        return f"{self._node_names.get(id, id)} {separator}{number}".rstrip()

    def value(self, key: str, value: object) -> str:
        if value is None or value == "":
            return "–"
        if isinstance(value, bool):
            return tr("yes") if value else tr("no")
        if isinstance(value, float):
            return f"{value:.6g}"
        if not isinstance(value, str):
            return str(value)
        if self.label(key).holds_node_ids:
            return self._node_names.get(value, value)
        for table in self._tables:
            if key in table and value in table[key].values:
                return tr(table[key].values[value])
        return value

    def label(self, key: str) -> Label:
        return next((table[key] for table in self._tables if key in table), None) or Label(key)
