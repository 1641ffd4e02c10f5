"""Boosters, as far as every kind of level knows them: they are granted, kept for the whole game, and spent."""

from collections.abc import Iterable, Mapping

from ofrenda.i18n import N_
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project
from ofrenda.scene.tables import TABLES, RowCounts

BOOSTER_TABLE = "boosters"


class BoosterGranted(Event):
    """The player has been given boosters to keep. A game gives each node's only once."""

    type = "booster_granted"
    label = N_("Booster granted")
    node: str
    booster: str
    count: int


class BoosterUsed(Event):
    """The base class of the events that tell that a booster was used."""

    booster: str
    from_stock: bool
    """Whether it was one that the player keeps from level to level, and not one of the level's own."""


def booster_counts(help: str) -> RowCounts:
    """The property with which a node grants boosters."""
    return RowCounts(N_("Boosters"), help, BOOSTER_TABLE)


def grants(node: str, counts: Mapping[str, int]) -> list[BoosterGranted]:
    return [BoosterGranted(node, id, count) for id, count in counts.items() if count]


def granted_in(events: Iterable[Event]) -> dict[str, int]:
    return {event.booster: event.count for event in events if isinstance(event, BoosterGranted)}


def list_boosters(counts: Mapping[str, int], project: Project) -> str:
    """Their names, for the player: `Hammer ×2, Glove ×1`."""
    rows = project.table(TABLES[BOOSTER_TABLE])
    return ", ".join(f"{rows[id].title} ×{count}" for id, count in counts.items() if count and id in rows)
