"""What a world's events are about, for the coverage of a suite."""

from collections.abc import Iterator

from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.rules.events import Event, Won, text_fields
from ofrenda.rules.travel import Departed


def event_subjects(event: Event, level: WorldLevel) -> Iterator[tuple[str, str]]:
    """A departure does not name its exit, but the hero still stands on that."""
    yield from text_fields(event)
    if isinstance(event, Departed | Won):
        yield from (("node", floor.id) for floor in level.underfoot)
