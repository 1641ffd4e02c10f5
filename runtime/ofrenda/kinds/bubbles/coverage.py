"""What a suite of replays can cover in a bubble field."""

from collections.abc import Iterator

from ofrenda.i18n import N_
from ofrenda.kinds.bubbles.events import Blasted, BubblesRemoved, Dropped, Popped, SpecialHit
from ofrenda.kinds.bubbles.tokens import parse_bubble
from ofrenda.rules.events import Event
from ofrenda.rules.level import Level
from ofrenda.scene.coverage import CoveragePoint

SPECIAL_HIT = CoveragePoint(
    N_("Special bubbles hit"), (SpecialHit.type, Blasted.type, Popped.type, Dropped.type), "special"
)


def event_subjects(event: Event, level: Level) -> Iterator[tuple[str, str]]:
    """The special bubbles among its tokens."""
    if isinstance(event, BubblesRemoved):
        yield from (("special", parse_bubble(token).special) for _, token in event.bubbles)
    elif isinstance(event, SpecialHit | Blasted):
        yield "special", parse_bubble(event.token).special
