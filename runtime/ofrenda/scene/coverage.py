"""What a node asks a suite of replays to try. The editor measures it."""

from typing import Any, NamedTuple, Self

from ofrenda.scene.tables import Table

ENTERED = "entered"
"""Stands among the types of event for a level's beginning, which has no event."""

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom, in a scene's pixels."""


class CoveragePoint(NamedTuple):
    """Something that play can do. A replay covers it by any of `events` whose `field` has the right value."""

    group: str
    """The heading that it is listed under, not yet translated, such as "Chests opened"."""
    events: tuple[str, ...]
    field: str = "node"
    """Empty if any event of those types will do."""
    value: str = ""
    """Empty for the id of the node."""
    table: str = ""
    """If given, `value` is the id of a row of it, and the event may happen in any scene."""

    def of_row(self, table: Table[Any], id: str) -> Self:
        return self._replace(table=table.name, value=id)
